"""Rules 108 and 205: drafts, the grace period, edits, stale cards and the Admin's declaration."""

import pytest

from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from tests.support.nomic import Table


def drafted(**options):
    table = Table(**options)
    table.do("Ana", c.Propose(Change("enact", text="First wording.")))
    return table


def test_nobody_votes_before_the_proposer_opens_the_vote():
    table = drafted()
    assert table.refused("Ben", c.CastVote("yes")).startswith("Rule 108:")
    assert table.refused("Ben", c.OpenVote()) == "Rule 201: it is Ana's turn."


def test_a_grace_period_opens_its_vote_by_itself():
    table = drafted()
    table.do("Ana", c.OpenVote("2 hours"))
    table.wait(minutes=119)
    assert (table.game.phase, table.awaited) == ("debating", [])
    table.wait(minutes=1)
    assert (table.game.phase, table.proposal.number) == ("voting", 217)


def test_a_grace_period_can_be_cut_short_or_withdrawn():
    table = drafted()
    table.do("Ana", c.OpenVote("2 hours"))
    table.do("Ana", c.Withdraw())
    table.wait(hours=3)
    assert table.game.phase == "proposing"
    table.do("Ana", c.Propose(Change("repeal", 215)))
    table.do("Ana", c.OpenVote("2 days"))
    table.do("Ana", c.OpenVote())
    assert table.game.phase == "voting"


def test_a_draft_that_became_illegal_in_its_grace_period_is_withdrawn():
    table = drafted()
    table.do("Ana", c.OpenVote("2 hours"))
    table.do("Ana", c.Attach("100", "settings: {rule_cap: 17}"))
    table.wait(hours=2)
    assert (table.proposal.outcome, table.game.phase) == ("withdrawn", "proposing")


def test_an_edit_voids_the_ballots_and_refunds_votes_and_points():
    table = drafted(pools=(2, 6, 3))
    table.set("Ben", points=4)
    table.do("Ana", c.OpenVote())
    table.do("Ben", c.CastVote("no", 5, buy=10))
    table.do("Ana", c.Edit("Second wording."))
    assert (table["Ben"].votes, table["Ben"].points, table.awaited) == (6, 4, ["Ana", "Ben", "Cy"])
    table.do("Ben", c.CastVote("yes", buy=10))
    table.vote("yes")
    table.do("Ana", c.Declare())
    assert table.rule(217).text == "Second wording."


def test_an_edit_that_changes_nothing_voids_nothing():
    table = drafted()
    table.do("Ana", c.OpenVote())
    table.vote("no", "Ben")
    assert table.do("Ana", c.Edit("First wording.")) == []


def test_nothing_is_edited_after_the_last_ballot():
    table = drafted()
    table.do("Ana", c.OpenVote())
    table.vote("yes")
    assert table.refused("Ana", c.Edit("Too late.")).startswith("Rule 108:")


def test_nothing_is_edited_while_a_full_vote_waits_out_its_time():
    table = Table()
    table.enact("settings: {min_vote_time: 1 day}")
    table.roll()
    table.open()
    table.vote("no")
    assert "every ballot is in" in table.refused("Ben", c.Edit("Too late."))


def test_an_open_vote_cannot_be_withdrawn():
    table = drafted()
    table.do("Ana", c.OpenVote())
    assert "Vote no instead" in table.refused("Ana", c.Withdraw())


@pytest.mark.parametrize(
    ("card", "refusal"),
    [
        ({"proposal": "P1", "version": 1}, "Rule 108: the proposal has been edited"),
        ({"proposal": "P9", "version": 2}, "There is no P9."),
        ({"turn": 2}, "Rule 201: that card is from turn 2"),
        ({"game": "another"}, "That card belongs to another game."),
    ],
)
def test_a_stale_card_is_refused(card, refusal):
    table = drafted()
    table.do("Ana", c.OpenVote())
    table.do("Ana", c.Edit("Second wording."))
    assert table.refused("Ben", c.CastVote("yes", **card)).startswith(refusal)
    table.do("Ben", c.CastVote("yes", game=table.game.id, turn=1, proposal="P1", version=2))


def test_a_form_happens_whole_or_not_at_all():
    table = Table()
    table.refused("Ana", c.Together((c.Propose(Change("repeal", 215)), c.OpenVote("soon"))))
    assert (table.proposal, table.game.drafts) == (None, 0)


def test_an_adopted_change_waits_for_the_admin_and_the_roll_waits_for_it():
    table = Table("Cy", "Ana", "Ben")
    table.open(Change("repeal", 216))
    table.vote("yes")
    assert table.rule(216).in_force and table.awaited == ["Cy"]
    assert table.refused("Ana", c.Roll()).startswith("Rule 205:")
    assert table.refused("Ana", c.Declare()).startswith("Rule 205: only the Admin, Cy")
    table.do("Cy", c.Declare())
    assert not table.rule(216).in_force and table.awaited == ["Ana"]


def test_a_rejected_change_cannot_be_declared():
    table = Table()
    table.reject()
    assert table.refused("Ana", c.Declare()).startswith("Rule 205:")


def test_a_standing_declaration_serves_the_waiting_change_and_later_ones():
    table = Table()
    table.open(Change("repeal", 216))
    table.vote("yes")
    table.do("Ana", c.SetStandingDeclaration(True))
    table.roll()
    table.open(Change("repeal", 215))
    table.vote("yes")
    assert not table.rule(216).in_force and not table.rule(215).in_force


def test_amending_205_can_do_away_with_the_declaration():
    table = Table()
    table.amend(205, "settings: {declaration: automatic}")
    table.roll()
    table.open()
    table.vote("yes")
    assert table.game.phase == "rolling"
