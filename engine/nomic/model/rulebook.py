"""The rules as they stand, and the changes that can be proposed to them (102)."""

import zlib
from functools import reduce
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from engine.basics import Person, Refused
from engine.nomic.model.numbering import Numbers, split_label

RULE_LENGTH = 4_000
IMPORTED_RULE_LENGTH = 20_000

Kind = Literal["enact", "amend", "repeal", "reinstate", "transmute"]
Subject = Literal[Kind, "motion"]  # a motion changes no rule


class Rule(Struct, frozen=True, cache_hash=True):
    number: int
    text: str
    mutable: bool
    letter: str = ""
    mechanics: str = ""
    modified: int = 0  # the edition of the rulebook that last changed it, for 112
    origin: int | None = None  # the starting rule that it descends from, which the kernel cites it as
    attached: bool = False  # its mechanics are the Scribe's, and were not voted on
    in_force: bool = True
    moved_to: int | None = None
    author: str = ""  # who proposed its enactment; nobody, for a starting or imported rule
    language: int = 1  # the version that its mechanics were written in
    written_for: str = ""  # the wording that its mechanics are known to match, once that is in question
    formerly: tuple[int, ...] = ()  # its numbers before proposals gave it theirs
    renumbered: bool = False  # `moved_to` is by an amendment or a reinstatement

    def is_among(self, numbers: tuple[int, ...]) -> bool:
        return any(number in numbers for number in (self.number, *self.formerly))

    @property
    def label(self) -> str:
        return f"{self.number}{self.letter}"

    @property
    def stamp(self) -> str:
        """Its label, and a number that changes with anything that a form shows of it."""
        return f"{self.label} {zlib.crc32(ascii((self.text, self.mechanics, self.in_force)).encode())}"


class Change(Struct, frozen=True):
    kind: Subject
    target: int = 0  # the rule changed, unless one is enacted
    text: str = ""
    mutable: bool = True  # of an enacted rule
    mechanics: str | None = None  # None keeps the rule's own; empty is none
    names: Person | None = None  # who is appointed, if the rule appoints someone
    language: int = 1  # of `mechanics`
    written_for: str = ""  # the draft's wording when it was given `mechanics`, if it has been edited since


class Rulebook(Struct, frozen=True):
    rules: tuple[Rule, ...] = ()  # in force, by number
    retired: dict[int, Rule] = {}
    numbers: Numbers = Numbers()
    edition: int = 0
    enacted: int = 0

    def get(self, number: int) -> Rule | None:
        return next((rule for rule in self.rules if rule.number == number), None) or self.retired.get(number)

    def __getitem__(self, number: int) -> Rule:
        rule = self.get(number)
        if rule is None:
            raise Refused(f"There is no rule {number}. Say “rules” for the rulebook.")
        return rule

    def find(self, label: str) -> Rule:
        """The rule of that number, whatever its letter is now."""
        return self[split_label(label)[0]]

    def successor(self, number: int) -> Rule:
        """The rule that had that number, whichever it has now."""
        rule = self[number]
        while rule.moved_to is not None:
            rule = self[rule.moved_to]
        return rule

    def whereabouts(self, left: Rule) -> str:
        how = "has been changed" if left.renumbered else "was transmuted"
        return f"rule {left.number} {how}, and became rule {self.successor(left.number).number}."

    def count(self, *, mutable: bool) -> int:
        return sum(rule.mutable == mutable for rule in self.rules)

    def using(self, *numbers: int | None) -> "Rulebook":
        taken = [number for number in numbers if number is not None]
        return replace(self, numbers=reduce(Numbers.using, taken, self.numbers)) if taken else self

    def with_rule(self, rule: Rule) -> "Rulebook":
        rules = [other for other in self.rules if other.number != rule.number]
        retired = self.retired
        if rule.in_force:
            rules = sorted([*rules, rule], key=lambda each: each.number)
            if rule.number in retired:
                retired = {number: old for number, old in retired.items() if number != rule.number}
        else:
            retired = retired | {rule.number: rule}
        return replace(self, rules=tuple(rules), retired=retired, edition=max(self.edition, rule.modified))
