"""One game's history, whose long lists can be put away in pages so that the rest stays small."""

from collections.abc import Callable, Iterator
from datetime import datetime
from functools import cache
from typing import Any, ClassVar, Self

import msgspec
from msgspec import Struct, structs

from engine.paged import Paged, of_pages


class Chronicle(Struct, kw_only=True):
    """It is stored as JSON, so no two of its fields may share a list."""

    # The lists that grow without end, each with the size of a page. A full page must never change.
    PAGE_SIZES: ClassVar[dict[str, int]] = {}

    pages_cut: dict[str, int] = {}

    @property
    def id(self) -> str:
        """Of its game, or empty before the channel's first."""
        raise NotImplementedError

    def sequel(self, event: Any) -> Self | None:
        """An empty history for the next game, if this event begins one."""
        raise NotImplementedError

    def begin_move(self) -> None:
        raise NotImplementedError

    def add(self, at: datetime, event: Any) -> None:
        raise NotImplementedError

    def cut(self) -> Iterator[tuple[str, bytes]]:
        """Takes each full page out of the long lists. The same events always give the same pages."""
        for name, size in self.PAGE_SIZES.items():
            items = getattr(self, name)
            while len(items) >= size:
                number, page = self.pages_cut.get(name, 0), msgspec.json.encode(items[:size])
                self.pages_cut[name] = number + 1
                del items[:size]
                yield _page_name(name, number), page

    def whole(self, load: Callable[[str], bytes]) -> Self:
        """A copy to read, which later moves leave alone. Its long lists get their cut pages from `load`."""
        copy = type(self)(**{name: _copied(getattr(self, name)) for name in self.__struct_fields__})
        for name in self.PAGE_SIZES:
            setattr(copy, name, copy._paged(name, load))
        return copy

    def _paged(self, name: str, load: Callable[[str], bytes]) -> Paged[Any]:
        size, cut, rest = self.PAGE_SIZES[name], self.pages_cut.get(name, 0), getattr(self, name)
        decoder = _decoder(type(self), name)

        def page(number: int) -> Any:
            if number < cut:
                return decoder.decode(load(_page_name(name, number)))
            return rest[(number - cut) * size : (number - cut + 1) * size]

        return of_pages(cut * size + len(rest), size, page)


def _page_name(name: str, number: int) -> str:
    return f"{name}.{number}"


@cache
def _decoder(kind: Any, name: str) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(next(field.type for field in structs.fields(kind) if field.name == name))


def _copied(value: Any) -> Any:
    """What a list holds is never changed in place."""
    if isinstance(value, dict):
        return {key: _copied(each) for key, each in value.items()}
    return value.copy() if isinstance(value, list) else value
