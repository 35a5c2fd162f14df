"""A Nomic's part of the JSON export. It holds nothing that a card could not show.

The fields are the public format (docs/record.md), and are written in the order declared.
"""

import re
from collections.abc import Sequence
from functools import partial

from msgspec import UNSET, Struct, UnsetType, field

from engine.dice.export import Rolls, proof_of, roll_of
from engine.nomic.interpreter.language import law_of, reading
from engine.nomic.interpreter.roster import seating
from engine.nomic.model import rulebook, state, stored
from engine.nomic.model.starting import CLASSIC
from engine.nomic.play.reminders import spelt
from engine.nomic.replay import history as past
from engine.nomic.replay.history import History
from engine.nomic.replay.narration import title_of, title_of_part, wording_of
from engine.nomic.views.books import is_enforced, rule_view
from engine.nomic.views.under_way import under_way
from engine.nomic.views.world_export import Holdings, Thing, World, in_view, world_of
from engine.paged import mapped
from engine.words import listed


class Wording(Struct, frozen=True):
    number: str
    mutable: bool
    in_force: bool
    text: str
    mechanics: str


class Version(Wording, frozen=True):
    turn: int
    at: str
    how: str

    @property
    def place(self) -> tuple[int, int, str]:
        """Sorts 212z before 212aa, and both before 213."""
        found = re.match(r"-?\d+", self.number)
        return int(found[0]) if found else 0, len(self.number), self.number


class Rule(Wording, frozen=True, omit_defaults=True):
    enforced: bool
    moved_to: str | None
    history: list[Version]  # empty under a number that transmutation retired
    caveat: str = ""  # why its wording may not be what the bot does, and what the bot does do


class Ballot(Struct, frozen=True, omit_defaults=True):
    player: str
    side: str
    weight: int
    choice: str | None = None


class Part(Struct, frozen=True):
    kind: str
    title: str
    text: str
    mechanics: str


class Proposal(Struct, frozen=True, omit_defaults=True):
    id: str
    turn: int
    proposer: str
    kind: str
    title: str
    text: str
    mechanics: str
    outcome: str
    ballots: list[Ballot]
    parts: list[Part] = field(default_factory=list)  # only if it has several
    motion: str | None = None
    elected: str | None = None
    note: str = ""  # why it was withdrawn, or did not take effect

    @property
    def score(self) -> str:
        return (
            f"{self.weight('yes')}–{self.weight('no')}" if self.ballots and self.motion != "election" else ""
        )

    @property
    def wording(self) -> str:
        """A repeal or transmutation has nothing to say beyond its title."""
        return "" if self.text == self.title else self.text

    def weight(self, side: str) -> int:
        return sum(ballot.weight for ballot in self.ballots if ballot.side == side)


class Entry(Struct, frozen=True):
    at: str
    turn: int
    kind: str
    text: str
    rule: str | None


class Ruling(Struct, frozen=True, omit_defaults=True):
    turn: int
    at: str
    judge: str
    raised_by: str
    question: str
    ruling: str
    overruled: bool = False


class Standing(Struct, frozen=True):
    turn: int
    points: dict[str, int]


class ScoreChange(Struct, frozen=True):
    move: int
    turn: int
    player: str
    before: int
    after: int
    rule: str | None
    why: str
    by: str | None
    roll: int | None


class Player(Struct, frozen=True, omit_defaults=True):
    id: str
    name: str
    status: str
    points: int
    votes: int
    counters: dict[str, int | None]  # a secret is None
    labels: dict[str, str | None]
    links: dict[str, str | None] = field(default_factory=dict)

    @property
    def holdings(self) -> dict[str, int | str]:
        return {**in_view(self.counters), **in_view(self.labels)}


class Nomic(Rolls, frozen=True, omit_defaults=True):
    """Each `Sequence` is paged if the history's is, and may be too long to hold."""

    number: int
    phase: str
    turn: int
    current: str | None
    winners: list[str]
    admin: str
    scribe: str
    dendy: str | None
    zone: str
    players: list[Player]
    queue: list[str]
    values: dict[str, int | str | None]
    rules: list[Rule]
    proposals: Sequence[Proposal]
    rulings: list[Ruling]
    scores: Sequence[Standing]
    log: Sequence[Entry]
    others: dict[str, str] = field(default_factory=dict)
    used_numbers: list[int] = field(default_factory=list)
    fallbacks: dict[str, str] = field(default_factory=dict)
    deputy: str | None = None
    standing_declaration: bool = False
    reminders: str = ""  # only if they are not the default ones
    under_way: list[str] = field(default_factory=list)
    ruleset: str = CLASSIC
    round: int = 0  # only in a game with no turns
    judge: str | None = None  # only if one has been elected
    links: dict[str, str | None] = field(default_factory=dict)
    secret: list[str] = field(default_factory=list)
    quiet: list[str] = field(default_factory=list)
    things: list[Thing] | UnsetType = UNSET  # the first releases have none
    world: World | None = None
    score_changes: Sequence[ScoreChange] | UnsetType = UNSET  # the first release has none

    def name(self, person: str | None) -> str:
        players = (player.name for player in self.players if player.id == person)
        return next(players, self.others.get(person or "", "Someone"))

    def side(self, ballot: Ballot) -> str:
        return f"for {self.name(ballot.choice)}" if ballot.choice else ballot.side

    def sequel(self, proposal: Proposal) -> str:
        return (
            f"{self.name(proposal.elected)} is elected. {proposal.note}".strip()
            if proposal.elected
            else proposal.note
        )

    @property
    def period(self) -> str:
        """What `turn` has counted. A round with no turns counts as one."""
        return "Round" if self.round and self.round == self.turn else "Turn"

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

    def caveat(self, number: str) -> str:
        return next((rule.caveat for rule in self.rules if rule.number == number), "")

    def built_in(self) -> list[Version]:
        """The rules that the bot enforces without mechanics of their own."""
        enforced = (rule.history[-1] for rule in self.rules if rule.enforced and rule.history)
        return [version for version in enforced if version.in_force and not version.mechanics]

    def headline(self) -> str:
        when = f"in round {self.round}" if self.round else f"on turn {self.turn}"
        if self.winners:
            return f"{listed(map(self.name, self.winners))} won {when}."
        if self.phase == "lobby":
            return "Waiting for the game to start."
        if self.phase == "over":
            return f"The game ended {when}, with no winner."
        if self.round:
            return f"It is round {self.round}, and there are no turns."
        return f"Turn {self.turn} is {self.name(self.current)}’s."


