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
from engine.words import count, lasting, plain

_SECONDS = {"minutes": 60, "mins": 60, "hours": 3_600, "hrs": 3_600, "days": 86_400, "weeks": 604_800}
NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
_IN_FIGURES = {
    r"\b(?:an? )?half(?: an?)?(?= )": "0.5",
    r"(?<![0-9])½": "0.5",
    r"½": ".5",
    r"\ban?(?= )": "1",
    r"(?<=[0-9]),(?=[0-9]{3}(?![0-9]))": "",
    r"(?<=[0-9]),(?=[0-9])": ".",
    r"^([0-9]{1,6} ?h ?[0-5][0-9])$": r"\1m",
    **{rf"\b{word}\b": str(number) for number, word in enumerate(NUMBER_WORDS)},
}
_AND_A_HALF = re.compile(r"^([0-9]{1,6})( ?[a-z]+)? and (?:1 half|0\.5)\b")
_TERM = re.compile(r"([0-9]{1,6}(?:\.[0-9]{1,2})?|\.[0-9]{1,2}) ?([a-z]+),? ?(?:and )?")
_TIME = re.compile(r"([0-9]{1,2})(?:[:.h]?([0-5][0-9]))? ?(?:h|([ap])\.?(?:m\.?)?)?")
_NAMED_TIMES = {"noon": "12pm", "midday": "12pm", "midnight": "12am"}
_NAMED_SHARES = {"majority": "more than 1/2", "unanimous": "at least 1/1", "all": "at least 1/1"}
_OWN_COUNTER = re.compile(r"player\.([a-z][a-z0-9_]*)")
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

    @property
    def height(self) -> tuple[Fraction, bool]:
        return Fraction(self.part, self.whole), self.exceeded

    def __str__(self) -> str:
        if not self.whole:
            return f"at least {self.part}"
        if self.part == self.whole and not self.exceeded:
            return "all"
        share = Fraction(self.part, self.whole)
        size = "half" if share == Fraction(1, 2) else f"{self.part}%" if self.whole == 100 else str(share)
        return f"{'more than' if self.exceeded else 'at least'} {size}"


MAJORITY = Share(1, 2, exceeded=True)


class Quota(Struct, frozen=True):
    """How many proposals may be undecided at once."""

    number: int
    each: bool = False  # for each player, as against in all
    counter: str = ""  # each player's own value, in place of the number

    def __str__(self) -> str:
        if self.counter:
            unless = "while that leaves nobody any, anyone can still propose to change this rule"
            return f"as many proposals open at once as their “{self.counter.replace('_', ' ')}” ({unless})"
        return f"at most {count(self.number, 'proposal')} open at once"


class Order(Struct, frozen=True):
    """Which of several open votes may close."""

    way: str = "any"
    counter: str = ""  # of the proposer, for `highest_first`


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


class ClockTime(NamedTuple):
    hour: int  # 0 to 24
    minute: int | None  # if any was written
    has_half: bool  # am or pm was written


def share(node: Node) -> Share:
    words = plain(node.text())
    if not (found := _SHARE.fullmatch(_NAMED_SHARES.get(words, words).replace("half", "1/2"))):
        node.fail("write a share like “majority”, “at least 2/3”, “more than 60%” or “unanimous”.")
    return Share(int(found[2]), int(found[3] or 100), exceeded=found[1] == "more than ")


def share_or_number(node: Node) -> Share:
    found = re.fullmatch(r"(?:at least )?([1-9][0-9]?)(?: players?)?", plain(node.text()))
    return Share(int(found[1]), 0) if found else share(node)


def quota(node: Node) -> Quota:
    words = plain(node.text())
    if own := _OWN_COUNTER.fullmatch(words):
        return Quota(1, each=True, counter=own[1])
    if not (found := re.fullmatch(r"([1-9][0-9]{0,8})( in all| each| (?:per|a|for each) player)?", words)):
        node.fail("write a number like “5 in all” or “2 each”, a counter like “player.quota”, or “none”.")
    if int(found[1]) > limits.OPEN_PROPOSALS:
        node.past_limit(f"a game can have at most {limits.OPEN_PROPOSALS} proposals open at once.")
    return Quota(int(found[1]), each=found[2] not in (None, " in all"))


def order(node: Node) -> Order:
    if own := _OWN_COUNTER.fullmatch(plain(node.text())):
        return Order("highest_first", own[1])
    return Order(node.word("any", "oldest_first", "own_turn"))


def limit(node: Node) -> Limit:
    words = plain(node.text()).replace("once", "1").replace("twice", "2")
    pattern = r"([1-9][0-9]{0,3})(?: times)? (?:per|a) (turn|round|day|week|game)( in all)?"
    if not (found := re.fullmatch(pattern, words)):
        how = "write a limit like “1 per turn”, or “1 per turn in all” for one that the players share."
        node.fail(f"{how} It can be per turn, round, day, week or game.")
    return Limit(int(found[1]), found[2], bool(found[3]))


def clock_time(words: str) -> ClockTime | None:
    if not (found := _TIME.fullmatch(_NAMED_TIMES.get(words, words))):
        return None
    hour, half = int(found[1]), found[3]
    if hour > {"a": 12, "p": 23}.get(half, 24):
        return None
    hour = hour % 12 + 12 * (half == "p") if half else hour
    return ClockTime(hour, int(found[2]) if found[2] else None, bool(half))


def time_of_day(node: Node) -> time:
    at = clock_time(plain(node.text()))
    if not at or at.hour == 24 or (at.minute is None and not at.has_half):
        node.fail("write a time of day like 09:00 or 17:30.")
    return time(at.hour, at.minute or 0)


def duration(node: Node) -> timedelta:
    seconds = _seconds(plain(node.text()))
    if seconds is None:
        node.fail("write a length of time like “30 minutes”, “36 hours”, “3 days” or “2 weeks”.")
    if seconds % 60:
        node.fail("a length of time must come to whole minutes.")
    span = timedelta(seconds=int(seconds))
    if not limits.SHORTEST_TIME <= span <= limits.LONGEST_TIME:
        why = f"a time must be from {lasting(limits.SHORTEST_TIME)} to {lasting(limits.LONGEST_TIME)}."
        node.past_limit(why)
    return span


def _seconds(words: str) -> Fraction | None:
    """Adds up terms like “1.5 hours” or “1h30m”, each in a smaller unit than the last."""
    for pattern, figures in _IN_FIGURES.items():
        words = re.sub(pattern, figures, words)
    words = _AND_A_HALF.sub(r"\1.5\2", words)
    total, position, last = Fraction(0), 0, None
    while term := _TERM.match(words, position):
        unit = next((size for name, size in _SECONDS.items() if name.startswith(term[2])), None)
        if not unit or (last and unit >= last):
            return None
        total, position, last = total + Fraction(term[1]) * unit, term.end(), unit
    return total if last and position == len(words) else None


def turns_or_duration(node: Node) -> Turns | timedelta:
    found = re.fullmatch(r"([1-9][0-9]{0,2}) *(turn|round)s?", plain(node.text()))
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
