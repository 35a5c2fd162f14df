"""One rule at work: what its expressions can see of the game, and the meter that bounds them."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from fractions import Fraction
from math import ceil
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct

from engine.dice import Spec
from engine.nomic.interpreter.move import Move
from engine.nomic.interpreter.pointers import CounterName, Group, PlayerId, ThingId, Things, pointer
from engine.nomic.interpreter.secrets import roll_secretly
from engine.nomic.interpreter.values import name_for
from engine.nomic.mechanics import limits
from engine.nomic.mechanics.evaluation import Fault, NoValue, World, evaluate
from engine.nomic.mechanics.expressions import Expression, path
from engine.nomic.mechanics.structure import Modifier, Step
from engine.nomic.mechanics.syntax import Term
from engine.nomic.mechanics.things import NAME, NEIGHBOURS, OWNER
from engine.nomic.mechanics.values import Link, Name
from engine.nomic.model.events import ThingDestroyed
from engine.nomic.model.reasons import Reason, Why
from engine.nomic.model.rulebook import Rule
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Proposal, Thing

Key = TypeVar("Key")


class Runaway(Fault):
    """Rules went past the limits of one move."""

    def __init__(self, why: str, rules: set[int]) -> None:
        super().__init__(why)
        self.rules = rules


class Hidden(Fault):
    """A card is being drawn, and this would need a secret that its viewer may not see."""


class Scope(Struct, frozen=True):
    move: Move
    rule: Rule
    people: dict[str, str]  # player, actor, target
    given: dict[str, Any] = {}  # by its event, inputs, dice and `let`s
    about: str = ""  # the proposal that is one of its inputs

    @property
    def game(self) -> Game:
        return self.move.game

    @property
    def proposal(self) -> Proposal | None:
        """The one that `proposal` and `player.ballot` are about."""
        about = self.game.proposals.get(self.about) or self.move.about
        return self.game.proposals.get(about.id, about) if about else self.game.in_view

    def forked(self, **people: str) -> "Scope":
        """A copy whose dice and `let`s do not reach this one."""
        return Scope(self.move, self.rule, self.people | people, dict(self.given), self.about)

    def having(self, name: str, value: Any) -> "Scope":
        if name in ("player", "target"):
            return self.forked(**{name: str(value)})
        return Scope(self.move, self.rule, self.people, self.given | {name: value}, self.about)

    def has(self, name: str) -> bool:
        return name in self.given or name in self.people

    def value_of(self, name: str) -> Any:
        return self.given[name] if name in self.given else PlayerId(self.people[name])

    def under(self, rule: Rule) -> "Scope":
        return Scope(self.move, rule, self.people, dict(self.given), self.about)

    def charge(self, steps: int) -> None:
        if not self.move.steps.allows(self.rule.number, steps):
            raise Runaway("it takes more than its share of the steps in a move", {self.rule.number})

    def destroyed(self, key: str) -> Thing | None:
        """As it last stood, if it went in this move."""
        self.charge(len(self.move.events) // 4)
        ended = (event.thing for event in reversed(self.move.events) if isinstance(event, ThingDestroyed))
        return next((thing for thing in ended if thing.id == key), None)

    def roll(self, spec: Spec, *, secretly: bool = False) -> tuple[int, ...]:
        self.charge(limits.STEPS_FOR_A_ROLL + 10 * spec.count)
        if secretly:
            return roll_secretly(self.move, spec)
        roller, purpose = self.people.get("player") or self.game.roller, f"rule {self.rule.label}"
        return self.move.roll(roller, purpose, purpose, spec).faces

    def value(self, expression: Expression) -> Any:
        self.charge(expression.cost)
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

    def may_hold(self, expression: Expression | None) -> bool:
        """On a card, a condition that hangs on a secret must not give it away."""
        try:
            return self.holds(expression)
        except Hidden:
            return True

    def holders(self, expression: Expression) -> list[str]:
        """The players or things that it comes to. `none` is no one."""
        value = self.value(expression)
        found = [value] if isinstance(value, str) or not isinstance(value, Sequence) else value
        self.charge(len(found))
        if not all(isinstance(each, PlayerId | ThingId) for each in found):
            raise Fault(f"“{expression.source}” did not come out as a player")
        return [str(each) for each in found if each]

    def aim(self, name: Name, aimed_at: Sequence[str]) -> list[tuple[str, Name]]:
        """Each value that an effect's key stands for, with its holder."""
        chosen = self.given.get(name.word) if name.personal else None
        word = str(chosen) if isinstance(chosen, CounterName) else name.word
        holders = [""] if name.shared else aimed_at if name.personal else self.holders(path(name.owner))
        return [(holder, name_for(self.game, holder, word)) for holder in holders]

    def passing(self, items: Sequence[Any], name: str, test: Expression | None) -> Sequence[Any]:
        """Those of the items for which the test holds, when each is called by this name."""
        if test is None or test.tree.value is True:
            return items
        terms = [*(test.tree.parts if test.tree.op == "&&" else [test.tree])]
        # Most tests ask who owns a thing, which is known without going through them all.
        owners = [t.parts[1] for t in terms if t.op == "==" and t.parts[0].path == f"{name}.owner"]
        is_whole_kind = isinstance(items, Things) and items.ids is self.game.world.of_kind.get(items.kind)
        if isinstance(items, Things) and is_whole_kind and owners and _is_plain(owners[0], name):
            items = Things(items.kind, self.game.world.owned_by(self.value(path(owners[0].path)), items.kind))
            if len(terms) == 1:
                return items
        world, kept = _World(self), []
        self.charge(len(items) * (test.cost - limits.STEPS_FOR_AN_EXPRESSION + 4))
        for item in items:
            try:
                kept += [item] if evaluate(test, world, {name: item}) is True else []
            except Hidden:
                kept.append(item)
        return kept


