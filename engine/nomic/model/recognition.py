"""Which ruleset a document began from, and which of its rules each one is, by their wording."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from engine.nomic.model.starting import NAMES
from engine.nomic.model.wordings import Comparison, compare, known, words_of

_ALIKE = 0.6  # the least likeness of an amended rule
_CLOSE = 0.8  # the least that counts towards recognising the ruleset
_SAME_NUMBER = 0.1  # helps a likeness, and never makes one
_ENOUGH = 3  # close rules, unless they are most of the document


class Held(NamedTuple):
    """A rule as a group has it."""

    number: int
    text: str
    in_force: bool = True


class Match(NamedTuple):
    rule: int  # the starting rule's number
    likeness: float
    comparison: Comparison


class Recognition(NamedTuple):
    ruleset: str
    matches: dict[int, Match]  # by the group's number


@lru_cache(maxsize=8)
def recognise(rules: tuple[Held, ...], told: str = "", expected: str = "") -> Recognition | None:
    """`told` is the ruleset, if that is known. `expected` wins a tie."""
    words = [words_of(rule.text) for rule in rules]
    if told:
        return _against(told, rules, words)
    best = max(
        (_against(name, rules, words) for name in NAMES),
        key=lambda each: (_weight(each), each.ruleset == expected),
    )
    close = sum(match.likeness >= _CLOSE for match in best.matches.values())
    return best if close >= _ENOUGH or close > len(rules) / 2 else None


def _weight(recognition: Recognition) -> float:
    """Rulesets share many words, so what tells them apart is the rules that are just the same."""
    return sum(
        match.likeness**2 + match.comparison.same_words + _SAME_NUMBER * (number == match.rule)
        for number, match in recognition.matches.items()
    )


def _against(name: str, rules: tuple[Held, ...], words: list[frozenset[str]]) -> Recognition:
    """The likest pairs first, so each starting rule goes to one rule at most."""
    wordings = known(name).wordings

    def pairs() -> Iterator[tuple[float, int, int, float]]:
        for row, rule in enumerate(rules):
            for index, wording in enumerate(wordings):
                likeness = wording.likeness(words[row])
                if (score := likeness + _SAME_NUMBER * (rule.number == wording.rule)) >= _ALIKE:
                    yield -score - rule.in_force, row, index, likeness

    matches: dict[int, Match] = {}
    taken: set[int] = set()
    for _, row, index, likeness in sorted(pairs()):
        rule, wording = rules[row], wordings[index]
        if rule.number not in matches and wording.rule not in taken:
            # Two wordings of one rule can have the same words in another order.
            others = (each for each in wordings if each.rule == wording.rule and each is not wording)
            compared = [compare(rule.text, each) for each in (wording, *others)]
            matches[rule.number] = Match(wording.rule, likeness, max(compared, key=lambda c: c.same_words))
            taken.add(wording.rule)
    return Recognition(name, matches)
