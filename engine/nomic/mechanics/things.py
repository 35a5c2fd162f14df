"""Kinds of thing, as `things` declares them: their first members, and the maps that they make."""

import re
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import pairwise
from string import ascii_uppercase
from typing import NamedTuple

from engine.nomic.mechanics import limits
from engine.nomic.mechanics.document import Node
from engine.nomic.mechanics.english.nouns import plural_of, singular_of
from engine.nomic.mechanics.values import TEXT_LABEL, Counter, Declared, Link, Name
from engine.words import folded

OWNER, NAME, NEIGHBOURS = "owner", "name", "neighbours"


class First(NamedTuple):
    """Things that a kind starts with."""

    name: str
    copies: int = 1
    values: tuple[tuple[str, str], ...] = ()  # as written


@dataclass(frozen=True, eq=False)
class KindOfThing:
    name: str
    plural: str
    start: tuple[First, ...] = ()
    grid: tuple[int, int] | None = None  # columns and rows
    paths: tuple[tuple[str, str], ...] = ()
    is_queue: bool = False  # its things are sealed orders
    place: str = field(default="")

    @cached_property
    def firsts(self) -> tuple[First, ...]:
        """With every square of its grid, and every place that only a path names."""
        columns, rows = self.grid or (0, 0)
        found = {
            key_of(name := square(column, row)): First(name, 1, (("row", str(row)), ("column", str(column))))
            for row in range(1, rows + 1)
            for column in range(1, columns + 1)
        }
        for each in self.start:
            laid = found.get(key_of(each.name), First(""))
            found[key_of(each.name)] = each._replace(values=laid.values + each.values)
        for name in (name for path in self.paths for name in path):
            found.setdefault(key_of(name), First(name))
        return tuple(found.values())

    @cached_property
    def neighbours(self) -> dict[str, tuple[str, ...]]:
        """By `key_of` each place's name."""
        columns, rows = self.grid or (0, 0)
        pairs = [*self.paths]
        for column, row in ((column, row) for row in range(1, rows + 1) for column in range(1, columns + 1)):
            beside = [(column + 1, row)] * (column < columns) + [(column, row + 1)] * (row < rows)
            pairs += [(square(column, row), square(*other)) for other in beside]
        found: dict[str, dict[str, None]] = {}
        for one, other in ((key_of(one), key_of(other)) for one, other in pairs):
            found.setdefault(one, {})[other] = found.setdefault(other, {})[one] = None
        return {key: tuple(others) for key, others in found.items()}

    @property
    def own_values(self) -> dict[Name, Declared]:
        """Those that no rule need declare."""
        values: dict[str, Declared] = {OWNER: Link("")}
        values |= {"action": TEXT_LABEL} if self.is_queue else {NAME: TEXT_LABEL}
        values |= {"row": Counter(0), "column": Counter(0)} if self.grid else {}
        return {Name(word, self.name): declared for word, declared in values.items()}

    def joined(self, stronger: "KindOfThing") -> "KindOfThing":
        """Two rules may declare one kind, and each may add to its first members and its paths."""
        start, paths = self.start + stronger.start, self.paths + stronger.paths
        return KindOfThing(
            self.name, stronger.plural, start, stronger.grid or self.grid, paths, stronger.is_queue
        )


def square(column: int, row: int) -> str:
    return f"{ascii_uppercase[column - 1]}{row}"


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    """What a starting thing is called in an expression: `relics.iron_crown`."""
    return "_".join(re.findall(r"[^\W_]+", folded(name).replace("'", ""))) or name


def queue_called(plural: str, place: str = "") -> KindOfThing:
    one = singular_of(plural)
    return KindOfThing(f"{plural}_order" if one == plural else one, plural, is_queue=True, place=place)


def read_kinds(entries: dict[str, Node]) -> dict[str, KindOfThing]:
    kinds, things = {}, 0
    for name, node in entries.items():
        kind = kinds[name] = _kind(name, node)
        things += sum(each.copies for each in kind.firsts)
        if things > limits.THINGS_IN_A_GAME:
            node.past_limit(f"a game can have at most {limits.THINGS_IN_A_GAME:,} things.")
    return kinds


def _kind(name: str, node: Node) -> KindOfThing:
    parts = node.entries(("start", "grid", "paths", "plural")) if node.value else {}
    plural = parts["plural"].text(limits.NAME_LENGTH) if "plural" in parts else plural_of(name)
    if plural == name or not re.fullmatch(r"[a-z][a-z0-9_]*", plural):
        node.fail("a plural is in small letters, and differs from the singular, like {ox: {plural: oxen}}.")
    start = _start(parts["start"]) if "start" in parts else ()
    grid = _grid(parts["grid"]) if "grid" in parts else None
    paths = _paths(parts["paths"]) if "paths" in parts else ()
    return KindOfThing(name, plural, start, grid, paths, False, node.place)


def _start(node: Node) -> tuple[First, ...]:
    if not isinstance(node.value, dict):
        names = [item.text(limits.THING_NAME_LENGTH) for item in node.items()]
        return tuple(First(name, names.count(name)) for name in dict.fromkeys(names))
    firsts = []
    for name, entry in node.value.items():
        Node(entry.place, name, entry.limited).text(limits.THING_NAME_LENGTH)
        values = dict(entry.value) if isinstance(entry.value, dict) else {"count": entry}
        copies = values.pop("count").number(1, limits.THINGS_IN_A_GAME) if "count" in values else 1
        firsts.append(First(name, copies, tuple((word, value.text()) for word, value in values.items())))
    return tuple(firsts)


def _grid(node: Node) -> tuple[int, int]:
    found = re.fullmatch(r"([1-9][0-9]?) ?(?:[x×]|by) ?([1-9][0-9]?)", node.text().lower())
    if not found or max(int(found[1]), int(found[2])) > len(ascii_uppercase):
        node.fail("write a grid's columns and rows like 6x6, up to 26 of each.")
    return int(found[1]), int(found[2])


def _paths(node: Node) -> tuple[tuple[str, str], ...]:
    """A path of more than two places joins each to the next."""
    paths = node.items() if isinstance(node.items()[0].value if node.items() else [], list) else [node]
    pairs: list[tuple[str, str]] = []
    for path in paths:
        places = [item.text(limits.THING_NAME_LENGTH) for item in path.items()]
        if len(places) < 2 or any(key_of(one) == key_of(other) for one, other in pairwise(places)):
            path.fail("a path joins different places, like paths: [[Town, Mine], [Town, Port]].")
        pairs += pairwise(places)
    return tuple(pairs)
