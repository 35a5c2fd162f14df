"""What people, and the clock, can ask of a Nomic.

A move that waits for a roll in a room is stored until it comes, so names here are part of the stored format.
"""

from typing import Literal

from msgspec import Struct

from engine.basics import Person
from engine.dice.beacon import Round
from engine.nomic.mechanics.values import Value
from engine.nomic.model.rulebook import Change
from engine.nomic.model.stored import Office, Reminders, Side

NOBODY = Person("", "Pickaxe")
ROLL_BY_BUTTON = "casual roll by button"  # it has no message to answer, so it is posted in the game's thread


class Command(Struct, frozen=True, kw_only=True, tag=True, tag_field="command"):
    by: Person = NOBODY
    # What the clicked card showed. A typed command leaves these empty, and acts on what is there now.
    game: str = ""
    turn: int = 0
    proposal: str = ""
    version: int = 0
    shown: str = ""  # the `stamp` of the rule that a form was filled from


class NewGame(Command, frozen=True):
    ruleset: str = "classic"


class Join(Command, frozen=True):
    contribution: str = ""  # mixed into the dice


class Salt(Command, frozen=True):
    contribution: str


class NameOfficer(Command, frozen=True):
    office: Office
    person: Person | None


class Reclaim(Command, frozen=True):
    """Makes `by` the Admin. No typed command or button sends it."""

    because: str = ""  # like "since Ana left the Team"


class BindSeat(Command, frozen=True):
    seat: str
    person: Person


class KeepSeat(Command, frozen=True):
    """A player is not the person that a seat is held for, whatever their name."""

    namesake: str


class ChooseReading(Command, frozen=True):
    name: str
    option: str


class SetZone(Command, frozen=True):
    zone: str


class SetReminders(Command, frozen=True):
    reminders: Reminders


class SetFallback(Command, frozen=True):
    name: str
    value: str  # empty takes it away


class SetStandingDeclaration(Command, frozen=True):
    standing: bool


SetUp = NameOfficer | SetZone | SetReminders | SetStandingDeclaration


class Together(Command, frozen=True):
    """The parts of one form: all of them happen, or none."""

    commands: tuple[Command, ...]


class ImportedRule(Struct, frozen=True):
    label: str
    text: str
    mutable: bool
    in_force: bool = True
    mechanics: str = ""  # its own, as in a ruleset that the bot exported
    in_doubt: bool = False  # whether they may differ from its wording
    began_as: int | None = None  # the number of the starting rule that it is, or was amended from


class ImportedPlayer(Struct, frozen=True):
    name: str
    person: Person | None = None  # None holds a seat, to be bound later with `seat NAME @X`
    points: int = 0
    status: Literal["active", "inactive", "away", "forfeited"] = "active"
    values: dict[str, Value] = {}


class ImportGame(Command, frozen=True):
    rules: tuple[ImportedRule, ...] = ()  # none keeps the lobby's rules
    players: tuple[ImportedPlayer, ...] = ()  # none keeps the lobby's players
    keep_order: bool = False  # turns follow `players` as listed, and not the turn order setting
    current: str = ""  # the name of the player whose turn is next
    first_turn: int = 1
    burnt: tuple[int, ...] = ()
    amended: tuple[int, ...] = ()  # oldest first
    take_mechanics: tuple[
        int, ...
    ] = ()  # numbers that get the classic rules' mechanics, unless they bring their own
    fallbacks: dict[str, str] = {}
    values: dict[str, Value] = {}  # the game's own, such as a pot
    set_up: tuple["SetUp", ...] = ()  # an export's officers and their choices
    ruleset: str = ""  # the one that `rules` began from, if not the classic one


class Start(Command, frozen=True):
    pass


class EndGame(Command, frozen=True):
    pass


class Propose(Command, frozen=True):
    change: Change
    message_id: str = ""
    thread: str = ""


class Edit(Command, frozen=True):
    text: str | None = None
    mechanics: str | None = None
    keep_mechanics: bool = False  # back to the amended rule's own
    names: Person | None = None
    part: int = 0  # from 1. A proposal in one part need not say


