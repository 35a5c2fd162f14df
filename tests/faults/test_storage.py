"""A store that fails."""

import asyncio
import sqlite3
import sys
import time
from contextlib import closing, contextmanager

import pytest

from bot.handlers.andys import ANDYS
from bot.handlers.nomic import NOMIC
from bot.store import keys
from bot.store.table import Change
from engine.nomic.model.events import BallotCast
from tests.faults import audit
from tests.faults.cluster import until
from tests.faults.play import Table
from tests.faults.share import EVERYTHING, quick
from tests.support.storage_proxy import FAULTS


@pytest.mark.parametrize("store_spec", ["azure"], indirect=True)
@quick("azure")
async def test_lost_answers_time_outs_errors_and_empty_pages_lose_and_repeat_nothing(cluster, tmp_path):
    await cluster.start(2)
    rounds = 4 if EVERYTHING else 1
    games = [NOMIC, NOMIC, ANDYS] * (2 if EVERYTHING else 1)
    tables = [Table(cluster, f"Storm {n}", game=game) for n, game in enumerate(games)]

    def choose(kind):
        if cluster.random.random() < (0.15 if kind == "write" else 0.05):
            return min(FAULTS[:-1], key=cluster.proxy.made.__getitem__)  # each in turn
        return "empty page" if cluster.random.random() < 0.3 else None

    cluster.proxy.choose = choose
    await asyncio.gather(*(table.play(rounds) for table in tables))
    cluster.proxy.choose = lambda kind: None
    await cluster.quiet()
    made = {fault: cluster.proxy.made[fault] for fault in FAULTS}
    print(f"\n{made}; players were told to try again {sum(table.warnings for table in tables)} times.")
    assert all(made.values())
    assert [await table.check(rounds, tmp_path) for table in tables] == [0] * len(tables)
    assert cluster.crashes() == []


@contextmanager
def store_down(cluster, fault):
    if cluster.proxy:
        cluster.proxy.choose = lambda kind: fault
        yield
        cluster.proxy.choose = lambda kind: None
    else:
        with closing(sqlite3.connect(cluster.spec.removeprefix("sqlite:"))) as hog:
            hog.execute("BEGIN IMMEDIATE")
            yield


@pytest.mark.parametrize(
    ("store_spec", "fault"),
    [("sqlite", "locked"), *(("azure", fault) for fault in ("hang", "503", "lost answer", "late request"))],
    indirect=["store_spec"],
)
@quick("sqlite")
async def test_with_the_store_down_the_player_is_told_and_a_retry_is_safe(cluster, fault):
    await cluster.start()
    table = Table(cluster, "Down")
    await table.start()
    await table.open_vote()
    ballot = await cluster.card_with("Abstain", table.room)
    with store_down(cluster, fault):
        clicked = time.monotonic()
        answers = await asyncio.gather(
            *(cluster.send(cluster.click(who, ballot, "Yes")) for who in table.people)
        )
        print(f"\nAnswered in {time.monotonic() - clicked:.1f} s: {set(answers)}")
    assert all("not saved" in answer or "may not have been saved" in answer for answer in answers)
    for person in table.people:
        await cluster.send(cluster.click(person, ballot, "Yes"))
    assert len(await audit.events(cluster, table.room, BallotCast)) == len(table.people)
    await cluster.quiet()
    assert await audit.spare_cards(cluster, table.room) == 0


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit a running process's files.")
@pytest.mark.parametrize("store_spec", ["sqlite"], indirect=True)
@quick("sqlite")
async def test_a_full_disk_is_named_to_players_and_by_healthz_until_there_is_room(cluster):
    [bot] = await cluster.start()
    table = Table(cluster, "Full", players=2)
    await table.start()
    await table.open_vote()
    ballot = await cluster.card_with("Abstain", table.room)

    async def health_is(status, words):
        async with cluster.http.get(f"{bot.url}/healthz") as response:
            return response.status == status and words in (await response.json())["status"]

    with bot.full_disk():
        answer = await cluster.send(cluster.click(table.people[0], ballot, "Yes"))
        assert "was not saved, because the bot's disk is full" in answer
        await cluster.say(table.people[0], "record", table.room)  # a channel's first link needs a new key
        assert "I couldn't finish that: the bot's disk is full" in cluster.messages(table.room)[-1].text
        await until(lambda: health_is(503, "disk is full"))
    await until(lambda: health_is(200, "ok"))
    assert await audit.events(cluster, table.room, BallotCast) == []
    await cluster.send(cluster.click(table.people[0], ballot, "Yes"))
    assert len(await audit.events(cluster, table.room, BallotCast)) == 1


async def test_a_damaged_or_newer_row_stops_that_game_and_harms_no_other(cluster, tmp_path):
    [first] = await cluster.start()
    stopped = {
        Table(cluster, "Damaged"): (b"\x00\x01 junk", "Move 3 is damaged"),
        Table(cluster, "Newer"): (b'{"format": 99}', "newer release"),
    }
    await asyncio.gather(*(table.start() for table in stopped))
    await first.stop()
    for table, (value, _) in stopped.items():
        log = cluster.store.log_of("nomic", table.room.id)
        key = keys.body(log.name, (await log.tip()).head.life) + keys.row(3)
        await log.table.write(log.partition, [Change(key, value)])

    await cluster.start()
    for table, (_, words) in stopped.items():
        post = await cluster.say(table.people[0], "propose Anything.", table.room)

        async def reply(room=table.room, post=post):
            return [message.text for message in cluster.messages(room) if message.reply_to == post["id"]]

        assert words in (await until(reply))[0]
        assert (await cluster.store.log_of("nomic", table.room.id).tip()).head.moves == len(table.moves)
    sound = Table(cluster, "Sound")
    await sound.play(1)
    await cluster.quiet()
    assert await sound.check(1, tmp_path) == 0
