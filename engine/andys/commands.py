"""What a player may ask for."""

from msgspec import Struct

from engine.basics import Person


class Move(Struct, frozen=True):
    pass


class Open(Move, frozen=True):
    topic: str | None = None  # a topic makes the game weighted


class PlayAgain(Move, frozen=True):
    pass


class Join(Move, frozen=True):
    pass


class Leave(Move, frozen=True):
    pass


class Remove(Move, frozen=True):
    player: str


class HandOver(Move, frozen=True):
    player: str


class TakeOver(Move, frozen=True):
    pass


class SetRules(Move, frozen=True):
    raises: str = ""
    ties: str = ""


class End(Move, frozen=True):
    pass


class Repost(Move, frozen=True):
    pass


class ProposeParameter(Move, frozen=True):
    text: str


class VoteParameter(Move, frozen=True):
    number: int
    agrees: bool


class CallSitches(Move, frozen=True):
    pass


class Declare(Move, frozen=True):
    text: str


class React(Move, frozen=True):
    sitch: int
    buyte: bool
    also: tuple[int, ...] = ()  # more sitches, which get the same


class Challenge(Move, frozen=True):
    sitch: int


class Judge(Move, frozen=True):
    opinion: str


class HighRoll(Move, frozen=True):
    pass


class RollOff(Move, frozen=True):
    pass


class PickColour(Move, frozen=True):
    colour: str


class Deal(Move, frozen=True):
    pass


class Raise(Move, frozen=True):
    count: int
    face: int


class CallAndy(Move, frozen=True):
    pass


class Reveal(Move, frozen=True):
    pass


class Recount(Move, frozen=True):
    pass


class Seen(Struct, frozen=True):
    """What the clicked card showed. Whatever it names must still be so; a typed move names nothing."""

    table: int | None = None
    deal: int | None = None
    bids: int | None = None
    called: int | None = None  # the round of the last Andy call
    case: int | None = None
    wait: int | None = None
    posting: int | None = None


class Play(Struct, frozen=True):
    actor: Person
    move: Move
    seen: Seen = Seen()
    salt: str = ""  # something that the bot did not choose, to mix into the dice


class Remind(Struct, frozen=True):
    pass


Command = Play | Remind
