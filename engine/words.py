"""Small pieces of English that messages share."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import timedelta
from difflib import get_close_matches

# Letters whose stroke Unicode does not treat as an accent.
_UNACCENTED = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ħ": "h", "ı": "i", "æ": "ae", "œ": "oe"})
# Unicode's default ignorable code points, and the blank braille cell.
_INVISIBLE = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f\u2800"
    "\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufff8\U0001bca0-\U0001bca3\U0001d173-\U0001d17a"
    "\U000e0000-\U000e0fff]"
)
# Not NFKC, which would read 10² as 102.
_KEYS = dict.fromkeys(map(ord, "‐‑‒–—―−﹘﹣"), "-") | {ord("！") + at: chr(ord("!") + at) for at in range(94)}


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if abs(number) == 1 else plural or noun + 's'}"


def listed(items: Iterable[str], last: str = "and") -> str:
    *rest, final = [*items] or [""]
    return f"{', '.join(rest)} {last} {final}" if rest else final


def clipped(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip() + "…"


def folded(name: str) -> str:
    """Without case or accents, for matching and sorting. The order of turns (201) depends on it."""
    if name.isascii():
        return name.lower().strip()
    # Letter by letter, since a long run of accents takes quadratic time to put in order.
    letters = "".join(unicodedata.normalize("NFKD", each) for each in name.casefold().translate(_UNACCENTED))
    return "".join(letter for letter in letters if not unicodedata.combining(letter)).strip()


def visible(text: str) -> str:
    """Without what takes up no room. For comparing, not for keeping: emoji and some scripts need joiners."""
    return _INVISIBLE.sub("", text)


def keyed(text: str) -> str:
    """As a plain keyboard would have it: nothing invisible, one kind of dash, and no full-width forms."""
    return visible(text).translate(_KEYS)


def plain(text: str) -> str:
    """A short typed value, ready to be matched: keyed, in lower case, evenly spaced, with no full stop."""
    return " ".join(keyed(text).lower().split()).rstrip(".!。 ")


def nearest(word: str, known: Iterable[str], cutoff: float = 0.0) -> str:
    """The known word most like this one, or nothing."""
    return next(iter(get_close_matches(word[:60].lower(), sorted(known), 1, cutoff)), "")


def lasting(span: timedelta) -> str:
    seconds = int(span.total_seconds())
    for unit, size in (("week", 604_800), ("day", 86_400), ("hour", 3_600), ("minute", 60)):
        if seconds and seconds % size == 0:
            return count(seconds // size, unit)
    return count(seconds, "second")
