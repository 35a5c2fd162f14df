"""A log's histories, kept beside it so that a look at one costs the same however long the game is.

Each game's long lists are in pages, and the rest is in a checkpoint. All of it is worked out from the moves:
whatever is missing, damaged or from another release is worked out again. Every instance comes to the same
pages, so they write without asking each other.
"""

import asyncio
import logging
import zlib
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager, suppress
from functools import cache, partial
from hashlib import blake2b
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

import engine
from bot.runtime.codec import Codec, unreadable
from bot.runtime.right_of_way import RightOfWay, errand
from bot.runtime.transcript import sealed
from bot.store import keys
from bot.store.errors import StoreError
from bot.store.log import StoredLog
from bot.store.records import Head, Row
from engine.chronicle import Chronicle
from engine.paged import of_pages
from engine.seal import Seal, SealedMove

logger = logging.getLogger(__name__)

Result = TypeVar("Result")
Kept = TypeVar("Kept", bound=Chronicle)

_LAYOUT = 1  # of what this file stores
_CHECKPOINT = "checkpoint"
_ROWS_AT_ONCE = 32
# In events, of which a move counts as ten more. Saving is put off while much is left to read.
_MOVE, _WORTH_SAVING, _MOST_UNSAVED = 10, 1_000, 30_000


class Book(NamedTuple):
    """One game as it stood when it was asked for. What is paged can be read only in `RightOfWay.aside`."""

    history: Any
    seal: Seal
    moves: Sequence[SealedMove]
    games: int  # how many the log holds


class _Volume(Struct, Generic[Kept]):
    history: Kept
    first_row: int = 0
    seal: Seal = Seal()


class _Checkpoint(Struct, Generic[Kept]):
    latest: _Volume[Kept]
    n: int = 0
    ids: list[str] = []  # of every game


