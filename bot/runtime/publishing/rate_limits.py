"""Teams' rate limits, as sliding windows."""

import time
from bisect import insort
from collections.abc import Iterable, Sequence
from typing import NamedTuple

Limits = Sequence[tuple[int, float]]  # so many sends in so many seconds

CHANNEL: Limits = ((7, 1), (8, 2), (60, 30), (1800, 3600))
TENANT: Limits = ((50, 1),)
_LONG = 30
_MARGIN = 0.1  # seconds, since Teams counts by when a call arrives


class _Send(NamedTuple):
    at: float  # by the monotonic clock, which nobody can set
    stamp: float  # by the wall clock, which is all that instances share


class RateLimiter:
    def __init__(self, limits: Limits) -> None:
        self.not_before = 0.0
        self._sends: list[_Send] = []
        self._limits = limits

    def wait(self, share: float = 1.0) -> float:
        """The seconds until a send fits within this share of every limit."""
        now = time.monotonic()
        waits = [self.not_before - now]
        for most, span in self._limits:
            allowed = int(most * share)
            # Past half of a long window, sends are spread over the rest. Otherwise a burst would use it all
            # up, and the channel would be silent for most of the window.
            burst = allowed // 2 if span >= _LONG else allowed
            step = (span + _MARGIN) / (allowed - burst + 1)
            counts = range(burst, min(allowed, len(self._sends)) + 1)
            waits += [self._sends[-count].at + (count - burst + 1) * step - now for count in counts]
        return max(0.0, *waits)

    def count(self) -> None:
        self._add([_Send(time.monotonic(), time.time())])

    def take_on(self, stamps: Sequence[float]) -> None:
        """Counts the sends that another instance handed on, each once."""
        now, wall = time.monotonic(), time.time()
        # A stamp in the future is from a clock that is ahead, or was set back: the latest counts as made now.
        latest = max(stamps, default=wall)
        new = set(stamps).difference(send.stamp for send in self._sends)
        self._add(_Send(now - ((latest if stamp > wall else wall) - stamp), stamp) for stamp in new)

    def latest(self) -> tuple[float, ...]:
        """The stamps of the sends that another instance must count."""
        since = time.monotonic() - _LONG - 1
        return tuple(send.stamp for send in self._sends[-60:] if send.at > since)

    def _add(self, sends: Iterable[_Send]) -> None:
        for send in sends:
            insort(self._sends, send)
        del self._sends[: -self._limits[-1][0]]
