"""What each column of a roster holds."""

import re
from dataclasses import dataclass, field

from bot.documents.findings import Note, Unreadable, quoted
from bot.documents.rosters.amounts import is_amount
from bot.documents.rosters.tables import Row
from bot.documents.rosters.words import bare_words

_TITLES = {
    "name": r"(?:(?:player|full|display|user|member|teams) ?)?names?|players?|members?|who|participants?",
    "first": r"first(?: ?name)?|given name|forename",
    "last": r"last(?: ?name)?|family name|surname",
    "points": r"(?:(?:current|total|player) ?)?(?:points?|scores?|pts)(?: (?:total|pts|points))?",
    "status": r"(?:(?:player|current) ?)?(?:status|state)",
    "active": r"(?:is ?)?active",
    "turn": r"(?:(?:current|whose|next|their|is) ?)?turn|current(?: player)?|(?:up )?next|up",
    "order": r"(?:(?:turn|play) ?)?order|seat|position|rank|place|no|number|index|unnamed 0",
    "id": r"(?:(?:entra|aad) ?)?(?:object ?)?id",
}
_MEANINGS = re.compile("|".join(f"(?P<{meaning}>{titles})" for meaning, titles in _TITLES.items()))
_HOLDS_NAMES = re.compile(r"(?:\w+ ){1,2}(?:players|members|names?)|players? (?:list|handle)s?")
BLANK = {"", "-", "–", "—"}
ANSWERS = {"yes": 1, "y": 1, "true": 1, "no": 0, "n": 0, "false": 0}  # as a counter holds them


@dataclass
class Columns:
    known: dict[str, int] = field(default_factory=dict)
    counters: dict[str, int] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)


def is_header(row: Row) -> bool:
    meanings = set(_meanings(row))
    named = "name" in meanings or {"first", "last"} <= meanings
    labelled = named or ("points" in meanings and len(meanings) > 1)
    return labelled and not any(is_amount(cell) and cell != "0" for cell in row.cells)


def titled(header: Row, rows: list[Row]) -> Columns:
    columns = Columns()
    titles = [bare_words(cell) for cell in header.cells]
    meanings = _meanings(header)
    if "points" not in meanings and "total" in titles:
        meanings[titles.index("total")] = "points"
    if "name" in titles and meanings.count("name") > 1:  # "Player" beside "Name" is a number or a handle
        meanings = ["order" if m == "name" != title else m for m, title in zip(meanings, titles, strict=True)]
    for index in range(max(len(row.cells) for row in [header, *rows])):
        title = header.cell(index)
        meaning = meanings[index] if index < len(meanings) else ""
        cells = [cell for row in rows if (cell := row.cell(index)) not in BLANK]
        numbers = sum(map(is_amount, cells))
        if meaning == "turn" and numbers and any(cell not in ("0", "1") for cell in cells):
            meaning = "order"
        if not (meaning or numbers or columns.known or {"name", "first"} & {*meanings}) and cells:
            meaning = "name"
        if meaning and meaning != "order":
            _claim(columns.known, meaning, index, header)
        elif not meaning and (name := _counter_name(title)) and _counts(cells):
            _claim(columns.counters, name, index, header)
        elif cells and not title and index >= len(header.cells):
            row = next(row for row in rows if row.cell(index) not in BLANK)
            cause = (
                f"{quoted(row.cell(index))} has no column title. Does a name or a number hold the separator?"
            )
            raise Unreadable(cause, row.at)
        elif cells or title:
            why = "the rules set the order of play" if meaning else "it is not a counter of whole numbers"
            name = quoted(title) if title else str(index + 1)
            columns.notes.append(Note(header.at, f"column {name} was left out: {why}."))
    if not {"name", "first", "last"} & columns.known.keys():
        raise Unreadable("no column holds names. Title one “Name”.", header.at)
    return columns


def untitled(rows: list[Row]) -> Columns:
    """Without titles, only names and then points can be told apart."""
    start = min(next(index for index, cell in enumerate(row.cells) if cell) for row in rows)
    for row in rows:
        if len(row.cells) > start + 2 or is_amount(row.cell(start)):
            advice = "Add titles, such as “Name, Points”, or write “Ana: 42 points, 2 farms”."
            raise Unreadable(f"I can't tell what these columns hold. {advice}", row.at)
    has_points = any(row.cell(start + 1) for row in rows)
    return Columns({"name": start} | ({"points": start + 1} if has_points else {}))


def _meanings(header: Row) -> list[str]:
    """Failing a plain "Name", a title such as "Active Players" is that of the names."""
    meanings = [_meaning(cell) for cell in header.cells]
    if not {"name", "first", "last"} & {*meanings}:
        for index, title in enumerate(header.cells):
            if not meanings[index] and _HOLDS_NAMES.fullmatch(bare_words(title[:60])):
                meanings[index] = "name"
                break
    return meanings


def _meaning(title: str) -> str:
    found = _MEANINGS.fullmatch(bare_words(title[:60]))
    return "order" if title == "#" else (found.lastgroup or "") if found else ""


def _counts(cells: list[str]) -> bool:
    answers = all(cell.lower() in ANSWERS for cell in cells)
    return bool(cells) and (answers or 2 * sum(map(is_amount, cells)) >= len(cells))


def _counter_name(title: str) -> str:
    return bare_words(title).removeprefix("number of ").removeprefix("of ").replace(" ", "_")


def _claim(taken: dict[str, int], meaning: str, index: int, header: Row) -> None:
    if meaning in taken:
        both = f"{quoted(header.cell(taken[meaning]))} and {quoted(header.cell(index))}"
        raise Unreadable(f"the columns {both} mean the same. Rename or remove one.", header.at)
    taken[meaning] = index