class Archive:
    """Of one life of one log."""

    def __init__(
        self,
        log: StoredLog,
        codec: Codec,
        right_of_way: RightOfWay,
        guard: Callable[[], AbstractAsyncContextManager[Any]],
        *,
        writes: bool,
    ) -> None:
        assert codec.game.history and codec.game.sealing
        self._kind, self._sealing = codec.game.history, codec.game.sealing
        self._log, self._codec, self._right_of_way, self._guard = log, codec, right_of_way, guard
        self._writes = writes
        self._prefix = f"{keys.HISTORY}{_release()}-{_LAYOUT}-{codec.game.fold_version}."
        self._lock = asyncio.Lock()
        self._now: _Checkpoint[Any] | None = None
        self._unsaved = 0
        self._began_anew = False  # if so, what another release kept may still be there
        self._unwritten: dict[str, bytes] = {}  # compressed, and here for good if the store takes no writes

    async def keep_up(self, head: Head) -> None:
        async with self._guard(), self._lock:
            await self._catch_up(head)

    async def book(self, head: Head, which: int | str | None) -> Book | None:
        async with self._guard():
            async with self._lock:
                now = await self._catch_up(head)
                games = len(now.ids)
                named = now.ids.index(which) + 1 if which in now.ids else 0
                number = games if which is None else named if isinstance(which, str) else which
                if not 1 <= number <= games:
                    return None
                if number == games:
                    return self._opened(head, now.latest, number, games)
            data = await self._page(head, f"{number}.volume")
            return self._opened(head, _decoder(_Volume, self._kind).decode(data), number, games)

    def _opened(self, head: Head, volume: _Volume[Any], number: int, games: int) -> Book:
        loop, first_row, count = asyncio.get_running_loop(), volume.first_row, volume.seal.count
        seals = [Seal()]  # before each page of moves, as far as they have been read

        def load(name: str) -> bytes:
            return errand(loop, partial(self._guarded, self._page, head, f"{number}.{name}"))

        def moves(page: int) -> list[SealedMove]:
            while len(seals) <= page:
                moves(len(seals) - 1)
            after, found = first_row - 1 + page * _ROWS_AT_ONCE, []
            last, seal = replace(head, moves=min(after + _ROWS_AT_ONCE, first_row - 1 + count)), seals[page]
            for row in errand(loop, partial(self._guarded, self._rows, last, after)):
                if self._right_of_way.is_due:
                    errand(loop, self._right_of_way.give)
                found.append(sealed(self._sealing, seal, row)[-1 if row.n == first_row else 0])
                seal = found[-1].reached
            seals[page + 1 : page + 2] = [seal]
            return found

        return Book(volume.history.whole(load), volume.seal, of_pages(count, _ROWS_AT_ONCE, moves), games)

    async def _guarded(self, work: Callable[..., Awaitable[Result]], *arguments: Any) -> Result:
        await self._right_of_way.give()
        async with self._guard():
            return await work(*arguments)

    async def _rows(self, head: Head, after: int) -> list[Row]:
        return [row async for rows in self._log.rows(head, after) for row in rows]

    async def _page(self, head: Head, name: str) -> bytes:
        if data := await self._stored(head, name):
            return data
        async with self._lock:
            if not await self._stored(head, name):  # unless another reader has mended it meanwhile
                logger.warning("The history of %s lacks a page, so it is worked out again", self._log.name)
                reached, self._now = self._now.n if self._now else 0, _Checkpoint(_Volume(self._kind()))
                await self._catch_up(replace(head, moves=max(head.moves, reached)), save=True)
        if data := await self._stored(head, name):
            return data
        raise StoreError("A page of the history was not kept.")

    async def _stored(self, head: Head, name: str) -> bytes | None:
        key = self._prefix + name
        with suppress(zlib.error):
            return zlib.decompress(self._unwritten.get(key) or await self._log.derived(head, key) or b"")
        return None

    async def _catch_up(self, head: Head, *, save: bool = False) -> _Checkpoint[Any]:
        now, self._now = self._now, None  # a failure leaves it half changed
        if not now:
            now, self._unsaved = await self._checkpoint(head), 0
        self._began_anew |= not now.n
        async for rows in self._log.rows(head, now.n, _ROWS_AT_ONCE):
            for row in rows:
                try:
                    await self._take(now, row)
                except Exception as error:
                    raise unreadable(row) from error
                if self._unsaved >= _MOST_UNSAVED:
                    await self._save(head, now)
        if save or self._unsaved >= _WORTH_SAVING:
            await self._save(head, now)
        self._now = now
        return now

    async def _checkpoint(self, head: Head) -> _Checkpoint[Any]:
        with suppress(msgspec.DecodeError, UnicodeError):
            data = await self._stored(head, _CHECKPOINT) or b""
            found: _Checkpoint[Any] = _decoder(_Checkpoint, self._kind).decode(data)
            return found
        return _Checkpoint(_Volume(self._kind()))

    async def _take(self, now: _Checkpoint[Any], row: Row) -> None:
        events, before = self._codec.events(row), now.latest.seal
        for index, event in enumerate(events):
            if sequel := now.latest.history.sequel(event):
                if index:
                    now.latest.seal = sealed(self._sealing, before, row)[0].reached
                if now.ids:
                    await self._cut(now)
                    self._set_by(f"{len(now.ids)}.volume", msgspec.json.encode(now.latest))
                now.latest = _Volume(sequel, row.n)
            if not index:
                now.latest.history.begin_move()
            now.latest.history.add(row.at, event)
            if sequel:
                now.ids.append(sequel.id)
            if self._right_of_way.is_due:
                await self._right_of_way.give()
        now.latest.seal = row.seal or sealed(self._sealing, before, row)[-1].reached
        now.n = row.n
        self._unsaved += _MOVE + len(events)

    async def _cut(self, now: _Checkpoint[Any]) -> None:
        for name, page in now.latest.history.cut():
            self._set_by(f"{len(now.ids)}.{name}", page)
            await self._right_of_way.give()

    def _set_by(self, name: str, data: bytes) -> None:
        self._unwritten[self._prefix + name] = zlib.compress(data, 1)

    async def _save(self, head: Head, now: _Checkpoint[Any]) -> None:
        await self._cut(now)
        self._unsaved = 0
        if not self._writes:
            return
        checkpoint = await asyncio.to_thread(zlib.compress, msgspec.json.encode(now), 1)
        try:  # the checkpoint goes last, since it counts on the pages
            await self._log.keep_derived(head, self._unwritten | {self._prefix + _CHECKPOINT: checkpoint})
            self._unwritten = {}
            await self._log.sweep_if_gone(head)
            if self._began_anew:
                await self._log.drop_derived(head, keys.HISTORY, self._prefix)
                self._began_anew = False
        except StoreError as error:
            logger.warning("The history of %s was not stored: %s", self._log.name, error)


@cache
def _decoder(holder: Any, kind: Any) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(holder[kind])


@cache
def _release() -> str:
    """Any change to the engine may reword a log's sentences, and nobody should have to remember that."""
    digest = blake2b(digest_size=6)
    for path in sorted(Path(engine.__file__).parent.rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.hexdigest()
