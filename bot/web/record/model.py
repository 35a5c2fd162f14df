"""A channel's JSON export, read back with types. Every other form of the record is drawn from it."""

import re
from datetime import datetime

from msgspec import Struct

from engine.andys.bidding import spoken
from engine.words import count, listed


class Version(Struct, frozen=True):
    number: str
    mutable: bool
    in_force: bool
    text: str
    turn: int
    at: datetime
    how: str
    mechanics: str = ""

    @property
    def place(self) -> tuple[int, int, str]:
        """Sorts 212z before 212aa, and both before 213."""
        found = re.match(r"-?\d+", self.number)
        return int(found[0]) if found else 0, len(self.number), self.number


class Rule(Struct, frozen=True):
    history: list[Version]  # empty under a number that transmutation retired
    enforced: bool = False


class Ballot(Struct, frozen=True):
    player: str
    side: str
    weight: int


class Proposal(Struct, frozen=True):
    id: str
    turn: int
    proposer: str
    title: str
    text: str
    outcome: str
    ballots: list[Ballot]
    mechanics: str = ""

    @property
    def wording(self) -> str:
        """A repeal or transmutation has nothing to say beyond its title."""
        return "" if self.text == self.title else self.text

    def weight(self, side: str) -> int:
        return sum(ballot.weight for ballot in self.ballots if ballot.side == side)


class Entry(Struct, frozen=True):
    at: datetime
    turn: int
    kind: str
    text: str
    rule: str | None = None


class Ruling(Struct, frozen=True):
    turn: int
    judge: str
    raised_by: str
    question: str
    ruling: str


class Standing(Struct, frozen=True):
    turn: int
    points: dict[str, int]


class Roll(Struct, frozen=True):
    n: int
    player: str
    action: str
    dice: str
    faces: list[int]
    total: int
    comment: str
    source: str
    receipt: str


class Someone(Struct, frozen=True):
    id: str
    name: str


class Player(Someone, frozen=True):
    status: str
    points: int
    votes: int
    counters: dict[str, int]
    labels: dict[str, str]

    @property
    def holdings(self) -> dict[str, int | str]:
        return {**self.counters, **self.labels}


class Nomic(Struct, frozen=True):
    number: int
    phase: str
    turn: int
    current: str | None
    winners: list[str]
    admin: str | None
    scribe: str | None
    dendy: str | None
    players: list[Player]
    values: dict[str, int | str]
    rules: list[Rule]
    proposals: list[Proposal]
    rulings: list[Ruling]
    scores: list[Standing]
    log: list[Entry]
    rolls: list[Roll]

    def name(self, person: str | None) -> str:
        return next((player.name for player in self.players if player.id == person), "Someone")

    def is_bank(self, person: str) -> bool:
        return any(p.id == person == self.dendy and p.status == "inactive" for p in self.players)

    def holdings(self) -> list[str]:
        return [*dict.fromkeys(name for player in self.players for name in player.holdings)]

    def histories(self) -> list[list[Version]]:
        return [rule.history for rule in self.rules if rule.history]

    def rulebook(self, *, in_force: bool = True) -> list[Version]:
        """Each rule as it stands: the immutable ones first, and then by number."""
        latest = (history[-1] for history in self.histories())
        return sorted((v for v in latest if v.in_force == in_force), key=lambda v: (v.mutable, v.place))

    def built_in(self) -> list[Version]:
        """The rules that the bot enforces without mechanics of their own."""
        enforced = (rule.history[-1] for rule in self.rules if rule.enforced and rule.history)
        return [version for version in enforced if version.in_force and not version.mechanics]

    def headline(self) -> str:
        if self.winners:
            return f"{listed(map(self.name, self.winners))} won on turn {self.turn}."
        if self.phase == "lobby":
            return "Waiting for the game to start."
        if self.phase == "over":
            return f"The game ended on turn {self.turn}, with no winner."
        return f"Turn {self.turn} is {self.name(self.current)}’s."


class Dog(Someone, frozen=True):
    dice: int
    colour: str | None
    sitch: str | None


class Bid(Struct, frozen=True):
    player: str
    count: int
    face: int

    def __str__(self) -> str:
        return spoken(self.count, self.face)


class Round(Struct, frozen=True):
    bid: Bid
    bids: list[Bid]
    caller: str
    loser: str
    recount: str | None
    revealed: dict[str, list[int]]
    commitments: dict[str, str]


class Andys(Struct, frozen=True):
    number: int
    topic: str
    winner: str | None
    phase: str
    players: list[Dog]
    rounds: list[Round]
    rolls: list[Roll]

    def name(self, person: str | None) -> str:
        return next((dog.name for dog in self.players if dog.id == person), "Someone")

    def headline(self) -> str:
        if self.winner:
            return f"{self.name(self.winner)} won after {count(len(self.rounds), 'round')}."
        return "The table closed with no winner." if self.phase == "over" else "The table is in play."


class Record(Struct, frozen=True):
    nomic: Nomic | None
    andys: Andys | None

    def games(self) -> dict[str, Nomic | Andys]:
        """Those that the channel has, by kind."""
        return {kind: game for kind, game in (("nomic", self.nomic), ("andys", self.andys)) if game}