def _is_plain(term: Term, item: str) -> bool:
    return bool(term.path) and not term.mentions(item)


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


class Adjustment(NamedTuple):
    """What one modifier does to a number."""

    rule: Rule
    plus: int
    percent: int

    @classmethod
    def by(cls, scope: Scope, rule: Rule, modifier: Modifier) -> "Adjustment":
        plus = scope.number(modifier.plus) if modifier.plus else 0
        return cls(rule, plus, max(0, scope.number(modifier.percent)) if modifier.percent else 100)


def adjusted(number: int, adjustments: Sequence[Adjustment]) -> int:
    """All the pluses, then all the percents, and one rounding up."""
    exact = Fraction(number + sum(each.plus for each in adjustments))
    for each in adjustments:
        exact *= Fraction(each.percent, 100)
    if abs(exact) > limits.LARGEST_NUMBER:
        raise Fault("a number is too large")
    return ceil(exact)


def earned(move: Move, rule: Rule | None, player: str, name: Name, amount: int) -> tuple[int, Reason]:
    """A gain that this rule gives, once other rules have had their say, and which of them changed it."""
    changes = []
    for other, modifier in (
        move.law.modifiers_of(rule) if amount > 0 and name in move.law.modified_gains else ()
    ):
        if modifier.gain == name and other.number not in move.muted:
            scope = Scope(move, other, {"player": player, "actor": player})
            with suppress(Fault):  # a broken rule must not take away what another pays
                changes += [Adjustment.by(scope, other, modifier)] if scope.holds(modifier.condition) else []
    if not changes:
        return amount, ""
    return max(0, adjusted(amount, changes)), Why.GAIN_CHANGED(*(each.rule.label for each in changes))


