"""Decides which numbered lines begin rules.

A ruleset numbers its rules in one style. Lines in that style, clear of the sentence above, are sure. Any
other numbered line is a step, a wrapped line or a slip of the pen, and its place in the order tells which.
"""

import re
from collections.abc import Mapping

from bot.documents.findings import Line, Note, Unreadable, quoted
from bot.documents.rulesets.labels import Label
from bot.documents.rulesets.numbering_style import style_of
from bot.documents.rulesets.plain_text import after_gap
from bot.documents.rulesets.sections import Section

_SENTENCE_ENDS = tuple(".!?:;)]\"”'’`*_|>")
_DANGLING = re.compile(r"(?:\b(?:rules?|and|or|of|to|with|see|in|by|than|is|at|number|proposal)|,)$", re.I)
_ROW = re.compile(r"[^\s.)•·-]\t| \| |-\|")  # a tab after "a." or a bullet only indents
_WIDEST_GAP = 10  # between a rule and a next one that is numbered unlike it


class RuleStarts:
    def __init__(
        self, lines: list[Line], labels: Mapping[int, Label], sections: Mapping[int, Section]
    ) -> None:
        self.notes: list[Note] = []
        self._lines, self._labels, self._sections = lines, labels, sections
        clear = {index: label for index, label in labels.items() if not self._mid_sentence(index)}
        self._kind, self._from_one, usual = style_of(clear)
        gaps = sum(map(self._after_gap, usual))
        self._spaced = gaps >= 2 and gaps >= 0.75 * len(usual) and self._kind != "heading"
        self._sure = {index for index in usual if not self._spaced or self._after_gap(index)}
        self._taken = {labels[index].value for index in self._sure}
        self._first_section = min((i for i, name in sections.items() if name.endswith("mutable")), default=0)
        self._next_sure, self._after_run = self._look_ahead()
        self._step = 0

    def begins(self, index: int, rule: int | None, section: Section) -> bool:
        """Whether this line begins a rule. `rule` is the index of the open rule's first line."""
        label = self._labels[index]
        current = None if rule is None else self._labels[rule]
        if rule is not None and current and (self._is_clause(index, rule) or self._is_figure(index, rule)):
            return False
        if label.small and not (label.kind == self._kind and label.kind in ("heading", "word")):
            begins = self._begins_small(index, current, section)
        elif index in self._sure or (label.small and label.firm and self._after_gap(index)):
            begins = True
        else:
            begins = self._begins_doubtful(index, current)
        if begins:
            self._taken.add(label.value)
            self._step = 0
        return begins

    def hidden_by_code(self, label: Label) -> bool:
        return label.kind == self._kind and label.firm and not label.small and label.value not in self._taken

    def _is_clause(self, index: int, rule: int) -> bool:
        """`#### 307b` under `## 307`, or an indented `307b.`, is a part of that rule."""
        label, current = self._labels[index], self._labels[rule]
        if not (label.value == current.value or label.small):
            return False
        deeper = self._lines[index].heading > self._lines[rule].heading > 0
        other_style = label.kind != current.kind and label.value == current.value
        return deeper or other_style or label.indent > current.indent + 1

    def _is_figure(self, index: int, rule: int) -> bool:
        """A rule may hold a table of prices or odds, whose rows start with numbers too."""
        label, current = self._labels[index], self._labels[rule]
        if not label.in_table or current.in_table:
            return False
        above = index - 1 if self._lines[index - 1].text else index - 2
        if above > rule and _ROW.search(self._lines[above].text):
            return True
        introduced = self._lines[above].text.endswith(":")
        if not introduced and 0 < label.value - current.value <= _WIDEST_GAP:
            return False
        if not (introduced or label.small):
            self._note(index, f"starts like a rule. It was read as a table in rule {current.number}.")
        return True

    def _begins_small(self, index: int, current: Label | None, section: Section) -> bool:
        label = self._labels[index]
        if label.kind != self._kind or not (
            label.firm or index in self._sure or self._follows(label, current)
        ):
            return False
        if current is None:
            if section == "players" and not self._step and label.value <= 1:
                self._step = -1  # the whole list is of players
            under_heading = section.endswith("mutable") and self._step >= 0
            return under_heading or (self._from_one and self._step >= 0 and index >= self._first_section)
        if not current.small or (label.stop != current.stop and label.value in (1, self._step + 1)):
            self._step = label.value
            return False
        is_step = label.value == self._step + 1
        if is_step and label.value > current.value:
            is_step = bool(self._step) and self._after_run[index] == current.value + 1
            if self._step:
                reading = f"a step of rule {current.number}" if is_step else "the next rule"
                self._note(index, f"could be a step or the next rule. It was read as {reading}.")
        if is_step:
            self._step = label.value
            return False
        return not self._mid_sentence(index) or self._begins_doubtful(index, current)

    def new_section(self) -> None:
        self._step = 0

    def _begins_doubtful(self, index: int, current: Label | None) -> bool:
        label = self._labels[index]
        wrapped, usual = self._mid_sentence(index), label.kind == self._kind
        if label.kind == "heading" or (label.state in ("mutable", "immutable") and not wrapped):
            return True
        prose = not label.firm and not (label.rest[:1].isupper() or label.rest[:1] in '"“*')
        if (wrapped and not usual) or (prose and (wrapped or not usual or not self._follows(label, current))):
            return False
        fits = label.value not in self._taken and self._in_order(index, current)
        close = fits and (current is None or label.value - current.value <= _WIDEST_GAP)
        if wrapped:
            begins = self._begins_after_open_sentence(index, current, fits)
        elif usual and label.firm and not label.runs_on:
            begins = label.value not in self._taken
        elif usual:
            begins = close
        else:
            begins = close and label.firm and (self._after_gap(index) or self._follows(label, current))
            if begins:
                self._note(index, "is numbered unlike the other rules. It was read as a rule.")
        if not begins and current:
            self._note(index, f"starts like a rule. It was read as part of rule {current.number}.")
        return begins

    def _begins_after_open_sentence(self, index: int, current: Label | None, fits: bool) -> bool:
        label = self._labels[index]
        dangling = bool(_DANGLING.search(self._lines[index - 1].text[-12:]))
        if label.value in self._taken:
            return False
        if current is None or self._follows(label, current):
            if dangling and not self._spaced:
                self._note(index, "could end the sentence above. It was read as a rule.")
            return not (dangling and self._spaced)
        if dangling or self._spaced or not label.firm or label.stop != current.stop:
            return False
        if not fits:
            raise Unreadable(
                f"{quoted(self._lines[index].text)} could begin a rule or go on from the line above. "
                "Put an empty line before it, or join it to that line.",
                self._lines[index].at,
            )
        return True

    def _follows(self, label: Label, current: Label | None) -> bool:
        return current is not None and label.value == current.value + 1

    def _in_order(self, index: int, current: Label | None) -> bool:
        value, following = self._labels[index].value, self._next_sure[index]
        if current is None:
            return following is None or 0 < following - value <= _WIDEST_GAP
        return current.value < value and (following is None or not current.value < following <= value)

    def _look_ahead(self) -> tuple[dict[int, int | None], dict[int, int | None]]:
        """For each label, the next sure number, and the first number to break the count that it is in."""
        next_sure: dict[int, int | None] = {}
        after_run: dict[int, int | None] = {}
        sure = following = breaks = None
        for index in reversed(list(self._labels)):
            label = self._labels[index]
            if label.kind == self._kind:
                breaks = breaks if following == label.value + 1 else following
                following = label.value
            next_sure[index], after_run[index] = sure, breaks
            sure = label.value if index in self._sure else sure
        return next_sure, after_run

    def _after_gap(self, index: int) -> bool:
        return after_gap(self._lines, index) or index - 1 in self._sections

    def _mid_sentence(self, index: int) -> bool:
        line = self._lines[index]
        if line.heading or line.paragraph or self._labels[index].in_table or self._after_gap(index):
            return False
        above = self._lines[index - 1].text
        return not (above.endswith(_SENTENCE_ENDS) or _ROW.search(above))

    def _note(self, index: int, reading: str) -> None:
        self.notes.append(Note(self._lines[index].at, f"{quoted(self._lines[index].text)} {reading}"))
