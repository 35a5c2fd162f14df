"""Works out an expression's value, as CEL would: whole numbers of 64 bits, and division towards zero."""

import operator
import re
from collections.abc import Callable, Iterable, Sequence, Sized
from math import isqrt
from typing import Any, NamedTuple

from engine.nomic.mechanics.expressions import Expression, cost_of
from engine.nomic.mechanics.syntax import LOOPS, SEARCHES, Term
from engine.words import clipped

_FITS = range(-(2**63), 2**63)
_WORD = re.compile(r"\w+")
_THROUGH_A_LIST = ("in", "sum", "min", "max", "rank")
_MIXED = "values of different kinds are mixed, such as a number and text"


class Fault(Exception):
    """A rule failed while running."""


class NoValue(Exception):
    """Part of an expression has no value. The whole may still have one, as `false && …` does."""


class World:
    """What an expression is about. This one is about nothing, and counts no steps."""

    def name(self, word: str) -> Any:
        raise NoValue(f"there is no “{word}”")

    def field(self, owner: Any, word: str) -> Any:
        raise NoValue(f"there is no “{word}”")

    def spend(self, steps: int) -> None:
        """Is told of work before it is done, and may refuse it."""

    def known(self) -> dict[int, Any]:
        """The values of parts that have been worked out since anything last changed."""
        return {}


def evaluate(expression: Expression, world: World, local: dict[str, Any] | None = None) -> Any:
    try:
        return _Evaluation(world, expression.alike_for_all).value(expression.tree, local or {})
    except NoValue as cause:
        raise Fault(f"in “{clipped(expression.source, 80)}”, {cause}") from None


def constant(written: Expression) -> int | None:
    if written.roots:
        return None
    try:
        value = evaluate(written, World())
    except (Fault, TypeError):  # the checker, or the first use, says what is wrong with it
        return None
    return value if type(value) is int else None


class _Evaluation(NamedTuple):
    world: World
    alike_for_all: frozenset[int]

    def value(self, term: Term, local: dict[str, Any]) -> Any:
        op, parts, word, fixed = term
        if op == "const":
            return fixed
        if op == "name":
            return local[word] if word in local else self.world.name(word)
        if op == ".":
            return self.world.field(self.value(parts[0], local), word)
        if id(term) not in self.alike_for_all:
            return self._worked_out(term, local)
        if id(term) not in (known := self.world.known()):
            known[id(term)] = self._worked_out(term, local)
        return known[id(term)]

    def _worked_out(self, term: Term, local: dict[str, Any]) -> Any:
        op, parts = term.op, term.parts
        if op in ("&&", "||"):
            return self._decided_by(op == "||", ((part, local) for part in parts))
        if op == "?":
            return self.value(parts[1 if self.value(parts[0], local) else 2], local)
        if op in LOOPS:
            return self._loop(term, local)
        values = [self.value(part, local) for part in parts]
        if op == "[]" and isinstance(values[1], str):  # a counter that the player chose
            return self.world.field(*values)
        if op in _THROUGH_A_LIST and isinstance(values[-1], Sized):
            self.world.spend(len(values[-1]))
        elif op in (*SEARCHES, "times") and isinstance(values[0], str):
            self.world.spend(len(values[0]) // (10 if op == "mentions" else 200))
        return values if op == "list" else _applied(op, values)

    def _decided_by(self, decisive: bool, tests: Iterable[tuple[Term, dict[str, Any]]]) -> bool:
        """One decisive part settles it, wherever it stands, even if other parts have no value."""
        failure = None
        for test, local in tests:
            try:
                if self.value(test, local) == decisive:
                    return decisive
            except NoValue as cause:
                failure = failure or cause
        if failure:
            raise failure
        return not decisive

    def _loop(self, term: Term, local: dict[str, Any]) -> Any:
        items, body = self.value(term.parts[0], local), term.parts[1]
        if not isinstance(items, Sequence):
            raise NoValue(_MIXED)
        self.world.spend(len(items) * (2 + cost_of(body)))
        each = (local | {term.word: item} for item in items)
        if term.op in ("all", "exists"):
            return self._decided_by(term.op == "exists", ((body, names) for names in each))
        results = [self.value(body, names) for names in each]
        if term.op == "map":
            return results
        kept = [item for item, holds in zip(items, results, strict=True) if holds]
        return kept if term.op == "filter" else len(kept) == 1


def _applied(op: str, values: list[Any]) -> Any:
    """Kinds were checked when the rule was proposed, but a counter may since have become a label."""
    if op in _ARITHMETIC and any(type(value) is not int for value in values):
        raise NoValue(_MIXED)
    try:
        result = _OPERATIONS[op](*values)
    except ZeroDivisionError:
        raise NoValue("a number is divided by zero") from None
    except (TypeError, AttributeError):
        raise NoValue(_MIXED) from None
    if type(result) is int and result not in _FITS:
        raise NoValue("a number is too large")
    return result


def _divided(top: int, bottom: int, *, to_nearest: bool = False) -> int:
    """Towards zero, or else to the nearest with halves away from zero, as at school."""
    size = (2 * abs(top) + abs(bottom) * to_nearest) // (2 * abs(bottom))
    return size if (top < 0) == (bottom < 0) else -size


def _power(base: int, exponent: int) -> int:
    if exponent < 0:
        raise NoValue("a power is below zero")
    if abs(base) > 1 and exponent >= 64:
        raise NoValue("a number is too large")
    return int(base**exponent)


def _logarithm(number: int, base: int) -> int:
    if number < 1 or base < 2:
        raise NoValue("a logarithm needs a number above 0 and a base above 1")
    return next(power for power in range(64) if base ** (power + 1) > number)


def _root(number: int) -> int:
    if number < 0:
        raise NoValue("a number below zero has no square root")
    return isqrt(number)


def _item(items: list[Any], position: int) -> Any:
    if not 0 <= position < len(items):
        raise NoValue("a list has no item at that position")
    return items[position]


def _mentions(text: str, words: str) -> bool:
    def spaced(writing: str) -> str:
        return f" {' '.join(_WORD.findall(writing.casefold()))} "

    return bool(_WORD.search(words)) and spaced(words) in spaced(text)


_ARITHMETIC: dict[str, Callable[..., int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divided,
    "%": lambda top, bottom: top - bottom * _applied("/", [top, bottom]),
    "neg": operator.neg,
    "abs": abs,
    "pow": _power,
    "sqrt": _root,
    "log": _logarithm,
    "floor": operator.floordiv,
    "ceil": lambda top, bottom: -(-top // bottom),
    "round": lambda top, bottom: _divided(top, bottom, to_nearest=True),
}
_OPERATIONS: dict[str, Callable[..., Any]] = _ARITHMETIC | {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "!": operator.not_,
    "in": lambda item, items: item in items,
    "[]": _item,
    "sum": sum,
    "count": len,
    "min": lambda *given: min(given) if given[1:] else min(given[0], default=0),
    "max": lambda *given: max(given) if given[1:] else max(given[0], default=0),
    "rank": lambda mine, others: 1 + sum(other > mine for other in others),
    "contains": operator.contains,
    "startsWith": str.startswith,
    "endsWith": str.endswith,
    "mentions": _mentions,
    "times": lambda text, part: text.casefold().count(part.casefold()) if part else 0,
}
