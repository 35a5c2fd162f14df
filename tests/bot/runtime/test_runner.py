import asyncio
import dataclasses
import secrets

import pytest
from msgspec import Struct, json
from msgspec.structs import replace

from bot.runtime import Runner, StorageFailure
from bot.runtime.replica import SNAPSHOT_EVERY
from bot.store import keys, opened
from bot.store.copy_and_delete import copy_log, delete_log
from bot.store.errors import Unavailable
from bot.store.table import Change
from engine.dice import ChainDice
from tests.support.tally import HERE, TALLY, Added, Said, Tally

THERE = replace(HERE, channel="19:there@thread.tacv2")


class Totals:
    def __init__(self):
        self.seen = []

    def add(self, at, events, state):
        self.seen.append(state.total)


async def overwrite(runtime, part, value):
    log = runtime.store.log_of("tally", HERE.channel)
    key = keys.body(log.name, (await log.tip()).head.life) + part if part else log.head_key
    if callable(value):
        value = value((await log.table.get(log.partition, key)).value)
    await log.table.write(log.partition, [Change(key, value)])


def counting(game):
    """The game, and a list that grows with each event evolved."""
    evolved = []
    return dataclasses.replace(game, evolve=lambda s, e: evolved.append(e) or game.evolve(s, e)), evolved


async def test_a_warm_move_is_one_request_and_survives_a_restart(rig_on_each_store):
    bot = await rig_on_each_store.instance(publishes=False)
    await bot.do(Added(1))
    bot.table.requests.clear()
    for _ in range(SNAPSHOT_EVERY + 1):
        outcome = await bot.do(Added(2))
    assert bot.table.requests == ["write"] * (SNAPSHOT_EVERY + 1)
    assert await (await rig_on_each_store.instance()).state() == outcome.state == Tally(103)


async def test_reading_refusing_and_doing_nothing_write_nothing(rig):
    bot = await rig.instance()
    assert await bot.state() == Tally()
    assert (await bot.do(None)).events == ()
    assert "below nothing" in str((await bot.do(Added(-1))).refusal)
    assert "write" not in bot.table.requests
    assert await bot.runner.place_of(TALLY, HERE.channel) is None


async def test_instances_that_race_lose_no_move(rig_on_each_store):
    bots = [await rig_on_each_store.instance(publishes=False) for _ in range(3)]
    outcomes = await asyncio.gather(*(bot.do(Added(1)) for bot in bots for _ in range(8)))
    assert sorted(outcome.state.total for outcome in outcomes) == [*range(1, 25)]


async def test_an_instance_catches_up_before_it_refuses(rig):
    one, other = await rig.instance(), await rig.instance()
    await one.do(Added(1))
    await other.do(Added(5))
    assert (await one.do(Added(-6))).state.total == 0


async def test_a_repeated_command_gives_its_first_events_on_any_instance(rig):
    one, other = await rig.instance(), await rig.instance()
    await one.do(Added(7), id="twice")
    for _ in range(SNAPSHOT_EVERY + 5):
        await one.do(Added(1))
    for bot in (one, other):
        outcome = await bot.do(Added(8), id="twice")
        assert (outcome.repeated, outcome.events, outcome.state.total) == (True, (Added(7),), 62)


@pytest.mark.parametrize("lands", ["at once", "never", "late"])
async def test_a_write_with_no_answer_counts_once(rig_on_each_store, lands):
    bot = await rig_on_each_store.instance()
    await bot.do(Added(1))
    await bot.settle()
    delayed = []

    async def fault(name, arguments, request):
        if name == "write" and not delayed:
            delayed.append(request)
            if lands == "at once":
                await request()
            raise Unavailable("no answer")
        if name == "write" and lands == "late":
            bot.table.fault = None
            await delayed[0]()
        return await request()

    bot.table.fault = fault
    outcome = await bot.do(Added(1))
    await bot.settle()
    assert (outcome.state.total, outcome.repeated, outcome.events) == (2, False, (Added(1),))
    assert rig_on_each_store.chat.texts == ["Total 2"]


