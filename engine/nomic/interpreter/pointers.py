"""Players, things and chosen counters, as the values of expressions."""

from collections.abc import Iterator, Sequence
from typing import Any

from engine.nomic.mechanics.values import Value
from engine.nomic.model.state import Game


class PlayerId(str):
    pass


class ThingId(str):
    pass


class CounterName(str):
    """A counter that a player chose, which can stand as an effect's key."""


class Group(str):
    """A name whose fields are worked out only when read, such as `game`."""


NONE = ThingId("")
_SORTS: dict[str, type[str]] = {f"${sort.__name__}": sort for sort in (PlayerId, ThingId, CounterName, Group)}


class Things(Sequence[ThingId]):
    """A list that costs nothing until it is gone through."""

    def __init__(self, kind: str, ids: Sequence[str]) -> None:
        self.kind, self.ids = kind, ids

    def __len__(self) -> int:
        return len(self.ids)

    def __iter__(self) -> Iterator[ThingId]:
        return map(ThingId, self.ids)

    def __contains__(self, thing: object) -> bool:
        return thing in self.ids

    def __getitem__(self, place: Any) -> Any:
        return ThingId(self.ids[place])


def pointer(game: Game, link: Value | None) -> PlayerId | ThingId:
    if link in game.players:
        return PlayerId(link)
    return ThingId(link) if link in game.world.things else NONE


def as_stored(given: Any) -> Any:
    """JSON would lose what sort of text each is."""
    if isinstance(given, dict):
        return {name: as_stored(value) for name, value in given.items()}
    return {f"${type(given).__name__}": str(given)} if type(given) in _SORTS.values() else given


def as_given(stored: Any) -> Any:
    if not isinstance(stored, dict):
        return stored
    if sort := next((name for name in stored if name in _SORTS), None):
        return _SORTS[sort](stored[sort])
    return {name: as_given(value) for name, value in stored.items()}
