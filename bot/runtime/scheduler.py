"""Reads the agenda, and starts the work that has come due."""

import asyncio
import logging
from datetime import datetime, timedelta

from bot.runtime.background import BackgroundTasks
from bot.runtime.errors import StorageFailure
from bot.runtime.publishing.publisher import Publisher
from bot.runtime.replica import Replica
from bot.runtime.runner import Runner
from bot.store import StoreError, keys
from bot.store.errors import Conflict, Damaged
from bot.store.store import Mark

logger = logging.getLogger(__name__)

POLL = 2.0
_FIRST_RETRY, _LAST_RETRY = 3, 60
_LONGEST_WAKE = 30.0
_MOST_WAKES_IN_A_ROW = 20
_MOST_AT_ONCE = 50


class Scheduler:
    def __init__(self, runner: Runner, publisher: Publisher) -> None:
        self.wakes = BackgroundTasks()
        self._runner = runner
        self._publisher = publisher
        self._waking: set[str] = set()
        self._stopped: dict[str, datetime] = {}  # when to look at each unreadable game again
        self._room = asyncio.Semaphore(_MOST_AT_ONCE)

    async def run(self) -> None:
        while True:
            try:
                await self.look()
            except Exception as error:
                unexpected = not isinstance(error, StoreError)
                logger.warning("The agenda cannot be read: %r", error, exc_info=unexpected)
            await asyncio.sleep(POLL)

    async def look(self, *, wake: bool = True) -> None:
        now = self._runner.clock()
        self._stopped = {log: until for log, until in self._stopped.items() if until > now}
        for mark in await self._runner.store.agenda(now):
            if not self._runner.knows(mark.log):
                continue  # a newer release's kind of game
            if mark.posts:
                self._publisher.resume(mark.log)
            elif wake and mark.log not in self._waking and mark.log not in self._stopped:
                self._waking.add(mark.log)
                self.wakes.start(self._attend(mark))

    async def _attend(self, mark: Mark) -> None:
        replica = self._runner.replica(mark.log)
        try:
            async with self._room:
                tip = await replica.log.tip()
                if not (tip and tip.head.due and keys.mark(mark.log, tip.head.due) == mark.key):
                    await replica.log.drop_stray_mark(mark.key)
                for _ in range(_MOST_WAKES_IN_A_ROW):
                    if not await self._wake(replica):
                        break
        except Conflict:
            pass  # another instance has it, or a move has changed what is due
        except Exception as error:
            expected = isinstance(error, StoreError | StorageFailure | TimeoutError)
            logger.warning("Waking %s failed: %r", mark.log, error, exc_info=not expected)
            if isinstance(error, Damaged):
                # Kept in memory, since an instance of a newer release may be able to wake it on time.
                self._stopped[mark.log] = self._runner.clock() + timedelta(seconds=_LAST_RETRY)
        finally:
            self._waking.discard(mark.log)

    async def _wake(self, replica: Replica) -> bool:
        """Whether it made a move."""
        game, now = replica.codec.game, self._runner.clock()
        async with replica.lock:
            await replica.catch_up()
            if not (replica.tip and replica.tip.head.due and replica.tip.head.due <= now):
                return False
            head, state = replica.tip.head, replica.state
            due = game.due(state)
            if not due or due > now:  # it was stored by a release that reckoned otherwise
                await replica.amend(owed=False, due=due)
                return False
            # Booking the retry first makes this instance the only one to wake it, and survives a crash.
            wait = min(_FIRST_RETRY * 2 ** min(head.fruitless_wakes, 10), _LAST_RETRY)
            retry = now + timedelta(seconds=wait)
            await replica.amend(owed=False, due=retry, fruitless_wakes=head.fruitless_wakes + 1)
        async with asyncio.timeout(_LONGEST_WAKE):
            command = await game.wake(state)
        outcome = await self._runner.run_on(replica, head.place, f"wake {head.moves}", command, head)
        return bool(outcome.events)
