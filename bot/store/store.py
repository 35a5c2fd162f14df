"""Logs, the agenda of work that they leave, and notes."""

import asyncio
from datetime import datetime, timedelta
from typing import NamedTuple

from bot.store import keys
from bot.store.errors import Conflict, Damaged, Unavailable
from bot.store.log import StoredLog, listed_logs
from bot.store.records import Note, pack, unpack
from bot.store.table import ABSENT, Change, Item, Table, pages, retried

_PROBE = 40_000  # bytes: more than a move takes, since a full disk can still have room for less


class Mark(NamedTuple):
    key: str
    log: str
    posts: bool  # posts are owed; otherwise the game is due to be woken


class Store:
    def __init__(self, table: Table) -> None:
        self.table = table

    def log(self, name: str) -> StoredLog:
        return StoredLog(self.table, name)

    def log_of(self, kind: str, channel: str) -> StoredLog:
        return self.log(keys.log_name(kind, channel))

    async def logs(self) -> list[StoredLog]:
        return [self.log(item.key.removeprefix(keys.HEADS)) for item in await self._everywhere(keys.HEADS)]

    async def logs_in_team(self, kind: str, team: str) -> list[str]:
        return await listed_logs(self.table, keys.team(kind, team))

    async def agenda(self, now: datetime) -> list[Mark]:
        """The work that has come due. Games with none are not looked at."""
        end = keys.AGENDA + keys.moment(now + timedelta(milliseconds=1))
        found = [(item.key, item.key.rpartition(".")[2]) for item in await self._everywhere(keys.AGENDA, end)]
        return [Mark(key, log, key == keys.mark(log)) for key, log in sorted(found)]

    async def note(self, group: str, key: str) -> bytes | None:
        item = await self.table.get(*_address(group, key))
        return _note(item).value if item else None

    async def notes(self, group: str) -> dict[str, bytes]:
        name = keys.digest(group)
        found = map(_note, await self._all(keys.partition_of(name), keys.NOTES + name))
        return dict(sorted((note.key, note.value) for note in found))

    async def all_notes(self) -> list[Note]:
        return (await self.sort_notes())[0]

    async def sort_notes(self) -> tuple[list[Note], list[str]]:
        """Those that can be read, and the stored keys of those that cannot."""
        notes, unreadable = [], []
        for item in await self._everywhere(keys.NOTES):
            try:
                notes.append(_note(item))
            except Damaged:
                unreadable.append(item.key)
        return notes, unreadable

    async def put_note(self, group: str, key: str, value: bytes) -> None:
        await self._write_note(group, key, pack(Note(group, key, value)))

    @retried
    async def add_note(self, group: str, key: str, value: bytes) -> bytes:
        """The first writer wins. Returns what is stored."""
        stored = await self.note(group, key)
        if stored is not None:
            return stored
        partition, address = _address(group, key)
        try:
            await self.table.write(partition, [Change(address, pack(Note(group, key, value)), ABSENT)])
        except Conflict as conflict:
            raise Unavailable("A note keeps changing.") from conflict  # the next try reads the winner's
        return value

    async def drop_note(self, group: str, key: str) -> None:
        await self._write_note(group, key, None)

    async def ping(self) -> None:
        await self.table.scan(keys.PARTITIONS[0], "ping", "ping~", 1)

    async def try_writing(self) -> None:
        for value in (bytes(_PROBE), None):
            await retried(self.table.write)(keys.PARTITIONS[0], [Change("ping", value)])

    async def close(self) -> None:
        await self.table.close()

    @retried
    async def _write_note(self, group: str, key: str, packed: bytes | None) -> None:
        partition, address = _address(group, key)
        await self.table.write(partition, [Change(address, packed)])

    async def _all(self, partition: str, start: str, end: str = "") -> list[Item]:
        return [item async for page in pages(self.table, partition, start, end) for item in page]

    async def _everywhere(self, start: str, end: str = "") -> list[Item]:
        parts = await asyncio.gather(*(self._all(partition, start, end) for partition in keys.PARTITIONS))
        return [item for part in parts for item in part]


def _address(group: str, key: str) -> tuple[str, str]:
    name = keys.digest(group)
    return keys.partition_of(name), f"{keys.NOTES}{name}.{keys.digest(key)}"


def _note(item: Item) -> Note:
    return unpack(item.value, Note, "A note")
