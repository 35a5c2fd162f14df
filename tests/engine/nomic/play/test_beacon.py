"""Nothing voids or changes a roll once its round of the beacon is fixed."""

from copy import copy, deepcopy
from datetime import timedelta

import pytest

from engine.basics import Refusal
from engine.dice import Rolled
from engine.dice.beacon import BEACON, Round, published_at
from engine.nomic.interpreter.awaited_rolls import awaited_round
from engine.nomic.model import commands as c
from engine.nomic.model import events as e
from engine.nomic.play.alarms import due
from tests.support.nomic import Table, person
from tests.support.nomic_chaos import Chaos
from tests.support.sealed import SIGNER


def hear(table):
    number = awaited_round(table.game)
    table.now = max(table.now, published_at(number))
    return table.do("", c.SupplyRoll((), heard=Round(number, SIGNER.signature(number), SIGNER.key)))


def by_the_beacon(mechanics=""):
    """Ana's turn, at her roll."""
    table = Table(start=False)
    table.do("Ana", c.SetFallback("dice_room", BEACON))
    table.start()
    hear(table)
    table.enact(mechanics)
    return table


def faces(events):
    return [(event.player, event.purpose, event.faces) for event in events if isinstance(event, Rolled)]


def test_no_command_of_anyones_changes_what_the_round_will_do():
    table = by_the_beacon()
    table.do("Ana", c.Roll())
    table.now = due(table.game)
    untouched = deepcopy(table)
    expected = faces(hear(untouched))
    mischief, tried, allowed = Chaos(0), set(), set()
    for attempt in range(1_500):
        mischief.game, mischief.now = table.game, table.now
        who, command = mischief.any_move() if attempt else ("Ana", c.EndGame())  # too rare to leave to luck
        tried.add(type(command))
        if not isinstance(table.attempt(who, command), Refusal):
            allowed.add(type(command))
    assert tried >= {c.Forfeit, c.EndGame, c.RaiseDispute, c.Edit, c.Correct, c.SupplyRoll, c.NameOfficer}
    assert allowed == {c.CasualRoll, c.Posted, c.Tick}
    assert faces(hear(table)) == expected
    assert table.game.players == untouched.game.players


@pytest.mark.parametrize("who", ["Ana", ""])
@pytest.mark.parametrize("command", [c.EndGame(), c.SupplyRoll((6,)), c.SupplyRoll((), heard=Round(1, "00"))])
def test_not_even_after_a_year_of_trouble(who, command):
    table = by_the_beacon()
    table.do("Ana", c.Roll())
    table.do("", c.Tick("The beacon could not be reached."))
    table.now += timedelta(days=365)
    assert f"round {awaited_round(table.game)} of the drand beacon" in table.refused(who, command)


def test_a_post_during_the_wait_is_answered_afterwards_from_a_round_of_its_own():
    table = by_the_beacon("triggers: [{when: player_posted, do: [{roll: 1d4, add: {points: 'dice[0]'}}]}]")
    table.do("Ana", c.Roll())
    first = awaited_round(table.game)
    for poster in ("Ben", "Ben", "Cy", "Zoe"):
        table.do(poster, c.Posted())
    assert table.game.awaited_roll.posters == (person("Ben"), person("Cy"))
    assert [purpose for _, purpose, _ in faces(hear(table))] == ["points", "votes", "votes", "votes"]
    for poster in ("Ben", "Cy"):
        assert awaited_round(table.game) > first
        ((who, _, (face,)),) = faces(hear(table))
        assert (who, table[poster].points) == (poster, face)
    assert not table.game.awaited_roll


def test_a_move_is_made_as_of_when_it_was_stored_however_late_the_round():
    table = by_the_beacon(
        "actions: {dig: {label: Dig, roll: 1d6, limit: 1 per day, do: [{add: {points: 1}}]}}"
    )
    stored = table.now
    table.do("Ben", c.Act("dig"))
    table.now += timedelta(days=3)
    (taken,) = (event for event in hear(table) if isinstance(event, e.ActionTaken))
    assert taken.use.at == stored


def test_a_roll_that_falls_due_during_a_dispute_does_not_lock_out_the_judge():
    table = by_the_beacon()
    table.do("Ana", c.Attach("101", "triggers: [{when: player_acted, do: [{roll: 1d4, announce: Hm.}]}]"))
    for who, command in (("Ben", c.RaiseDispute("Is it?")), ("Cy", c.Judge("It is."))):
        while table.game.awaited_roll:
            assert due(table.game) == published_at(awaited_round(table.game))
            hear(table)
        table.do(who, command)
    hear(table)
    assert not table.game.dispute


def test_a_clock_that_goes_back_gets_no_round_twice():
    table = by_the_beacon()
    table.now -= timedelta(hours=1)
    table.do("Ana", c.Roll())
    assert awaited_round(table.game) == table.game.ledger.round + 1


def test_a_game_that_a_wild_clock_has_put_off_for_years_can_be_ended():
    table = by_the_beacon()
    right = copy(table.now)
    table.now += timedelta(days=900)
    table.do("Ana", c.Roll())
    table.now = right
    table.do("Ana", c.EndGame())
    assert table.game.phase == "over"


def test_a_week_of_failing_lets_the_admin_end_the_game_and_nothing_else():
    table, down = by_the_beacon(), c.Tick("The beacon could not be reached.")
    table.do("Ana", c.Roll())
    number = awaited_round(table.game)
    for span in (timedelta(days=30), timedelta(days=6, hours=23)):  # the bot was off for the first
        table.now += span
        table.do("", down)
        assert "failed for a week" in table.refused("Ana", c.EndGame())
    table.now += timedelta(hours=1)
    table.do("", down)
    assert faces(hear(deepcopy(table)))
    for who, command in (("Ben", c.EndGame()), ("Ana", c.Forfeit()), ("Ana", c.SupplyRoll((6,)))):
        table.refused(who, command)
    table.do("Ben", c.Reclaim())
    table.do("Ben", c.EndGame())
    assert not table.game.ending.winners
    assert f"could not get round {number} of the drand beacon" in str(table.game.ending.why)


@pytest.mark.parametrize("disputed", [False, True])
@pytest.mark.parametrize("when", ["player_late", "player_idle"])
def test_nor_does_waiting_for_a_room_stop_the_clock_that_asked_for_the_roll(when, disputed):
    fine = "if: player.name == 'Ana', do: [{roll: 1d4, add: {points: '-dice[0]'}}]"
    table = Table()
    table.enact(f"settings: {{dice_room: Den}}\ntriggers: [{{when: {when}, time: 1 day, {fine}}}]")
    table.now += timedelta(days=1)
    table.do("", c.Tick())
    if disputed:
        table.do("Ana", c.RaiseDispute("Am I late?"))
        table.now += timedelta(days=2)
        table.do(table.game.dispute.judge.name, c.Judge("Yes."))
    table.now += timedelta(minutes=5)
    table.do("", c.SupplyRoll((3,)))
    table.do("", c.Tick())
    assert (table["Ana"].points, table.game.awaited_roll) == (-3, None)


@pytest.mark.parametrize("when", ["player_late", "player_idle"])
def test_waiting_for_the_round_does_not_stop_the_clock_that_asked_for_it(when):
    fine = "if: player.name == 'Ana', do: [{roll: 1d4, add: {points: '-dice[0]'}}]"
    table = by_the_beacon(f"triggers: [{{when: {when}, time: 1 day, {fine}}}]")
    table.now += timedelta(days=1)
    table.do("", c.Tick())
    ((who, _, (face,)),) = faces(hear(table))
    assert (who, table["Ana"].points) == ("Ana", -face)
