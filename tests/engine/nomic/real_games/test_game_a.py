"""The rules that audiodude/tiny-nomic adopted, paraphrased, in their order and under their numbers.

Its players and moves here are made up. The numbers that it did not adopt are voted down.
"""

from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from tests.engine.nomic.real_games.group import Group
from tests.support.nomic import person
from tests.support.procedure import new_rule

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
# Each deal names its proposal, so the rule still works once 317 lets many be open.
DEALS = """
things: {deal: {}}
counters: {deal.price: 0}
labels: {deal.side: [yes, no], deal.bill: text}
actions:
  bribe:
    label: Offer points for a vote
    target: true
    inputs:
      bill: {proposal: bill.author == player}
      price: {number: {max: player.points}}
      side: [yes, no]
    approval: target
    do: {create: {deal: {name: Deal, owner: target, price: price, bill: bill.id, side: side}}}
triggers:
  - when: proposal_resolved
    for: deal.bill == proposal.id
    among: deals
    do:
      - if: deal.owner.ballot == deal.side
        transfer: {points: deal.price}
        from: proposal.author
        to: deal.owner
      - destroy: deal
"""
BANNED_LETTER = """
counters: {slips: 0}
quiet: [slips]
triggers:
  - when: player_posted
    add: {slips: post.text.times('q')}
actions:
  report: {label: Report the letter, target: target.slips > 0, do: {to: target, add: {points: -2, slips: -1}}}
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
    309: new_rule(DEALS, "An author may buy a vote."),
    310: new_rule(text="The next player merges. A bad merge costs 4 points."),
    311: Change("transmute", 106),
    313: new_rule(text="A pull request makes one change, and thumbs are votes."),
    314: new_rule(BANNED_LETTER, "One letter is banned. Each use that a witness reports costs 2 points."),
    316: new_rule(text="A title."),
    317: new_rule(ANY_NUMBER, "Keep any number open. One passes a turn. 48 barren hours cost 10 points."),
    318: Change("repeal", 314),
}


class GameA(Group):
    def debated(self, number):
        name = self.put(self.current, ADOPTED.get(number))
        if self.game.proposals[name].opens:
            self.wait(hours=24)
        assert self.game.proposals[name].number == number
        return name

    def play(self, *numbers):
        for number in numbers:
            outcome = self.settle(self.debated(number), against=() if number in ADOPTED else self.order)
            assert outcome == ("adopted" if number in ADOPTED else "rejected")
            self.roll(6)


def test_game_a():
    table = GameA("Cy", "Ana", "Ben", ruleset="suber")
    table.play(*range(301, 308))
    assert table.scores == {"Ana": -2, "Ben": 2, "Cy": 2}

    # 307 times the proposal, the debate and the vote, here of 308.
    with table.changing("points"):
        table.wait(hours=47)
    with table.changing("points", Ben=-10):
        table.wait(hours=1)
    name = table.put("Cy", ADOPTED[308])
    table.wait(hours=23)
    assert table.refused("Ana", c.CastVote("yes"))
    table.wait(hours=1)
    table.cast(name, "yes", "Cy")
    table.wait(hours=23)
    assert table.undecided == [name]
    table.wait(hours=1)
    assert table.recorded(name).outcome == "adopted"
    table.roll(6)

    # 308 puts a newcomer after Ben, who joined last. The alphabet would put him after Cy.
    table.do("Ana", c.Invite(person("Abe"), "He asked."))
    table.settle(table.newest)
    table.do("Abe", c.Accept())
    assert table.order == ["Ana", "Ben", "Abe", "Cy"]
    table.play(309, 310, 311)

    # 309 pays Ana, who keeps her word, but not Ben, who breaks his, or Abe, who never accepted.
    assert (table.current, table["Cy"].points) == ("Cy", 8)
    name = table.debated(312)
    assert "from 1 to 8" in table.cannot("Cy", "bribe", target="Ana", bill=name, price=9, side="no")
    assert table.cannot("Ana", "bribe", target="Cy", bill=name, price=1, side="no")
    table.agreed("Cy", "bribe", "Ana", target="Ana", bill=name, price=3, side="no")
    table.agreed("Cy", "bribe", "Ben", target="Ben", bill=name, price=2, side="yes")
    table.act("Cy", "bribe", target="Abe", bill=name, price=1, side="no")
    table.do("Abe", c.AnswerOffer(False))
    table.set("Cy", points=20)  # 206 takes its 10 first
    with table.changing("points", Cy=-13, Ana=3):
        table.settle(name, against=table.order)
    table.roll(6)
    table.play(313, 314)

    # 314 charges for a use only when it is reported, and only once.
    with table.changing("points"):
        for who, text in (("Ben", "Quite quaint."), ("Ben", "I acquiesce."), ("Cy", "Just so.")):
            table.attempt(who, c.Posted(text=text))
    assert table.offered("Ana", "report") == ["Ben"]
    with table.changing("points", Ben=-6):
        for witness in ("Ana", "Abe", "Ana"):
            table.act(witness, "report", target="Ben")
    assert table.cannot("Ana", "report", target="Ben")
    table.play(315, 316, 317)

    # 317 keeps any number open. A vote that is won waits for its proposer's turn, and one passes in each.
    assert table.current == "Ben"
    repeal = table.put("Abe", ADOPTED[318])
    second, third, bens = (table.put(who) for who in ("Abe", "Abe", "Ben"))
    table.agreed("Abe", "bribe", "Cy", target="Cy", bill=second, price=2, side="yes")
    table.wait(hours=24)
    with table.changing("points"):
        assert [table.settle(name) for name in (repeal, second, third, bens)] == [*["open"] * 3, "adopted"]
    table.attempt("Ben", c.Posted(text="Quick, before it goes."))
    with table.changing("points", Ben=6):
        table.roll(6)
    assert (table.current, table.undecided) == ("Abe", [second, third])

    # That was the repeal of 314.
    assert "No rule in force" in table.cannot("Ana", "report", target="Ben")
    table.roll(6)

    # A barren turn costs 10 once, though 307 and 317 both speak of it.
    for who in ("Cy", "Ana"):
        with table.changing("points", **{who: -10}):
            table.wait(hours=48)
    with table.changing("points", Ben=-10, Abe=-2, Cy=2):  # Abe's second passes, and his deal falls due
        table.wait(hours=48)
    assert (table.current, table.undecided) == ("Abe", [third])

    numbers = [rule.number for rule in table.game.rulebook.rules if rule.number > 300]
    assert numbers == [302, 303, 307, 308, 309, 310, 311, 313, 316, 317, 319, 321]
    assert not table.game.faults
