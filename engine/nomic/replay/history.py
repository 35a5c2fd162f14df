"""A channel's history, folded from its log: the change log (107), rule versions, proposals and scores."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from engine.chronicle import Chronicle
from engine.dice import Anchored, Rolled, Salted
from engine.dice.export import Anchor, Salt, anchor_of, salt_of
from engine.nomic.mechanics.values import POINTS
from engine.nomic.model import events as e
from engine.nomic.model.rulebook import Rule
from engine.nomic.model.state import Game
from engine.nomic.model.stored import CASUAL, POOLS, Counted, Dispute, Proposal
from engine.nomic.model.tally import tally
from engine.nomic.replay.evolve import evolve, narrate
from engine.nomic.replay.narration import rule_update
from engine.paged import followed, mapped

LOG_PAGE = 1_000
MOST_CHARTED = 100  # turns
_CHANGES_PAGE = 500


class Entry(Struct, frozen=True, array_like=True, gc=False):
    at: datetime
    turn: int
    kind: str
    text: str
    rule: str


class Version(Struct, frozen=True):
    rule: Rule
    at: datetime
    turn: int  # 0 for a rule that the game began with
    how: str  # start, or a RuleChanged's
    what: str
    proposal: str = ""


class Ruling(Struct, frozen=True):
    dispute: Dispute
    ruling: str
    at: datetime
    turn: int
    overruled: bool = False


class ScoreChange(Struct, frozen=True, array_like=True, gc=False):
    move: int
    turn: int
    player: str
    before: int
    after: int
    rule: str
    why: str
    by: str
    roll: int | None


class Standing(Struct, frozen=True):
    turn: int
    points: dict[str, int]


class Binding(Struct, frozen=True):
    """A held seat went to its person, and its scores so far are theirs."""

    move: int
    turn: int
    seat: str
    person: str


class History(Chronicle):
    """One game. A field that is not in `PAGE_SIZES` is loaded whole for every look, so keep it small."""

    PAGE_SIZES: ClassVar[dict[str, int]] = {
        "log": LOG_PAGE,
        "past_proposals": 10,
        "past_standings": 20,
        "changes": _CHANGES_PAGE,
        "rolls": 200,
    }

    game: Game = Game()
    moves: int = 0
    log: list[Entry] = []
    log_kinds: list[dict[str, int]] = []  # how many entries of each kind are on each full page
    cited: dict[str, None] = {}  # the rules that are behind any entry
    versions: dict[int, list[Version]] = {}  # by the rule's newest number
    past_proposals: list[Proposal] = []
    late_proposals: dict[str, Proposal] = {}  # from the oldest that the game still holds, and may change
    outcomes: dict[str, int] = {}  # how many of the past proposals had each
    rulings: list[Ruling] = []
    # After each turn, or so far in it. A long game's are thinned, as a chart wants them.
    scores: dict[int, dict[str, int]] = {}
    scores_apart: int = 1  # in turns
    past_standings: list[Standing] = []  # of every turn before the last in `scores`
    changes: list[ScoreChange] = []
    bindings: list[Binding] = []
    rolls: list[Rolled] = []
    anchors: list[Anchor] = []
    salts: list[Salt] = []
    fresh_rolls: list[Rolled] = []  # of this move and this part of the turn, which a change may follow from

    @property
    def id(self) -> str:
        return self.game.id

    def sequel(self, event: e.NomicEvent) -> Self | None:
        return type(self)(self.game) if isinstance(event, e.GameCreated) else None

    def begin_move(self) -> None:
        self.moves += 1
        self.fresh_rolls = []

    def proposals(self) -> Sequence[Proposal]:
        return followed(self.past_proposals, [*self.late_proposals.values()])

    def standings(self) -> Sequence[Standing]:
        latest = [Standing(*each) for each in [*self.scores.items()][-1:]]
        return followed(mapped(self._standing_as_bound, self.past_standings), latest)

    def score_changes(self) -> Sequence[ScoreChange]:
        return mapped(self._change_as_bound, self.changes)

    def versions_of(self, rule: Rule) -> list[Version]:
        while rule.number not in self.versions and rule.moved_to is not None:
            rule = self.game.rulebook[rule.moved_to]
        return self.versions[rule.number]

    def kinds_by_page(self) -> list[dict[str, int]]:
        """How many entries of each kind are on each page of the whole log."""
        return [*self.log_kinds, Counter(entry.kind for entry in self.log[len(self.log_kinds) * LOG_PAGE :])]

    def ballots(self, proposal: Proposal) -> tuple[Counted, ...]:
        """The ballots that anyone may see: none of a secret vote until it closes."""
        if proposal.vote and proposal.vote.result:
            return proposal.vote.result.ballots
        live = self.game.proposals.get(proposal.id)
        if not live or not live.vote or live.vote.terms.settings.secret_ballots:
            return ()
        return tally(self.game, live.vote).ballots

    def add(self, at: datetime, event: e.NomicEvent) -> None:
        was = self.game
        game = self.game = evolve(was, event)
        turn = game.turn.number
        if line := narrate(event, game):
            self._log(Entry(at, turn, *line))
        if isinstance(event, e.ProposalEvent):
            self._follow_proposals()
        if isinstance(event, e.GameStarted | e.TurnStarted | e.ValueChanged | e.Joined) and game.started:
            self._follow_scores(turn or game.first_turn - 1)
        match event:
            case e.RulesLoaded():
                what = "Brought in with the game" if event.imported_by else "In the starting rules"
                self.versions = {rule.number: [Version(rule, at, 0, "start", what)] for rule in event.rules}
            case e.ReadingChosen(rule=rule):
                settled = Version(rule, at, 0, "start", f"Settled at set-up. {event.meaning}".strip())
                self.versions[rule.number][:] = [settled]
            case e.RuleChanged(rule=rule):
                versions = self.versions.pop(event.before.number) if event.before else []
                what = f"{rule_update(event)}. {event.why}".strip()
                versions.append(Version(rule, at, turn, event.how, what, event.proposal))
                self.versions[rule.number] = versions
            case e.Ruled():
                self.rulings.append(Ruling(event.dispute, event.ruling, at, turn))
            case e.Disputed(dispute=Dispute(reopens=number)) if number:
                self.rulings = [
                    replace(r, overruled=True) if r.dispute.number == number else r for r in self.rulings
                ]
            case e.ValueChanged() if event.value == POINTS:
                before, after = was.players[event.player].points, game.players[event.player].points
                cause = event.rule, str(event.why), event.by, self._roll_behind(event)
                self.changes.append(ScoreChange(self.moves, turn, event.player, before, after, *cause))
            case Rolled():
                self.rolls.append(event)
                if event.purpose not in (*POOLS, CASUAL):
                    self.fresh_rolls.append(event)
            case Anchored():
                self.anchors.append(anchor_of(was.ledger, event))
            case Salted():
                self.salts.append(salt_of(was.ledger, event))
            case e.TurnDone() | e.TurnStarted():
                self.fresh_rolls = []
            case e.Unseated():  # only a newcomer is. Their changes go too, but a full page is never changed
                full = len(self.changes) - len(self.changes) % _CHANGES_PAGE
                kept = (c for c in self.changes[full:] if self._change_as_bound(c).player != event.player)
                self.changes[full:] = kept
            case e.SeatBound():
                self.bindings.append(
                    Binding(self.moves, max(self.scores, default=-1), event.player, event.person.id)
                )
                for scores in self.scores.values():
                    if event.player in scores:
                        scores[event.person.id] = scores.pop(event.player)

    def _log(self, entry: Entry) -> None:
        self.log.append(entry)
        if entry.rule:
            self.cited[entry.rule] = None
        if len(self.log) % LOG_PAGE == 0:
            self.log_kinds.append(dict(Counter(each.kind for each in self.log[-LOG_PAGE:])))

    def _follow_proposals(self) -> None:
        late = self.late_proposals = self.late_proposals | self.game.proposals
        while late and (oldest := next(iter(late))) not in self.game.proposals:
            self.past_proposals.append(proposal := late.pop(oldest))
            self.outcomes[proposal.outcome] = self.outcomes.get(proposal.outcome, 0) + 1

    def _follow_scores(self, turn: int) -> None:
        if self.scores and turn not in self.scores:
            first, *_ = self.scores
            last = max(self.scores)
            self.past_standings.append(Standing(last, dict(self.scores[last])))
            if len(self.scores) >= MOST_CHARTED:
                self.scores_apart *= 2
            self.scores = {n: each for n, each in self.scores.items() if (n - first) % self.scores_apart == 0}
        self.scores[turn] = {key: player.points for key, player in self.game.players.items()}

    def _standing_as_bound(self, standing: Standing) -> Standing:
        points = dict(standing.points)
        for binding in self.bindings:
            if standing.turn < binding.turn and binding.seat in points:
                points[binding.person] = points.pop(binding.seat)
        return Standing(standing.turn, points)

    def _change_as_bound(self, change: ScoreChange) -> ScoreChange:
        for binding in self.bindings:
            if change.move <= binding.move and change.player == binding.seat:
                change = replace(change, player=binding.person)
        return change

    def _roll_behind(self, change: e.ValueChanged) -> int | None:
        """The latest that its rule could read: that rule's own, an action's, or the roll for points."""
        if not self.fresh_rolls:
            return None
        own = f"rule {change.rule}"
        rolls = [r for r in self.fresh_rolls if r.purpose == own or not r.purpose.startswith("rule ")]
        best = max(rolls, key=lambda r: (r.purpose == own, r.player == change.player, r.n), default=None)
        return best.n if best else None


class Record(Struct):
    """Every game of a short log, oldest first and all in memory. The bot keeps its own in pages."""

    games: list[History] = []

    def add(self, at: datetime, events: Sequence[e.NomicEvent], after: Game) -> None:
        for index, event in enumerate(events):
            if sequel := (self.game() or History()).sequel(event):
                self.games.append(sequel)
            if not index:
                self.games[-1].begin_move()
            self.games[-1].add(at, event)

    def game(self, number: int | None = None) -> History | None:
        """The game of that number, counting from 1, or the latest."""
        matching = (history for history in reversed(self.games) if number in (None, history.game.number))
        return next(matching, None)
