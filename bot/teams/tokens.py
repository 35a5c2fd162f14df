"""Checks that a request comes from the Bot Framework, for this bot.

The SDK's own check fetches keys on the event loop with no time-out, and fails for up to a day on a new key.
"""

import asyncio
import logging
import time
from contextlib import suppress
from typing import Any

import aiohttp
import jwt
from msgspec import Struct

from bot.addresses import is_private_in_transit
from bot.settings import Settings
from bot.teams.limits import RateLimit

ISSUER = "https://api.botframework.com"
_LEEWAY_SECONDS = 300
_FETCH_SECONDS = 15.0
_WAIT_SECONDS = 3.0  # a request gives up before the fetch does, which then serves the next
_KEYS_LAST_SECONDS = 3600.0

log = logging.getLogger(__name__)


class Unauthorized(Exception):
    """The text names the check that failed, and quotes nothing from the token."""


class KeysUnavailable(Exception):
    pass


class SigningKey(Struct, frozen=True):
    key: jwt.PyJWK
    channels: tuple[str, ...]  # those it may sign for; empty means any


async def fetch_keys(session: aiohttp.ClientSession, openid_url: str) -> dict[str, SigningKey]:
    async def get(url: str) -> Any:
        if not is_private_in_transit(url):
            raise ValueError
        async with session.get(url, allow_redirects=False, raise_for_status=True) as response:
            return await response.json(content_type=None)

    try:
        async with asyncio.timeout(_FETCH_SECONDS):
            listed = await get((await get(openid_url))["jwks_uri"])
        return await asyncio.to_thread(_parsed, listed["keys"])  # the real list is hundreds long
    except (aiohttp.ClientError, TimeoutError, ValueError, KeyError, TypeError) as error:
        raise KeysUnavailable(f"The signing keys could not be fetched ({type(error).__name__}).") from None


def _parsed(listed: list[dict[str, Any]]) -> dict[str, SigningKey]:
    keys = {}
    for entry in listed:
        with suppress(jwt.PyJWTError, KeyError):  # a kind of key that we don't accept spoils no other
            keys[entry["kid"]] = SigningKey(jwt.PyJWK(entry, "RS256"), (*(entry.get("endorsements") or ()),))
    if not keys:
        raise ValueError
    return keys


class TokenChecker:
    def __init__(self, settings: Settings, session: aiohttp.ClientSession) -> None:
        self._settings = settings
        self._session = session
        self._keys: dict[str, SigningKey] = {}
        self._stale_at = 0.0
        self._fetching: asyncio.Task[None] | None = None
        self._fetches = RateLimit(at_once=5, a_second=0.1)  # anyone can send an unknown key's name

    async def claims(self, header: str, service_url: str, channel: str) -> dict[str, Any]:
        scheme, _, token = header.partition(" ")
        if scheme.lower() != "bearer" or not token.isascii():
            raise Unauthorized("There is no bearer token.")
        try:
            signer = await self._key(jwt.get_unverified_header(token).get("kid", ""))
            claims: dict[str, Any] = jwt.decode(
                token,
                signer.key,
                algorithms=["RS256"],
                audience=self._settings.app_id.lower(),
                issuer=ISSUER,
                leeway=_LEEWAY_SECONDS,
                options={"require": ["exp", "iss", "aud"]},
            )
        except jwt.PyJWTError as error:
            raise Unauthorized(f"The token is not valid ({type(error).__name__}).") from None
        if signer.channels and channel not in signer.channels:
            raise Unauthorized("The token's key is not endorsed for this channel.")
        if claims.get("serviceurl") != service_url:
            raise Unauthorized("The token is for another service URL.")
        return claims

    def close(self) -> None:
        if self._fetching:
            self._fetching.cancel()

    async def _key(self, name: str) -> SigningKey:
        known = name in self._keys
        if (not known or time.monotonic() > self._stale_at) and not self._fetching and self._fetches.allows():
            self._fetching = asyncio.create_task(self._fetch())
        if not known and self._fetching:
            _, unfinished = await asyncio.wait([self._fetching], timeout=_WAIT_SECONDS)
            if unfinished:
                raise KeysUnavailable("The signing keys are still being fetched.")
        if not self._keys:
            raise KeysUnavailable("The signing keys could not be fetched.")
        if name not in self._keys:
            raise Unauthorized("The token's key is unknown.")
        return self._keys[name]

    async def _fetch(self) -> None:
        try:
            self._keys = await fetch_keys(self._session, self._settings.openid_url)
            self._stale_at = time.monotonic() + _KEYS_LAST_SECONDS
        except KeysUnavailable as error:
            log.warning("%s", error)
        finally:
            self._fetching = None
