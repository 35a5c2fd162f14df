"""Every table that a channel has had, in the shape of the JSON export."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from msgspec.structs import asdict

from engine import dice
from engine.andys import events as e
from engine.andys.evolve import evolve
from engine.andys.state import Bid, State
from engine.andys.views import SeatView, ShowdownView, showdown_view, view


@dataclass
class _Round:
    deal: int
    bids: list[Bid]
    showdown: ShowdownView


@dataclass
class _Record:
    opened: datetime
    state: State
    dice_events: list[dice.DiceEvent] = field(default_factory=list)
    bids: list[Bid] = field(default_factory=list)
    rounds: list[_Round] = field(default_factory=list)


class History:
    def __init__(self) -> None:
        self._records: list[_Record] = []

    def add(self, at: datetime, events: Sequence[e.AndyEvent], _: State) -> None:
        """One move can close a table and open the next, so this follows the state event by event."""
        for event in events:
            if isinstance(event, e.TableOpened):
                self._records.append(_Record(at, State()))
            _note(self._records[-1], event)

    def export(self, number: int | None = None) -> dict[str, Any] | None:
        number = len(self._records) if number is None else number
        return _exported(self._records[number - 1]) if 1 <= number <= len(self._records) else None


def _note(record: _Record, event: e.AndyEvent) -> None:
    record.state = evolve(record.state, event)
    table = record.state.table
    assert table
    if isinstance(event, dice.DiceEvent):
        record.dice_events.append(event)
    elif isinstance(event, e.Dealt):
        record.bids = []
    elif isinstance(event, e.BidMade):
        record.bids.append(event.bid)
    elif isinstance(event, e.AndyCalled | e.CupRevealed | e.Recounted):
        showdown = showdown_view(table)
        assert showdown
        if isinstance(event, e.AndyCalled):
            record.rounds.append(_Round(table.deal, record.bids, showdown))
        record.rounds[-1].showdown = showdown


def _exported(record: _Record) -> dict[str, Any]:
    table = view(record.state)
    assert record.state.table
    names = {seat.id: seat.person.name for seat in record.state.table.seats}  # a view clips them
    return {
        "number": table.number,
        "opened": record.opened.isoformat(),
        "phase": table.phase,
        "host": table.host,
        "topic": table.topic,
        "parameters": [p.text for p in table.parameters if p.number in table.carried],
        "house_rules": asdict(table.rules),
        "current": table.awaited[0] if table.phase == "bidding" else None,
        "bid": asdict(table.recent_bids[-1]) if table.recent_bids else None,
        "winner": table.winner or None,
        "players": [_player(seat, names[seat.id]) for seat in table.seats],
        "commitments": {seat.id: seat.commitment for seat in table.seats if seat.commitment},
        "rounds": [_round(played) for played in record.rounds],
    } | dice.exported(record.dice_events)


def _player(seat: SeatView, name: str) -> dict[str, Any]:
    return {
        "id": seat.id,
        "name": name,
        "dice": seat.dice,
        "colour": seat.colour or None,
        "sitch": seat.sitch.text if seat.sitch else None,
        "buytes": len(seat.sitch.buytes) if seat.sitch else 0,
        "left": seat.gone,
    }


def _round(played: _Round) -> dict[str, Any]:
    call = played.showdown
    revealed = [cup for cup in call.cups if cup.faces]
    return {
        "bid": asdict(call.bid),
        "bids": [asdict(bid) for bid in played.bids],
        "caller": call.caller,
        "loser": call.loser,
        "found": call.found,
        "recount": call.recounter or None,
        "revealed": {cup.player: [*cup.faces] for cup in revealed},
        "deal": played.deal,
        "commitments": {cup.player: cup.commitment for cup in call.cups},
        "keys": {cup.player: cup.key for cup in revealed},
    }
