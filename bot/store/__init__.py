"""Where games are kept: a SQLite file, or a table in Azure Table Storage."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from platformdirs import user_data_path

from bot.store.errors import StoreError
from bot.store.sqlite import SqliteTable
from bot.store.store import Store

__all__ = ["Store", "StoreError", "default_spec", "open_store", "opened"]


def default_spec() -> str:
    return f"sqlite:{user_data_path('nomic-pickaxe', appauthor=False) / 'games.db'}"


async def open_store(spec: str, *, create: bool = True) -> Store:
    """Without `create`, a store that does not exist is an error: a mistyped name must not look empty."""
    scheme, _, name = spec.partition(":")
    if scheme == "sqlite" and name:
        if name == ":memory:":
            raise StoreError("A store must outlive the process: give sqlite: the path of a file.")
        return Store(await SqliteTable.open(Path(name).expanduser().absolute(), create=create))
    if scheme == "azure-table":
        from bot.store.azure import AzureTable  # the SDK is slow to import

        return Store(await AzureTable.open(name, create=create))
    # The spec is not repeated, in case it is a connection string given by mistake.
    raise StoreError("A store is written sqlite:PATH or azure-table:NAME.")


@asynccontextmanager
async def opened(spec: str, *, create: bool = False) -> AsyncIterator[Store]:
    store = await open_store(spec, create=create)
    try:
        yield store
    finally:
        await store.close()
