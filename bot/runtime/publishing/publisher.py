"""Follows each log with a cursor, and keeps its channel showing the newest state."""

import asyncio
import contextvars
import logging
import secrets
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from cachetools import LRUCache
from msgspec import Struct
from msgspec.structs import replace

from bot.chat.connector import Blocked, SendError, Sent, TryLater
from bot.runtime import errors
from bot.runtime.background import BackgroundTasks
from bot.runtime.game_kind import Game
from bot.runtime.publishing.delivery import Delivery
from bot.runtime.publishing.lease import Lease, Left, Taken, Watch
from bot.runtime.publishing.outbox import Outbox
from bot.runtime.replica import Replica
from bot.runtime.runner import CACHED_GAMES, Runner
from bot.store import StoreError, keys
from bot.store.records import Head, Posted

logger = logging.getLogger(__name__)

_HEAD_START = 0.05  # seconds for the click's answer, and for clicks that came with it
# After updating a card: rest so long that two seconds of votes make at most three updates, and rest on while
# moves keep coming.
_SHORTEST_REST, _LONGEST_REST, _LULL = 1.05, 2.5, 0.3
_LONGEST_BACK_OFF = 20.0
_FIRST_RETRY, _LAST_RETRY = 2.0, 60.0  # seconds, for the posts that are set aside
_RETRY_SHARE = 10.0  # seconds for each of them at most, so that many do not use up the channel's limits
_STUCK = 3  # failed rounds
_GRACE = 5.0


class _Work(Struct):
    """One log's publishing, for as long as this instance has some to do or retry."""

    task: asyncio.Task[None] | None = None
    nudged: float = 0.0
    again: bool = False
    failures: int = 0
    not_before: float = 0.0
    unsaved: dict[str, dict[str, Posted]] = {}  # by the log's life
    aside: int = 0  # posts that Teams refused
    retries: int = 0
    retry_at: float = 0.0
    idle_until: float = 0.0

    def book_retry(self, *, afresh: bool) -> None:
        self.retries = 0 if afresh else min(self.retries + 1, 10)
        wait = min(_FIRST_RETRY * 2**self.retries, max(_LAST_RETRY, _RETRY_SHARE * self.aside))
        self.retry_at = time.monotonic() + wait if self.aside else 0.0


