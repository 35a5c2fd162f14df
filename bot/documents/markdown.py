"""What markdown-it-py finds in a text. Wording is kept as written, so only the structure is taken."""

import re
from dataclasses import dataclass, field

from markdown_it import MarkdownIt
from markdown_it.token import Token

# Quotes are left off because their lazy lines cost the square of their number.
RULEBOOK_MARK = "<!-- pickaxe rulebook 1 -->"  # in an export, the roster is above it and the rules below

_BLOCKS = MarkdownIt("zero").enable(["code", "fence", "hr", "list", "heading", "lheading"]).disable("inline")
_INLINE = MarkdownIt("zero").enable(["link", "image", "emphasis"])
_FENCE = re.compile(r"```|~~~")
_LONGEST_INLINE = 1_000
_MOST_LINKS = 10


@dataclass
class Structure:
    """Each is by a line's index."""

    headings: dict[int, int] = field(default_factory=dict)  # the level of one that starts with "#"
    underlined: set[int] = field(default_factory=set)
    code: set[int] = field(default_factory=set)  # comments too
    numbers: dict[int, int] = field(default_factory=dict)  # as shown, in a list that says "1." throughout


def structure_of(lines: list[str]) -> Structure:
    found = Structure()
    lists: list[list[Token]] = []
    for token in _tokens(lines):
        start, end = token.map or (0, 0)
        if token.type == "heading_open" and token.markup.startswith("#"):
            if lines[start].lstrip().startswith("#") and lines[start].strip("# "):
                found.headings[start] = len(token.markup)
        elif token.type == "heading_open" and end - start == 2:
            found.underlined.add(start)
        elif token.type == "fence" and _is_closed(token):
            found.code.update(range(start, end))
        elif token.type == "ordered_list_open":
            lists.append([])
        elif token.type == "list_item_open" and token.info:
            lists[-1].append(token)
        elif token.type == "ordered_list_close":
            items = lists.pop()
            if all(item.info == "1" for item in items):
                found.numbers |= {item.map[0]: shown for shown, item in enumerate(items, 1) if item.map}
    found.code |= _commented(lines, found.code)
    return found


def unlinked(line: str) -> str:
    """A line without its bold marks, its pictures and the addresses of its links."""
    if len(line) > _LONGEST_INLINE or line.count("[") > _MOST_LINKS or not ("](" in line or "**" in line):
        return line
    tokens = _INLINE.parseInline(line)[0].children or []
    return "".join(t.content if t.type == "text" else t.markup.replace("**", "") for t in tokens)


def _commented(lines: list[str], code: set[int]) -> set[int]:
    """The library's HTML blocks are left off, since one would hide the heading on its next line."""
    inside: set[int] = set()
    start = None
    for index, line in enumerate(lines):
        if start is None and line.startswith("<!--") and index not in code:
            start = index
        if start is not None and "-->" in line:
            inside.update(range(start, index + 1))
            start = None
    return inside


def _tokens(lines: list[str]) -> list[Token]:
    """A fence that never closes is ordinary text, or it would swallow every rule after it."""
    tokens = _BLOCKS.parse("\n".join(lines) + "\n")
    last = tokens[-1] if tokens else None
    if last and last.map and last.type == "fence" and not _is_closed(last):
        rest = [_FENCE.sub("text", line) for line in lines[last.map[0] :]]
        return _BLOCKS.parse("\n".join(lines[: last.map[0]] + rest) + "\n")
    return tokens


def _is_closed(fence: Token) -> bool:
    start, end = fence.map or (0, 0)
    return fence.content.count("\n") == end - start - 2
