"""Walks a document's lines once, and gives each to a rule or to the passages left out."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from bot.documents.findings import LeftOut, Line, Note, left_out, quoted
from bot.documents.rulesets.labels import Label, labels_of, state_on
from bot.documents.rulesets.plain_text import after_gap, is_divider
from bot.documents.rulesets.rule_starts import RuleStarts
from bot.documents.rulesets.sections import VOID, Section, section_of

_BOLD_LINE = re.compile(r"(\*\*|__)[^*_.!?]{1,60}\1$")
_WORD = re.compile(r"[^\W\d_]+")
_PLAIN_LEVEL = 7  # of a heading without markup


@dataclass
class Entry:
    """A rule as it stands in the document."""

    index: int
    line: Line
    label: Label
    section: Section
    state: str
    body: list[Line] = field(default_factory=list)
    worded: bool = False
    ruled: bool = False  # its wording has a divider


class Reading(NamedTuple):
    entries: list[Entry]
    left_out: list[LeftOut]
    notes: list[Note]
    unexplained: Sequence[Line] = ()  # left out, and under no heading such as "Change Log" that says why


class Outline:
    def __init__(self, lines: list[Line]) -> None:
        self.entries: list[Entry] = []
        self.left_out: list[LeftOut] = []
        self._lines = lines
        self._sections = {
            index: section
            for index, line in enumerate(lines)
            if line.text and (section := section_of(line, after_gap(self._lines, index)))
        }
        found = {index: label for index, label in labels_of(lines).items() if index not in self._sections}
        self._labels = {index: label for index, label in found.items() if not lines[index].code}
        self._starts = RuleStarts(lines, self._labels, self._sections)
        self.notes: list[Note] = self._starts.notes
        self._divider = self._usual_divider()
        self._last_label = max((index for index, label in self._labels.items() if label.firm), default=0)
        self._last_divider = max((index for index, line in enumerate(lines) if is_divider(line)), default=0)
        self._last_large = max(
            (i for i, label in self._labels.items() if label.firm and not label.small), default=0
        )
        self._last_use = {label.number: index for index, label in self._labels.items()}
        self._unexplained: list[Line] = []
        self._open: Entry | None = None
        self._loose: list[Line] = []
        self._contents: set[str] = set()
        self._section: Section = ""
        self._mutability: Section = ""
        self._section_level = self._mutability_level = self._outer_level = 0
        for index, line in enumerate(lines):
            self._take(index, line)
        self._set_aside()
        self.notes += [
            Note(lines[index].at, f"{quoted(lines[index].text)} is in a code block or comment, not a rule.")
            for index, label in found.items()
            if lines[index].code and self._starts.hidden_by_code(label)
        ]
        self._drop_index()
        self.reading = Reading(self.entries, self.left_out, self.notes, self._unexplained)

    def _drop_index(self) -> None:
        """An opening list of titles, each of which comes again with its rule, is a table of contents."""
        last = {entry.label.number: entry for entry in self.entries}
        listed = list(takewhile(lambda entry: _points_to(entry, last[entry.label.number]), self.entries))
        if not listed or any(line.text.endswith(".") for entry in listed[:-1] for line in entry.body):
            return
        end = listed[-1].index + len(listed[-1].body)
        if sum(listed[0].index <= index <= end for index in self._labels) > 1:
            self.left_out += left_out(line for entry in listed for line in (entry.line, *entry.body))
            del self.entries[: len(listed)]

    def _take(self, index: int, line: Line) -> None:
        rule = self._open
        if rule and not rule.state and (state := self._own_state(index, rule)):
            rule.state = state
        elif index in self._sections and not (rule and self._is_wording(index, rule)):
            self._enter(self._sections[index], line)
        elif index in self._labels and self._begins(index):
            self._set_aside()
            label = self._labels[index]
            section = self._section if self._section in VOID else self._mutability
            self._open = Entry(index, line, label, section, label.state, worded=bool(label.rest))
            self.entries.append(self._open)
        elif self._is_topic(index, line):
            self._enter("", line)
        elif rule and not self._ends_rule(index, line):
            rule.body.append(line)
            rule.ruled |= rule.worded and is_divider(line) and len(rule.body) > 1
            rule.worded |= bool(line.text) and not is_divider(line)
        else:
            self._open = None
            self._loose.append(line)
            if self._section not in ("contents", "other", "players", *VOID):
                self._unexplained.append(line)

    def _begins(self, index: int) -> bool:
        rule = self._open.index if self._open else None
        if self._section == "contents":
            number = self._labels[index].number
            lists_rules = self._contents or self._last_use[number] > index or self._labels[index].small
            if number not in self._contents and lists_rules:
                self._contents.add(number)
                return False
            self._section = ""
        last = self.entries[-1] if self.entries else None
        # After a section's rules in the hundreds, a list from 1 is one of footnotes or the like.
        spent = last and not last.label.small and last.section == self._section
        return self._section != "other" and self._starts.begins(index, rule, "" if spent else self._section)

    def _own_state(self, index: int, rule: Entry) -> str:
        line = self._lines[index]
        if line.code or (rule.worded and not (index - rule.index <= 3 and ":" in line.text.rstrip(":"))):
            return ""
        return state_on(line)

    def _is_wording(self, index: int, rule: Entry) -> bool:
        """A rule may have a title or a sub-heading such as "Players"."""
        line, section = self._lines[index], self._sections[index]
        if line.heading > rule.line.heading > 0:
            return True
        if section.endswith("mutable") or section in VOID:
            below = self._lines[index + 1 : index + 2]
            between = index == rule.index + 1 and any(other.text and not is_divider(other) for other in below)
            return between and not line.heading and index + 1 not in self._labels
        introduces = line.text.rstrip("*_").endswith(":") and index < self._last_label
        return not rule.worded or (not line.heading and (introduces or index == rule.index + 1))

    def _enter(self, section: Section, line: Line) -> None:
        level = line.heading or _PLAIN_LEVEL
        self._open = None
        self._starts.new_section()
        self._outer_level = max(self._outer_level, line.heading)
        if section.endswith("mutable"):
            self._set_aside()
            self._mutability, self._mutability_level = section, level
        else:
            self._loose.append(line)
            if line.heading and level <= self._mutability_level < _PLAIN_LEVEL:
                self._mutability = ""
        if section or level <= self._section_level or self._section in ("other", "contents"):
            self._section, self._section_level = section, level

    def _is_topic(self, index: int, line: Line) -> bool:
        rule = self._open
        if not rule:
            return bool(line.heading)
        if not line.heading:
            return rule.worded and bool(_BOLD_LINE.match(line.text)) and self._leads_on(index)
        if not rule.worded:
            return False
        if rule.line.heading:
            return line.heading <= rule.line.heading
        return line.heading <= self._outer_level or self._leads_on(index)

    def _leads_on(self, index: int) -> bool:
        """Whether a rule or a section comes straight after."""
        for following in range(index + 1, min(index + 6, len(self._lines))):
            line = self._lines[following]
            if line.text and not is_divider(line):
                label = self._labels.get(following)
                return following in self._sections or bool(label and label.firm and not label.small)
        return False

    def _ends_rule(self, index: int, line: Line) -> bool:
        """Where dividers part the rules, another kind of divider opens a section, and the last a footer."""
        if not is_divider(line) or not (self._open and self._open.worded):
            return False
        above = self._lines[index - 1]
        if (
            above.heading
            and not above.text.startswith("#")
            and above.at == line.at - 1
            and not above.paragraph
        ):
            return False  # an underline
        if not self._divider:
            return self._opens_footer(index, self._open)
        mark = line.text.strip()
        return index > self._last_label or (mark[0] != self._divider and len(mark) > 20)

    def _opens_footer(self, index: int, rule: Entry) -> bool:
        """A divider under the last rule does, unless it is one of several that draw a table."""
        if index < (self._last_label if rule.label.small else self._last_large):
            return False
        above = [line.text for line in self._lines[max(index - 3, 0) : index] if line.text]
        finished = bool(above) and above[-1].endswith((".", ".)"))
        if not after_gap(self._lines, index) or not (finished or index == self._last_divider):
            return False
        return not rule.ruled

    def _usual_divider(self) -> str:
        marks: Counter[str] = Counter()
        large = [index for index, label in self._labels.items() if label.firm and not label.small]
        rules = len({self._labels[index].number for index in large})  # a table of contents repeats them
        for index in large:
            before = self._lines[max(index - 3, 0) : index]
            above = next((line for line in reversed(before) if line.text), None)
            if above and is_divider(above):
                marks[above.text.strip()[0]] += 1
        return next((mark for mark, times in marks.items() if times > max(rules / 2, 1)), "")

    def _set_aside(self) -> None:
        self.left_out += left_out(self._loose)
        self._loose = []


def _points_to(item: Entry, rule: Entry) -> bool:
    if item is rule or rule.section in VOID:
        return False
    title = _WORD.findall(item.label.rest.partition("](")[0].lower())
    opening = " ".join([rule.label.rest, *(line.text for line in rule.body[:4])])[:500]
    return not item.label.rest.endswith(".") and {*title} <= {*_WORD.findall(opening.lower())}
