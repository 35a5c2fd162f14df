"""Rules that have names, or numbers that a game cannot use. They can be numbered in order."""

import re
from collections.abc import Callable, Iterator

from bot.documents.findings import Line, Note, left_out
from bot.documents.rulesets.labels import given_label, marked
from bot.documents.rulesets.outline import Entry, Reading
from bot.documents.rulesets.plain_text import after_gap, is_divider
from bot.documents.rulesets.sections import VOID, Section, section_of

_ODD_NUMBER = re.compile(
    r"""[\s#*_=]*+(?P<word>(?i:rule)\s++)?
    (?P<number>(?P<first>\d{1,6}+)(?:(?:[.\-–]\d{1,4}+){1,4}+[a-z]?|(?![dD])[A-Za-z]{1,2}+\d{1,4}+)
    |(?(word)(?:(?i:[ivxl]{1,8}+)(?=[.:*]|$)|[A-Z]{1,3}+[-.]?\d{1,4}+)|(?!)))
    (?=[.:)*_]++(?:\s|$)|\s++[^\sa-z]|$)""",
    re.X,
)
_BOLD_NAME = re.compile(r"(?:[-*•] )?(\*\*|__)[^*_]{1,80}+\1")
_BULLET = re.compile(r"[-*+•] ++")
_FIRST_IMMUTABLE, _FIRST_MUTABLE = 101, 201


def odd_numbers(lines: list[Line]) -> Iterator[tuple[int, re.Match[str]]]:
    """The lines that begin as `Rule iv`, `2K1`, `1-1` or `1.2` do, by their index."""
    for index, line in enumerate(lines):
        if not line.code and (found := _ODD_NUMBER.match(line.text)):
            wrapped = not (line.heading or line.paragraph or after_gap(lines, index))
            if not wrapped or lines[index - 1].text.endswith(tuple(".!?:")):
                yield index, found


def named_rules(lines: list[Line]) -> Reading:
    """By the first kind of beginning that gives several rules. Their numbers are still to be given."""
    odd = {index for index, _ in odd_numbers(lines)}
    levels = [line.heading for line in lines if line.heading]
    title = levels[0] if levels and levels.count(levels[0]) == 1 and levels[0] == min(levels) else 0
    kinds: list[Callable[[int, Line], object]] = [
        lambda index, line: index in odd,
        lambda index, line: line.heading not in (0, title),
        lambda index, line: _BOLD_NAME.match(line.text),
        lambda index, line: _is_plain_name(lines, index),
        lambda index, line: _BULLET.match(line.text),
    ]
    for begins in kinds:
        reading = _split(lines, begins)
        if len(reading.entries) > 1:
            return reading
    return Reading([], [], [])


def numbered_in_order(reading: Reading) -> Reading:
    """Immutable rules count from 101 and the others from 201, as a game goes on numbering them."""
    immutable = [entry for entry in reading.entries if (entry.state or entry.section) == "immutable"]
    mutable = [entry for entry in reading.entries if (entry.state or entry.section) != "immutable"]
    first_mutable = max(_FIRST_MUTABLE, _FIRST_IMMUTABLE + len(immutable))
    for entries, first in ((immutable, _FIRST_IMMUTABLE), (mutable, first_mutable)):
        for value, entry in enumerate(entries, first):
            entry.label = entry.label._replace(value=value, letter="")
    why = "the rules were numbered in order. Where one cites another, its wording was not changed."
    return reading._replace(notes=[*reading.notes, Note(0, why)])


def _is_plain_name(lines: list[Line], index: int) -> bool:
    """A few words on a line of their own, as a heading is when it is pasted without its formatting."""
    text = lines[index].text
    short = text[:1].isupper() and text[-1].isalnum() and len(text.split()) <= 6
    return short and (after_gap(lines, index) or lines[index - 1].text.endswith("."))


def _split(lines: list[Line], begins: Callable[[int, Line], object]) -> Reading:
    entries: list[Entry] = []
    loose: list[list[Line]] = [[]]
    section: Section = ""
    level = 0
    rule: Entry | None = None
    for index, line in enumerate(lines):
        named = section_of(line, after_gap(lines, index)) if line.text else ""
        if line.heading and line.heading <= level:
            section, level = "", 0
        if named and named != "players":  # a rule may well be called that
            section, level, rule = named, line.heading, None
            loose.append([] if named.endswith("mutable") else [line])
        elif not line.code and section not in (*VOID, "other") and begins(index, line):
            name = line.text.strip("#= ") if line.heading else line.text.removeprefix("- ").removeprefix("* ")
            label = given_label("0", *marked(name.strip(), titled=True))
            rule = Entry(index, line, label, section if section.endswith("mutable") else "", label.state)
            entries.append(rule)
        elif rule and not (line.heading and not 0 < rule.line.heading < line.heading):
            rule.body.append(line)
        else:
            if rule:
                loose.append([])
            rule = None
            loose[-1].append(line)
    loose += [[entry.line] for entry in entries if _is_topic(entry)]
    worded = [entry for entry in entries if not _is_topic(entry)]
    return Reading(worded, [part for passage in loose for part in left_out(passage)], [])


def _is_topic(entry: Entry) -> bool:
    """A name with nothing under it."""
    text = entry.line.text
    sentence = text.rstrip("*_").endswith(tuple(".!?")) or len(text.split()) > 8 or _BULLET.match(text)
    return not sentence and not any(line.text and not is_divider(line) for line in entry.body)
