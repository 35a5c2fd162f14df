"""The rules that audiodude/tiny-nomic adopted, paraphrased, in their order and under their numbers.

Its players and moves here are made up. The numbers that it did not adopt are voted down.
"""

import pytest

from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from tests.support.manual import RECIPES
from tests.support.nomic import person
from tests.support.procedure import Floor, new_rule

DEADLINES = """
settings: {debate_time: 24 hours, max_vote_time: 24 hours, majority_of: cast}
overrides: [203]
triggers:
  - when: player_late
    time: 48 hours
    if: player == current && !proposal.made
    add: {points: -10}
    end_turn: true
"""
BANNED_LETTER = """
actions:
  report: {label: Report the letter, target: true, approval: judge, do: {to: target, add: {points: -2}}}
"""
ANY_NUMBER = """
settings: {proposers: anyone, open_proposals: none, resolve_order: own_turn, turn_deadline: 48 hours}
triggers: [{when: turn_expired, if: "!proposal.adopted", add: {points: -10}}]
"""
ADOPTED = {
    302: new_rule(text="A new rule needs a title whose initials spell a word."),
    303: new_rule(text="A newcomer may vote at once."),
    307: new_rule(DEADLINES, "48 hours to propose, 24 to debate and 24 to vote. Silence abstains."),
    308: new_rule("settings: {turn_order: joined}\noverrides: [201]", "Turns go in order of joining."),
    309: new_rule(next(each for each in RECIPES.values() if "bribe" in each), "An author may buy a vote."),
    310: new_rule(text="The next player merges. A bad merge costs 4 points."),
    311: Change("transmute", 106),
    313: new_rule(text="A pull request makes one change, and thumbs are votes."),
    314: new_rule(BANNED_LETTER, "One letter is banned. Each use that a witness reports costs 2 points."),
    316: new_rule(text="A title."),
    317: new_rule(ANY_NUMBER, "Keep any number open. One passes a turn. 48 barren hours cost 10 points."),
    318: Change("repeal", 314),
}


class GameA(Floor):
    def __init__(self, until):
        super().__init__("Cy", "Ana", "Ben", ruleset="suber")
        for number in range(301, until + 1):
            name = self.debated(self.current, ADOPTED.get(number))
            self.settle(name, against=() if number in ADOPTED else self.order)
            self.roll(1)

    def debated(self, who, change=None):
        name = self.put(who, change)
        if self.game.proposals[name].opens:
            self.wait(hours=24)
        return name


def test_the_whole_game_runs_under_its_own_numbers():
    table = GameA(318)
    assert [rule.number for rule in table.game.rulebook.rules if rule.number > 300] == [
        302, 303, 307, 308, 309, 310, 311, 313, 316, 317,
    ]  # fmt: skip
    # Turns go Ana, Ben, Cy, and 308 keeps that ring. Each has six rolls of 1, less 10 for each defeat:
    # Ana's 301 and 304, Ben's 305, and Cy's 306, 312 and 315.
    assert table.scores == {"Ana": -14, "Ben": -4, "Cy": -24}
    assert not table.game.faults


def test_307_times_the_proposal_the_debate_and_the_vote():
    table = GameA(307)
    before = table.scores
    table.wait(hours=48)
    assert (table.current, table["Ben"].points) == ("Cy", before["Ben"] - 10)
    name = table.put("Cy")
    table.wait(hours=23)
    assert table.refused("Ana", c.CastVote("yes"))
    table.wait(hours=1)
    table.cast(name, "yes", "Cy", "Ana")
    table.wait(hours=24)
    assert (table.recorded(name).outcome, table["Cy"].points) == ("adopted", before["Cy"])


def test_308_puts_a_newcomer_after_whoever_joined_last():
    table = GameA(308)
    table.do("Ana", c.Invite(person("Abe"), "He asked."))
    table.settle(table.newest)
    table.do("Abe", c.Accept())
    assert table.order == ["Cy", "Ana", "Ben", "Abe"]


def test_309_pays_for_a_vote_once_it_is_cast():
    table = GameA(309)
    table.set("Ana", points=9), table.set("Ben", points=0)
    name = table.debated("Ana")
    table.do("Ana", c.Act("bribe", "Ben", 4, "yes"))
    table.do("Ben", c.AnswerOffer(True))
    table.settle(name)
    assert (table["Ana"].points, table["Ben"].points) == (5, 4)


@pytest.mark.parametrize(("until", "cost"), [(314, 2), (318, 0)])
def test_314_costs_two_points_until_it_is_repealed(until, cost):
    table = GameA(until)
    before = table["Cy"].points
    table.attempt("Ana", c.Act("report", "Cy"))
    table.attempt("Ben", c.AnswerOffer(True))
    assert before - table["Cy"].points == cost


def test_317_keeps_any_number_open_and_passes_one_in_its_proposers_turn():
    table = GameA(318)
    names = [table.put(who) for who in ("Ben", "Ben", "Ben", "Ana")]
    table.wait(hours=24)
    assert [table.settle(name) for name in names] == ["open", "open", "open", "adopted"]
    table.roll(1)
    assert (table.current, table.undecided) == ("Ben", names[1:3])
    table.roll(1)
    before = table["Cy"].points
    table.wait(hours=48)
    assert (table.current, table["Cy"].points, table.undecided) == ("Ana", before - 10, names[1:3])
