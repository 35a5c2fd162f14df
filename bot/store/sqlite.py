"""A table in one SQLite file, which several processes may share.

Statements take microseconds and run on the event loop. Only the commit, which waits for the disk, goes to a
thread, and the writes that arrive meanwhile share the next one. A small write that comes alone, to a disk
that has been quick, is spared the trip to the thread.
"""

import asyncio
import secrets
import sqlite3
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from copy import copy
from pathlib import Path
from typing import Any, NamedTuple

from tenacity import retry, retry_if_exception, stop_after_delay, wait_random

from bot.store.errors import Conflict, Newer, StoreError, Unavailable, Unwritable
from bot.store.table import ABSENT, Change, Item, check_size, retried

_APPLICATION = int.from_bytes(b"PICK")
_LAYOUT = 1
_LOCK_WAIT = 3.0
_QUICK = 0.004  # seconds: a commit that may hold up the loop
_LULL = 0.004  # without a write, after which the next is taken to be alone
_SMALL = 20_000  # bytes
_SCHEMA = """CREATE TABLE items (
    part TEXT NOT NULL, key TEXT NOT NULL, tag TEXT NOT NULL, value BLOB NOT NULL, PRIMARY KEY (part, key)
) WITHOUT ROWID"""
# A quota shows as a failed write. A failed sync is not here, since the data may be on the disk all the same.
_NOT_WRITTEN = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_READONLY)
_SELECT = "SELECT key, CAST(value AS BLOB), tag FROM items WHERE part = ? AND "

_if_busy = retry_if_exception(
    lambda error: getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
)


class _Write(NamedTuple):
    partition: str
    changes: Sequence[Change]
    done: asyncio.Future[dict[str, str]]


