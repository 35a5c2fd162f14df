"""The little that a database must offer: sorted keys, and atomic conditional writes within a partition."""

from collections.abc import AsyncIterator, Sequence
from typing import NamedTuple, Protocol

from tenacity import retry, retry_if_exception_type, stop_after_attempt, wait_random_exponential

from bot.store.errors import TooLarge, Unavailable

# Azure's limits, kept on SQLite too so that any game can move between them.
LARGEST_VALUE = 720_000  # under 1 MiB even in base 64
MOST_CHANGES = 100
LARGEST_WRITE = 2_400_000

ABSENT = ""
PAGE = 500

# For calls that do no harm if they happen twice.
retried = retry(
    retry=retry_if_exception_type(Unavailable),
    stop=stop_after_attempt(4),
    wait=wait_random_exponential(0.05, 0.4),
    reraise=True,
)


class Item(NamedTuple):
    key: str
    value: bytes
    tag: str  # changes with every write


class Change(NamedTuple):
    key: str
    value: bytes | None  # None deletes
    expect: str | None = None  # the tag that the item must have, ABSENT, or None for no condition


class Table(Protocol):
    async def get(self, partition: str, key: str) -> Item | None: ...

    async def scan(self, partition: str, start: str, end: str, limit: int) -> list[Item]:
        """Items from `start` up to but not including `end`. Fewer than `limit` means there are no more."""

    async def write(self, partition: str, changes: Sequence[Change]) -> dict[str, str]:
        """Makes every change durably, or none. It is one attempt, and returns the new tag of each key set."""

    async def close(self) -> None: ...


def check_size(changes: Sequence[Change]) -> int:
    """Returns their bytes in all."""
    sizes = [len(change.value or b"") for change in changes]
    if max(sizes) > LARGEST_VALUE:
        raise TooLarge(f"A stored value can be at most {LARGEST_VALUE:,} bytes, and this is {max(sizes):,}.")
    if len(sizes) > MOST_CHANGES or sum(sizes) > LARGEST_WRITE:
        raise TooLarge(f"One write can hold at most {MOST_CHANGES} values and {LARGEST_WRITE:,} bytes.")
    return sum(sizes)


async def pages(
    table: Table, partition: str, start: str, end: str = "", size: int = 0
) -> AsyncIterator[list[Item]]:
    """All of a range, or with no `end`, all keys that begin with `start`."""
    end, size = end or start + "~", size or PAGE
    while page := await table.scan(partition, start, end, size):
        yield page
        if len(page) < size:
            return
        start = page[-1].key + "!"


async def write_all(table: Table, partition: str, changes: Sequence[Change]) -> None:
    """Any number of unconditional changes, in as few writes as fit."""
    batch: list[Change] = []
    size = 0
    for change in changes:
        needed = len(change.value or b"")
        if len(batch) == MOST_CHANGES or size + needed > LARGEST_WRITE:
            await retried(table.write)(partition, batch)
            batch, size = [], 0
        batch.append(change)
        size += needed
    if batch:
        await retried(table.write)(partition, batch)
