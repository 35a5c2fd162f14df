"""The lines of plain text or Markdown, with headings and code blocks marked."""

import re

from bot.documents.files import evenly_spaced
from bot.documents.findings import Line
from bot.documents.markdown import structure_of

_TIGHT_HASHES = re.compile(r" {0,3}(#{2,6})\w")  # not Markdown, but meant as it
_WIKI_HEADING = re.compile(r"(={2,6}+)[^=]++\1$")
_ANCHOR = re.compile(
    r"^(#++ |)<a (?:name|id)=[^<>]*+></a> ?"
)  # a link's target, which Markdown does not show
_UNDERLINE = re.compile(r" {0,3}(?:={3,}+|-{3,}+|~{4,}+)$")
_DIVIDER = re.compile(r"\s*+(?:\*|(?:[-=_*~#+–—─═•·] *+){3,}+)$")


def is_divider(line: Line) -> bool:
    return not line.code and bool(_DIVIDER.match(line.text))


def after_gap(lines: list[Line], index: int) -> bool:
    above = lines[index - 1]
    return not index or not above.text or bool(above.heading) or is_divider(above)


def lines_of(text: str) -> list[Line]:
    lines = [Line(at, words.rstrip()) for at, words in enumerate(evenly_spaced(text).split("\n"), 1)]
    edge = Line(0, "")
    underlines = {
        after.at: 1 if "=" in after.text else 2 if "-" in after.text else 3
        for before, line, after in zip([edge, *lines], lines, lines[1:], strict=False)
        if (not before.text or is_divider(before)) and _underlines(after.text, line)
    }
    # To Markdown, an underline of tildes would open a code block.
    found = structure_of(["" if line.at in underlines else line.text for line in lines])
    for index, line in enumerate(lines):
        line.code, line.number = index in found.code, found.numbers.get(index, 0)
        if not line.code:
            line.text = _ANCHOR.sub(r"\1", line.text)
            other = _TIGHT_HASHES.match(line.text) or _WIKI_HEADING.match(line.text)
            level = len(other[1]) if other else underlines.get(line.at + 1, 0)
            line.heading = found.headings.get(index, level)
    return lines


def _underlines(below: str, line: Line) -> bool:
    """Plain text is stricter than Markdown: a long row of dashes, or one under a sentence, divides."""
    text = line.text
    if not text or not _UNDERLINE.match(below) or is_divider(line):
        return False
    if "~" in below or (len(below) == len(text) and not text.endswith(".")):
        return 0 <= len(below) - len(text) <= 2
    title = len(text) <= 70 and text[-1] not in '.!?"”)' and not text.lstrip().startswith(("- ", "* "))
    return title and len(below) <= len(text) + 10
