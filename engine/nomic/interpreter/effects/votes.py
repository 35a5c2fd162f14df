"""`weight`, `outcome`, `close_votes` and `election`: the effects that sway, decide, end or call a vote."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from msgspec.structs import replace

from engine.nomic.interpreter import motions
from engine.nomic.interpreter.scope import Job, Scope
from engine.nomic.mechanics import limits
from engine.nomic.mechanics.checker import Checker
from engine.nomic.mechanics.document import Node
from engine.nomic.mechanics.english.clauses import Clause, party
from engine.nomic.mechanics.english.nouns import quoted
from engine.nomic.mechanics.english.phrases import Speaker
from engine.nomic.mechanics.evaluation import Fault
from engine.nomic.mechanics.expressions import Expression, expression
from engine.nomic.mechanics.kinds import NUMBER, Kinds, expect
from engine.nomic.mechanics.reader import Reader
from engine.nomic.mechanics.structure import Step
from engine.nomic.mechanics.trigger_events import When
from engine.nomic.mechanics.vocabulary import Effect, Phrase, Reach
from engine.nomic.model import events as e
from engine.nomic.model.reasons import Why
from engine.nomic.model.stored import Boost, Motion
from engine.nomic.model.tally import boosts_of

_WEIGHINGS = {"plus": "increased by", "times": "multiplied by"}


@dataclass(frozen=True)
class Weight(Effect):
    key, position, reach = "weight", 30, Reach.PLAYERS
    does = tuple(
        Phrase(
            f"has the weight of their next ballot {verb} <amount>",
            {"to": "<subject>", "weight": {way: "<amount>"}},
        )
        for way, verb in _WEIGHINGS.items()
    )
    parts: dict[str, Expression]

    @classmethod
    def read(cls, node: Node, reader: Reader) -> Self:
        return cls({key: expression(value) for key, value in node.entries(_WEIGHINGS).items()})

    def check(self, checker: Checker, kinds: Kinds, step: Step) -> None:
        for part in self.parts.values():
            expect(part, kinds, NUMBER.name)

    def in_words(self, step: Step, speaker: Speaker) -> Iterator[Clause]:
        if how := [
            f"{verb} {speaker.part(self.parts[k].tree)}" for k, verb in _WEIGHINGS.items() if k in self.parts
        ]:
            changed = f"has their weight in the open or next vote {' and then '.join(how)}"
            yield Clause(party(step.to, speaker), f"{changed} (unless heads are counted)")

    def plan(self, scope: Scope) -> Boost:
        return replace(Boost(scope.rule.label), **scope.numbers(self.parts))

    def apply(self, job: Job) -> None:
        boost: Boost = job.plan
        if boost == Boost(job.rule) and job.player not in job.move.game.players:
            return  # “weight: {}” needs no player
        if max(abs(boost.plus), boost.times) > limits.LARGEST_NUMBER or boost.times < 0:
            raise Fault("a vote's weight cannot be changed by that much")
        player, proposal = job.move.game.players[job.player], job.scope.proposal
        held, idle = player.boosts, boost == Boost(job.rule)
        if proposal and proposal.stage == "open" and proposal.vote and proposal.vote.pools is not None:
            held, boost = boosts_of(proposal.vote, player), replace(boost, proposal=proposal.id)
        if len(held) >= limits.BOOSTS_ON_A_BALLOT:
            raise Fault(f"one ballot's weight can be changed at most {limits.BOOSTS_ON_A_BALLOT} times")
        if not idle:
            job.move.emit(e.Boosted(job.player, boost))


@dataclass(frozen=True)
class Outcome(Effect):
    key, position, reach = "outcome", 40, Reach.GAME
    only_when = When.VOTE_COUNTED
    happens = tuple(
        Phrase(f"the proposal is {fate}ed whatever the count", {"outcome": fate})
        for fate in ("adopt", "reject")
    )
    adopts: bool

    @classmethod
    def read(cls, node: Node, reader: Reader) -> Self:
        return cls(node.word("adopt", "reject") == "adopt")

    def in_words(self, step: Step, speaker: Speaker) -> Iterator[Clause]:
        unless = "a rule rejects it" if self.adopts else "every ballot is a yes and a rule protects adoption"
        fate = "adopted" if self.adopts else "rejected"
        yield Clause("the proposal", f"is {fate} whatever the count (unless {unless})")

    def apply(self, job: Job) -> None:
        job.scope.charge(limits.STEPS_FOR_AN_EFFECT)
        count, guard = job.move.closing, job.move.law.protections.get("adoption")
        assert count  # the reader allows an outcome nowhere else
        if guard and not self.adopts and count.adopted and all(each.side == "yes" for each in count.ballots):
            raise Fault(f"rule {guard.label} lets no rule reject a proposal when every ballot is a yes")
        job.move.verdicts += ((self.adopts, job.rule),)


class CloseVotes(Effect):
    key, position, reach = "close_votes", 42, Reach.GAME

    def in_words(self, step: Step, speaker: Speaker) -> Iterator[Clause]:
        unless = "unless it is on changing a rule that closes votes"
        yield Clause("every open vote on a rule change", f"closes as if its time had run out ({unless})")

    def apply(self, job: Job) -> None:
        game = job.move.game
        for proposal in game.undecided:
            job.scope.charge(limits.STEPS_FOR_AN_EFFECT)
            is_open = proposal.stage == "open" and proposal.vote and not proposal.vote.cut
            if is_open and not proposal.motion and not job.move.law.at_stake(game, [proposal], CloseVotes):
                job.move.emit(e.VoteCut(proposal.id, Why.RULE_CLOSED_IT(job.rule), job.rule))


@dataclass(frozen=True)
class Election(Effect):
    key, position, reach = "election", 43, Reach.GAME
    happens = (Phrase("an election is called for <caption>", {"election": "<caption>"}),)
    office: str

    @classmethod
    def read(cls, node: Node, reader: Reader) -> Self:
        return cls(node.text(limits.LABEL_LENGTH))

    def in_words(self, step: Step, speaker: Speaker) -> Iterator[Clause]:
        yield Clause("an election", f"is called for {quoted(self.office)} (unless one is under way)")

    def apply(self, job: Job) -> None:
        job.scope.charge(20 * limits.STEPS_FOR_AN_EFFECT)
        game = job.move.game
        if game.active and not motions.election_for(game, self.office) and motions.has_room(game):
            motions.put(job.move, game.roller, self.office, Motion("election", job.rule, called_by_rule=True))
