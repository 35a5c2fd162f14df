"""Lengths of time, shares and dice, as players write them."""

import re
from datetime import timedelta
from fractions import Fraction

from msgspec import Struct

from engine.basics import Refused
from engine.dice import Spec, parse_spec
from engine.nomic.mechanics import limits
from engine.nomic.mechanics.document import Node
from engine.words import lasting

_SECONDS = {"minutes": 60, "mins": 60, "hours": 3_600, "hrs": 3_600, "days": 86_400, "weeks": 604_800}
_NAMED_SHARES = {"majority": "more than 1/2", "unanimous": "at least 1/1", "all": "at least 1/1"}
_SHARE = re.compile(r"(more than |at least )?([0-9]{1,3}) ?(?:/ ?([1-9][0-9]{0,2})|%)")


class Share(Struct, frozen=True):
    part: int
    whole: int
    exceeded: bool = False  # "more than", as against "at least"

    def met(self, some: int, total: int) -> bool:
        margin = some * self.whole - total * self.part
        return some > 0 and (margin > 0 if self.exceeded else margin >= 0)

    def __str__(self) -> str:
        if self.part == self.whole and not self.exceeded:
            return "all"
        share = Fraction(self.part, self.whole)
        size = "half" if share == Fraction(1, 2) else f"{self.part}%" if self.whole == 100 else str(share)
        return f"{'more than' if self.exceeded else 'at least'} {size}"


def share(node: Node) -> Share:
    words = " ".join(node.text().lower().split())
    found = _SHARE.fullmatch(_NAMED_SHARES.get(words, words).replace("half", "1/2"))
    if not found:
        node.fail("write a share like “majority”, “at least 2/3”, “more than 60%” or “unanimous”.")
    return Share(int(found[2]), int(found[3] or 100), exceeded=found[1] == "more than ")


def duration(node: Node) -> timedelta:
    found = re.fullmatch(r"([0-9]{1,6}|an? ) *([a-z]+)", node.text().lower())
    unit = found and next((size for name, size in _SECONDS.items() if name.startswith(found[2])), None)
    if not found or not unit:
        node.fail("write a length of time like “30 minutes”, “36 hours”, “3 days” or “2 weeks”.")
    span = timedelta(seconds=unit * (int(found[1]) if found[1].isdigit() else 1))
    if not limits.SHORTEST_TIME <= span <= limits.LONGEST_TIME:
        node.fail(f"a time must be from {lasting(limits.SHORTEST_TIME)} to {lasting(limits.LONGEST_TIME)}.")
    return span


def turns_or_duration(node: Node) -> int | timedelta:
    found = re.fullmatch(r"([1-9][0-9]{0,2}) *turns?", node.text().lower())
    return int(found[1]) if found else duration(node)


def dice(node: Node) -> Spec:
    words = node.text()
    try:
        spec = parse_spec(words)
    except Refused as refused:
        node.fail(refused.refusal.reason)
    if spec.count > limits.DICE:
        node.fail(f"a rule can roll at most {limits.DICE} dice at once.")
    return spec
