"""One rule at work: what its expressions can see of the game, and the meter that bounds them."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct

from engine.dice import Spec
from engine.nomic.interpreter.move import Move
from engine.nomic.mechanics import limits
from engine.nomic.mechanics.evaluation import Fault, NoValue, evaluate
from engine.nomic.mechanics.expressions import Expression
from engine.nomic.mechanics.structure import Step
from engine.nomic.mechanics.values import Name
from engine.nomic.model.rulebook import Rule
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Proposal

Key = TypeVar("Key")


class Runaway(Fault):
    """Rules went past the limits of one move."""

    def __init__(self, why: str, rules: set[int]) -> None:
        super().__init__(why)
        self.rules = rules


class PlayerId(str):
    """A player, as the value of an expression."""


class Group(str):
    """A name whose fields are worked out only when read, such as `game`."""


class Scope(Struct, frozen=True):
    move: Move
    rule: Rule
    people: dict[str, str]  # player, actor, target
    given: dict[str, Any] = {}  # by its event, dice and `let`s

    @property
    def game(self) -> Game:
        return self.move.game

    @property
    def proposal(self) -> Proposal | None:
        """The one that `proposal` and `player.ballot` are about."""
        about = self.move.about
        return self.game.proposals.get(about.id, about) if about else self.game.in_view

    def forked(self, **people: str) -> "Scope":
        """A copy whose dice and `let`s do not reach this one."""
        return Scope(self.move, self.rule, self.people | people, dict(self.given))

    def charge(self, steps: int) -> None:
        spent, number = self.move.steps, self.rule.number
        own = spent[number] + steps
        if own > limits.STEPS_ASSURED and (
            own > limits.STEPS_FOR_A_RULE or spent.total() + steps > limits.STEPS_IN_A_MOVE
        ):
            why = f"it takes more than its share of the {limits.STEPS_IN_A_MOVE:,} steps in a move"
            raise Runaway(why, {number})
        spent[number] += steps

    def roll(self, spec: Spec) -> tuple[int, ...]:
        self.charge(limits.STEPS_FOR_A_ROLL + 10 * spec.count)
        roller, purpose = self.people.get("player") or self.game.roller, f"rule {self.rule.label}"
        return self.move.roll(roller, purpose, purpose, spec).faces

    def value(self, expression: Expression) -> Any:
        self.charge(expression.cost(max(len(self.game.players), len(self.given.get("dice", ())))))
        return evaluate(expression, _World(self))

    def number(self, expression: Expression) -> int:
        value = self.value(expression)
        if type(value) is not int:
            raise Fault(f"“{expression.source}” did not come out as a number")
        return value

    def numbers(self, expressions: Mapping[Key, Expression]) -> dict[Key, int]:
        return {key: self.number(expression) for key, expression in expressions.items()}

    def holds(self, expression: Expression | None) -> bool:
        value = self.value(expression) if expression else True
        if expression and not isinstance(value, bool):
            raise Fault(f"“{expression.source}” did not come out as true or false")
        return bool(value)

    def players(self, expression: Expression) -> list[str]:
        value = self.value(expression)
        found = value if isinstance(value, list) else [value]
        if not all(isinstance(each, PlayerId) for each in found):
            raise Fault(f"“{expression.source}” did not come out as a player")
        return [*map(str, found)]


class Job(NamedTuple):
    """What an effect is given to carry out."""

    scope: Scope
    step: Step
    to: list[str]
    payers: list[str]
    plan: Any = None  # as its `plan` worked it out

    @property
    def move(self) -> Move:
        return self.scope.move

    @property
    def rule(self) -> str:
        return self.scope.rule.label

    @property
    def player(self) -> str:
        """The one whom an effect on players is now acting on."""
        return self.to[0]


class _World:
    """Serves one evaluation, during which nothing changes, so each field is worked out once."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.known: dict[Any, Any] = {}

    def name(self, word: str) -> Any:
        scope = self.scope
        if word in scope.given:
            return scope.given[word]
        if word not in self.known:
            builtin = scope.move.vocabulary.names.get(word)
            value = builtin.get(scope) if builtin and builtin.get else PlayerId(scope.people.get(word, ""))
            if isinstance(value, PlayerId) and value not in scope.game.players:
                raise Fault(f"there is nobody to be “{word}”")
            self.known[word] = value
        return self.known[word]

    def field(self, owner: Any, word: str) -> Any:
        if isinstance(owner, dict):
            value = owner.get(word)
        elif (value := self.known.get(key := (type(owner), owner, word))) is None:
            value = self.known[key] = self._field(owner, word)
        if value is None:
            raise NoValue(f"no rule in force keeps “{word}”")
        return value

    def _field(self, owner: str, word: str) -> Any:
        scope, move = self.scope, self.scope.move
        if isinstance(owner, PlayerId):
            player = move.game.players[owner]
            if (builtin := move.vocabulary.player.get(word)) and builtin.get:
                return builtin.get(scope, player)
            return player.values.get(word, 0) if Name(word) in move.law.values else None
        if (builtin := move.vocabulary.names[owner].fields.get(word)) and builtin.get:
            return builtin.get(scope)
        return move.game.values.get(word) if Name(word, "game") in move.law.values else None


def rolled(spec: Spec, faces: tuple[int, ...]) -> dict[str, Any]:
    roll = {"total": sum(faces) + spec.plus, "least": spec.least, "most": spec.most}
    return {"dice": list(faces), "roll": roll}
