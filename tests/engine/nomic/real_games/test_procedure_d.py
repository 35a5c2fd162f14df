"""The procedural rules that wumpusland/nomic adopted, paraphrased. The players and moves are made up."""

import pytest

from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from tests.support.nomic import person
from tests.support.procedure import Floor, new_rule

PLAYERS = ("Ana", "Ben", "Cy", "Dee", "Eve", "Fay")


@pytest.fixture
def table():
    return Floor(*PLAYERS, ruleset="suber")


def adopt(table, *changes):
    assert table.settle(table.put(table.current, *changes)) == "adopted"
    table.roll(1)


def test_301_and_304_free_every_immutable_rule_but_one_and_lift_the_cap(table):
    # The group passed 301 over the cap of 25, and lifted that later. Here the cap has to go first.
    adopt(table, new_rule("settings: {proposal_parts: 20, rule_cap: none}\noverrides: [209]"))
    adopt(table, *(Change("transmute", number) for number in range(102, 117)))
    assert [rule.number for rule in table.game.rulebook.rules if not rule.mutable] == [101]
    assert table.game.rulebook.count(mutable=True) == 29
    adopt(table, new_rule())
    assert table.recorded("P3").number == 317


def test_302_takes_the_turn_and_five_points_from_a_slow_proposer(table):
    late = "{when: player_late, time: 48 hours, if: '!proposal.made', add: {points: -5}, end_turn: true}"
    adopt(table, new_rule(f"triggers: [{late}]"))
    table.wait(hours=48)
    assert (table.current, table["Ben"].points) == ("Cy", -5)


QUORUM = """
settings: {quorum: at least 2/3, max_vote_time: 36 hours, majority_of: cast}
overrides: [203]
triggers:
  - {when: proposal_resolved, for: "player.ballot == ''", add: {points: -2}}
  - when: proposal_resolved
    if: 3 * (proposal.yes_heads + proposal.no_heads + proposal.abstentions) < 2 * count(players)
    add: {points: 10}  # gives back what 206 takes
    end_turn: true
"""


@pytest.mark.parametrize(("voters", "outcome", "current"), [(4, "adopted", "Ben"), (3, "rejected", "Cy")])
def test_303_needs_two_thirds_within_36_hours_and_fines_absentees(table, voters, outcome, current):
    adopt(table, new_rule(QUORUM))
    table.cast(table.put("Ben"), "yes", *PLAYERS[:voters])
    table.wait(hours=36)
    assert (table.recorded("P2").outcome, table.current) == (outcome, current)
    assert [table[name].points for name in PLAYERS] == [1] + [0] * (voters - 1) + [-2] * (6 - voters)


def test_308_ends_the_reward_for_dissent(table):
    table.impose("threshold: majority")
    adopt(table, Change("repeal", 204))
    table.settle(table.put("Ben"), against=["Fay"])
    assert table["Fay"].points == 0


def test_309_lets_a_piece_onto_the_board_by_a_side_vote_while_the_turn_goes_on(table):
    show = "{if: player.piece == 'unshown', approval: vote, do: {set: {piece: entered}}}"
    adopt(table, new_rule(f"labels: {{piece: [unshown, entered]}}\nactions: {{show: {show}}}"))
    proposal = table.put("Ben")
    table.do("Dee", c.Act("show")), table.do("Eve", c.Act("show"))
    table.settle("P3", against=PLAYERS[:2]), table.settle("P4", against=PLAYERS[:3])
    assert [table[name].values["piece"] for name in ("Dee", "Eve")] == ["entered", "unshown"]
    assert table.undecided == [proposal]


def test_314_admits_a_newcomer_by_a_majority(table):
    adopt(table, table.template("newcomers", how="majority"))
    table.do("Fay", c.Invite(person("Gus"), "He has a good joke."))
    table.settle("P2", against=PLAYERS[:2])
    table.do("Gus", c.Accept())
    assert table.order[-2:] == ["Gus", "Ana"]


def test_315_adopts_a_board_design_by_a_side_vote_that_takes_no_number(table):
    table.do("Dee", c.PutMotion("Adopt the spiral board."))
    assert table.settle("P1", against=PLAYERS[:2]) == "adopted"
    adopt(table, new_rule())
    assert table.recorded("P2").number == 301
