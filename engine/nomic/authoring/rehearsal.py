"""A copy of a game that plays itself, with throwaway dice, for `trial`."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from itertools import cycle
from random import Random

from msgspec.structs import replace

from engine.basics import Refusal, Refused
from engine.dice import Ask, ChainDice, DiceEvent, Ledger, Rolled
from engine.dice.ledger import next_roll
from engine.nomic.interpreter import inputs
from engine.nomic.interpreter.choosing import legal_options
from engine.nomic.interpreter.language import begin, law_of, mechanics_of
from engine.nomic.interpreter.provision import provide_world
from engine.nomic.interpreter.values import keep_secret
from engine.nomic.mechanics import values
from engine.nomic.mechanics.english.nouns import noun
from engine.nomic.mechanics.evaluation import Fault
from engine.nomic.mechanics.structure import Action
from engine.nomic.mechanics.things import NAME, First, KindOfThing
from engine.nomic.mechanics.values import Name, Value
from engine.nomic.model import commands as c
from engine.nomic.model import events as e
from engine.nomic.model.precedence import Law
from engine.nomic.model.rulebook import Change, Rule
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Reminders, Side
from engine.nomic.model.tally import awaited
from engine.nomic.model.world import Secrets
from engine.nomic.play import actions, alarms
from engine.nomic.play.decide import decide
from engine.nomic.replay.evolve import evolve, narrate

_MOST_WAKINGS = 40
_MOST_MOVES_IN_A_TURN = 12


class _ThrowawayDice(ChainDice):
    """The same roll for the same purpose in both copies, whatever else either of them rolls."""

    def __init__(self, seed: str) -> None:
        super().__init__(b"", "")
        self._seed = seed
        self._asked: Counter[Ask] = Counter()

    def roll(self, ledger: Ledger, ask: Ask) -> list[DiceEvent]:
        self._asked[ask] += 1
        chance = Random(f"{self._seed} {ask.player} {ask.action} {self._asked[ask]}")
        faces = tuple(chance.randint(1, ask.dice.sides) for _ in range(ask.dice.count))
        return [next_roll(ledger, ask, faces, "chain")]


def idle_changes(game: Game, sparing: Container[str]) -> list[Change]:
    """Proposals that change nothing: a new rule and, for when there is no room for one, an amendment."""
    rules = [rule for rule in game.rulebook.rules if rule.mutable and rule.label not in sparing]
    rules.sort(key=lambda rule: (bool(rule.mechanics), bool(mechanics_of(rule).appoints)))
    enactment = Change("enact", text="A rule that changes nothing.")
    return [enactment, *(Change("amend", rule.number, "New words.") for rule in rules[:1])]


def _without_secrets(game: Game) -> Game:
    """Anyone may see a trial, so it has no sealed order, and every secret is back at its start."""
    law = law_of(game)
    if not (law.secrecy.exists or game.world.promise):
        return game
    move = begin(
        replace(game, secrets=Secrets(key="trial")), ChainDice(bytes(32), "trial"), game.reminder_clock.last
    )
    for kind in law.things.values():
        own = game.world.of_kind.get(kind.name, ())
        if kind.is_queue:
            move.emit(*(e.ThingDestroyed(game.world.things[order]) for order in own))
        elif Name(NAME, kind.name) in law.secrets:  # its starting names are dealt round, in order
            faces = [_face(law, kind, first) for first in kind.firsts for _ in range(first.copies)]
            keep_secret(move, dict(zip(own, cycle(faces))))
    provide_world(move)
    return move.game


def _face(law: Law, kind: KindOfThing, first: First) -> dict[str, Value | None]:
    """The secrets that a starting thing is made with."""
    face: dict[str, Value | None] = {NAME: first.name}
    for word, written in first.values:
        if (name := Name(word, kind.name)) in law.secrets:
            face[word] = int(written) if isinstance(law.declared(name), values.Counter) else written
    return face


def rewound(game: Game) -> Game:
    """The game with this turn's proposal still to be made, and so with no ballot, secret or not."""
    proposal, players = game.bound, dict(game.players)
    for ballot in proposal.vote.ballots.values() if proposal and proposal.vote else ():
        voter = players[ballot.player]
        players[voter.id] = replace(voter, votes=voter.votes + ballot.votes)
    # Whoever has the turn must be able to propose, and to carry the proposal.
    current = players.get(game.roller) or next(iter(players.values()))
    players[current.id] = replace(current, status="active", votes=max(1, current.votes))
    book = game.rulebook
    if proposal and proposal.number is not None and not book.get(proposal.number):
        numbers = book.numbers
        drawn = {
            f: proposal.number
            for f in numbers.__struct_fields__
            if getattr(numbers, f) == proposal.number + 1
        }
        book = replace(book, numbers=replace(numbers, **drawn))
    return replace(
        _without_secrets(game),
        turn=replace(game.turn, proposal="", invitation=None, waived=False, done=False),
        proposals={},
        players=players,
        rulebook=book,
        dispute=None,
        last_ruling=None,
        awaited_roll=None,
        offers=(),
        faults={},
        standing_declaration=True,
        reminders=Reminders(first_after=None),
    )


