"""What every store promises. Each test runs on SQLite and on Azurite."""

import asyncio
import random
from datetime import UTC, datetime, timedelta

import pytest
from msgspec import Raw, json
from msgspec.structs import replace

from bot.store import StoreError, open_store
from bot.store.errors import Conflict, Damaged, TooLarge
from bot.store.records import Head, Row
from bot.store.table import ABSENT, LARGEST_VALUE, PAGE, Change, pages, write_all
from tests.support.tally import HERE

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)
AWKWARD = ["a/b\\c#d?e", "it's' or 1 eq 1", "tab\tnul\0", "🎲" * 900, "", "x", "X", "x.y"]


async def append(log, tip, events="[]", **changes):
    head = tip.head if tip else Head("toy", HERE)
    head = replace(head, moves=head.moves + 1, **changes)
    return await log.advance(tip, head, Row(head.moves, f"id {head.moves}", NOON, Raw(events.encode())))


async def rows(log, after=0):
    return [row async for page in log.rows((await log.tip()).head, after) for row in page]


async def test_moves_come_back_in_order_after_reopening(each_store, store_spec):
    tip = None
    for n in range(12):
        tip = await append(each_store.log_of("toy", HERE.channel), tip, f"[{n}]")
    reopened = await open_store(store_spec, create=False)
    log = reopened.log_of("toy", HERE.channel)
    assert await log.tip() == tip._replace(owed="")  # only its writer knows the mark's tag
    assert [json.decode(row.events) for row in await rows(log, after=8)] == [[8], [9], [10], [11]]
    await reopened.close()


async def test_of_many_appends_at_one_place_exactly_one_holds(each_store):
    log = each_store.log_of("toy", HERE.channel)
    for expected in (1, 2):
        tip = await log.tip()
        results = await asyncio.gather(
            *(append(log, tip, f"[{n}]") for n in range(8)), return_exceptions=True
        )
        [winner] = [n for n, result in enumerate(results) if not isinstance(result, Conflict)]
        assert results[winner]._replace(owed="") == await log.tip()
        assert [json.decode(row.events) for row in await rows(log, expected - 1)] == [[winner]]


@pytest.mark.parametrize("failing", ["exists", "stale", "missing", "stale delete", "missing delete"])
async def test_a_write_that_fails_one_condition_changes_nothing(each_store, failing):
    table = each_store.table
    old = (await table.write("p", [Change("b", b"1")]))["b"]
    await table.write("p", [Change("b", b"2")])
    bad = {
        "exists": Change("b", b"3", ABSENT),
        "stale": Change("b", b"3", old),
        "missing": Change("x", b"3", old),
        "stale delete": Change("b", None, old),
        "missing delete": Change("x", None, old),
    }[failing]
    with pytest.raises(Conflict):
        await table.write("p", [Change("a", b"new"), bad, Change("c", b"new")])
    assert [item[:2] for item in await table.scan("p", "a", "z", 9)] == [("b", b"2")]


async def test_deleting_what_is_gone_does_not_fail_the_rest(each_store):
    await each_store.table.write("p", [Change("gone", None), Change("kept", b"")])
    assert (await each_store.table.get("p", "kept")).value == b""


async def test_a_value_may_be_far_larger_than_one_property_and_shrinks_cleanly(each_store):
    large = random.Random(1).randbytes(LARGEST_VALUE)
    for value in (large, large[:70_000], b"small"):
        await each_store.table.write("p", [Change("k", value)])
        assert (await each_store.table.get("p", "k")).value == value
    with pytest.raises(TooLarge, match="720,000"):
        await each_store.table.write("p", [Change("k", large + b"!")])


async def test_a_long_move_with_emoji_comes_back_whole(each_store):
    events = json.encode(["".join(random.Random(2).choices("🎲⛏aé", k=400_000))]).decode()
    log = each_store.log_of("toy", HERE.channel)
    await append(log, None, events)
    assert bytes((await rows(log))[0].events).decode() == events


async def test_a_scan_goes_past_one_page_and_keeps_to_its_range(each_store):
    wanted = [f"m.{n:04}" for n in range(PAGE + 3)]
    await write_all(each_store.table, "p", [Change(key, b"v") for key in ["l", *wanted, "n"]])
    await each_store.table.write("other", [Change("m.0001x", b"v")])
    assert [item.key async for page in pages(each_store.table, "p", "m.") for item in page] == wanted


async def test_any_channel_id_names_a_log_of_its_own(each_store):
    for channel in AWKWARD:
        await append(each_store.log_of("toy", channel), None, place=replace(HERE, channel=channel))
    assert sorted([(await log.tip()).head.place.channel for log in await each_store.logs()]) == sorted(
        AWKWARD
    )
    assert len(await each_store.logs_in_team("toy", HERE.team)) == len(AWKWARD)
    assert await each_store.logs_in_team("other", HERE.team) == []


async def test_a_move_leaves_its_marks_on_the_agenda(each_store):
    async def agenda(at):
        return [(mark.log, mark.posts) for mark in await each_store.agenda(at)]

    log = each_store.log_of("toy", HERE.channel)
    tip = await append(log, None, due=NOON)
    assert await agenda(NOON - timedelta(seconds=1)) == [(log.name, True)]
    assert await agenda(NOON) == [(log.name, True), (log.name, False)]
    await append(log, tip, due=NOON + timedelta(days=1))
    assert await agenda(NOON) == [(log.name, True)]
    assert await agenda(NOON + timedelta(days=2)) == [(log.name, True), (log.name, False)]


@pytest.mark.parametrize("lost", [1, 2, 3])
async def test_a_missing_move_is_noticed(each_store, lost):
    log, tip = each_store.log_of("toy", HERE.channel), None
    for _ in range(3):
        tip = await append(log, tip)
    await each_store.table.write(
        log.partition, [Change(f"log.{log.name}.{tip.head.life}.row.{lost:010}", None)]
    )
    with pytest.raises(Damaged, match=f"Move {lost} is missing"):
        await rows(log)


async def test_notes_keep_any_group_and_key_apart(each_store):
    for name in AWKWARD:
        await each_store.put_note("g", name, b"old")
        await each_store.put_note("g", name, name.encode())
        await each_store.put_note(name, "g", b"\xff")
    assert await each_store.notes("g") == {name: name.encode() for name in AWKWARD}
    assert await each_store.note("g", "") == b""
    for _ in range(2):
        await each_store.drop_note("g", "x")
    assert await each_store.note("g", "x") is None
    assert await each_store.notes("x") == {"g": b"\xff"}


async def test_the_first_to_add_a_note_wins(each_store):
    results = await asyncio.gather(*(each_store.add_note("g", "k", bytes([n])) for n in range(6)))
    assert set(results) == {await each_store.note("g", "k")}


async def test_a_store_that_does_not_exist_is_not_taken_for_an_empty_one(store_spec):
    with pytest.raises(StoreError, match=r"no store|does not exist"):
        await open_store(store_spec, create=False)
