"""How much, how often and how long."""

import time
from collections.abc import Callable

from cachetools import LRUCache

LARGEST_REQUEST = 1024 * 1024  # bytes; Teams stops a post at about 100 KB and sends it twice over
MOVES_AT_ONCE = 60
MOVES_A_SECOND = 2

CLICK_SECONDS = 4.0  # Teams gives up at 5
POST_SECONDS = 12.0  # Teams sends a post again at 15
REPLY_SECONDS = 1.0  # how long the HTTP answer waits for a direct reply to go out


class RateLimit:
    """A token bucket for each key."""

    def __init__(self, at_once: int, a_second: float, clock: Callable[[], float] = time.monotonic) -> None:
        self._at_once = at_once
        self._a_second = a_second
        self._clock = clock
        self._buckets: LRUCache[str, tuple[float, float]] = LRUCache(20_000)

    def allows(self, key: str = "") -> bool:
        now = self._clock()
        left, then = self._buckets.get(key, (self._at_once, now))
        left = min(self._at_once, left + (now - then) * self._a_second)
        self._buckets[key] = (left - 1 if left >= 1 else left, now)
        return left >= 1
