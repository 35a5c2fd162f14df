"""The rulebook over time: which wording of each rule stood at the end of which turns."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct

from cards.differences import Piece, differences
from engine.nomic.views.export import Nomic, Version

_SHELVES = ("Immutable", "Mutable", "Repealed")


class Change(Struct, frozen=True):
    version: Version
    text: tuple[Piece, ...]  # empty if the wording stayed
    mechanics: tuple[Piece, ...]


class Edition(Struct, frozen=True):
    version: Version
    until: int | None  # the turn that replaced it
    rule: Version  # the same rule today
    history: tuple[Change, ...] = ()  # newest first, and only on today's edition
    former_numbers: tuple[str, ...] = ()


def shelves(game: Nomic) -> dict[str, list[Edition]]:
    found: dict[str, list[Edition]] = {name: [] for name in _SHELVES}
    for edition in sorted(_editions(game), key=lambda edition: edition.version.place):
        version = edition.version
        found[_SHELVES[version.mutable if version.in_force else -1]].append(edition)
    return found


def _editions(game: Nomic) -> Iterator[Edition]:
    for history in game.histories():
        first, today = history[0], history[-1]
        changes = [Change(first, (("same", first.text),), ())]
        for old, new in pairwise(history):
            changes.append(Change(new, _changed(old.text, new.text), _changed(old.mechanics, new.mechanics)))
            if old.turn < new.turn:
                yield Edition(old, new.turn, today)
        # An imported 212a never was 212 here, yet that is how other rules cite it.
        numbers = {version.number for version in history} | {str(today.place[0])}
        yield Edition(today, None, today, tuple(reversed(changes)), tuple(sorted(numbers - {today.number})))


def _changed(old: str, new: str) -> tuple[Piece, ...]:
    return differences(old, new) if old != new else ()
