"""One log's state in memory, and how it keeps up with the store."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import AsyncGenerator, Sequence
from contextlib import suppress
from hashlib import blake2b
from typing import Any

from msgspec.structs import replace

from bot.runtime.background import BackgroundTasks
from bot.runtime.codec import Codec, Move
from bot.store.errors import Conflict, Damaged, StoreError
from bot.store.log import StoredLog, Tip
from bot.store.records import Head, Row, Snapshot

logger = logging.getLogger(__name__)

SNAPSHOT_EVERY = 50
REMEMBERED_COMMANDS = 1_000  # Teams repeats a delivery within seconds
_SMALL_SNAPSHOT = 300_000  # bytes of JSON. A larger one is not worth holding up its move for
_DIGEST = 8
_TRAIL = 32
_ROWS_AT_ONCE = 100
_SLICE, _PAUSE = 0.01, 0.002  # seconds


class Replica:
    """Hold `lock` to call anything that changes it."""

    def __init__(self, log: StoredLog, codec: Codec, background: BackgroundTasks) -> None:
        self.log = log
        self.codec = codec
        self.lock = asyncio.Lock()
        self.tip: Tip | None = None
        self.checked = float("-inf")  # every move stored before this moment is in `state`
        self.unarchived = 0  # events stored from here since the history was last brought up to date
        self._background = background
        self._rebuilding = False
        self._snapshot_at = 0
        self._start_over("")

    @property
    def warm(self) -> bool:
        """Whether a write may be tried without a look at the store first."""
        return self.tip is not None and (self.tip.head.life, self.tip.head.moves) == (self._life, self.n)

    async def refresh(self) -> Tip | None:
        """Catches up under the lock. Callers who queue together share one read."""
        asked = time.perf_counter()
        async with self.lock:
            if self.checked <= asked:
                await self.catch_up()
            return self.tip

    async def catch_up(self) -> None:
        """Safe to cancel: what was read is kept, and a long rebuild goes on in the background."""
        started = time.perf_counter()
        tip = await self.log.tip()
        life = tip.head.life if tip else ""
        if life != self._life or (tip and tip.head.moves < self.n):
            self.tip = None
            self._start_over(life)
        if tip:
            if tip.head.moves - self.n >= SNAPSHOT_EVERY:
                await self._skip_ahead(tip.head)
            try:
                async for row in self._rows(tip.head, self.n):
                    self._take(self.codec.replay(self.state, row), self._with(row.id))
            except asyncio.CancelledError:
                if tip.head.moves - self.n > 2 * SNAPSHOT_EVERY and not self._rebuilding:
                    self._rebuilding = True
                    self._background.start(self._rebuild())
                raise
            if not self.tip:
                self._trail.clear()  # what a first load replays was nearly always published long ago
        self.tip, self.checked = tip, started

    async def append(self, head: Head, row: Row) -> Move:
        move = self.codec.play(self.state, row)
        recent = self._with(row.id)
        due = self.codec.game.due(move.after)
        head = replace(head, moves=row.n, at=row.at, due=due, fruitless_wakes=0, blocked=False)
        # Also soon after a rebuild, so that it is not needed twice.
        snapshot_due = row.n % SNAPSHOT_EVERY == 0 or row.n - self._snapshot_at > 2 * SNAPSHOT_EVERY
        snapshot = self.codec.snapshot(row.n, move.after, recent) if snapshot_due else None
        large = snapshot if snapshot and len(snapshot.state) > _SMALL_SNAPSHOT else None
        started = time.perf_counter()
        self.tip = await self.log.advance(self.tip, head, row, None if large else snapshot)
        if large:
            self._background.start(self._keep(head, large))
        self._life, self.checked = head.life, started
        self._take(move, recent)
        if snapshot_due:
            self._snapshot_at = row.n
        return move

    async def amend(self, *, owed: bool, **changes: Any) -> None:
        """Changes the head without a move."""
        assert self.tip
        self.tip = await self.log.advance(self.tip, replace(self.tip.head, **changes), owed=owed)

    async def resume(self, service_url: str) -> None:
        """Takes the game off hold. It takes the lock itself."""
        async with self.lock:
            while True:
                await self.catch_up()
                if not self.tip:
                    return
                place = replace(self.tip.head.place, service_url=service_url)
                due = self.codec.game.due(self.state)
                with suppress(Conflict):
                    await self.amend(owed=True, place=place, due=due, blocked=False)
                    return

    async def events_of(self, command_id: str) -> Sequence[Any] | None:
        """What this command did, if it is already in the log."""
        found = self._recent.rfind(_digest(command_id))
        if found < 0 or found % _DIGEST or not self.tip:
            return None
        n = self.n + 1 - (len(self._recent) - found) // _DIGEST
        for move in self._trail:
            if move.n == n:
                return move.events
        pages = [rows async for rows in self.log.rows(replace(self.tip.head, moves=n), n - 1)]
        try:
            return self.codec.events(pages[0][0])
        except ValueError as error:
            raise Damaged(f"Move {n} is damaged.") from error

    async def moves(self, head: Head, after: int, state: Any = None) -> AsyncGenerator[Move, None]:
        """The moves from `after` up to this head. Needs no lock. Give the state at `after` if it is known."""
        if after >= head.moves:
            return
        trail = [move for move in self._trail if after < move.n <= head.moves]
        if head.life == self._life and len(trail) == head.moves - after:
            for move in trail:
                yield move
            return
        n = after
        if state is None:
            snapshot = await self.log.snapshot(head, after)
            state = self.codec.state(snapshot) if snapshot else None
            n, state = (snapshot.n, state) if snapshot and state is not None else (0, self.codec.game.initial)
        async for row in self._rows(head, n):
            move = self.codec.replay(state, row)
            state = move.after
            if move.n > after:
                yield move

    def published(self, n: int) -> None:
        """Lets go of old states that the publisher no longer needs."""
        while self._trail and self._trail[0].n <= n:
            self._trail.popleft()

    def _start_over(self, life: str) -> None:
        self._life = life
        self.n = self._snapshot_at = 0
        self.state: Any = self.codec.game.initial
        self._recent = b""
        self._trail: deque[Move] = deque(maxlen=_TRAIL)

    async def _skip_ahead(self, head: Head) -> None:
        snapshot = await self.log.snapshot(head, head.moves)
        if (
            snapshot
            and self.n < snapshot.n <= head.moves
            and (state := self.codec.state(snapshot)) is not None
        ):
            self.n = self._snapshot_at = snapshot.n
            self.state, self._recent = state, snapshot.recent
            self._trail.clear()

    async def _rows(self, head: Head, after: int) -> AsyncGenerator[Row, None]:
        """It pauses now and then, so that a long replay holds up no other game."""
        resumed = time.perf_counter()
        async for rows in self.log.rows(head, after, _ROWS_AT_ONCE):
            for row in rows:
                if time.perf_counter() - resumed > _SLICE:
                    await asyncio.sleep(_PAUSE)
                    resumed = time.perf_counter()
                yield row

    async def _rebuild(self) -> None:
        try:
            tip = await self.refresh()
            if tip and (snapshot := self.codec.snapshot(self.n, self.state, self._recent)):
                await self._keep(tip.head, snapshot)  # or a game at rest would need this after every restart
        except StoreError as error:
            logger.warning("The state of %s was not rebuilt: %s", self.log.name, error)
        finally:
            self._rebuilding = False

    async def _keep(self, head: Head, snapshot: Snapshot) -> None:
        try:  # in two slots by turns, so that a write that is cut short spoils only one
            await self.log.keep_snapshot(head, snapshot, snapshot.n // SNAPSHOT_EVERY % 2)
            await self.log.sweep_if_gone(head)
        except StoreError as error:
            logger.warning("A snapshot of %s was not stored: %s", self.log.name, error)

    def _with(self, command_id: str) -> bytes:
        return self._recent[_DIGEST * (1 - REMEMBERED_COMMANDS) :] + _digest(command_id)

    def _take(self, move: Move, recent: bytes) -> None:
        self.n, self.state, self._recent = move.n, move.after, recent
        self._trail.append(move)


def _digest(command_id: str) -> bytes:
    return blake2b(command_id.encode("utf-8", "surrogatepass"), digest_size=_DIGEST).digest()
