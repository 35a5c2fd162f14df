"""Puts a release's store in place, and compares an export with that release's."""

import os
import shutil
import sqlite3
from collections import defaultdict
from contextlib import closing

from azure.data.tables.aio import TableClient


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
            batches = defaultdict(list)
            for number, (part, key, value) in enumerate(sorted(items)):
                pieces = {
                    f"v{n:02}": value[at : at + 48_000] for n, at in enumerate(range(0, len(value), 48_000))
                }
                batches[part, number // 100].append(
                    ("create", {"PartitionKey": part, "RowKey": key, **pieces})
                )
            for batch in batches.values():
                await table.submit_transaction(batch)


def as_far_as(old, new, key=""):
    """The new export, less the keys that it has gained. The log's sentences may be reworded too."""
    if key == "log":
        return old if {entry["at"] for entry in old} <= {entry["at"] for entry in new} else new
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: as_far_as(old[key], new[key], key) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [*map(as_far_as, old, new)]
    return new
