"""Lists too long to hold, which are read a page at a time."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Any, Protocol, TypeVar, overload

Item = TypeVar("Item")
Changed = TypeVar("Changed")


class Shelf(Protocol):
    """Somewhere to put pages by name. A dict will do."""

    def __getitem__(self, name: str, /) -> bytes: ...

    def __setitem__(self, name: str, page: bytes, /) -> None: ...


class Paged(Sequence[Item]):
    def __init__(self, length: int, size: int, read: Callable[[int, int], list[Item]]) -> None:
        """`read` gives the items from a start up to a stop, and is cheapest within one page of `size`."""
        self.size = size
        self._length = length
        self._read = read

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: int) -> Item: ...

    @overload
    def __getitem__(self, index: slice) -> list[Item]: ...

    def __getitem__(self, index: int | slice) -> Item | list[Item]:
        wanted = range(self._length)[index]
        if isinstance(wanted, int):
            return self._read(wanted, wanted + 1)[0]
        assert wanted.step == 1
        return self._read(wanted.start, wanted.stop) if wanted else []

    def __iter__(self) -> Iterator[Item]:
        for start in range(0, self._length, self.size):
            yield from self[start : start + self.size]

    def __reversed__(self) -> Iterator[Item]:
        return backwards(self, self._length)


def of_pages(length: int, size: int, page: Callable[[int], Sequence[Item]]) -> Paged[Item]:
    """`page` gives the page of a number, counted from 0. Each but the last is full."""
    latest = lru_cache(maxsize=2)(page)

    def read(start: int, stop: int) -> list[Item]:
        items: list[Item] = []
        for number in range(start // size, (stop - 1) // size + 1):
            items += latest(number)[max(0, start - number * size) : stop - number * size]
        return items

    return Paged(length, size, read)


def mapped(change: Callable[[Item], Changed], items: Sequence[Item]) -> Sequence[Changed]:
    """A plain list stays one. Of a paged one, only what is read is changed."""
    if not isinstance(items, Paged):
        return [*map(change, items)]
    return Paged(len(items), items.size, lambda start, stop: [*map(change, items[start:stop])])


def followed(items: Sequence[Item], more: list[Item]) -> Sequence[Item]:
    if not isinstance(items, Paged):
        return [*items, *more]

    def read(start: int, stop: int) -> list[Item]:
        return items[start:stop] + more[max(0, start - len(items)) : max(0, stop - len(items))]

    return Paged(len(items) + len(more), items.size, read)


def pages_before(items: Sequence[Item], stop: int, first: int = 0) -> Iterator[tuple[int, Sequence[Item]]]:
    """The items from `first` up to `stop`, by pages and the last page first, each with where it starts."""
    size = _page_size(items)
    while stop > first:
        start = max(first, (stop - 1) // size * size)
        yield start, items[start:stop]
        stop = start


def backwards(items: Sequence[Item], stop: int) -> Iterator[Item]:
    for _, page in pages_before(items, stop):
        yield from reversed(page)


def _page_size(items: Sequence[Any]) -> int:
    return items.size if isinstance(items, Paged) else len(items)
