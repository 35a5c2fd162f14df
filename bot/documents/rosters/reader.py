"""Reads a roster: who plays, with what score, and whose turn it is."""

import re
from typing import Literal

from msgspec import Struct

from bot.documents.findings import LeftOut, Note, Unreadable, quoted
from bot.documents.rosters import columns
from bot.documents.rosters.amounts import amount
from bot.documents.rosters.columns import ANSWERS, BLANK, Columns, bare_words, is_header
from bot.documents.rosters.tables import Row, Table, tables_of
from engine.words import listed

Status = Literal["active", "inactive", "away", "forfeited"]

MOST_PLAYERS = 200
LONGEST_NAME = 100

_YES = {"yes", "y", "true", "1", "x", "*", "✓", "✔", "✅", "☑", "wahr", "vrai"}
_NO = {"no", "n", "false", "0", "☐", "falsch", "faux"}
_MY_TURN = {"current", "current turn", "next", "up", "now", "turn", "<-", "<--", "->", "←", "→", "<", ">"}
_STATUSES: dict[str, Status] = {
    **dict.fromkeys(("active", "playing", "in", "current", "current turn"), "active"),
    **dict.fromkeys(("inactive", "dormant"), "inactive"),
    **dict.fromkeys(("away", "absent", "on leave", "on break", "vacation", "on vacation"), "away"),
    **dict.fromkeys(("forfeited", "forfeit", "quit", "left", "resigned", "out"), "forfeited"),
}
_LIST_MARK = re.compile(r"^(?:[0-9]{1,3}[.)]|[-•]) ")
_SUMS = {"total", "totals", "grand total", "sum", "subtotal", "average", "mean"}


class ReadPlayer(Struct, frozen=True):
    name: str
    points: int
    status: Status | None  # None if the roster does not say
    counters: dict[str, int]
    has_turn: bool
    line: int
    id: str = ""  # an Entra object id, if the roster gives one


class Roster(Struct, frozen=True):
    players: tuple[ReadPlayer, ...]
    notes: tuple[Note, ...] = ()
    left_out: tuple[LeftOut, ...] = ()


def read_roster(data: bytes | str, sheet: str = "") -> Roster:
    """Every row ends up as a player, as the titles or in `left_out`. Raises `Unreadable`."""
    tables, notes = tables_of(data, is_header)
    table = _chosen([table for table in tables if table.rows], sheet)
    if others := [quoted(other.name) for other in tables if other.rows and other is not table]:
        notes.append(Note(0, f"sheet {quoted(table.name)} was read, and not {listed(others, 'or')}."))
    header = _header(table)
    if header and header.cells[:2] == ["table", "player"]:
        advice = "Download the table “roster” alone, or export with --table roster."
        raise Unreadable(f"this is a whole record. {advice}", header.at)
    below = table.rows[table.rows.index(header) :] if header else table.rows
    rows = [row for row in below if not _is_aside(row, header)]
    if not header and any(len(row.cells) > 1 for row in rows):
        rows = rows[next(index for index, row in enumerate(rows) if len(row.cells) > 1) :]
        if rows[0] is not table.rows[0]:
            notes.append(Note(table.rows[0].at, "this has no score, so it was taken for a title."))
    if not rows:
        raise Unreadable("the roster has no players.", table.rows[-1].at)
    if len(rows) > MOST_PLAYERS:
        raise Unreadable(f"a roster can have at most {MOST_PLAYERS} players.", rows[MOST_PLAYERS].at)
    layout = columns.titled(header, rows) if header else columns.untitled(rows)
    notes += layout.notes
    if "points" not in layout.known:
        notes.append(Note(0, "no column is titled “Points” or “Score”, so everyone has 0."))
    players = [_player(row, layout, notes) for row in rows]
    _check_together(players)
    unused = (row for row in table.rows if row is not header and row not in rows)
    omitted = (LeftOut(row.at, row.at, ", ".join(filter(None, row.cells))) for row in unused)
    return Roster(tuple(players), tuple(notes), tuple(omitted))


def _chosen(tables: list[Table], sheet: str) -> Table:
    if not tables:
        raise Unreadable("the roster is empty.")
    names = listed((quoted(table.name) for table in tables), "or")
    if sheet:
        fitting = [table for table in tables if bare_words(table.name) == bare_words(sheet)]
        if not fitting:
            others = f" Try {names}." if tables[0].name else ""
            raise Unreadable(f"there is no sheet {quoted(sheet)}.{others}")
        return fitting[0]
    fitting = [table for table in tables if _header(table)] or tables
    fitting = [table for table in fitting if "roster" in bare_words(table.name)] or fitting
    if len(fitting) > 1:
        raise Unreadable(f"more than one sheet could be the roster. Choose {names} with --sheet.")
    return fitting[0]


