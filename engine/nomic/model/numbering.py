"""Rule 106: numbers that are never used twice, and the letters that amendments add."""

import re
from collections.abc import Collection
from functools import reduce

from msgspec import Struct
from msgspec.structs import replace

from engine.basics import Refused
from engine.words import clipped, plain

_IMMUTABLE, _MUTABLE, _OVERFLOW = 100, 200, 300
_LABEL = re.compile(r"[(“]?(?:rule ?)?(?:[#§№]|no\.)? ?(-?[0-9]{1,9})([a-z]{0,4})[)”]?[?,:;]?")


class Numbers(Struct, frozen=True):
    """The next unused number of each range."""

    immutable: int = _IMMUTABLE
    mutable: int = _MUTABLE
    overflow: int = _OVERFLOW

    def next(self, mutable: bool) -> int:
        number, end = (self.mutable, _OVERFLOW) if mutable else (self.immutable, _MUTABLE)
        return number if number < end else self.overflow

    @property
    def next_proposal(self) -> int:
        """Suber's way, in which one run of numbers serves every proposal."""
        return max(self.overflow, _OVERFLOW + 1)

    @property
    def last_used(self) -> list[int]:
        """The highest of each range, from which `numbers_after` works these out again."""
        if self.overflow < _OVERFLOW:
            return [self.overflow - 1]
        ranges = ((self.immutable, _IMMUTABLE), (self.mutable, _MUTABLE), (self.overflow, _OVERFLOW))
        return [unused - 1 for unused, first in ranges if unused > first]

    def using(self, number: int) -> "Numbers":
        if number >= _OVERFLOW or (self.immutable, self.mutable) == (_MUTABLE, _OVERFLOW):
            return replace(self, overflow=max(self.overflow, number + 1))
        if number >= _MUTABLE:
            return replace(self, mutable=max(self.mutable, number + 1))
        return replace(self, immutable=max(self.immutable, number + 1))


def numbers_after(used: Collection[int]) -> Numbers:
    numbers, last = reduce(Numbers.using, used, Numbers()), max(used, default=0)
    left_its_ranges = last >= _OVERFLOW and numbers.mutable < _OVERFLOW and numbers.immutable < _MUTABLE
    counts_from_one = last < _MUTABLE and any(0 < number < _IMMUTABLE for number in used)
    # Such a group numbers every new rule in one run.
    return Numbers(_MUTABLE, _OVERFLOW, last + 1) if left_its_ranges or counts_from_one else numbers


def overflowed(number: int) -> bool:
    return number == _OVERFLOW


def next_letter(letter: str) -> str:
    """Nothing, a, b ... z, aa, ab."""
    if not letter:
        return "a"
    if letter[-1] == "z":
        return next_letter(letter[:-1]) + "a"
    return letter[:-1] + chr(ord(letter[-1]) + 1)


def split_label(label: str) -> tuple[int, str]:
    if not (found := _LABEL.fullmatch(plain(label))):
        what = f"“{clipped(label, 20)}” is not a rule number"
        what = what if label.strip() else "The rule's number is missing"
        raise Refused(f"{what}. Write it like 207 or 212a.")
    return int(found[1]), found[2]
