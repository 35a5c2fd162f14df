"""The starting ruleset, read from its data file."""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine.nomic.mechanics.vocabulary import LANGUAGE
from engine.nomic.model.rulebook import Rule


class Option(Struct, frozen=True):
    meaning: str
    phrase: str


class Reading(Struct, frozen=True):
    question: str
    rule: int
    options: dict[str, Option]


class _File(Struct, frozen=True):
    rules: list[Rule]
    readings: dict[str, Reading]


@cache
def _file() -> _File:
    return msgspec.yaml.decode(files(__package__).joinpath("starting.yaml").read_bytes(), type=_File)


@cache
def starting_rules() -> tuple[Rule, ...]:
    rules = enumerate(_file().rules, 1)
    return tuple(
        replace(rule, modified=edition, origin=rule.number, language=LANGUAGE) for edition, rule in rules
    )


def as_read(number: int, mechanics: str, chosen: Mapping[str, str]) -> str:
    """A rule's mechanics under the options chosen, by reading. Any other reading takes the starting one."""
    for name, reading in readings().items():
        if reading.rule == number:
            wanted = reading.options[chosen.get(name) or starting_option(reading)].phrase
            present = next((o.phrase for o in reading.options.values() if o.phrase in mechanics), wanted)
            mechanics = mechanics.replace(present, wanted)
    return mechanics


def starting_option(reading: Reading) -> str:
    mechanics = next(rule.mechanics for rule in starting_rules() if rule.number == reading.rule)
    return next(key for key, option in reading.options.items() if option.phrase in mechanics)


def readings() -> dict[str, Reading]:
    return _file().readings
