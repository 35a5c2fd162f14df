"""A roster in phrases, such as `Ana: 42 points, 2 farms`, as the cells of a table."""

import re
from collections.abc import Mapping

from bot.documents.rosters.words import STATUSES, bare_words

Cells = dict[str, str]  # by their columns' titles

_LONGEST = 300
_AFTER_NAME = (":", " (", " - ", " – ", " — ", ",")
_BETWEEN = re.compile(r",(?!\d{3})|[;()]| and | [-–—] ")
_NUMBER = r"(?P<number>[-+−–]?\d[\d,.]*+)"
_UNIT = r"(?P<unit>[^\W\d_]++(?: [^\W\d_]++)?)"
_AMOUNTS = (re.compile(rf"{_NUMBER} ?{_UNIT}"), re.compile(rf"{_UNIT}(?: ?[:=] ?| ){_NUMBER}"))
_POINTS = {"point", "points", "pt", "pts", "score"}


def described(lines: Mapping[int, str]) -> dict[int, Cells]:
    """The lines that describe a player. None, unless one says more than a name and a score."""
    found = {at: cells for at, line in lines.items() if (cells := _cells(line))}
    scored = [cells for cells in found.values() if "points" in cells]
    # "Updated: 3 May" has the same shape, but counts what no player has.
    shared = {_stem(title) for cells in scored or found.values() for title in cells} - {"name", "remark"}
    found = {at: c for at, c in found.items() if shared & {*map(_stem, c)} or _has_handle(c)}
    counted = any({*cells} - {"name", "points", "status", "remarks"} for cells in found.values())
    worded = any("points" in c and ("status" in c or _has_handle(c)) for c in found.values())
    worded |= any("remarks" in cells and "point" in lines[at].lower() for at, cells in found.items())
    if not (counted or worded) or (not scored and 2 * len(found) < len(lines)):
        return {}
    plural = _plurals([*found.values()])
    return {at: {plural.get(title, title): said for title, said in found[at].items()} for at in found}


def _cells(line: str) -> Cells:
    line = " ".join(line.replace("\t", ", ").replace('"', "" if line.startswith('"') else '"').split())
    separator = min((each for each in _AFTER_NAME[:-1] if each in line), key=line.index, default=",")
    name, _, rest = line.partition(separator)
    if "," in name and any(map(str.isdigit, name.partition(",")[2])):
        name, _, rest = line.partition(",")
    cells = {"name": name}
    for part in filter(
        None, map(str.strip, _BETWEEN.split(rest.rstrip(".")) if len(line) < _LONGEST else ())
    ):
        title, said = _cell(part)
        if title in cells and title not in ("remarks", "status"):
            return {}
        cells[title] = f"{cells[title]} ({said})" if title in cells else said
    return cells if {*cells} - {"name", "remarks"} or _has_handle(cells) else {}


def _cell(part: str) -> tuple[str, str]:
    if found := next(filter(None, (pattern.fullmatch(part) for pattern in _AMOUNTS)), None):
        unit = found["unit"].lower()
        return "points" if unit in _POINTS else unit, found["number"]
    if re.fullmatch(_NUMBER, part):
        return "points", part
    return "status" if bare_words(part) in STATUSES else "remarks", part


def _has_handle(cells: Cells) -> bool:
    return cells.get("remarks", "").startswith("@")


def _stem(title: str) -> str:
    return title.removesuffix("s")


def _plurals(players: list[Cells]) -> dict[str, str]:
    """A counter is titled in the plural: "1 farm" counts farms. "1 gold" and "2 fish" stay as they are."""
    titles = {title for cells in players for title in cells} - {"name", "points", "status", "remarks"}
    many = {title for cells in players for title, said in cells.items() if said != "1"}
    return {
        title: f"{title}s"
        for title in titles
        if f"{title}s" in titles or (title not in many and not title.endswith(("s", "d")))
    }
