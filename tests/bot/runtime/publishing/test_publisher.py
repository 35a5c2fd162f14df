import asyncio
import dataclasses
from datetime import timedelta

import pytest
from msgspec.structs import replace

from bot.chat.connector import Blocked, SendError, TryLater
from bot.runtime.publishing import lease, publisher
from bot.store import keys
from bot.store.copy_and_delete import delete_log
from bot.store.errors import Unavailable
from bot.store.table import Change
from tests.support.tally import HERE, TALLY, Added, AlarmSet, Said

THERE = replace(HERE, channel="19:there@thread.tacv2")


async def shown(bot, *commands, place=HERE):
    for command in commands:
        await bot.do(command, place)
    await bot.settle()


def hold_up(chat, words):
    """Calls with these words wait. Returns an event for the first one's arrival, and one that frees them."""
    arrived, free = asyncio.Event(), asyncio.Event()

    async def fault(place, text):
        if text == words:
            arrived.set()
            await free.wait()

    chat.fault = fault
    return arrived, free


async def test_posts_join_their_thread_and_are_updated_in_place(rig_on_each_store):
    chat, bot = rig_on_each_store.chat, await rig_on_each_store.instance()
    await shown(bot, Said("turn", "Turn 1"), Said("ballot", "0 votes", under="turn"))
    await shown(await rig_on_each_store.instance(), Said("ballot", "1 vote", under="turn"))
    assert chat.texts == ["Turn 1", "1 vote"]
    thread = chat.find("Turn 1").conversation
    assert chat.find("1 vote").conversation == thread
    assert await bot.publisher.conversation_of(TALLY, HERE.channel, "ballot") == thread
    assert await bot.publisher.conversation_of(TALLY, HERE.channel, "never") == ""
    assert await bot.store.agenda(rig_on_each_store.now) == []


async def test_posts_owed_at_a_crash_are_merged_and_sent_by_the_next_instance(rig_on_each_store):
    crashed = await rig_on_each_store.instance(publishes=False)
    await shown(crashed, Said("turn", "Turn 1"))
    for _ in range(60):  # past a snapshot, so the publisher must start from before it
        await crashed.do(Added(1))
    await crashed.do(Said("news", "News", under="turn"))
    await (await rig_on_each_store.instance()).settle()
    assert [text for _, _, text in rig_on_each_store.chat.calls] == ["Turn 1", "Total 60", "News"]


async def test_an_unchanged_card_and_a_mere_update_of_nothing_are_not_sent(rig):
    bot = await rig.instance(publishes=False)
    await shown(bot, Said("a", "Same"), Said("b", "Never", update_only=True))
    await shown(bot, Said("a", "Same"), Said("c", "Open"), Said("c", "Closed", update_only=True))
    assert [text for _, _, text in rig.chat.calls] == ["Same", "Closed"]


async def test_a_damaged_cursor_strands_no_card_and_repeats_none(rig_on_each_store):
    bot = await rig_on_each_store.instance()
    await shown(bot, Said("turn", "Turn"), Said("ballot", "0", under="turn"))
    log = bot.store.log_of(TALLY.kind, HERE.channel)
    key = keys.body(log.name, (await log.tip()).head.life) + keys.CURSOR
    await log.table.write(log.partition, [Change(key, b"junk")])
    await shown(bot, Said("ballot", "1", under="turn"))
    assert [text for _, _, text in rig_on_each_store.chat.calls] == ["Turn", "0", "1"]
    assert not await log.owes_posts()


async def test_a_deleted_card_is_posted_again_in_its_thread(rig):
    bot = await rig.instance()
    await shown(bot, Said("turn", "Turn"), Said("ballot", "0", under="turn"))
    rig.chat.delete("0")
    await shown(bot, Said("ballot", "1", under="turn"))
    await shown(bot, Said("ballot", "2", under="turn"))
    assert rig.chat.texts == ["Turn", "2"]
    assert rig.chat.find("2").conversation == rig.chat.find("Turn").conversation


async def test_when_a_thread_is_deleted_its_posts_go_on_together_in_a_new_one(rig):
    bot = await rig.instance()
    await shown(bot, Said("turn", "Turn"))
    rig.chat.deleted_threads.add(rig.chat.find("Turn").conversation)
    rig.chat.delete("Turn")
    await shown(bot, Said("a", "A", under="turn"), Said("b", "B", under="turn"), Said("turn", "Turn again"))
    assert len({rig.chat.find(text).conversation for text in ("A", "B", "Turn again")}) == 1


