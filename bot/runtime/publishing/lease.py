"""The right to publish one log, which one instance holds at a time and a crash gives up by itself."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

from cachetools import LRUCache
from msgspec.structs import replace

from bot.store.errors import Conflict, StoreError, Unavailable
from bot.store.log import Hold, StoredLog, Tip
from bot.store.records import Cursor, Head, Posted

LEASE = 12.0  # seconds; with the scheduler's poll, the longest that a crash delays a post
_CLOCK_SKEW = 2.0
_REMEMBERED_POSTS = 16


class Taken(Exception):
    """Another instance is publishing this log."""


class Left(NamedTuple):
    """What this instance stored as it gave a lease up.

    A post's record is written only with the cursor, so all of this holds while the cursor keeps its tag.
    """

    life: str
    cursor: Cursor
    hold: Hold
    posts: LRUCache[str, Posted]


class Watch:
    """Times other instances' leases by the monotonic clock, from the first sight of each renewal."""

    def __init__(self) -> None:
        self._ends: LRUCache[tuple[str, str], float] = LRUCache(10_000)

    def has_run_out(self, log: str, cursor: Cursor, tag: str) -> bool:
        # A wall clock may have been set either way, so it is believed only within bounds: no longer than the
        # lease was taken for, and long enough for a live holder to renew.
        longest = LEASE if cursor.lasts is None else cursor.lasts
        shortest = min(cursor.lasts or 0, LEASE / 2)
        left = min(max(cursor.until - time.time(), shortest), longest)
        return self._ends.setdefault((log, tag), time.monotonic() + left) <= time.monotonic()


class Lease:
    def __init__(
        self, log: StoredLog, tip: Tip, holder: str, watch: Watch, sends: Callable[[], tuple[float, ...]]
    ) -> None:
        self.cursor = Cursor()
        self.interrupted = False  # the last holder may have changed a card without recording it
        self.carried_on = False  # it answers only for the moves that this instance knows
        self.left: Left | None = None
        self._log = log
        self._head = tip.head
        self._owed = tip.owed
        self._posts: LRUCache[str, Posted] = LRUCache(_REMEMBERED_POSTS)
        self._holder = holder
        self._watch = watch
        self._sends = sends
        self._hold = Hold("", "")
        self._writing = asyncio.Lock()
        self._expiry: asyncio.Timeout | None = None
        self._held = False

    @asynccontextmanager
    async def held(self, left: Left | None) -> AsyncIterator[None]:
        """The body is cut short with TimeoutError before the lease can run out unrenewed."""
        async with asyncio.timeout(LEASE - _CLOCK_SKEW) as self._expiry:
            self.carried_on = bool(left and await self._carry_on(left))
            if not self.carried_on:
                await self._take()
            self._held = True
            renewing = asyncio.create_task(self._renew())
            try:
                yield
            finally:
                renewing.cancel()
                self._expiry = None

    async def posted(self, key: str) -> Posted:
        if key not in self._posts:
            self._posts[key] = await self._log.posted(self._head, key)
        return self._posts[key]

    async def save(self, posts: Mapping[str, Posted]) -> None:
        """Stores progress, and renews."""
        await self._write(self._holder, posts)
        self._posts.update(posts)

    async def release(self) -> None:
        """Gives the lease up, and leaves the mark that says more is owed."""
        await self._write("", {})
        self._leave(self._hold.cursor)

    async def finish(self, tip: Tip, head: Head | None = None) -> bool:
        """Gives the lease up and clears the mark, unless more has become owed since it was taken."""
        async with self._writing:
            try:
                tag = await self._log.let_go(tip, self._hold, self._mine("", 0), head)
            except Conflict:
                return False
            self._leave(tag)
            return True

    async def abandon(self, for_seconds: float = 0.0) -> None:
        """Leaves the rest to whichever instance comes first after this long."""
        if self._held:
            with suppress(StoreError, Taken, TimeoutError):
                async with asyncio.timeout(2):
                    await self._find_again()
                    cursor = self._mine(self._holder, for_seconds)
                    await self._log.hold(self._head, self._hold, cursor, {}, mark=False)

    async def _take(self) -> None:
        self.cursor, tag = await self._log.cursor(self._head)
        anothers = self.cursor.holder not in ("", self._holder)
        if anothers and not self._watch.has_run_out(self._log.name, self.cursor, tag):
            raise Taken
        self.interrupted = bool(self.cursor.holder)
        self._hold = Hold(tag, "")
        await self._write(self._holder, {}, mark=True)

    async def _carry_on(self, left: Left) -> bool:
        """Takes the lease without a read, if this instance has moved since and nobody else has published.

        It holds the mark of that move, so any later one keeps it from finishing.
        """
        if left.life != self._head.life or self._owed in ("", left.hold.owed):
            return False
        self.cursor, self._hold = left.cursor, Hold(left.hold.cursor, self._owed)
        try:
            await self._write(self._holder, {})
        except Taken:
            return False
        self._posts = left.posts
        return True

    def _leave(self, tag: str) -> None:
        self.left = Left(self._head.life, self._mine("", 0), Hold(tag, self._owed), self._posts)
        self._held = False

    async def _write(self, holder: str, posts: Mapping[str, Posted], *, mark: bool = False) -> None:
        """It keeps trying, since a post that goes unrecorded is sent again."""
        async with self._writing:
            while True:
                started = asyncio.get_running_loop().time()
                cursor = self._mine(holder, LEASE)
                try:
                    self._hold = await self._log.hold(self._head, self._hold, cursor, posts, mark=mark)
                    break
                except Unavailable:
                    await asyncio.sleep(0.2)
                except Conflict:
                    await self._find_again()
            if self._expiry and not self._expiry.expired():
                self._expiry.reschedule(started + LEASE - _CLOCK_SKEW)

    def _mine(self, holder: str, lasts: float) -> Cursor:
        # Until the lease is held, the last holder's sends have not been counted here.
        sends = self._sends() if self._held else self.cursor.sends
        return replace(self.cursor, holder=holder, until=time.time() + lasts, lasts=lasts, sends=sends)

    async def _find_again(self) -> None:
        """A conflict may be with a write of our own whose answer was lost."""
        stored, tag = await self._log.cursor(self._head)
        if stored.holder != self._holder:
            raise Taken
        self._hold = self._hold._replace(cursor=tag)

    async def _renew(self) -> None:
        with suppress(StoreError, Taken):  # the expiry ends the work
            while True:
                await asyncio.sleep(LEASE / 3)
                if not self._held:
                    return
                await self.save({})
