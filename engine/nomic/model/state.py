"""A game as it stands. It holds no history: that is `history`'s."""

import zlib
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engine.basics import Person
from engine.dice import Ledger, Rolled
from engine.nomic.mechanics.structure import Phase
from engine.nomic.mechanics.things import OWNER
from engine.nomic.mechanics.values import ALWAYS_KEPT, Name, Value
from engine.nomic.model import stored
from engine.nomic.model.events import StoryEvent
from engine.nomic.model.rulebook import Rulebook
from engine.nomic.model.world import Secrets, World
from engine.seal import Seal

MOST_PLAYERS = 30
NEVER = datetime.min.replace(tzinfo=UTC)

_PHASES: dict[stored.Stage, Phase] = {
    "draft": "debating",
    "open": "voting",
    "adopted": "declaring",
    "settled": "rolling",
}


def unbound(seat: str, name: str) -> Person:
    """Stands in for whoever a seat is held for, until it is bound to their account."""
    return Person(f"seat:{seat}", name)


def fingerprint(fault: str) -> int:
    return zlib.crc32(fault.encode())


class Player(Struct, frozen=True):
    person: Person  # as named at joining, which fixes the turn order
    status: stored.Status = "active"
    seat: str = ""  # set for a place that a rule or an import holds for someone
    nick: str = ""
    points: int = 0
    values: dict[str, Value] = {}
    votes: int = 0
    pool: stored.Pool = stored.Pool()
    bought: int = 0  # this turn
    boosts: tuple[stored.Boost, ...] = ()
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
        return self.id != unbound(self.seat, "").id


class ReminderClock(Struct, frozen=True):
    stage: stored.Awaited | None = None
    since: datetime = NEVER
    reminded: int = 0
    last: datetime = NEVER
    not_before: datetime = NEVER


class Clocks(Struct, frozen=True):
    """When one rule's mechanics came into force, and when each of its timed triggers last fired."""

    began: datetime | None = None
    struck: dict[int, dict[str, datetime]] = {}  # by trigger, and then by player if it is about one


class Happening(Struct, frozen=True):
    """An event that the turn's card tells of."""

    event: StoryEvent
    name: str  # of its player, at the time
    while_rolling: bool


class Turn(Struct, frozen=True):
    number: int = 0
    round: int = 0
    player: str = ""  # empty in a game with no turns, where this is a whole round
    started: datetime = NEVER
    had_turn: tuple[str, ...] = ()  # in this round
    proposal: str = ""  # the id of the one that its player must see settled
    invitation: stored.Invitation | None = None
    starts_round: bool = False
    opened: bool = False
    waived: bool = False
    expired: bool = False
    done: bool = False  # rolled, or cut short
    ended: bool = True
    pool_rolls: tuple[Rolled, ...] = ()
    story: tuple[Happening, ...] = ()


class LastRuling(Struct, frozen=True):
    """What a motion to overrule the Judge would be about."""

    dispute: stored.Dispute
    ruling: str
    at: datetime
    turn: int
    challenged: bool = False


