"""Everything that can happen at a table."""

from datetime import datetime

from engine.andys.state import Bid, HouseRules
from engine.basics import Event, Person
from engine.dice import Cup, DiceEvent


class TableOpened(Event, frozen=True):
    number: int
    host: str
    topic: str
    rules: HouseRules


class Joined(Event, frozen=True):
    person: Person


class Departed(Event, frozen=True):
    player: str
    by: str  # the player, or the host who removed them


class HostChanged(Event, frozen=True):
    host: str


class RulesChosen(Event, frozen=True):
    rules: HouseRules


class ParameterProposed(Event, frozen=True):
    number: int
    player: str
    text: str


class ParameterVoted(Event, frozen=True):
    number: int
    player: str
    agrees: bool


class ParameterDropped(Event, frozen=True):
    number: int


class SitchesCalled(Event, frozen=True):
    in_effect: tuple[int, ...]


class SitchDeclared(Event, frozen=True):
    number: int
    player: str
    text: str


class Reacted(Event, frozen=True):
    champion: str
    player: str
    buyte: bool


class CaseOpened(Event, frozen=True):
    number: int
    parties: tuple[str, ...]
    sitch: int = 0


class OpinionGiven(Event, frozen=True):
    judge: str
    opinion: str


class SitchJudged(Event, frozen=True):
    champion: str
    allowed: bool


class TieJudged(Event, frozen=True):
    first: str
    others: tuple[str, ...]


class CaseDropped(Event, frozen=True):
    pass


class SeatingBegan(Event, frozen=True):
    dice: dict[str, int]


class ColourTaken(Event, frozen=True):
    player: str
    colour: str


class Dealt(Event, frozen=True):
    """The only event with a secret in it."""

    round: int
    deal: int
    starter: str
    cups: dict[str, Cup]


class BidMade(Event, frozen=True):
    bid: Bid


class AndyCalled(Event, frozen=True):
    caller: str
    counted: tuple[str, ...]
    found: int
    loser: str


class CupRevealed(Event, frozen=True):
    player: str


class Recounted(Event, frozen=True):
    player: str
    found: int
    cost: int  # on top of any die that the call cost them


class TableClosed(Event, frozen=True):
    winner: str = ""
    by: str = ""  # who ended it, if nobody won


class CardReposted(Event, frozen=True):
    pass


class WaitBegan(Event, frozen=True):
    at: datetime


class Reminded(Event, frozen=True):
    at: datetime


AndyEvent = (
    TableOpened
    | Joined
    | Departed
    | HostChanged
    | RulesChosen
    | ParameterProposed
    | ParameterVoted
    | ParameterDropped
    | SitchesCalled
    | SitchDeclared
    | Reacted
    | CaseOpened
    | OpinionGiven
    | SitchJudged
    | TieJudged
    | CaseDropped
    | SeatingBegan
    | ColourTaken
    | Dealt
    | BidMade
    | AndyCalled
    | CupRevealed
    | Recounted
    | TableClosed
    | CardReposted
    | WaitBegan
    | Reminded
    | DiceEvent
)
