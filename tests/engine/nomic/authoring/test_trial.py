import pytest

from cards.nomic.authoring import next_steps, report_card
from engine.nomic.authoring.drafting import draft
from engine.nomic.authoring.templates import template
from engine.nomic.authoring.trial import Trial
from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from tests.support.card_checks import check_card
from tests.support.manual import RECIPES, Kitchen


@pytest.fixture
def table():
    return Kitchen()


def tried(table, change):
    change = change if isinstance(change, Change) else Change("enact", text="A rule.", mechanics=change)
    trial = Trial(table.game, [change], table.now, "a seed")
    for _ in trial.play():
        pass
    return trial.report


def gains(report):
    return {each.what: int(each.with_it) - int(each.without) for each in report.differences}


def test_the_only_differences_are_the_rules_own(table):
    table.adopt(16)
    report = tried(table, "triggers: {when: turn_started, roll: 3d6, add: {points: 2}}")
    assert report.played == "I played 4 turns."
    assert gains(report) == {"Ana: points": 2, "Ben: points": 2, "Cy: points": 4}
    assert sum("gains 2 points" in line for line in report.story) == 4


@pytest.mark.parametrize("change", [Change("amend", 213, "Reworded."), Change("enact", text="Be kind.")])
def test_a_change_of_words_alone_makes_no_difference(table, change):
    table.adopt("triggers: {when: rule_enacted, add: {points: 3}}")
    report = tried(table, change)
    assert (report.differences, report.warnings) == ([], [])


def test_a_repeal_shows_what_would_stop(table):
    table.set("Cy", farms=5)
    differences = {
        each.what: (each.without, each.with_it) for each in tried(table, Change("repeal", 215)).differences
    }
    assert differences["Cy: farms"] == ("5", "–")
    assert int(differences["Cy: points"][0]) - int(differences["Cy: points"][1]) == 5


def test_buttons_are_used_with_their_inputs_and_approvals(table):
    table.set("Ana", points=20)
    story = tried(table, RECIPES[24]).story
    assert story[0].startswith("Turn 1: Ana asks Ben") and story[0].endswith("Ben gains 3 points, and has 3.")


def test_a_button_that_nobody_can_afford_is_pointed_out(table):
    report = tried(table, "actions: {yacht: {who: current, cost: {farms: 9}, do: {add: {points: 1}}}}")
    assert report.warnings == [
        "Nobody could use “Yacht”. A player was told: “this costs 9 farms, and you have 0.”"
    ]


def test_clocks_are_given_time_to_strike(table):
    report = tried(table, RECIPES[31])
    assert report.played == "I played 4 turns, and then 1 week of silence."
    assert ("The game: bank", "180") in [(each.what, each.with_it) for each in report.differences]


def test_a_failure_and_a_sudden_win_are_warned_of(table):
    (failure,) = tried(table, "triggers: {when: turn_started, add: {points: 1 / player.farms}}").warnings
    assert failure.startswith("Rule 217 fails") and "divided by zero" in failure
    report = tried(table, "triggers: {when: took_effect, add: {points: 100}}")
    assert report.warnings[0].startswith("The game ended in turn 1.")
    assert (report.differences[0].what, report.differences[0].with_it) == ("The result", "Ana wins!")


def test_an_open_secret_vote_is_not_given_away(table):
    table.adopt("settings: {secret_ballots: true}")
    change = Change(
        "enact",
        text="A rule.",
        mechanics="triggers: {when: took_effect, for: true, add: {points: player.ballot_weight}}",
    )
    table.open(change)
    before = tried(table, change)
    table.do("Ana", c.CastVote("no", 1))
    assert tried(table, change) == before


def test_a_rule_can_be_tried_while_its_vote_is_open_and_its_proposer_away(table):
    table.open(
        change := Change("enact", text="A rule.", mechanics="triggers: {when: turn_ended, add: {points: 1}}")
    )
    table.do("Ana", c.SetAway("Ana", True))
    assert tried(table, change).story[0].startswith("Turn 1: Ana gains 1 point")


def test_a_trial_with_a_full_roster_fits_on_a_card():
    table = Kitchen(*(f"{'Long name ' * 6}{number}" for number in range(29)))
    report = tried(
        table, RECIPES[31] + "\n  - {when: turn_started, for: true, announce: '{everyone}', add: {coins: 1}}"
    )
    assert len(report.differences) > 29
    check_card(report_card(report, next_steps({}, "Try again", can_propose=False)))


def test_a_dice_room_is_not_waited_for(table):
    report = tried(table, draft(table.game, template("dice-room"), {"room": "ours"}).change)
    assert (report.played, report.differences) == ("I played 4 turns.", [])


SAVINGS = "actions: {save: {who: current, do: [{add: {points: -5}}, %s]}}"


@pytest.mark.parametrize(
    ("payment", "played"),
    [
        ("{after: 5 turns, add: {points: 6}}", "4 turns, and 4 more for what was put off."),
        ("{after: 5 turns, do: {after: 3 turns, add: {points: 6}}}", "and 7 more for what was put off."),
        ("{after: 2 days, do: {after: 3 days, add: {points: 6}}}", "4 turns, and then 5 days of silence."),
    ],
)
def test_a_trial_runs_until_what_was_put_off_has_paid(table, payment, played):
    report = tried(table, SAVINGS % payment)
    assert report.played.endswith(played) and not report.warnings
    assert sum(gains(report).values()) == sum(line.count("loses 5 points") for line in report.story) > 0


def test_a_trigger_that_always_owes_something_is_not_waited_for_for_ever(table):
    report = tried(table, "triggers: {when: turn_started, after: 2 turns, add: {points: 1}}")
    assert report.played == "I played 4 turns, and 2 more for what was put off."
    assert report.warnings == [
        "When I stopped, the rule still owed 2 delayed effects, due within 2 turns. "
        "The figures leave that out."
    ]


def test_a_trial_that_is_cut_short_says_what_is_still_owed(table):
    change = Change("enact", text="A rule.", mechanics=SAVINGS % "{after: 50 turns, add: {points: 6}}")
    trial = Trial(table.game, [change], table.now, "a seed")
    next(_ for _ in trial.play() if "2 more" in trial.report.played)
    assert "still owed 4 delayed effects, due within 47 turns" in trial.report.warnings[0]


def test_a_repeal_shows_the_payments_that_would_be_lost(table):
    number = table.adopt("triggers: {when: took_effect, after: 8 turns, add: {points: 6}}")
    assert gains(tried(table, Change("repeal", number))) == {"Ana: points": -6}
