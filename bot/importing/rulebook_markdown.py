"""The Markdown form of a rulebook that reads back exactly, whatever its rules say.

Each rule is a block quote with its punctuation escaped, so no wording can pass for a heading or another rule.
"""

import re
from collections.abc import Iterable

OPENING = "<!-- pickaxe rulebook 1 -->"
CLOSING = "<!-- end of the pickaxe rulebook -->"
LINE_BREAK = "  "

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$]|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")
_INVISIBLE = re.compile(r"^\s|\s\Z|[\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff]")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])|&#(\d{1,5});")


def escaped(line: str) -> str:
    """One line of Markdown that shows this text as it is."""
    line = _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line))
    return _INVISIBLE.sub(lambda found: f"&#{ord(found[0])};", line)


def unescaped(line: str) -> str:
    return _ESCAPE.sub(lambda found: found[1] or chr(int(found[2])), line)


def write(rules: Iterable[tuple[str, bool, str]]) -> str:
    """`rules` holds each rule's number, whether it is mutable, and its text. Their order is kept."""
    blocks = [OPENING]
    section = None
    for number, mutable, text in rules:
        if mutable != section:
            section = mutable
            blocks.append("## Mutable rules" if mutable else "## Immutable rules")
        blocks += [f"### Rule {number}", _quoted(text)]
    return "\n\n".join([*blocks, CLOSING]) + "\n"


def _quoted(text: str) -> str:
    lines = text.split("\n")
    return "\n".join(
        f"> {escaped(line)}{LINE_BREAK if following else ''}" if line else ">"
        for line, following in zip(lines, [*lines[1:], ""], strict=True)
    )
