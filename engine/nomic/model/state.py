"""A game as it stands. It holds no history: that is `record`'s."""

from datetime import UTC, datetime, timedelta
from typing import Any, Literal

from msgspec import Struct

from engine.basics import Person
from engine.dice import Ledger, Rolled, Spec
from engine.nomic.mechanics.settings import Settings
from engine.nomic.mechanics.structure import Phase
from engine.nomic.mechanics.values import ALWAYS_KEPT, Name, Value
from engine.nomic.model.rulebook import Change, Rule, Rulebook

MOST_PLAYERS = 30
NEVER = datetime.min.replace(tzinfo=UTC)

Status = Literal["active", "inactive", "away", "forfeited"]
Side = Literal["yes", "no", "abstain"]
Office = Literal["admin", "scribe", "deputy"]
Stage = Literal["draft", "open", "adopted", "settled"]
_PHASES: dict[Stage, Phase] = {
    "draft": "debating",
    "open": "voting",
    "adopted": "declaring",
    "settled": "rolling",
}


class Boost(Struct, frozen=True):
    """What a rule adds to a player's ballot on the next proposal to be counted."""

    rule: str
    plus: int = 0
    times: int = 1


class Player(Struct, frozen=True):
    person: Person  # as named at joining, which fixes the turn order
    status: Status = "active"
    seat: str = ""  # set for a place that a rule or an import holds for someone
    nick: str = ""
    points: int = 0
    values: dict[str, Value] = {}
    votes: int = 0
    pool: int = 0  # what the votes started the turn at
    pool_turn: int = 0
    pool_source: str = ""  # like "rolled (211)"
    bought: int = 0  # this turn
    boosts: tuple[Boost, ...] = ()
    proposals: int = 0
    adopted: int = 0
    acted: datetime = NEVER
    since_edition: int = 0  # the rulebook's edition when the status last changed
    misses_turn: str = ""  # the rule that takes their next turn away

    @property
    def id(self) -> str:
        return self.person.id

    @property
    def name(self) -> str:
        return self.nick or self.person.name

    @property
    def bound(self) -> bool:
        return not self.id.startswith("seat:")


class Ballot(Struct, frozen=True):
    player: str
    side: Side
    votes: int = 0
    bought: int = 0
    changes: int = 0
    message_id: str = ""
    by_default: bool = False
    kept: int = 0  # what was left of the pool


class Counted(Struct, frozen=True):
    player: str
    side: Side
    weight: int
    why: str


class Tally(Struct, frozen=True):
    ballots: tuple[Counted, ...]
    yes: int
    no: int
    adopted: bool
    why: str


class Terms(Struct, frozen=True):
    """The rules in force when a vote opened, which it is counted under."""

    settings: Settings
    sources: dict[str, str]  # the rule behind each setting


class Vote(Struct, frozen=True):
    opened: datetime
    voters: tuple[str, ...]
    solvent: tuple[str, ...]  # above zero when it opened (213)
    terms: Terms
    ballots: dict[str, Ballot] = {}
    result: Tally | None = None


class Proposal(Struct, frozen=True):
    id: str
    author: str
    change: Change
    before: Rule | None = None  # the rule that it changes, as it stood
    message_id: str = ""
    thread: str = ""  # where it was typed
    version: int = 1
    stage: Stage = "draft"
    outcome: Literal["open", "adopted", "rejected", "withdrawn"] = "open"
    number: int | None = None  # the new number that it took
    opens: datetime | None = None
    vote: Vote | None = None
    ending: str = ""  # why it was withdrawn or could not take effect


class Invitation(Struct, frozen=True):
    person: Person
    reason: str
    by: str
    voters: tuple[str, ...]
    agreed: tuple[str, ...] = ()
    passed: bool | None = None
    ending: str = ""


class Dispute(Struct, frozen=True):
    number: int
    by: str
    text: str
    judge: Person
    raised: datetime
    stuck: str = ""  # the player named under 210, until the Scribe answers
    finding: str = ""


class Offer(Struct, frozen=True):
    """An action that waits for someone's approval."""

    id: int
    action: str
    rule: str
    label: str
    player: str
    approver: Person
    target: str = ""
    amount: int | None = None
    choice: str = ""
    this_turn: bool = False


class Use(Struct, frozen=True):
    count: int
    period: str
    turn: int
    at: datetime


class DelayedStep(Struct, frozen=True):
    """A step that a rule put off."""

    id: int
    rule: int
    step: str | int  # its address. Format 1 has a number: see `upcasts.numbered_step`
    people: dict[str, str]
    given: dict[str, Any]
    at: datetime | None = None
    turn: int | None = None


class OutsideRoll(Struct, frozen=True):
    dice: Spec
    faces: tuple[int, ...]
    source: Literal["room", "scribe"]


