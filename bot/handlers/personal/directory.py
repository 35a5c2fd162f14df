"""Finds a person's games without reading anyone else's.

Each person has a note for every channel whose game they have been in. The notes are written as a game's cards
are published, so no move waits for them. They only say where to look: the game says who is in it.
"""

import asyncio
import time
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from cachetools import LRUCache

from bot.chat.messages import Place
from bot.handlers.personal.awaiting import READERS, Reader
from bot.handlers.services import Services
from bot.runtime import Stopped
from bot.store import keys
from bot.store.errors import Damaged
from bot.store.records import Head

_SWEEP_SECONDS = 3600.0
_SWEPT_AT_ONCE = 16


class Found(NamedTuple):
    reader: Reader
    place: Place
    state: Any


class Directory:
    def __init__(self, services: Services) -> None:
        self._store = services.store
        self._runner = services.runner
        self._noted: LRUCache[str, set[str]] = LRUCache(20_000)  # people, by the life of a log
        self._sweeping = asyncio.Lock()
        self._next_sweep = 0.0

    async def games_of(self, person: str) -> list[Found]:
        """Those that are not over. One that is stopped is left out, so that it hides none of the others."""
        await self._sweep()
        noted = [(kind, await self._store.notes(_games_of(kind, person))) for kind in READERS]
        found = await asyncio.gather(
            *(self._read(kind, channel) for kind, notes in noted for channel in notes)
        )
        return [game for game in found if game and person in _ids(game.reader, game.state)]

    async def keep_up(self, head: Head, state: Any) -> None:
        """Costs no call to the store unless someone is new, or this instance has yet to see the game."""
        group, channel = _people_in(head.kind), head.place.channel
        noted = self._noted.get(head.life)
        if noted is None and (stored := await self._store.note(group, channel)):
            noted = msgspec.json.decode(stored, type=set[str])
        new = _ids(READERS[head.kind], state) - (noted or set())
        await asyncio.gather(*(self._store.put_note(_games_of(head.kind, p), channel, b"1") for p in new))
        if new or noted is None:  # last, since it says that the others are written
            noted = new | (noted or set())
            await self._store.put_note(group, channel, msgspec.json.encode(sorted(noted)))
        self._noted[head.life] = noted

    async def _read(self, kind: str, channel: str) -> Found | None:
        reader = READERS[kind]
        with suppress(Stopped):
            if place := await self._runner.place_of(reader.game, channel):
                return Found(reader, place, await self._runner.state(reader.game, channel))
        return None

    async def _sweep(self) -> None:
        """Reads, once, each game that has no notes: one that release 0.1.0 stored or backed up."""
        async with self._sweeping:
            if time.monotonic() < self._next_sweep:
                return
            logs = {log.name for log in await self._store.logs() if keys.kind_of(log.name) in READERS}
            for kind in READERS:
                logs -= {
                    keys.log_name(kind, channel) for channel in await self._store.notes(_people_in(kind))
                }
            room = asyncio.Semaphore(_SWEPT_AT_ONCE)
            await asyncio.gather(*(self._take_in(log, room) for log in logs))
            self._next_sweep = time.monotonic() + _SWEEP_SECONDS

    async def _take_in(self, log: str, room: asyncio.Semaphore) -> None:
        async with room:
            replica = self._runner.replica(log)
            with suppress(Damaged):
                if tip := await replica.refresh():
                    await self.keep_up(tip.head, replica.state)


def _ids(reader: Reader, state: Any) -> set[str]:
    return {person.id for person in reader.people(state)}


def _games_of(kind: str, person: str) -> str:
    return f"{kind}-games-of-{person}"


def _people_in(kind: str) -> str:
    return f"{kind}-people"