@pytest.mark.parametrize("hangs", [False, True])
async def test_with_the_store_down_the_player_hears_what_is_known(rig, hangs):
    bot = await rig.instance(publishes=False)
    await bot.do(Added(1))
    warm = Runner(bot.store, [TALLY], clock=lambda: rig.now, patience=0.3)
    cold = Runner(bot.store, [TALLY], clock=lambda: rig.now, patience=0.3)
    await warm.state(TALLY, HERE.channel)

    async def down(name, arguments, request):
        await asyncio.sleep(60 * hangs)
        raise Unavailable("down")

    bot.table.fault = down
    with pytest.raises(StorageFailure, match="may not have been saved"):
        await warm.run(TALLY, HERE, "x", Added(1))
    with pytest.raises(StorageFailure, match="was not saved"):
        await cold.run(TALLY, HERE, "x", Added(1))
    with pytest.raises(StorageFailure, match="can't reach"):
        await warm.state(TALLY, HERE.channel)
    bot.table.fault = None
    assert (await bot.do(Added(1), id="x")).state.total == 2


async def test_a_move_that_cannot_be_stored_or_replayed_is_not_stored(rig):
    bot = await rig.instance()
    with pytest.raises(StorageFailure, match="too large"):
        await bot.do(Said("k", secrets.token_hex(800_000)))
    with pytest.raises(StorageFailure, match="broken characters"):
        await bot.do(Said("k", "\ud83d"))
    with pytest.raises(ValueError, match="Expected `int`"):
        await bot.do(Added(1.5))
    assert await bot.store.logs() == []


@pytest.mark.parametrize(
    ("part", "value", "words"),
    [
        (keys.row(2), b"\x00junk", "Move 2 is damaged"),
        (keys.row(2), b"xjunk", "Move 2 is damaged"),
        (keys.row(2), None, "Move 2 is missing"),
        (keys.row(2), lambda row: row.replace(b"Added", b"Novel"), "Move 2 is damaged, or from a newer"),
        (keys.row(2), b'{"format":99,"all":"new"}', "Move 2 was written by a newer release"),
        ("", b"{", "head of the log is damaged"),
    ],
)
async def test_a_bad_row_stops_that_game_and_no_other(rig_on_each_store, part, value, words):
    first = await rig_on_each_store.instance(publishes=False)
    for place in (HERE, HERE, HERE, THERE):
        await first.do(Added(1), place)
    await overwrite(first, part, value)
    bot = await rig_on_each_store.instance()
    for attempt in (bot.state(), bot.do(Added(1)), bot.runner.fold(TALLY, HERE.channel, Totals)):
        with pytest.raises(StorageFailure, match=words):
            await attempt
    await bot.runner.seen(THERE)
    assert await bot.runner.channels_of(TALLY, HERE.team) == [THERE]
    await bot.do(Added(1), THERE)
    await bot.settle()
    assert rig_on_each_store.chat.texts == ["Total 2"]


async def test_a_restart_replays_only_what_follows_the_snapshot(rig_on_each_store):
    first = await rig_on_each_store.instance(publishes=False)
    for _ in range(2 * SNAPSHOT_EVERY + 3):
        await first.do(Added(1))
    game, evolved = counting(TALLY)
    assert (await (await rig_on_each_store.instance(game)).state()).total == 103
    assert len(evolved) == 3


@pytest.mark.parametrize("bad", [b"junk", lambda old: old.replace(b'"total":100', b'"total":"?"')])
async def test_an_unreadable_snapshot_is_rebuilt_from_the_log(rig, bad):
    first = await rig.instance(publishes=False)
    for _ in range(2 * SNAPSHOT_EVERY + 3):
        await first.do(Added(1))
    await overwrite(first, keys.snapshot(100), bad)
    assert (await (await rig.instance(publishes=False)).do(Added(1))).state.total == 104
    game, evolved = counting(TALLY)
    assert (await (await rig.instance(game)).state()).total == 104
    assert evolved == []


async def test_a_snapshot_of_another_shape_is_ignored_even_though_it_would_decode(rig):
    first = await rig.instance(publishes=False)
    for _ in range(SNAPSHOT_EVERY):
        await first.do(Added(1))

    class Tally(Struct, frozen=True):
        total: int = 0
        moves: int = 0

    later = dataclasses.replace(
        TALLY, initial=Tally(), evolve=lambda s, e: Tally(s.total + e.amount, s.moves + 1)
    )
    assert await (await rig.instance(later)).state() == Tally(50, 50)