def export(history: History) -> Nomic:
    game = history.game
    law, holdings = law_of(game), Holdings(game)
    rules = sorted([*game.rulebook.rules, *game.rulebook.retired.values()], key=lambda rule: rule.number)
    named = [*game.onlookers, *(person.id for person in game.officers.values())]
    return Nomic(
        number=game.number,
        phase=game.phase,
        turn=game.turn.number,
        current=game.turn.player if game.playing and game.has_turns else None,
        winners=list(game.ending.winners) if game.ending else [],
        admin=game.admin.id,
        scribe=game.scribe.id,
        dendy=next((player.id for player in game.players.values() if player.seat == "dendy"), None),
        zone=game.zone,
        players=[_player(game.players[key], holdings) for key in seating(game, law)],
        queue=list(game.order),
        values=holdings.shared(),
        rules=[_rule(history, rule) for rule in rules],
        proposals=mapped(partial(_proposal, history), history.proposals()),
        rulings=[
            Ruling(
                r.turn,
                r.at.isoformat(),
                r.dispute.judge.id,
                r.dispute.by,
                r.dispute.text,
                r.ruling,
                r.overruled,
            )
            for r in history.rulings
        ],
        scores=mapped(lambda each: Standing(each.turn, dict(each.points)), history.standings()),
        log=mapped(entry_of, history.log),
        others={key: game.name(key) for key in named if key not in game.players},
        used_numbers=game.rulebook.numbers.last_used,
        fallbacks=game.fallbacks,
        deputy=game.officers["deputy"].id if "deputy" in game.officers else None,
        standing_declaration=game.standing_declaration,
        reminders=spelt(game.reminders) if game.reminders != stored.Reminders() else "",
        under_way=[*under_way(game)],
        ruleset=game.ruleset,
        round=0 if game.has_turns else game.turn.round,
        judge=game.officers["judge"].id if "judge" in game.officers else None,
        links=holdings.of("game", game.values).links,
        secret=sorted(map(str, law.secrets)),
        quiet=sorted(map(str, law.quiet)),
        things=holdings.things(),
        world=world_of(game),
        score_changes=mapped(_score_change, history.score_changes()),
        rolls=mapped(roll_of, history.rolls),
        dice=proof_of(game.ledger, [*history.anchors], [*history.salts]),
    )


def _player(player: state.Player, holdings: Holdings) -> Player:
    held = holdings.of("player", player.values)
    return Player(player.id, player.name, player.status, player.points, player.votes, *held)


def entry_of(entry: past.Entry) -> Entry:
    return Entry(entry.at.isoformat(), entry.turn, entry.kind, entry.text, entry.rule or None)


def _score_change(each: past.ScoreChange) -> ScoreChange:
    cause = each.rule or None, each.why, each.by or None, each.roll
    return ScoreChange(each.move, each.turn, each.player, each.before, each.after, *cause)


def _wording(rule: rulebook.Rule) -> tuple[str, bool, bool, str, str]:
    return rule.label, rule.mutable, rule.in_force, rule.text, rule.mechanics


def _rule(history: History, rule: rulebook.Rule) -> Rule:
    if rule.moved_to is not None:  # a transmuted rule's history stands once, under its newest number
        return Rule(*_wording(rule), is_enforced(rule), str(rule.moved_to), [])
    versions = []
    for version in history.versions_of(rule):
        how = version.what + (f" Adopted as {version.proposal}." if version.proposal else "")
        versions.append(Version(*_wording(version.rule), version.turn, version.at.isoformat(), how))
    return Rule(*_wording(rule), is_enforced(rule), None, versions, _caveat(history, rule))


def _caveat(history: History, rule: rulebook.Rule) -> str:
    doubt = rule_view(rule).caveat
    return doubt and " ".join([doubt, "What the bot does:", *reading(history.game, rule)])


def _proposal(history: History, proposal: stored.Proposal) -> Proposal:
    parts = [
        Part(part.change.kind, title_of_part(part), part.change.text, part.change.mechanics or "")
        for part in (proposal.parts if proposal.further else ())
    ]
    sources = (f"# Part {n}\n{part.mechanics}" for n, part in enumerate(parts, 1) if part.mechanics)
    result = proposal.vote and proposal.vote.result
    return Proposal(
        id=proposal.id,
        turn=proposal.turn,
        proposer=proposal.author,
        kind=proposal.change.kind,
        title=title_of(proposal),
        text=wording_of(proposal) or title_of(proposal),
        mechanics="\n".join(sources) if parts else proposal.change.mechanics or "",
        outcome=proposal.outcome,
        ballots=[
            Ballot(cast.player, cast.side, cast.weight, cast.choice or None)
            for cast in history.ballots(proposal)
        ],
        parts=parts,
        motion=proposal.motion.kind if proposal.motion else None,
        elected=result.elected if result and result.adopted and result.elected else None,
        note=str(proposal.ending),
    )