async def test_a_group_chat_has_no_threads(rig):
    chat = replace(HERE, channel="19:chat@thread.v2", scope="groupChat", team="")
    await shown(await rig.instance(), Said("turn", "Turn"), Said("a", "A", under="turn"), place=chat)
    assert [message.conversation for message in rig.chat.messages.values()] == [chat.channel] * 2


@pytest.mark.parametrize("words", ["undrawable", "too big"])
async def test_a_card_that_cannot_be_shown_gets_a_stand_in_and_holds_nothing_up(rig, words):
    async def fault(place, text):
        if text == "too big":
            raise SendError("413")

    rig.chat.fault = fault
    bot = await rig.instance()
    await shown(bot, Said("a", words), Said("b", "Next"))
    assert "couldn't show" in rig.chat.texts[0]
    await shown(bot, Said("a", "Mended"))
    assert rig.chat.texts == ["Mended", "Next"]


async def test_a_move_whose_posts_cannot_be_listed_holds_nothing_up(rig):
    game = dataclasses.replace(TALLY, posts=lambda b, e, a: TALLY.posts(b, e, a) if 1 / (a.total - 1) else [])
    await shown(await rig.instance(game), Added(1), Added(1))
    assert rig.chat.texts == ["Total 2"]


@pytest.mark.parametrize("error", [SendError("500"), TryLater("502")])
async def test_a_passing_refusal_does_not_cost_the_card(rig, error):
    rig.chat.fail(error)
    await shown(await rig.instance(), Added(1))
    assert rig.chat.texts == ["Total 1"]


@pytest.mark.parametrize("error", [SendError("500"), TryLater("502")])
async def test_posts_stay_owed_while_teams_refuses_everything(rig, error):
    bot = await rig.instance()
    rig.chat.fail(*[error] * 999)
    await shown(bot, Said("a", "A"), Said("b", "B"))
    rig.chat.fail()
    await bot.settle()
    assert rig.chat.texts == ["A", "B"]


async def test_a_removed_bot_stops_posting_and_reminding_until_it_is_added_to_the_team_again(
    rig_on_each_store,
):
    rig, bot = rig_on_each_store, await rig_on_each_store.instance(publishes=False)
    rig.chat.fail(Blocked("403"))
    await shown(bot, Added(1), AlarmSet(rig.now + timedelta(hours=1)))
    rig.pass_time(days=1)
    assert await bot.store.agenda(rig.now) == []
    await bot.runner.seen(replace(THERE, service_url="http://127.0.0.1:2/"))
    await bot.wake_due()
    await bot.settle()
    assert rig.chat.texts == ["Total 1", "Ring"]
    assert rig.chat.calls[-1][1].service_url == "http://127.0.0.1:2/"


async def test_seeing_a_channel_that_has_not_changed_writes_nothing(rig):
    bot = await rig.instance()
    await shown(bot, Added(1))
    bot.table.requests.clear()
    await bot.runner.seen(HERE)
    assert "write" not in bot.table.requests


async def test_a_channel_that_hangs_holds_up_no_other(rig):
    bot = await rig.instance()
    stuck, free = hold_up(rig.chat, "Stuck")
    await bot.do(Said("a", "Stuck"))
    await stuck.wait()
    await bot.do(Said("a", "Free"), THERE)
    while not rig.chat.texts:
        await asyncio.sleep(0.01)
    assert rig.chat.texts == ["Free"]
    free.set()


async def test_the_lease_holder_also_sends_what_other_instances_store_meanwhile(rig_on_each_store):
    rig = rig_on_each_store
    one, other = await rig.instance(), await rig.instance()
    arrived, free = hold_up(rig.chat, "Total 1")
    await one.do(Added(1))
    await arrived.wait()
    await shown(other, Added(1))
    free.set()
    await one.publisher.settle()
    assert [text for _, _, text in rig.chat.calls] == ["Total 1", "Total 2"]
    assert rig.chat.texts == ["Total 2"]


async def test_instances_that_race_post_each_card_once(rig_on_each_store):
    bots = [await rig_on_each_store.instance() for _ in range(3)]
    await asyncio.gather(*(shown(bots[n % 3], Said(str(n), str(n)), Added(1)) for n in range(9)))
    assert sorted(rig_on_each_store.chat.texts) == [*"012345678", "Total 9"]


async def test_a_holder_cut_off_from_the_store_gives_up_before_another_takes_over(rig, monkeypatch):
    monkeypatch.setattr(lease, "LEASE", 1.2)
    monkeypatch.setattr(lease, "_CLOCK_SKEW", 0.3)
    one, other = await rig.instance(), await rig.instance()
    arrived, _ = hold_up(rig.chat, "Total 1")
    await one.do(Added(1))
    await arrived.wait()

    async def down(name, arguments, request):
        raise Unavailable("down")

    one.table.fault, rig.chat.fault = down, None
    await one.publisher.settle()
    while not rig.chat.texts:
        await other.settle()
        await asyncio.sleep(0.05)
    assert rig.chat.texts == ["Total 1"]


