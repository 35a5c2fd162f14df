"""JSON written a page at a time, and just as it would be whole."""

from collections.abc import Iterator
from itertools import chain
from secrets import token_hex
from typing import Any

import msgspec

from engine.export import Export
from engine.paged import Paged


def to_json(record: Export) -> Iterator[bytes]:
    return chain(_written(record, 1), [b"\n"])


def compact(value: Any) -> Iterator[bytes]:
    return _written(value, -1)


def _written(value: Any, indent: int) -> Iterator[bytes]:
    """All but the paged lists is written first, with a mark where each of those goes."""
    mark, long = token_hex(16), []

    def marked(items: Any) -> str:
        if not isinstance(items, Paged):
            raise NotImplementedError
        long.append(items)
        return mark

    first, *rest = msgspec.json.format(msgspec.json.encode(value, enc_hook=marked), indent=indent).split(
        f'"{mark}"'.encode()
    )
    yield (before := first)
    for items, after in zip(long, rest, strict=True):
        line = before.rpartition(b"\n")[2]
        margin = b"\n" + line[: len(line) - len(line.lstrip())] if indent > 0 else b""
        yield from _list(items, indent, margin)
        yield (before := after)


def _list(items: Paged[Any], indent: int, margin: bytes) -> Iterator[bytes]:
    run = max(1, items.size // 10)
    for start in range(0, len(items), run):
        text = msgspec.json.encode(items[start : start + run])
        if indent > 0:
            text = msgspec.json.format(text, indent=indent).replace(b"\n", margin)
        yield (b"," if start else b"[") + text[1 : -1 - len(margin)]
    yield margin + b"]" if items else b"[]"
