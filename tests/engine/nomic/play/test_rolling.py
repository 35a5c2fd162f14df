"""Rule 203: the bot's dice, a room's dice, and that nobody can steer either."""

import pytest

from engine.dice import Rolled
from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from engine.nomic.play.alarms import due
from tests.support.nomic import Table, person

ON_EVERY_MOVE = "triggers: [{when: player_acted, do: [{roll: 1d20, add: {votes: 'dice[0]'}}]}]"


def room_rolls(table, *faces):
    return table.do("", c.SupplyRoll(faces, table.game.awaited_roll.code))


def in_a_room():
    table = Table(room=True)
    room_rolls(table, 2, 6, 3)
    return table


def awaiting(command):
    table = in_a_room()
    table.reject()
    table.do("Ana", command)
    return table


def rolls(table):
    return [
        (each.purpose, each.faces)
        for each in table.record.game().rolls
        if isinstance(each, Rolled) and each.purpose != "casual"
    ]


def test_the_bots_own_dice_are_a_logged_departure():
    assert Table().logged("a departure from rule 203")
    assert not in_a_room().logged("a departure from rule 203")


def test_nothing_that_players_do_between_rolls_changes_a_roll():
    plain, meddled = Table(), Table()
    meddled.do("Ana", c.CasualRoll("3d6 #for luck"))
    meddled.do("Ana", c.Nick("Lucky"))
    meddled.refused("Ana", c.Salt("more luck"))
    meddled.refused("Ana", c.Roll())
    meddled.wait(hours=7)
    for table, words in ((plain, "a"), (meddled, "b")):
        table.invite("Dee")
        table.do("Dee", c.Accept(contribution=words))
        for _ in range(2):
            table.reject()
            table.do(table.current, c.Roll())
    assert rolls(plain) == rolls(meddled)


def test_salt_in_the_lobby_does_change_the_rolls():
    plain, salted = (Table(*"ABCDEFGH", start=False) for _ in range(2))
    salted.do("B", c.Salt("pepper"))
    plain.start()
    salted.start()
    assert rolls(plain) != rolls(salted)


def test_a_refusal_gives_away_no_roll():
    table = Table()
    table.open()
    table.do("Ana", c.Attach("100", ON_EVERY_MOVE))
    pool = table["Cy"].votes
    assert f"from 0 to {pool}." in table.refused("Cy", c.CastVote("yes", 99))
    table.dice.load(17)
    table.do("Cy", c.CastVote("yes"))
    assert table["Cy"].votes == 17


def test_anyone_may_roll_for_fun():
    table = Table()
    table.dice.load(2, 5)
    table.do("Dee", c.CasualRoll("#2d6 #lunch"))
    assert table.log[-1] == "Dee rolled 2d6 (lunch): 2, 5."


def test_in_a_room_one_handful_fills_every_pool():
    table = Table(room=True)
    assert (str(table.game.awaited_roll.dice), table.awaited, due(table.game)) == ("3d6", ["Ana"], table.now)
    assert table.refused("Ana", c.Propose(Change("repeal", 216))).startswith("Rule 203:")
    room_rolls(table, 2, 6, 3)
    assert [player.votes for player in table.game.active] == [2, 6, 3]


def test_a_points_roll_happens_when_the_room_has_made_it():
    table = awaiting(c.Roll())
    assert table["Ana"].points == 0
    room_rolls(table, 2)
    assert (table["Ana"].points, table["bank"].points, table.current, table.game.awaited_roll.purpose) == (
        2,
        4,
        "Ben",
        "votes",
    )


@pytest.mark.parametrize(
    "way_out",
    [
        c.Roll(),
        c.SetAway("Ana", True),
        c.Adjust("Ana", "shamed", "=1", "Oops."),
        c.Attach("100", "counters: {x: 0}"),
        c.SetFallback("dice_room", ""),
    ],
)
def test_a_roll_that_the_room_has_shown_cannot_be_got_out_of(way_out):
    table = awaiting(c.Act("dunk"))
    assert table.refused("Ana", way_out).startswith("Rule 203:")
    room_rolls(table, 5, 6)
    assert table["Ana"].points == -30


