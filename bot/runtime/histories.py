"""Keeps what has been worked out from whole logs, so that the next look reads only the new moves."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, suppress
from datetime import datetime
from typing import Any, Protocol, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache
from msgspec import Struct, field

from bot.runtime.archive import Archive
from bot.runtime.background import BackgroundTasks
from bot.runtime.codec import Move
from bot.runtime.errors import StorageFailure
from bot.runtime.replica import Replica
from bot.runtime.right_of_way import RightOfWay
from bot.store.records import Head

_CACHED = 32
_ARCHIVE_AFTER_EVENTS, _ARCHIVE_EVERY = 1_000, 100  # moves


class Projection(Protocol):
    def add(self, at: datetime, events: Any, state: Any, /) -> None: ...


Result = TypeVar("Result")
Folded = TypeVar("Folded", bound=Projection)


class _Fold(Struct):
    projection: Any
    n: int = 0
    state: Any = None
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class Histories:
    def __init__(
        self,
        background: BackgroundTasks,
        right_of_way: RightOfWay,
        guard: Callable[[], AbstractAsyncContextManager[Any]],
        *,
        writes: bool,
    ) -> None:
        self._background, self._right_of_way, self._guard = background, right_of_way, guard
        self._writes = writes
        self._archives: LRUCache[tuple[str, str], Archive] = LRUCache(_CACHED)
        self._archives_in_use: WeakValueDictionary[tuple[str, str], Archive] = WeakValueDictionary()
        self._folds: LRUCache[tuple[str, type], _Fold] = LRUCache(_CACHED)

    async def fold(
        self,
        replica: Replica,
        key: type,
        projection: Callable[[], Result],
        add: Callable[[Result, Move], None],
    ) -> Result:
        async with self._guard():
            tip = await replica.refresh()
            if not tip:
                return projection()
            fold = self._folds.setdefault((tip.head.life, key), _Fold(projection()))
            async with fold.lock:
                async for move in replica.moves(tip.head, fold.n, fold.state):
                    try:
                        add(fold.projection, move)
                    except Exception:
                        fold.projection, fold.n, fold.state = projection(), 0, None  # it is half changed
                        raise
                    fold.n, fold.state = move.n, move.after
                    await self._right_of_way.give()
        folded: Result = fold.projection
        return folded

    def archive(self, replica: Replica, head: Head) -> Archive:
        key = replica.log.name, head.life
        archive = self._archives_in_use.get(key)
        if not archive:
            archive = Archive(
                replica.log, replica.codec, self._right_of_way, self._guard, writes=self._writes
            )
        self._archives[key] = self._archives_in_use[key] = archive
        return archive

    def archive_if_due(self, replica: Replica, move: Move) -> None:
        """So that whoever next looks at the history, after a restart too, has only a few moves to read."""
        replica.unarchived += len(move.events)
        due = replica.unarchived >= _ARCHIVE_AFTER_EVENTS or move.n % _ARCHIVE_EVERY == 0
        if due and self._writes and replica.codec.game.history and replica.tip:
            replica.unarchived = 0
            self._background.start(_keep_up(self.archive(replica, replica.tip.head), replica.tip.head))


async def _keep_up(archive: Archive, head: Head) -> None:
    with suppress(StorageFailure):  # it is logged, and the next look tries again
        await archive.keep_up(head)
