"""The lines of plain text or Markdown, with headings and code blocks marked."""

import re

from bot.documents.files import evenly_spaced
from bot.documents.findings import Line

_FENCE = re.compile(r"\s*+(`{3,}+(?!.*`)|~{3,}+(?!.*~))")
_HASHES = re.compile(r" {0,3}(?:(#{1,6})\s+\S|(#{2,6})\w)")
_WIKI_HEADING = re.compile(r"(={2,6}+)[^=]++\1$")
_UNDERLINE = re.compile(r" {0,3}(?:={3,}|-{3,})$")
_DIVIDER = re.compile(r"\s*+(?:\*|(?:[-=_*~#+–—─═•·] *+){3,}+)$")


def is_divider(line: Line) -> bool:
    return not line.code and bool(_DIVIDER.match(line.text))


def after_gap(lines: list[Line], index: int) -> bool:
    above = lines[index - 1]
    return not index or not above.text or bool(above.heading) or is_divider(above)


def lines_of(text: str) -> list[Line]:
    lines = [Line(at, words.rstrip()) for at, words in enumerate(evenly_spaced(text).split("\n"), 1)]
    _mark_code(lines)
    edge = Line(0, "")
    for before, line, after in zip([edge, *lines], lines, [*lines[1:], edge], strict=False):
        if line.code or not line.text or is_divider(line):
            continue
        if found := _HASHES.match(line.text) or _WIKI_HEADING.match(line.text):
            line.heading = len(found[found.lastindex or 1])
        elif (not before.text or is_divider(before)) and _underlines(after.text, line.text):
            line.heading = 1 if "=" in after.text else 2
    return lines


def _underlines(below: str, text: str) -> bool:
    """A long row of dashes, or one under a sentence, divides and does not underline."""
    title = len(text) <= 70 and text[-1] not in '.!?"”)' and not text.lstrip().startswith(("- ", "* "))
    return title and bool(_UNDERLINE.match(below)) and len(below) <= len(text) + 10


def _mark_code(lines: list[Line]) -> None:
    """A fence that never closes is ordinary text, or it would swallow every rule after it."""
    fence, start = "", 0
    for index, line in enumerate(lines):
        found = _FENCE.match(line.text)
        if found and not fence:
            fence, start = found[1], index
        elif found and found[1].startswith(fence) and found.end() == len(line.text):
            fence = ""
            for inside in lines[start : index + 1]:
                inside.code = True
