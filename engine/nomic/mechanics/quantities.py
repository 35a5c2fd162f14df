"""Times, shares, limits and dice, as players write them."""

import re
from datetime import time, timedelta
from fractions import Fraction
from typing import NamedTuple

from msgspec import Struct

from engine.basics import Refused
from engine.dice.notation import Spec, parse_spec
from engine.nomic.mechanics import limits
from engine.nomic.mechanics.document import Node
from engine.words import count, lasting

_SECONDS = {"minutes": 60, "mins": 60, "hours": 3_600, "hrs": 3_600, "days": 86_400, "weeks": 604_800}
_NAMED_SHARES = {"majority": "more than 1/2", "unanimous": "at least 1/1", "all": "at least 1/1"}
_SHARE = re.compile(r"(more than |at least )?([0-9]{1,3}) ?(?:/ ?([1-9][0-9]{0,2})|%)")


class Share(Struct, frozen=True):
    part: int
    whole: int  # 0 makes `part` a plain number, which all of a smaller total also meet
    exceeded: bool = False  # "more than", as against "at least"

    def met(self, some: int, total: int) -> bool:
        if not self.whole:
            return some > 0 and some >= min(self.part, total)
        margin = some * self.whole - total * self.part
        return some > 0 and (margin > 0 if self.exceeded else margin >= 0)

    def __str__(self) -> str:
        if not self.whole:
            return f"at least {self.part}"
        if self.part == self.whole and not self.exceeded:
            return "all"
        share = Fraction(self.part, self.whole)
        size = "half" if share == Fraction(1, 2) else f"{self.part}%" if self.whole == 100 else str(share)
        return f"{'more than' if self.exceeded else 'at least'} {size}"


class Turns(NamedTuple):
    number: int
    are_rounds: bool = False

    def among(self, players: int) -> int:
        return self.number * (players if self.are_rounds else 1)

    def __str__(self) -> str:
        return count(self.number, "round" if self.are_rounds else "turn")


class Limit(NamedTuple):
    times: int
    per: str
    shared: bool  # by all the players, as against for each


def share(node: Node) -> Share:
    words = " ".join(node.text().lower().split())
    if not (found := _SHARE.fullmatch(_NAMED_SHARES.get(words, words).replace("half", "1/2"))):
        node.fail("write a share like “majority”, “at least 2/3”, “more than 60%” or “unanimous”.")
    return Share(int(found[2]), int(found[3] or 100), exceeded=found[1] == "more than ")


def share_or_number(node: Node) -> Share:
    found = re.fullmatch(r"(?:at least )?([1-9][0-9]?)(?: players?)?", node.text().lower())
    return Share(int(found[1]), 0) if found else share(node)


def limit(node: Node) -> Limit:
    words = node.text().lower().replace("once", "1").replace("twice", "2")
    pattern = r"([1-9][0-9]{0,3})(?: times)? (?:per|a) (turn|round|day|week|game)( in all)?"
    if not (found := re.fullmatch(pattern, words)):
        how = "write a limit like “1 per turn”, or “1 per turn in all” for one that the players share."
        node.fail(f"{how} It can be per turn, round, day, week or game.")
    return Limit(int(found[1]), found[2], bool(found[3]))


def time_of_day(node: Node) -> time:
    if not (found := re.fullmatch(r"([01]?[0-9]|2[0-3]):([0-5][0-9])", node.text())):
        node.fail("write a time of day like 09:00 or 17:30.")
    return time(int(found[1]), int(found[2]))


def duration(node: Node) -> timedelta:
    found = re.fullmatch(r"([0-9]{1,6}|an? ) *([a-z]+)", node.text().lower())
    unit = found and next((size for name, size in _SECONDS.items() if name.startswith(found[2])), None)
    if not found or not unit:
        node.fail("write a length of time like “30 minutes”, “36 hours”, “3 days” or “2 weeks”.")
    span = timedelta(seconds=unit * (int(found[1]) if found[1].isdigit() else 1))
    if not limits.SHORTEST_TIME <= span <= limits.LONGEST_TIME:
        why = f"a time must be from {lasting(limits.SHORTEST_TIME)} to {lasting(limits.LONGEST_TIME)}."
        node.past_limit(why)
    return span


def turns_or_duration(node: Node) -> Turns | timedelta:
    found = re.fullmatch(r"([1-9][0-9]{0,2}) *(turn|round)s?", node.text().lower())
    return Turns(int(found[1]), found[2] == "round") if found else duration(node)


def dice(node: Node) -> Spec:
    words = node.text()
    try:
        spec = parse_spec(words)
    except Refused as refused:
        node.fail(refused.refusal.reason)
    if spec.count > limits.DICE:
        node.past_limit(f"a rule can roll at most {limits.DICE} dice at once.")
    return spec
