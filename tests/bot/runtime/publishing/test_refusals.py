"""Teams answers 500, or refuses one card whatever is tried."""

import asyncio

import pytest

from bot.chat.connector import Faulted, SendError, TryLater
from bot.runtime.publishing import outbox, publisher
from bot.store import open_store
from bot.store.copy_and_delete import copy_log
from tests.support.tally import HERE, TALLY, Added, Rig, Said


async def shown(bot, *commands):
    for command in commands:
        await bot.do(command)
    await bot.settle()


def refuse(chat, *words, error=Faulted):
    async def fault(place, text):
        if any(each in text for each in words):
            raise error("No.")

    chat.fault = fault


@pytest.mark.parametrize("faults", range(1, 16))
async def test_every_card_arrives_once_however_many_faults_come_in_a_row(rig, faults):
    bot = await rig.instance(publishes=False)
    await shown(bot, Said("turn", "Turn"), Said("ballot", "0 votes", under="turn"))
    rig.chat.fail(*[Faulted("500")] * faults)
    await shown(bot, Said("ballot", "1 vote"), Said("rule", "Rule", under="turn"), Said("next", "Next"))
    for _ in range(3):
        await bot.settle()
    assert sorted(rig.chat.texts) == ["1 vote", "Next", "Rule", "Turn"]
    assert rig.chat.find("Rule").conversation == rig.chat.find("Turn").conversation
    assert await bot.store.agenda(rig.now) == []


@pytest.mark.parametrize("error", [Faulted, SendError])
async def test_a_refused_card_holds_up_no_other_and_arrives_after_a_restart(rig_on_each_store, error):
    rig, bot = rig_on_each_store, await rig_on_each_store.instance(publishes=False)
    refuse(rig.chat, "Rule", "couldn't show", error=error)
    await shown(bot, Said("turn", "Turn"), Said("rule", "Rule", under="turn"), *[Added(1)] * 55)
    await shown(bot, Added(1))
    assert rig.chat.texts == ["Turn", "Total 56"]
    await bot.stop()
    rig.chat.fault = None
    await (await rig.instance()).settle()
    assert rig.chat.texts == ["Turn", "Total 56", "Rule"]
    assert rig.chat.find("Rule").conversation == rig.chat.find("Turn").conversation
    assert await bot.store.agenda(rig.now) == []


async def test_cards_that_always_draw_a_gateway_error_hold_the_channel_only_for_a_while(rig):
    bot = await rig.instance(publishes=False)
    refuse(rig.chat, "Rule", error=TryLater)
    await shown(bot, Said("1", "Rule 1"), Said("2", "Rule 2"), Said("next", "Next"))
    for _ in range(4):
        await bot.settle()
    assert rig.chat.texts == ["Next"]
    rig.chat.fault = None
    await bot.settle()
    assert rig.chat.texts == ["Next", "Rule 1", "Rule 2"]


async def test_a_long_outage_keeps_the_cards_in_order(rig):
    bot = await rig.instance(publishes=False)
    refuse(rig.chat, "", error=TryLater)
    await shown(bot, *(Said(key, key) for key in "abcd"))
    for _ in range(9):
        await bot.settle()
    rig.chat.fault = None
    await bot.settle()
    assert rig.chat.texts == [*"abcd"]


async def test_a_notice_keeps_a_new_cards_place_and_a_card_that_works_is_left_standing(rig):
    bot = await rig.instance(publishes=False)
    await shown(bot, Said("ballot", "0 votes"))
    refuse(rig.chat, "1 vote", "Rule")
    await shown(bot, Said("ballot", "1 vote"), Said("rule", "Rule"), Said("next", "Next"))
    await bot.settle()
    assert [text[:15] for text in rig.chat.texts] == ["0 votes", "I couldn't show", "Next"]
    rig.chat.fault = None
    await bot.settle()
    assert rig.chat.texts == ["1 vote", "Rule", "Next"]


@pytest.mark.parametrize(("flag", "texts"), [("update_only", ["Closed"]), ("moot", [])])
async def test_a_later_post_takes_the_place_of_a_refused_one(rig, flag, texts):
    bot = await rig.instance(publishes=False)
    refuse(rig.chat, "")
    await shown(bot, Said("a", "Open"))
    rig.chat.fault = None
    await shown(bot, Said("a", "Closed", **{flag: True}))
    assert (rig.chat.texts, await bot.store.agenda(rig.now)) == (texts, [])


async def test_an_update_that_took_effect_despite_its_fault_can_be_undone(rig):
    bot = await rig.instance(publishes=False)
    await shown(bot, Said("a", "Before"))
    refuse(rig.chat, "After")
    await shown(bot, Said("a", "After"))
    rig.chat.find("Before").text = "After"
    await shown(bot, Said("a", "Before"))
    assert rig.chat.texts == ["Before"]


async def test_a_backup_still_owes_a_refused_card(rig, tmp_path):
    bot = await rig.instance(publishes=False)
    refuse(rig.chat, "")
    await shown(bot, Said("a", "A"))
    restored = Rig(f"sqlite:{tmp_path / 'restored.db'}")
    store = await open_store(restored.spec)
    await copy_log(*(s.log_of(TALLY.kind, HERE.channel) for s in (bot.store, store)), overwrite=False)
    await store.close()
    await (await restored.instance()).settle()
    await restored.close()
    assert restored.chat.texts == ["A"]


async def test_new_cards_do_not_wait_for_a_retry_or_cause_one(rig, monkeypatch):
    monkeypatch.setattr(outbox, "_FIRST_BACK_OFF", 0)
    monkeypatch.setattr(publisher, "_FIRST_RETRY", 60)
    bot = await rig.instance(paced=True)
    refuse(rig.chat, "Rule")
    await shown(bot, Said("rule", "Rule"))
    before = len(rig.chat.calls)
    await shown(bot, Said("next", "Next"))
    assert [text for *_, text in rig.chat.calls[before:]] == ["Next"]


async def test_a_refused_card_is_tried_again_with_nobody_playing(rig, monkeypatch):
    monkeypatch.setattr(outbox, "_FIRST_BACK_OFF", 0)
    monkeypatch.setattr(publisher, "_FIRST_RETRY", 0.1)
    rig.chat.fail(*[Faulted("500")] * 6)
    await (await rig.instance(paced=True)).do(Said("rule", "Rule"))
    async with asyncio.timeout(30):
        while rig.chat.texts != ["Rule"]:
            await asyncio.sleep(0.02)
