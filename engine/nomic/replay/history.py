"""A channel's history, folded from its log: the change log (107), rule versions, proposals and scores."""

from collections.abc import Sequence
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace

from engine.dice import DiceEvent, Rolled
from engine.nomic.mechanics.values import POINTS
from engine.nomic.model import events as e
from engine.nomic.model.rulebook import Rule
from engine.nomic.model.state import Game
from engine.nomic.model.stored import CASUAL, FOR_A_POOL, Counted, Dispute, Proposal
from engine.nomic.model.tally import tally
from engine.nomic.replay.evolve import evolve, narrate
from engine.nomic.replay.narration import rule_update


class Entry(Struct, frozen=True):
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


class ScoreChange(Struct, frozen=True):
    move: int
    turn: int
    player: str
    before: int
    after: int
    event: e.ValueChanged
    roll: int | None


class History(Struct):
    """One game."""

    game: Game
    log: list[Entry] = []
    # By number. A transmuted rule's two numbers share one list.
    versions: dict[int, list[Version]] = {}
    proposals: dict[str, Proposal] = {}
    rulings: list[Ruling] = []
    scores: dict[int, dict[str, int]] = {}  # after each turn, or so far in it
    dice: list[DiceEvent] = []
    score_changes: list[ScoreChange] = []
    moves: int = 0
    fresh_rolls: list[Rolled] = []  # of this move and this part of the turn, which a change may follow from

    def begin_move(self) -> None:
        self.moves += 1
        self.fresh_rolls = []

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
            self.log.append(Entry(at, turn, *line))
        if isinstance(event, e.ProposalEvent):
            self.proposals |= game.proposals
        if isinstance(event, e.GameStarted | e.TurnStarted | e.ValueChanged | e.Joined) and game.started:
            self.scores[turn or game.first_turn - 1] = {key: p.points for key, p in game.players.items()}
        match event:
            case e.RulesLoaded():
                what = "Brought in with the game" if event.imported_by else "In the starting rules"
                self.versions = {rule.number: [Version(rule, at, 0, "start", what)] for rule in event.rules}
            case e.ReadingChosen(rule=rule):
                settled = Version(rule, at, 0, "start", f"Settled at set-up. {event.meaning}")
                self.versions[rule.number][:] = [settled]
            case e.RuleChanged(rule=rule):
                versions = self.versions[event.before.number] if event.before else []
                what = f"{rule_update(event)}. {event.why}".strip()
                versions.append(Version(rule, at, turn, event.how, what, event.proposal))
                self.versions[rule.number] = versions
            case e.Ruled():
                self.rulings.append(Ruling(event.dispute, event.ruling, at, turn))
            case e.ValueChanged() if event.value == POINTS:
                points = was.players[event.player].points, game.players[event.player].points
                change = ScoreChange(self.moves, turn, event.player, *points, event, self._roll_behind(event))
                self.score_changes.append(change)
            case Rolled() if event.purpose not in (FOR_A_POOL, CASUAL):
                self.fresh_rolls.append(event)
            case e.TurnDone() | e.TurnStarted():
                self.fresh_rolls = []
            case e.Unseated():
                self.score_changes = [each for each in self.score_changes if each.player != event.player]
            case e.SeatBound():
                self.score_changes = [
                    replace(each, player=event.person.id) if each.player == event.player else each
                    for each in self.score_changes
                ]
                for scores in self.scores.values():
                    if event.player in scores:
                        scores[event.person.id] = scores.pop(event.player)
        if isinstance(event, DiceEvent):
            self.dice.append(event)

    def _roll_behind(self, change: e.ValueChanged) -> int | None:
        """The latest that its rule could read: that rule's own, an action's, or the roll for points."""
        own = f"rule {change.rule}"
        rolls = [r for r in self.fresh_rolls if r.purpose == own or not r.purpose.startswith("rule ")]
        best = max(rolls, key=lambda r: (r.purpose == own, r.player == change.player, r.n), default=None)
        return best.n if best else None


class Record(Struct):
    """Every game that a channel has had, oldest first."""

    games: list[History] = []

    def add(self, at: datetime, events: Sequence[e.NomicEvent], after: Game) -> None:
        for index, event in enumerate(events):
            if isinstance(event, e.GameCreated):
                self.games.append(History(self.games[-1].game if self.games else Game()))
            if not index:
                self.games[-1].begin_move()
            self.games[-1].add(at, event)

    def game(self, number: int | None = None) -> History | None:
        """The game of that number, counting from 1, or the latest."""
        matching = (history for history in reversed(self.games) if number in (None, history.game.number))
        return next(matching, None)
