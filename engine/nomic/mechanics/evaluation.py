"""Works out an expression's value, as CEL would: whole numbers of 64 bits, and division towards zero."""

import operator
import re
from collections.abc import Callable, Iterable
from typing import Any, Protocol

from engine.nomic.mechanics.expressions import Expression
from engine.nomic.mechanics.syntax import LOOPS, Term
from engine.words import clipped

_FITS = range(-(2**63), 2**63)
_WORD = re.compile(r"\w+")
_MIXED = "values of different kinds are mixed, such as a number and text"


class Fault(Exception):
    """A rule failed while running."""


class NoValue(Exception):
    """Part of an expression has no value. The whole may still have one, as `false && …` does."""


class World(Protocol):
    def name(self, word: str) -> Any: ...

    def field(self, owner: Any, word: str) -> Any: ...


def evaluate(expression: Expression, world: World) -> Any:
    try:
        return _value(expression.tree, world, {})
    except NoValue as cause:
        raise Fault(f"in “{clipped(expression.source, 80)}”, {cause}") from None


def _value(term: Term, world: World, local: dict[str, Any]) -> Any:
    op, parts, word, constant = term
    if op == "const":
        return constant
    if op == "name":
        return local[word] if word in local else world.name(word)
    if op == ".":
        return world.field(_value(parts[0], world, local), word)
    if op in ("&&", "||"):
        return _decided_by(op == "||", world, ((part, local) for part in parts))
    if op == "?":
        return _value(parts[1 if _value(parts[0], world, local) else 2], world, local)
    if op in LOOPS:
        return _loop(term, world, local)
    values = [_value(part, world, local) for part in parts]
    return values if op == "list" else _applied(op, values)


def _decided_by(decisive: bool, world: World, tests: Iterable[tuple[Term, dict[str, Any]]]) -> bool:
    """One decisive part settles it, wherever it stands, even if other parts have no value."""
    failure = None
    for test, local in tests:
        try:
            if _value(test, world, local) == decisive:
                return decisive
        except NoValue as cause:
            failure = failure or cause
    if failure:
        raise failure
    return not decisive


def _loop(term: Term, world: World, local: dict[str, Any]) -> Any:
    items, body = _value(term.parts[0], world, local), term.parts[1]
    each = (local | {term.word: item} for item in items)
    if term.op in ("all", "exists"):
        return _decided_by(term.op == "exists", world, ((body, names) for names in each))
    results = [_value(body, world, names) for names in each]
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
}
