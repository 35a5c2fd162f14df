"""The structs that events carry. Like the events, they are the stored format."""

from datetime import datetime, timedelta
from typing import Any, Literal

from msgspec import Struct

from engine.basics import Person
from engine.dice import Spec
from engine.nomic.mechanics.settings import Settings
from engine.nomic.mechanics.values import Value
from engine.nomic.model.reasons import Reason
from engine.nomic.model.rulebook import Change, Rule

Status = Literal["active", "inactive", "away", "forfeited"]
Side = Literal["yes", "no", "abstain"]
Office = Literal["admin", "scribe", "deputy", "judge"]
Stage = Literal["draft", "open", "adopted", "settled"]


# What a roll was for, other than a rule or its action.
FOR_A_POOL, FOR_ONE_VOTE, FOR_POINTS, CASUAL = "votes", "a vote", "points", "casual"
POOLS = (FOR_A_POOL, FOR_ONE_VOTE)


class Pool(Struct, frozen=True):
    """A player's votes as a turn began."""

    size: int = 0
    turn: int = 0
    rolled: bool = False
    rule: str = ""
    kept_under: str | None = None  # the rule that carried some over, if any were


class Boost(Struct, frozen=True):
    """What a rule adds to a player's ballot on the next proposal to be counted."""

    rule: str
    plus: int = 0
    times: int = 1
    proposal: str = ""  # or on this one, where several can be open


class Ballot(Struct, frozen=True):
    player: str
    side: Side
    votes: int = 0
    bought: int = 0
    changes: int = 0
    message_id: str = ""
    by_default: bool = False
    kept: int = 0  # what was left of the pool
    choice: str = ""  # the candidate, in an election


class Counted(Struct, frozen=True):
    player: str
    side: Side
    weight: int
    why: str = ""  # format 1 has this in place of the rest
    pool: Pool = Pool()
    boosts: tuple[Boost, ...] = ()
    choice: str = ""


class Tally(Struct, frozen=True):
    ballots: tuple[Counted, ...]
    yes: int
    no: int
    adopted: bool
    why: str = ""  # format 1 has this in place of the rest
    total: int = 0  # what the yes vote is a share of
    entitled: int = 0  # how many could vote
    silenced: bool = False  # the rules left nobody a vote, so heads were counted
    expired: bool = False  # it failed for want of ballots at its deadline
    overturned_by: str = ""
    elected: str = ""


class Terms(Struct, frozen=True):
    """The rules in force when a vote opened, which it is counted under."""

    settings: Settings
    sources: dict[str, str]  # the rule behind each setting
    of_a_motion: bool = False


class Vote(Struct, frozen=True):
    opened: datetime
    voters: tuple[str, ...]
    solvent: tuple[str, ...]  # above zero when it opened (213)
    terms: Terms
    ballots: dict[str, Ballot] = {}
    result: Tally | None = None
    voided: tuple[str, ...] = ()  # who has had a ballot taken back
    pools: dict[str, Pool] | None = None  # its own, or else the voters spend the turn's
    boosts: dict[str, tuple[Boost, ...]] = {}  # with pools of its own, these stand in for the players'
    cut: bool = False  # a rule or the Scribe has ended the wait for ballots


class Part(Struct, frozen=True):
    """One change of a proposal."""

    change: Change
    before: Rule | None = None
    number: int | None = None


class Motion(Struct, frozen=True):
    """A vote on something other than a rule change. Its words are its proposal's."""

    kind: Literal["question", "election", "newcomer", "overrule", "action"]
    rule: str = ""  # that provides for it
    person: Person | None = None  # the newcomer
    dispute: "Dispute | None" = None  # whose ruling would be overruled
    offer: "Offer | None" = None  # the action
    called_by_rule: bool = False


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
    ending: Reason = ""  # why it was withdrawn or could not take effect
    turn: int = 0  # in which it was drafted, and whose thread holds its cards unless it has its own
    own_thread: bool = False  # it is free of the turn
    drafted: datetime | None = None
    further: tuple[Part, ...] = ()
    motion: Motion | None = None

    @property
    def is_election(self) -> bool:
        return bool(self.motion and self.motion.kind == "election")

    @property
    def parts(self) -> tuple[Part, ...]:
        return () if self.motion else (Part(self.change, self.before, self.number), *self.further)


class Invitation(Struct, frozen=True):
    person: Person
    reason: str
    by: str
    voters: tuple[str, ...]
    agreed: tuple[str, ...] = ()
    passed: bool | None = None
    ending: Reason = ""


class Dispute(Struct, frozen=True):
    number: int
    by: str
    text: str
    judge: Person
    raised: datetime
    stuck: str = ""  # the player named under 210, until the Scribe answers
    finding: str = ""
    overruled: tuple[str, ...] = ()  # the Judges whose rulings on this question were
    reopens: int = 0  # the dispute that the last of those ruled on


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
    inputs: dict[str, str] = {}
    hushed: bool = False  # its answers go into a secret, and so are kept from the record


class Thing(Struct, frozen=True):
    id: str  # like "#7"
    kind: str
    owner: str = ""  # a player, another thing, or nobody
    values: dict[str, Value] = {}  # with its name, unless that is secret
    key: str = ""  # of a starting thing: what it was first called, as expressions and maps know it

    @property
    def called(self) -> str:
        return str(self.values.get("name") or f"{self.kind.replace('_', ' ')} {self.id}")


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
    """A roll that has to be made in the group's room, or drawn from the beacon, before play goes on."""

    code: str
    room: str
    dice: Spec
    player: str
    purpose: str
    since: datetime
    command: dict[str, Any] | None = None  # the move that needs it, unless the turn itself does
    supplied: tuple[OutsideRoll, ...] = ()
    trouble: str = ""
    round: int = 0  # of the beacon
    posters: tuple[Person, ...] = ()  # whose posts the rules will hear of once that round is in
    failing_since: datetime | None = None  # the first failure to fetch that round
    lost: bool = False  # it has failed for so long that the game may be ended
    heir: tuple[Person, str] | None = None  # who follows an Admin that left during the wait, and why


class Reminders(Struct, frozen=True):
    first_after: timedelta | None = timedelta(hours=4)
    from_hour: int = 9
    to_hour: int = 17
    weekends: bool = False


class Awaited(Struct, frozen=True):
    """What the game is waiting for. Whenever this changes, the wait starts over."""

    turn: int
    what: Literal[
        "finding",
        "dispute",
        "room",
        "away",
        "invitation",
        "proposal",
        "opening",
        "vote",
        "declaration",
        "roll",
    ]
    which: str = ""  # tells one such wait from the next


class Ending(Struct, frozen=True):
    winners: tuple[str, ...]
    why: Reason
    rule: str = ""
