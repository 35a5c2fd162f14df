"""Runs the bot until it is told to stop, then finishes the moves in flight."""

import asyncio
import gc
import logging
import signal
import sys
from contextlib import AsyncExitStack, suppress

from aiohttp import web
from click import ClickException

from bot.app import build_app
from bot.settings import Settings
from bot.store import default_spec, opened
from bot.teams.limits import POST_SECONDS
from bot.web.local import url_of

log = logging.getLogger(__name__)

_SWITCH_SECONDS = 0.0005  # how long a thread that draws a record may keep the loop waiting, each time


def new_loop() -> asyncio.AbstractEventLoop:
    try:
        import uvloop
    except ImportError:  # there is none for Windows
        return asyncio.new_event_loop()
    return uvloop.new_event_loop()


async def serve(settings: Settings) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # on Windows, Ctrl+C cancels this task instead
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    async with AsyncExitStack() as cleanup:
        spec = settings.store or default_spec()
        store = await cleanup.enter_async_context(opened(spec, create=True))
        app = await build_app(settings, store)
        app.router.add_get("/", _front_page)  # not in the app itself, since the demo has its own
        # No access log: the address of a record page is the key to it.
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=POST_SECONDS)
        await runner.setup()
        cleanup.push_async_callback(runner.cleanup)
        try:
            await web.TCPSite(runner, settings.host, settings.port, backlog=1024).start()
        except OSError as error:
            where = f"{settings.host}, port {settings.port}"
            raise ClickException(f"Can't listen on {where}: {error.strerror}. Try another --port.") from None
        url = url_of(*runner.addresses[0][:2])
        gc.freeze()  # or each full collection would go through every module, while a click waits
        sys.setswitchinterval(_SWITCH_SECONDS)
        log.info("Listening", extra={"url": url, "local": settings.local, "store": spec})
        await stop.wait()
        log.info("Stopping")
    log.info("Stopped")


async def _front_page(_request: web.Request) -> web.Response:
    raise web.HTTPFound("about")
