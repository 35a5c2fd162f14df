"""Turns mechanics as people type them in a chat into the YAML that they meant, which is what gets stored."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager

from engine.basics import Refused
from engine.nomic.mechanics import limits
from engine.nomic.mechanics.document import mistake

_AS_TYPED_IN_CHAT = str.maketrans({"“": '"', "”": '"', "‘": "'", "’": "'", "\xa0": " ", "\t": "  "})
_FENCE = re.compile(r"(```|`)(?:ya?ml\b)?(.*)\1", re.DOTALL)
_QUOTED = r"""'(?:[^']|'')*'?|"(?:[^"\\]|\\[\s\S])*"?"""
_PIECE = re.compile(
    rf"(?<![\w])(?:{_QUOTED})|(?<!\S)#[^\n]*"
    r"|: +[|>][-+]?\n(?P<indent> +).*(?:\n(?P=indent).*)*"  # a block of text
    r"|(?P<key>[A-Za-z_][\w.]*):(?P<gap> *)(?=[^\s|>])|[\w.]+|[\s\S]"
)
_PART_OF_A_VALUE = re.compile(r"""(?<![\w'"])(?:'[^'\n]*'|"[^"\n]*")| #|.""")
_PROSE_KEYS = ("announce", "tell", "label", "forbid")
_BLANK = re.compile(r"\{[^{}:]+\}")
_NUMBER_SIGN = re.compile(r" #(?:\S| [0-9])")  # in prose, as in "You are #1", it starts no comment
_KEY = re.compile(r"[a-z_]:[ {\[]")
_CLOSERS = {"(": ")", "[": "]", "{": "}"}
_NAMES_THEN_A_SECTION = re.compile(r"([\w.]++)[,;] *+(?=[a-z_]++: )")
_LATER_LINE = re.compile(r"^Mechanics, line (?!1\b)[0-9]+(?:, column [0-9]+)?")
_NEXT_SECTION = re.compile(r"[ ,;]*(?=[a-z_]+: )")


def plain_typing(text: str) -> str:
    """Undoes what chat clients do to code."""
    fenced = _FENCE.fullmatch(text.strip())
    return (fenced[2] if fenced else text).translate(_AS_TYPED_IN_CHAT).replace("\r\n", "\n").strip()


def tidied(source: str) -> str:
    source = plain_typing(source)
    return source if len(source) > limits.SOURCE_LENGTH else "".join(_mended(source))


@contextmanager
def placed_as_typed(typed: str) -> Iterator[None]:
    """A mistake in what was typed on one line is on line 1, whatever breaks `tidied` has added."""
    try:
        yield
    except Refused as refused:
        reason = _LATER_LINE.sub("Mechanics, line 1", refused.refusal.reason)
        if "\n" in plain_typing(typed) or not typed or reason == refused.refusal.reason:
            raise
        raise Refused(reason, refused.refusal.rule) from None


def _mended(source: str) -> Iterator[str]:
    """Adds the quotes, spaces after colons and breaks between sections that YAML needs and people forget."""
    position, brackets, one_line = 0, "", "\n" not in source
    while piece := _PIECE.match(source, position):
        position, words = piece.end(), piece[0]
        if piece["key"] and (piece["gap"] or brackets.endswith("{")):
            value, balanced = _plain_value(source, position, bool(brackets), piece["key"] in _PROSE_KEYS)
            if one_line and not brackets and (names := _NAMES_THEN_A_SECTION.match(value)):
                position += names.end()
                yield f"{words}{names[1]}\n"
                continue
            position += len(value)
            if (balanced and _needs_quotes(value, bool(brackets))) or _cut_short(piece["key"], value):
                value = json.dumps(value, ensure_ascii=False)
            words = f"{piece['key']}:{piece['gap'] or ' '}{value}"
        elif one_line and words.startswith("#") and _KEY.search(words):
            mistake(
                f"Mechanics, line 1, column {piece.start() + 1}",
                "this is all on one line, so everything after the # would be ignored as a comment. Take the "
                "comment out, or put the line breaks back. Text that holds a # needs quotes.",
            )
        elif words in ("{", "["):
            brackets += words
        elif words in ("}", "]"):
            brackets = brackets[:-1]
            if one_line and not brackets and (gap := _NEXT_SECTION.match(source, position)):
                position, words = gap.end(), words + "\n"
        yield words


def _plain_value(source: str, start: int, in_brackets: bool, prose: bool) -> tuple[str, bool]:
    """The unquoted value that starts here, which no comma in ( ) ends, and whether its brackets pair up."""
    if source[start] in "['\"#" or (source[start] == "{" and not (prose and _BLANK.match(source, start))):
        return "", True
    end, opened, is_paired = start, "", True
    while part := _PART_OF_A_VALUE.match(source, end):
        if part[0] == " #" and not (prose and _NUMBER_SIGN.match(source, end)):
            break
        if in_brackets and not opened and part[0] in (",", "]", "}"):
            break
        if part[0] in _CLOSERS.values() and not opened.endswith(part[0]):
            is_paired = False
        opened = opened[:-1] if part[0] in _CLOSERS.values() else opened + _CLOSERS.get(part[0], "")
        end = part.end()
    return source[start:end].rstrip(), is_paired and not opened


def _cut_short(key: str, value: str) -> bool:
    return key in _PROSE_KEYS and (" #" in value or value.startswith("{"))


def _needs_quotes(value: str, in_brackets: bool) -> bool:
    negated = re.match(r"! ?[a-z(]", value)
    return bool(negated or ": " in value.partition("?")[2] or (in_brackets and re.search(r"[,?\[{]", value)))
