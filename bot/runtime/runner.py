"""Runs commands against logs: decide, store, and only then answer."""

import asyncio
import logging
import math
import random
from collections import ChainMap
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager, nullcontext
from datetime import datetime
from functools import partial
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache
from msgspec import Struct
from msgspec.structs import asdict, replace

from bot.chat.messages import Place
from bot.runtime import errors
from bot.runtime.archive import Book
from bot.runtime.background import BackgroundTasks
from bot.runtime.codec import Codec
from bot.runtime.errors import StorageFailure
from bot.runtime.game_kind import Command, Game, GameEvent, State
from bot.runtime.histories import Folded, Histories
from bot.runtime.replica import Replica
from bot.runtime.right_of_way import RightOfWay
from bot.runtime.transcript import Transcript
from bot.store import Store, keys
from bot.store.errors import Conflict, Damaged, StoreError, TooLarge, Unavailable, Unwritable
from bot.store.records import Head
from engine.basics import Refusal
from engine.dice import ChainDice, Dice

logger = logging.getLogger(__name__)

PATIENCE = 3.5  # seconds, of the five that Teams gives a click
CACHED_GAMES = 2_000
_MOST_FAILED_WRITES = 4


Result = TypeVar("Result")


class Outcome(Struct, Generic[State, GameEvent], frozen=True):
    state: State
    events: Sequence[GameEvent] = ()  # for a repeated command, what it did the first time
    refusal: Refusal | None = None
    repeated: bool = False


class _Listing(Struct):
    """A Team's logs of one kind."""

    logs: list[str]
    marks: set[tuple[str, int]]  # the life and `neighbours` of each, from before the list was read


class _Attempt(Struct):
    """What a player must be told if the command is given up now."""

    message: str


