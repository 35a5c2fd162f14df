"""Votes on anything but a rule change, and what the Scribe does when the rules outrun the bot."""

import pytest

from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from tests.support.nomic import person
from tests.support.procedure import Floor, new_rule


@pytest.fixture
def table():
    return Floor("Ana", "Ben", "Cy", ruleset="open")


def elect(table, name, **choices):
    for voter, choice in choices.items():
        table.do(voter, c.CastVote("yes", choice=choice, proposal=name))


def test_a_question_changes_no_rule_scores_nothing_and_takes_no_number(table):
    book = table.game.rulebook
    table.do("Ben", c.PutMotion("Shall we meet on Friday?"))
    assert table.settle("P1", against=["Cy"]) == "adopted"
    assert (table.game.rulebook, table["Ben"].points, table["Ben"].adopted) == (book, 0, 0)


def test_a_motion_leaves_the_turn_and_its_pools_alone():
    table = Floor(pools=(6, 1, 1))
    table.do("Cy", c.PutMotion("Lunch?"))
    table.open()
    assert "Which one?" in table.refused("Ben", c.CastVote("yes"))
    assert "one vote" in table.refused("Ana", c.CastVote("yes", buy=1, proposal="P1"))
    assert table.settle("P1", against=["Ben", "Cy"]) == "rejected"
    assert table.settle("P2", against=["Ben", "Cy"]) == "adopted"


def test_a_motion_outlives_the_turn_and_only_its_mover_withdraws_it():
    table = Floor()
    table.do("Cy", c.PutMotion("Lunch?"))
    table.settle(table.put("Ana"))
    table.roll()
    assert "Only its proposer" in table.refused("Ben", c.Withdraw(proposal="P1"))
    assert "cannot be edited" in table.refused("Cy", c.Edit("Dinner?", proposal="P1"))
    table.do("Cy", c.Withdraw())
    assert table.undecided == []


def test_one_player_cannot_fill_the_game_with_motions(table):
    for _ in range(5):
        table.do("Ben", c.PutMotion("Again?"))
    assert "5 motions open" in table.refused("Ben", c.PutMotion("Again?"))
    assert table.refused("Cy", c.PutMotion(" "))
    assert "not a player" in table.refused("Dee", c.PutMotion("Me?"))


def test_an_election_goes_to_whoever_has_most_and_rules_hear_of_it(table):
    table.enter(new_rule("triggers: [{when: player_elected, if: office == 'Mayor', add: {points: 7}}]"))
    table.do("Ana", c.PutMotion("for the Mayor", election=True))
    assert "under way" in table.refused("Ben", c.PutMotion("mayor", election=True))
    for wrong in (c.CastVote("no"), c.CastVote("yes"), c.CastVote("yes", choice="Dee")):
        assert "is an election" in table.refused("Ana", wrong)
    elect(table, "P1", Ana="Cy", Ben="Cy", Cy="Ana")
    assert table.scores == {"Ana": 0, "Ben": 0, "Cy": 7}


def test_a_tied_election_elects_nobody(table):
    table.do("Ana", c.PutMotion("Mayor", election=True))
    elect(table, "P1", Ana="Ben", Ben="Ana")
    table.cast("P1", "abstain", "Cy")
    assert table.recorded("P1").outcome == "rejected"


def test_ballots_for_a_candidate_who_has_left_are_cast_again(table):
    table.do("Dee", c.Join())
    table.do("Ana", c.PutMotion("Mayor", election=True))
    elect(table, "P1", Ana="Dee", Ben="Dee")
    table.do("Dee", c.Forfeit())
    elect(table, "P1", Ana="Cy", Ben="Cy", Cy="Ana")
    assert table.recorded("P1").vote.result.elected == "Cy"


def test_a_rule_calls_no_election_while_nobody_is_active(table):
    table.enter(new_rule("triggers: [{when: daily, election: Mayor}]"))
    table.do("Ana", c.SetAway("Ben", True))
    table.do("Ana", c.NameOfficer("admin", person("Zoe")))
    table.do("Ana", c.Forfeit()), table.do("Cy", c.Forfeit())
    table.wait(days=4)
    assert table.game.drafts == 0


def test_an_elected_judge_judges(table):
    table.impose("judge: elected")
    table.do("Ana", c.PutMotion("judge", election=True))
    elect(table, "P1", Ana="Cy", Ben="Cy", Cy="Cy")
    table.do("Ben", c.RaiseDispute("Is it so?"))
    assert table.game.dispute.judge.id == "Cy"


