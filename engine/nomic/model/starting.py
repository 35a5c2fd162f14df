"""The starting ruleset, read from its data file."""

from functools import cache
from importlib.resources import files

import msgspec
from msgspec import Struct

from engine.nomic.mechanics.vocabulary import LANGUAGE
from engine.nomic.model.rulebook import Rule


class Option(Struct, frozen=True):
    meaning: str
    phrase: str


class Reading(Struct, frozen=True):
    question: str
    rule: int
    options: dict[str, Option]


class _Written(Struct, frozen=True):
    number: int
    text: str
    letter: str = ""
    mechanics: str = ""


class _File(Struct, frozen=True):
    rules: list[_Written]
    readings: dict[str, Reading]


@cache
def _file() -> _File:
    return msgspec.yaml.decode(files(__package__).joinpath("starting.yaml").read_bytes(), type=_File)


@cache
def starting_rules() -> tuple[Rule, ...]:
    return tuple(
        Rule(
            rule.number,
            rule.text,
            rule.number >= 200,
            rule.letter,
            rule.mechanics,
            edition,
            origin=rule.number,
            language=LANGUAGE,
        )
        for edition, rule in enumerate(_file().rules, 1)
    )


def readings() -> dict[str, Reading]:
    return _file().readings
