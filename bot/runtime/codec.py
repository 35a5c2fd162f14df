"""Turns one kind of game's events and state into what is stored, and back."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from hashlib import blake2b
from types import GenericAlias
from typing import Any

import msgspec
from msgspec import Raw, Struct, inspect
from msgspec.structs import replace

from bot.runtime.game_kind import Game
from bot.store.errors import Damaged
from bot.store.records import FORMAT, Row, Snapshot
from engine.basics import concrete
from engine.seal import Seal

logger = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Move:
    n: int
    at: datetime
    before: Any
    events: Sequence[Any]
    after: Any
    row: Row


class Codec:
    def __init__(self, game: Game[Any, Any, Any]) -> None:
        self.game = game
        self._events = msgspec.json.Decoder(GenericAlias(tuple, (concrete(game.events), ...)))
        self._state = msgspec.json.Decoder(type(game.initial))
        outline = repr((game.fold_version, _outline(inspect.type_info(type(game.initial)), {})))
        self._shape = blake2b(outline.encode(), digest_size=8).hexdigest()

    def row(self, before: Any, n: int, command_id: str, at: datetime, events: Sequence[Any]) -> Row:
        row = Row(n, command_id, at, Raw(msgspec.json.encode(events)))
        return replace(row, seal=self._seal(before, row))

    def events(self, row: Row) -> Sequence[Any]:
        data: Raw | bytes = row.events
        if row.format < FORMAT:
            upcast = [self.game.upcast(row.format, each) for each in msgspec.json.decode(data)]
            data = msgspec.json.encode(upcast)
        events: Sequence[Any] = self._events.decode(data)
        return events

    def play(self, before: Any, row: Row) -> Move:
        """A new move comes this way too, so nothing is stored that could not be replayed."""
        events = self.events(row)
        state = before
        for event in events:
            state = self.game.evolve(state, event)
        if seal := row.seal or self._seal(before, row):
            state = replace(state, seal=seal)
        return Move(row.n, row.at, before, events, state, row)

    def replay(self, before: Any, row: Row) -> Move:
        try:
            return self.play(before, row)
        except Exception as error:
            raise unreadable(row) from error

    def snapshot(self, n: int, state: Any, recent: bytes) -> Snapshot | None:
        try:
            snapshot = Snapshot(n, self._shape, Raw(msgspec.json.encode(state)), recent)
            if self.state(snapshot) == state:
                return snapshot
        except (TypeError, ValueError, OverflowError):
            pass
        logger.warning("A %s state does not survive encoding, so it gets no snapshot", self.game.kind)
        return None

    def state(self, snapshot: Snapshot) -> Any:
        """None if the snapshot is of no use. The log is the truth, so that only costs time."""
        try:
            return self._state.decode(snapshot.state) if snapshot.shape == self._shape else None
        except (msgspec.DecodeError, UnicodeError):
            return None

    def _seal(self, before: Any, row: Row) -> Seal | None:
        if not self.game.sealing:
            return None
        *_, last = self.game.sealing.moves(before.seal, row.at, row.format, row.events)
        return last.reached


def unreadable(row: Row) -> Damaged:
    return Damaged(f"Move {row.n} is damaged, or from a newer release of Pickaxe.")


def _outline(node: Any, seen: dict[int, int]) -> Any:
    """A type's names and nesting. A new field with a default would decode from an old snapshot, wrongly."""
    if isinstance(node, tuple):
        return [_outline(part, seen) for part in node]
    if not isinstance(node, Struct):
        return node.__name__ if isinstance(node, type) else repr(node)
    if isinstance(node, inspect.Field):
        return node.encode_name, _outline(node.type, seen)
    if hasattr(node, "fields"):  # only these can contain themselves
        if id(node) in seen:
            return seen[id(node)]
        seen[id(node)] = len(seen)
    return type(node).__name__, _outline(msgspec.structs.astuple(node), seen)
