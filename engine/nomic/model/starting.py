"""The rulesets that a game can start from, each read from its file in `rulesets`."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine.basics import Refused
from engine.nomic.mechanics.vocabulary import LANGUAGE
from engine.nomic.model.rulebook import Rule
from engine.words import clipped, folded, listed

CLASSIC = "classic"
NAMES = (CLASSIC, "suber", "open")


class Option(Struct, frozen=True):
    meaning: str
    phrases: dict[int, str]  # what each rule's mechanics hold under this option


class Reading(Struct, frozen=True):
    """A point that the wording leaves open. The first option is how the rules are written."""

    question: str
    options: dict[str, Option]


class Ruleset(Struct, frozen=True, forbid_unknown_fields=True):
    title: str
    about: str
    rules: tuple[Rule, ...]  # oldest first. One's `origin` is the classic rule whose part it plays, if any
    also_called: tuple[str, ...] = ()
    readings: dict[str, Reading] = {}
    fallbacks: dict[str, str] = {}
    name: str = ""

    def as_read(self, number: int, mechanics: str, chosen: Mapping[str, str]) -> str:
        """A rule's mechanics under the options chosen, by reading. Any other reading takes its first."""
        for name, reading in self.readings.items():
            phrases = {key: o.phrases[number] for key, o in reading.options.items() if number in o.phrases}
            if phrases:
                wanted = phrases[chosen.get(name) or next(iter(phrases))]
                present = next((phrase for phrase in phrases.values() if phrase in mechanics), wanted)
                mechanics = mechanics.replace(present, wanted)
        return mechanics


@cache
def ruleset(name: str = CLASSIC) -> Ruleset:
    source = files(__package__).joinpath("rulesets", f"{name}.yaml").read_bytes()
    found = msgspec.yaml.decode(source, type=Ruleset)
    rules = (
        replace(
            rule, modified=edition, language=LANGUAGE, origin=rule.number if name == CLASSIC else rule.origin
        )
        for edition, rule in enumerate(found.rules, 1)
    )
    return replace(found, name=name, rules=tuple(rules))


def rulesets() -> list[Ruleset]:
    return [*map(ruleset, NAMES)]


def ruleset_called(words: str, command: str = "new game") -> Ruleset:
    wanted = " ".join(folded(words).replace("’", "'").split()).strip(".!")
    for each in rulesets():
        if wanted in (each.name, *each.also_called):
            return each
    known = listed((f"“{command} {name}”" for name in NAMES), "or")
    raise Refused(f"There is no ruleset called “{clipped(words, 40)}”. Say {known}.")


def starting_rules() -> tuple[Rule, ...]:
    return ruleset().rules
