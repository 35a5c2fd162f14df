"""The rows of a table, from a workbook, a separated file or a paste."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from operator import attrgetter
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bot.documents import files, markdown, web_page, word
from bot.documents.findings import Line, Note, Unreadable
from bot.documents.rosters.amounts import is_amount
from bot.documents.rosters.descriptions import described

MOST_ROWS = 5_000
MOST_COLUMNS = 100
MOST_SHEETS = 20

_SEPARATORS = "\t;,|:"
_NAMED_SEPARATOR = re.compile(r'"?sep=(.)"?\n', re.I)
_ALIGNED = re.compile(r"\s{2,}")
_LISTED = re.compile(
    r"(?:(?:\d{1,3}[.)]|[-*•])\s)?(?P<name>.+?)(?:(?:[:=]|\s[-–—]|\s?\.{3,}+)?\s\(?(?P<points>[-+−]?\d[^()]*+)\)?)?"
)
_RULED = re.compile(r"[\s|:+=-]*+|```\w*+\s*+")
_ONE_TITLE = re.compile(r"\w+(?: (?:names?|list|roster|players))?", re.I)
_COLUMNS = re.compile(r"[\t|;,]|\S  +\S")
_HTML_TABLE = re.compile(r"<t[dh][\s>]", re.I)
_FIELD = re.compile(r"[a-z_]++: \D")
_ITEM = re.compile(r"\s*+(?:\d{1,3}[.)]|[-•]) ")
_RECORDS = re.compile(r"""(?:---\n)?\s*+(?:\[?\s*+\{\s*+"|(?:\w++:\s++)?- name: )""")
_WIKI_TABLE = re.compile(r"^\{\|", re.M)
_SAMPLE = 60
_LAST_SHEET_ROW = 1_048_576


class Row(Struct, frozen=True):
    at: int
    cells: list[str]
    heading: bool = False  # of a section, or of a Markdown table
    item: bool = False  # of a list, so it is not a title

    @property
    def first(self) -> str:
        return next(filter(None, self.cells))

    def cell(self, index: int | None) -> str:
        return self.cells[index] if index is not None and index < len(self.cells) else ""


class Table(Struct, frozen=True):
    name: str
    rows: list[Row]  # none is empty


def tables_of(data: bytes | str, is_header: Callable[[Row], bool]) -> tuple[list[Table], list[Note]]:
    """`is_header` helps to tell the separator from the commas in a title or in names."""
    if isinstance(data, bytes) and files.is_zipped(data):
        parts = files.unzipped(data)
        if "xl/workbook.xml" in parts:
            return _sheets(parts), []
        if not any(name.startswith("word/") for name in parts):
            raise Unreadable("this zipped file is not an Excel workbook. Save the roster as .xlsx or CSV.")
        lines, notes = word.lines_of(parts)
    else:
        text, notes = files.checked_text(data)
        if markdown.RULEBOOK_MARK in text:  # an export, whose headline and other tables hold no players
            above = text.partition(markdown.RULEBOOK_MARK)[0].split("\n")
            text = "\n".join(line if line.startswith("|") else "" for line in above)
        if _RECORDS.match(text):
            raise Unreadable("this is JSON or YAML. Give a table, or lines such as “Ana: 42 points”.", 1)
        if wiki := _WIKI_TABLE.search(text):
            cause = "this is the source of a wiki's table. Copy the table from the page as it is shown."
            raise Unreadable(cause, text.count("\n", 0, wiki.start()) + 1)
        if not (_HTML_TABLE.search(text) or (text.lstrip().startswith("<") and web_page.has_layout(text))):
            return [_table("", _typed(files.evenly_spaced(text), is_header))], notes
        lines = web_page.lines_of(text, addresses=False)
    return [_table("", _laid_out(lines, is_header))], notes


def _laid_out(lines: list[Line], is_header: Callable[[Row], bool]) -> Iterable[Row]:
    """A page's or a document's table, or else its list."""
    if any("\t" in line.text for line in lines):
        said = (line for line in lines if not _RULED.fullmatch(line.text))
        return (replace(_row(line.at, line.text.split("\t")), heading=bool(line.heading)) for line in said)
    text = "\n".join(f"# {line.text}" if line.heading else line.text for line in lines)
    return (replace(row, at=lines[row.at - 1].at) for row in _typed(text, is_header))


def _typed(text: str, is_header: Callable[[Row], bool]) -> list[Row]:
    """Markdown's headings are set apart first, since they have no columns and may end in a number."""
    lines = text.split("\n")
    _check_rows([at for at, line in enumerate(lines, 1) if line.strip(' \t,;"|')], 2 * MOST_ROWS)
    lines = [markdown.unlinked(line) for line in lines]
    found = markdown.structure_of(lines)
    headings = []
    for index in (*found.headings, *found.underlined):
        title = lines[index].strip("# ")
        if not title:
            continue
        columned = _COLUMNS.search(title) or _are_titles(_row(0, title.split()), is_header)
        if not (columned and (index in found.underlined or "|" in title or "\t" in title)):
            headings.append(Row(index + 1, [title], heading=True))
            lines[index] = ""
    for index in range(1, lines.index("---", 1) if lines[0] == "---" and "---" in lines[1:20] else 0):
        if _FIELD.match(lines[index]):  # a web site's front matter
            headings.append(Row(index + 1, [lines[index]], heading=True))
            lines[index] = ""
    ruled = {at for at, line in enumerate(lines) if "|" in line and "-" in line and _RULED.fullmatch(line)}
    ruled -= {at + 2 for at in ruled}  # some tables have a rule under every row
    rows = (
        replace(row, heading=row.at in ruled, item=bool(_ITEM.match(lines[row.at - 1])))
        for row in _separated("\n".join(lines), is_header)
        if row.cells
    )
    return sorted([*headings, *rows], key=attrgetter("at"))


def _check_rows(places: list[int], most: int) -> None:
    if len(places) > most:
        raise Unreadable(f"a table can have at most {MOST_ROWS:,} rows.", places[MOST_ROWS])


def _table(name: str, rows: Iterable[Row]) -> Table:
    filled = list(islice((row for row in rows if row.cells), MOST_ROWS + 1))
    _check_rows([row.at for row in filled], MOST_ROWS)
    if wide := next((row for row in filled if len(row.cells) > MOST_COLUMNS), None):
        raise Unreadable(f"a table can have at most {MOST_COLUMNS} columns.", wide.at)
    return Table(name, filled)


def _row(at: int, cells: list[str]) -> Row:
    cells = [" ".join(cell.replace("\u200b", "").split()) for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return Row(at, cells)


def _separated(text: str, is_header: Callable[[Row], bool]) -> Iterator[Row]:
    if named := _NAMED_SEPARATOR.match(text):
        return _split("\n" + text[named.end() :], named[1], strict=True)
    sample = "\n".join(islice((line[:2000] for line in text.split("\n") if line.strip(" \t,;")), _SAMPLE))

    def merit(separator: str) -> tuple[bool, int]:
        rows = [row for row in _split(sample, separator, strict=False) if row.cells]
        widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
        headed = any(is_header(row) and len(row.cells) > 1 for row in rows)
        alike = max(widths.values(), default=0)
        return headed, alike if headed or 2 * widths.total() >= len(rows) else 0

    separator = max([*_SEPARATORS, "  "], key=merit)
    wide = next((row.cells for row in _split(sample, separator, strict=False) if len(row.cells) > 2), ["0"])
    titled = merit(separator)[0] or not any(map(str.isdigit, "".join(wide)))
    if not titled and "|" not in sample and (phrases := _described(text)):
        return iter(phrases)
    if merit(separator) > (False, 0):
        return _split(text, separator, strict=True)
    lines = enumerate(text.split("\n"), 1)
    titles = _row(1, sample.partition("\n")[0].split())
    if _are_titles(titles, is_header):
        # With single spaces between columns, only the first can hold more than a word.
        return (_row(at, line.rsplit(None, len(titles.cells) - 1)) for at, line in lines)
    return (_listed(at, line) for at, line in lines)


def _are_titles(words: Row, is_header: Callable[[Row], bool]) -> bool:
    """Whether each word titles a column, unlike those of "Player list" or "These are the players"."""
    phrase = _ONE_TITLE.fullmatch(" ".join(words.cells)) or {"the", "of", "our"} & {
        *map(str.lower, words.cells)
    }
    scored = any(is_amount(word.strip("()")) for word in words.cells if word != "0")  # "Ana (42 points)"
    return not (phrase or scored) and is_header(words)


def _described(text: str) -> list[Row]:
    """With a row of titles above the first player. Nothing, if the roster is not in phrases."""
    lines = {at: line for at, line in enumerate(text.split("\n"), 1) if not _RULED.fullmatch(line)}
    found = described(lines)
    titles = list(dict.fromkeys(["name", "points", *(title for cells in found.values() for title in cells)]))
    if len(titles) > MOST_COLUMNS:
        raise Unreadable(f"a table can have at most {MOST_COLUMNS} columns.", min(found))
    rows = []
    for at, line in lines.items() if found else ():
        if at in found:
            rows.append(_row(at, [found[at].get(title, "") for title in titles]))
        else:
            rows.append(_row(at, [line]) if ":" in line else _listed(at, line))
    if found:
        rows.insert([*lines].index(min(found)), Row(min(found), titles))
    return rows


def _split(text: str, separator: str, strict: bool) -> Iterator[Row]:
    """A row is numbered by its first line, since a quoted cell may hold line breaks."""
    lines = ["" if _RULED.fullmatch(line) else line for line in text.split("\n")]
    if separator == "  ":
        yield from (_row(at, _ALIGNED.split(line.strip())) for at, line in enumerate(lines, 1))
        return
    # The empty line at the end shows whether a quotation mark was left open.
    reader = csv.reader([*(f"{line}\n" for line in lines), "\n"], delimiter=separator, skipinitialspace=True)
    at = 1
    try:
        for cells in reader:
            if strict and cells and reader.line_num > len(lines):
                raise Unreadable("a quotation mark here is never closed.", at)
            yield _row(at, cells)
            at = reader.line_num + 1
    except csv.Error as error:
        raise Unreadable("a cell here is far too long. Is a quotation mark left open?", at) from error


def _listed(at: int, line: str) -> Row:
    """A line of a plain list, such as `1. Ana (12 points)` or `Ben - 7`."""
    line = " ".join(line.split()).strip('",;')
    found = None if len(line) > 200 or _RULED.fullmatch(line) else _LISTED.fullmatch(line)
    return _row(at, [found["name"], found["points"] or ""] if found else [line.strip("|:+=- ")])


def _sheets(parts: dict[str, bytes]) -> list[Table]:
    from openpyxl import load_workbook  # slow to load, and seldom needed

    # Only the parts whose size was checked are handed on.
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    try:
        with warnings.catch_warnings(action="ignore"):
            results, formulas = (
                load_workbook(packed, read_only=True, data_only=saved, keep_links=False).worksheets
                for saved in (True, False)
            )
            if len(results) > MOST_SHEETS:
                raise Unreadable(f"a workbook can have at most {MOST_SHEETS} sheets.")
            return [_table(pair[0].title, _sheet_rows(*pair)) for pair in zip(results, formulas, strict=True)]
    except Unreadable:
        raise
    except Exception as error:  # openpyxl lets out whatever a damaged part causes
        raise Unreadable("this workbook is damaged. Save it again from Excel.") from error


def _sheet_rows(results: Any, formulas: Any) -> Iterator[Row]:
    """A formula that was saved without its result is shown as written, so that it never passes for 0."""
    results.reset_dimensions()  # some programs save wrong ones
    formulas.reset_dimensions()
    pairs = zip(results.iter_rows(), formulas.iter_rows(values_only=True), strict=True)
    cells = 0
    for at, (saved, written) in enumerate(pairs, 1):
        cells += len(saved)
        if at > _LAST_SHEET_ROW or cells > MOST_ROWS * MOST_COLUMNS:
            raise Unreadable("this sheet is too large. Copy the roster to a new workbook.", at)
        if saved:
            yield _row(at, [_shown(cell, formula) for cell, formula in zip(saved, written, strict=True)])


def _shown(cell: Any, formula: object) -> str:
    if cell.value is None:
        return "" if formula is None or cell.data_type == "str" else str(formula)
    said = f"{cell.value:.10f}".rstrip("0").rstrip(".") if isinstance(cell.value, float) else str(cell.value)
    return f"~~{said}~~" if cell.has_style and cell.font.strike and said.strip() else said
