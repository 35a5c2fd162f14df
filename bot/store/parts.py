"""Values that are too large for one item. They are cut into parts, and their own key points to those."""

import zlib

import msgspec
from msgspec import Struct

from bot.store import keys
from bot.store.table import LARGEST_VALUE, Change, Table, pages

_POINTER = b"@"  # neither JSON nor zlib begins so
_AT_ONCE = 3


class _Pointer(Struct, array_like=True):
    slot: str
    parts: int
    checksum: int


def changes(body: str, key: str, value: bytes, slot: str) -> list[Change]:
    """To be written in this order. The parts take the place of whatever had that slot before."""
    if len(value) <= LARGEST_VALUE:
        return [Change(body + key, value)]
    cuts = enumerate(range(0, len(value), LARGEST_VALUE))
    parts = [Change(_key(body, slot, n), value[start : start + LARGEST_VALUE]) for n, start in cuts]
    pointer = _Pointer(slot, len(parts), zlib.crc32(value))
    return [*parts, Change(body + key, _POINTER + msgspec.json.encode(pointer))]


async def read(table: Table, partition: str, body: str, stored: bytes) -> bytes | None:
    """The value that an item holds or points to. None if its parts are damaged, or now another's."""
    if not stored.startswith(_POINTER):
        return stored
    try:
        pointer = msgspec.json.decode(stored[1:], type=_Pointer)
    except (msgspec.DecodeError, UnicodeError):
        return None
    start, end = (_key(body, pointer.slot, n) for n in (0, pointer.parts))
    found = pages(table, partition, start, end, _AT_ONCE)
    value = b"".join([item.value async for page in found for item in page])
    return value if zlib.crc32(value) == pointer.checksum else None


def _key(body: str, slot: str, n: int) -> str:
    return f"{body}{keys.PARTS}{slot}.{n:04}"
