"""What --local adds: an export with no link, and a guard that lets in local programs but not web pages."""

from functools import lru_cache

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.addresses import is_loopback_url
from bot.runtime import Runner, StorageFailure
from bot.store import StoreError
from bot.web.record.exports import open_channel, pieces
from bot.web.record.streaming import streamed

_is_loopback = lru_cache(maxsize=8)(is_loopback_url)


def add_routes(app: web.Application, runner: Runner) -> None:
    async def export(request: web.Request) -> web.StreamResponse:
        if not (channel := request.query.get("channel")):
            return web.json_response({"error": "Name the channel: /local/export?channel=ID."}, status=400)
        try:
            body = pieces((await open_channel(runner, channel)).export, "json")
            headers = {"Cross-Origin-Resource-Policy": "same-origin"}
            return await streamed(request, runner, body, "application/json", headers)
        except (StorageFailure, StoreError) as error:
            return web.json_response({"error": str(error)}, status=503)

    app.router.add_get("/local/export", export)


class LocalDoor:
    def __init__(self) -> None:
        self.url = ""  # the bound address, known from the first request on

    @web.middleware
    async def guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        if _is_from_another_page(request):
            raise web.HTTPForbidden(text="Pages from other origins may not use this server.")
        if not self.url and (address := request.get_extra_info("sockname")):
            self.url = url_of(*address[:2])
        return await handler(request)


def _is_from_another_page(request: web.Request) -> bool:
    own_origin = f"http://{request.headers.get('Host', 'localhost')}"
    # A page can point its own host name at loopback, and would then count as the same origin.
    if not _is_loopback(own_origin) or request.headers.get("Origin", own_origin) != own_origin:
        return True
    from_elsewhere = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    return from_elsewhere and request.path.startswith(("/api/", "/local/"))


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
