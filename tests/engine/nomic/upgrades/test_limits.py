"""A limit is for what is proposed. Lowering one takes nothing from a game that met the old one."""

from datetime import timedelta

import pytest

from engine.nomic.interpreter.language import law_of
from engine.nomic.mechanics import limits
from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from tests.support.drawn import Drawn

PAYS = "actions:\n  pay: {do: [{add: {points: 1}}]}\n"


def daily(step):
    return f"triggers: [{{when: daily, for: true, {step}}}]"


# The lower limit, mechanics that are past it, and the refusal.
READING = {
    "SOURCE_LENGTH": (45, "counters: {gold: 1}", "at most 45 characters"),
    "NESTING": (6, daily("do: [{do: [{add: {points: 0}}]}]"), "nested at most 6"),
    "EXPRESSION_LENGTH": (5, daily("add: {points: 1 + 2 - 3}"), "at most 5 characters"),
    "EXPRESSION_DEPTH": (2, daily("add: {points: 1 + 2 - 3}"), "more than 2 deep"),
    "LOOPS_IN_AN_EXPRESSION": (0, daily("add: {points: 'sum(players.map(p, 0))'}"), "at most 0 loops"),
    "LOOP_DEPTH": (0, daily("add: {points: 'sum(players.map(p, 0))'}"), "0 deep"),
    "NAME_LENGTH": (4, "counters: {doubloons: 1}", "up to 4 small letters"),
    "LABEL_LENGTH": (3, "labels: {side: [Crimson, Blue]}", "at most 3 characters"),
    "CHOICES": (1, "labels: {side: [Red, Blue]}", "from 1 to 1 different"),
    "ANNOUNCEMENT_LENGTH": (5, daily("announce: Good morning"), "at most 5 characters"),
    "LARGEST_NUMBER": (500, "counters: {gold: 900}\nsettings: {win_points: 900}", "to 500"),
    "DICE": (1, daily("roll: 3d6"), "at most 1 dice"),
    "SHORTEST_TIME": (timedelta(days=9), "settings: {turn_deadline: 2 days}", "a time must be"),
    "LONGEST_TIME": (timedelta(hours=1), "settings: {turn_deadline: 2 days}", "a time must be"),
    "THING_NAME_LENGTH": (3, "things: {relic: {start: [Crown]}}", "at most 3 characters"),
    "INPUTS": (1, "  ask: {inputs: {a: text, b: text}, do: {announce: Hm}}", "at most 1 things"),
    "SEATS_IN_A_RULE": (1, "seats: {ghost: A Ghost, cat: The Cat}", "at most 1 seats"),
    "OPEN_PROPOSALS": (1, "settings: {open_proposals: 2 in all}", "at most 1 proposals"),
    "PARTS_OF_A_PROPOSAL": (2, "settings: {proposal_parts: 3}", "from 1 to 2"),
}
GAME_WIDE = {
    "VALUES_IN_A_GAME": (1, "counters: {gold: 1, wood: 1}", "at most 1 counters"),
    "KINDS_IN_A_GAME": (0, "things: {relic: {}}", "at most 0 kinds"),
    "ACTIONS_IN_A_GAME": (0, "", "at most 0 actions"),
}
# Past one of these, a rule fails as it runs, and play goes on without it.
WHILE_RUNNING = {"WAITING_EFFECTS", "BOOSTS_ON_A_BALLOT", "TURNS_ENDED_IN_A_MOVE", "CHAIN_OF_TRIGGERS"}
WHILE_RUNNING |= {"THINGS_IN_A_GAME", "FORMULA_DEPTH", "TEXT_LENGTH"}


def test_every_limit_is_tried():
    declared = {name for name in vars(limits) if name.isupper() and not name.startswith("STEPS_")}
    assert declared == {*READING, *GAME_WIDE, *WHILE_RUNNING}


def enactment(mechanics):
    return Change("enact", text="A new rule.", mechanics=mechanics)