async def test_the_cache_is_bounded_and_forgets_nothing(rig):
    runner = Runner((await rig.instance()).store, [TALLY], clock=lambda: rig.now, cached_games=2)
    places = [replace(HERE, channel=str(n)) for n in range(6)]
    for turn in "ab":
        outcomes = await asyncio.gather(*(runner.run(TALLY, place, turn, Added(1)) for place in places))
    assert [outcome.state.total for outcome in outcomes] == [2] * 6
    assert len(runner._in_use) == 2


async def test_a_fold_grows_with_the_log_and_starts_over_with_it(rig):
    one, other = await rig.instance(publishes=False), await rig.instance(publishes=False)
    assert (await one.runner.fold(TALLY, HERE.channel, Totals)).seen == []
    for _ in range(70):
        await other.do(Added(1))
    folds = await asyncio.gather(*(one.runner.fold(TALLY, HERE.channel, Totals) for _ in range(2)))
    await other.do(Added(1))
    assert await one.runner.fold(TALLY, HERE.channel, Totals) is folds[0] is folds[1]
    assert folds[0].seen == [*range(1, 72)]
    await delete_log(other.store.log_of("tally", HERE.channel))
    await one.do(Added(5))
    assert (await one.runner.fold(TALLY, HERE.channel, Totals)).seen == [5]


async def test_instances_share_one_dice_secret_which_no_row_holds(rig):
    used = []

    def dice(secret, log):
        used.append(secret)
        return ChainDice(secret, log)

    for place in (HERE, HERE, THERE):
        bot = await rig.instance(dice=dice)
        await bot.do(Added(1), place)
    assert used[0] == used[1] != used[2]
    log = bot.store.log_of("tally", HERE.channel)
    body = await log.table.scan(log.partition, "log.", "log.~", 99)
    assert body and not any(json.encode(used[0]) in item.value for item in body)
    assert repr(used[0]) not in repr(await log.tip())


async def test_an_activity_that_names_no_team_does_not_unsay_it(rig):
    bot = await rig.instance()
    for place in (replace(HERE, team=""), HERE, replace(HERE, team="")):
        await bot.do(Added(1), place)
    assert await bot.runner.channels_of(TALLY, HERE.team) == [HERE]


async def test_one_read_lists_a_teams_game_and_one_begun_or_restored_elsewhere_is_never_missed(
    rig_on_each_store, tmp_path
):
    one, other = [await rig_on_each_store.instance(publishes=False) for _ in range(2)]

    async def listed():
        one.table.requests.clear()
        places = await one.runner.channels_of(TALLY, HERE.team)
        return {place.channel for place in places}, one.table.requests

    assert await listed() == (set(), ["scan"])
    await other.do(Added(1))
    for _ in range(2):
        await listed()
    assert await listed() == ({HERE.channel}, ["get"])
    await other.do(Added(1), THERE)
    await other.do(Added(1))  # from a head that it read before its neighbour began
    assert (await listed())[0] == {HERE.channel, THERE.channel}

    there = other.store.log_of("tally", THERE.channel)
    async with opened(f"sqlite:{tmp_path / 'backup.db'}", create=True) as backup:
        await copy_log(there, backup.log(there.name), overwrite=False)
        await delete_log(there)
        late = await rig_on_each_store.instance(publishes=False)  # its list never had the deleted one
        for _ in range(3):
            assert await late.runner.channels_of(TALLY, HERE.team) == [HERE]
        await copy_log(backup.log(there.name), there, overwrite=False)
    assert len(await late.runner.channels_of(TALLY, HERE.team)) == 2


async def test_a_rebuild_that_outlasts_a_click_goes_on_without_it(rig):
    first, may_read = await rig.instance(publishes=False), asyncio.Event()
    for _ in range(3 * SNAPSHOT_EVERY):
        await first.do(Added(1))
    later = dataclasses.replace(TALLY, fold_version=2)
    runner = Runner(first.store, [later], clock=lambda: rig.now, patience=0.2)

    async def slow(name, arguments, request):
        if name == "scan" and ".row." in arguments[1]:
            await may_read.wait()
        return await request()

    first.table.fault = slow
    with pytest.raises(StorageFailure):
        await runner.state(later, HERE.channel)
    may_read.set()
    await runner.background.settle()
    may_read.clear()  # what was rebuilt is kept, so the next start reads no move
    restarted = Runner(first.store, [later], clock=lambda: rig.now)
    assert (await restarted.state(later, HERE.channel)).total == 3 * SNAPSHOT_EVERY
    may_read.set()
