"""Rules that each begin with `number: 101` and the like between two rows of dashes."""

import re
from typing import NamedTuple

from bot.documents.findings import LeftOut, Line, Unreadable, left_out, quoted
from bot.documents.rulesets.labels import NO, YES, given_label
from bot.documents.rulesets.outline import Entry, Reading
from bot.documents.rulesets.sections import Section

_FIELD = re.compile(r"([A-Za-z][\w -]{0,30}+):(?:\s++(.*+))?")
_NUMBER_KEYS = ("number", "rule", "rule_number", "rule number", "num", "id")
_NUMBER = re.compile(r"(?:rule[ _-]?)?(-?[0-9]{1,6}[a-z]{0,2})")
_STATE_KEYS = ("mutability", "type", "status", "state", "kind", "category")
_STANDINGS: dict[str, Section] = {
    **dict.fromkeys(("repealed", "retired", "superseded"), "repealed"),
    **dict.fromkeys(("rejected", "failed", "defeated", "withdrawn"), "rejected"),
    **dict.fromkeys(("proposed", "pending", "draft"), "other"),
}
_MOST_LINES = 60


class FrontMatter(NamedTuple):
    end: int  # the index of the line after it
    number: str = ""
    title: str = ""
    state: str = ""  # "mutable", "immutable" or nothing
    standing: Section = ""  # nothing, if the rule is in force
    unused: tuple[Line, ...] = ()


def front_matter_at(lines: list[Line], start: int) -> FrontMatter | None:
    block = lines[start : start + _MOST_LINES]
    if len(block) < 3 or block[0].text != "---" or block[0].code or not _FIELD.fullmatch(block[1].text):
        return None
    end = next((index for index, line in enumerate(block) if index and line.text == "---"), 0)
    inside = block[1:end]
    if not end or not all(_FIELD.fullmatch(line.text) or line.text[:1] in " -#" for line in inside):
        return None
    matter = FrontMatter(start + end + 1)
    for line in inside:
        matter = _with_field(matter, line)
    return matter


def _with_field(matter: FrontMatter, line: Line) -> FrontMatter:
    found = _FIELD.fullmatch(line.text)
    key, written = (found[1].lower(), (found[2] or "").strip("\"'")) if found else ("", "")
    said = written.lower()
    if key in _NUMBER_KEYS and not matter.number:
        if number := _NUMBER.fullmatch(said):
            return matter._replace(number=number[1])
        if key == "number":
            raise Unreadable(f"{quoted(line.text)} needs a whole number, such as 101 or 212a.", line.at)
    if key in ("title", "name") and not matter.title:
        return matter._replace(title=written)
    if key in ("mutable", "immutable") and said in (*YES, *NO):
        return matter._replace(state="mutable" if (key == "mutable") == (said in YES) else "immutable")
    if key in _STATE_KEYS and said in ("mutable", "immutable"):
        return matter._replace(state=said)
    if standing := _STANDINGS.get(said if key in _STATE_KEYS else key if said in YES else ""):
        return matter._replace(standing=standing)
    return matter._replace(unused=(*matter.unused, line))


def joined(lines: list[Line]) -> Reading | None:
    """Files of one rule each, put end to end. None if no front matter gives a number."""
    starts: dict[int, FrontMatter] = {}
    index = 0
    while index < len(lines):
        if matter := front_matter_at(lines, index):
            starts[index] = matter
        index = matter.end if matter else index + 1
    if not any(matter.number for matter in starts.values()):
        return None
    entries: list[Entry] = []
    omitted: list[LeftOut] = left_out(lines[: min(starts)])
    for (start, matter), end in zip(starts.items(), [*list(starts)[1:], len(lines)], strict=True):
        if not matter.number or matter.standing == "other":
            omitted += left_out(lines[start:end])
            continue
        label = given_label(matter.number, matter.state, matter.title)
        entries.append(
            Entry(start, lines[start], label, matter.standing, label.state, lines[matter.end : end])
        )
        omitted += left_out(matter.unused)
    return Reading(entries, omitted, [])
