"""Every release's stored games open, say what they said then, and play on. Never edit a fixture to pass."""

import json
import os
import shutil
import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from importlib.metadata import version

import pytest
from azure.data.tables.aio import TableClient

from bot.demo.workspace import Member, Room
from tests.faults import audit
from tests.faults.make_fixtures import FIXTURES, play
from tests.support.team import open_team

RELEASES = sorted(path.parent.name for path in FIXTURES.glob("*/games.db"))


def test_this_release_has_a_fixture():
    assert version("nomic-pickaxe") in RELEASES, "Run `python -m tests.faults.make_fixtures`."


async def install(folder, spec, snapshots, scratch):
    """Puts the items in place without the product's code, in the layout that the first release wrote."""
    scheme, _, name = spec.partition(":")
    path = shutil.copy(folder / "games.db", name if scheme == "sqlite" else scratch)
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        if not snapshots:
            assert database.execute("DELETE FROM items WHERE key LIKE '%.snapshot.%'").rowcount
        items = database.execute("SELECT part, key, value FROM items").fetchall()
    if scheme == "azure-table":
        async with TableClient.from_connection_string(
            os.environ["PICKAXE_TABLE_CONNECTION_STRING"], name
        ) as table:
            await table.create_table()
            for part, key, value in items:
                pieces = {
                    f"v{n:02}": value[at : at + 48_000] for n, at in enumerate(range(0, len(value), 48_000))
                }
                await table.create_entity({"PartitionKey": part, "RowKey": key, **pieces})


def as_far_as(old, new, key=""):
    """The new export, less the keys that it has gained. The log's sentences may be reworded too."""
    if key == "log":
        return old if {entry["at"] for entry in old} <= {entry["at"] for entry in new} else new
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: as_far_as(old[key], new[key], key) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [*map(as_far_as, old, new)]
    return new


@pytest.mark.parametrize(
    ("store_spec", "snapshots"),
    [("sqlite", True), ("sqlite", False), ("azure", True)],
    indirect=["store_spec"],
)
@pytest.mark.parametrize("release", RELEASES)
async def test_a_stored_game_opens_and_plays_on(release, store_spec, snapshots, tmp_path):
    facts = json.loads((FIXTURES / release / "facts.json").read_text(encoding="utf-8"))
    await install(FIXTURES / release, store_spec, snapshots, tmp_path)
    async with open_team(store_spec) as team:
        team.dice, team.now = None, datetime.fromisoformat(facts["now"])
        team.now += timedelta(minutes=1)  # or new posts would take the ids of old ones, and count as repeats
        team.workspace.members = [Member(**person) for person in facts["people"]]
        team.general = team.workspace.rooms.setdefault(
            facts["channel"], Room(facts["channel"], "Old", "channel")
        )
        assert as_far_as(facts["export"], await team.export()) == facts["export"]
        for move in facts["next"]:
            await play(team, *move)
        audit.verify(await team.export(), tmp_path)
        assert team.messages
