"""Whether a rule's wording and its mechanics may have parted. The bot plays by the mechanics."""

from functools import lru_cache
from typing import NamedTuple

from engine.nomic.mechanics.figures import Clash, clash
from engine.nomic.model.rulebook import Rule
from engine.nomic.model.starting import starting_rules


class Drift(NamedTuple):
    clash: Clash | None  # None if the figures agree, and only words have changed


@lru_cache(maxsize=2048)
def drift_of(rule: Rule) -> Drift | None:
    if not rule.mechanics or _words(earlier := wording_matched(rule)) == _words(rule.text):
        return None
    found = clash(rule.text, rule.mechanics, earlier)
    # An imported rule says a starting rule's thing in its own words, which is no sign of anything.
    reworded = rule.written_for or (earlier and not rule.attached)
    return Drift(found) if found or reworded else None


def wording_matched(rule: Rule) -> str:
    """The wording that its mechanics were written for, if that is known."""
    starting = (each for each in starting_rules() if each.number in (rule.origin, rule.number))
    return rule.written_for or next((each.text for each in starting if each.mechanics == rule.mechanics), "")


def _words(text: str) -> list[str]:
    return text.casefold().split()