async def test_lost_answers_from_the_store_post_nothing_twice(rig_on_each_store):
    bot = await rig_on_each_store.instance(publishes=False)
    for key in "ab":
        await bot.do(Said(key, key))
    writes = []

    async def every_other(name, arguments, request):
        result = await request()
        if name == "write" and (writes.append(name) or len(writes) % 2):
            raise Unavailable("no answer")
        return result

    bot.table.fault = every_other
    await bot.settle()
    await bot.settle()
    assert rig_on_each_store.chat.texts == ["a", "b"]
    assert await bot.store.agenda(rig_on_each_store.now) == []


async def test_a_stop_hands_on_what_it_could_not_send(rig, monkeypatch):
    monkeypatch.setattr(publisher, "_GRACE", 0.01)
    one = await rig.instance()
    arrived, _ = hold_up(rig.chat, "Total 1")
    await one.do(Added(1))
    await arrived.wait()
    await one.stop()
    rig.chat.fault = None
    await (await rig.instance()).settle()
    assert rig.chat.texts == ["Total 1"]


async def test_a_game_deleted_in_mid_post_leaves_nothing_behind(rig_on_each_store):
    bot = await rig_on_each_store.instance()
    arrived, free = hold_up(rig_on_each_store.chat, "Total 1")
    await bot.do(Added(1))
    await arrived.wait()
    log = bot.store.log_of("tally", HERE.channel)
    await delete_log(log)
    free.set()
    await bot.settle()
    assert await log.table.scan(log.partition, "", "~", 9) == []


async def test_twelve_votes_in_two_seconds_make_at_most_three_updates(rig):
    bot = await rig.instance(paced=True)
    await shown(bot, Added(0))
    start = asyncio.get_running_loop().time()
    for n in range(12):
        await asyncio.sleep(start + n / 6 - asyncio.get_running_loop().time())
        await bot.do(Added(1))
    await bot.settle()
    assert (
        1 < rig.chat.find("Total 12").updates <= 3
    )  # more than one: the first vote did not wait for the rest


async def test_a_moot_post_cancels_an_unsent_one_and_updates_a_sent_one(rig):
    bot = await rig.instance(publishes=False)
    await shown(bot, Said("sent", "Draft 1"))
    await shown(
        bot, Said("unsent", "Draft 2"), Said("unsent", "Done 2", moot=True), Said("sent", "Done 1", moot=True)
    )
    assert rig.chat.texts == ["Done 1"]


async def play_turns(bot, numbers, rules=()):
    for n in numbers:
        await bot.do(Said(f"turn {n}", f"Turn {n}", fleeting=True))
        await bot.do(Said(f"ballot {n}", f"Ballot {n}", under=f"turn {n}", fleeting=True))
        if n in rules:
            await bot.do(Said(f"rule {n}", f"Rule {n}", under=f"turn {n}"))


async def test_far_behind_the_live_thread_goes_first_and_only_fleeting_posts_are_dropped(rig):
    crashed = await rig.instance(publishes=False)
    await shown(crashed, Said("ballot 0", "Open"))
    await play_turns(crashed, range(30), rules=(3, 7))
    await (bot := await rig.instance(paced=True)).settle()
    assert [text for *_, text in rig.chat.calls[1:]] == [
        "Turn 29",
        "Ballot 29",
        "Ballot 0",
        "Rule 3",
        "Rule 7",
    ]
    assert await bot.store.agenda(rig.now) == []


async def test_a_little_behind_everything_is_sent_in_order(rig):
    await play_turns(await rig.instance(publishes=False), range(3))
    await (await rig.instance(paced=True)).settle()
    assert rig.chat.texts == [f"{card} {n}" for n in range(3) for card in ("Turn", "Ballot")]


async def test_a_new_move_overtakes_a_backlog_and_the_backlog_still_arrives_once(rig):
    await play_turns(await rig.instance(publishes=False), range(9), rules=range(8))
    bot = await rig.instance(paced=True)
    arrived, free = hold_up(rig.chat, "Rule 1")
    await bot.start()
    await arrived.wait()
    await bot.do(Said("turn 9", "Turn 9", fleeting=True))
    free.set()
    await bot.settle()
    assert rig.chat.texts[:5] == ["Turn 8", "Ballot 8", "Rule 0", "Rule 1", "Turn 9"]
    assert [text for text in rig.chat.texts if "Rule" in text] == [f"Rule {n}" for n in range(8)]
