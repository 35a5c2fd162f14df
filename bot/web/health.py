"""`GET /healthz`: whether the store answers, and which build is running."""

import asyncio

from aiohttp import web

from bot.store import Store, StoreError

_SECONDS = 5.0


def add_routes(app: web.Application, store: Store, build: str) -> None:
    async def health(_: web.Request) -> web.Response:
        try:
            async with asyncio.timeout(_SECONDS):
                await store.ping()
        except (StoreError, TimeoutError):
            return web.json_response({"status": "The store cannot be reached.", "build": build}, status=503)
        return web.json_response({"status": "ok", "build": build})

    app.router.add_get("/healthz", health)
