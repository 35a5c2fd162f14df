"""The one place where the parts are put together."""

import asyncio
from collections.abc import AsyncIterator, Callable
from datetime import datetime
from typing import Any

from aiohttp import web

from bot.chat.router import Router
from bot.deploy import build_id
from bot.handlers import andys, help, importing, nomic, record
from bot.handlers.services import Services
from bot.runtime import Runtime, StorageFailure, utc_now
from bot.runtime.game_kind import Game
from bot.settings import Settings
from bot.store import Store, StoreError
from bot.teams import limits
from bot.teams.adapter import Adapter
from bot.teams.background import BackgroundTasks
from bot.teams.connector import TeamsConnector, new_session
from bot.teams.people import People
from bot.teams.route import Route
from bot.teams.tokens import TokenChecker
from bot.teams.turns import Turns
from bot.web import about
from bot.web.local import LocalDoor
from bot.web.record import routes
from bot.web.record.exports import export_json
from engine.dice import ChainDice, Dice

RUNTIME = web.AppKey("runtime", Runtime)
SERVICES = web.AppKey("services", Services)
ROUTER = web.AppKey("router", Router)
BACKGROUND = web.AppKey("background", BackgroundTasks)

_BUILD = web.AppKey("build", str)
_HEALTH_SECONDS = 5.0
_STOP_SECONDS = 10.0


async def build_app(
    settings: Settings,
    store: Store,
    *,
    clock: Callable[[], datetime] = utc_now,
    dice: Callable[[bytes, str], Dice] = ChainDice,
    paced: bool = True,
) -> web.Application:
    """The store stays the caller's to close, after the app has been cleaned up."""
    session = new_session()
    connector = TeamsConnector(settings, session)
    games: list[Game[Any, Any, Any]] = [nomic.nomic_game(settings.rolz_url), andys.ANDYS]
    runtime = Runtime(store, games, connector, clock=clock, dice=dice, paced=paced)
    door = LocalDoor()
    services = Services(
        store=store,
        runner=runtime.runner,
        publisher=runtime.publisher,
        outbox=runtime.outbox,
        connector=connector,
        clock=clock,
        public_url=lambda: settings.public_url or door.url,
        rolz_url=settings.rolz_url,
    )
    router = Router()
    for handlers in (nomic, andys, help, importing, record):
        handlers.register(router, services)

    tokens = None if settings.local else TokenChecker(settings, session)
    rate = None if settings.local else limits.RateLimit(limits.MOVES_AT_ONCE, limits.MOVES_A_SECOND)
    turns = Turns(router, services, People(connector), rate)

    app = web.Application(client_max_size=limits.LARGEST_REQUEST)
    app[RUNTIME], app[SERVICES], app[ROUTER], app[BACKGROUND] = runtime, services, router, turns.background
    app[_BUILD] = build_id()
    app.router.add_post("/api/messages", Route(settings, Adapter(tokens, connector), turns).post)
    app.router.add_get("/healthz", _health)
    about.add_routes(app)
    routes.add_routes(app, services)
    if settings.local:
        app.middlewares.append(door.middleware())
        app.router.add_get("/local/export", _export)

    async def lifetime(_: web.Application) -> AsyncIterator[None]:
        async with session:
            await runtime.start()
            yield
            await turns.background.finish(_STOP_SECONDS)
            await runtime.stop()
            if tokens:
                tokens.close()

    app.cleanup_ctx.append(lifetime)
    return app


async def _health(request: web.Request) -> web.Response:
    build = request.app[_BUILD]
    try:
        async with asyncio.timeout(_HEALTH_SECONDS):
            await request.app[SERVICES].store.ping()
    except (StoreError, TimeoutError):
        return web.json_response({"status": "The store cannot be reached.", "build": build}, status=503)
    return web.json_response({"status": "ok", "build": build})


async def _export(request: web.Request) -> web.Response:
    if not (channel := request.query.get("channel")):
        return web.json_response({"error": "Name the channel: /local/export?channel=ID."}, status=400)
    try:
        exported = await export_json(request.app[RUNTIME].runner, channel)
    except (StorageFailure, StoreError) as error:
        return web.json_response({"error": str(error)}, status=503)
    return web.json_response(exported, headers={"Cross-Origin-Resource-Policy": "same-origin"})
