"""Whether a rule's wording and its mechanics may have parted. The bot plays by the mechanics."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from engine.nomic.mechanics.figures import Clash, clash
from engine.nomic.model.rulebook import Rule
from engine.nomic.model.starting import rulesets, starting_rules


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


def doubted(rule: Rule) -> Rule:
    """Marks a rule whose mechanics were written for some other wording."""
    return replace(rule, written_for=wording_matched(rule) or "(not known)")


def wording_matched(rule: Rule) -> str:
    """The wording that its mechanics were written for, if that is known."""
    starting = [each for ruleset in rulesets() for each in ruleset.rules if each.text == rule.text]
    starting += [each for each in starting_rules() if each.number in (rule.origin, rule.number)]
    if rule.attached:  # an import may have given it another ruleset's mechanics, under any number
        starting += [each for ruleset in rulesets() for each in ruleset.rules if _descends(rule, each)]
    return rule.written_for or next((each.text for each in starting if each.mechanics == rule.mechanics), "")


def _descends(rule: Rule, starting: Rule) -> bool:
    return rule.origin is not None and rule.origin == starting.origin


@lru_cache(maxsize=2048)
def is_vouched_for(rule: Rule) -> bool:
    """Whether the Scribe found that the two agree, though their figures differ."""
    if not rule.mechanics or not rule.written_for or drift_of(rule):
        return False
    return clash(rule.text, rule.mechanics, wording_matched(replace(rule, written_for=""))) is not None


def _words(text: str) -> list[str]:
    """A mended stop or quotation mark is no new wording."""
    return [bare for word in text.casefold().split() if (bare := word.rstrip(".,;:!?\"'”’").lstrip("\"'“‘"))]
