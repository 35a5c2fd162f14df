"""`pickaxe serve` as a real process."""

import asyncio
import json
import os
import signal
import sqlite3
import sys
from contextlib import asynccontextmanager, closing

import aiohttp
import pytest

from bot.settings import VARIABLES
from bot.store import StoreError


@asynccontextmanager
async def serving(*options, **environment):
    inherited = {name: value for name, value in os.environ.items() if name not in VARIABLES}
    command = (sys.executable, "-m", "bot", "serve", *options)
    process = await asyncio.create_subprocess_exec(*command, env=inherited | environment, stderr=-1)
    try:
        async with asyncio.timeout(60):
            yield process
    finally:
        if process.returncode is None:
            process.kill()
        await process.communicate()


async def logged(process, message):
    async for line in process.stderr:
        if (entry := json.loads(line))["message"] == message:
            return entry
    raise AssertionError(f"The process ended without logging {message!r}.")


@pytest.fixture
def path(tmp_path):
    return tmp_path / "served.db"


async def test_without_credentials_it_refuses_to_start(path):
    async with serving("--store", f"sqlite:{path}") as process:
        error = (await process.stderr.read()).decode()
        assert (await process.wait(), "Set MicrosoftAppId" in error, path.exists()) == (1, True, False)


async def test_a_port_in_use_is_a_plain_error(team, path):
    async with serving(
        "--local", "--store", f"sqlite:{path}", "--port", team.url.rpartition(":")[2]
    ) as process:
        error = (await process.stderr.read()).decode()
        assert (await process.wait(), error.startswith("Error: Can't listen")) == (1, True)


async def test_it_says_where_its_games_are_and_its_address_leads_to_a_page(path):
    options = ("--local", "--store", f"sqlite:{path}", "--port", "0")
    async with serving(*options) as process, aiohttp.ClientSession() as http:
        started = await logged(process, "Listening")
        assert started["store"] == f"sqlite:{path}"
        assert "<h1>About</h1>" in await (await http.get(started["url"])).text()


async def test_stopping_finishes_the_move_in_flight(production, path):
    """The database is locked, so the move is still waiting for it when the signal comes."""
    post = production.post("andy new")
    headers = {"Authorization": f"Bearer {production.issuer.token(production.service_url)}"}
    options = ("--store", f"sqlite:{path}", "--port", "0")
    async with serving(*options, **production.environment) as process, aiohttp.ClientSession() as http:
        url = (await logged(process, "Listening"))["url"]
        with closing(sqlite3.connect(path)) as holder:
            holder.execute("BEGIN IMMEDIATE")
            answer = asyncio.ensure_future(http.post(f"{url}/api/messages", json=post, headers=headers))
            while not production.issuer.key_fetches:
                await asyncio.sleep(0.01)
            process.send_signal(signal.SIGTERM)
            await logged(process, "Stopping")
            assert not answer.done()
        assert (await answer).status == 200
        await logged(process, "Stopped")
        assert await process.wait() == 0

    async with serving("--local", *options) as process, aiohttp.ClientSession() as http:
        url = (await logged(process, "Listening"))["url"]
        response = await http.get(f"{url}/local/export", params={"channel": production.workspace.general.id})
        assert [player["name"] for player in (await response.json())["andys"]["players"]] == [
            post["from"]["name"]
        ]


async def test_health_follows_the_store(team, monkeypatch):
    async def down():
        raise StoreError("Down.")

    async with team.http.get(f"{team.url}/healthz") as response:
        assert (response.status, (await response.json())["status"]) == (200, "ok")
    monkeypatch.setattr(team.store, "ping", down)
    async with team.http.get(f"{team.url}/healthz") as response:
        assert response.status == 503
