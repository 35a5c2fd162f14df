"""One move being decided: the events so far, and the game as they leave it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from operator import is_not
from typing import Any

from engine.dice import Dice, Spec
from engine.dice.beacon import BEACON, Round
from engine.dice.ledger import Ask, Rolled, beacon_roll, outside_roll
from engine.nomic.interpreter.meter import Meter
from engine.nomic.mechanics.vocabulary import Vocabulary
from engine.nomic.model.events import NomicEvent, ThingChanged, ValueChanged
from engine.nomic.model.precedence import Law
from engine.nomic.model.state import Game
from engine.nomic.model.stored import OutsideRoll, Proposal, Tally
from engine.nomic.replay.evolve import evolve

_MOST_DICE_IN_A_ROOM = 60

Verdicts = tuple[tuple[bool, str], ...]  # whether to adopt, and which rule says so
Changes = tuple[ValueChanged | ThingChanged, ...]
Mark = tuple[Game, int, int, Verdicts, Changes]


class NotRolledYet(Exception):
    """The group rolls in a room or by the beacon, and this roll has not come from there."""

    def __init__(self, ask: Ask, room: str) -> None:
        self.ask, self.room = ask, room


@dataclass
class Move:
    game: Game
    dice: Dice
    now: datetime
    law_of: Callable[[Game], Law]  # handed in, because reading a rule takes the effects, which take this
    vocabulary_of: Callable[[Game], Vocabulary]
    events: list[NomicEvent] = field(default_factory=list)
    supplied: tuple[OutsideRoll, ...] = ()
    used: int = 0  # how many of the supplied rolls
    heard: Round | None = None  # the beacon's round, which serves every roll of the move
    steps: Meter = field(default_factory=Meter)
    muted: set[int] = field(default_factory=set)  # rules that ran away, and rest until the move is over
    about: Proposal | None = None  # the one whose event rules are hearing of
    counted: tuple[Game, str, Tally] | None = None  # the last count made for an expression, and of what
    closing: Tally | None = None  # the final count, while rules have their say on it
    verdicts: Verdicts = ()
    whispers: Changes = ()  # changes to secrets that rules have yet to hear of. They are never stored
    answered: dict[int, NomicEvent] = field(default_factory=dict)  # changes that rules have heard of, by id()
    worked_out: tuple[tuple[object, ...], dict[int, Any]] = field(default_factory=lambda: ((), {}))
    viewer: str | None = None  # set when drawing a card: rules may then read only the secrets that they see
    depth: int = 0  # of formulas within formulas
    resolving: bool = False

    _law: tuple[tuple[object, ...], Law] | None = None

    @property
    def law(self) -> Law:
        """It is asked for at every step, and changes only with these three."""
        game, known = self.game, self._law
        grounds = game.rulebook.rules, game.fallbacks, game.values
        if not known or any(map(is_not, known[0], grounds)):
            known = self._law = grounds, self.law_of(game)
        return known[1]

    @property
    def vocabulary(self) -> Vocabulary:
        return self.vocabulary_of(self.game)

    def emit(self, *events: NomicEvent) -> None:
        for event in events:
            self.game = evolve(self.game, event)
            self.events.append(event)

    def mark(self) -> Mark:
        return self.game, len(self.events), self.used, self.verdicts, self.whispers

    def rewind(self, mark: Mark) -> None:
        self.game, length, self.used, self.verdicts, self.whispers = mark
        del self.events[length:]

    def roll(self, player: str, purpose: str, action: str, spec: Spec) -> Rolled:
        return self.roll_each([player], purpose, action, spec)[0]

    def roll_each(self, players: list[str], purpose: str, action: str, spec: Spec) -> list[Rolled]:
        """One roll a player. In a room, one handful of dice serves them all."""
        asks = [Ask(player, purpose, f"turn {self.game.turn.number} {action}", spec) for player in players]
        start = len(self.events)
        room = self.law.settings.dice_room
        if self.heard or room == BEACON:
            for ask in asks:
                if not self.heard:
                    raise NotRolledYet(ask, BEACON)
                self.emit(beacon_roll(self.game.ledger, ask, self.heard))
        elif room:
            handful = max(1, _MOST_DICE_IN_A_ROOM // spec.count)
            for first in range(0, len(asks), handful):
                self._take_outside(asks[first : first + handful], room)
        else:
            for ask in asks:
                self.emit(*self.dice.roll(self.game.ledger, ask))
        return [event for event in self.events[start:] if isinstance(event, Rolled)]

    def _take_outside(self, asks: list[Ask], room: str) -> None:
        first, size = asks[0], asks[0].dice.count
        wanted = Spec(size * len(asks), first.dice.sides)
        if self.used == len(self.supplied) or self.supplied[self.used].dice != wanted:
            self.supplied = self.supplied[: self.used]
            roller = first.player if len(asks) == 1 else self.game.roller
            raise NotRolledYet(Ask(roller, first.purpose, first.action, wanted), room)
        outside = self.supplied[self.used]
        self.used += 1
        for index, ask in enumerate(asks):
            faces = outside.faces[index * size : (index + 1) * size]
            self.emit(outside_roll(self.game.ledger, ask, faces, outside.source))
