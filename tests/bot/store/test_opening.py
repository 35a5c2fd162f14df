import asyncio
import json
import sqlite3
import stat
import sys
from contextlib import closing

import pytest
from aiohttp import web

from bot.store import StoreError, open_store
from bot.store.errors import Unavailable
from bot.store.table import Change
from tests.support.azurite import ACCOUNT, free_port, new_table_spec


@pytest.fixture(autouse=True)
def no_connection(monkeypatch):
    for name in (
        "PICKAXE_TABLE_CONNECTION_STRING",
        "AZURE_STORAGE_CONNECTION_STRING",
        "PICKAXE_TABLE_ENDPOINT",
    ):
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize(
    ("spec", "words"),
    [
        ("games.db", "sqlite:PATH or azure-table:NAME"),
        ("sqlite:", "sqlite:PATH or azure-table:NAME"),
        ("sqlite::memory:", "must outlive"),
        ("azure-table:my-games", "letters and digits"),
        ("azure-table:games", "PICKAXE_TABLE_CONNECTION_STRING"),
    ],
)
async def test_a_bad_spec_says_how_to_mend_it(spec, words):
    with pytest.raises(StoreError, match=words):
        await open_store(spec)


async def test_a_file_that_is_not_our_store_is_refused_and_left_alone(tmp_path):
    (tmp_path / "text").write_text("Dear diary, " * 99)
    await (await open_store(f"sqlite:{tmp_path / 'newer'}")).close()
    for name, statement in {"other": "CREATE TABLE pets (name)", "newer": "PRAGMA user_version = 2"}.items():
        with closing(sqlite3.connect(tmp_path / name)) as connection:
            connection.execute(statement)
    for name, words in {
        "text": "not a database",
        "other": "another program",
        "newer": "newer release",
    }.items():
        before = (tmp_path / name).read_bytes()
        with pytest.raises(StoreError, match=words):
            await open_store(f"sqlite:{tmp_path / name}")
        assert (tmp_path / name).read_bytes() == before
    with pytest.raises(StoreError, match="Cannot open"):
        await open_store(f"sqlite:{tmp_path}")


async def test_a_new_file_is_private_and_many_may_make_it_at_once(tmp_path):
    path = tmp_path / "new folder" / "games.db"
    stores = await asyncio.gather(*(open_store(f"sqlite:{path}") for _ in range(6)))
    await asyncio.gather(*(store.put_note("g", str(n), b"") for n, store in enumerate(stores)))
    assert len(await stores[0].notes("g")) == 6
    assert sys.platform == "win32" or stat.S_IMODE(path.stat().st_mode) == 0o600
    for store in stores:
        await store.close()


async def test_a_write_waits_for_another_process_without_blocking_reads(tmp_path):
    store = await open_store(f"sqlite:{tmp_path / 'games.db'}")
    with closing(sqlite3.connect(tmp_path / "games.db", isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        write = asyncio.create_task(store.table.write("p", [Change("k", b"v")]))
        await asyncio.sleep(0.05)
        assert await store.table.get("p", "k") is None
    await write
    assert (await store.table.get("p", "k")).value == b"v"
    await store.close()


async def test_the_general_connection_string_is_accepted(azurite, monkeypatch):
    monkeypatch.setenv("AZURE_STORAGE_CONNECTION_STRING", azurite.connection_string())
    store = await open_store(new_table_spec())
    assert await store.add_note("g", "k", b"v") == b"v"
    await store.close()


@pytest.mark.parametrize(
    ("fault", "words"), [("key", "refused"), ("port", "reached"), ("form", "not a storage")]
)
async def test_a_bad_connection_is_explained_without_its_key(azurite, monkeypatch, fault, words):
    wrong = "d3Jvbmcga2V5"
    connection = {
        "key": azurite.connection_string().replace(azurite.key, wrong),
        "port": azurite.connection_string(free_port()),
        "form": wrong,
    }[fault]
    monkeypatch.setenv("PICKAXE_TABLE_CONNECTION_STRING", connection)
    with pytest.raises(StoreError, match=words) as raised:
        await open_store(new_table_spec())
    assert wrong not in str(raised.value) and azurite.key not in str(raised.value)


async def test_an_endpoint_asks_for_the_named_managed_identity(aiohttp_server, monkeypatch):
    asked = []

    async def refuse(request):
        asked.append((request.query["client_id"], request.query["resource"]))
        return web.json_response({"message": "No such identity."}, status=400)

    app = web.Application()
    app.router.add_get("/token", refuse)
    monkeypatch.setenv("IDENTITY_ENDPOINT", str((await aiohttp_server(app)).make_url("/token")))
    monkeypatch.setenv("IDENTITY_HEADER", "stand-in")
    monkeypatch.setenv("AZURE_CLIENT_ID", "our-identity")
    monkeypatch.setenv("PICKAXE_TABLE_ENDPOINT", f"https://127.0.0.1:{free_port()}/{ACCOUNT}")
    with pytest.raises(Unavailable, match="AZURE_CLIENT_ID"):
        await open_store(new_table_spec())
    assert set(asked) == {("our-identity", "https://storage.azure.com")}


async def test_an_endpoint_with_no_identity_asks_the_azure_cli(tmp_path, monkeypatch):
    az = tmp_path / "az"
    az.write_text(
        f'#!/bin/sh\necho "$@" > {json.dumps(str(tmp_path / "asked"))}\necho "run az login" >&2\nexit 1\n'
    )
    az.chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("AZURE_CLIENT_ID", raising=False)
    monkeypatch.setenv("PICKAXE_TABLE_ENDPOINT", f"https://127.0.0.1:{free_port()}/{ACCOUNT}")
    with pytest.raises(Unavailable, match="az login"):
        await open_store(new_table_spec())
    assert "get-access-token" in (tmp_path / "asked").read_text()


async def test_a_token_is_never_sent_in_the_clear(monkeypatch):
    monkeypatch.setenv("PICKAXE_TABLE_ENDPOINT", "http://127.0.0.1:1/")
    with pytest.raises(StoreError, match="https://"):
        await open_store(new_table_spec())
