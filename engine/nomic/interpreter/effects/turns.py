"""`order`, `skip_turn` and `end_turn`: the effects on whose turn it is."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from engine.dice import Spec
from engine.nomic.interpreter.scope import Job, Runaway, Scope
from engine.nomic.mechanics import limits
from engine.nomic.mechanics.checker import Checker
from engine.nomic.mechanics.declarations import EVERYTHING
from engine.nomic.mechanics.document import Node
from engine.nomic.mechanics.english.clauses import Clause, party
from engine.nomic.mechanics.english.phrases import Speaker
from engine.nomic.mechanics.expressions import Expression, expression
from engine.nomic.mechanics.kinds import NUMBER, Kinds, expect
from engine.nomic.mechanics.reader import Reader
from engine.nomic.mechanics.structure import Step
from engine.nomic.mechanics.vocabulary import Effect, Phrase, Reach
from engine.nomic.model import events as e
from engine.nomic.model.reasons import Why


@dataclass
class Order(Effect):
    key, position = "order", 32
    needs_turns = True
    does = tuple(
        Phrase(f"goes to the {end} of the turn queue", {"to": "<subject>", "order": end})
        for end in ("front", "back")
    )
    happens = (
        Phrase("the turn order is reversed", {"order": "reverse"}),
        Phrase("the turn order is shuffled", {"order": "shuffle"}),
        *(
            Phrase(f"the turn order is sorted by <score>, {end} first", {"order": {end: "player.<score>"}})
            for end in ("highest", "lowest")
        ),
    )
    way: str  # front, back, reverse, shuffle; or highest or lowest, by `ranking`
    ranking: Expression | None = None

    def __post_init__(self) -> None:
        self.reach = Reach.PLAYERS if self.way in ("front", "back") else Reach.GAME
        self.rolls = self.way == "shuffle"

    @classmethod
    def read(cls, node: Node, reader: Reader) -> Self:
        if not isinstance(node.value, dict):
            return cls(node.word("front", "back", "reverse", "shuffle"))
        if len(ends := node.entries(("highest", "lowest"))) != 1:
            node.fail("say who goes first, like {highest: player.points} or {lowest: player.points}.")
        ((first, ranking),) = ends.items()
        return cls(first, expression(ranking))

    def check(self, checker: Checker, kinds: Kinds, step: Step) -> None:
        if self.ranking:
            expect(self.ranking, kinds | {"player": checker.player}, NUMBER.name)

    def in_words(self, step: Step, speaker: Speaker) -> Iterator[Clause]:
        if self.ranking:
            value = speaker.calling(player="each active player").part(self.ranking.tree)
            changed = {name.word for effect in step.effects for name in effect.changes()}
            if (self.ranking.fields | {EVERYTHING.word}) & changed:
                value += " as it was before these changes"
            yield Clause(
                "the turn order", f"is sorted by {value}, {self.way} first (equals keep their order)"
            )
        elif self.reach == Reach.GAME:
            yield Clause("the turn order", "is shuffled" if self.rolls else "is reversed")
        else:
            yield Clause(party(step.to, speaker), f"goes to the {self.way} of the turn queue")

    def plan(self, scope: Scope) -> dict[str, int]:
        if not self.ranking:
            return {}
        return {each.id: scope.forked(player=each.id).number(self.ranking) for each in scope.game.active}

    def apply(self, job: Job) -> None:
        game = job.move.game
        if self.reach == Reach.PLAYERS:
            others = tuple(key for key in game.queue if key != job.player)
            queue = (job.player, *others) if self.way == "front" else (*others, job.player)
            if queue != game.queue:
                why = (Why.TO_THE_FRONT if self.way == "front" else Why.TO_THE_BACK)(game.name(job.player))
                job.move.emit(e.Reordered(queue, why, job.rule))
            return
        job.scope.charge(3 * limits.STEPS_FOR_AN_EFFECT)
        if self.ranking:
            ranked = [key for key in game.queue if key in job.plan]
            first = sorted(ranked, key=job.plan.get, reverse=self.way == "highest")
            why = Why.SORTED(*map(game.name, first))
        elif self.rolls:  # the active players are drawn one by one, with dice that anyone can check
            hat = [key for key in game.queue if game.is_active(key)]
            first = [hat.pop(job.scope.roll(Spec(1, left))[0] - 1) for left in range(len(hat), 1, -1)] + hat
            why = Why.SHUFFLED(*map(game.name, first))
        else:
            first = [key for key in reversed(game.queue) if key != game.turn.player]
            why = Why.REVERSED()
        job.move.emit(e.Reordered((*first, *(key for key in game.queue if key not in first)), why, job.rule))


class SkipTurn(Effect):
    key, position, reach = "skip_turn", 33, Reach.PLAYERS
    needs_turns = True

    def in_words(self, step: Step, speaker: Speaker) -> Iterator[Clause]:
        yield Clause(party(step.to, speaker), "misses their next turn")

    def apply(self, job: Job) -> None:
        game = job.move.game
        if game.is_playing(job.player) and not game.players[job.player].misses_turn:
            why = Why.WILL_MISS(game.name(job.player))
            job.move.emit(e.Reordered(game.queue, why, job.rule, will_miss=job.player))


class EndTurn(Effect):
    """An open vote is still counted, and an adopted change still declared (104)."""

    key, position, reach = "end_turn", 50, Reach.GAME
    needs_turns = True

    def in_words(self, step: Step, speaker: Speaker) -> Iterator[Clause]:
        yield Clause("the turn", "ends with no points roll")

    def apply(self, job: Job) -> None:
        move, turn = job.move, job.move.game.turn
        if turn.done or turn.ended or not turn.player:
            return
        spare_a_turn(job)
        if move.game.phase_of(move.game.bound) == "debating":
            move.emit(e.Withdrawn(turn.proposal, Why.RULE_ENDED_THE_TURN(job.rule)))
        if turn.invitation and turn.invitation.passed is None:
            move.emit(e.InvitationSettled(turn.invitation.person, False, Why.TURN_ENDED_FIRST()))
        move.emit(e.TurnDone(Why.ENDED_BY_A_RULE(), job.rule))


def spare_a_turn(job: Job) -> None:
    """Some turn must get played, or no rule could be changed (111)."""
    if sum(isinstance(event, e.TurnStarted) for event in job.move.events) > limits.TURNS_ENDED_IN_A_MOVE:
        why = f"it ends more than {limits.TURNS_ENDED_IN_A_MOVE} turns in a row"
        raise Runaway(why, {job.scope.rule.number})
