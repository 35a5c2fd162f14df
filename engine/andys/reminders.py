"""Who the table is waiting for, and when to remind them."""

from datetime import datetime, timedelta

from engine.andys.bidding import on_move
from engine.andys.judgment import yet_to_rule
from engine.andys.seating import picker
from engine.andys.state import State, Table
from engine.andys.weighting import owes_reaction

MOST_REMINDERS = 3
REMINDERS_BEFORE_TAKEOVER = 2
_MINUTES_BETWEEN = (3, 12, 45)
_MINUTES_BETWEEN_IN_LOBBY = (10, 20, 60)  # people take longer to turn up than to bid


def awaited(table: Table) -> list[str]:
    if table.case:
        return yet_to_rule(table, table.case)
    match table.phase:
        case "gathering":
            return [table.host]
        case "declaring":
            unanswered = {s.id for s in table.seats if any(owes_reaction(o, s.id) for o in table.seats)}
            behind = [seat.id for seat in table.seats if not seat.sitch or seat.id in unanswered]
            return behind or [table.host]
        case "seating":
            return [picker(table)]
        case "bidding":
            return [on_move(table)]
        case "over":
            return []


def abandoned(table: Table) -> bool:
    return table.reminders >= MOST_REMINDERS


def due(state: State) -> datetime | None:
    table = state.table
    if not table or not table.quiet_since or table.phase == "over" or abandoned(table):
        return None
    gaps = _MINUTES_BETWEEN_IN_LOBBY if table.phase == "gathering" else _MINUTES_BETWEEN
    return table.quiet_since + timedelta(minutes=gaps[table.reminders])