@pytest.mark.parametrize("limit", READING)
def test_an_adopted_rule_outlives_a_lower_limit(limit, upgrade):
    lower, mechanics, refusal = READING[limit]
    table = Drawn()
    number = table.adopt(PAYS + mechanics)
    upgrade.constant(limit, lower)
    table.draws = True

    assert not law_of(table.game).unreadable
    assert table.gain_from("pay") == 1
    assert refusal in table.refusal_of(PAYS + mechanics)
    table.amend(number, table.rule(number).mechanics)  # as the form sends it
    table.roll()
    assert table.rule(number).text == "New wording."
    table.drop(number)
    table.reinstate(number)
    table.roll()
    assert table.gain_from("pay") == 1
    table.do(table.admin, c.EndGame())
    assert table.books(number)["enforced"]
    assert not table.logged("failed")


@pytest.mark.parametrize("voted", [False, True], ids=["drafted", "voted"])
@pytest.mark.parametrize("limit", READING)
def test_a_proposal_outlives_a_lower_limit(limit, voted, upgrade):
    lower, mechanics, _ = READING[limit]
    table = Drawn()
    table.do(table.current, c.Propose(enactment(PAYS + mechanics)))
    if not voted:
        upgrade.constant(limit, lower)
        table.do(table.current, c.Edit("Better wording.", table.proposal.change.mechanics))
    table.do(table.current, c.OpenVote())
    table.vote("yes")
    upgrade.constant(limit, lower)
    table.draws = True
    table.do(table.admin, c.Declare())
    assert table.gain_from("pay") == 1


@pytest.mark.parametrize("limit", GAME_WIDE)
def test_a_game_may_stay_past_a_lower_limit_but_go_no_further(limit, upgrade):
    lower, mechanics, refusal = GAME_WIDE[limit]
    table = Drawn()
    number = table.adopt(PAYS + mechanics)
    upgrade.constant(limit, lower)
    table.draws = True

    assert refusal in table.refusal_of(
        "counters: {clay: 1}\nthings: {pot: {}}\nactions: {dig: {do: [{add: {clay: 1}}]}}"
    )
    table.amend(number, PAYS.replace("1", "2") + mechanics)
    table.roll()
    assert table.gain_from("pay") == 2
    table.adopt("settings: {win_points: 200}")
    table.drop(number)
    # Or repealing, enacting and reinstating would be a way round any limit.
    assert refusal in table.refused(table.current, c.Propose(Change("reinstate", number)))
    table.do(table.admin, c.EndGame())
    assert not table.books(number)["in_force"]


@pytest.mark.parametrize("limit", GAME_WIDE)
def test_a_change_for_which_the_game_has_no_room_left_lapses_and_says_why(limit, upgrade):
    lower, mechanics, refusal = GAME_WIDE[limit]
    table = Drawn()
    table.open(enactment(PAYS + mechanics))
    table.vote("yes")
    upgrade.constant(limit, lower)
    table.do(table.admin, c.Declare())
    assert refusal in table.logged("can no longer take effect")[0]
    table.roll()


@pytest.mark.parametrize("floor", ["none", "-900", "900"])
def test_rules_can_change_while_a_score_is_past_a_lower_limit(floor, upgrade):
    table = Drawn()
    number = table.adopt(f"settings: {{win_points: 5000, score_floor: {floor}}}")
    table.set("Cy", points=950)
    upgrade.constant("LARGEST_NUMBER", 500)
    table.amend(number)
    table.roll()
    assert (table.rule(number).text, table["Cy"].points) == ("New wording.", 950)


def test_a_stored_fallback_outlives_a_lower_limit(upgrade):
    table = Drawn(start=False)
    table.do(table.admin, c.ImportGame(fallbacks={"turn_deadline": "3 days"}))
    upgrade.constant("LONGEST_TIME", timedelta(days=1))
    assert "a time must be" in table.refused(table.admin, c.SetFallback("max_vote_time", "3 days")).lower()
    table.do(table.admin, c.SetFallback("max_vote_time", "5 hours"))
    table.start()
    assert law_of(table.game).settings.turn_deadline == timedelta(days=3)


def test_a_game_starts_with_rules_that_were_loaded_before_a_limit_was_lowered(upgrade):
    table = Drawn(start=False)
    upgrade.constant("SOURCE_LENGTH", 10)
    table.start()
    table.play_turn()
    assert not law_of(table.game).unreadable
