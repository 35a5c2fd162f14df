"""The machine's clock is set back or forward."""

import asyncio
import time

import pytest
from msgspec.structs import replace

from bot.runtime.publishing import lease, publisher
from bot.store.records import Cursor
from tests.support.tally import HERE, TALLY, Added, Said


@pytest.fixture
def step(monkeypatch):
    real = time.time
    return lambda seconds: monkeypatch.setattr(time, "time", lambda: real() + seconds)


async def arrives(rig, bot, text):
    async with asyncio.timeout(30):  # far less than the step
        while text not in rig.chat.texts:
            await bot.settle()
            await asyncio.sleep(0.02)


def hang(chat):
    arrived, free = asyncio.Event(), asyncio.Event()

    async def fault(place, text):
        chat.fault = None
        arrived.set()
        await free.wait()

    chat.fault = fault
    return arrived, free


@pytest.mark.parametrize("restart", [False, True])
async def test_cards_keep_coming_after_a_step_back(rig, step, restart):
    bot = await rig.instance(paced=True)
    for n in range(7):
        await bot.do(Said(str(n), str(n)))
    await bot.settle()
    for n in range(45):  # enough for the tenant's limit to count
        await bot.outbox.send(replace(HERE, channel=str(n)), "", {"fallbackText": "reply"})
    step(-120)
    bot = await rig.instance(paced=True) if restart else bot
    await bot.do(Added(1))
    await arrives(rig, bot, "Total 1")


async def test_what_a_stop_hands_on_is_sent_after_a_step_back(rig, step, monkeypatch):
    monkeypatch.setattr(publisher, "_GRACE", 0.01)
    one, (arrived, _) = await rig.instance(), hang(rig.chat)
    await one.do(Added(1))
    await arrived.wait()
    await one.stop()
    step(-120)
    await (await rig.instance()).settle()
    assert rig.chat.texts == ["Total 1"]


@pytest.mark.parametrize("lasts", [0.3, None], ids=["this release", "0.1.0"])
async def test_a_dead_holders_lease_runs_out_after_a_step_back(rig_on_each_store, step, monkeypatch, lasts):
    monkeypatch.setattr(lease, "LEASE", 1.0)
    monkeypatch.setattr(lease, "_CLOCK_SKEW", -30)  # so that a slow machine cuts no round short
    rig, bot = rig_on_each_store, await rig_on_each_store.instance(publishes=False)
    await bot.do(Added(1))
    log = bot.store.log_of(TALLY.kind, HERE.channel)
    dead = Cursor(holder="dead", until=time.time() + 0.3, lasts=lasts)
    await log.hold((await log.tip()).head, lease.Hold("", ""), dead, {}, mark=True)
    step(-120)
    await arrives(rig, bot, "Total 1")


async def test_a_step_forward_takes_no_lease_from_a_live_holder(rig_on_each_store, step):
    rig = rig_on_each_store
    one, other, (arrived, free) = await rig.instance(), await rig.instance(), hang(rig.chat)
    await one.do(Added(1))
    await arrived.wait()
    step(3600)
    await other.settle()
    free.set()
    await one.settle()
    assert rig.chat.texts == ["Total 1"]