def _header(table: Table) -> Row | None:
    """The widest row of titles, because a caption above may be the one word "Players"."""
    headers = [row for row in table.rows[:50] if is_header(row)]
    header = max(headers, key=lambda row: sum(map(bool, row.cells)), default=None)
    if header and len(header.cells) == 1 and any(len(row.cells) > 1 for row in table.rows):
        return None
    return header


def _is_aside(row: Row, header: Row | None) -> bool:
    """Whether this is a title, a sum or a remark, and not a player."""
    first = next(cell for cell in row.cells if cell)
    if header and row.cells == header.cells:
        return True
    if all(cell in BLANK for cell in row.cells):
        return True
    remark = sum(map(bool, row.cells)) == 1 and (":" in first or len(first.split()) > 5 or first[0] in "*(")
    return remark or first.startswith("# ") or bare_words(first) in _SUMS or (not header and is_header(row))


def _player(row: Row, layout: Columns, notes: list[Note]) -> ReadPlayer:
    def cell(meaning: str) -> str:
        said = row.cell(layout.known.get(meaning))
        return "" if said in BLANK else said

    name = (cell("name") or f"{cell('first')} {cell('last')}").strip(" *")
    name = _LIST_MARK.sub("", name).removeprefix("@")
    if bare_words(name) in ("points", "score"):
        raise Unreadable("the players seem to be in columns. Give each a row of their own.", row.at)
    if not name:
        raise Unreadable(f"{quoted(', '.join(filter(None, row.cells)))} has no name.", row.at)
    if len(name) > LONGEST_NAME:
        raise Unreadable(f"a name can be at most {LONGEST_NAME} characters long.", row.at)
    if "points" in layout.known and not cell("points"):
        notes.append(Note(row.at, f"{name} has no score, which was read as 0."))
    said = cell("status")
    bare, _, aside = name.rpartition(" (")
    if bare and bare_words(aside) in _STATUSES:  # "Scott (inactive)", "Cy (current turn)"
        name, said = bare, said or aside
    before, _, bracketed = said.partition("(")  # "Active (Judge)"
    status = _STATUSES.get(bare_words(said)) or _STATUSES.get(bare_words(before))
    if said and not status:
        raise Unreadable(f"the status {quoted(said)} is not active, inactive, away or forfeited.", row.at)
    if cell("active"):
        status = (status or "active") if _ticked(cell("active"), "active", row) else "inactive"
    remarks = (said, bracketed, aside if name == bare else "")
    return ReadPlayer(
        name=name,
        points=_amount(cell("points"), "score", row),
        status=status,
        counters={title: _counter(row.cell(index), title, row) for title, index in layout.counters.items()},
        has_turn=any(bare_words(remark).startswith("current") for remark in remarks)
        or _ticked(cell("turn"), "turn", row),
        line=row.at,
        id=cell("id").lower(),
    )


def _counter(cell: str, title: str, row: Row) -> int:
    return ANSWERS[cell.lower()] if cell.lower() in ANSWERS else _amount(cell, title, row)


def _amount(cell: str, what: str, row: Row) -> int:
    try:
        return 0 if cell in BLANK else amount(cell)
    except ValueError as error:
        raise Unreadable(f"the {what} {quoted(cell)} {error}.", row.at) from error


def _ticked(cell: str, column: str, row: Row) -> bool:
    said = cell.lower()
    if said in _YES or said == column or (column == "turn" and said in _MY_TURN):
        return True
    if not said or said in _NO or said == "inactive":
        return False
    raise Unreadable(f"{quoted(cell)}, under “{column}”, is neither yes nor no.", row.at)


def _check_together(players: list[ReadPlayer]) -> None:
    seen: dict[str, int] = {}
    for player in players:
        key = f"{player.name.casefold()} {player.id}"
        if key in seen:
            why = f"{player.name} is also on line {seen[key]}. Give each a name of their own."
            raise Unreadable(why, player.line)
        seen[key] = player.line
    first, *others = [player for player in players if player.has_turn] or players[:1]
    if others:
        raise Unreadable(f"the turn is marked for both {first.name} and {others[0].name}.", others[0].line)
