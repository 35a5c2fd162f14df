"""What the builder offers, and what it makes of a rule that exists."""

from unittest.mock import patch

import pytest

from engine.basics import Refused
from engine.nomic.authoring.builder.building import Builder
from engine.nomic.authoring.builder.shapes import Unfit, shortened, spelt_out
from engine.nomic.authoring.sources import document_of
from engine.nomic.interpreter.effects import EFFECTS
from engine.nomic.mechanics.english.clauses import Clause
from engine.nomic.mechanics.trigger_events import When
from engine.nomic.mechanics.vocabulary import Reach
from engine.nomic.model.rulebook import Change
from tests.support.building import Building
from tests.support.procedure import RULESETS, Floor, new_rule

ON_A_ROLL = ("Something happens", "When a player rolls for points", "No condition")
EACH_ROUND = ("Something happens", "At the start of each round", "No condition")


def offers(table, *answers):
    return Building(table.game).pick(*answers).titles


def opened(mechanics):
    table = Floor()
    number = table.enter(new_rule(mechanics))
    return Building(table.game, number)


def test_the_manuals_example():
    building = Building(Floor().game).pick(
        "Something happens", "When a vote ends", "The proposal was adopted"
    )
    change = building.pick("Each active player who", "Voted, or", "Voted no", "Gains", "Points", 10).change
    assert (
        change.text
        == "When a vote ends, if the proposal was adopted, each active player who voted no gains 10 points."
    )
    assert document_of(change.mechanics) == {
        "triggers": [
            {
                "when": "proposal_resolved",
                "if": "proposal.adopted",
                "do": [{"for": "player.ballot == 'no'", "add": {"points": "10"}}],
            }
        ]
    }


def test_every_effect_and_event_can_be_offered():
    assert [
        key for key, kind in EFFECTS.items() if "read" in vars(kind) and not (kind.does or kind.happens)
    ] == []
    assert len(offers(Floor(), "Something happens")) == len(When)


def test_a_new_effect_appears_by_itself():
    class Bow(EFFECTS["skip_turn"]):
        key, reach = "bow", Reach.PLAYERS

        def in_words(self, step, speaker):
            yield Clause("the player", "takes a bow")

    with patch.dict(EFFECTS, bow=Bow):
        change = Building(Floor().game).pick(*ON_A_ROLL, "The player", "Takes a bow").change
    assert change.text.endswith("the player takes a bow.") and "bow: true" in change.mechanics


def test_only_what_fits_is_offered():
    table = Floor()
    assert "The total rolled" in offers(table, *ON_A_ROLL, "The player", "Gains", "Points")
    assert "The total rolled" not in offers(table, *EACH_ROUND, "Each active player", "Gains", "Points")
    assert not [title for title in offers(table, *EACH_ROUND) if title.startswith("The player")]
    assert "Wins the game" not in offers(table, *ON_A_ROLL, "The player")
    table.enter(Change("repeal", 109))
    assert "Wins the game" in offers(table, *ON_A_ROLL, "The player")
    assert not [title for title in offers(Floor(ruleset="open"), "Something happens") if "turn" in title]


def test_the_choices_follow_the_game():
    table = Floor()
    assert offers(table, *ON_A_ROLL, "The player", "Gains") == ["Points", "Votes", "Farms"]
    table.enter(Change("amend", 215, "Gold, not farms.", mechanics="counters: {gold: 0}"))
    assert offers(table, *ON_A_ROLL, "The player", "Gains") == ["Points", "Votes", "Gold"]


@pytest.mark.parametrize("name", ["Farms", "points", "Score", "everything", "???"])
def test_a_name_that_is_taken_or_is_no_name_is_refused(name):
    with pytest.raises(Refused, match=r"taken|letters a to z"):
        Building(Floor().game).pick("A new currency", "A currency", name)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_every_starting_rule_opens_and_is_left_as_it_was(ruleset):
    game = Floor(ruleset=ruleset).game
    for rule in (rule for rule in game.rulebook.rules if rule.mechanics):
        assert Builder(game, rule).change([], rule.text).mechanics == rule.mechanics


def test_the_event_can_be_changed_under_its_effects_and_like_answers_are_told_apart():
    building = Building(Floor().game).pick(*ON_A_ROLL, "The player", "Gains", "Points", 5)
    building.pick("Add another effect", "The player", "Loses", "Votes", 5)
    building.reopen("When a player rolls").pick("When a player's turn ends").reopen("5, in “loses").pick(2)
    assert (
        building.change.text
        == "When a player's turn ends, the player gains 5 points, and then loses 2 votes."
    )


def test_changing_one_sentence_leaves_the_others_as_they_were_written():
    swap = "{when: turn_ended, set: {a: player.b, b: player.a}}"
    both = "{when: turn_started, add: {a: 1, b: 2}}"
    building = opened(f"counters: {{a: 3, b: 0}}\ntriggers: [{swap}, {both}]")
    assert not building.view.is_a_wording
    after = document_of(building.reopen("3").pick(7).change.mechanics)
    assert after == document_of(f"counters: {{a: 7, b: 0}}\ntriggers: [{swap}, {both}]")


