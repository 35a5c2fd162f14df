"""Warns voters of a rule that may take more steps than a move allows. It goes by the worst case."""

from collections.abc import Iterator

from engine.nomic.mechanics import limits
from engine.nomic.mechanics.expressions import Expression, cost_of
from engine.nomic.mechanics.structure import Mechanics, Step, expressions_in
from engine.nomic.mechanics.syntax import LOOPS, Term
from engine.nomic.mechanics.trigger_events import When
from engine.nomic.model.precedence import Law
from engine.nomic.model.rulebook import Rule
from engine.nomic.model.state import Game

_NEAR = 0.8
_OF_A_ROLL = (When.POINTS_ROLLED, When.TURN_ENDED, When.ROUND_ENDED, When.ROUND_STARTED, When.TURN_STARTED)


def load_warnings(game: Game, law: Law, new: Rule) -> Iterator[str]:
    own = law.mechanics.get(new, Mechanics())
    worst = _Estimate(game, law)
    if max(map(worst.of_step, own.bodies), default=0) > _NEAR * limits.STEPS_FOR_A_RULE:
        yield f"This may take over {limits.STEPS_FOR_A_RULE:,} steps in a move, and would then be dropped."
        return
    # One move can end a turn and a round, and start the next of each.
    for events in dict.fromkeys(
        _OF_A_ROLL if each.when in _OF_A_ROLL else (each.when,) for each in own.triggers
    ):
        loads = [worst.of_step(each.body) for when in events for _, _, each in law.triggers.get(when, ())]
        beyond = sum(max(0, load - limits.STEPS_FOR_A_PLAIN_RULE) for load in loads)
        if sum(loads) > _NEAR * limits.STEPS_IN_A_MOVE or beyond > _NEAR * limits.STEPS_BEYOND_PLAIN_RULES:
            yield "With this, the rules that act at one moment would be near the limit of steps for a move."
            return


class _Estimate:
    def __init__(self, game: Game, law: Law) -> None:
        self._players = len(game.players)
        self._things = {
            kind.plural: max(len(game.world.of_kind.get(name, ())), sum(each.copies for each in kind.firsts))
            for name, kind in law.things.items()
        }

    def of_step(self, step: Step) -> int:
        items = self._length(step.among.tree) if step.among else self._players if step.each else 1
        tests = sum(map(self._of_expression, filter(None, (step.each, step.condition))))
        own = sum(map(self._of_expression, expressions_in((step.let, step.effects))))
        own += limits.STEPS_FOR_AN_EFFECT * len(step.effects) + limits.STEPS_FOR_A_ROLL * bool(step.roll)
        inner = max(sum(map(self.of_step, steps)) for steps in (step.do, step.otherwise))
        return items * tests + (1 if step.pick_one else items) * (
            limits.STEPS_FOR_AN_EXPRESSION + own + inner
        )

    def _of_expression(self, expression: Expression) -> int:
        return expression.cost + self._of_loops(expression.tree, expression.alike_for_all)

    def _of_loops(self, term: Term, once: frozenset[int]) -> int:
        if id(term) in once:
            return 0
        inner = [self._of_loops(part, once) for part in term.parts]
        if term.op not in LOOPS:
            return sum(inner)
        return inner[0] + self._length(term.parts[0]) * (2 + cost_of(term.parts[1]) + inner[1])

    def _length(self, items: Term) -> int:
        if items.op in LOOPS:
            return self._length(items.parts[0])
        if items.op == "name":
            return self._things.get(items.word, self._players)
        return (
            len(items.parts) if items.op == "list" else 1 + self._things.get(items.word, 0) // self._players
        )
