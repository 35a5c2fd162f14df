"""The Markdown form of a rulebook that reads back exactly, whatever its rules say.

Each rule is a block quote with its punctuation escaped, so no wording can pass for a heading or another rule.
"""

import re
from collections.abc import Iterable

from bot.importing.findings import LeftOut, Line, Unreadable, left_out, quoted

OPENING = "<!-- pickaxe rulebook 1 -->"
CLOSING = "<!-- end of the pickaxe rulebook -->"
LINE_BREAK = "  "

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$]|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")
_INVISIBLE = re.compile(r"^\s|\s\Z|[\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff]")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])|&#(\d{1,5});")
_SECTIONS = {"## Immutable rules": False, "## Mutable rules": True}
_RULE = re.compile(r"### Rule (-?[0-9]{1,9}[a-z]{0,9})")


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
        blocks += [f"### Rule {number}", _block_quote(text)]
    return "\n\n".join([*blocks, CLOSING]) + "\n"


def read(text: str) -> tuple[list[tuple[str, bool, str, int]], list[LeftOut]] | None:
    """The rules that `write` put in this text, each with its line, and what surrounds them."""
    lines = [Line(at, words.strip(" \t")) for at, words in enumerate(text.split("\n"), 1)]
    texts = [line.text for line in lines]
    if OPENING not in texts:
        return None
    start = texts.index(OPENING)
    if CLOSING not in texts[start:]:
        raise Unreadable("the exported rulebook that starts here is cut short.", start + 1)
    end = texts.index(CLOSING, start)
    rules: list[tuple[str, bool, list[str], int]] = []
    mutable = True
    for line in lines[start + 1 : end]:
        if line.text in _SECTIONS:
            mutable = _SECTIONS[line.text]
        elif found := _RULE.fullmatch(line.text):
            rules.append((found[1], mutable, [], line.at))
        elif rules and line.text.startswith(">"):
            rules[-1][2].append(unescaped(line.text[1:].removeprefix(" ")))
        elif line.text:
            cause = f"{quoted(line.text)} is in an exported rulebook, where a rule's lines start with “>”."
            raise Unreadable(cause, line.at)
    around = left_out(lines[:start]) + left_out(lines[end + 1 :])
    return [(number, mutable, "\n".join(body), at) for number, mutable, body, at in rules], around


def _block_quote(text: str) -> str:
    lines = text.split("\n")
    return "\n".join(
        f"> {escaped(line)}{LINE_BREAK if following else ''}" if line else ">"
        for line, following in zip(lines, [*lines[1:], ""], strict=True)
    )
