"""Word's automatic numbers. A file holds only the recipe for them, so they are counted again here."""

import re
from xml.etree.ElementTree import Element

from msgspec import Struct

from bot.documents.list_marks import list_mark, number_or

_STYLES = {"decimalZero": "01", "lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i", "upperRoman": "I"}
_PLACE = re.compile(r"%([1-9])")
_LEVELS = range(9)
_LONGEST_INHERITANCE = 20


def value(element: Element | None, path: str) -> str | None:
    found = None if element is None else element.find(path)
    return None if found is None else found.get("val", "")


class _Level(Struct, frozen=True):
    start: int
    format: str
    pattern: str
    style: str | None
    restarts: bool


class _List(Struct):
    series: str  # lists of one series count on from each other
    levels: dict[int, _Level]
    restart_at: dict[int, int]


class _Style(Struct, frozen=True):
    parent: str | None
    heading: int
    list_id: str | None
    depth: str | None


class Numbering:
    """Give it each paragraph's properties in order."""

    def __init__(self, numbering: Element, styles: Element) -> None:
        self._styles = {style.get("styleId"): _style(style) for style in styles.iterfind("style")}
        recipes = {recipe.get("abstractNumId", ""): recipe for recipe in numbering.iterfind("abstractNum")}
        levels = {key: _levels(recipe, "lvl") for key, recipe in recipes.items()}
        owners = {value(recipe, "styleLink"): key for key, recipe in recipes.items()}
        links = {key: owners.get(value(recipe, "numStyleLink") or "", key) for key, recipe in recipes.items()}
        self._lists: dict[str | None, _List] = {}
        for entry in numbering.iterfind("num"):
            series = links.get(value(entry, "abstractNumId") or "", "")
            restarts = {
                number_or(override.get("ilvl"), 0): number_or(start, 1)
                for override in entry.iterfind("lvlOverride")
                if (start := value(override, "startOverride") or value(override, "lvl/start"))
            }
            own = levels.get(series, {}) | _levels(entry, "lvlOverride/lvl")
            self._lists[entry.get("numId", "")] = _List(series, own, restarts)
        self._counts: dict[str, dict[int, int]] = {}

    def heading(self, properties: Element | None) -> int:
        return next((style.heading for style in self._inherited(properties) if style.heading), 0)

    def mark(self, properties: Element | None) -> str:
        """What Word shows before this paragraph, with its indent."""
        styles = self._inherited(properties)
        ids = [value(properties, "numPr/numId"), *(style.list_id for style in styles)]
        chosen = self._lists.get(next(filter(None, ids), None))
        if chosen is None:
            return ""
        name = value(properties, "pStyle")
        linked = (str(depth) for depth, level in chosen.levels.items() if name and level.style == name)
        depths = [value(properties, "numPr/ilvl"), *linked, *(style.depth for style in styles)]
        depth = number_or(next(filter(None, depths), None), 0)
        if depth not in chosen.levels:
            return ""
        mark = self._count(chosen, depth)
        return f"{'  ' * depth}{mark} " if mark else ""

    def _count(self, chosen: _List, depth: int) -> str:
        level = chosen.levels[depth]
        counts = self._counts.setdefault(chosen.series, {})
        counts[depth] = chosen.restart_at.pop(depth, counts.get(depth, level.start - 1) + 1)
        for deeper, other in chosen.levels.items():
            if deeper > depth and other.restarts:
                counts.pop(deeper, None)

        def place(found: re.Match[str]) -> str:
            index = int(found[1]) - 1
            source = chosen.levels.get(index, level)
            number = list_mark(counts.get(index, source.start), _STYLES.get(source.format, "1"))
            return "" if source.format == "none" else number

        return "-" if level.format == "bullet" else _PLACE.sub(place, level.pattern)

    def _inherited(self, properties: Element | None) -> list[_Style]:
        chain: list[_Style] = []
        name = value(properties, "pStyle")
        while name and name in self._styles and len(chain) < _LONGEST_INHERITANCE:
            chain.append(self._styles[name])
            name = chain[-1].parent
        return chain


def _style(style: Element) -> _Style:
    name = (value(style, "name") or "").lower()
    level = number_or(name.removeprefix("heading "), 0) if name.startswith("heading ") else 0
    heading = 1 if name == "title" else level
    return _Style(
        value(style, "basedOn"), heading, value(style, "pPr/numPr/numId"), value(style, "pPr/numPr/ilvl")
    )


def _levels(parent: Element, path: str) -> dict[int, _Level]:
    return {
        depth: _Level(
            number_or(value(level, "start"), 0),
            value(level, "numFmt") or "decimal",
            (value(level, "lvlText") or "")[:60],
            value(level, "pStyle"),
            value(level, "lvlRestart") != "0",
        )
        for level in parent.iterfind(path)
        if (depth := number_or(level.get("ilvl"), 0)) in _LEVELS
    }
