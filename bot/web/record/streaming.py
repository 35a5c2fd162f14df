"""Sends a body while it is being drawn."""

import logging
from collections.abc import Iterable, Mapping
from contextlib import suppress

from aiohttp import web

from bot.runtime import Runner, StorageFailure

logger = logging.getLogger(__name__)

_AT_ONCE = 256_000  # bytes. A body that fails within its first so many can still be answered with an error


async def streamed(
    request: web.Request,
    runner: Runner,
    body: Iterable[str | bytes],
    media_type: str,
    headers: Mapping[str, str],
) -> web.StreamResponse:
    response = web.StreamResponse(headers={**headers, "Content-Type": f"{media_type}; charset=utf-8"})
    response.enable_compression()
    unsent = bytearray()

    async def send() -> None:
        await response.prepare(request)
        await response.write(bytes(unsent))
        unsent.clear()

    with suppress(ConnectionError):  # the reader has gone
        try:
            async for chunk in runner.right_of_way.streamed(body if request.method != "HEAD" else ()):
                unsent += chunk
                if len(unsent) >= _AT_ONCE:
                    await send()
        except StorageFailure:
            if not response.prepared:
                raise
            logger.warning("A download was cut short")
            if request.transport:
                request.transport.abort()  # so that half a file is not taken for the whole
            return response
        await send()
    return response
