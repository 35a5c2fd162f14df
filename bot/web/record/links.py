"""Signed links to a channel's record. Each channel has its own key, and revoking replaces it."""

import hmac
import re
import secrets
from base64 import urlsafe_b64decode, urlsafe_b64encode
from datetime import datetime

from bot.store import Store

_KEYS = "record-keys"
_TOKEN = re.compile(r"(?P<claim>(?P<channel>[\w-]{2,700})\.(?P<expires>\d{1,12}))\.[\w-]{32}", re.ASCII)


async def issue(store: Store, channel: str, expires: datetime) -> str:
    key = await store.note(_KEYS, channel) or await store.add_note(_KEYS, channel, secrets.token_bytes())
    return _signed(key, f"{_encoded(channel.encode())}.{int(expires.timestamp())}")


async def channel_of(store: Store, token: str, now: datetime) -> str | None:
    """The channel that a link opens. Whatever is wrong with a link, the answer is the same None."""
    found = _TOKEN.fullmatch(token)
    if not found or int(found["expires"]) <= now.timestamp():
        return None
    try:
        channel = urlsafe_b64decode(found["channel"] + "==").decode()
    except ValueError:
        return None
    key = await store.note(_KEYS, channel)
    return channel if key and hmac.compare_digest(token, _signed(key, found["claim"])) else None


async def revoke(store: Store, channel: str) -> None:
    await store.put_note(_KEYS, channel, secrets.token_bytes())


def _signed(key: bytes, claim: str) -> str:
    return f"{claim}.{_encoded(hmac.digest(key, claim.encode(), 'sha256')[:24])}"


def _encoded(data: bytes) -> str:
    return urlsafe_b64encode(data).decode().rstrip("=")
