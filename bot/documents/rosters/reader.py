"""Reads a roster: who plays, with what score, and whose turn it is."""

import re

from msgspec import Struct
from msgspec.structs import replace

from bot.documents.findings import LeftOut, Note, Unreadable, quoted
from bot.documents.rosters import columns
from bot.documents.rosters.amounts import amount, is_amount
from bot.documents.rosters.columns import ANSWERS, BLANK, Columns, is_header
from bot.documents.rosters.groups import Group, groups_of, scored, turn_named
from bot.documents.rosters.tables import Row, Table, tables_of
from bot.documents.rosters.words import STATUSES, Status, bare_words
from engine.words import listed

MOST_PLAYERS = 200
LONGEST_NAME = 100

_YES = {"yes", "y", "true", "1", "x", "*", "✓", "✔", "✅", "☑", "wahr", "vrai"}
_NO = {"no", "n", "false", "0", "☐", "falsch", "faux"}
_MY_TURN = {"current", "current turn", "next", "up", "now", "turn", "<-", "<--", "->", "←", "→", "<", ">"}
_WITH_A_NUMBER = re.compile(r"[-+]?\d++ (\D++)|(\D+) [-+]?\d++")
_LIST_MARK = re.compile(r"^(?:[0-9]{1,3}[.)]|[-•*+]) ")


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
    groups = groups_of(table.rows)
    if whole := next(
        (g.header for g in groups if g.header and g.header.cells[:2] == ["table", "player"]), None
    ):
        advice = "Download the table “roster” alone, or export with --table roster."
        raise Unreadable(f"this is a whole record. {advice}", whole.at)
    if groups and not groups[0].header:
        _drop_titles(groups[0], notes)
    rows = [row for group in groups for row in group.rows]
    if not rows:
        raise Unreadable("the roster has no players.", table.rows[-1].at)
    if len(rows) > MOST_PLAYERS:
        raise Unreadable(f"a roster can have at most {MOST_PLAYERS} players.", rows[MOST_PLAYERS].at)
    players = _players(groups, notes)
    used = {id(row) for row in (*rows, *(group.header for group in groups))}
    unused = [row for row in table.rows if id(row) not in used]
    mark = next((row for row in reversed(unused) if not is_amount(turn_named(row) or "0")), None)
    if mark and (named := _called(turn_named(mark), players)):
        players = [replace(player, has_turn=True) if player is named else player for player in players]
        unused.remove(mark)
    if len(lost := [row for row in unused if scored(row)]) > max(len(players), 2):
        why = f"{len(lost):,} rows with numbers were left out, which is more than were read as players."
        notes.append(Note(lost[0].at, why))
    omitted = [LeftOut(row.at, row.at, ", ".join(filter(None, row.cells))) for row in unused]
    _check_together(players)
    return Roster(tuple(players), tuple(dict.fromkeys(notes)), tuple(omitted))


def _drop_titles(group: Group, notes: list[Note]) -> None:
    first = next((index for index, row in enumerate(group.rows) if len(row.cells) > 1), 0)
    if first and not group.rows[0].item:
        notes.append(Note(group.rows[0].at, "this has no score, so it was taken for a title."))
        del group.rows[:first]


def _players(groups: list[Group], notes: list[Note]) -> list[ReadPlayer]:
    players: list[ReadPlayer] = []
    tables: dict[str, Group] = {}  # the first that has each name
    for group in groups:
        header = group.header
        if not header and group.heading and bare_words(group.rows[0].first) in ("points", "score"):
            advice = "Give each player one line, as in “Ana: 42 points, 2 farms”."
            raise Unreadable(
                f"{quoted(group.heading)} seems to be a player with a section. {advice}", group.rows[0].at
            )
        # A table's columns are judged on all its rows, though headings may part them.
        alike = [row for other in groups if other.header is header for row in other.rows]
        layout = columns.titled(header, alike) if header else columns.untitled(alike)
        _check_names(group.rows, layout)
        notes += layout.notes
        if "points" not in layout.known:
            whom, at = ("everyone", 0) if header is groups[0].header else ("everyone here", group.rows[0].at)
            notes.append(Note(at, f"no column is titled “Points” or “Score”, so {whom} has 0."))
        for row in group.rows:
            player = _player(row, layout, notes)
            first = tables.setdefault(player.name.casefold(), group).header
            if first and header and first is not header:
                cause = (
                    f"a second table begins here, and {player.name} is also in the one on line {first.at}."
                )
                raise Unreadable(f"{cause} Join them, or give only one.", header.at)
            players.append(replace(player, status=player.status or group.status))
    return players


def _check_names(rows: list[Row], layout: Columns) -> None:
    """Where no row has a score, numbers in all the names are the scores, unless only they differ."""
    if any(row.cell(layout.known.get("points")) for row in rows):
        return
    names = [row.cell(layout.known.get("name"))[:LONGEST_NAME] for row in rows]
    words = {found[1] or found[2] for name in names if (found := _WITH_A_NUMBER.fullmatch(name))}
    if len(words) == len(rows):
        advice = "Give each player a line with the name first, as in “Ana: 42”."
        raise Unreadable(f"{quoted(names[0])} seems to be a name and a score together. {advice}", rows[0].at)


def _called(name: str | None, players: list[ReadPlayer]) -> ReadPlayer | None:
    """The one player who has this name, or this first name."""
    said = bare_words(name or "")
    fitting = [player for player in players if bare_words(player.name) == said] if said else []
    if said and not fitting:
        fitting = [player for player in players if bare_words(player.name).startswith(f"{said} ")]
    return fitting[0] if len(fitting) == 1 else None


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
    fitting = [table for table in tables if any(map(is_header, table.rows[:50]))] or tables
    fitting = [table for table in fitting if "roster" in bare_words(table.name)] or fitting
    if len(fitting) > 1:
        raise Unreadable(f"more than one sheet could be the roster. Choose {names} with --sheet.")
    return fitting[0]


def _player(row: Row, layout: Columns, notes: list[Note]) -> ReadPlayer:
    def cell(meaning: str) -> str:
        said = row.cell(layout.known.get(meaning))
        return "" if said in BLANK else said

    name = (cell("name") or f"{cell('first')} {cell('last')}").strip(" *`")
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
    if bare and bare_words(aside) in STATUSES:  # "Scott (inactive)", "Cy (current turn)"
        name, said = bare, said or aside
    before, _, bracketed = said.partition("(")  # "Active (Judge)"
    status = STATUSES.get(bare_words(said)) or STATUSES.get(bare_words(before))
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
