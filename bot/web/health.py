"""`GET /healthz`: whether the store can be read and written, and which build is running."""

import asyncio
import time

from aiohttp import web

from bot.store import Store, StoreError
from bot.store.errors import Unwritable

_SECONDS = 5.0
_BETWEEN_WRITES = 2.0  # seconds: anyone may ask, so asking must not keep the store busy
_OK = "ok"


class _Health:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._trying = asyncio.Lock()
        self._writes = _OK
        self._stale_at = 0.0

    async def status(self) -> str:
        try:
            async with asyncio.timeout(_SECONDS):
                await self._store.ping()
        except (StoreError, TimeoutError):
            return "The store cannot be reached."
        async with self._trying:
            if time.monotonic() >= self._stale_at:
                self._writes = await self._try_writing()
                self._stale_at = time.monotonic() + _BETWEEN_WRITES
        return self._writes

    async def _try_writing(self) -> str:
        try:
            async with asyncio.timeout(_SECONDS):
                await self._store.try_writing()
        except Unwritable:
            return "The store's disk is full or takes no writes."
        except (StoreError, TimeoutError):
            return "The store can be read, but not written."
        return _OK


def add_routes(app: web.Application, store: Store, build: str) -> None:
    checks = _Health(store)

    async def health(_: web.Request) -> web.Response:
        status = await checks.status()
        return web.json_response({"status": status, "build": build}, status=200 if status == _OK else 503)

    app.router.add_get("/healthz", health)
