"""What can happen in a Nomic. This is the stored format. Each base class has its file in `replay/parts`."""

from datetime import datetime, timedelta
from typing import Literal, TypeAlias

from engine.basics import Event, Person
from engine.dice import DiceEvent, Rolled
from engine.nomic.mechanics.values import Name, Value
from engine.nomic.model import stored
from engine.nomic.model.numbering import Numbers
from engine.nomic.model.reasons import Reason
from engine.nomic.model.rulebook import Change, Rule


class SetUpEvent(Event, frozen=True):
    """A game's making, its officers, its start and its end."""


class GameCreated(SetUpEvent, frozen=True):
    id: str
    number: int
    admin: Person
    zone: str = ""  # the last game's. Format 1 leaves it unsaid


class RulesLoaded(SetUpEvent, frozen=True):
    rules: tuple[Rule, ...]
    numbers: Numbers
    imported_by: str = ""
    first_turn: int = 1
    ruleset: str = ""  # the one that they are, or began from. Empty leaves it as it was


class ReadingChosen(SetUpEvent, frozen=True):
    name: str
    option: str
    meaning: str
    rule: Rule


class OfficerNamed(SetUpEvent, frozen=True):
    office: stored.Office
    person: Person | None  # None leaves the office to be filled
    why: str
    rule: str = ""


class Configured(SetUpEvent, frozen=True):
    """An officer changed how the bot runs the game. Fields left as None stay as they were."""

    what: str
    rule: str = ""
    standing_declaration: bool | None = None
    zone: str | None = None
    reminders: stored.Reminders | None = None
    fallbacks: dict[str, str] | None = None


class GameStarted(SetUpEvent, frozen=True):
    at: datetime


class WinClaimed(SetUpEvent, frozen=True):
    ending: stored.Ending


class GameEnded(SetUpEvent, frozen=True):
    ending: stored.Ending


class RosterEvent(Event, frozen=True):
    """The roster, and invitations to join it."""


class Joined(RosterEvent, frozen=True):
    person: Person
    at: datetime
    status: stored.Status = "active"
    seat: str = ""
    rule: str = ""


class Unseated(RosterEvent, frozen=True):
    player: str
    name: str


class SeatBound(RosterEvent, frozen=True):
    player: str
    person: Person
    held_for: str


class Introduced(RosterEvent, frozen=True):
    """Someone who is not on the roster enters the record."""

    person: Person


class Renamed(RosterEvent, frozen=True):
    player: str
    before: str
    nick: str


class StatusChanged(RosterEvent, frozen=True):
    player: str
    status: stored.Status
    why: Reason
    rule: str = ""


class Acted(RosterEvent, frozen=True):
    player: str
    at: datetime


class Invited(RosterEvent, frozen=True):
    invitation: stored.Invitation


class InvitationAgreed(RosterEvent, frozen=True):
    player: str


class InvitationSettled(RosterEvent, frozen=True):
    person: Person
    passed: bool
    why: Reason


class Welcomed(RosterEvent, frozen=True):
    """A motion to invite them has carried."""

    person: Person


class InvitationDeclined(RosterEvent, frozen=True):
    person: Person


class TurnEvent(Event, frozen=True):
    """Turns, their order, and their pools of votes."""


class TurnStarted(TurnEvent, frozen=True):
    number: int
    round: int
    player: str  # empty in a game with no turns, where this is a whole round
    at: datetime


class TurnOpened(TurnEvent, frozen=True):
    """The pools are in, and the turn can be played."""


class PoolFilled(TurnEvent, frozen=True):
    player: str
    votes: int
    rolled: bool
    rule: str = ""
    kept_under: str | None = None


class ProposalWaived(TurnEvent, frozen=True):
    rule: str


class TurnExpired(TurnEvent, frozen=True):
    rule: str


class TurnDone(TurnEvent, frozen=True):
    why: Reason = ""  # set when the turn was cut short
    rule: str = ""


class TurnEnded(TurnEvent, frozen=True):
    pass


class Reordered(TurnEvent, frozen=True):
    queue: tuple[str, ...]
    why: Reason = ""
    rule: str = ""
    will_miss: str = ""  # a player who is to miss their next turn
    missed: str = ""  # a player who has just done so


class ProposalEvent(Event, frozen=True):
    """Proposals, from their drafts through their votes."""


class Drafted(ProposalEvent, frozen=True):
    proposal: stored.Proposal


class Redrafted(ProposalEvent, frozen=True):
    id: str
    change: Change
    at: datetime


class Redrawn(ProposalEvent, frozen=True):
    """A proposal's parts, after one was added, dropped or edited."""

    id: str
    parts: tuple[stored.Part, ...]
    at: datetime


class GraceSet(ProposalEvent, frozen=True):
    id: str
    until: datetime
    rule: str = ""  # if one makes the vote wait


class VoteOpened(ProposalEvent, frozen=True):
    id: str
    number: int | None
    vote: stored.Vote
    further: tuple[int | None, ...] = ()  # the numbers that its other parts take


class VoteCut(ProposalEvent, frozen=True):
    id: str
    why: Reason
    rule: str = ""


class BallotCast(ProposalEvent, frozen=True):
    id: str
    ballot: stored.Ballot
    secret: bool = False


class BallotDropped(ProposalEvent, frozen=True):
    id: str
    player: str
    why: str


class VoteClosed(ProposalEvent, frozen=True):
    id: str
    tally: stored.Tally
    rule: str = ""


