"""The Markdown form of a rulebook that reads back exactly, whatever its rules say.

Each rule is a block quote with its punctuation escaped, so no wording can pass for a heading or another rule.
"""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from bot.documents.findings import LeftOut, Line, Unreadable, left_out, quoted
from bot.documents.markdown import RULEBOOK_MARK
from bot.documents.rulesets.state_of_play import HEADINGS, StateOfPlay, facts_of, fields_in

OPENING = RULEBOOK_MARK
CLOSING = "<!-- end of the pickaxe rulebook -->"
LINE_BREAK = "  "

_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$]|^[-+=]")
_LIST_NUMBER = re.compile(r"^(\d+)([.)])")
_INVISIBLE = re.compile(r"^\s|\s\Z|[\x00-\x1f\x7f-\x9f\u2028\u2029\ufeff]")
_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])|&#(\d{1,5});")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ufeff]")
_IMMUTABLE, _MUTABLE, _REPEALED = _SECTIONS = "## Immutable rules", "## Mutable rules", "## Repealed rules"
_AMENDED = "Made or amended in play, oldest first:"
_MECHANICS = "Mechanics:"
_CAVEAT = "⚠ "
_BETWEEN_PARTS = " | "  # a bar within a part is escaped
_MOST_FACTS = 2_000
_CODE = ">     "
_RULE = re.compile(r"### Rule (-?[0-9]{1,9}[a-z]{0,9})")


class Written(NamedTuple):
    number: str
    mutable: bool
    text: str
    mechanics: str = ""
    in_force: bool = True
    caveat: str = ""  # why its wording may not be what the bot does


class Exported(NamedTuple):
    rules: dict[int, Written]  # by line
    amended: tuple[int, ...]
    around: list[LeftOut]
    play: StateOfPlay


def escaped(line: str) -> str:
    """One line of Markdown that shows this text as it is."""
    line = _LIST_NUMBER.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", line))
    return _INVISIBLE.sub(lambda found: f"&#{ord(found[0])};", line)


def unescaped(line: str) -> str:
    return _ESCAPE.sub(lambda found: found[1] or chr(int(found[2])), line)


def code(mechanics: str) -> str:
    """Quoted and indented, so that no line of it can end the block or pass for the rulebook's marks."""
    return "\n".join(f"{_CODE}{line}".rstrip() for line in _CONTROL.sub(" ", mechanics).strip().split("\n"))


def write(rules: Iterable[Written], amended: Sequence[int] = (), play: StateOfPlay | None = None) -> str:
    """Their order is kept. `amended` runs from oldest to newest, which settles conflicts (112)."""
    blocks = [OPENING]
    if amended:
        blocks.append(f"{_AMENDED} {', '.join(map(str, amended))}")
    for name, parts in facts_of(play) if play else ():
        blocks.append(f"{name}: {_BETWEEN_PARTS.join(map(escaped, parts))}")
    section = ""
    for rule in rules:
        heading = _REPEALED if not rule.in_force else _MUTABLE if rule.mutable else _IMMUTABLE
        if heading != section:
            blocks.append(section := heading)
        blocks += [f"### Rule {rule.number}", _block_quote(rule.text)]
        if rule.mechanics:
            blocks += [_MECHANICS, code(rule.mechanics)]
        if rule.caveat:
            blocks.append(_CAVEAT + escaped(rule.caveat))
    return "\n\n".join([*blocks, CLOSING]) + "\n"


def read(text: str) -> Exported | None:
    """The rules that `write` put in this text, and what surrounds them."""
    lines = [Line(at, words.strip(" \t")) for at, words in enumerate(text.split("\n"), 1)]
    texts = [line.text for line in lines]
    if OPENING not in texts:
        return None
    start = texts.index(OPENING)
    if CLOSING not in texts[start:]:
        raise Unreadable("the exported rulebook that starts here is cut short.", start + 1)
    end = texts.index(CLOSING, start)
    inside = lines[start + 1 : end]
    recent = next((line.text for line in inside if line.text.startswith(_AMENDED)), "")
    outside = left_out(lines[:start]) + left_out(lines[end + 1 :])
    numbers = tuple(map(int, re.findall(r"-?[0-9]{1,9}", recent)))
    facts = {line.at: line for line in inside if line.text.partition(":")[0] in HEADINGS}
    rules = _rules([line for line in inside if line.text != recent and line.at not in facts])
    return Exported(rules, numbers, outside, _play([*facts.values()]))


def _play(lines: list[Line]) -> StateOfPlay:
    if len(lines) > _MOST_FACTS:
        raise Unreadable(f"at most {_MOST_FACTS:,} lines can tell of the game.", lines[_MOST_FACTS].at)
    play = StateOfPlay()
    for line in lines:
        heading, _, rest = line.text.partition(":")
        parts = [unescaped(part.strip(" ")) for part in rest.split(_BETWEEN_PARTS)]
        try:
            play = replace(play, **fields_in((heading, parts), play))
        except ValueError:
            cause = f"{quoted(line.text)} is not as it was exported. Restore that line, or remove it."
            raise Unreadable(cause, line.at) from None
    return play


def _rules(lines: list[Line]) -> dict[int, Written]:
    found: list[tuple[int, str, str, list[str], list[str]]] = []
    caveats: dict[int, str] = {}
    section, in_mechanics = _MUTABLE, False
    for line in lines:
        if line.text in _SECTIONS:
            section = line.text
        elif heading := _RULE.fullmatch(line.text):
            wording: list[str] = []
            mechanics: list[str] = []
            found.append((line.at, heading[1], section, wording, mechanics))
            in_mechanics = False
        elif found and line.text == _MECHANICS:
            in_mechanics = True
        elif found and line.text.startswith(_CAVEAT):
            caveats[found[-1][0]] = unescaped(line.text.removeprefix(_CAVEAT))
        elif in_mechanics and line.text.startswith(">"):
            mechanics.append(line.text[1:].removeprefix(_CODE[1:]))
        elif found and line.text.startswith(">"):
            wording.append(unescaped(line.text[1:].removeprefix(" ")))
        elif line.text:
            cause = f"{quoted(line.text)} is in an exported rulebook, where a rule's lines start with “>”."
            raise Unreadable(cause, line.at)
    return {
        at: Written(
            number,
            section != _IMMUTABLE,
            "\n".join(text),
            "\n".join(yaml),
            section != _REPEALED,
            caveats.get(at, ""),
        )
        for at, number, section, text, yaml in found
    }


def _block_quote(text: str) -> str:
    lines = text.split("\n")
    return "\n".join(
        f"> {escaped(line)}{LINE_BREAK if following else ''}" if line else ">"
        for line, following in zip(lines, [*lines[1:], ""], strict=True)
    )
