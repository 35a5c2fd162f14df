"""Rules 103-105, 204, 206, 211 and 213: pools, ballots, bought votes and the count."""

import pytest

from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from engine.nomic.views.proposal import proposal_view
from tests.support.nomic import Table


def voting(pools=(2, 6, 3), **points):
    table = Table(pools=pools)
    for name, amount in points.items():
        table.set(name, points=amount)
    table.open()
    return table


def result(table):
    tally = table.proposal.vote.result
    return tally.yes, tally.no, table.proposal.outcome


def test_every_active_player_gets_a_fresh_pool_each_turn():
    table = voting()
    assert [table[name].votes for name in ("Ana", "Ben", "Cy", "bank")] == [2, 6, 3, 0]
    for name in table.order:
        table.do(name, c.CastVote("abstain"))
    table.roll(pools=(1, 4, 5))
    assert [table[name].votes for name in ("Ana", "Ben", "Cy")] == [1, 4, 5]


def test_a_rule_can_let_votes_carry_over():
    table = Table(pools=(2, 6, 3))
    table.open(Change("enact", text="Keep them.", mechanics="settings: {carry_votes: true}"))
    for name in table.order:
        table.do(name, c.CastVote("yes", 1))
    table.do("Ana", c.Declare())
    table.roll(pools=(1, 1, 1))
    assert [table[name].votes for name in ("Ana", "Ben", "Cy")] == [2, 6, 3]


def test_the_vote_dice_are_apart_from_the_points_dice():
    table = Table()
    table.amend(211, "settings: {vote_pool: 2d10}")
    table.roll(4, pools=(10, 9, 1, 1, 2, 3))
    assert [table[name].votes for name in ("Ana", "Ben", "Cy")] == [19, 2, 5]
    assert table["Ana"].points == 4


def test_weight_wins_over_heads():
    table = voting()
    table.vote("yes", "Ana", "Cy")
    table.vote("no", "Ben")
    assert result(table) == (5, 6, "rejected")


def test_a_group_may_count_heads_instead():
    table = Table(start=False)
    table.do("Ana", c.ChooseReading("count", "heads"))
    table.start(2, 6, 3)
    table.open()
    table.vote("yes", "Ana", "Cy")
    table.vote("no", "Ben")
    assert result(table) == (2, 1, "adopted")


@pytest.mark.parametrize(
    ("yes", "no", "outcome"), [(2, 1, "adopted"), (2, 2, "rejected"), (0, 0, "rejected"), (1, 0, "adopted")]
)
def test_it_takes_more_yes_than_no(yes, no, outcome):
    table = voting()
    table.do("Ana", c.CastVote("yes", yes))
    table.do("Ben", c.CastVote("no", no))
    table.do("Cy", c.CastVote("abstain"))
    assert result(table) == (yes, no, outcome)


def test_the_vote_waits_for_everyone_even_when_it_is_decided():
    table = voting()
    table.vote("yes", "Ben", "Cy")
    table.wait(weeks=10)
    assert (table.game.phase, table.awaited) == ("voting", ["Ana"])


def test_a_ballot_is_public_and_final():
    table = voting()
    table.vote("no", "Ben")
    assert table.logged("Ben voted no on P1.")
    assert table.refused("Ben", c.CastVote("yes")) == "Rule 105: you have already voted, and it is final."


@pytest.mark.parametrize("votes", [-1, 3])
def test_a_ballot_holds_from_nothing_to_the_whole_pool(votes):
    refusal = voting().refused("Ana", c.CastVote("yes", votes))
    assert refusal == "Rule 211: you have 2 votes, so you can cast from 0 to 2."


def test_a_vote_is_counted_under_the_rules_in_force_when_it_opened():
    table = voting()
    table.do("Ana", c.Attach("100", "settings: {threshold: unanimous}"))
    table.vote("no", "Ana")
    table.vote("yes")
    assert result(table) == (9, 2, "adopted")


def test_an_amended_threshold_serves_the_next_vote():
    table = Table()
    table.amend(204, "settings: {threshold: at least 2/3}")
    table.roll(pools=(3, 3, 2))
    table.open()
    table.vote("no", "Ana")
    table.vote("yes")
    assert result(table) == (5, 3, "rejected")


def test_the_last_player_votes_even_if_proposers_do_not():
    table = Table("Ana", "Ben")
    table.enact("settings: {author_vote: none}")
    table.roll()
    table.open()
    assert table.refused("Ben", c.CastVote("yes")) == "Rule 217: the proposer does not vote."
    table.do("Ana", c.Forfeit())
    table.admin = "Ben"
    table.roll()
    table.repeal(217)
    assert not table.rule(217).in_force


def test_bought_votes_cost_points_may_leave_a_debt_and_are_not_refunded_on_defeat():
    table = voting(pools=(2, 6, 6), Ana=1)
    table.do("Ana", c.CastVote("yes", buy=10))
    table.vote("no")
    assert (result(table), table["Ana"].points) == ((12, 12, "rejected"), -9)
    assert (
        proposal_view(table.game, table.proposal).count.ballots[0].why
        == "12 votes = 2 rolled (211) + 10 bought (213)"
    )


@pytest.mark.parametrize("buy", [-1, 0, 11])
def test_from_one_to_ten_votes_can_be_bought(buy):
    refusal = voting(Ana=50).refused("Ana", c.CastVote("yes", buy=buy))
    assert refusal == "Rule 213: you can buy from 1 to 10 votes this turn."


@pytest.mark.parametrize(("at_opening", "now"), [(0, 0), (0, 5), (5, 0), (-1, -1)])
def test_a_buyer_must_be_above_zero_when_the_vote_opens_and_now(at_opening, now):
    table = voting(Ben=at_opening)
    table.set("Ben", points=now)
    assert table.refused("Ben", c.CastVote("yes", buy=1)).startswith("Rule 213: you must be above zero")


def test_the_allowance_is_new_each_turn():
    table = voting(Ben=30)
    table.do("Ben", c.CastVote("no", buy=10))
    table.vote("no")
    table.roll()
    table.open()
    table.do("Ben", c.CastVote("no", buy=10))
    assert table["Ben"].points == 10


def test_an_abstention_carries_nothing():
    table = voting(Ben=30)
    for ballot in (c.CastVote("abstain", 1), c.CastVote("abstain", buy=1)):
        assert table.refused("Ben", ballot) == "Rule 105: an abstention carries no votes."


def test_a_changed_ballot_keeps_what_was_bought_and_spends_the_pool_once():
    table = Table()
    table.enact("settings: {ballot_changes: 1}")
    table.roll(pools=(4, 1, 1))
    table.open()
    table.do("Ana", c.CastVote("yes", 3, buy=2))
    assert "fixed with your first ballot" in table.refused("Ana", c.CastVote("no", buy=1))
    table.do("Ana", c.CastVote("no"))
    assert "as often as you may" in table.refused("Ana", c.CastVote("yes"))
    table.vote("yes")
    assert (result(table), table["Ana"].points, table["Ana"].votes) == ((2, 6, "rejected"), 4, 0)


def test_amending_and_repealing_213_changes_what_can_be_bought():
    table = Table()
    table.amend(213, "settings: {buy_votes: 3}")
    table.roll()
    table.open(Change("repeal", 213))
    assert "from 1 to 3" in table.refused("Ana", c.CastVote("yes", buy=4))
    table.vote("yes")
    table.do("Ana", c.Declare())
    table.roll()
    table.open()
    assert table.refused("Ana", c.CastVote("yes", buy=1)) == "No rule in force lets you buy votes."