class AwaitedRoll(Struct, frozen=True):
    """A roll that has to be made in the group's room before play goes on."""

    code: str
    room: str
    dice: Spec
    player: str
    purpose: str
    since: datetime
    command: dict[str, Any] | None = None  # the move that needs it, unless the turn itself does
    supplied: tuple[OutsideRoll, ...] = ()
    trouble: str = ""


class Reminders(Struct, frozen=True):
    first_after: timedelta | None = timedelta(hours=4)
    from_hour: int = 9
    to_hour: int = 17
    weekends: bool = False


class ReminderClock(Struct, frozen=True):
    stage: str = ""
    since: datetime = NEVER
    reminded: int = 0
    last: datetime = NEVER
    not_before: datetime = NEVER


class Happening(Struct, frozen=True):
    """A line of the turn's card."""

    text: str
    roll: Rolled | None = None
    while_rolling: bool = False


class Turn(Struct, frozen=True):
    number: int = 0
    round: int = 0
    player: str = ""
    started: datetime = NEVER
    had_turn: tuple[str, ...] = ()  # in this round
    proposal: Proposal | None = None
    invitation: Invitation | None = None
    starts_round: bool = False
    opened: bool = False
    drafted: bool = False
    waived: bool = False
    expired: bool = False
    done: bool = False  # rolled, or cut short
    ended: bool = True
    pool_rolls: tuple[Rolled, ...] = ()
    story: tuple[Happening, ...] = ()


class Ending(Struct, frozen=True):
    winners: tuple[str, ...]
    why: str
    rule: str = ""


class Game(Struct, frozen=True):
    id: str = ""  # empty until the channel's first game is made
    number: int = 0
    revision: int = 0
    officers: dict[Office, Person] = {}
    scribe_vacant: bool = False
    standing_declaration: bool = False
    zone: str = "UTC"
    reminders: Reminders = Reminders()
    fallbacks: dict[str, str] = {}  # settings that the officers filled in, for where no rule speaks
    imported: bool = False
    first_turn: int = 1
    started: datetime | None = None
    first_edition: int = 0
    rulebook: Rulebook = Rulebook()
    players: dict[str, Player] = {}
    queue: tuple[str, ...] = ()  # next first; whoever has the turn is last
    values: dict[str, Value] = {}
    invited: tuple[Person, ...] = ()
    turn: Turn = Turn()
    proposals: int = 0
    dispute: Dispute | None = None
    disputes: int = 0
    offers: tuple[Offer, ...] = ()
    uses: dict[str, Use] = {}
    delayed: tuple[DelayedStep, ...] = ()
    clocks: dict[str, datetime] = {}  # when “rule/” began, and “rule/trigger[/player]” last fired
    faults: dict[str, str] = {}  # the last failure reported of each rule
    reminder_clock: ReminderClock = ReminderClock()
    awaited_roll: AwaitedRoll | None = None
    ledger: Ledger = Ledger()
    claim: Ending | None = None  # a rule's `win`, until the step is complete
    ending: Ending | None = None

    @property
    def phase(self) -> Phase:
        turn = self.turn
        if self.ending:
            return "over"
        if not self.started:
            return "lobby"
        if turn.proposal and turn.proposal.outcome != "withdrawn":
            return _PHASES[turn.proposal.stage]
        return "rolling" if turn.waived else "proposing"

    @property
    def playing(self) -> bool:
        return bool(self.started and not self.ending)

    @property
    def active(self) -> list[Player]:
        return [player for key in self.order if (player := self.players[key]).status == "active"]

    @property
    def order(self) -> tuple[str, ...]:
        """The queue, from whoever has the turn."""
        queue = self.queue
        return queue[-1:] + queue[:-1] if queue and queue[-1] == self.turn.player else queue

    @property
    def admin(self) -> Person:
        return self.officers["admin"]

    @property
    def scribe(self) -> Person:
        return self.officers.get("scribe") or self.admin

    @property
    def scribes(self) -> list[Person]:
        return [self.scribe, *([self.officers["deputy"]] if "deputy" in self.officers else [])]

    def is_active(self, player: str) -> bool:
        return player in self.players and self.players[player].status == "active"

    def is_playing(self, player: str) -> bool:
        """Active, or away for now."""
        return player in self.players and self.players[player].status in ("active", "away")

    def held(self, player: str, name: Name) -> Value | None:
        if name.shared:
            return self.values.get(name.word)
        holder = self.players[player]
        return getattr(holder, name.word) if name in ALWAYS_KEPT else holder.values.get(name.word)

    def is_invited(self, person: str) -> bool:
        return any(other.id == person for other in self.invited)

    def name(self, player: str) -> str:
        if player in self.players:
            return self.players[player].name
        return next((each.name for each in self.officers.values() if each.id == player), "An onlooker")

    def cite(self, origin: int) -> str:
        """Today's label for a starting rule. In an imported game, that number may mean something else."""
        return next((rule.label for rule in self.rulebook.rules if rule.origin == origin), "")
