"""What stands in for authentication under --local: only programs on this machine get in, not web pages."""

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from bot.addresses import is_loopback_url


class LocalDoor:
    def __init__(self) -> None:
        self.url = ""  # the bound address, known from the first request on

    def middleware(self) -> Middleware:
        @web.middleware
        async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
            if _is_from_another_page(request):
                raise web.HTTPForbidden(text="Pages from other origins may not use this server.")
            if not self.url and (address := request.get_extra_info("sockname")):
                self.url = url_of(*address[:2])
            return await handler(request)

        return guard


def _is_from_another_page(request: web.Request) -> bool:
    own_origin = f"http://{request.headers.get('Host', 'localhost')}"
    # A page can point its own host name at loopback, and would then count as the same origin.
    if not is_loopback_url(own_origin) or request.headers.get("Origin", own_origin) != own_origin:
        return True
    from_elsewhere = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site")
    return from_elsewhere and request.path.startswith(("/api/", "/local/"))


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
