"""Finds the way in which a document numbers its rules."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from bot.documents.rulesets.labels import Kind, Label

_DRESSED: tuple[Kind, ...] = ("word", "heading", "emphasis")
_KINDS: tuple[Kind, ...] = ("heading", "word", "emphasis", "bare", "bullet")


class Style(NamedTuple):
    kind: Kind
    from_one: bool  # the rules' numbers start under 100
    usual: list[int]  # the lines that are numbered in this way


def style_of(labels: Mapping[int, Label]) -> Style:
    firm = {index: label for index, label in labels.items() if label.firm}
    capitalised = {index: label for index, label in labels.items() if label.rest[:1].isupper()}
    if not firm or _large(capitalised) > 2 * _large(firm) + (_large(firm) > 0):  # no dots: "101 All players"
        firm |= capitalised
    kind, from_one = _commonest(firm.values())
    usual = [index for index, label in firm.items() if label.kind == kind and (from_one or not label.small)]
    clean = [index for index in usual if not labels[index].runs_on]
    return Style(kind, from_one, clean if 2 * len(clean) > len(usual) else usual)


def _large(labels: Mapping[int, Label]) -> int:
    return len({label.value for label in labels.values() if not label.small})


def _commonest(labels: Iterable[Label]) -> tuple[Kind, bool]:
    large: dict[Kind, set[int]] = defaultdict(set)
    small: dict[Kind, set[int]] = defaultdict(set)
    for label in labels:
        (small if label.small else large)[label.kind].add(label.value)
    kind = max(_KINDS, key=lambda each: len(large[each]))
    # Steps and lists of players often outnumber the rules, but they are seldom dressed up.
    dressed = next((each for each in _DRESSED if len(small[each]) > 1), None)
    if not large[kind]:
        most = max(_KINDS, key=lambda each: len(small[each]))
        topics = dressed == "heading" and len(small[most]) > 3 * len(small[dressed])
        return (most if topics or not dressed else dressed), True
    stray = kind == "bare" and len(large[kind]) < 2
    if dressed and len(small[dressed]) > len(large[kind]) and (dressed == "word" or stray):
        return dressed, True
    return kind, len(small[kind]) > len(large[kind]) or 99 in small[kind]
