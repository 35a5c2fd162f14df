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
    changed: bool = False


def shelves(game: Nomic, *, past: bool = True) -> dict[str, list[Edition]]:
    """Without the `past`, there are only today's editions, and no differences."""
    found: dict[str, list[Edition]] = {name: [] for name in _SHELVES}
    for edition in sorted(_editions(game, past), key=lambda edition: edition.version.place):
        version = edition.version
        found[_SHELVES[version.mutable if version.in_force else -1]].append(edition)
    return found


def _editions(game: Nomic, past: bool) -> Iterator[Edition]:
    for history in game.histories():
        first, today = history[0], history[-1]
        changes = [Change(first, (("same", first.text),), ())]
        for old, new in pairwise(history) if past else ():
            changes.append(Change(new, _changed(old.text, new.text), _changed(old.mechanics, new.mechanics)))
            if old.turn < new.turn:
                yield Edition(old, new.turn, today)
        # An imported 212a never was 212 here, yet that is how other rules cite it.
        numbers = {version.number for version in history} | {str(today.place[0])}
        yield Edition(
            today,
            None,
            today,
            tuple(reversed(changes)),
            tuple(sorted(numbers - {today.number})),
            len(history) > 1,
        )


def _changed(old: str, new: str) -> tuple[Piece, ...]:
    return differences(old, new) if old != new else ()
