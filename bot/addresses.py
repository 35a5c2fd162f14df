"""Which web addresses the bot will talk to."""

import ipaddress
import re
from collections.abc import Iterable
from functools import lru_cache

# Narrower than a URL parser on purpose: with no user name, query or escape, no two parsers can disagree.
_PLAIN_URL = re.compile(
    r"(?P<scheme>https?)://(?P<host>[a-z0-9.-]+|\[[0-9a-f:]+\])(?::(?P<port>\d{1,5}))?(?:/[\w.~/-]*)?",
    re.ASCII | re.IGNORECASE,
)
TEAMS_SERVICE_URLS = (
    "https://smba.trafficmanager.net",
    "https://smba.infra.gcc.teams.microsoft.com",
    "https://smba.onyx.prod.teams.trafficmanager.net",
    "https://pilot1.botapi.skype.com",
    "https://canary.botapi.skype.com",
)


@lru_cache(256)
def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def is_loopback_url(url: str) -> bool:
    parts = _parts(url)
    return parts is not None and is_loopback(parts["host"])


def is_private_in_transit(url: str) -> bool:
    """HTTPS, or plain HTTP that never leaves this machine."""
    parts = _parts(url)
    return parts is not None and (parts["scheme"].lower() == "https" or is_loopback(parts["host"]))


def is_under(url: str, bases: Iterable[str]) -> bool:
    folder = f"{url.lower().rstrip('/')}/"
    return _parts(url) is not None and any(folder.startswith(f"{b.lower().rstrip('/')}/") for b in bases)


def origin(url: str) -> str:
    """Empty if it is not a plain URL."""
    return "/".join(url.split("/")[:3]) if _parts(url) else ""


def _parts(url: str) -> re.Match[str] | None:
    parts = _PLAIN_URL.fullmatch(url)
    return parts if parts and "/.." not in url and int(parts["port"] or 0) < 65_536 else None
