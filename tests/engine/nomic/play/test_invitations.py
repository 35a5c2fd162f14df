"""Rule 212a: inviting someone, and their joining."""

import pytest

from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from tests.support.nomic import Table, person

INVITE_DEE = c.Invite(person("Dee"), "She reads the small print.")


def test_an_invitation_costs_each_player_a_vote_at_once_and_does_not_replace_the_proposal():
    table = Table(pools=(1, 6, 3))
    table.do("Ana", INVITE_DEE)
    assert [table[name].votes for name in table.order] == [0, 5, 2]
    for name in table.order:
        table.do(name, c.AnswerInvitation(True))
    assert (table.game.is_invited("Dee"), table.game.phase) == (True, "proposing")


def test_an_empty_pool_may_still_answer():
    table = Table(pools=(1, 5, 3))
    table.do("Ben", c.Act("farm"))
    table.invite("Dee")
    assert (table["Ben"].votes, table.game.is_invited("Dee")) == (0, True)


@pytest.mark.parametrize("answer", [c.AnswerInvitation(False), c.CastVote("no"), c.CastVote("abstain")])
def test_it_must_be_unanimous(answer):
    table = Table()
    table.do("Ana", INVITE_DEE)
    table.do("Ana", c.CastVote("yes"))
    table.do("Ben", answer)
    assert table.game.turn.invitation.passed is False
    assert table.refused("Dee", c.Accept()).startswith("Rule 212a:")


def test_votes_cannot_be_wasted_on_it():
    table = Table()
    table.do("Ana", INVITE_DEE)
    assert "would be wasted" in table.refused("Ben", c.CastVote("yes", buy=2))


def test_it_comes_before_the_proposal_even_a_withdrawn_one():
    table = Table()
    table.do("Ana", c.Propose(Change("repeal", 215)))
    table.do("Ana", c.Withdraw())
    assert (
        table.refused("Ana", INVITE_DEE) == "Rule 212a: an invitation comes before the turn's rule proposal."
    )


def test_it_needs_a_reason_and_someone_new():
    table = Table()
    assert "reason" in table.refused("Ana", c.Invite(person("Dee"), ""))
    assert "already on the roster" in table.refused("Ana", c.Invite(person("Ben"), "Again."))
    table.invite("Dee")
    assert "at most one" in table.refused("Ana", c.Invite(person("Eve"), "Also."))
    table.play_turn()
    assert "already been invited" in table.refused("Ben", INVITE_DEE)


def test_its_vote_can_outlast_the_rule_vote_but_not_the_turn():
    table = Table()
    table.do("Ana", INVITE_DEE)
    table.reject()
    assert table.refused("Ana", c.Roll()).startswith("Rule 212a:")
    for name in table.order:
        table.do(name, c.CastVote("yes"))
    table.roll()
    assert table.game.is_invited("Dee")


def test_it_does_not_wait_for_someone_who_has_gone():
    table = Table()
    table.do("Ana", INVITE_DEE)
    table.do("Ana", c.AnswerInvitation(True))
    table.do("Ben", c.Forfeit())
    table.do("Ana", c.SetAway("Cy", True))
    assert table.game.is_invited("Dee")


def test_it_fails_if_its_proposer_forfeits():
    table = Table()
    table.do("Ana", INVITE_DEE)
    table.do("Ben", c.AnswerInvitation(True))
    table.do("Cy", c.AnswerInvitation(True))
    table.do("Ana", c.Forfeit())
    assert (table.game.invited, table.current) == ((), "Ben")


def test_play_goes_on_and_the_newcomer_votes_from_the_next_ballot():
    table = Table()
    table.invite("Bo")
    table.play_turn()
    table.open()
    table.do("Bo", c.Accept())
    assert (table["Bo"].points, table["Bo"].values["farms"], table.order) == (
        0,
        0,
        ["Ben", "Bo", "Cy", "Ana"],
    )
    assert table.refused("Bo", c.CastVote("yes")).startswith("Rule 103:")
    table.vote("no")
    table.roll()
    assert table.current == "Bo"


@pytest.mark.parametrize(("ballot", "left"), [(Table.open, 5), (lambda table: table.invite("Eve"), 4)])
def test_a_newcomers_pool_is_rolled_when_the_next_ballot_opens(ballot, left):
    table = Table()
    table.invite("Dee")
    table.play_turn()
    table.do("Dee", c.Accept())
    table.dice.load(5)
    ballot(table)
    assert table["Dee"].votes == left


def test_an_invitee_may_decline():
    table = Table()
    table.invite("Dee")
    table.do("Dee", c.Accept(False))
    assert table.refused("Dee", c.Join()).startswith("Rule 212a:")


@pytest.mark.parametrize("bound_during_the_vote", [False, True])
def test_an_invitee_who_was_seated_some_other_way_is_not_seated_twice(bound_during_the_vote):
    table = Table()
    table.do("Ana", INVITE_DEE)
    steps = [(name, c.AnswerInvitation(True)) for name in table.order]
    steps.insert(0 if bound_during_the_vote else 3, ("Ana", c.BindSeat("dendy", person("Dee"))))
    for step in steps:
        table.do(*step)
    table.refused("Dee", c.Accept())
    assert (table["Dee"].status, len(table.game.queue)) == ("inactive", 4)


def test_without_212_nobody_can_be_invited():
    table = Table()
    table.repeal(212)
    table.roll()
    assert table.refused("Ben", INVITE_DEE) == (
        "No rule in force allows invitations. The players can adopt a rule that lets someone in. "
        "Then the Scribe says “admit @Name RULE”."
    )
