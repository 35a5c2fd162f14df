"""Processes killed outright, at random moments of play."""

import asyncio
import json
import time

import pytest

from bot.demo.workspace import Room
from bot.handlers.andys import ANDYS
from bot.handlers.nomic import NOMIC
from tests.faults.make_fixtures import FIXTURES
from tests.faults.old_stores import as_far_as
from tests.faults.play import Table
from tests.faults.share import EVERYTHING, quick
from tests.faults.world_play import WorldTable

KILLS = 50 if EVERYTHING else 6
SPELLS = {
    "sqlite": 10,
    "azure-table": 2,
}  # from each of two starts, so 1,020 kills on one store and 204 on the other
LEASE = None if EVERYTHING else 4  # the quick share does not wait out the real one
ROUNDS = 2


@quick("sqlite")
@pytest.mark.parametrize("release", ["8c7fe34", ""] if EVERYTHING else ["8c7fe34"])
async def test_kills_lose_no_answered_move_and_no_post(cluster, release, tmp_path):
    for spell in range(SPELLS[cluster.spec.partition(":")[0]] if EVERYTHING else 1):
        tables, spare = await _play_through_kills(cluster, spell), 0
        await cluster.kill_all()
        owed = len(await cluster.store.agenda(cluster.workspace.clock()))
        restarted = time.monotonic()
        await cluster.start(lease=LEASE)
        await cluster.quiet()
        waited = time.monotonic() - restarted
        for table in tables:
            spare += await table.check(ROUNDS, tmp_path)
        await cluster.kill_all()
        print(
            f"\n{KILLS + 1} kills, {sum(len(table.moves) for table in tables)} moves in {len(tables)} games. "
            f"{owed} owed posts at the last; all were sent {waited:.1f} s after the restart. "
            f"Cards sent twice: {spare}."
        )
        # Teams cannot be asked whether a post arrived, so a kill between sending and recording repeats it.
        assert spare <= KILLS
        assert owed, "the last kill left nothing to resume"
    if release:
        await cluster.start(lease=LEASE)
        facts = json.loads((FIXTURES / release / "facts.json").read_text(encoding="utf-8"))
        export = await cluster.export(Room(facts["channel"], "Old", "channel"))
        assert as_far_as(facts["export"], export) == facts["export"]
    assert cluster.crashes() == []


async def _play_through_kills(cluster, spell):
    instances = await cluster.start(2, lease=LEASE)
    tables = []

    async def kill():
        for _ in range(KILLS):
            await asyncio.sleep(cluster.random.uniform(0.02, 0.4))
            victim = cluster.random.choice(instances)
            await victim.kill()
            await victim.start(cluster.http, lease=LEASE)

    async def play(kind, game):
        while not killing.done():
            tables.append(table := kind(cluster, f"Spell {spell} game {len(tables)}", game=game))
            await table.play(ROUNDS)

    async with asyncio.TaskGroup() as group:
        killing = group.create_task(kill())
        for kind, game in ((Table, NOMIC), (WorldTable, NOMIC), (Table, ANDYS)):
            group.create_task(play(kind, game))
    return tables