class Publisher:
    def __init__(self, runner: Runner, outbox: Outbox, *, paced: bool = True) -> None:
        # Is given a log's head and newest state before its posts go out. If it fails, they stay owed.
        self.on_round: Callable[[Head, Any], Awaitable[None]] | None = None
        self._runner = runner
        self._outbox = outbox
        self._paced = paced
        self._name = secrets.token_hex(8)
        self._watch = Watch()
        self._left: LRUCache[str, Left] = LRUCache(CACHED_GAMES)
        self._work: dict[str, _Work] = {}
        self._tasks = BackgroundTasks()
        self._stopping = asyncio.Event()

    async def conversation_of(self, game: Game[Any, Any, Any], channel: str, key: str) -> str:
        """The thread of a published post, or nothing."""
        sent = await self.sent_as(game, channel, key)
        return sent.conversation if sent else ""

    async def sent_as(self, game: Game[Any, Any, Any], channel: str, key: str) -> Sent | None:
        log = self._runner.store.log_of(game.kind, channel)
        try:
            tip = self._runner.replica(log.name).tip or await log.tip()
            return (await log.posted(tip.head, key)).sent if tip else None
        except StoreError as error:
            raise errors.StorageFailure(errors.NOT_READ) from error

    def nudge(self, log: str) -> None:
        """This instance has just stored something that may need showing."""
        work = self._work.setdefault(log, _Work())
        work.nudged, work.again = time.monotonic(), True
        self.resume(log)

    def resume(self, log: str) -> None:
        """The agenda says that posts are owed."""
        work = self._work.setdefault(log, _Work())
        if work.task or self._stopping.is_set() or (self._paced and work.not_before > time.monotonic()):
            return
        if self._paced and work.idle_until > time.monotonic() and not work.again:
            return
        # A context of its own, or its log lines would carry the id of whichever activity began it.
        work.task = self._tasks.start(self._publish(log, work), contextvars.Context())

    async def settle(self) -> None:
        await self._tasks.settle()

    async def stop(self) -> None:
        """Gives the posts in hand a moment. Any that are left stay owed, for the next start."""
        self._stopping.set()
        await self._tasks.finish(_GRACE)

    async def _publish(self, log: str, work: _Work) -> None:
        try:
            await self._pause(_HEAD_START)
            while True:
                work.again, work.aside = False, 0
                await self._under_lease(self._runner.replica(log), work)
                if not work.again:
                    break
            if work.aside:
                # Their mark hides the moves of an instance that died, so it must not look away for long.
                work.idle_until = min(work.retry_at, time.monotonic() + _LONGEST_BACK_OFF)
                self._resume_in(work.idle_until - time.monotonic(), log)
            else:
                del self._work[log]
        except Taken:
            del self._work[log]  # the holder cannot finish without seeing our mark
        except Exception as error:
            expected = isinstance(error, StoreError | SendError | TimeoutError)
            logger.warning("Posts for %s are delayed: %r", log, error, exc_info=not expected)
            work.failures += 1
            asked = error.after if isinstance(error, TryLater) else 0
            wait = min(asked, 3600) or min(0.25 * 2 ** min(work.failures, 10), _LONGEST_BACK_OFF)
            work.not_before = time.monotonic() + wait
            work.again = True  # what it had in hand is not to wait for a retry of the posts aside
            self._resume_in(wait, log)
        finally:
            work.task = None

    def _resume_in(self, seconds: float, log: str) -> None:
        if self._paced:
            asyncio.get_running_loop().call_later(seconds + 0.01, self.resume, log)

    async def _under_lease(self, replica: Replica, work: _Work) -> None:
        tip = replica.tip or await replica.refresh()
        if not tip:
            await replica.log.drop_stray_mark(keys.mark(replica.log.name))
            return
        place = tip.head.place
        await self._outbox.make_room(place)
        lease = Lease(replica.log, tip, self._name, self._watch, lambda: self._outbox.share_sends(place))
        try:
            async with lease.held(self._left.pop(replica.log.name, None)):
                self._outbox.share_sends(place, lease.cursor.sends)
                if not await self._round(replica, tip.head.life, lease, work):
                    await lease.release()
                    work.again = True
        except BaseException as error:
            await lease.abandon(min(error.after, 3600) if isinstance(error, TryLater) and self._paced else 0)
            raise
        if lease.left:
            self._left[replica.log.name] = lease.left

    async def _round(self, replica: Replica, life: str, lease: Lease, work: _Work) -> bool:
        """Whether that was all, and the lease is given up."""
        work.again = False
        tip = replica.tip if lease.carried_on and replica.tip else await replica.refresh()
        if not tip or tip.head.life != life:  # deleted or restored, so this cursor means nothing
            await replica.log.drop_cursor(life)
            work.again = True
            return True
        if self.on_round:
            await self.on_round(tip.head, replica.state)
        history = partial(self._runner.history, replica.codec.game, tip.head.place.channel)
        unsaved, stuck = work.unsaved.setdefault(life, {}), work.failures >= _STUCK
        delivery = Delivery(replica, tip.head, lease, self._outbox, unsaved, history, stuck=stuck)
        retry = not self._paced or work.retry_at <= time.monotonic()
        try:
            await delivery.run(overtaken=lambda: work.again, retry=retry)
        except Blocked as error:
            logger.warning("Posts and reminders for %s are on hold: %s", replica.log.name, error)
            return await lease.finish(tip, replace(tip.head, blocked=True, due=None))
        work.failures = 0
        if delivery.should_rest:
            await self._rest(work)
        work.aside = len(lease.cursor.aside)
        if retry or delivery.newly_refused or not work.aside:
            work.book_retry(afresh=delivery.newly_refused)
        if lease.cursor.n != tip.head.moves or work.again:
            return False
        if work.aside:
            await lease.release()
            return True
        return await lease.finish(tip)

    async def _rest(self, work: _Work) -> None:
        latest = time.monotonic() + _LONGEST_REST
        wait = _SHORTEST_REST
        while wait > 0 and await self._pause(wait):
            wait = min(work.nudged + _LULL, latest) - time.monotonic()

    async def _pause(self, seconds: float) -> bool:
        """Whether it waited the whole time."""
        if not self._paced:
            return False
        try:
            async with asyncio.timeout(seconds):
                await self._stopping.wait()
        except TimeoutError:
            return True
        return False