def test_a_part_that_was_kept_can_be_removed_and_what_needed_it_is_asked_again():
    building = opened(
        "things: {plot: {grid: 2x2}}\nactions: {sow: {inputs: {pick: plot}, do: {destroy: pick}}}"
    )
    assert "There are things called plots" in building.view.sentence
    assert (
        "plot"
        not in building.remove("There are things").pick("Nothing", "The player", "Misses").change.mechanics
    )


@pytest.mark.parametrize(
    "step",
    [
        "{set: {a: player.b, b: player.a}}",
        "{add: {a: 1}, announce: '{player.a}'}",
        "{for: true, if: player.a > 0, add: {a: 1, b: 1}}",
        "{random: true, if: player.a > 0, add: {b: 1}}",
        "{let: {n: 2}, add: {a: n}}",
    ],
)
def test_a_step_that_would_mean_something_else_in_pieces_is_not_taken_apart(step):
    with pytest.raises(Unfit):
        spelt_out({"triggers": [{"when": "turn_ended"} | document_of(step)]})


def test_a_condition_on_the_trigger_is_not_run_into_a_loop_under_it():
    trigger = document_of("{when: turn_ended, if: player.points > 0, do: [{for: true, add: {points: 1}}]}")
    assert shortened(spelt_out({"triggers": [trigger]})) == {"triggers": [trigger]}


@pytest.mark.parametrize(
    "way",
    [("The target score",), ("All of", "A change to voting", "Points and winning", "The score that wins")],
)
def test_a_setting_can_be_changed(way):
    change = Building(Floor().game, 207).reopen(way[0]).pick(*way[1:], "1,500").change
    assert document_of(change.mechanics)["settings"]["win_points"] == "1500"


def test_saying_a_thing_twice_never_parts_the_wording_from_the_mechanics():
    building = Building(Floor().game, 207)
    building.pick("Add another sentence", "A change to voting", "Points and winning", "The score that wins")
    with pytest.raises(Refused, match="already settles"):
        building.pick(150)
    building = Building(Floor().game).pick("A new button", "Dig", "Any active", "Once a day", "Nothing")
    building.pick("It has a price", "Points", 2, "The player", "Misses", "Add a cost", "It has", "Points", 3)
    assert "cost: {points: 2 + 3}" in building.change.mechanics


def test_nothing_is_offered_that_could_not_act():
    table = Floor()
    assert "The second die" not in offers(table, *ON_A_ROLL, "The player", "Gains", "Points")
    assert "The second die" in offers(table, *ON_A_ROLL, "Dice are", "2d6", "The player", "Gains", "Points")
    cheaper = Building(table.game).pick("A change to another", "Make it cheaper", "No condition", 2).change
    assert cheaper.text == "The price of “Build a farm” is cut by 2 votes."
    assert "Misses their next turn" not in offers(Floor(ruleset="open"), *EACH_ROUND, "Each active player")


def test_an_election_that_would_fill_no_office_is_warned_of():
    building = Building(Floor().game).pick("A new currency", "An office", "The Mayor", "Add another sentence")
    building.pick(*EACH_ROUND, "The game", "An election", "Mayor")
    assert "would not make anyone the mayor" in building.view.notes[0]
    building.pick("Add another sentence", "Something happens", "When a player wins", "No condition")
    assert building.pick("The winner", "Takes office").view.notes == []


TEAMS = ("A new currency", "A team", "side")
LATER = (*ON_A_ROLL, "Some time later")
GAINS = (*ON_A_ROLL, "The player", "Gains", "Points")


@pytest.mark.parametrize(
    ("before", "typed", "read"),
    [
        (TEAMS, "Red, Blue and Green", "“Red”, “Blue” or “Green”"),
        (TEAMS, "Red, Blue, or Green", "“Red”, “Blue” or “Green”"),
        (TEAMS, "Red or Blue", "“Red” or “Blue”"),
        (TEAMS, "Salt and Pepper, Oil", "“Salt and Pepper” or “Oil”"),
        (GAINS, "Five", "5 points"),
        (LATER, "one round", "1 round later"),
        (LATER, "next turn", "1 turn later"),
        (("A new button", "Dig", "Any active"), "three times a week", "3 times a week"),
        (("A change to another", "Change its price", "No condition"), "50%", "50% of"),
        (("A new currency", "A kind of item"), "a hat", "hat"),
    ],
)
def test_answers_are_read_as_people_type_them(before, typed, read):
    assert read in Building(Floor().game).pick(*before, typed).view.sentence


@pytest.mark.parametrize(
    ("before", "typed", "cause"), [(GAINS, "1,5", "whole number"), (LATER, "soon", "2 turns")]
)
def test_an_answer_that_could_be_misread_is_refused(before, typed, cause):
    with pytest.raises(Refused, match=cause):
        Building(Floor().game).pick(*before, typed)
