"""Plays a table's sealed moves again, with the cups that were shown and no others."""

from datetime import datetime
from types import GenericAlias

import msgspec

from engine.andys import events as e
from engine.andys.bidding import matches, spoken
from engine.andys.evolve import evolve
from engine.andys.export import Andys, History
from engine.andys.secrets import SEALING
from engine.andys.state import State, Table
from engine.basics import Event
from engine.dice.audit import ExportedGame
from engine.paged import Shelf
from engine.seal import Plain, SealedMove
from engine.verification.findings import Fault, Report

_EVENTS = GenericAlias(list, (e.EVENTS,))


class TableReplay:
    opening = SEALING.opening

    def __init__(self, game: ExportedGame, report: Report, shelf: Shelf) -> None:
        self._report = report
        self._shown = {played.deal: played for played in game.rounds}
        self._history, self._state = History(), State()
        self._names: dict[str, str] = {}

    def play(self, move: SealedMove, at: datetime) -> None:
        events: list[Event] = msgspec.convert([self._with_cups(each) for each in move.events], _EVENTS)
        for event in events:
            if self._state.table:
                _check(self._state.table, event)
            if isinstance(event, e.Joined):
                self._names[event.person.id] = event.person.name
            self._state = evolve(self._state, event)
        self._history.add(at, events, self._state)

    def finish(self) -> tuple[Andys, dict[str, str]]:
        self._report.checked.append("that the names, bids, dice, losers and winner follow from them")
        self._report.unchecked[:0] = [
            "whether each move was allowed",
            "cups that were never shown, and whether any deal was fair",
        ]
        rebuilt = self._history.export()
        assert rebuilt
        return rebuilt, self._names

    def _with_cups(self, event: Plain) -> Plain:
        if event["event"] != "Dealt":
            return event
        played, cups = self._shown.get(event["deal"]), {}
        for player, cup in event["cups"].items():
            cups[player] = cup | {"faces": [], "key": ""}
            if played and player in played.revealed:
                if played.commitments[player] != cup["commitment"]:
                    raise Fault(f"{self._names[player]} was dealt another cup than the one shown.")
                cups[player] |= {"faces": sorted(played.revealed[player]), "key": played.keys[player]}
        return event | {"cups": cups}


def _check(table: Table, event: Event) -> None:
    match event:
        case e.AndyCalled():
            _check_call(table, event)
        case e.CupRevealed(player) if table.showdown and not table.showdown.cups[player].faces:
            raise Fault(f"{table.name(player)} showed a cup that is missing from the file.")
        case e.TableClosed(winner) if winner and table.alive != [winner]:
            raise Fault(f"{table.name(winner)} wins without being the last with dice.")


def _check_call(table: Table, call: e.AndyCalled) -> None:
    bid, where = table.bid, f"round {table.round}"
    assert bid
    cups = {player: table.cups[player] for player in call.counted}
    for player, cup in cups.items():
        if len(cup.faces) != table.seat(player).dice:
            raise Fault(
                f"the cup that {table.name(player)} showed in {where} is missing or of the wrong size."
            )
    found = matches(cups.values(), bid.face)
    unseen = table.dice_in_play - sum(len(cup.faces) for cup in cups.values())
    if found < bid.count <= found + unseen:
        raise Fault(f"too few cups were opened to settle {where}.")
    if (call.found, call.loser) != (found, call.caller if found >= bid.count else bid.player):
        shown = f"the bid was {spoken(bid.count, bid.face)}, and the cups show {spoken(found, bid.face)}"
        raise Fault(f"{table.name(call.loser)} loses {where} on a count of {call.found}, but {shown}.")