class Game(Struct, frozen=True):
    id: str = ""  # empty until the channel's first game is made
    number: int = 0
    revision: int = 0
    officers: dict[stored.Office, Person] = {}
    scribe_vacant: bool = False
    standing_declaration: bool = False
    zone: str = "UTC"
    reminders: stored.Reminders = stored.Reminders()
    fallbacks: dict[str, str] = {}  # settings that the officers filled in, for where no rule speaks
    ruleset: str = "classic"
    imported: bool = False
    first_turn: int = 1
    started: datetime | None = None
    first_edition: int = 0
    rulebook: Rulebook = Rulebook()
    players: dict[str, Player] = {}
    queue: tuple[str, ...] = ()  # next first; whoever has the turn is last
    values: dict[str, Value] = {}
    world: World = World()
    secrets: Secrets = Secrets()
    invited: tuple[Person, ...] = ()
    declined: dict[str, int] = {}  # how many invitations each person has turned down
    onlookers: dict[str, str] = {}  # the names of those in the record who are not on the roster
    turn: Turn = Turn()
    proposals: dict[str, stored.Proposal] = {}  # by id. A settled one stays until the next draft or turn
    drafts: int = 0
    threads: dict[str, str] = {}  # the latest proposals with a thread of their own, and where each was typed
    dispute: stored.Dispute | None = None
    disputes: int = 0
    last_ruling: LastRuling | None = None
    offers: tuple[stored.Offer, ...] = ()
    uses: dict[str, dict[str, stored.Use]] = {}  # by action, and then by player
    delayed: tuple[stored.DelayedStep, ...] = ()
    clocks: dict[int, Clocks] = {}  # by rule number
    faults: dict[str, int] = {}  # the fingerprint of each rule's last reported failure
    reminder_clock: ReminderClock = ReminderClock()
    awaited_roll: stored.AwaitedRoll | None = None
    clock_before_roll: ReminderClock = ReminderClock()  # it runs on once the awaited roll is in
    ledger: Ledger = Ledger()
    seal: Seal = Seal()  # of the last stored move
    claim: stored.Ending | None = None  # a rule's `win`, until the step is complete
    ending: stored.Ending | None = None

    @property
    def phase(self) -> Phase:
        if self.ending:
            return "over"
        if not self.started:
            return "lobby"
        return self.phase_of(self.proposal() if self.turn.player else self.in_view)

    def phase_of(self, proposal: stored.Proposal | None) -> Phase:
        if proposal and proposal.outcome != "withdrawn":
            return _PHASES[proposal.stage]
        return "rolling" if self.turn.waived else "proposing"

    def proposal(self, named: str = "") -> stored.Proposal | None:
        """The proposal of that id or, if none is named, the turn's."""
        return self.proposals.get(named or self.turn.proposal)

    @property
    def bound(self) -> stored.Proposal | None:
        """The turn's proposal, unless it can outlive the turn."""
        proposal = self.proposal()
        return None if proposal and proposal.own_thread else proposal

    @property
    def overruling(self) -> bool:
        """Whether the turn is held for a vote on the Judge's ruling."""
        motions = (proposal.motion for proposal in self.undecided) if self.last_ruling else ()
        return any(motion and motion.kind == "overrule" for motion in motions)

    @property
    def in_view(self) -> stored.Proposal | None:
        """The proposal that rules mean when no event names one: the turn's, or else the oldest open one."""
        changes = (proposal for proposal in self.undecided if not proposal.motion)
        return self.proposal() or min(changes, key=lambda proposal: proposal.stage != "open", default=None)

    @property
    def has_turns(self) -> bool:
        return bool(self.turn.player or not self.turn.number)

    @property
    def turns_in_a_round(self) -> int:
        return len(self.active) if self.has_turns else 1

    @property
    def roller(self) -> str:
        """Who stands for a roll that is nobody's own."""
        return self.turn.player or next((player.id for player in self.active), self.admin.id)

    @property
    def undecided(self) -> list[stored.Proposal]:
        """Drafts, open votes, and adopted changes that have yet to take effect."""
        return [proposal for proposal in self.proposals.values() if proposal.stage != "settled"]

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

    def held(self, holder: str, name: Name) -> Value | None:
        """As the rules see it, secret or not."""
        secrets = self.secrets.values.get("" if name.shared else holder)
        return secrets[name.word] if secrets and name.word in secrets else self.shown(holder, name)

    def shown(self, holder: str, name: Name) -> Value | None:
        if name.shared:
            return self.values.get(name.word)
        if name.of_a_thing:
            thing = self.world.things[holder]
            return thing.owner if name.word == OWNER else thing.values.get(name.word)
        player = self.players[holder]
        return getattr(player, name.word) if name in ALWAYS_KEPT else player.values.get(name.word)

    def sees(self, viewer: str, holder: str) -> bool:
        """Whether the secrets of this player or thing are theirs to see. What nobody owns, nobody sees."""
        return bool(viewer) and self.world.keeper(holder) == viewer

    def holders(self, name: Name) -> Sequence[str]:
        return self.world.of_kind.get(name.owner, ()) if name.of_a_thing else name.holders([*self.players])

    def pointed_at(self, link: Value | None) -> str:
        return self.name(str(link)) if link else "none"

    def is_invited(self, person: str) -> bool:
        return any(other.id == person for other in self.invited)

    def name(self, player: str) -> str:
        if player in self.players:
            return self.players[player].name
        if player.startswith("#"):
            return self.world.things[player].called if player in self.world.things else f"thing {player}"
        officers = (each.name for each in self.officers.values() if each.id == player)
        return next(officers, self.onlookers.get(player, "An onlooker"))

    def people(self, players: Iterable[str]) -> list[Person]:
        return [self.players[key].person for key in players]

    def cite(self, origin: int) -> str:
        """Today's label for a starting rule. In an imported game, that number may mean something else."""
        return next((rule.label for rule in self.rulebook.rules if rule.origin == origin), "")

    def settled_by(self, origin: int) -> str:
        """The label of a starting rule, for as long as it is immutable."""
        return next((r.label for r in self.rulebook.rules if r.origin == origin and not r.mutable), "")

    def with_player(self, key: str, **fields: Any) -> "Game":
        return replace(self, players=self.players | {key: replace(self.players[key], **fields)})

    def with_turn(self, **fields: Any) -> "Game":
        return replace(self, turn=replace(self.turn, **fields))

    def with_proposal(self, key: str, **fields: Any) -> "Game":
        return replace(self, proposals=self.proposals | {key: replace(self.proposals[key], **fields)})
