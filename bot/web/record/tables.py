"""The record as rows, for a spreadsheet or a document."""

import csv
import io
from collections.abc import Iterator
from datetime import UTC, datetime

from engine.andys.bidding import spoken
from engine.andys.export import Andys
from engine.dice.proof import spelt
from engine.export import TITLES, Export
from engine.nomic.views.export import Nomic

Row = dict[str, str | int]

TABLES = ("roster", "rules", "proposals", "ballots", "rulings", "scores", "log", "rolls", "seats", "rounds")

_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def tables(record: Export) -> dict[str, list[Row]]:
    found: dict[str, list[Row]] = {name: [] for name in TABLES}
    for name, row in _rows(record):
        found[name].append(row)
    return found


def to_csv(record: Export, table: str = "") -> str:
    """One table, or all of them under one header with a column to filter on."""
    rows = tables(record)[table] if table else [{"table": name} | row for name, row in _rows(record)]
    columns = [*dict.fromkeys(column for row in rows for column in row)]
    sheet = io.StringIO()
    sheet.write("\ufeff")  # without it, Excel reads UTF-8 as its own code page
    writer = csv.writer(sheet)
    writer.writerow(map(_inert, columns))
    writer.writerows([_inert(row.get(column, "")) for column in columns] for row in rows)
    return sheet.getvalue()


def moment(at: str) -> str:
    return f"{datetime.fromisoformat(at).astimezone(UTC):%Y-%m-%d %H:%M} UTC"


def _inert(cell: str | int) -> str | int:
    """A spreadsheet would run a player's `=...` as a formula. Numbers stay numbers."""
    runs = isinstance(cell, str) and (cell.lstrip().startswith(_FORMULA_STARTS) or cell[:1] in ("\t", "\r"))
    return f"'{cell}" if runs else cell


def _rows(record: Export) -> Iterator[tuple[str, Row]]:
    if record.nomic:
        yield from _standing(record.nomic)
        yield from _history(record.nomic)
    if record.andys:
        yield from _table(record.andys)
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


def _standing(game: Nomic) -> Iterator[tuple[str, Row]]:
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


def _history(game: Nomic) -> Iterator[tuple[str, Row]]:
    for proposal in game.proposals:
        about: Row = {"proposal": proposal.id, "turn": proposal.turn}
        row = about | {"player": game.name(proposal.proposer), "change": proposal.title}
        row |= {"status": proposal.outcome, "yes": proposal.weight("yes"), "no": proposal.weight("no")}
        yield "proposals", row | {"text": proposal.text, "mechanics": proposal.mechanics}
        for cast in proposal.ballots:
            ballot: Row = {"player": game.name(cast.player), "side": cast.side, "votes": cast.weight}
            yield "ballots", about | ballot
    for case in game.rulings:
        row = {"turn": case.turn, "player": game.name(case.raised_by), "text": case.question}
        yield "rulings", row | {"judge": game.name(case.judge), "ruling": case.ruling}
    for standing in game.scores:
        for player, points in standing.points.items():
            yield "scores", {"turn": standing.turn, "player": game.name(player), "points": points}
    for entry in game.log:
        row = {"time": moment(entry.at), "turn": entry.turn, "kind": entry.kind}
        yield "log", row | {"text": entry.text, "rule": entry.rule or ""}


def _table(game: Andys) -> Iterator[tuple[str, Row]]:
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
