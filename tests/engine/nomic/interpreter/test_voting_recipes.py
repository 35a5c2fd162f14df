"""The cookbook's rules on votes and time: each is adopted, checked, repealed, and seen to stop."""

import pytest

from engine.nomic.model import commands as c
from tests.support.manual import RECIPES, Kitchen, page


@pytest.fixture
def table():
    return Kitchen("Ana", "Ben", "Cy", "Dee")


def test_the_cookbook_numbers_its_recipes_in_order_and_says_how_many():
    assert [*RECIPES] == [*range(1, len(RECIPES) + 1)]
    assert f"Here are {len(RECIPES)} rules" in page("cookbook.md")


def test_1_a_majority_of_everyone_counts_abstainers_against(table):
    rule = table.adopt(1)
    assert table.outcome(yes=2, no=1, abstain=1) == "rejected"
    assert table.outcome(yes=3, no=1) == "adopted"
    table.drop(rule)
    assert table.outcome(yes=2, no=1, abstain=1) == "adopted"


def test_2_two_thirds_is_enough_and_three_fifths_is_not(table):
    rule = table.adopt(2)
    assert table.outcome(yes=2, no=1, abstain=1) == "adopted"
    assert table.outcome(yes=3, no=1, pools=(1, 1, 1, 2)) == "rejected"
    table.drop(rule)
    assert table.outcome(yes=3, no=1, pools=(1, 1, 1, 2)) == "adopted"


def test_3_abstaining_completes_the_vote_and_is_left_out(table):
    table.adopt("settings: {abstentions: against}")
    rule = table.adopt(3)
    assert table.outcome(yes=1, abstain=3) == "adopted"
    table.drop(rule)
    assert table.outcome(yes=1, abstain=3) == "rejected"


def test_4_silence_abstains_but_more_than_half_must_take_part(table):
    rule = table.adopt(4)
    assert table.outcome(yes=2, no=1, hours=48) == "adopted"
    assert table.outcome(yes=2, hours=48) == "rejected"
    table.drop(rule)
    assert table.outcome(yes=3, hours=100) == "open"


def test_5_the_author_is_a_yes_unless_they_say_otherwise(table):
    rule = table.adopt(5)
    table.open()
    table.vote("abstain", "Ana", "Cy", "Dee")
    assert (table.proposal.outcome, table.proposal.vote.result.yes) == ("adopted", table["Ben"].pool.size)
    table.finish()
    table.open()
    table.vote("no", "Cy")
    table.vote("abstain")
    assert table.proposal.outcome == "rejected"
    table.finish()
    table.drop(rule)
    table.open()
    table.vote("abstain", "Ben", "Cy", "Dee")
    assert table.proposal.outcome == "open"


def test_6_a_ballot_changes_three_times_and_no_more(table):
    rule = table.adopt(6)
    table.open()
    for side in ("yes", "no", "yes", "no"):
        table.vote(side, "Ana")
    assert table.refused("Ana", c.CastVote("yes")).startswith(f"Rule {rule}: you have already changed")
    table.finish()
    table.drop(rule)
    table.open()
    table.vote("yes", "Ana")
    assert "it is final" in table.refused("Ana", c.CastVote("no"))


def test_7_a_ballot_is_final(table):
    table.adopt(6)
    rule = table.adopt(7)
    table.open()
    table.vote("yes", "Ana")
    assert table.refused("Ana", c.CastVote("no")) == f"Rule {rule}: you have already voted, and it is final."
    table.finish()
    table.drop(rule)
    table.open()
    table.vote("yes", "Ana")
    table.vote("no", "Ana")
    assert table.proposal.vote.ballots["Ana"].side == "no"


def test_8_a_split_vote_stays_open_for_a_day(table):
    rule = table.adopt(8)
    assert table.outcome(yes=4) == "adopted"
    assert table.outcome(yes=3, no=1, hours=23.9) == "open"
    assert table.outcome(yes=3, no=1, hours=24) == "adopted"
    table.drop(rule)
    assert table.outcome(yes=3, no=1) == "adopted"


def test_9_a_proposal_dies_after_three_days(table):
    rule = table.adopt(9)
    assert table.outcome(yes=3, hours=71) == "open"
    assert table.outcome(yes=3, hours=72) == "rejected"
    table.drop(rule)
    assert table.outcome(yes=3, hours=100) == "open"


def test_10_only_votes_cast_in_time_count_and_a_barren_turn_costs_ten(table):
    rule = table.adopt(10)
    assert table.outcome(yes=1, hours=48) == "adopted"
    assert table.outcome(no=1, hours=48) == "rejected"
    assert table.each("points") == [6, 6, 6 - 10, 0]
    table.drop(rule)
    assert table.outcome(no=1, hours=48) == "open"
    assert table["Ana"].points == 12


def test_11_lateness_suspends_a_player_until_they_act(table):
    rule = table.adopt(11)
    table.open()
    table.vote("no", "Ana", "Ben", "Cy")
    table.wait(hours=35)
    assert table.each("status") == ["active"] * 4
    table.wait(hours=1)
    assert (table["Dee"].status, table.proposal.outcome) == ("away", "rejected")
    table.do("Dee", c.Nick("Dee again"))
    assert table["Dee"].status == "active"
    table.finish()
    table.drop(rule)
    table.wait(days=5)
    assert table.each("status") == ["active"] * 4


def test_12_two_idle_weeks_take_everything_but_points(table):
    rule = table.adopt(12)
    for name in ("Cy", "Dee"):
        table.set(name, farms=3, points=40)
    table.wait(days=13)
    table.do("Cy", c.Nick("Still here"))
    table.wait(days=1)
    assert (table.each("farms")[2:], table.each("points")[2:]) == ([3, 0], [40, 40])
    table.drop(rule)
    table.wait(weeks=3)
    assert table["Cy"].values["farms"] == 3


def test_13_votes_do_not_wait_for_a_player_on_a_break(table):
    rule = table.adopt(13)
    table.do("Dee", c.Act("rest"))
    assert table.outcome(yes=3) == "adopted"
    table.do("Dee", c.SetAway("Dee", False))
    assert table.outcome(yes=3) == "open"
    table.drop(rule)
    assert "No rule in force grants" in table.refused("Dee", c.Act("rest"))


def test_32_the_top_scorer_wins_after_three_proposals_each():
    def played(repealed):
        table = Kitchen("Ana", "Ben")
        assert table.refusal_of(32).startswith("Rule 109:")
        table.transmute(109)
        rule = table.adopt(32)
        table.drop(rule) if repealed else table.play_turn()
        for face in (2, 3):
            table.play_turn(face)
        assert table.game.playing
        table.play_turn(6)
        return table

    won = played(repealed=False)
    assert (won.each("points"), won.game.ending.winners) == ([15, 14], ("Ana",))
    assert played(repealed=True).game.playing


def test_a_kind_of_change_can_need_its_own_majority(table):
    rule = table.adopt("settings: {threshold_to_amend: unanimous}")
    assert table.outcome(yes=3, no=1) == "rejected"
    assert f"it takes all ({rule})" in "".join(table.log)
    table.drop(rule)
    assert table.outcome(yes=3, no=1) == "adopted"
