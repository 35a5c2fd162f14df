"""Tells a counter that is only switched on and off, like “paid”, from one that counts, like “earned”."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from engine.nomic.mechanics.english.nouns import is_plural, is_state
from engine.nomic.mechanics.expressions import Expression
from engine.nomic.mechanics.structure import Mechanics
from engine.nomic.mechanics.syntax import Term
from engine.nomic.mechanics.values import ALWAYS_KEPT, Counter, Name

# Whether each comparison of a mark with a number asks that it be on.
ASKS_FOR_ON = {
    **dict.fromkeys((("==", 1), ("!=", 0), (">", 0), (">=", 1)), True),
    **dict.fromkeys((("==", 0), ("!=", 1), ("<", 1), ("<=", 0)), False),
}


class Usage(NamedTuple):
    """What some rules do with each word. A name can mislead, so this settles what is a mark."""

    switched: frozenset[str] = frozenset()  # it is set to 1, or starts at 1 and is set to 0
    counted: frozenset[str] = frozenset()  # it can be more than 0 or 1, or is used as a number

    def including(self, rules: Iterable[Mechanics]) -> "Usage":
        found = [*map(_usage, rules)]
        return Usage(
            self.switched.union(*(each.switched for each in found)),
            self.counted.union(*(each.counted for each in found)),
        )

    def is_mark(self, word: str) -> bool:
        return word not in self.counted and (is_state(word) or word in self.switched)


UNKNOWN = Usage()  # then only a name can tell


@lru_cache(maxsize=2048)
def _usage(rule: Mechanics) -> Usage:
    given, counted = [*_given(rule)], {*_counted(rule)}
    counted |= {word for word, number in given if number not in (0, 1)}
    switched = (word for word, _ in _written(rule) if (word, 1) in given and not is_plural(word))
    return Usage(frozenset(switched), frozenset(counted))


def _given(rule: Mechanics) -> Iterator[tuple[str, int | None]]:
    """Each word with each value that it is given, or with None for one that is not a plain number."""
    for name, declared in (rule.values | rule.of_things).items():
        yield name.word, declared.start if isinstance(declared, Counter) else None
    for first in (first for kind in rule.things.values() for first in kind.start):
        yield from ((word, {"0": 0, "1": 1}.get(value)) for word, value in first.values)
    yield from _written(rule)


def _written(rule: Mechanics) -> Iterator[tuple[str, int | None]]:
    for effect in (effect for step in rule.steps() for effect in step.effects if effect.key != "reset"):
        for key, value in effect.written().items():
            number = value.tree.number if isinstance(value, Expression) else None
            yield Name.written(key).word, number if effect.key in ("set", "create") else None


def _counted(rule: Mechanics) -> Iterator[str]:
    parties = (side for step in rule.steps() for side in (step.to, step.payer))
    modified = (name for each in rule.modifiers for name in (each.gain, each.of))
    costs = (name for action in rule.actions.values() for name in action.cost)
    names = (*ALWAYS_KEPT, *rule.formulas, *rule.following.values(), *parties, *modified, *costs)
    yield from (name.word for name in names if isinstance(name, Name))
    for asked in (asked for action in rule.actions.values() for asked in action.inputs):
        yield from asked.choices if asked.kind == "counter" else ()
    for expression in rule.expressions():
        yield from _read_as_numbers(expression.tree)


def _read_as_numbers(term: Term) -> Iterator[str]:
    parts = term.parts
    if len(parts) == 2 and parts[0].op == "." and (term.op, parts[1].number) in ASKS_FOR_ON:
        parts = parts[0].parts
    elif term.op == ".":
        yield term.word
    for part in parts:
        yield from _read_as_numbers(part)
