"""The figures in a rule's wording and in its mechanics, and how to bring the two into line."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice, product
from typing import NamedTuple

from engine.nomic.mechanics.figure_kinds import KINDS
from engine.words import clipped

MOST_MENDS = 4

# What is passed over: other rules' numbers, list marks, comments and positions.
_NOT_IN_WORDING = r"\brules? [0-9]+[a-z]*(?:(?:,| and| or) [0-9]{3}[a-z]*){0,20}|^ ?[0-9]{1,2}[.)] "
_NOT_IN_MECHANICS = r"overrides:[\s\[\]0-9,-]*|(?<!\S)# .*|(?<=\w)\[[0-9]+\]"
_IN_MECHANICS = re.compile(
    "|".join([_NOT_IN_MECHANICS, *(rf"\b(?P<{name}>{kind.in_mechanics})" for name, kind in KINDS.items())])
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


class _Figure(NamedTuple):
    kind: str
    words: str  # as mechanics would spell it

    def __str__(self) -> str:
        return self.words


def clash(wording: str, mechanics: str, earlier: str = "") -> Clash | None:
    """Where the figures disagree. `earlier` is a wording that the mechanics are known to have matched."""
    places: dict[_Figure, list[re.Match[str]]] = {}
    for figure, place in _found(_IN_MECHANICS, mechanics):
        places.setdefault(figure, []).append(place)
    pattern = _in_wording({figure.kind for figure in places})
    said, before = _figures(pattern, wording), _figures(pattern, earlier)
    same_sentence = pattern.sub("", earlier).split() == pattern.sub("", wording).split()
    changed = [(old, new) for old, new in _changes(before, said, same_sentence) if old in places]
    if changed:
        choices = [[*_swaps(places, old, new)] for old, new in changed]
        ways = [*islice(product(*filter(None, choices)), MOST_MENDS)]
    else:
        known = (*places, *before)
        strays = [new for new in dict.fromkeys(said) if new not in known and new.words not in _EVERYWHERE]
        orphans = [old for old in places if old not in said and not _is_vague(old, places)]
        changed = [(old, new) for old, new in product(orphans, strays) if old.kind == new.kind]
        swaps = ((swap,) for old, new in changed for swap in _swaps(places, old, new))
        ways = [*islice(swaps, MOST_MENDS)]
    if not changed:
        return None
    held, wanted = (tuple(dict.fromkeys(map(str, side))) for side in zip(*changed, strict=True))
    return Clash(wanted, held, tuple(mend for way in ways if (mend := _mend(mechanics, way))))


def _in_wording(held: set[str]) -> re.Pattern[str]:
    """“3 turns” is a plain 3 beside mechanics that hold no length of time. Dice and clocks never are."""
    kinds = (name for name in KINDS if name in held or name in ("dice", "clock", "number"))
    parts = [rf"\b(?P<{name}>{KINDS[name].in_wording})" for name in kinds]
    return re.compile("|".join([_NOT_IN_WORDING, *parts]), re.MULTILINE | re.IGNORECASE | re.ASCII)


def _found(pattern: re.Pattern[str], text: str) -> Iterator[tuple[_Figure, re.Match[str]]]:
    for place in pattern.finditer(text):
        if kind := place.lastgroup:
            yield _Figure(kind, KINDS[kind].spelt(place[0].lower())), place


def _figures(pattern: re.Pattern[str], wording: str) -> list[_Figure]:
    return [figure for figure, _ in islice(_found(pattern, wording), _MOST_FIGURES)]


def _changes(gone: list[_Figure], came: list[_Figure], same_sentence: bool) -> list[tuple[_Figure, _Figure]]:
    """Figures that took the place of others, one for one. In a new sentence, they may only have moved."""
    if not same_sentence:
        before, after = Counter(gone), Counter(came)
        gone, came = [*(before - after).elements()], [*(after - before).elements()]
    pairs = dict.fromkeys(zip(gone, came, strict=True)) if len(gone) == len(came) else {}
    return [(old, new) for old, new in pairs if old != new and old.kind == new.kind]


def _is_vague(figure: _Figure, places: Mapping[_Figure, list[re.Match[str]]]) -> bool:
    return figure.words in _EVERYWHERE and sum(map(len, places.values())) > 1


def _swaps(places: Mapping[_Figure, list[re.Match[str]]], old: _Figure, new: _Figure) -> Iterator[_Swap]:
    if _is_vague(old, places):
        return
    if len(own := places[old]) == 1:
        yield _Swap(tuple(own), new.words, f"{new}, not {old}")
        return
    yield _Swap(tuple(own), new.words, f"{new} for every {old}")
    for place in own if len(own) < MOST_MENDS else ():
        yield _Swap((place,), new.words, f"{new} only in “{_context(place)}”")


def _context(place: re.Match[str]) -> str:
    before = re.split(r"[\n,]", place.string[max(0, place.start() - 40) : place.end()])[-1]
    return clipped(" ".join(re.sub(r"[{}\[\]\"]|^\s*- ", "", before).split()[-3:]), 40)


def _mend(mechanics: str, swaps: tuple[_Swap, ...]) -> Mend | None:
    edits = {place.span(): swap.figure for swap in swaps for place in swap.places}
    if not swaps or len(edits) < sum(len(swap.places) for swap in swaps):
        return None  # one place cannot take two figures
    for (start, end), figure in sorted(edits.items(), reverse=True):
        mechanics = mechanics[:start] + figure + mechanics[end:]
    return Mend("; ".join(swap.what for swap in swaps), mechanics)
