"""The numbers and dice in a rule's wording and in its mechanics, and how to bring the two into line."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, product
from typing import NamedTuple

from engine.words import clipped, listed

MOST_MENDS = 4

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
_DICE = r"[0-9]{0,3}d[0-9]{1,7}"
# In each, what has no name is passed over: other rules' numbers, list marks, comments and positions.
_IN_WORDING = re.compile(
    r"\brules? [0-9]+[a-z]*(?:(?:,| and| or) [0-9]{3}[a-z]*){0,20}|^ ?[0-9]{1,2}[.)] "
    rf"|\b(?P<figure>{_DICE}|[0-9]{{1,3}}(?:,[0-9]{{3}}){{1,5}}|[0-9]{{1,18}}|{_SPELT})\b",
    re.IGNORECASE | re.MULTILINE,
)
_IN_MECHANICS = re.compile(
    r"overrides:[\s\[\]0-9,-]*|(?<!\S)# .*|(?<=\w)\[[0-9]+\]|[0-9]{1,2}:[0-9]{2}\b"
    rf"|\b(?P<figure>{_DICE}|[0-9]{{1,18}})\b"
)
_EVERYWHERE = ("0", "1")  # mechanics are full of these, whatever the wording says
_MOST_FIGURES = 200  # of one wording, which bounds the pairs that are tried


class Mend(NamedTuple):
    """One way to put the wording's figures into the mechanics."""

    what: str  # like "50, not 100"
    mechanics: str


class Clash(NamedTuple):
    said: tuple[str, ...]  # the wording's figures that the mechanics lack
    held: tuple[str, ...]  # what the mechanics have in their place
    mends: tuple[Mend, ...]  # several if it is not plain which is meant


class _Swap(NamedTuple):
    places: tuple[re.Match[str], ...]
    figure: str
    what: str


def clash(wording: str, mechanics: str, earlier: str = "") -> Clash | None:
    """Where the figures disagree. `earlier` is a wording that the mechanics are known to have matched."""
    if "50%" in earlier:  # which mechanics spell as a word
        mechanics = re.sub(r"(?<=: )majority\b", "more than 50%", mechanics)
    places: dict[str, list[re.Match[str]]] = {}
    for place in _IN_MECHANICS.finditer(mechanics):
        if place["figure"]:
            places.setdefault(_plain(place["figure"]), []).append(place)
    said, before = _figures(wording), _figures(earlier)
    changed = [(old, new) for old, new in _changes(earlier, wording) if old in places]
    if changed:
        choices = [[*_swaps(places[old], old, new)] for old, new in changed]
        ways = [*islice(product(*filter(None, choices)), MOST_MENDS)]
    else:
        strays = [new for new in dict.fromkeys(said) if new not in (*places, *before, *_EVERYWHERE)]
        orphans = [old for old in places if old not in said and (old not in _EVERYWHERE or len(places) == 1)]
        changed = [(old, new) for old, new in product(orphans, strays) if ("d" in old) == ("d" in new)]
        swaps = ((swap,) for old, new in changed for swap in _swaps(places[old], old, new))
        ways = [*islice(swaps, MOST_MENDS)]
    if not changed:
        return None
    held, wanted = (tuple(dict.fromkeys(side)) for side in zip(*changed, strict=True))
    return Clash(wanted, held, tuple(mend for way in ways if (mend := _mend(mechanics, way))))


def _figures(wording: str) -> list[str]:
    found = (each["figure"] for each in _IN_WORDING.finditer(wording))
    return [*map(_plain, islice(filter(None, found), _MOST_FIGURES))]


def _plain(figure: str) -> str:
    """One spelling for "1,000" and "a thousand", and for "d6" and "1d6"."""
    figure = figure.lower().replace(",", "")
    if figure.isdecimal():
        return str(int(figure))
    if re.fullmatch(_DICE, figure):
        return figure if figure[0] != "d" else f"1{figure}"
    total = part = 0
    for word in re.findall(r"\w+", figure):
        part = max(part, 1) * _TIMES[word] if word in _TIMES else part + _WORTH.get(word, 0)
        if word == "thousand":
            total, part = total + part, 0
    return str(total + part)


def _changes(earlier: str, wording: str) -> list[tuple[str, str]]:
    """Figures that took the place of others, one for one. In a new sentence, they may only have moved."""
    gone, came = _figures(earlier), _figures(wording)
    if _IN_WORDING.sub("", earlier).split() != _IN_WORDING.sub("", wording).split():
        before, after = Counter(gone), Counter(came)
        gone, came = [*(before - after).elements()], [*(after - before).elements()]
    pairs = dict.fromkeys(zip(gone, came, strict=True)) if len(gone) == len(came) else {}
    return [(old, new) for old, new in pairs if old != new and ("d" in old) == ("d" in new)]


def _swaps(places: list[re.Match[str]], old: str, new: str) -> Iterator[_Swap]:
    if len(places) == 1:
        yield _Swap(tuple(places), new, f"{new}, not {old}")
    elif old not in _EVERYWHERE:
        yield _Swap(tuple(places), new, f"{new} for every {old}")
        for place in places if len(places) < MOST_MENDS else ():
            yield _Swap((place,), new, f"{new} only in “{_context(place)}”")


def _context(place: re.Match[str]) -> str:
    before = re.split(r"[\n,]", place.string[max(0, place.start() - 40) : place.end()])[-1]
    return clipped(" ".join(re.sub(r"[{}\[\]\"]|^\s*- ", "", before).split()[-3:]), 40)


def _mend(mechanics: str, swaps: tuple[_Swap, ...]) -> Mend | None:
    edits = {place.span(): swap.figure for swap in swaps for place in swap.places}
    if not swaps or len(edits) < sum(len(swap.places) for swap in swaps):
        return None  # one place cannot take two figures
    for (start, end), figure in sorted(edits.items(), reverse=True):
        mechanics = mechanics[:start] + figure + mechanics[end:]
    return Mend(listed(swap.what for swap in swaps), mechanics)
