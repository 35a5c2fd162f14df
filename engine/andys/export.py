"""The `andys` part of the JSON export, folded from a channel's log.

The fields are the public format (docs/andys-dice.md), and are written in the order declared.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from msgspec import Struct
from msgspec.structs import asdict

from engine.andys import events as e
from engine.andys.evolve import evolve
from engine.andys.state import Bid, HouseRules, State
from engine.andys.views import SeatView, ShowdownView, showdown_view, view
from engine.basics import Event
from engine.dice import DiceEvent
from engine.dice.export import Cups, Rolls, exported
from engine.words import count


class Dog(Struct, frozen=True):
    id: str
    name: str
    dice: int
    colour: str | None
    sitch: str | None
    buytes: int
    left: bool


class Round(Cups, frozen=True):
    bid: Bid
    bids: list[Bid]
    caller: str
    loser: str
    found: int
    recount: str | None


class Andys(Rolls, frozen=True, omit_defaults=True):
    number: int
    opened: str
    phase: str
    host: str
    topic: str
    parameters: list[str]
    house_rules: HouseRules
    current: str | None
    bid: Bid | None
    winner: str | None
    players: list[Dog]
    commitments: dict[str, str]
    rounds: list[Round]
    rejected: tuple[str, ...] = ()

    def name(self, person: str | None) -> str:
        return next((dog.name for dog in self.players if dog.id == person), "Someone")

    def headline(self) -> str:
        if self.winner:
            sitch = next((dog.sitch for dog in self.players if dog.id == self.winner), None)
            result = f" The winning sitch is “{sitch}”." if sitch else ""
            return f"{self.name(self.winner)} won after {count(len(self.rounds), 'round')}.{result}"
        return "The table closed with no winner." if self.phase == "over" else "The table is in play."


@dataclass
class _Record:
    opened: datetime
    state: State
    moves: int = 0
    dice_events: list[DiceEvent] = field(default_factory=list)
    bids: list[Bid] = field(default_factory=list)
    rounds: list[Round] = field(default_factory=list)


class History:
    """Every table that a channel has had."""

    def __init__(self) -> None:
        self._records: list[_Record] = []

    def add(self, at: datetime, events: Sequence[Event], _: State) -> None:
        """One move can close a table and open the next, so this follows the state event by event."""
        for index, event in enumerate(events):
            if opens := isinstance(event, e.TableOpened):
                self._records.append(_Record(at, State()))
            self._records[-1].moves += opens or not index
            _note(self._records[-1], event)

    @property
    def count(self) -> int:
        return len(self._records)

    def moves(self, number: int) -> int:
        return self._records[number - 1].moves

    def export(self, number: int | None = None) -> Andys | None:
        number = len(self._records) if number is None else number
        return _exported(self._records[number - 1]) if 1 <= number <= len(self._records) else None


def _note(record: _Record, event: Event) -> None:
    record.state = evolve(record.state, event)
    table = record.state.table
    assert table
    if isinstance(event, DiceEvent):
        record.dice_events.append(event)
    elif isinstance(event, e.Dealt):
        record.bids = []
    elif isinstance(event, e.BidMade):
        record.bids.append(event.bid)
    elif isinstance(event, e.AndyCalled | e.CupRevealed | e.Recounted):
        showdown = showdown_view(table)
        assert showdown
        if isinstance(event, e.AndyCalled):
            record.rounds.append(_round(table.deal, record.bids, showdown))
        else:  # more cups of the last call are shown, though the next round may have been dealt
            record.rounds[-1] = _round(record.rounds[-1].deal, record.rounds[-1].bids, showdown)


def _exported(record: _Record) -> Andys:
    table = view(record.state)
    assert record.state.table
    names = {seat.id: seat.person.name for seat in record.state.table.seats}  # a view clips them
    return Andys(
        number=table.number,
        opened=record.opened.isoformat(),
        phase=table.phase,
        host=table.host,
        topic=table.topic,
        parameters=[p.text for p in table.parameters if p.number in table.carried],
        house_rules=table.rules,
        current=table.awaited[0] if table.phase == "bidding" else None,
        bid=table.bid,
        winner=table.winner or None,
        players=[_dog(seat, names[seat.id]) for seat in table.seats],
        commitments={seat.id: seat.commitment for seat in table.seats if seat.commitment},
        rounds=[*record.rounds],
        rejected=record.state.table.rejected,
        **asdict(exported(record.dice_events)),
    )


def _dog(seat: SeatView, name: str) -> Dog:
    sitch, buytes = (seat.sitch.text, len(seat.sitch.buytes)) if seat.sitch else (None, 0)
    return Dog(seat.id, name, seat.dice, seat.colour or None, sitch, buytes, seat.gone)


def _round(deal: int, bids: list[Bid], call: ShowdownView) -> Round:
    revealed = [cup for cup in call.cups if cup.faces]
    return Round(
        bid=call.bid,
        bids=[*bids],
        caller=call.caller,
        loser=call.loser,
        found=call.found,
        recount=call.recounter or None,
        revealed={cup.player: [*cup.faces] for cup in revealed},
        deal=deal,
        commitments={cup.player: cup.commitment for cup in call.cups},
        keys={cup.player: cup.key for cup in revealed},
    )