class SqliteTable:
    def __init__(self, path: Path) -> None:
        self._reader = _connect(path)
        self._writer = _connect(path)
        self._disk = ThreadPoolExecutor(1, "sqlite")
        self._waiting: list[_Write] = []
        self._flusher: asyncio.Task[None] | None = None
        self._committed = 0.0
        self._is_quick = False

    @classmethod
    async def open(cls, path: Path, *, create: bool) -> "SqliteTable":
        try:
            if not create and not path.exists():
                raise StoreError(f"There is no store at {path}.")
            await asyncio.to_thread(_prepare, path, create)
            return cls(path)
        except (OSError, ValueError, sqlite3.Error) as error:
            raise StoreError(f"Cannot open the store at {path}: {error}.") from error

    async def get(self, partition: str, key: str) -> Item | None:
        return next(iter(await self._read("key = ?", partition, key)), None)

    async def scan(self, partition: str, start: str, end: str, limit: int) -> list[Item]:
        return await self._read("key >= ? AND key < ? ORDER BY key LIMIT ?", partition, start, end, limit)

    async def write(self, partition: str, changes: Sequence[Change]) -> dict[str, str]:
        if check_size(changes) < _SMALL and self._begin_alone():
            return self._write_alone(partition, changes)
        write = _Write(partition, changes, asyncio.get_running_loop().create_future())
        self._waiting.append(write)
        if not self._flusher or self._flusher.done():
            self._flusher = asyncio.create_task(self._flush())
        return await write.done

    async def close(self) -> None:
        if self._flusher:
            await self._flusher
        self._disk.shutdown()
        self._reader.close()
        self._writer.close()

    async def _read(self, where: str, *values: Any) -> list[Item]:
        try:
            return self._select(where, values)
        except Unavailable:  # a reader is locked out only while another process recovers the journal
            return await self._read_again(where, values)

    @retried
    async def _read_again(self, where: str, values: Sequence[Any]) -> list[Item]:
        return self._select(where, values)

    def _select(self, where: str, values: Sequence[Any]) -> list[Item]:
        try:
            return [*map(Item._make, self._reader.execute(_SELECT + where, values))]
        except sqlite3.Error as error:
            raise Unavailable(f"SQLite could not read: {error}.") from error

    def _begin_alone(self) -> bool:
        idle = (not self._flusher or self._flusher.done()) and time.monotonic() - self._committed > _LULL
        if idle and self._is_quick:
            try:
                self._writer.execute("BEGIN IMMEDIATE")
            except sqlite3.Error:
                return False  # it takes its turn, as any other write
            return True
        return False

    def _write_alone(self, partition: str, changes: Sequence[Change]) -> dict[str, str]:
        try:
            result = self._apply(partition, changes)
            self._commit()
        except Exception as error:
            raise self._undone(error) from error
        if isinstance(result, Conflict):
            raise result
        return result

    def _commit(self) -> None:
        started, self._is_quick = time.monotonic(), False
        self._writer.commit()
        self._committed = time.monotonic()
        self._is_quick = self._committed - started < _QUICK

    def _undone(self, error: Exception) -> Unavailable:
        with suppress(sqlite3.Error):
            self._writer.rollback()
        kind = Unwritable if getattr(error, "sqlite_errorcode", 0) in _NOT_WRITTEN else Unavailable
        return kind(f"SQLite could not write: {error}.")

    async def _flush(self) -> None:
        while self._waiting:
            writes, self._waiting = self._waiting, []
            results: Sequence[dict[str, str] | StoreError]
            try:
                await self._begin()
                writes = [write for write in writes + self._waiting if not write.done.cancelled()]
                self._waiting = []
                results = [self._apply(write.partition, write.changes) for write in writes]
                await asyncio.get_running_loop().run_in_executor(self._disk, self._commit)
            except Exception as error:
                failure = self._undone(error)
                results = [copy(failure) for _ in writes]
            for write, result in zip(writes, results, strict=True):
                if write.done.cancelled():
                    continue
                if isinstance(result, StoreError):
                    write.done.set_exception(result)
                else:
                    write.done.set_result(result)

    @retry(retry=_if_busy, stop=stop_after_delay(_LOCK_WAIT), wait=wait_random(0.001, 0.005), reraise=True)
    async def _begin(self) -> None:
        self._writer.execute("BEGIN IMMEDIATE")

    def _apply(self, partition: str, changes: Sequence[Change]) -> dict[str, str] | Conflict:
        execute = self._writer.execute
        for key, _, expect in changes:
            if expect is not None:
                found = execute("SELECT tag FROM items WHERE part = ? AND key = ?", (partition, key))
                if (found.fetchone() or [ABSENT])[0] != expect:
                    return Conflict(f"{key} was changed by someone else.")
        tag = secrets.token_hex(8)
        for key, value, _ in changes:
            if value is None:
                execute("DELETE FROM items WHERE part = ? AND key = ?", (partition, key))
            else:
                execute("REPLACE INTO items VALUES (?, ?, ?, ?)", (partition, key, tag, value))
        return {change.key: tag for change in changes if change.value is not None}


# Processes that start together race to set the file up, and SQLite does not queue a change of journal mode.
_patiently = retry(retry=_if_busy, stop=stop_after_delay(10), wait=wait_random(0.005, 0.05), reraise=True)


@_patiently
def _connect(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(path, timeout=0, isolation_level=None, check_same_thread=False)
    try:
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA secure_delete = ON")  # a deleted game must not linger in free pages
    except sqlite3.Error:
        connection.close()
        raise
    return connection


@_patiently
def _prepare(path: Path, create: bool) -> None:
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(0o600)  # it holds the dice secrets
    with closing(_connect(path)) as connection:
        connection.execute("BEGIN")
        application, layout, tables = connection.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if not tables and not create:
            raise StoreError(f"There is no store at {path}: the file is empty.")
        if not tables:
            connection.execute(_SCHEMA)
            connection.execute(f"PRAGMA application_id = {_APPLICATION}")
            connection.execute(f"PRAGMA user_version = {_LAYOUT}")
        elif application != _APPLICATION:
            raise StoreError(f"{path} is another program's database. Give the store a file of its own.")
        elif layout > _LAYOUT:
            raise Newer(f"{path} was written by a newer release of Pickaxe. Upgrade to open it.")
        connection.commit()
        connection.execute("PRAGMA journal_mode = WAL")
