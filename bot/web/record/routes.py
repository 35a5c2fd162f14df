"""The record on the web: `/record/TOKEN`, its older parts and its downloads. Reading changes no game."""

import re
from collections.abc import Iterable

from aiohttp import web
from msgspec import Struct

from bot.handlers.services import Services
from bot.runtime import StorageFailure
from bot.store import StoreError
from bot.web.record import links, older
from bot.web.record.exports import FORMS, open_channel, pieces
from bot.web.record.html import Site, closed_page, policy, to_html
from bot.web.record.streaming import streamed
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
_NUMBER = re.compile(r"[1-9][0-9]{0,8}")
_FORM_OF = {extension: form for form, (extension, _) in FORMS.items()}


def add_routes(app: web.Application, services: Services) -> None:
    reader = _Reader(services)
    app.router.add_get("/record/{token}", reader.get)
    app.router.add_get(f"/record/{{token}}/record.{{extension:{'|'.join(_FORM_OF)}}}", reader.get)
    app.router.add_get(f"/record/{{token}}/older/{{part:{'|'.join(older.PARTS)}}}", reader.get)


class _Reader(Struct):
    services: Services

    async def get(self, request: web.Request) -> web.StreamResponse:
        try:
            return await self._record(request) or _page(404, _CLOSED)
        except (StorageFailure, StoreError):
            return _page(503, _UNREADABLE)

    async def _record(self, request: web.Request) -> web.StreamResponse | None:
        token, extension = request.match_info["token"], request.match_info.get("extension")
        channel = await links.channel_of(self.services.store, token, self.services.clock())
        table = request.query.get("table", "")
        if not channel or table not in ("", *TABLES):
            return None
        asked = {kind: request.query[kind] for kind in TITLES if kind in request.query}
        if not all(map(_NUMBER.fullmatch, asked.values())):
            return None
        record = await open_channel(self.services.runner, channel, **{k: int(n) for k, n in asked.items()})
        chosen = {kind: game.number for kind, game in record.export.games().items()}
        if not chosen or asked.keys() - chosen:
            return None
        if part := request.match_info.get("part"):
            found = older.part(record, part, request.query)
            return None if found is None else await self._send(request, found, "application/json")
        if not extension:
            page = to_html(record.export, Site(token, record.games, chosen, record.history))
            return await self._send(request, page, "text/html")
        form = _FORM_OF[extension]
        name = "-".join([*(f"{kind}-{number}" for kind, number in chosen.items()), *filter(None, [table])])
        saved_as = {"Content-Disposition": f'attachment; filename="{name}.{extension}"'}
        return await self._send(request, pieces(record.export, form, table), FORMS[form][1], saved_as)

    async def _send(
        self,
        request: web.Request,
        body: Iterable[str | bytes],
        media_type: str,
        more: dict[str, str] | None = None,
    ) -> web.StreamResponse:
        return await streamed(request, self.services.runner, body, media_type, _headers() | (more or {}))


def _page(status: int, words: tuple[str, str]) -> web.Response:
    return web.Response(status=status, text=closed_page(*words), content_type="text/html", headers=_headers())


def _headers() -> dict[str, str]:
    return {
        "Content-Security-Policy": f"{policy()}; frame-ancestors 'none'",
        "Cache-Control": "no-store",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
        "X-Robots-Tag": "noindex",
    }
