"""One channel's log of one kind of game, as stored."""

import asyncio
from collections.abc import AsyncIterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.store import keys, parts
from bot.store.errors import Conflict, Damaged, Newer, Unavailable
from bot.store.records import Cursor, Head, Posted, Row, Snapshot, pack, unpack
from bot.store.table import ABSENT, Change, Table, pages, retried, write_all

_FEW = 50


class Tip(NamedTuple):
    """A head as it was read, with the tag that a write must match."""

    head: Head
    tag: str
    owed: str = ""  # the tag of the mark that was written with it, if this instance wrote one


class Hold(NamedTuple):
    """The tags that a publisher must match: its cursor's, and that of the mark which says posts are owed."""

    cursor: str
    owed: str


async def listed_logs(table: Table, team: str) -> list[str]:
    """The logs under a Team's key. One may have been deleted, or never have got its first move."""
    found = pages(table, keys.partition_of(team), team)
    return [item.key.rpartition(".")[2] async for page in found for item in page]


class StoredLog:
    def __init__(self, table: Table, name: str) -> None:
        self.name = name
        self.table = table
        self.partition = keys.partition_of(name)
        self.head_key = keys.HEADS + name
        self._owed_key = keys.mark(name)

    async def tip(self) -> Tip | None:
        item = await self.table.get(self.partition, self.head_key)
        return Tip(unpack(item.value, Head, "The head of the log"), item.tag) if item else None

    async def advance(
        self,
        old: Tip | None,
        head: Head,
        row: Row | None = None,
        snapshot: Snapshot | None = None,
        *,
        owed: bool = True,
    ) -> Tip:
        """Stores the head, its marks and any move in one request. Raises Conflict if `old` is stale."""
        changes = self._head_changes(old, head)
        if row:
            changes.append(Change(self._key(head, keys.row(row.n)), pack(row), ABSENT))
        if snapshot:
            changes.append(Change(self._key(head, keys.snapshot(snapshot.n)), pack(snapshot)))
        if owed:
            changes.append(Change(self._owed_key, b""))
        if not old or old.head.place.team != head.place.team:
            await self.list_in_team(head)
        tags = await self.table.write(self.partition, changes)
        return Tip(head, tags[self.head_key], tags.get(self._owed_key, ""))

    async def rows(self, head: Head, after: int, at_once: int = 0) -> AsyncIterator[list[Row]]:
        """The moves from `after` up to this head, a page at a time."""
        if after >= head.moves:
            return
        start, end = (self._key(head, keys.row(n + 1)) for n in (after, head.moves))
        async for page in pages(self.table, self.partition, start, end, at_once):
            rows = [unpack(item.value, Row, f"Move {n}") for n, item in enumerate(page, after + 1)]
            for row in rows:
                after += 1
                if row.n != after:
                    raise Damaged(f"Move {after} is missing.")
            yield rows
        if after < head.moves:
            raise Damaged(f"Move {after + 1} is missing.")

    async def snapshot(self, head: Head, at_most: int) -> Snapshot | None:
        """The latest one that is not past this move, unless it is unreadable."""
        start, end = (self._key(head, keys.snapshot(n)) for n in (at_most, 0))
        try:
            found = await self.table.scan(self.partition, start, end, 1) if at_most else []
            packed = (
                await parts.read(self.table, self.partition, self._key(head, ""), found[0].value)
                if found
                else None
            )
            return unpack(packed, Snapshot, "A snapshot") if packed else None
        except Damaged:
            return None

    async def keep_snapshot(self, head: Head, snapshot: Snapshot, slot: int = 0) -> None:
        """One of any size. If it needs parts, they take the place of the last that had this slot."""
        packed, key = await asyncio.to_thread(pack, snapshot), keys.snapshot(snapshot.n)
        await write_all(
            self.table, self.partition, parts.changes(self._key(head, ""), key, packed, f"snapshot{slot}")
        )

    async def derived(self, head: Head, key: str) -> bytes | None:
        """Something that was worked out from the moves, and can be again."""
        item = await self.table.get(self.partition, self._key(head, key))
        return await parts.read(self.table, self.partition, self._key(head, ""), item.value) if item else None

    async def keep_derived(self, head: Head, values: Mapping[str, bytes]) -> None:
        """Writes them in order, and so never a later one without those before it."""
        body = self._key(head, "")
        changes = [change for key, value in values.items() for change in parts.changes(body, key, value, key)]
        await write_all(self.table, self.partition, changes)

    async def drop_derived(self, head: Head, prefix: str, spared: str) -> None:
        """Deletes all whose keys begin with `prefix`, and not with `spared`."""
        for home in (self._key(head, ""), self._key(head, keys.PARTS)):
            for start, end in ((prefix, spared), (spared + "~", prefix + "~")):
                async for page in pages(self.table, self.partition, home + start, home + end, _FEW):
                    await write_all(self.table, self.partition, [Change(item.key, None) for item in page])

    async def sweep_if_gone(self, head: Head) -> None:
        """After a write that was on no condition, since the game may have been deleted meanwhile."""
        tip = await self.tip()
        if not tip or tip.head.life != head.life:
            await self.sweep()

    async def owes_posts(self) -> bool:
        return await self.table.get(self.partition, self._owed_key) is not None

    async def cursor(self, head: Head) -> tuple[Cursor, str]:
        item = await self.table.get(self.partition, self._key(head, keys.CURSOR))
        if not item:
            return Cursor(), ABSENT
        try:
            return unpack(item.value, Cursor, "The publisher's cursor"), item.tag
        except Newer:
            raise
        except Damaged:
            return Cursor(), item.tag  # starting over repeats no card, since each has a record of its own

    async def posted(self, head: Head, key: str) -> Posted:
        item = await self.table.get(self.partition, self._post_key(head, key))
        try:
            return unpack(item.value, Posted, "A post's record") if item else Posted()
        except Damaged:
            return Posted()  # the card is posted anew, which beats stopping the game

    async def hold(
        self, head: Head, hold: Hold, cursor: Cursor, posts: Mapping[str, Posted], *, mark: bool
    ) -> Hold:
        """Stores a publisher's progress. With `mark`, it also takes on every move stored so far."""
        key = self._key(head, keys.CURSOR)
        changes = [Change(key, pack(cursor), hold.cursor)]
        changes += [Change(self._post_key(head, name), pack(post)) for name, post in posts.items()]
        if mark:
            changes.append(Change(self._owed_key, b""))
        tags = await self.table.write(self.partition, changes)
        return Hold(tags[key], tags.get(self._owed_key, hold.owed))

    async def let_go(self, old: Tip, hold: Hold, cursor: Cursor, head: Head | None = None) -> str:
        """Clears the mark, replaces the head if given one, and returns the cursor's tag.

        Raises Conflict if more has become owed.
        """
        moved = Change(self._key(old.head, keys.CURSOR), pack(cursor), hold.cursor)
        changes = [moved, Change(self._owed_key, None, hold.owed)]
        changes += self._head_changes(old, head) if head else []
        return (await self.table.write(self.partition, changes))[moved.key]

    async def drop_cursor(self, life: str) -> None:
        await self.table.write(self.partition, [Change(keys.body(self.name, life) + keys.CURSOR, None)])

    async def drop_stray_mark(self, key: str) -> None:
        """Removes a mark that the head does not stand behind, as after a game is deleted."""
        mark = await self.table.get(self.partition, key)
        tip = await self.tip()
        if mark and not (tip and key in (self._owed_key, keys.mark(self.name, tip.head.due))):
            await self.table.write(self.partition, [Change(key, None, mark.tag)])

    async def list_in_team(self, head: Head, *, listed: bool = True) -> None:
        if head.place.team:
            team = keys.team(head.kind, head.place.team)
            entry = Change(f"{team}.{self.name}", b"" if listed else None)
            await retried(self.table.write)(keys.partition_of(team), [entry])
            for name in await listed_logs(self.table, team) if listed else ():
                if name != self.name:
                    await StoredLog(self.table, name)._meet_neighbour()

    @retried
    async def _meet_neighbour(self) -> None:
        """So that whoever reads this head learns that the Team's list has grown, without reading the list."""
        try:
            if tip := await self.tip():
                head = replace(tip.head, neighbours=tip.head.neighbours + 1)
                await self.table.write(self.partition, [Change(self.head_key, pack(head), tip.tag)])
        except Damaged:
            pass  # nobody can rely on such a head
        except Conflict as conflict:
            raise Unavailable("A game in this Team keeps changing.") from conflict

    async def sweep(self) -> None:
        """Deletes whatever belongs to a life of this log other than the present one."""
        async for page in pages(self.table, self.partition, keys.body(self.name)):
            tip = await self.tip()  # read after the page, so that a game begun meanwhile is spared
            spared = keys.body(self.name, tip.head.life) if tip else "~"
            dead = [Change(item.key, None) for item in page if not item.key.startswith(spared)]
            await write_all(self.table, self.partition, dead)

    def due_marks(self, head: Head | None) -> Sequence[str]:
        return [keys.mark(self.name, head.due)] if head and head.due else []

    def _head_changes(self, old: Tip | None, head: Head) -> list[Change]:
        changes = [Change(self.head_key, pack(head), old.tag if old else ABSENT)]
        was, now = self.due_marks(old.head if old else None), self.due_marks(head)
        if was != now:
            changes += [Change(key, None) for key in was] + [Change(key, b"") for key in now]
        return changes

    def _key(self, head: Head, part: str) -> str:
        return keys.body(self.name, head.life) + part

    def _post_key(self, head: Head, key: str) -> str:
        return self._key(head, keys.POSTS + keys.digest(key))
