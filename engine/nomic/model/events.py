"""What can happen in a Nomic. These classes, and the Structs inside them, are the stored format."""

from datetime import datetime, timedelta
from typing import Literal, TypeAlias

from engine.basics import Event, Person
from engine.dice import DiceEvent
from engine.nomic.mechanics.values import Name, Value
from engine.nomic.model.numbering import Numbers
from engine.nomic.model.rulebook import Change, Rule
from engine.nomic.model.state import (
    AwaitedRoll,
    Ballot,
    Boost,
    DelayedStep,
    Dispute,
    Ending,
    Invitation,
    Offer,
    Office,
    Proposal,
    Reminders,
    Status,
    Tally,
    Use,
    Vote,
)


class GameCreated(Event, frozen=True):
    id: str
    number: int
    admin: Person


class RulesLoaded(Event, frozen=True):
    rules: tuple[Rule, ...]
    numbers: Numbers
    imported_by: str = ""
    first_turn: int = 1


class ReadingChosen(Event, frozen=True):
    name: str
    option: str
    meaning: str
    rule: Rule


class OfficerNamed(Event, frozen=True):
    office: Office
    person: Person | None  # None leaves the office to be filled
    why: str
    rule: str = ""


class Configured(Event, frozen=True):
    """An officer changed how the bot runs the game. Fields left as None stay as they were."""

    what: str
    rule: str = ""
    standing_declaration: bool | None = None
    zone: str | None = None
    reminders: Reminders | None = None
    fallbacks: dict[str, str] | None = None


class Joined(Event, frozen=True):
    person: Person
    at: datetime
    status: Status = "active"
    seat: str = ""
    rule: str = ""


class Unseated(Event, frozen=True):
    player: str
    name: str


class SeatBound(Event, frozen=True):
    player: str
    person: Person
    held_for: str


class Renamed(Event, frozen=True):
    player: str
    before: str
    nick: str


class StatusChanged(Event, frozen=True):
    player: str
    status: Status
    why: str
    rule: str = ""


class Acted(Event, frozen=True):
    player: str
    at: datetime


class Reordered(Event, frozen=True):
    queue: tuple[str, ...]
    why: str = ""
    rule: str = ""
    will_miss: str = ""  # a player who is to miss their next turn
    missed: str = ""  # a player who has just done so


class GameStarted(Event, frozen=True):
    at: datetime


class TurnStarted(Event, frozen=True):
    number: int
    round: int
    player: str
    at: datetime


class TurnOpened(Event, frozen=True):
    """The pools are in, and the turn can be played."""


class PoolFilled(Event, frozen=True):
    player: str
    votes: int
    source: str
    rule: str = ""


class ProposalWaived(Event, frozen=True):
    rule: str


class TurnExpired(Event, frozen=True):
    rule: str


class TurnDone(Event, frozen=True):
    why: str = ""  # set when the turn was cut short
    rule: str = ""


class TurnEnded(Event, frozen=True):
    pass


class Drafted(Event, frozen=True):
    proposal: Proposal


class Redrafted(Event, frozen=True):
    id: str
    change: Change
    at: datetime


class GraceSet(Event, frozen=True):
    id: str
    until: datetime


class VoteOpened(Event, frozen=True):
    id: str
    number: int | None
    vote: Vote


class BallotCast(Event, frozen=True):
    id: str
    ballot: Ballot
    secret: bool = False


class BallotDropped(Event, frozen=True):
    id: str
    player: str
    why: str


class VoteClosed(Event, frozen=True):
    id: str
    tally: Tally
    rule: str = ""


class Withdrawn(Event, frozen=True):
    id: str
    why: str


class Declared(Event, frozen=True):
    id: str
    by: str  # empty under a standing declaration
    lapsed: str = ""  # why the change could no longer take effect


class RuleChanged(Event, frozen=True):
    how: Literal["enact", "amend", "repeal", "reinstate", "transmute", "correct", "attach"]
    rule: Rule  # as it is afterwards
    before: Rule | None
    at: datetime
    proposal: str = ""
    why: str = ""  # when there was no vote


class ValueChanged(Event, frozen=True):
    player: str  # empty for the game's own values
    name: str
    before: Value | None  # None when the value is first given
    after: Value
    rule: str = ""
    why: str = ""
    by: str = ""  # the Scribe, for an adjustment

    @property
    def value(self) -> Name:
        return Name.spelt(self.name)


class Boosted(Event, frozen=True):
    player: str
    boost: Boost


class Announced(Event, frozen=True):
    text: str
    rule: str


class ActionTaken(Event, frozen=True):
    player: str
    action: str
    what: str
    rule: str
    use: Use


class Offered(Event, frozen=True):
    offer: Offer


class OfferClosed(Event, frozen=True):
    offer: Offer
    outcome: Literal["approved", "declined", "withdrawn", "lapsed"]


class PutOff(Event, frozen=True):
    pending: DelayedStep


class CameDue(Event, frozen=True):
    id: int


class ClockStruck(Event, frozen=True):
    key: str
    at: datetime


class RuleFailed(Event, frozen=True):
    rule: str
    why: str
    judge: Person


class FellBack(Event, frozen=True):
    what: str
    judge: Person


class Invited(Event, frozen=True):
    invitation: Invitation


class InvitationAgreed(Event, frozen=True):
    player: str


class InvitationSettled(Event, frozen=True):
    person: Person
    passed: bool
    why: str


class InvitationDeclined(Event, frozen=True):
    person: Person


class Disputed(Event, frozen=True):
    """A dispute was raised, or moved on to another Judge or to the Scribe."""

    dispute: Dispute
    what: str


class Ruled(Event, frozen=True):
    dispute: Dispute
    ruling: str
    paused: timedelta


class WaitingBegan(Event, frozen=True):
    stage: str
    at: datetime


class Reminded(Event, frozen=True):
    at: datetime


class ReminderPutOff(Event, frozen=True):
    until: datetime


class RollAwaited(Event, frozen=True):
    wait: AwaitedRoll


class WaitEnded(Event, frozen=True):
    wait: AwaitedRoll
    how: str


class WinClaimed(Event, frozen=True):
    ending: Ending


class GameEnded(Event, frozen=True):
    ending: Ending


NomicEvent: TypeAlias = (
    (GameCreated | RulesLoaded | ReadingChosen | OfficerNamed | Configured | GameStarted)
    | (Joined | Unseated | SeatBound | Renamed | StatusChanged | Acted | Reordered)
    | (TurnStarted | TurnOpened | PoolFilled | ProposalWaived | TurnExpired | TurnDone | TurnEnded)
    | (Drafted | Redrafted | GraceSet | VoteOpened | BallotCast | BallotDropped | VoteClosed)
    | (Withdrawn | Declared | RuleChanged | ValueChanged | Boosted | Announced | ActionTaken)
    | (Offered | OfferClosed | PutOff | CameDue | ClockStruck | RuleFailed | FellBack)
    | (Invited | InvitationAgreed | InvitationSettled | InvitationDeclined | Disputed | Ruled)
    | (WaitingBegan | Reminded | ReminderPutOff | RollAwaited | WaitEnded | WinClaimed | GameEnded)
    | DiceEvent
)
