"""What is stored, as versioned JSON. Never rename a field, and give a new one a default."""

import secrets
import zlib
from datetime import datetime
from functools import cache
from typing import TypeVar

import msgspec
from msgspec import Raw, Struct, field
from zlib_ng import zlib_ng

from bot.chat.connector import Sent
from bot.chat.messages import Place
from bot.store.errors import Damaged, Newer
from engine.seal import Seal

FORMAT = 2  # raise it when an event changes in a way that an upcast must follow
_WORTH_COMPRESSING = 4_000
_ZLIB = b"\x78"


class Record(Struct, frozen=True, kw_only=True):
    format: int = FORMAT


class Head(Record, frozen=True):
    """The end of a log. Every move rewrites it on condition that nobody else has, which is the only lock."""

    kind: str
    place: Place
    # A log that is deleted and begun again, or restored, has a new life and a new dice secret.
    life: str = field(default_factory=lambda: secrets.token_hex(6))
    secret: bytes = field(default_factory=lambda: secrets.token_bytes(32))
    moves: int = 0
    at: datetime | None = None  # of the last move
    due: datetime | None = None
    fruitless_wakes: int = 0
    blocked: bool = False  # the bot may not post in the channel, so posts and wakes are on hold
    neighbours: int = 0  # goes up before any other log of its kind begins in its Team

    def __repr__(self) -> str:
        return f"Head({self.kind}, {self.place.channel}, {self.moves} moves)"  # never the secret


class Row(Record, frozen=True):
    """One command, with all its events."""

    n: int
    id: str
    at: datetime
    events: Raw
    seal: Seal | None = None  # format 1 has none, so its rows are sealed as they are read


class Snapshot(Record, frozen=True):
    n: int
    shape: str
    state: Raw
    recent: bytes  # digests of the latest command ids


class SetAside(Struct, frozen=True):
    """A post that Teams refused. It stays owed while the cursor goes on."""

    key: str
    n: int  # the move that it is drawn from
    under: str = ""


class Cursor(Record, frozen=True):
    """How far a log is published, and who is publishing it."""

    n: int = 0
    holder: str = ""  # left set by a publisher that did not finish
    until: float = 0.0
    sends: tuple[float, ...] = ()  # the channel's latest, so that the next holder keeps to the rate limits
    lasts: float | None = None  # seconds from this write to `until`, which hold even if a clock is set
    aside: tuple[SetAside, ...] = ()


class Posted(Record, frozen=True):
    """Where a post went, and what it shows."""

    sent: Sent | None = None
    thread: str = ""  # where the posts under it go
    n: int = 0
    digest: str = ""


class Note(Record, frozen=True):
    group: str
    key: str
    value: bytes


Stored = TypeVar("Stored", bound=Record)
_decoder = cache(msgspec.json.Decoder)


def pack(record: Record) -> bytes:
    data = msgspec.json.encode(record)
    return zlib.compress(data, 1) if len(data) > _WORTH_COMPRESSING else data


def unpack(data: bytes, kind: type[Stored], what: str) -> Stored:
    try:
        # The same format as zlib, read in half the time: a large snapshot holds up a first click.
        data = zlib_ng.decompress(data, bufsize=3 * len(data)) if data.startswith(_ZLIB) else data
        try:
            record: Stored = _decoder(kind).decode(data)
        except msgspec.ValidationError:
            _check_format(_decoder(Record).decode(data), what)  # a newer one need not fit today's fields
            raise
    except (zlib_ng.error, msgspec.DecodeError, UnicodeError) as error:  # type: ignore[misc]
        raise Damaged(f"{what} is damaged.") from error
    _check_format(record, what)
    return record


def _check_format(record: Record, what: str) -> None:
    if record.format > FORMAT:
        raise Newer(f"{what} was written by a newer release of Pickaxe.")
