"""Keeps long work, such as reading a whole history, out of the way of moves."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Coroutine, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

Result = TypeVar("Result")

_SLICE = 0.003  # seconds of work between pauses
_PAUSE = 0.001
_LONGEST_WAIT = 0.03  # so that a bot that is never idle still gets its long work done
_LONGEST_ERRAND = 3_600  # only a loop that has been closed takes this long
# Not the loop's own threads, which the errands of these may need.
_THREADS = ThreadPoolExecutor(4, "aside")


class RightOfWay:
    """Whatever a player is waiting for runs `with` this."""

    def __init__(self) -> None:
        self._hurrying = 0
        self._resumed = 0.0

    def __enter__(self) -> None:
        self._hurrying += 1

    def __exit__(self, *_: object) -> None:
        self._hurrying -= 1

    @property
    def is_due(self) -> bool:
        return time.perf_counter() - self._resumed > _SLICE

    async def give(self) -> None:
        """Long work calls this often. Now and then it pauses, and for longer while players are waiting."""
        if self.is_due:
            until = time.perf_counter() + _LONGEST_WAIT
            await asyncio.sleep(_PAUSE)
            while self._hurrying and time.perf_counter() < until:
                await asyncio.sleep(_PAUSE)
            self._resumed = time.perf_counter()

    async def aside(self, work: Callable[..., Result], *arguments: Any) -> Result:
        """Runs it in a thread, where it can wait for the pages of a history."""
        return await asyncio.get_running_loop().run_in_executor(_THREADS, work, *arguments)

    async def streamed(self, pieces: Iterable[str | bytes]) -> AsyncIterator[bytes]:
        """Draws them aside, a slice of time at a go. A slow reader holds no thread, and nothing piles up."""
        remaining = iter(pieces)
        while (chunk := await self.aside(_slice_of, remaining)) is not None:
            yield chunk
            await self.give()


def errand(loop: asyncio.AbstractEventLoop, work: Callable[[], Coroutine[Any, Any, Result]]) -> Result:
    """Has the loop do something for work that runs aside, and waits for it."""
    running = None
    with suppress(RuntimeError):
        running = asyncio.get_running_loop()
    if running is loop:
        raise RuntimeError("The long lists of a history can be read only in RightOfWay.aside.")
    return asyncio.run_coroutine_threadsafe(work(), loop).result(_LONGEST_ERRAND)


def _slice_of(pieces: Iterator[str | bytes]) -> bytes | None:
    drawn, until = [], time.perf_counter() + _SLICE
    for piece in pieces:
        drawn.append(piece.encode() if isinstance(piece, str) else piece)
        if time.perf_counter() > until:
            break
    return b"".join(drawn) if drawn else None
