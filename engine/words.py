"""Small pieces of English that messages share."""

import unicodedata
from collections.abc import Iterable
from datetime import timedelta
from difflib import get_close_matches

# Letters whose stroke Unicode does not treat as an accent.
_UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"})


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if abs(number) == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    *rest, final = [*items] or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def clipped(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def folded(name: str) -> str:
    """Without case or accents, for matching and sorting. The order of turns (201) depends on it."""
    letters = unicodedata.normalize("NFKD", name.casefold().translate(_UNACCENTED))
    return "".join(letter for letter in letters if not unicodedata.combining(letter)).strip()


def nearest(word: str, known: Iterable[str], cutoff: float = 0.0) -> str:
    """The known word most like this one, or nothing."""
    return next(iter(get_close_matches(word[:60].lower(), sorted(known), 1, cutoff)), "")


def lasting(span: timedelta) -> str:
    seconds = int(span.total_seconds())
    for unit, size in (("week", 604_800), ("day", 86_400), ("hour", 3_600), ("minute", 60)):
        if seconds and seconds % size == 0:
            return count(seconds // size, unit)
    return count(seconds, "second")
