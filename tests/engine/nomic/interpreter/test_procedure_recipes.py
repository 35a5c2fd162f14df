"""The cookbook from recipe 33 on. Each is adopted in Ana's turn, in which she rolls a six."""

import pytest

from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from tests.support.manual import Kitchen


@pytest.fixture
def table():
    return Kitchen("Ana", "Ben", "Cy", "Dee")


def test_three_make_a_quorum_or_everyone_when_there_are_fewer(table):
    rule = table.adopt(33)
    assert [table.outcome(yes=yes, hours=16) for yes in (2, 3)] == ["rejected", "adopted"]
    table.drop(rule)
    assert table.outcome(yes=2, hours=16) == "open"
    pair = Kitchen("Ana", "Ben")
    pair.adopt(33)
    assert [pair.outcome(yes=yes, hours=16) for yes in (1, 2)] == ["rejected", "adopted"]


def test_a_vote_closes_once_the_missing_ballots_could_not_change_it(table):
    rule = table.adopt(42)
    assert [table.outcome(yes=2), table.outcome(no=2)] == ["open", "rejected"]
    table.set("Dee", points=0)
    assert table.outcome(yes=3) == "adopted"
    assert table["Dee"].points > 0 and table.outcome(yes=3) == "open"  # she could buy votes
    table.open(Change("repeal", rule))
    while table.game.phase == "voting":
        table.vote("yes", table.awaited[0])
    table.finish()
    table.set("Dee", points=0)
    assert table.outcome(yes=3) == "open"


def test_a_decided_vote_still_runs_its_least_time_and_is_not_failed_as_unfinished(table):
    table.adopt("settings: {close_when_decided: true, min_vote_time: 1 day, vote_expiry: reject}")
    table.set("Dee", points=0)
    table.open_with(1, 1, 1, 1)
    table.vote("yes", "Ana", "Ben", "Cy")
    assert table.proposal.outcome == "open"
    table.wait(days=1)
    assert table.proposal.outcome == "adopted"


def test_the_order_is_drawn_anew_each_round(table):
    rule = table.adopt(34)
    table.play_turn()
    table.play_turn()
    table.play_turn(6, pools=(3, 1, 2))
    assert table.order == ["Cy", "Ana", "Dee", "Ben"]
    assert table.logged("The turn order is shuffled: Cy, Ana, Dee and Ben.")
    table.drop(rule)
    for _ in range(4):
        table.play_turn()
    assert len(table.logged("order is shuffled")) == 1


def test_a_rule_expires_after_two_rounds(table):
    rule = table.adopt(35)
    for _ in range(6):
        table.play_turn()
    assert table.rule(rule).in_force
    table.play_turn()
    table.play_turn()
    assert not table.rule(rule).in_force and len(table.logged("gains 2 points")) == 8


def test_popularity_is_scored_in_place_of_the_roll(table):
    rule = table.adopt(36)
    table.open_with(1, 1, 1, 1)
    table.vote("yes", "Ana")
    table.vote("no")
    assert (table["Ben"].points, table.current) == (3, "Cy")
    table.repeal(rule)
    assert (table["Cy"].points, table.current) == (10, "Dee")
    table.play_turn(6)
    assert table["Dee"].points == 6


def test_a_dispute_costs_a_fee_and_pays_its_judge(table):
    def dispute(judge):
        table.do("Dee", c.RaiseDispute("Is that legal?"))
        table.do(judge, c.Judge("It is."))

    rule = table.adopt(43)
    dispute("Ana")
    assert table.each("points") == [6 + 5, 0, 0, 1 - 2]
    table.drop(rule)
    dispute("Ben")
    assert table.each("points") == [11, 6, 0, -1]


def test_those_who_stay_inherit(table):
    rule = table.adopt(44)
    table.set("Dee", points=20)
    table.do("Dee", c.Forfeit())
    assert table.each("points") == [12, 6, 6, 2]
    table.drop(rule)
    table.do("Ana", c.Forfeit())
    assert table.each("points") == [12, 12, 6, 2]


def test_a_newcomer_starts_on_the_average(table):
    rule = table.adopt(37)
    table.invite("Eve")
    table.do("Eve", c.Accept())
    assert table["Eve"].points == 2
    table.set("Ben", votes=1)
    table.drop(rule)
    table.invite("Flo")
    table.do("Flo", c.Accept())
    assert table["Flo"].points == 0


@pytest.mark.parametrize(("wording", "points"), [("PLEASE, vote.", 0), ("It displeases me.", -1)])
def test_a_proposal_must_say_please(table, wording, points):
    rule = table.adopt(38)
    table.carry(Change("amend", 203, wording))
    assert table["Ben"].points == points
    table.roll()
    table.drop(rule)
    table.open()
    assert table["Dee"].points == 0


def test_one_player_a_turn_gets_the_worm_and_then_waits_a_round(table):
    rule = table.adopt(39)
    table.do("Dee", c.Act("worm"))
    assert "the players between them can do this only once a turn" in table.refused("Cy", c.Act("worm"))
    table.play_turn()
    assert "again in turn 6" in table.refused("Dee", c.Act("worm"))
    table.do("Cy", c.Act("worm"))
    assert table.each("points") == [6, 6, 3, 3]
    table.drop(rule)
    assert "No rule in force" in table.refused("Ana", c.Act("worm"))


def test_the_highest_bid_of_a_round_buys_land(table):
    rule = table.adopt(40)
    table.play_turn()
    table.do("Ana", c.Act("outbid", amount=2))
    assert "from 3 to 6" in table.refused("Ben", c.Act("outbid", amount=2))
    table.do("Ben", c.Act("outbid", amount=4))
    table.play_turn()
    table.play_turn()
    assert (table.each("points"), table.each("land")) == ([6, 2, 6, 6], [0, 1, 0, 0])
    table.drop(rule)
    assert "No rule in force" in table.refused("Ana", c.Act("outbid", amount=1))


def test_a_trophy_takes_the_place_of_a_win(table):
    rule = table.adopt(41)
    table.set("Ben", points=95)
    table.play_turn()
    assert (table["Ben"].points, table["Ben"].values["trophies"]) == (0, 1)
    assert table.logged("Ben gains 1 trophy")
    table.set("Cy", points=95)
    table.drop(rule)
    assert table.game.ending.winners == ("Cy",)


def test_reinstating_and_transmuting_are_events_too(table):
    table.adopt(
        "triggers: [{when: rule_reinstated, add: {points: 10}}, "
        "{when: rule_transmuted, if: !rule.mutable, add: {points: 20}}]"
    )
    table.drop(216)
    table.reinstate(216)
    table.roll()
    table.transmute(216)
    assert table.each("points") == [6, 6, 16, 26]


def test_no_rule_can_make_a_forfeit_wait_for_the_dice_room(table):
    table.enact(
        "settings: {dice_room: Den}, triggers: {when: player_forfeited, random: true, add: {points: 5}}"
    )
    table.do("Dee", c.Forfeit())
    assert table["Dee"].status == "forfeited" and not table.game.awaited_roll
    assert table.logged("cannot wait for the dice room")
