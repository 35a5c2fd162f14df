"""A channel's table as it stands. It holds every cup, so only `views` may pass any of it on.

A field of a `Public` class is shown to everybody. Every other field is hidden unless a view takes it.
"""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from engine.basics import Person
from engine.dice import Cup, Ledger
from engine.seal import Seal

FEWEST_PLAYERS = 2
MOST_PLAYERS = 12
FULL_CUP = 5
FACES = range(1, 7)
COLOURS = (
    *("red", "blue", "green", "yellow", "purple", "orange"),
    *("black", "white", "brown", "pink", "cyan", "lime"),
)

Phase = Literal["gathering", "declaring", "seating", "bidding", "over"]


class HouseRules(Struct, frozen=True):
    raises: Literal["either", "dice"] = "either"  # "dice": a higher face alone is no raise
    ties: Literal["roll", "judgment"] = "roll"


class Sitch(Struct, frozen=True):
    number: int  # never reused at a table, so a reaction cannot land on a sitch that replaced its own
    text: str
    buytes: tuple[str, ...] = ()
    nuts: tuple[str, ...] = ()
    upheld: bool = False


class Parameter(Struct, frozen=True):
    number: int
    text: str
    agreed: tuple[str, ...] = ()
    disagreed: tuple[str, ...] = ()


class PublicSeat(Struct, frozen=True):
    person: Person
    dice: int = 0
    colour: str = ""
    rolls: tuple[int, ...] = ()  # the high roll, then any roll-offs
    receipts: tuple[str, ...] = ()
    sitch: Sitch | None = None
    gone: bool = False  # left or was removed after the first deal

    @property
    def id(self) -> str:
        return self.person.id


class Seat(PublicSeat, frozen=True):
    rank: tuple[int, ...] = ()  # the rolls, and a 1 or 0 for each Judgment won or lost; equal ranks are tied


class Case(Struct, frozen=True):
    """A question before Judgment: a challenged sitch, or a tie for a seat."""

    number: int
    parties: tuple[str, ...]  # the sitch's champion and its challenger, or those who are tied
    sitch: int = 0
    opinions: dict[str, str] = {}  # by judge: "allow" or "reject", or the id of who goes first


class Bid(Struct, frozen=True):
    player: str
    count: int
    face: int


class PublicShowdown(Struct, frozen=True):
    """The last Andy call."""

    round: int
    bid: Bid
    caller: str
    loser: str
    recounter: str = ""
    recount_cost: int = 0
    fresh: bool = True  # nobody has bid since


class Showdown(PublicShowdown, frozen=True, kw_only=True):
    cups: dict[str, Cup]
    counted: tuple[str, ...]  # whose cups the call opened, in order
    volunteered: tuple[str, ...] = ()


class PublicTable(Struct, frozen=True):
    number: int
    host: str
    topic: str  # empty in the plain game
    rules: HouseRules
    ledger: Ledger
    phase: Phase = "gathering"
    parameters: tuple[Parameter, ...] = ()
    case: Case | None = None
    round: int = 0
    deal: int = 0  # a round is dealt again after a recount or a departure
    bids: int = 0
    recent_bids: tuple[Bid, ...] = ()
    walkout: str = ""  # whose departure had this round dealt again, until the next bid
    winner: str = ""
    posting: int = 1  # how many times the table's card has been posted
    wait: int = 0  # counts the times that play has moved on
    reminders: int = 0

    @property
    def bid(self) -> Bid | None:
        return self.recent_bids[-1] if self.recent_bids else None


class Table(PublicTable, frozen=True):
    seats: tuple[Seat, ...] = ()
    numbered: int = 0  # the last number given to a sitch or a case
    parameters_proposed: int = 0
    rejected: tuple[str, ...] = ()  # the sitches that Judgment threw out
    cups: dict[str, Cup] = {}
    starter: str = ""
    showdown: Showdown | None = None
    quiet_since: datetime | None = None
    reminded: bool = False  # there has been a reminder since the last bid or deal

    @property
    def present(self) -> list[str]:
        return [seat.id for seat in self.seats if not seat.gone]

    @property
    def alive(self) -> list[str]:
        return [seat.id for seat in self.seats if seat.dice]

    @property
    def dice_in_play(self) -> int:
        return sum(seat.dice for seat in self.seats)

    def seat(self, player: str) -> Seat:
        return next(seat for seat in self.seats if seat.id == player)

    def name(self, player: str) -> str:
        return self.seat(player).person.name

    def alive_from(self, player: str) -> list[str]:
        """Those with dice, going left, beginning with this player if they have any."""
        start = self.seats.index(self.seat(player))
        return [seat.id for seat in self.seats[start:] + self.seats[:start] if seat.dice]

    def left_of(self, player: str) -> str:
        return next(other for other in self.alive_from(player) if other != player)


class Wins(Struct, frozen=True):
    person: Person
    count: int


class State(Struct, frozen=True):
    table: Table | None = None
    tally: tuple[Wins, ...] = ()  # most wins first
    seal: Seal = Seal()  # of the last stored move
