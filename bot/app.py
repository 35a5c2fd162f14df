"""The one place where the parts are put together."""

from collections.abc import AsyncIterator, Callable
from datetime import datetime
from typing import Any

from aiohttp import web

from bot.chat.router import Router
from bot.deploy import build_id
from bot.handlers import andys, help, importing, nomic, personal, record
from bot.handlers.nomic.drand import Beacon
from bot.handlers.services import Services
from bot.runtime import Runtime, utc_now
from bot.runtime.background import BackgroundTasks
from bot.runtime.game_kind import Game
from bot.settings import Settings
from bot.store import Store
from bot.teams import limits
from bot.teams.adapter import Adapter
from bot.teams.connector import TeamsConnector, new_session
from bot.teams.credentials import model_of
from bot.teams.installations import PrivateChannels
from bot.teams.people import People
from bot.teams.route import Route
from bot.teams.tokens import TokenChecker
from bot.teams.turns import Turns
from bot.web import about, health, local
from bot.web.record import routes
from engine.dice import ChainDice, Dice

RUNTIME = web.AppKey("runtime", Runtime)
SERVICES = web.AppKey("services", Services)
ROUTER = web.AppKey("router", Router)
BACKGROUND = web.AppKey("background", BackgroundTasks)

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
    beacon = Beacon(settings.beacon_urls, clock, settings.beacon_test_key)
    games: list[Game[Any, Any, Any]] = [nomic.nomic_game(settings.rolz_url, beacon), andys.ANDYS]
    runtime = Runtime(store, games, connector, clock=clock, dice=dice, paced=paced)
    door = local.LocalDoor()
    services = Services(
        store=store,
        runner=runtime.runner,
        publisher=runtime.publisher,
        outbox=runtime.outbox,
        connector=connector,
        clock=clock,
        public_url=lambda: settings.public_url or door.url,
        rolz_url=settings.rolz_url,
        model=model_of(settings, session),
        background=BackgroundTasks(),
    )
    router = Router()
    for handlers in (nomic, andys, help, importing, record, personal):
        handlers.register(router, services)

    tokens = None if settings.local else TokenChecker(settings, session)
    rate = None if settings.local else limits.RateLimit(limits.MOVES_AT_ONCE, limits.MOVES_A_SECOND)
    turns = Turns(router, services, People(connector), rate, PrivateChannels(connector))

    app = web.Application(client_max_size=limits.LARGEST_REQUEST)
    app[RUNTIME], app[SERVICES], app[ROUTER], app[BACKGROUND] = runtime, services, router, turns.background
    app.router.add_post("/api/messages", Route(settings, Adapter(tokens, connector), turns).post)
    health.add_routes(app, store, build_id())
    about.add_routes(app, has_a_model=bool(settings.model_url))
    routes.add_routes(app, services)
    if settings.local:
        app.middlewares.append(door.guard)
        local.add_routes(app, runtime.runner)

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
