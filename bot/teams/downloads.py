"""Fetches a file that someone sent. Its address is its own key, so it is never logged and gets no token."""

import asyncio
import re

import aiohttp
from yarl import URL

from bot.addresses import origin
from bot.chat.connector import NotFetched
from bot.chat.messages import Place
from bot.settings import Settings

_SHAREPOINT = re.compile(r"https://([a-z0-9-]+\.)+sharepoint\.com(:443)?/", re.ASCII | re.IGNORECASE)
_MOST_REDIRECTS = 3
_SECONDS = 9.0  # of the twelve in which a post is answered


def may_fetch(url: str, settings: Settings, place: Place) -> bool:
    """No setting widens this. Local mode trusts only the local Teams that sent the file."""
    if not settings.local:
        return bool(_SHAREPOINT.match(url))
    return settings.allows_service(place.service_url) and url.startswith(f"{origin(place.service_url)}/")


async def download(
    session: aiohttp.ClientSession, settings: Settings, place: Place, url: str, most_bytes: int
) -> bytes:
    try:
        async with asyncio.timeout(_SECONDS):
            for _ in range(_MOST_REDIRECTS + 1):
                if not may_fetch(url, settings, place):
                    raise NotFetched("It is not kept in SharePoint or OneDrive.")
                # As it is spelt, since it is signed.
                async with session.get(URL(url, encoded=True), allow_redirects=False) as response:
                    if response.status not in (301, 302, 303, 307, 308):
                        return await _body(response, most_bytes)
                    url = str(response.url.join(URL(response.headers.get("Location", ""), encoded=True)))
    except (aiohttp.ClientError, TimeoutError, ValueError):
        raise NotFetched("SharePoint did not hand it over. Please send it again.") from None
    raise NotFetched("SharePoint kept sending me elsewhere.")


async def _body(response: aiohttp.ClientResponse, most_bytes: int) -> bytes:
    if response.status != 200:
        raise NotFetched(f"SharePoint answered {response.status}. Please send it again.")
    too_large = NotFetched(f"A file can be at most {most_bytes // 10**6} MB.")
    if (response.content_length or 0) > most_bytes:
        raise too_large
    body = bytearray()
    async for piece in response.content.iter_any():
        body += piece
        if len(body) > most_bytes:
            raise too_large
    return bytes(body)
