"""Teams' rate limits, as sliding windows."""

import time
from bisect import insort
from collections.abc import Iterable, Sequence

Limits = Sequence[tuple[int, float]]  # so many sends in so many seconds

CHANNEL: Limits = ((7, 1), (8, 2), (60, 30), (1800, 3600))
TENANT: Limits = ((50, 1),)
_LONG = 30
_MARGIN = 0.1  # seconds, since Teams counts by when a call arrives


class RateLimiter:
    """Times are the wall clock's, so that instances can hand them on."""

    def __init__(self, limits: Limits) -> None:
        self.not_before = 0.0
        self.sends: list[float] = []
        self._limits = limits

    def wait(self, share: float = 1.0) -> float:
        """The seconds until a send fits within this share of every limit."""
        now = time.time()
        waits = [self.not_before - now]
        for most, span in self._limits:
            allowed = int(most * share)
            # Past half of a long window, sends are spread over the rest. Otherwise a burst would use it all
            # up, and the channel would be silent for most of the window.
            burst = allowed // 2 if span >= _LONG else allowed
            step = (span + _MARGIN) / (allowed - burst + 1)
            counts = range(burst, min(allowed, len(self.sends)) + 1)
            waits += [self.sends[-count] + (count - burst + 1) * step - now for count in counts]
        return max(0.0, *waits)

    def count(self, sends: Iterable[float] = ()) -> None:
        """Counts these sends, each once, or else one made now."""
        for at in set(sends).difference(self.sends) if sends else [time.time()]:
            insort(self.sends, at)
        del self.sends[: -self._limits[-1][0]]
