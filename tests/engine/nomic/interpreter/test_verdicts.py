"""Vetoes and tie-breaks: recipes 45 and 46, and what no such rule can do."""

import pytest

from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from tests.support.manual import Kitchen, in_english

REJECTS = "triggers: {when: vote_counted, if: proposal.adopted, outcome: reject}"
ADOPTS = "triggers: {when: vote_counted, outcome: adopt}"


@pytest.fixture
def table():
    return Kitchen("Ana", "Ben", "Cy", "Dee")


def over_dees_no(table, change=None, veto=False):
    table.set("Dee", votes=1)
    table.open(change)
    table.vote("no", "Dee")
    if veto:
        table.do("Dee", c.Act("veto"))
    table.vote("yes")
    outcome = table.proposal.outcome
    table.finish()
    return outcome


def test_a_veto_sinks_one_proposal_and_is_spent(table):
    rule = table.adopt(45)
    assert [over_dees_no(table, veto=True), over_dees_no(table)] == ["rejected", "adopted"]
    assert table.each("vetoes") == [1, 1, 1, 0]
    assert len(table.logged(f"Rule {rule} rejects it all the same.")) == 1
    table.set("Dee", vetoes=1)
    assert over_dees_no(table, Change("repeal", rule), veto=True) == "adopted"
    assert "No rule in force grants" in table.refused("Dee", c.Act("veto"))


def test_a_coin_breaks_a_tie(table):
    def tie(coin):
        table.open_with(1, 1, 1, 1)
        table.vote("yes", "Ana", "Ben")
        table.dice.load(coin)
        table.vote("no")
        outcome = table.proposal.outcome
        table.finish()
        return outcome

    rule = table.adopt(46)
    assert [tie(1), tie(2), table.outcome(yes=1, no=3)] == ["rejected", "adopted", "rejected"]
    table.drop(rule)
    assert tie(2) == "rejected"


@pytest.mark.parametrize("kind", ["repeal", "amend", "transmute"])
def test_two_vetoes_cannot_guard_each_other(table, kind):
    first, _ = table.adopt(REJECTS), table.adopt(REJECTS)
    assert over_dees_no(table) == "rejected"
    assert over_dees_no(table, Change(kind, first, "New words.")) == "adopted"


def test_rule_111_protects_an_unopposed_proposal_while_it_is_immutable(table):
    assert "111" in table.refusal_of("triggers: {when: vote_counted, do: {outcome: reject}}")
    rule = table.adopt(REJECTS)
    assert table.outcome(yes=4) == "adopted" and table.logged("rule 111 lets no rule reject")
    table.transmute(111)
    assert table.outcome(yes=4) == "rejected"
    table.drop(rule)


def test_a_rejection_beats_an_adoption_and_a_failing_rule_has_no_say(table):
    table.adopt("triggers: {when: vote_counted, outcome: adopt, do: {add: {points: 1 / player.farms}}}")
    assert table.outcome(no=4) == "rejected"
    table.adopt(REJECTS)
    table.adopt(ADOPTS)
    assert [table.outcome(no=4), table.outcome(yes=3, no=1)] == ["adopted", "rejected"]


def test_a_vote_waits_for_a_ballot_that_could_be_a_veto(table):
    table.adopt(45)
    table.adopt(42)
    table.set("Dee", points=0)
    assert table.outcome(yes=3) == "open"


@pytest.mark.parametrize(
    "source",
    [
        "triggers: {when: proposal_resolved, outcome: adopt}",
        "triggers: {when: vote_counted, after: 1 turn, do: {outcome: adopt}}",
        "actions: {pass: {do: {outcome: adopt}}}",
    ],
)
def test_an_outcome_is_refused_where_there_is_no_count_to_overturn(table, source):
    assert "“outcome” goes in a trigger with “when: vote_counted”" in table.refusal_of(source)


def test_a_veto_is_read_aloud_with_its_limits():
    assert in_english(REJECTS) == [
        "When a vote has been counted (unless it is on changing a rule that decides votes, as vetoes do), if "
        "the proposal passes on the count, the proposal is rejected whatever the count (unless every ballot "
        "is a yes and a rule protects adoption)."
    ]


def test_a_tie_break_waits_for_the_dice_room(table):
    table.adopt(46)
    table.enact("settings: {dice_room: Ours}")
    table.do(table.current, c.Roll())
    for faces in ((6,), (1, 1, 1, 1)):
        table.do("", c.SupplyRoll(faces=faces))
    table.open()
    table.vote("yes", "Ana", "Ben")
    table.vote("no")
    assert table.game.awaited_roll and table.proposal.outcome == "open"
    table.do("", c.SupplyRoll(faces=(2,)))
    assert table.proposal.outcome == "adopted"
