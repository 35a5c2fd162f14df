"""The seal that every stored move extends. It is a published format (docs/record.md) and never changes."""

from collections.abc import Callable, Iterator
from datetime import datetime
from hashlib import sha256
from typing import Any, NamedTuple

import msgspec
from msgspec import Raw, Struct

SEAL_VERSION = 1
RECEIPT_LENGTH = 16  # a host could search for a forged record that fits a shorter one

Plain = dict[str, Any]  # an event as the JSON that was stored, which no later class can change

_TEAMS_ADDRESSES = frozenset({"chat_id", "message_id", "thread"})
_ADDRESS_KEYS = [f'"{key}"'.encode() for key in _TEAMS_ADDRESSES]


class Seal(Struct, frozen=True):
    count: int = 0  # of the game's moves
    digest: str = ""

    @property
    def receipt(self) -> str:
        return f"m{self.count}-{self.digest[:RECEIPT_LENGTH]}" if self.count else ""

    def extended(self, at: str, stored_format: int, events: list[Plain]) -> "Seal":
        sealed = [self.digest, self.count + 1, at, stored_format, events]
        return Seal(self.count + 1, sha256(msgspec.json.encode(sealed, order="sorted")).hexdigest())


class SealedMove(Struct, frozen=True):
    n: int
    at: str
    format: int
    events: list[Plain]
    seal: str

    @property
    def reached(self) -> Seal:
        return Seal(self.n, self.seal)


class Ending(Struct, frozen=True):
    """Where an export's moves end."""

    version: int
    count: int
    seal: str


class Sealing(NamedTuple):
    """How one kind of game is sealed."""

    opening: str  # the event that begins a game, and a new seal
    public: Callable[[Plain], Plain]  # takes out an event's secrets, so that no seal depends on one

    def moves(
        self, seal: Seal, at: datetime, stored_format: int, stored: Raw | bytes
    ) -> Iterator[SealedMove]:
        """One stored move, as two if it closes one game and opens the next."""
        events, text = msgspec.json.decode(stored), bytes(stored)
        if any(text.count(key) != text.count(key + b':""') for key in _ADDRESS_KEYS):  # most moves hold none
            events = _without_addresses(events)
        events = [*map(self.public, events)]
        opens = next((i for i, event in enumerate(events) if event["event"] == self.opening), len(events))
        for before, part in ((seal, events[:opens]), (Seal(), events[opens:])):
            if part:
                after = before.extended(at.isoformat(), stored_format, part)
                yield SealedMove(after.count, at.isoformat(), stored_format, part, after.digest)


def _without_addresses(value: Any) -> Any:
    """Teams' own ids for people's chats and for messages are no part of the game."""
    if isinstance(value, list):
        return [_without_addresses(each) for each in value]
    if isinstance(value, dict):
        return {key: "" if key in _TEAMS_ADDRESSES else _without_addresses(v) for key, v in value.items()}
    return value