class AddPart(Command, frozen=True):
    change: Change


class DropPart(Command, frozen=True):
    part: int


class Withdraw(Command, frozen=True):
    pass


class OpenVote(Command, frozen=True):
    after: str = ""  # a grace period, like "2 hours"


class CastVote(Command, frozen=True):
    side: Side
    votes: int | None = None  # None is the whole pool
    buy: int | None = None
    message_id: str = ""
    choice: str = ""  # the candidate, in an election


class PutMotion(Command, frozen=True):
    text: str
    election: bool = False  # the text names an office


class Overrule(Command, frozen=True):
    dispute: int = 0


class Declare(Command, frozen=True):
    pass


class Roll(Command, frozen=True):
    pass


class Act(Command, frozen=True):
    action: str
    target: str = ""
    amount: int | None = None
    choice: str = ""
    inputs: dict[str, str] = {}  # the others, as typed or picked
    sealed: bool = False  # set by the engine, so that one which waits for a roll is kept from the record

    @classmethod
    def giving(cls, action: str, answers: dict[str, str]) -> "Act":
        others = dict(answers)
        target, amount, choice = (others.pop(name, "") for name in ("target", "amount", "choice"))
        return cls(action, target, int(amount) if amount else None, choice, others)

    @property
    def answers(self) -> dict[str, str]:
        amount = "" if self.amount is None else str(self.amount)
        return {"target": self.target, "amount": amount, "choice": self.choice} | self.inputs


class TakeBack(Command, frozen=True):
    """Withdraws a sealed order."""

    order: str = ""


class AnswerOffer(Command, frozen=True):
    agreed: bool
    offer: int | None = None


class Invite(Command, frozen=True):
    person: Person
    reason: str


class AnswerInvitation(Command, frozen=True):
    """A player's vote on this turn's invitation."""

    agreed: bool


class Accept(Command, frozen=True):
    """Yes or no to whatever waits for this person: an invitation to play, or an offer."""

    agreed: bool = True
    contribution: str = ""


class Admit(Command, frozen=True):
    person: Person
    rule: str


class Forfeit(Command, frozen=True):
    pass


class SetAway(Command, frozen=True):
    player: str
    away: bool


class Nick(Command, frozen=True):
    nick: str


class RaiseDispute(Command, frozen=True):
    text: str


class Judge(Command, frozen=True):
    ruling: str
    stuck: str = ""  # the first player unable to complete a turn (210)
    dispute: int = 0


class ConfirmImpossible(Command, frozen=True):
    agreed: bool
    dispute: int = 0


class Correct(Command, frozen=True):
    rule: str
    text: str
    reason: str = ""


class Enter(Command, frozen=True):
    """The Scribe records a change that was decided elsewhere."""

    change: Change
    reason: str


class CloseVote(Command, frozen=True):
    reason: str = ""


class VoidVote(Command, frozen=True):
    reason: str = ""


class Attach(Command, frozen=True):
    rule: str
    mechanics: str


class Adjust(Command, frozen=True):
    player: str  # or a thing. Empty for the game's own values
    name: str
    amount: str  # "+5", "-5", "=5", or a label's value
    reason: str


class MakeThing(Command, frozen=True):
    kind: str
    name: str
    owner: str
    reason: str


class DestroyThing(Command, frozen=True):
    thing: str
    reason: str


class Posted(Command, frozen=True):
    """`by` posted somewhere in the Team."""

    text: str = ""  # read, and never stored


class RecordPost(Command, frozen=True):
    player: str


class CasualRoll(Command, frozen=True):
    line: str
    by_button: bool = False


class SupplyRoll(Command, frozen=True):
    """The awaited roll: read from the room if `by` is nobody, or else entered by the Scribe."""

    faces: tuple[int, ...]
    code: str = ""
    heard: Round | None = None  # from the beacon, in place of faces, with its signature checked


class Tick(Command, frozen=True):
    room_trouble: str = ""
