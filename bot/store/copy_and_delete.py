"""Copies and deletes whole logs. Both are safe while the bot runs, and neither is ever seen half done."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from bot.store import keys
from bot.store.errors import Conflict, Damaged, StoreError
from bot.store.log import StoredLog
from bot.store.records import Cursor, Head, Posted, Row, pack, unpack
from bot.store.table import ABSENT, Change, pages, retried, write_all


async def copy_log(
    source: StoredLog, target: StoredLog, *, overwrite: bool, check: Callable[[Row], None] = lambda row: None
) -> Head:
    """The copy has a dice secret of its own, so a backup foretells no roll and a restore repeats none.

    It is written under a new life, which nothing reads until the head is swapped in. `check` sees each row
    before that, and may raise Damaged.
    """
    head = await _head(source)
    copy = Head(head.kind, head.place)
    old, new = keys.body(source.name, head.life), keys.body(target.name, copy.life)
    write = partial(write_all, target.table, target.partition)
    try:
        # What was published is read first, so that it cannot be ahead of the moves that are copied.
        cursor, _ = await source.cursor(head)
        await write([Change(new + keys.CURSOR, pack(Cursor(cursor.n, aside=cursor.aside)))])
        async for page in pages(source.table, source.partition, old + keys.POSTS):
            await write([Change(new + item.key.removeprefix(old), _unseen(item.value)) for item in page])
        head = await _head(source, head.life)
        async for rows in source.rows(head, 0):
            for row in rows:
                check(row)
            await write([Change(new + keys.row(row.n), pack(row)) for row in rows])
        for slot, at_most in enumerate({cursor.n, head.moves}):
            if snapshot := await source.snapshot(head, at_most):
                await target.keep_snapshot(copy, snapshot, slot)
        copy = replace(head, life=copy.life, secret=copy.secret)
        await target.list_in_team(copy)
        await _swap_in(target, copy, overwrite, owed=cursor.n < head.moves or bool(cursor.aside))
    except BaseException:
        with suppress(StoreError):
            await target.sweep()
        raise
    await target.sweep()
    return copy


async def delete_log(log: StoredLog) -> None:
    marks = [keys.mark(log.name)]
    with suppress(Damaged):  # its place on the agenda is then cleared when it comes due
        if tip := await log.tip():
            marks += log.due_marks(tip.head)
            await log.list_in_team(tip.head, listed=False)
    await write_all(log.table, log.partition, [Change(key, None) for key in (log.head_key, *marks)])
    await log.sweep()


async def _head(log: StoredLog, life: str = "") -> Head:
    tip = await log.tip()
    if not tip or life not in ("", tip.head.life):
        raise Conflict("It was deleted or restored while it was being copied.")
    return tip.head


def _unseen(packed: bytes) -> bytes:
    """The channel's card may have moved on since the backup, so its digest says nothing."""
    try:
        return pack(replace(unpack(packed, Posted, "A post's record"), digest=""))
    except Damaged:
        return pack(Posted())


@retried
async def _swap_in(log: StoredLog, head: Head, overwrite: bool, *, owed: bool) -> None:
    changes = [Change(log.head_key, pack(head), None if overwrite else ABSENT)]
    changes += [Change(keys.mark(log.name), b"")] if owed else []
    changes += [Change(key, b"") for key in log.due_marks(head)]
    try:
        await log.table.write(log.partition, changes)
    except Conflict:
        tip = await log.tip()
        if not tip or tip.head.life != head.life:  # or else it was our own write, whose answer was lost
            raise Conflict("A game was begun there while it was being copied.") from None