class Rehearsal:
    """Everyone votes for `changes`, which make the rules `labels`. Later proposals change nothing.

    The buttons of those rules are used, after the `supporting` actions of other rules.
    """

    def __init__(
        self,
        game: Game,
        now: datetime,
        seed: str,
        changes: Sequence[Change],
        labels: set[str],
        supporting: Container[str],
    ) -> None:
        self.game, self.now = game, now
        self.story: dict[int, list[str]] = {}  # what the tried rule did in each turn
        self.failures: list[str] = []
        self.outcomes: dict[str, str] = {}
        self.unused: dict[str, str] = {}  # why not, for each of its buttons; empty once it has been used
        self._dice, self._changes, self._labels = _ThrowawayDice(seed), changes, labels
        self._supporting = supporting
        self._played = 0
        self._voted = False
        self._with_buttons = True
        self._proposed_in = 0  # a round with no turns gets one proposal, as a turn does
        self._tried: set[tuple[int, str]] = set()

    def play_turn(self, *, with_buttons: bool = True) -> Iterator[None]:
        number, self._with_buttons = self.game.turn.number, with_buttons
        for _ in range(_MOST_MOVES_IN_A_TURN):
            if self.game.ending or self.game.turn.number != number:
                break
            yield from self._use_buttons()
            if self.game.playing and self.game.turn.number == number:
                yield from self._advance()
        self._played += 1

    def fall_silent(self, lull: timedelta) -> Iterator[None]:
        """A vote opens, one player answers, and then nobody moves."""
        self._propose()
        for voter, ballot in self._ballots()[:1]:
            self._do(voter, replace(ballot, side="yes"))
        until = self.now + lull
        for _ in range(_MOST_WAKINGS):
            if not self._wake(until):
                return
            yield

    def _advance(self) -> Iterator[None]:
        game = self.game
        if ballots := self._ballots():
            for voter, ballot in ballots:
                self._do(voter, ballot)
                yield
                yield from self._use_buttons(only=voter)  # some are for those who have voted
        elif game.phase == "proposing" and (game.has_turns or self._proposed_in != game.turn.number):
            self._propose()
        elif game.phase == "rolling":
            self._do(game.turn.player, c.Roll())
        else:
            self._wake()
        yield

    def _side(self, index: int, voters: int) -> Side:
        """After the first, votes are by turns carried against one player, lost, and split."""
        in_favour = [(voters + 1) // 2, voters - 1, 1][self._played % 3] if self._played else voters
        return "yes" if index < in_favour else "no"

    def _propose(self) -> None:
        game, tried = self.game, [self._changes] * (not self._played)
        self._proposed_in, players = game.turn.number, [player.id for player in game.active]
        proposers = [game.turn.player] if game.has_turns else players[self._played % len(players) :] + players
        for first, *further in (*tried, *([idle] for idle in idle_changes(game, self._labels))):
            whole = c.Together((c.Propose(first), *map(c.AddPart, further), c.OpenVote()))
            if any(not self._do(who, whole) for who in proposers):
                return

    def _ballots(self) -> list[tuple[str, c.CastVote]]:
        """Every motion carries, and elections go to each player in turn."""
        game, ballots = self.game, []
        for proposal in game.undecided:
            voters = awaited(game, proposal)
            choice = voters[self._played % len(voters)] if proposal.is_election and voters else ""
            for index, voter in enumerate(voters):
                side = "yes" if proposal.motion else self._side(index, len(voters))
                ballots.append((voter, c.CastVote(side, choice=choice, proposal=proposal.id)))
        return ballots

    def _wake(self, until: datetime | None = None) -> bool:
        due = alarms.due(self.game)
        if not due or (until and due > until):
            return False
        self.now = max(self.now, due)
        return not self._do("", c.Tick())

    def _use_buttons(self, only: str = "") -> Iterator[None]:
        """Each button of the tried rule is used once a turn, by the first player who can."""
        granted = law_of(self.game).actions.values() if self._with_buttons else ()
        for rule, action in sorted(granted, key=lambda each: each[0].label in self._labels):
            mark, is_own = (self.game.turn.number, action.name), rule.label in self._labels
            # A supporting button waits for the vote, or it would be spent before the rule could bear on it.
            is_used = is_own or (action.name in self._supporting and self._voted)
            for player in (each for each in self.game.active if is_used and only in ("", each.id)):
                if mark in self._tried:
                    break
                if (refusal := self._use(rule, action, player.id)) and is_own:
                    self._note_refusal(action, refusal)
                elif refusal:
                    self._note_ban(action, player.name, refusal)
                else:
                    self._tried.add(mark)
                    self.unused[action.label] = ""
                yield

    def _note_refusal(self, action: Action, refusal: Refusal) -> None:
        """That a player could not meet the terms says more than that it was the wrong moment."""
        known = self.unused.get(action.label)
        if known is None or (known and refusal.kind is inputs.TermsNotMet):
            self.unused[action.label] = f"A player was told: “{refusal.reason}”"

    def _note_ban(self, action: Action, who: str, refusal: Refusal) -> None:
        line, turn = f"{who} may not use “{action.label}”: {refusal.reason}", self.game.turn.number
        if refusal.rule in self._labels and line not in self.story.get(turn, ()):
            self.story.setdefault(turn, []).append(line)

    def _use(self, rule: Rule, action: Action, who: str) -> Refusal | None:
        refusal = None
        for attempt in range(2 if action.inputs else 1):
            try:
                answers = self._answers(rule, action, who, self._played + attempt)
            except Refused as refused:
                return refused.refusal
            if not (refusal := self._do(who, c.Act.giving(action.name, answers))):
                break
        for offer in self.game.offers:
            self._do("", c.AnswerOffer(True, offer.id, by=offer.approver))
        return refusal

    def _answers(self, rule: Rule, action: Action, who: str, turn: int) -> dict[str, str]:
        """The first target, a small amount, and each other choice by turns."""
        answers: dict[str, str] = {}
        with suppress(Fault):  # using it is what reports the fault
            scope = actions.available(begin(self.game, self._dice, self.now), rule, action, who)
            for asked in action.inputs:
                if asked.kind == "number":
                    least, most = inputs.bounds(scope, asked)
                    answer: Value = min(most, least + 2)
                elif asked.kind == "text":
                    answer = f"{noun(asked.name).capitalize()} {turn + 1}"
                else:
                    legal = [*legal_options(scope, action, asked, action.asked - {*answers})]
                    answer = legal[0 if asked.name == "target" else turn % len(legal)]
                scope, answers[asked.name] = inputs.with_answer(scope, asked, answer), str(answer)
        return answers

    def _do(self, who: str, command: c.Command) -> Refusal | None:
        command = replace(command, by=self.game.players[who].person) if who else command
        outcome = decide(self.game, command, self._dice, self.now)
        if isinstance(outcome, Refusal):
            return outcome
        for event in outcome:
            self.game = evolve(self.game, event)
            self._note(event)
        return None

    def _note(self, event: e.NomicEvent) -> None:
        turn = f"turn {self.game.turn.number}"
        if isinstance(event, e.VoteClosed) and not self.game.proposals[event.id].motion:
            self._voted = True
            self.outcomes[f"The vote in {turn}"] = "adopted" if event.tally.adopted else "rejected"
        elif isinstance(event, e.TurnStarted):
            self.outcomes[f"Who plays {turn}"] = self.game.name(event.player) if event.player else "nobody"
        elif isinstance(event, e.RuleFailed):
            self.failures.append(f"Rule {event.rule} fails: {event.why}.")
        first_given = isinstance(event, e.ValueChanged) and event.before is None
        if not self._labels or first_given or (isinstance(event, e.RuleChanged) and event.proposal):
            return
        own = {name for name, (rule, _) in law_of(self.game).actions.items() if rule.label in self._labels}
        rolled = isinstance(event, Rolled) and event.purpose in (
            *own,
            *(f"rule {each}" for each in self._labels),
        )
        if (line := narrate(event, self.game)) and (rolled or line.rule in self._labels):
            purpose = f" for {event.purpose}:" if isinstance(event, Rolled) else ""
            text = line.text.replace(purpose, ":") if purpose else line.text
            self.story.setdefault(self.game.turn.number, []).append(text)
