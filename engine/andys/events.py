"""Everything that can happen at a table."""

from datetime import datetime
from functools import reduce
from operator import or_
from typing import Any

from engine.andys.state import Bid, HouseRules
from engine.basics import Event, Person
from engine.dice import Cup, DiceEvent


class TableEvent(Event, frozen=True):
    pass


class TableOpened(TableEvent, frozen=True):
    number: int
    host: str
    topic: str
    rules: HouseRules


class Joined(TableEvent, frozen=True):
    person: Person


class Departed(TableEvent, frozen=True):
    player: str
    by: str  # the player, or the host who removed them


class HostChanged(TableEvent, frozen=True):
    host: str


class RulesChosen(TableEvent, frozen=True):
    rules: HouseRules


class ParameterProposed(TableEvent, frozen=True):
    number: int
    player: str
    text: str


class ParameterVoted(TableEvent, frozen=True):
    number: int
    player: str
    agrees: bool


class ParameterDropped(TableEvent, frozen=True):
    number: int


class SitchesCalled(TableEvent, frozen=True):
    in_effect: tuple[int, ...]


class SitchDeclared(TableEvent, frozen=True):
    number: int
    player: str
    text: str


class Reacted(TableEvent, frozen=True):
    champion: str
    player: str
    buyte: bool


class CaseOpened(TableEvent, frozen=True):
    number: int
    parties: tuple[str, ...]
    sitch: int = 0


class OpinionGiven(TableEvent, frozen=True):
    judge: str
    opinion: str


class SitchJudged(TableEvent, frozen=True):
    champion: str
    allowed: bool


class TieJudged(TableEvent, frozen=True):
    first: str
    others: tuple[str, ...]


class CaseDropped(TableEvent, frozen=True):
    pass


class SeatingBegan(TableEvent, frozen=True):
    dice: dict[str, int]


class ColourTaken(TableEvent, frozen=True):
    player: str
    colour: str


class Dealt(TableEvent, frozen=True):
    """The only event with a secret in it."""

    round: int
    deal: int
    starter: str
    cups: dict[str, Cup]


class BidMade(TableEvent, frozen=True):
    bid: Bid


class AndyCalled(TableEvent, frozen=True):
    caller: str
    counted: tuple[str, ...]
    found: int
    loser: str


class CupRevealed(TableEvent, frozen=True):
    player: str


class Recounted(TableEvent, frozen=True):
    player: str
    found: int
    cost: int  # on top of any die that the call cost them


class TableClosed(TableEvent, frozen=True):
    winner: str = ""
    by: str = ""  # who ended it, if nobody won


class CardReposted(TableEvent, frozen=True):
    pass


class WaitBegan(TableEvent, frozen=True):
    at: datetime


class Reminded(TableEvent, frozen=True):
    at: datetime


EVENTS: Any = reduce(or_, TableEvent.__subclasses__(), DiceEvent)  # the union that rows decode to