def test_with_no_turns_a_ruling_can_be_overruled_for_a_round(table):
    table.do("Ben", c.RaiseDispute("Is it so?"))
    table.do("Ana", c.Judge("It is."))
    table.wait(days=7)
    assert "too late" in table.refused("Ben", c.Overrule())
    table.do("Ben", c.RaiseDispute("And now?"))
    table.do("Ana", c.Judge("It still is."))
    table.do("Ben", c.Overrule())
    assert table.refused("Ben", c.Withdraw())
    table.settle("P1")
    assert table.game.dispute.judge.id == "Cy"


def test_the_classic_judge_is_final():
    table = Floor()
    table.do("Ben", c.RaiseDispute("Is it so?"))
    table.do("Cy", c.Judge("It is."))
    assert "Rule 209: the Judge's ruling is final" in table.refused("Ben", c.Overrule())


def test_an_action_that_needs_a_vote_is_paid_for_only_if_it_carries(table):
    table.enter(
        new_rule(
            "counters: {gold: 5}\nactions: {plead: {approval: vote, cost: {gold: 3}, do: {add: {points: 4}}}}"
        )
    )
    table.do("Ben", c.Act("plead"))
    table.settle("P1", against=["Ana", "Cy"])
    assert (table["Ben"].points, table["Ben"].values["gold"]) == (0, 5)
    table.do("Ben", c.Act("plead"))
    table.settle("P2")
    assert (table["Ben"].points, table["Ben"].values["gold"]) == (4, 2)
    table.do("Cy", c.Act("plead"))
    table.set("Cy", gold=1)
    table.settle("P3")
    assert (table["Cy"].points, "gold" in table.recorded("P3").ending) == (0, True)


def test_a_newcomer_is_voted_on_once_at_a_time(table):
    table.impose("newcomers: majority")
    assert "vote to invite you" in table.refused("Dee", c.Join())
    table.do("Ben", c.Invite(person("Dee"), "She asked."))
    assert "already" in table.refused("Cy", c.Invite(person("Dee"), "She asked me too."))
    table.settle("P1", against=["Cy"])
    table.do("Dee", c.Accept())
    assert "Dee" in table.order


@pytest.mark.parametrize(
    "change", [Change("repeal", 105), Change("amend", 100, "Reworded."), new_rule("settings: {turns: false}")]
)
def test_the_scribe_enters_what_no_proposal_could_and_it_is_logged_as_a_departure(change):
    table = Floor()
    assert table.refused("Ana", c.Propose(change))
    assert "only the Scribe" in table.refused("Ben", c.Enter(change, "We agreed."))
    assert "reason" in table.refused("Ana", c.Enter(change, " "))
    rules = table.game.rulebook.rules
    table.enter(change)
    assert len({*table.game.rulebook.rules} ^ {*rules}) == 1 + (change.kind == "amend")
    assert table.logged("a departure from the rules as written: It was agreed at lunch.")
    assert table.do("Ben", c.RaiseDispute("I was not at lunch."))


def test_an_entry_makes_a_rival_vote_lapse_and_takes_a_number_of_its_own(table):
    table.put("Ben", Change("amend", 2, "Ben's words.")), table.put("Cy")
    table.enter(Change("amend", 2, "The Scribe's words."))
    assert table.undecided == ["P2"]
    assert table.enter(new_rule()) != table.game.proposals["P2"].number


def test_the_scribe_closes_a_vote_on_the_ballots_in_hand_or_voids_it(table):
    for who in ("Ben", "Cy"):
        table.cast(table.put(who), "yes", who)
    assert "Only the Scribe" in table.refused("Ben", c.CloseVote(proposal="P1"))
    assert "Which one?" in table.refused("Ana", c.VoidVote())
    table.do("Ana", c.CloseVote("Cy is on leave.", proposal="P1"))
    table.do("Ana", c.VoidVote("It was posted by mistake."))
    assert table.scores == {"Ana": 0, "Ben": 10, "Cy": 0}
    assert len(table.logged("departure")) == 2


def test_a_voided_vote_refunds_its_ballots_and_the_turn_proposes_again():
    table = Floor(pools=(3, 3, 3))
    table.set("Ben", points=5)
    table.open()
    table.do("Ben", c.CastVote("no", buy=4))
    table.do("Ana", c.VoidVote("It was garbled."))
    assert (table["Ben"].points, table["Ben"].votes, table.game.phase) == (5, 3, "proposing")
    assert table.settle(table.put("Ana")) == "adopted"
