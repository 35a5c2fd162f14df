"""The privacy and terms pages that the Teams manifest links to."""

from functools import partial

from aiohttp import web
from jinja2 import Environment, PackageLoader

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'unsafe-inline'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
}


def add_routes(app: web.Application, *, has_a_model: bool = False) -> None:
    pages = Environment(loader=PackageLoader(__name__), autoescape=True)
    for name in ("about", "privacy", "terms"):
        app.router.add_get(
            f"/{name}", partial(_page, pages.get_template(f"{name}.html").render(has_a_model=has_a_model))
        )


async def _page(html: str, _request: web.Request) -> web.Response:
    return web.Response(text=html, content_type="text/html", headers=_HEADERS)
