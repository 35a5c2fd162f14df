"""Who may make which kind of move now. `decide` enforces this, and the buttons are drawn from it."""

from collections.abc import Callable

from engine.andys import commands as c
from engine.andys.bidding import lowest_raises, on_move
from engine.andys.judgment import judges
from engine.andys.seating import picker
from engine.andys.state import FEWEST_PLAYERS, MOST_PLAYERS, Phase, Table
from engine.andys.waiting import REMINDERS_BEFORE_TAKEOVER
from engine.andys.weighting import MOST_PARAMETERS, why_unchallengeable
from engine.words import listed

Check = Callable[[Table, str], str]  # why this player may not; empty if they may

_NOT_NOW: dict[Phase, str] = {
    "gathering": "not now: the table is still gathering dogs. The high roll comes first: “andy start”.",
    "declaring": "not now: sitches are being declared. The high roll comes next: “andy start”.",
    "seating": "not now: the high roll is done, and colours are being picked. “andy deal” skips that.",
    "bidding": "not now: the dice have been dealt.",
    "over": "that match is over. “andy new” opens another table.",
}
_SITCHES_FIRST = "the host has yet to call for sitches, with “andy sitches”."


def objection(table: Table, player: str, kind: type[c.Move]) -> str:
    return next(filter(None, (check(table, player) for check in _CHECKS[kind])), "")


def legal_moves(table: Table, player: str) -> frozenset[type[c.Move]]:
    return frozenset(kind for kind in _CHECKS if not objection(table, player, kind))


def _during(*phases: Phase) -> Check:
    def check(table: Table, _: str) -> str:
        if table.phase in phases:
            return ""
        return _SITCHES_FIRST if table.topic and table.phase == "gathering" else _NOT_NOW[table.phase]

    return check


_running = _during("gathering", "declaring", "seating", "bidding")


def _seated(table: Table, player: str) -> str:
    return "" if player in table.present else "you are not at this table."


def _hosting(table: Table, player: str) -> str:
    return "" if player == table.host else f"only the host, {table.name(table.host)}, can do that."


def _weighted(table: Table, _: str) -> str:
    return "" if table.topic else "that belongs to the weighted game: “andy new weighted TOPIC”."


def _room(table: Table, player: str) -> str:
    if player in table.present:
        return "you are already at this table."
    return f"the table is full: it seats {MOST_PLAYERS}." if len(table.seats) >= MOST_PLAYERS else ""


def _enough_players(table: Table, _: str) -> str:
    return "" if len(table.seats) >= FEWEST_PLAYERS else "it takes two: another dog has to join first."


def _stalled(table: Table, player: str) -> str:
    if player == table.host:
        return "you are already the host."
    if table.reminders < REMINDERS_BEFORE_TAKEOVER:
        return "you can take over as host once two reminders have gone unanswered."
    return ""


def _room_for_parameter(table: Table, _: str) -> str:
    return (
        ""
        if len(table.parameters) < MOST_PARAMETERS
        else f"a table has {MOST_PARAMETERS} parameters at most."
    )


def _no_case(table: Table, _: str) -> str:
    return "Judgment has a question to settle first." if table.case else ""


def _challengeable(table: Table, player: str) -> str:
    reasons = [why_unchallengeable(table, player, seat.id) for seat in table.seats if seat.id != player]
    if all(reasons):
        return reasons[0] if len(reasons) == 1 else "no sitch can be challenged just now."
    return ""


def _judging(table: Table, player: str) -> str:
    if table.case is None:
        return "nothing is before Judgment."
    bench = judges(table, table.case.parties)
    return "" if player in bench else f"this is for {listed(map(table.name, bench))} to judge."


def _sitches_in(table: Table, _: str) -> str:
    if table.topic and table.phase == "gathering":
        return _SITCHES_FIRST
    missing = [seat.person.name for seat in table.seats if table.topic and not seat.sitch]
    return f"every dog needs a sitch first. Waiting for {listed(missing)}." if missing else ""


def _tied(table: Table, _: str) -> str:
    return "" if table.case else "no tie is waiting."


def _picking(table: Table, player: str) -> str:
    return "" if player == picker(table) else f"it is {table.name(picker(table))}'s pick."


def _has_dice(table: Table, player: str) -> str:
    return "" if table.seat(player).dice else "you are out of dice."


def _on_move(table: Table, player: str) -> str:
    return "" if player == on_move(table) else f"it is {table.name(on_move(table))}'s move."


def _raisable(table: Table, _: str) -> str:
    return "" if lowest_raises(table) else "no bid can beat that one, so you have to call Andy."


def _bid_made(table: Table, _: str) -> str:
    return "" if table.bid else "nobody can call Andy before the first bid."


def _holds_hidden_cup(table: Table, player: str) -> str:
    last = table.showdown
    if last is None or player not in last.cups:
        return "you have no cup from an Andy call to reveal."
    return "your last cup is already revealed." if player in last.counted + last.volunteered else ""


def _recountable(table: Table, _: str) -> str:
    if table.showdown is None:
        return "there has been no Andy call to recount."
    if table.showdown.recounter:
        return "that call has already been recounted."
    return "" if table.showdown.fresh else "too late: the next round has had a bid."


def _finished(table: Table, _: str) -> str:
    return "" if table.phase == "over" else "this match is still going."


_CHECKS: dict[type[c.Move], tuple[Check, ...]] = {
    c.PlayAgain: (_finished, _seated),
    c.Join: (_during("gathering", "declaring"), _room),
    c.Leave: (_running, _seated),
    c.Repost: (_running,),
    c.TakeOver: (_running, _seated, _stalled),
    c.Remove: (_running, _hosting),
    c.HandOver: (_running, _hosting),
    c.End: (_running, _hosting),
    c.SetRules: (_during("gathering", "declaring"), _hosting),
    c.ProposeParameter: (_weighted, _during("gathering"), _seated, _room_for_parameter),
    c.VoteParameter: (_weighted, _during("gathering"), _seated),
    c.CallSitches: (_weighted, _during("gathering"), _hosting, _enough_players),
    c.Declare: (_weighted, _during("declaring"), _seated),
    c.React: (_weighted, _during("declaring"), _seated),
    c.Challenge: (_weighted, _during("declaring"), _seated, _no_case, _challengeable),
    c.Judge: (_running, _judging),
    c.HighRoll: (_during("gathering", "declaring"), _hosting, _enough_players, _no_case, _sitches_in),
    c.RollOff: (_during("seating"), _hosting, _tied),
    c.PickColour: (_during("seating"), _seated, _no_case, _picking),
    c.Deal: (_during("seating"), _hosting),
    c.Raise: (_during("bidding"), _seated, _has_dice, _on_move, _raisable),
    c.CallAndy: (_during("bidding"), _seated, _has_dice, _bid_made, _on_move),
    c.Reveal: (_seated, _holds_hidden_cup),
    c.Recount: (_during("bidding"), _seated, _has_dice, _recountable),
}