def test_coming_back_or_joining_cannot_have_the_pools_rolled_again():
    table = in_a_room()
    table.invite("Dee")
    table.do("Ana", c.SetAway("Cy", True))
    table.reject()
    table.do("Ana", c.Roll())
    room_rolls(table, 6)
    for who, command in (("Cy", c.SetAway("Cy", False)), ("Dee", c.Accept())):
        assert table.refused(who, command).startswith("Rule 203:")


def test_a_dispute_keeps_the_same_roll_waiting():
    table = awaiting(c.Roll())
    code = table.game.awaited_roll.code
    table.do("Ana", c.RaiseDispute("I do not like it."))
    assert table.refused("", c.SupplyRoll((1,), code)).startswith("Rule 209:")
    table.do("Cy", c.Judge("Tough."))
    table.do("", c.SupplyRoll((1,), code))
    assert table["Ana"].points == 1


def test_a_forfeit_ends_the_wait_for_that_players_roll():
    table = awaiting(c.Roll())
    table.do("Ana", c.Forfeit())
    assert (table.current, str(table.game.awaited_roll.dice)) == ("Ben", "2d6")


def test_the_scribe_is_called_to_roll_for_someone_who_has_gone():
    table = awaiting(c.Roll())
    room_rolls(table, 6)
    table.do("Ben", c.Forfeit())
    assert table.awaited == ["Ana"]
    room_rolls(table, 1, 1, 1)
    assert (table.current, str(table.game.awaited_roll.dice)) == ("Cy", "2d6")


def test_dendys_post_is_not_lost_while_a_roll_is_awaited():
    table = in_a_room()
    table.do("Ana", c.BindSeat("dendy", person("Scott")))
    table.reject()
    table.do("Ana", c.Roll())
    table.do("Scott", c.Posted())
    room_rolls(table, 2)
    assert (table["Ana"].points, table["Scott"].points, str(table.game.awaited_roll.dice)) == (2, 0, "4d6")


def test_the_scribe_cannot_overrule_a_room_that_answers_until_a_day_has_passed():
    table = awaiting(c.Roll())
    assert table.refused("Ana", c.SupplyRoll((6,))).startswith("Rule 203: the room is answering")
    table.wait(days=1)
    table.do("Ana", c.SupplyRoll((6,)))


def test_while_the_room_is_down_the_scribe_can_enter_a_roll_that_fits():
    table = awaiting(c.Roll())
    table.do("", c.Tick("It is down."))
    assert table.refused("Ana", c.SupplyRoll((7,))) == "1d6 needs 1 number from 1 to 6."
    assert table.refused("", c.SupplyRoll((3,), "OLD")) == "That roll has already been made."
    table.do("Ana", c.SupplyRoll((3,)))
    assert table.logged("Ana rolled 1d6 (an outside roll) for points: 3.")


def test_trouble_with_the_room_is_stored_once_and_cleared():
    table = Table(room=True)
    table.do("", c.Tick("It is down."))
    assert (table.game.awaited_roll.trouble, table.do("", c.Tick("It is down."))) == ("It is down.", [])
    table.do("", c.Tick())
    assert table.game.awaited_roll.trouble == ""


def test_a_move_that_needs_two_rolls_asks_for_each_once():
    table = in_a_room()
    table.reject()
    table.do("Ana", c.Attach("100", ON_EVERY_MOVE))
    table.do("Ana", c.Roll())
    room_rolls(table, 4)
    room_rolls(table, 19)
    assert rolls(table)[-2:] == [("points", (4,)), ("rule 100", (19,))]


def test_a_timed_rule_waits_for_the_room_too():
    table = in_a_room()
    step = "{roll: 1d8, to: current, add: {points: 'dice[0]'}}"
    table.enact(f"triggers: [{{when: daily, at: '09:00', do: [{step}]}}]")
    table.wait(days=1)
    room_rolls(table, 7)
    assert (table["Ana"].points, table.game.awaited_roll) == (7, None)


def test_a_rule_can_move_the_game_out_of_the_room():
    table = in_a_room()
    table.amend(203, "settings: {dice_room: none}")
    table.roll(5)
    assert (table["Ana"].points, table.game.awaited_roll) == (5, None)
