"""Runs the bot, the local Teams and its page on one loopback port."""

from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp
from aiohttp import web
from click import ClickException

from bot.app import RUNTIME, build_app
from bot.demo.beacon import LocalBeacon
from bot.demo.cast import sample_team
from bot.demo.client import Client
from bot.demo.connector_api import ConnectorApi
from bot.demo.limits import Throttle
from bot.demo.page import Page
from bot.demo.sample_game import EMPTY_CHANNEL, set_up_game
from bot.runtime import utc_now
from bot.settings import Settings
from bot.store import opened
from bot.web.local import url_of
from engine.dice import ChainDice, Dice
from engine.nomic.model.starting import CLASSIC

_HOST = "127.0.0.1"
_PATIENCE = aiohttp.ClientTimeout(total=15)  # Teams gives up on a bot after this long


@asynccontextmanager
async def running_demo(
    ports: tuple[int, ...],
    *,
    dice: Callable[[bytes, str], Dice] = ChainDice,
    paced: bool = True,
    ruleset: str = CLASSIC,
) -> AsyncIterator[Client]:
    """Listens on the first free port. The game lasts as long as the run, like the channel that shows it."""
    workspace = sample_team(utc_now)
    workspace.channel("Quick games").layout = "threads"
    workspace.channel(EMPTY_CHANNEL)
    for member in workspace.members:
        workspace.personal_chat(member)
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="pickaxe-demo-")))
        store = await stack.enter_async_context(opened(f"sqlite:{folder / 'demo.db'}", create=True))
        client = Client(workspace, await stack.enter_async_context(aiohttp.ClientSession(timeout=_PATIENCE)))

        beacon = LocalBeacon(utc_now)
        relay = web.AppRunner(beacon.app(), access_log=None)
        await relay.setup()
        stack.push_async_callback(relay.cleanup)
        settings = Settings.local_mode(beacon_urls=(await _listen(relay, (0,)),), beacon_test_key=beacon.key)

        app = await build_app(settings, store, dice=dice, paced=paced)
        ConnectorApi(workspace, Throttle() if paced else None).add_routes(app)
        Page(client, app[RUNTIME].runner).add_routes(app)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=2)
        await runner.setup()
        stack.push_async_callback(runner.cleanup)
        client.bot_url = client.own_url = await _listen(runner, ports)

        await set_up_game(client, ruleset)
        await app[RUNTIME].settle()
        yield client


async def _listen(runner: web.AppRunner, ports: tuple[int, ...]) -> str:
    reason = None
    for port in ports:
        try:
            await web.TCPSite(runner, _HOST, port).start()
        except OSError as error:
            reason = error.strerror
        else:
            return url_of(*runner.addresses[0][:2])
    raise ClickException(f"Can't listen on port {ports[-1]}: {reason}. Try another --port.")
