"""The privacy and terms pages that the Teams manifest links to."""

from collections.abc import Awaitable, Callable

from aiohttp import web
from jinja2 import Environment, PackageLoader

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}


def add_routes(app: web.Application) -> None:
    pages = Environment(loader=PackageLoader(__name__), autoescape=True)
    for name in ("about", "privacy", "terms"):
        app.router.add_get(f"/{name}", _serving(pages.get_template(f"{name}.html").render()))


def _serving(html: str) -> Callable[[web.Request], Awaitable[web.Response]]:
    async def page(_request: web.Request) -> web.Response:
        return web.Response(text=html, content_type="text/html", headers=_HEADERS)

    return page
