import asyncio
import dataclasses
from datetime import timedelta
from itertools import pairwise

from msgspec.structs import replace

from bot.runtime import scheduler
from bot.store import keys
from bot.store.table import Change
from tests.support.tally import HERE, TALLY, Added, AlarmSet, Rang


def in_an_hour(rig):
    return AlarmSet(rig.now + timedelta(hours=1))


async def test_a_game_is_woken_once_whichever_instances_look(rig_on_each_store):
    rig, woken = rig_on_each_store, []

    async def wake(state):
        woken.append(state)
        return Rang()

    await (await rig.instance()).do(in_an_hour(rig))
    bots = [await rig.instance(dataclasses.replace(TALLY, wake=wake)) for _ in range(3)]
    rig.pass_time(minutes=59)
    await bots[0].wake_due()
    assert woken == []
    for _ in range(2):
        rig.pass_time(minutes=1)
        await asyncio.gather(*(bot.wake_due() for bot in bots))
    await asyncio.gather(*(bot.settle() for bot in bots))
    assert (len(woken), rig.chat.texts) == (1, ["Ring"])


async def test_a_wake_that_finds_nothing_or_fails_backs_off_from_three_seconds_to_a_minute(rig):
    woken = []

    async def wake(state):
        woken.append(rig.now)
        return 1 / 0 if len(woken) == 2 else None

    bot = await rig.instance(dataclasses.replace(TALLY, wake=wake))
    await bot.do(AlarmSet(rig.now))
    for _ in range(72):
        await bot.wake_due()
        rig.pass_time(seconds=3)
    assert [(b - a).seconds for a, b in pairwise(woken)] == [3, 6, 12, 24, 48, 60, 60]


async def test_a_wake_that_a_move_overtakes_is_decided_afresh(rig):
    async def wake(state):
        await bot.do(in_an_hour(rig))
        return Rang()

    bot = await rig.instance(dataclasses.replace(TALLY, wake=wake))
    await bot.do(AlarmSet(rig.now))
    await bot.wake_due()
    assert (await bot.state()).rings == 0
    await bot.settle()
    assert len(await bot.store.agenda(rig.now + timedelta(hours=1))) == 1


async def test_idle_games_add_nothing_to_a_look_at_the_agenda(rig):
    bot = await rig.instance()
    for n in range(30):
        await bot.do(in_an_hour(rig) if n % 2 else Added(1), replace(HERE, channel=str(n)))
    await bot.settle()
    bot.table.requests.clear()
    await bot.wake_due()
    assert bot.table.requests == ["scan"] * len(keys.PARTITIONS)


async def test_marks_that_no_game_stands_behind_are_cleared(rig_on_each_store):
    rig, bot = rig_on_each_store, await rig_on_each_store.instance()
    log = bot.store.log_of("tally", HERE.channel)
    await log.table.write(log.partition, [Change(keys.mark(log.name, at), b"") for at in (None, rig.now)])
    await bot.wake_due()
    await bot.settle()
    assert await bot.store.agenda(rig.now) == []


async def test_a_started_runtime_wakes_and_posts_with_nobody_clicking(rig, monkeypatch):
    monkeypatch.setattr(scheduler, "POLL", 0.01)
    await (await rig.instance(publishes=False)).do(in_an_hour(rig))
    await (await rig.instance()).start()
    rig.pass_time(hours=1)
    async with asyncio.timeout(30):
        while not rig.chat.texts:
            await asyncio.sleep(0.01)
    assert rig.chat.texts == ["Ring"]


async def test_an_unreadable_game_is_not_read_at_every_poll_and_stays_due_for_a_newer_release(rig):
    newer = await rig.instance()
    await newer.do(AlarmSet(rig.now))
    await newer.settle()
    older = await rig.instance(dataclasses.replace(TALLY, events=Added))
    await older.wake_due()
    older.table.requests.clear()
    await older.wake_due()
    assert older.table.requests == ["scan"] * len(keys.PARTITIONS)
    await newer.wake_due()
    assert (await newer.state()).rings == 1