class Withdrawn(ProposalEvent, frozen=True):
    id: str
    why: Reason


class Declared(ProposalEvent, frozen=True):
    id: str
    by: str  # empty under a standing declaration
    lapsed: str = ""  # why the change could no longer take effect, or the motion be carried out


class RuleEvent(Event, frozen=True):
    """The rulebook, and what rules' mechanics do and keep."""


class RuleChanged(RuleEvent, frozen=True):
    how: Literal["enact", "amend", "repeal", "reinstate", "transmute", "correct", "attach"]
    rule: Rule  # as it is afterwards
    before: Rule | None
    at: datetime
    proposal: str = ""
    why: str = ""  # when there was no vote
    entered: bool = False  # by the Scribe, a departure from the rules


class ValueChanged(RuleEvent, frozen=True):
    player: str  # empty for the game's own values
    name: str
    before: Value | None  # None when the value is first given
    after: Value
    rule: str = ""
    why: Reason = ""
    by: str = ""  # the Scribe, for an adjustment
    link: bool = False
    quiet: bool = False  # the log and the cards leave it out

    @property
    def value(self) -> Name:
        return Name.spelt(self.name)


class Boosted(RuleEvent, frozen=True):
    player: str
    boost: stored.Boost


class Announced(RuleEvent, frozen=True):
    text: Reason
    rule: str


class ActionTaken(RuleEvent, frozen=True):
    player: str
    action: str
    what: str
    rule: str
    use: stored.Use


class Offered(RuleEvent, frozen=True):
    offer: stored.Offer


class OfferClosed(RuleEvent, frozen=True):
    offer: stored.Offer
    outcome: Literal["approved", "declined", "withdrawn", "lapsed", "failed"]


class PutOff(RuleEvent, frozen=True):
    pending: stored.DelayedStep


class CameDue(RuleEvent, frozen=True):
    id: int


class ClockStruck(RuleEvent, frozen=True):
    rule: int
    trigger: int
    player: str  # empty for one that goes by the calendar
    at: datetime


class DroppedAgain(RuleEvent, frozen=True):
    """For the log alone. The Judge was told the first time."""

    rule: str


class RuleFailed(RuleEvent, frozen=True):
    rule: str
    why: str
    judge: Person


class FellBack(RuleEvent, frozen=True):
    what: str
    judge: Person


class PauseEvent(Event, frozen=True):
    """What play waits for."""


class Disputed(PauseEvent, frozen=True):
    """A dispute was raised, or moved on to another Judge or to the Scribe."""

    dispute: stored.Dispute
    what: str


class Ruled(PauseEvent, frozen=True):
    dispute: stored.Dispute
    ruling: str
    paused: timedelta


class WaitingBegan(PauseEvent, frozen=True):
    stage: stored.Awaited | None
    at: datetime


class Reminded(PauseEvent, frozen=True):
    at: datetime


class ReminderPutOff(PauseEvent, frozen=True):
    until: datetime


class RollAwaited(PauseEvent, frozen=True):
    wait: stored.AwaitedRoll


class WaitEnded(PauseEvent, frozen=True):
    wait: stored.AwaitedRoll
    how: str
    early: bool = False  # the beacon's round may have been out when it was chosen


class WorldEvent(Event, frozen=True):
    """Things, and secrets."""


class ThingsMade(WorldEvent, frozen=True):
    things: tuple[stored.Thing, ...]  # of one kind, with one owner
    rule: str
    sealed: bool = False  # it is an order
    why: Reason = ""
    by: str = ""


class ThingChanged(WorldEvent, frozen=True):
    thing: str
    called: str
    word: str
    before: Value | None
    after: Value
    rule: str = ""
    why: Reason = ""
    by: str = ""
    link: bool = False
    quiet: bool = False


class ThingsGiven(WorldEvent, frozen=True):
    """A value that a rule has newly declared for their kind, or that is no longer secret."""

    things: tuple[str, ...]
    word: str
    value: Value


class ThingDestroyed(WorldEvent, frozen=True):
    thing: stored.Thing
    rule: str = ""
    why: Reason = ""
    by: str = ""
    quiet: bool = False


class Concealed(WorldEvent, frozen=True):
    name: str
    rule: str = ""  # none, if it was secret already and only new things had it in view


class DrawsPromised(WorldEvent, frozen=True):
    promise: str


class Shuffled(WorldEvent, frozen=True):
    """Things that look alike have swapped their secrets, as the key to the secret draws says."""

    thing: str
    whole: bool = False  # all that look like it, and not only this one with one of them


class DrawsOpened(WorldEvent, frozen=True):
    key: str
    names: dict[str, str]


class SecretsChanged(WorldEvent, frozen=True):
    """The only event that holds a secret. Where there are any, each move ends in one, so it tells nothing."""

    values: dict[str, dict[str, Value]] = {}
    told: dict[str, tuple[str, ...]] = {}
    uses: dict[str, dict[str, stored.Use]] = {}
    gone: dict[str, str] = {}
    key: str = ""
    rolls: int = 0


NomicEvent: TypeAlias = (
    SetUpEvent | RosterEvent | TurnEvent | ProposalEvent | RuleEvent | PauseEvent | WorldEvent | DiceEvent
)
# Those that a turn's card can tell of.
StoryEvent: TypeAlias = (
    ValueChanged | Boosted | Announced | ActionTaken | Rolled | StatusChanged | Renamed
) | (Reordered | TurnExpired | TurnDone | ProposalWaived | ThingsMade | ThingChanged | ThingDestroyed)
