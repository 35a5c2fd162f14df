"""Reads an export of any size. Its long lists go to a temporary file, an item at a time."""

import codecs
import io
import json
import marshal
import re
import zlib
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import ExitStack
from itertools import count, islice
from shutil import copyfileobj
from tempfile import TemporaryFile
from typing import IO, Any

from engine.paged import Paged, of_pages

_CHUNK = 1_000_000  # characters
_LARGEST_VALUE = 100_000_000
_PAGE = 32
_LONG_AT = 2  # the depth of a game's keys
_SPACE = re.compile(r"[ \t\n\r]*")
_PART_OF_A_NUMBER = re.compile(r"[-+.eE\d]*\Z")


class Spool(ExitStack):
    """Pages by name, in a file that goes when this is closed."""

    def __init__(self) -> None:
        super().__init__()
        self._file = self.enter_context(TemporaryFile())  # noqa: SIM115
        self._places: dict[str, tuple[int, int]] = {}

    def __len__(self) -> int:
        return len(self._places)

    def __setitem__(self, name: str, page: bytes) -> None:
        self._places[name] = self._file.seek(0, io.SEEK_END), self._file.write(zlib.compress(page, 1))

    def __getitem__(self, name: str) -> bytes:
        start, size = self._places[name]
        self._file.seek(start)
        return zlib.decompress(self._file.read(size))


def read_json(file: IO[bytes], long: Collection[str], spool: Spool) -> Any:
    """The lists under the `long` keys of a game come back paged. Raises ValueError if it is not JSON."""
    with ExitStack() as stack:
        if not file.seekable():
            copyfileobj(file, file := stack.enter_context(TemporaryFile()))
            file.seek(0)
        start = file.tell()
        encoding = json.detect_encoding(file.read(4))
        try:
            file.seek(start)
            return _Reader(codecs.getreader(encoding)(file), long, spool).whole()
        except UnicodeDecodeError:  # as an old Windows program saves it
            file.seek(start)
            return _Reader(codecs.getreader("cp1252")(file), long, spool).whole()


class _Reader:
    def __init__(self, source: codecs.StreamReader, long: Collection[str], spool: Spool) -> None:
        self._source, self._long, self._spool = source, long, spool
        self._decoder = json.JSONDecoder(object_pairs_hook=_without_repeats, parse_float=_number)
        self._text, self._at = "", 0
        self._lines = self._columns = 0  # before `_text`

    def whole(self) -> Any:
        value = self._value(0, "")
        if self._next():
            raise self._error("Extra data", self._at)
        return value

    def _value(self, depth: int, key: str) -> Any:
        if depth < _LONG_AT and self._next() == "{":
            keys = (self._key() for _ in self._members("}"))
            return _without_repeats([(key, self._value(depth + 1, key)) for key in keys])
        if depth == _LONG_AT and key in self._long and self._next() == "[":
            return self._spooled(self._decoded() for _ in self._members("]"))
        return self._decoded()

    def _spooled(self, items: Iterator[Any]) -> Paged[Any]:
        first, length = len(self._spool), 0
        while page := [*islice(items, _PAGE)]:
            self._spool[str(len(self._spool))] = marshal.dumps(page)
            length += len(page)
        return of_pages(length, _PAGE, lambda number: marshal.loads(self._spool[str(first + number)]))

    def _members(self, closing: str) -> Iterator[None]:
        """Stops before each, for the caller to read it."""
        self._at += 1
        for n in count():
            if self._next() == closing:
                break
            if n:
                self._take(",")
            yield
        self._at += 1

    def _key(self) -> str:
        if self._next() != '"':
            raise self._error("Expecting property name enclosed in double quotes", self._at)
        key: str = self._decoded()
        self._take(":")
        return key

    def _take(self, mark: str) -> None:
        if self._next() != mark:
            raise self._error(f"Expecting '{mark}' delimiter", self._at)
        self._at += 1

    def _decoded(self) -> Any:
        self._next()
        while True:
            try:
                value, end = self._decoder.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                if len(self._text) < _LARGEST_VALUE and self._read_more():  # it may only be cut short
                    continue
                raise self._error(error.msg, error.pos) from None
            if not (_PART_OF_A_NUMBER.match(self._text, end) and self._read_more()):
                self._at = end
                return value

    def _next(self) -> str:
        """The next character that is not a space, or nothing at the end."""
        while True:
            space = _SPACE.match(self._text, self._at)
            self._at = space.end() if space else self._at
            if self._at < len(self._text) or not self._read_more():
                return self._text[self._at : self._at + 1]

    def _read_more(self) -> bool:
        more = self._source.read(max(_CHUNK, len(self._text) - self._at))
        if more:
            self._lines, self._columns = self._place(self._at)
            self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)

    def _place(self, at: int) -> tuple[int, int]:
        lines = self._text.count("\n", 0, at)
        return self._lines + lines, at - 1 - self._text.rfind("\n", 0, at) + (0 if lines else self._columns)

    def _error(self, what: str, at: int) -> ValueError:
        lines, columns = self._place(at)
        return ValueError(f"{what}: line {lines + 1} column {columns + 1}")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """With a key given twice, a reader could see one value while the check passes the other."""
    fields = dict(pairs)
    if len(fields) < len(pairs):
        raise ValueError(f"the key {Counter(key for key, _ in pairs).most_common(1)[0][0]!r} is given twice")
    return fields


def _number(text: str) -> int | float:
    """Some programs save 5 as 5.0."""
    return int(float(text)) if float(text).is_integer() else float(text)