class _World(World):
    """Serves evaluations during which nothing changes, so each field is worked out once."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.read: dict[Any, Any] = {}

    def spend(self, steps: int) -> None:
        self.scope.charge(steps)

    def known(self) -> dict[int, Any]:
        scope, move = self.scope, self.scope.move
        grounds = move.worked_out[0]
        if (
            not grounds
            or grounds[0] is not move.game
            or grounds[1:] != (scope.rule, scope.about, move.about, move.closing, move.viewer)
        ):
            move.worked_out = (move.game, scope.rule, scope.about, move.about, move.closing, move.viewer), {}
        return move.worked_out[1]

    def name(self, word: str) -> Any:
        scope = self.scope
        if word in scope.given:
            return scope.given[word]
        if word in scope.people:
            value: Any = PlayerId(scope.people[word])
        elif (value := self.read.get(word)) is None:
            value = self.read[word] = self._name(word)
        if isinstance(value, PlayerId) and value not in scope.game.players:
            raise Fault(f"there is nobody to be “{word}”")
        return value

    def _name(self, word: str) -> Any:
        scope = self.scope
        if (builtin := scope.move.vocabulary.names.get(word)) and builtin.get:
            scope.charge(2 * len(scope.game.players) if builtin.one else 2)
            return builtin.get(scope)
        if kind := scope.move.law.plurals.get(word):
            return Things(kind, scope.game.world.of_kind.get(kind, ()))
        raise Fault(f"there is nobody to be “{word}”" if builtin else f"no rule in force has “{word}”")

    def field(self, owner: Any, word: str) -> Any:
        if isinstance(owner, dict):
            value = owner.get(word)
        elif isinstance(owner, Things):
            value = ThingId(self.scope.game.world.first(owner.kind, word))
        elif (value := self.read.get(key := (type(owner), owner, word))) is None:
            value = self.read[key] = self._field(owner, word)
        if value is None:
            raise NoValue(f"no rule in force keeps “{word}”")
        return value

    def _field(self, owner: str, word: str) -> Any:
        scope, move, game = self.scope, self.scope.move, self.scope.game
        if isinstance(owner, ThingId):
            if owner not in game.world.things:
                return self._as_it_was(owner, word)
            return self._kept(owner, Name(word, game.world.things[owner].kind))
        if isinstance(owner, PlayerId):
            if (builtin := move.vocabulary.player.get(word)) and builtin.get:
                return builtin.get(scope, game.players[owner])
            return self._kept(owner, Name(word))
        if not isinstance(owner, Group):
            return None
        if (builtin := move.vocabulary.names[owner].fields.get(word)) and builtin.get:
            return builtin.get(scope)
        return self._kept("", Name(word, "game"))

    def _as_it_was(self, key: str, word: str) -> Any:
        """A rule can destroy a thing and then speak of it, in the same move."""
        move = self.scope.move
        if thing := self.scope.destroyed(key):
            secret = {NAME: move.game.secrets.gone.get(key)} if move.viewer is None else {}
            if (value := {**secret, **thing.values, OWNER: thing.owner}.get(word)) is not None:
                is_a_link = isinstance(move.law.declared(Name(word, thing.kind)), Link)
                return pointer(move.game, value) if is_a_link else value
        raise NoValue(f"“{word}” is asked of {'a thing that is gone' if key else 'none'}")

    def _kept(self, holder: str, name: Name) -> Any:
        move, game = self.scope.move, self.scope.game
        law = move.law
        if declared := law.values.get(name) or law.of_things.get(name):
            if move.viewer is not None and name in law.secrets and not game.sees(move.viewer, holder):
                raise Hidden("it is secret")
            value = game.held(holder, name)
            if isinstance(declared, Link):
                return pointer(game, value)
            return 0 if value is None and name.personal else value
        if name in law.formulas:
            return self._formula(holder, name)
        if holder and (kind := law.plurals.get(name.word)):
            return Things(kind, game.world.owned_by(holder, kind))
        if name.word == NEIGHBOURS and name.owner in law.things:
            keys = law.things[name.owner].neighbours.get(game.world.things[holder].key, ())
            self.spend(4 * len(keys))
            return Things(name.owner, [*filter(None, (game.world.first(name.owner, key) for key in keys))])
        return None

    def _formula(self, holder: str, name: Name) -> Any:
        """The rule that reads it pays for it."""
        move, law = self.scope.move, self.scope.move.law
        if move.depth >= limits.FORMULA_DEPTH:
            raise Fault(f"formulas are worked out from one another more than {limits.FORMULA_DEPTH} deep")
        rule, formula = law.formulas[name]
        scope = Scope(move, self.scope.rule, {})
        scope = scope if name.shared else scope.having(name.owner, pointer(move.game, holder))
        move.depth += 1
        try:
            scope.charge(limits.STEPS_FOR_AN_EXPRESSION + len(law.modifiers))
            value = scope.value(formula)
            modifiers = (
                pair for pair in law.modifiers_of(rule) if pair[1].value == name and type(value) is int
            )
            changes = [
                Adjustment.by(scope, other, each) for other, each in modifiers if scope.holds(each.condition)
            ]
            return adjusted(value, changes) if changes else value
        finally:
            move.depth -= 1


def rolled(spec: Spec, faces: tuple[int, ...]) -> dict[str, Any]:
    roll = {"total": sum(faces) + spec.plus, "least": spec.least, "most": spec.most}
    return {"dice": list(faces), "roll": roll}