class Runner:
    def __init__(
        self,
        store: Store,
        games: Sequence[Game[Any, Any, Any]],
        *,
        clock: Callable[[], datetime],
        dice: Callable[[bytes, str], Dice] = ChainDice,
        patience: float = PATIENCE,
        cached_games: int = CACHED_GAMES,
        keeps_history: bool = False,
    ) -> None:
        """Without `keeps_history`, the pages of a history are read from the store but never written."""
        self.store = store
        self.clock = clock
        self.on_owed: Callable[[str], None] = lambda log: None
        self.background = BackgroundTasks()
        self.right_of_way = RightOfWay()
        self._histories = Histories(
            self.background, self.right_of_way, partial(self._guard, patient=True), writes=keeps_history
        )
        self._teams: LRUCache[tuple[str, str], _Listing] = LRUCache(cached_games)
        self._codecs = {game.kind: Codec(game) for game in games}
        self._dice = dice
        self._patience = patience
        self._cache: LRUCache[str, Replica] = LRUCache(cached_games)
        self._in_use: WeakValueDictionary[str, Replica] = WeakValueDictionary()

    async def run(
        self,
        game: Game[State, Command, GameEvent],
        place: Place,
        command_id: str,
        command: Command,
        *,
        since: float = math.inf,
    ) -> Outcome[State, GameEvent]:
        """`since` is when the command arrived, by `perf_counter`. A log read after that is not read again."""
        return await self.run_on(
            self._replica_of(game, place.channel), place, command_id, command, since=since
        )

    async def state(self, game: Game[State, Any, Any], channel: str) -> State:
        replica = self._replica_of(game, channel)
        async with self._guard():
            await replica.refresh()
        state: State = replica.state
        return state

    def last_known(self, game: Game[State, Any, Any], channel: str) -> State:
        """For when the store is down. It may be stale, or the initial state."""
        state: State = self._replica_of(game, channel).state
        return state

    async def history(
        self,
        game: Game[Any, Any, Any],
        channel: str,
        which: int | str | None = None,
        *,
        patient: bool = False,
    ) -> Book | None:
        """The channel's game of that number or id, or its latest.

        If the log must first be read through and the caller is not `patient`, that goes on without them.
        """
        replica = self._replica_of(game, channel)
        async with self._guard():
            tip = await replica.log.tip()
        if not tip:
            return None
        reading = self.background.start(self._histories.archive(replica, tip.head).book(tip.head, which))
        try:
            return await asyncio.wait_for(asyncio.shield(reading), None if patient else self._patience)
        except TimeoutError:
            raise StorageFailure(errors.STILL_READING) from None

    async def fold(self, game: Game[Any, Any, Any], channel: str, projection: type[Folded]) -> Folded:
        """A view of a whole log, kept in memory and extended. It is shared, so callers must not change it."""
        return await self._histories.fold(
            self._replica_of(game, channel),
            projection,
            projection,
            lambda view, move: view.add(move.at, move.events, move.after),
        )

    async def transcript(self, game: Game[Any, Any, Any], channel: str) -> Transcript:
        assert game.sealing
        return await self._histories.fold(
            self._replica_of(game, channel), Transcript, partial(Transcript, game.sealing), Transcript.add
        )

    async def channels_of(self, game: Game[Any, Any, Any], team: str) -> list[Place]:
        """A game that is stopped is left out, so that it harms none of its neighbours."""
        if not team:
            return []
        async with self._guard():
            known = self._teams.get((game.kind, team), _Listing([], set()))
            heads = await self._heads(known.logs)
            # The list is read again unless some head is sure that it has not grown. Those are read first.
            if not known.marks & (marks := {(head.life, head.neighbours) for head in heads.values()}):
                logs = await self.store.logs_in_team(game.kind, team)
                heads |= await self._heads([log for log in logs if log not in known.logs])
                known = self._teams[game.kind, team] = _Listing(logs, marks)
        return [heads[log].place for log in known.logs if log in heads]

    async def _heads(self, logs: list[str]) -> dict[str, Head]:
        async def head(log: str) -> dict[str, Head]:
            tip = await self.replica(log).refresh()
            return {log: tip.head} if tip else {}

        return dict(ChainMap(*await _each_unless_damaged(map(head, logs))))

    async def place_of(self, game: Game[Any, Any, Any], channel: str) -> Place | None:
        async with self._guard():
            tip = await self.store.log_of(game.kind, channel).tip()
        return tip.head.place if tip else None

    async def seen(self, place: Place) -> None:
        """Takes the games here, and in the rest of the Team, off hold and to the newest service URL."""
        async with self._guard():
            logs = {keys.log_name(kind, place.channel) for kind in self._codecs}
            for kind in self._codecs if place.team else ():
                logs.update(await self.store.logs_in_team(kind, place.team))
            await _each_unless_damaged(self._resume(log, place.service_url) for log in logs)

    def knows(self, log: str) -> bool:
        return keys.kind_of(log) in self._codecs

    def replica(self, log: str) -> Replica:
        replica = self._in_use.get(log)
        if not replica:
            replica = self._in_use[log] = Replica(
                self.store.log(log), self._codecs[keys.kind_of(log)], self.background
            )
        self._cache[log] = replica  # keeps it alive between uses
        return replica

    async def run_on(
        self,
        replica: Replica,
        place: Place,
        command_id: str,
        command: Any,
        only_after: Head | None = None,
        *,
        since: float = math.inf,
    ) -> Outcome[Any, Any]:
        """With `only_after`, the command is dropped if the log has moved on from that head."""
        async with self._guard(errors.NOT_SAVED) as attempt, replica.lock:
            fresh, failures = replica.checked > since, 0
            stale = not replica.warm
            while True:
                if stale:
                    await replica.catch_up()
                    fresh = True
                stale = True
                if (events := await replica.events_of(command_id)) is not None:
                    if failures:  # our own write, whose answer was lost
                        self.on_owed(replica.log.name)
                    return Outcome(replica.state, events, repeated=not failures)
                head = replica.tip.head if replica.tip else Head(replica.codec.game.kind, place)
                if only_after and (head.life, head.moves) != (only_after.life, only_after.moves):
                    return Outcome(replica.state)
                now = self.clock()
                dice = self._dice(head.secret, replica.log.name)
                decided = replica.codec.game.decide(replica.state, command, dice, now)
                if isinstance(decided, Refusal) or not decided:
                    if fresh:
                        return Outcome(replica.state, (), decided if isinstance(decided, Refusal) else None)
                    continue  # another instance may have made it legal
                try:
                    row = replica.codec.row(replica.state, replica.n + 1, command_id, now, decided)
                except UnicodeError:
                    raise StorageFailure(errors.NOT_TEXT) from None
                attempt.message = errors.MAYBE_SAVED
                try:
                    move = await replica.append(head if only_after else _reached_at(head, place), row)
                except Conflict:
                    if not failures:
                        attempt.message = errors.NOT_SAVED
                    if fresh:  # a real race, so let the other instance finish
                        await asyncio.sleep(random.uniform(0, 0.01))
                except Unavailable:
                    # If that write lands late, it and the next expect the same head, so only one can hold.
                    failures += 1
                    if failures == _MOST_FAILED_WRITES:
                        raise
                    await asyncio.sleep(random.uniform(0.02, 0.08) * failures)
                else:
                    self.on_owed(replica.log.name)
                    self._histories.archive_if_due(replica, move)
                    return Outcome(move.after, move.events)

    def _replica_of(self, game: Game[Any, Any, Any], channel: str) -> Replica:
        return self.replica(keys.log_name(game.kind, channel))

    async def _resume(self, name: str, service_url: str) -> None:
        log = self.store.log(name)
        tip = await log.tip()
        # With posts owed, a publisher may be about to put the game on hold over an old refusal.
        if tip and (tip.head.blocked or tip.head.place.service_url != service_url or await log.owes_posts()):
            await self.replica(name).resume(service_url)
            self.on_owed(name)

    @asynccontextmanager
    async def _guard(
        self, message: str = errors.NOT_READ, *, patient: bool = False
    ) -> AsyncIterator[_Attempt]:
        attempt = _Attempt(message)
        try:
            with nullcontext() if patient else self.right_of_way:
                async with asyncio.timeout(None if patient else self._patience):
                    yield attempt
        except Damaged as error:
            logger.error("A game is stopped: %s", error)
            raise errors.stopped(error) from error
        except TooLarge as error:
            raise StorageFailure(errors.TOO_LARGE) from error
        except (StoreError, TimeoutError) as error:
            logger.warning("The store failed: %s", str(error) or "it took too long")
            raise StorageFailure(
                errors.NO_ROOM if isinstance(error, Unwritable) else attempt.message
            ) from error


def _reached_at(head: Head, place: Place) -> Head:
    """The newest way to the channel wins, but an activity that names no Team does not unsay it."""
    if place == head.place:
        return head
    return replace(head, place=replace(head.place, **{k: v for k, v in asdict(place).items() if v}))


async def _each_unless_damaged(jobs: Iterable[Awaitable[Result]]) -> list[Result]:
    results = []
    for result in await asyncio.gather(*jobs, return_exceptions=True):
        if not isinstance(result, BaseException):
            results.append(result)
        elif not isinstance(result, Damaged):
            raise result
    return results
