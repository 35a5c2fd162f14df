"""Parts a sheet or a page at its headings and rows of titles, and tells players from the other rows."""

import re
from dataclasses import dataclass, field
from itertools import pairwise

from bot.documents.rosters.amounts import is_amount
from bot.documents.rosters.columns import BLANK, is_header
from bot.documents.rosters.tables import Row
from bot.documents.rosters.words import Status, bare_words, status_under

_OTHER_TABLE = "|"  # stands for the heading of a table that has no names
_SUMS = {"total", "totals", "grand total", "sum", "subtotal", "average", "mean"}
_ABOUT_PLAYERS = re.compile(
    r"\b(?:players?|roster|scores?|scoreboard|standings|leaderboard|members|points)\b"
)
_DATED = re.compile(r"(?:last )?(?:updated?|modified|edited)(?: on)?|(?:\w+ )*as of(?: \w+)*")
_WHOSE_TURN = re.compile(
    r"to (?:move|play)|(?:(?:current|next|whose) )?turn|(?:current|next) player|up next|next up|next"
)


@dataclass
class Group:
    """The rows under one heading, or one row of titles."""

    heading: str = ""
    header: Row | None = None
    rows: list[Row] = field(default_factory=list)

    @property
    def status(self) -> Status | None:
        titles = [self.heading, *(self.header.cells if self.header else ())]
        said = (status_under(title) for title in titles if title is self.heading or " " in title)
        return next((status for status in said if status and status != "active"), None)

    @property
    def of_players(self) -> bool:
        return bool(self.header or status_under(self.heading) or _ABOUT_PLAYERS.search(self.heading.lower()))


def groups_of(rows: list[Row]) -> list[Group]:
    """Those that hold players."""
    headers = _headers(rows)
    groups = [Group()]
    for row in rows:
        last = groups[-1]
        if id(row) in headers:
            groups.append(Group("" if last.rows and last.header else last.heading, row))
            if not (last.header or status_under(last.heading)):
                last.rows = []  # a title or a blurb above the table
        elif _is_heading(row):
            groups.append(Group(row.first))
        elif row.heading and last.rows and not scored(row):
            groups.append(Group(_OTHER_TABLE))
        elif not _is_aside(row):
            last.rows.append(row)
    groups = [group for group in groups if group.rows]
    for above, group in pairwise(groups):
        if above.header and not group.header and _goes_on(above.header, group):
            group.header = above.header
    if any(group.header for group in groups):
        return [group for group in groups if group.header or status_under(group.heading)]
    if any(group.of_players for group in groups):
        return [
            group for group in groups if group.of_players or (not group.heading and scored(group.rows[0]))
        ]
    return groups


def turn_named(row: Row) -> str | None:
    """The rest of a row such as "To move: Ben"."""
    label, *rest = [part for cell in row.cells for part in cell.split(":") if part.strip()] or [""]
    return " ".join(rest).strip() if len(rest) == 1 and _WHOSE_TURN.fullmatch(bare_words(label)) else None


def _headers(rows: list[Row]) -> set[int]:
    """Rows of titles, by identity. Where there are columns, the one word "Players" is only a caption."""
    columned = any(len(row.cells) > 1 and turn_named(row) is None for row in rows)
    found = [row for row in rows if is_header(row) and (len(row.cells) > 1 or not columned)]
    return {id(row) for row in found or _unknown_titles(rows)}


def _unknown_titles(rows: list[Row]) -> list[Row]:
    """Words above a Markdown table, or above several columns of numbers, are titles, whatever they say."""
    if ruled := [row for row in rows if row.heading and len(row.cells) > 1 and not scored(row)]:
        return ruled[:1]
    wide = [row for row in rows if len(row.cells) > 2]
    if len(wide) < 2 or scored(wide[0]) or any(cell in BLANK for cell in wide[0].cells[1:]):
        return []
    numbered = {index for row in wide[1:] for index, cell in enumerate(row.cells) if is_amount(cell)}
    return wide[:1] if len(numbered) > 1 and all(map(scored, wide[1:])) else []


def _is_heading(row: Row) -> bool:
    alone = sum(map(bool, row.cells)) == 1
    return alone and (row.heading or bool(status_under(row.first)) or is_header(row))


def _is_aside(row: Row) -> bool:
    """Whether this is a sum, a remark or struck out, and not a player."""
    first = row.first
    if all(cell in BLANK for cell in row.cells) or turn_named(row) is not None:
        return True
    if _DATED.fullmatch(bare_words(first[:60])):
        return True
    alone = sum(map(bool, row.cells)) == 1
    words = first.split()
    sentence = len(words) > 5 or (len(words) > 2 and first.endswith(".") and words[-1].islower())
    remark = alone and (":" in first or sentence or first[0] in "*(")
    name = next((cell for cell in row.cells if cell and not is_amount(cell)), first)  # a rank may come first
    struck = name.startswith("~~") and name.endswith("~~")
    labelled = first.endswith(":") and not scored(row)
    return remark or struck or labelled or first.startswith("# ") or bare_words(first) in _SUMS


def _goes_on(header: Row, group: Group) -> bool:
    """A table may have headings between its rows."""
    first = group.rows[0]
    fits = len(first.cells) <= len(header.cells) and scored(first)
    return fits and group.heading != _OTHER_TABLE


def scored(row: Row) -> bool:
    return any(map(is_amount, row.cells))
