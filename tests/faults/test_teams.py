"""A Teams that fails. It keeps the real rate limits, so a 429 that no test planned is the bot's fault."""

import asyncio
import time
from datetime import timedelta
from itertools import pairwise

import pytest
from aiohttp import web

from bot.demo.limits import Rejected
from bot.demo.workspace import BOT
from tests.faults import audit
from tests.faults.cluster import until
from tests.faults.play import Table
from tests.faults.share import quick


async def at_the_ballot(cluster, name):
    table = Table(cluster, name)
    await table.start()
    await table.open_vote()
    await cluster.quiet()
    return table, await cluster.card_with("Abstain", table.room)


async def test_after_play_far_faster_than_teams_allows_the_next_ballot_goes_ahead_of_the_backlog(cluster):
    await cluster.start()
    table = Table(cluster, "Fast", players=2)
    await table.start()
    for _ in range(16):  # too few for anyone to roll 100
        player = await table.open_vote()
        for person in table.people:
            await table.move(person, "vote yes")
        await table.move(table.people[0], "declare")
        await table.move(player, "roll")
    await table.open_vote()
    opened, sent_before = time.monotonic(), len(cluster.calls)

    async def ballot():
        return [m for m in cluster.messages(table.room) if "P17" in m.text and "Abstain" in str(m.card)]

    await until(ballot)
    waited, ahead = time.monotonic() - opened, len(cluster.calls) - sent_before
    print(f"\nThe ballot came {waited:.1f} s after its vote opened, within {ahead} sends.")
    assert ahead <= 15
    assert cluster.connector.rejections == []


async def test_throttling_and_gateway_errors_only_delay_cards(cluster, tmp_path):
    await cluster.start()  # just one: instances share the limits for cards, but not for direct replies
    cluster.connector.outages += [
        Rejected(429, "Throttled", "", 2),
        Rejected(412, "", ""),
        Rejected(502, "", ""),
    ]
    table = Table(cluster, "Bumpy")
    await table.play(rounds := 8)
    await cluster.quiet()
    assert await table.check(rounds, tmp_path) == 0
    assert cluster.connector.rejections == []
    [pause] = [after[0] - call[0] for call, after in pairwise(cluster.calls) if call[-1] == 429]
    assert pause >= 2  # what Retry-After asked for: no slow machine can make it shorter


async def test_a_card_that_draws_500_holds_up_no_other_and_arrives_after_a_kill(cluster, tmp_path):
    await cluster.start(lease=4)
    table = Table(cluster, "Faulty")
    await table.start()

    async def fault(request):
        return web.json_response({}, status=500) if "Abstain" in await request.text() else None

    async def set_aside():
        log = cluster.store.log_of("nomic", table.room.id)
        head = (await log.tip()).head
        cursor, _ = await log.cursor(head)
        return cursor.aside and cursor.n == head.moves

    cluster.teams_fault = fault
    await table.open_vote()
    await until(set_aside)
    await cluster.kill_all()
    cluster.teams_fault = None
    await cluster.start(lease=4)
    await cluster.card_with("Abstain", table.room)
    await cluster.quiet()
    assert not [message for message in cluster.messages(table.room) if "couldn't show" in str(message.card)]
    assert await audit.spare_cards(cluster, table.room) == 0


@pytest.mark.parametrize("minutes", [2, 20])
async def test_cards_keep_coming_after_a_kill_and_a_step_back_of_the_clock(cluster, minutes):
    await cluster.start(ahead=timedelta(minutes=minutes), lease=4)
    table = Table(cluster, "Early")
    await table.start()
    await cluster.card_with("Propose", table.room)
    await cluster.kill_all()
    await cluster.start(lease=4)
    await table.open_vote()
    async with asyncio.timeout(60):  # or a bot that only waited for the clock to catch up would pass
        assert await cluster.card_with("Abstain", table.room)


@quick("sqlite")
async def test_a_deleted_card_comes_back_and_a_new_service_url_is_followed(cluster):
    await cluster.start(2)
    table, ballot = await at_the_ballot(cluster, "Moving")
    cluster.workspace.change(ballot, deleted=True)
    await cluster.teams.close()
    await cluster.open_teams()
    await table.move(table.people[0], "vote yes")
    await cluster.quiet()
    assert await cluster.card_with("Abstain", table.room) is not ballot
    assert await audit.spare_cards(cluster, table.room) == 0


async def test_a_bot_that_is_removed_and_added_again_catches_up(cluster):
    await cluster.start(2)
    table, _ = await at_the_ballot(cluster, "Removed")
    table.room.has_bot = False
    await table.move(table.people[0], "vote yes")
    await cluster.quiet()
    head = (await cluster.store.log_of("nomic", table.room.id).tip()).head
    assert (head.blocked, head.due, [call[-1] for call in cluster.calls].count(403)) == (True, None, 1)

    table.room.has_bot = True
    general = cluster.workspace.general
    await cluster.send(cluster.client.activities.roster_change(table.people[0], general, "Added", [BOT]))

    async def off_hold():
        return not (await cluster.store.log_of("nomic", table.room.id).tip()).head.blocked

    await until(off_hold)
    await cluster.quiet()
    assert await audit.spare_cards(cluster, table.room) == 0
    assert (await cluster.store.log_of("nomic", table.room.id).tip()).head.due


async def test_channels_that_hang_or_are_throttled_hold_up_no_other(cluster, tmp_path):
    await cluster.start()
    hung, throttled, free = (Table(cluster, name) for name in ("Hung", "Throttled", "Free"))
    hit = set()

    async def fault(request):
        for table in (hung, throttled):
            if table.room.id in request.path + await request.text():
                hit.add(table)
                await asyncio.sleep(600 if table is hung else 0)
                return web.json_response({}, status=429, headers={"Retry-After": "600"})
        return None

    async def both_hit():
        return len(hit) == 2

    cluster.teams_fault = fault
    for table in (hung, throttled):
        await table.move(table.people[0], "new game")
    await until(both_hit)
    started = time.monotonic()
    await free.play(1)
    await cluster.quiet(*(cluster.store.log_of("nomic", table.room.id).name for table in hit))
    print(f"\nThe free channel played a turn and was up to date in {time.monotonic() - started:.1f} s.")
    assert await free.check(1, tmp_path) == 0
    assert cluster.messages(hung.room) == cluster.messages(throttled.room) == []
