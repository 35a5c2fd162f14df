"""Taking over a game that was being played elsewhere."""

import pytest

from engine.nomic.interpreter.language import law_of
from engine.nomic.model import commands as c
from engine.nomic.model.starting import starting_rules
from tests.support.nomic import Table, person


def rules(*labels):
    return tuple(
        c.ImportedRule(str(label), f"Text of {label}.", not str(label).startswith("1")) for label in labels
    )


def players(*names):
    return tuple(c.ImportedPlayer(name, person(name)) for name in names)


def imported(**parts):
    table = Table(start=False)
    table.do("Ana", c.ImportGame(**parts))
    return table


def test_play_goes_on_from_the_turn_scores_and_numbers_given():
    roster = (*players("Ana"), c.ImportedPlayer("Ben", person("Ben"), 41, values={"farms": 2}))
    table = imported(players=roster, current="ben", first_turn=30, burnt=(219,))
    table.start()
    assert (table.current, table.game.turn.number, table["Ben"].points, table.enact()) == ("Ben", 30, 43, 220)


def test_imported_rules_are_prose_and_the_game_runs_on_fallbacks():
    table = imported(rules=rules(101, "207c", 216), fallbacks={"win_points": "5"})
    table.start()
    assert [player.votes for player in table.game.active] == [1, 1, 1]
    assert table.refused("Ben", c.Roll()) == "It is Ana's turn."
    table.amend(207)
    table.roll(5)
    assert (table.rule(207).label, table.game.ending.winners, list(table.game.players)) == (
        "207d",
        ("Ana",),
        ["Ana", "Ben", "Cy"],
    )


def test_mechanics_are_taken_by_number_and_recency_is_as_given():
    for amended, winner in (((), "211"), ((211, 206), "206")):
        table = imported(rules=rules(206, 211, 215), take_mechanics=(206, 211), amended=amended)
        assert (law_of(table.game).source("vote_pool"), table.rule(215).mechanics) == (winner, "")


def test_a_roster_that_comes_later_keeps_the_recency_burnt_numbers_and_readings():
    table = imported(rules=rules(204, 206, 211), take_mechanics=(204, 206, 211), amended=(206,), burnt=(230,))
    table.do("Ana", c.ChooseReading("count", "heads"))
    table.do("Ana", c.ImportGame(players=players("Ana", "Dee")))
    table.do("Ana", c.ChooseReading("count", "weight"))
    table.start()
    law = law_of(table.game)
    assert (law.source("vote_pool"), law.settings.count_by, table.enact()) == ("206", "weight", 231)


@pytest.mark.parametrize(
    ("labels", "numbers"),
    [((101, 201), [202, 102]), ((101, 201, 305), [306, 307]), ((1, 2, 7), [8, 9]), ((98, 99), [100, 101])],
)
def test_new_rules_are_numbered_as_the_group_numbered_them(labels, numbers):
    table = imported(rules=rules(*labels))
    table.start()
    first = table.enact()
    table.roll()
    assert [first, table.enact(mutable=False)] == numbers


def test_rules_may_bring_their_own_mechanics_and_the_starting_ones_are_recognised():
    own = [
        c.ImportedRule(rule.label, rule.text, rule.mutable, mechanics=rule.mechanics)
        for rule in starting_rules()
    ]
    table = imported(
        rules=(*own, c.ImportedRule("217", "Short.", True, mechanics="settings: {win_points: 5}"))
    )
    table.start()
    assert table.refused("Ben", c.Roll()) == "Rule 201: it is Ana's turn."
    table.play_turn(5)
    assert table.game.ending.rule == "217"


@pytest.mark.parametrize(
    ("mechanics", "refusal"),
    [
        ("not: [yaml", "not valid YAML"),
        ("triggers: [{when: turn_ended, do: [{add: {gold: 1}}]}]", "gold"),
        ("settings: {vote_pool: 0}", "Rule 111: no rule may stop"),
    ],
)
def test_mechanics_that_could_not_have_been_adopted_are_refused(mechanics, refusal):
    guard = c.ImportedRule("111", "Keep going.", False, mechanics="protects: adoption")
    bad = c.ImportedRule("201", "Bad.", True, mechanics=mechanics)
    told = Table(start=False).refused("Ana", c.ImportGame((guard, bad)))
    assert told.startswith("The mechanics of rule 201: ") and refusal in told


def test_the_listed_order_can_be_kept():
    table = imported(rules=rules(101), players=players("Cy", "Ana", "Ben"), keep_order=True, current="Ana")
    table.start()
    assert (table.order, law_of(table.game).settings.turn_order) == (["Ana", "Ben", "Cy"], "joined")


def test_an_unmatched_player_keeps_a_seat_until_it_is_bound():
    table = imported(players=(*players("Ana", "Cy"), c.ImportedPlayer("Bo", points=9)))
    table.start()
    assert table.order == ["Ana", "Cy"]
    table.do("Ana", c.BindSeat("Bo", person("Robert")))
    assert (table.order, table["Robert"].points) == (["Ana", "Robert", "Cy"], 9)


def test_an_inactive_player_with_no_seat_can_come_back():
    table = imported(players=(*players("Ana", "Cy"), c.ImportedPlayer("Bo", person("Bo"), status="inactive")))
    table.start()
    table.do("Bo", c.SetAway("Bo", False))
    assert table.order == ["Ana", "Bo", "Cy"]


def test_dendys_row_is_his_bank():
    table = imported(players=(*players("Ana", "Cy"), c.ImportedPlayer("scott dendy", points=61)))
    table.start()
    table.play_turn(1)
    assert (table["bank"].points, len(table.game.players)) == (66, 3)


@pytest.mark.parametrize(
    ("parts", "refusal"),
    [
        ({"rules": rules(201, "201a")}, "Rule 201 is given 2 times."),
        ({"rules": rules("two")}, "not a rule number"),
        ({"amended": (999,)}, "no such rule"),
        ({"players": players("Ana", "Ana")}, "twice"),
        ({"players": players(*(f"P{n}" for n in range(31)))}, "at most 30"),
        ({"players": (c.ImportedPlayer("Bo", values={"farms": "two"}),)}, "whole number"),
        ({"players": (c.ImportedPlayer("Bo", values={"votes": -1}),)}, "fewer than no votes"),
        ({"current": "Nobody"}, "no active, matched player"),
        ({"first_turn": 0}, "from 1 to"),
        ({"fallbacks": {"vote_pool": "0"}}, "keep play possible"),
    ],
)
def test_a_bad_import_is_explained(parts, refusal):
    assert refusal in Table(start=False).refused("Ana", c.ImportGame(**parts))
