"""The record on the web: `/record/TOKEN` and its downloads. Reading never writes."""

import asyncio

from aiohttp import web
from msgspec import Struct, field

from bot.handlers.services import Services
from bot.runtime import StorageFailure
from bot.store import StoreError
from bot.web.record import links
from bot.web.record.exports import FORMS, export_channel, games_in, written
from bot.web.record.html import Site, closed_page, policy
from bot.web.record.tables import TABLES
from engine.export import TITLES

_CLOSED = (
    "This link doesn’t open anything",
    "It may have expired or been revoked. For a new one, say “record” to Pickaxe in the game’s channel.",
)
_UNREADABLE = (
    "The record can’t be read just now",
    "Try again in a moment. If this lasts, tell the bot’s admin.",
)
_FORM_OF = {extension: form for form, (extension, _) in FORMS.items()}


def add_routes(app: web.Application, services: Services) -> None:
    reader = _Reader(services)
    app.router.add_get("/record/{token}", reader.get)
    app.router.add_get(f"/record/{{token}}/record.{{extension:{'|'.join(_FORM_OF)}}}", reader.get)


class _Reader(Struct):
    services: Services
    # One page is drawn at a time, off the loop, so that readers can't slow the players down.
    drawing: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def get(self, request: web.Request) -> web.Response:
        try:
            return await self._record(request) or _page(404, _CLOSED)
        except (StorageFailure, StoreError):
            return _page(503, _UNREADABLE)

    async def _record(self, request: web.Request) -> web.Response | None:
        token, extension = request.match_info["token"], request.match_info.get("extension")
        channel = await links.channel_of(self.services.store, token, self.services.clock())
        table = request.query.get("table", "")
        if not channel or table not in ("", *TABLES):
            return None
        games = await games_in(self.services.runner, channel)
        asked = {kind: request.query[kind] for kind in TITLES if kind in request.query}
        if not games or any(n not in map(str, range(1, games.get(k, 0) + 1)) for k, n in asked.items()):
            return None
        chosen = games | {kind: int(number) for kind, number in asked.items()}
        export = await export_channel(self.services.runner, channel, **chosen)
        form, site = (_FORM_OF[extension], None) if extension else ("html", Site(token, games, chosen))
        async with self.drawing:
            body = await asyncio.to_thread(written, export, form, table=table, site=site)
        response = _response(200, body, FORMS[form][1])
        if extension:
            parts = (f"{kind}-{number}" for kind, number in chosen.items())
            name = "-".join([*parts, *filter(None, [table])])
            response.headers["Content-Disposition"] = f'attachment; filename="{name}.{extension}"'
        response.enable_compression()
        return response


def _page(status: int, words: tuple[str, str]) -> web.Response:
    return _response(status, closed_page(*words).encode(), "text/html")


def _response(status: int, body: bytes, media_type: str) -> web.Response:
    headers = {
        "Content-Security-Policy": f"{policy()}; frame-ancestors 'none'",
        "Cache-Control": "no-store",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
        "X-Robots-Tag": "noindex",
    }
    return web.Response(status=status, body=body, content_type=media_type, charset="utf-8", headers=headers)
