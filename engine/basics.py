"""What both games are made of: people, events and refusals."""

from functools import reduce
from importlib import import_module
from operator import or_
from pkgutil import iter_modules
from types import ModuleType
from typing import Any, get_args

from msgspec import Struct


class Person(Struct, frozen=True):
    id: str  # the Entra object id, which outlives renames
    name: str
    chat_id: str = ""  # the id that Teams wants in mentions and refresh lists


class Event(Struct, frozen=True, tag=True, tag_field="event"):
    """An outcome, stored for good.

    The class name and field names are the storage format: never rename one, and give a new field a default.
    """


class Refusal(Struct, frozen=True):
    reason: str
    rule: str = ""
    kind: type[Exception] | None = None  # set if a subclass of `Refused` raised it

    def __str__(self) -> str:
        if self.rule:
            return f"Rule {self.rule}: {self.reason}"
        return self.reason[:1].upper() + self.reason[1:]


class Refused(Exception):
    """Unwinds a decision. It never leaves `decide`, which returns the refusal as a value."""

    def __init__(self, reason: str, rule: str = "") -> None:
        super().__init__(reason)
        self.refusal = Refusal(reason, rule, None if type(self) is Refused else type(self))


def checked_text(text: str, what: str, limit: int) -> str:
    """A player's wording, trimmed, if it is neither empty nor too long."""
    if not (text := text.strip()):
        raise Refused(f"{what} is missing.")
    if len(text) > limit:
        raise Refused(f"{what} can be at most {limit:,} characters long, and this has {len(text):,}.")
    return text


def import_folder(package: str) -> list[ModuleType]:
    """Imports each module of a package whose parts enrol themselves, so that no list of them is kept."""
    return [import_module(f"{package}.{each.name}") for each in iter_modules(import_module(package).__path__)]


def concrete(events: Any) -> Any:
    """For a union that may name events by their base classes, the union of those that are stored."""
    named = get_args(events) or [events]
    return reduce(or_, (leaf for kind in named for leaf in kind.__subclasses__() or [kind]))
