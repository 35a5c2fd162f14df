"""The kinds of figure that a wording and its mechanics share, each brought to the mechanics' spelling."""

import re
from collections.abc import Callable
from datetime import timedelta
from fractions import Fraction
from typing import NamedTuple

from engine.nomic.mechanics.quantities import clock_time
from engine.words import count, lasting

_SMALL = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORTH = {
    **{word: n for n, word in enumerate(f"{_SMALL} sixteen seventeen eighteen nineteen".split())},
    **{word: 20 + 10 * n for n, word in enumerate(_TENS.split())},
    "once": 1,
    "twice": 2,
}
_TIMES = {"dozen": 12, "hundred": 100, "thousand": 1_000}
_WORD = rf"(?:{'|'.join([*_WORTH, *_TIMES])})\b"
_SCALE = rf"(?:{'|'.join(_TIMES)})\b"
_SPELT = rf"{_WORD}(?:[ -]{_SCALE}|(?<=[dy])(?:[ -]|(?<=d) and ){_WORD}){{0,5}}"
_NUMBER = rf"(?:[0-9]{{1,3}}(?:[, ][0-9]{{3}}){{1,5}}\b|[0-9]{{1,18}}(?:\.[0-9]{{1,2}})?|{_SPELT})"
_FEW = rf"(?:[0-9]{{1,4}}|{_SPELT})"
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fourth": 4, "fifth": 5, "tenth": 10}
_UNIT = r"(?:minute|hour|day|week|turn|round)s?\b"
_PERIOD = r"(?:turn|round|day|week|game)\b"
_CLOCK = r"[0-9]{1,2}(?::[0-9]{2}(?: ?[ap]m)?| ?[ap]m)\b"
_DIE = r"d[0-9]{1,7}(?:[-+][0-9]{1,6})?\b"


class Kind(NamedTuple):
    in_wording: str
    in_mechanics: str
    spelt: Callable[[str], str]  # is given lower case


def _number(words: str) -> str:
    if (digits := re.sub("[, ]", "", words))[:1].isdecimal():
        return digits if "." in digits else str(int(digits))
    total = part = 0
    for word in re.findall(r"\w+", words):
        part = max(part, 1) * _TIMES[word] if word in _TIMES else part + _WORTH.get(word, 0)
        if word == "thousand":
            total, part = total + part, 0
    return str(total + part)


def _how_many(words: str) -> int:
    return int(_number(found[0])) if (found := re.match(_FEW, words)) else 1


def _dice(words: str) -> str:
    if sides := re.search(r"(\w+)-sided", words):
        return f"{_how_many(words[: sides.start()])}d{_number(sides[1])}"
    many, _, die = words.rpartition("d")
    return f"{_how_many(many)}d{die}"


def _share(words: str) -> str:
    size = re.sub("^(?:more than|over|at least) (?:a )?", "", words)
    whole = next((n for name, n in _PARTS.items() if name in size), 100)
    whole = int(size.partition("/")[2] or whole)
    named = {"majority": Fraction(1, 2), "unanimous": Fraction(1), "unanimously": Fraction(1)}
    share = named.get(size, Fraction(_how_many(size), whole))
    exceeded = words.startswith(("more", "over", "majority"))
    figure = f"{share * 100}%" if (share * 100).denominator == 1 else share
    return "unanimous" if share == 1 else f"{'more than' if exceeded else 'at least'} {figure}"


def _span(words: str) -> str:
    many, unit = re.split("[ -](?=[a-z]+$)", words.removesuffix("s"))
    if unit in ("turn", "round"):
        return count(_how_many(many), unit)
    length = float(many) if "." in many else min(_how_many(many), 9_999)
    return lasting(timedelta(**{f"{unit}s": length}))


def _clock(words: str) -> str:
    return f"{at.hour:02}:{at.minute or 0:02}" if (at := clock_time(words)) else words


# The first that matches is taken, so a plain number comes last.
KINDS = {
    "dice": Kind(
        rf"(?:{_FEW} ?)?{_DIE}|(?:{_FEW} )?(?:[0-9]{{1,4}}|{_WORD})-sided\b", rf"[0-9]{{0,3}}{_DIE}", _dice
    ),
    "clock": Kind(_CLOCK, _CLOCK, _clock),
    "share": Kind(
        rf"(?:(?:more than|over|at least) (?:a )?)?(?:{_FEW} ?(?:%|per ?cent\b)|[0-9]{{1,3}}/[1-9][0-9]?\b"
        rf"|(?:{_FEW}|a)[ -](?:{'|'.join(_PARTS)})s?\b|half\b)|unanimous(?:ly)?\b",
        r"(?:(?<=: )|(?<=: [\"']))(?:(?:more than |at least )(?:[0-9]{1,3}(?:%|/[1-9][0-9]?\b)|half\b)"
        r"|majority\b|unanimous\b|[0-9]{1,3}%)|(?<=threshold: )[0-9]{1,3}/[1-9][0-9]?\b",
        _share,
    ),
    "limit": Kind(
        rf"(?:once|twice|{_FEW} times) (?:a|per|each|every) {_PERIOD}",
        rf"(?<=limit: )(?:once|twice|[0-9]{{1,4}}(?: times)?) (?:a|per) {_PERIOD}",
        lambda words: f"{_how_many(words)} per {words.split()[-1]}",
    ),
    "span": Kind(
        rf"(?:[0-9]{{1,4}}\.[0-9]|{_FEW}|(?:(?<=after )|(?<=for )|(?<=within ))an?)[ -]{_UNIT}",
        rf"(?:[0-9]{{1,4}}(?:\.[0-9])?|(?<=: )(?:an?|{_WORD})) {_UNIT}",
        _span,
    ),
    "number": Kind(rf"{_NUMBER}\b", r"[0-9]{1,18}\b", _number),
}
