"""The readings that the Scribe should check."""

import re
from collections.abc import Iterator

from bot.documents.findings import Note, quoted
from bot.documents.rulesets.outline import Entry
from engine.words import count

_BURIED_NUMBER = re.compile(r"(?:^[^\w\n]{1,6}|\s)(?:Rule )?(\d{3,6})[a-z]?[.:)]\W{1,4}[A-Z]", re.M)
_CITES = re.compile(r"\b[a-z]+\s$|[Rr]ules?\s$|,\s$")
_TITLE = re.compile(r"[A-Z][\w&' ]{2,40}")
_RANGE = re.compile(r"\b\d{1,6} ?(?:[-–]|to|through) ?\d{1,6}\s(?:\(|are\s)immutable")


def about_rule(entry: Entry, text: str) -> Iterator[Note]:
    number, at = entry.label.number, entry.line.at
    if entry.state and entry.section and entry.state != entry.section:
        why = f"rule {number} is marked {entry.state} among the {entry.section} rules. The mark won."
        yield Note(at, why)
    before, _, last = text.rpartition("\n\n")
    if before.rstrip().endswith(".") and _TITLE.fullmatch(last):
        yield Note(at, f"rule {number} ends with {quoted(last)}, which may be a heading. It was kept.")


def swallowed(entry: Entry, text: str, values: set[int]) -> Iterator[Note]:
    """A missing rule may hide behind an emoji or a heading, or in a paste that lost its line breaks."""
    for found in _BURIED_NUMBER.finditer(text):
        value = int(found[1])
        cited = _CITES.search(text[max(found.start() - 12, 0) : found.start() + 1])
        if value not in values and (value == entry.label.value + 1 or value + 1 in values) and not cited:
            advice = f"If that is rule {value}, start a line with it."
            yield Note(entry.line.at, f"rule {entry.label.number} has “{value}” in its text. {advice}")
            return


def about_mutability(worded: list[tuple[Entry, str]]) -> Iterator[Note]:
    """`worded` has the rules in force."""
    entries = [entry for entry, _ in worded]
    unmarked = [entry for entry in entries if not entry.state and not entry.section]
    if len(unmarked) == len(entries):
        why = "nothing says which rules are immutable, so all are mutable."
        advice = "Add the headings “Immutable Rules” and “Mutable Rules”"
        ranged = next((entry for entry, text in worded if _RANGE.search(text)), None)
        hint = f", by the ranges that rule {ranged.label.number} gives" if ranged else ""
        yield Note(0, f"{why} {advice}{hint}.")
    elif unmarked and not any(entry.state == "immutable" for entry in entries):
        first = unmarked[0]
        others = f" The same goes for {count(len(unmarked) - 1, 'other')}." if unmarked[1:] else ""
        why = f"nothing says if rule {first.label.number} is immutable, so it is not.{others}"
        yield Note(first.line.at, why)
    elif all((entry.state or entry.section) == "immutable" for entry in entries):
        yield Note(0, "no rule is mutable. If some should be, put a “Mutable Rules” heading above them.")
