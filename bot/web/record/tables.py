"""The record as rows, for a spreadsheet or a document."""

import csv
from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from functools import lru_cache
from types import SimpleNamespace

from engine.andys.bidding import spoken
from engine.dice.proof import spelt
from engine.export import TITLES, Export

Row = dict[str, str | int]
_Rows = Iterator[tuple[str, Row]]  # each with the name of its table

_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def rows_of(record: Export, table: str) -> Iterator[Row]:
    part = next(part for part, tables in _PARTS.items() if table in tables)
    return (row for name, row in part(record) if name == table)


def first_rows(record: Export) -> dict[str, Row]:
    """Of each table that has any."""
    return {table: row for table in TABLES if (row := next(rows_of(record, table), None))}


def to_csv(record: Export, table: str = "") -> Iterator[str]:
    """One table, or all of them under one header with a column to filter on."""
    if table:
        rows, columns = rows_of(record, table), [*next(rows_of(record, table), {})]
    else:
        rows = ({"table": name} | row for part in _PARTS for name, row in part(record))
        columns = [*dict.fromkeys(key for row in first_rows(record).values() for key in ("table", *row))]
    line = csv.writer(SimpleNamespace(write=str)).writerow  # it returns what `write` does
    yield "\ufeff"  # without it, Excel reads UTF-8 as its own code page
    yield line(map(_inert, columns))
    for row in rows:
        yield line([_inert(row[column]) if column in row else "" for column in columns])


@lru_cache(maxsize=256)  # a move's entries share their time
def moment(at: str) -> str:
    return f"{datetime.fromisoformat(at).astimezone(UTC):%Y-%m-%d %H:%M} UTC"


def _inert(cell: str | int) -> str | int:
    """A spreadsheet would run a player's `=...` as a formula. Numbers stay numbers."""
    runs = isinstance(cell, str) and (cell.lstrip().startswith(_FORMULA_STARTS) or cell[:1] in ("\t", "\r"))
    return f"'{cell}" if runs else cell


def _rolls(record: Export) -> _Rows:
    for kind, game in record.games().items():
        for roll in game.rolls:
            row: Row = {
                "game": TITLES[kind],
                "number": roll.n,
                "player": game.name(roll.player),
                "for": roll.action,
            }
            row |= {"dice": roll.dice, "faces": spelt(roll.faces), "total": roll.total, "text": roll.comment}
            yield "rolls", row | {"source": "beacon" if roll.round else roll.source, "receipt": roll.receipt}


def _standing(record: Export) -> _Rows:
    if not (game := record.nomic):
        return
    for player in game.players:
        row: Row = {"player": player.name, "status": player.status}
        row |= {"points": player.points, "votes": player.votes}
        for name in game.holdings():
            # A rule may name a counter anything, and it must not take the place of another column.
            row[f"{name} (counter)" if name in (*row, "table") else name] = player.holdings.get(name, "")
        yield "roster", row
    for rule in game.rulebook() + game.rulebook(in_force=False):
        status = "repealed" if not rule.in_force else "mutable" if rule.mutable else "immutable"
        yield "rules", {"rule": rule.number, "status": status, "text": rule.text, "mechanics": rule.mechanics}


def _world(record: Export) -> _Rows:
    if not (game := record.nomic):
        return
    things = {thing.id: thing for thing in game.things or ()}

    def called(key: str | None) -> str:
        return things[key].called if key in things else game.name(key) if key else ""

    def shown(name: str, value: int | str | None) -> str | int:
        return "(secret)" if name in game.secret else "" if value is None else value

    for thing in things.values():
        row: Row = {"thing": thing.id, "kind": thing.kind, "name": shown(f"{thing.kind}.name", thing.name)}
        held: dict[str, int | str | None] = {**thing.counters, **thing.labels}
        values = "; ".join(f"{word} {shown(f'{thing.kind}.{word}', value)}" for word, value in held.items())
        yield "things", row | {"owner": called(thing.owner), "values": values}
    holders = [("The game", "game.", game.links), *((p.name, "", p.links) for p in game.players)]
    holders += [(thing.called, f"{thing.kind}.", thing.links) for thing in things.values()]
    for holder, prefix, links in holders:
        for word, key in links.items():
            yield "links", {"holder": holder, "link": word, "points at": shown(prefix + word, called(key))}


def _proposals(record: Export) -> _Rows:
    if not (game := record.nomic):
        return
    for proposal in game.proposals:
        about: Row = {"proposal": proposal.id, "turn": proposal.turn}
        row = about | {"player": game.name(proposal.proposer), "change": proposal.title}
        row |= {"status": proposal.outcome, "yes": proposal.weight("yes"), "no": proposal.weight("no")}
        yield "proposals", row | {"text": proposal.text, "mechanics": proposal.mechanics}
        for cast in proposal.ballots:
            ballot: Row = {"player": game.name(cast.player), "side": game.side(cast), "votes": cast.weight}
            yield "ballots", about | ballot


def _rulings(record: Export) -> _Rows:
    if not (game := record.nomic):
        return
    for case in game.rulings:
        row: Row = {"turn": case.turn, "player": game.name(case.raised_by), "text": case.question}
        yield (
            "rulings",
            row | {"judge": game.name(case.judge), "ruling": case.ruling + " (Overruled.)" * case.overruled},
        )


def _scores(record: Export) -> _Rows:
    if not (game := record.nomic):
        return
    for standing in game.scores:
        for player, points in standing.points.items():
            yield "scores", {"turn": standing.turn, "player": game.name(player), "points": points}


def _log(record: Export) -> _Rows:
    for entry in record.nomic.log if record.nomic else ():
        row: Row = {"time": moment(entry.at), "turn": entry.turn, "kind": entry.kind}
        yield "log", row | {"text": entry.text, "rule": entry.rule or ""}


def _table(record: Export) -> _Rows:
    if not (game := record.andys):
        return
    for dog in game.players:
        row: Row = {"player": dog.name, "colour": dog.colour or "", "dice left": dog.dice}
        yield "seats", row | {"sitch": dog.sitch or ""} | ({"buytes": dog.buytes} if game.topic else {})
    for number, played in enumerate(game.rounds, 1):
        shown = (f"{game.name(player)}: {spelt(faces)}" for player, faces in played.revealed.items())
        bid = played.bid
        row = {"round": number, "bidder": game.name(bid.player), "bid": spoken(bid.count, bid.face)}
        caller = game.name(played.caller)
        row |= {"caller": caller, "loser": game.name(played.loser), "shown": ", ".join(shown)}
        yield "rounds", row | {"recount": game.name(played.recount) if played.recount else ""}


# What gives each table's rows, in the order of a file that has them all.
_PARTS: dict[Callable[[Export], _Rows], tuple[str, ...]] = {
    _standing: ("roster", "rules"),
    _world: ("things", "links"),
    _proposals: ("proposals", "ballots"),
    _rulings: ("rulings",),
    _scores: ("scores",),
    _log: ("log",),
    _table: ("seats", "rounds"),
    _rolls: ("rolls",),
}
TABLES = tuple(table for tables in _PARTS.values() for table in tables)
