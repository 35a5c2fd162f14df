"""Reads a ruleset from text, Markdown, HTML or a Word document."""

import re
from collections.abc import Iterator
from operator import attrgetter
from textwrap import dedent

from msgspec import Struct
from msgspec.structs import replace

from bot.documents import files, web_page, word
from bot.documents.findings import LeftOut, Line, Note, Unreadable, left_out, quoted
from bot.documents.rulesets import plain_text, rulebook_markdown
from bot.documents.rulesets.labels import labels_of
from bot.documents.rulesets.outline import Entry, Outline
from engine.words import count

MOST_RULES = 2_000

_OTHER_NUMBERING = re.compile(r"[\s#*]*+(?:rule\s++(?:[ivxl]++\b|\d++[a-z]\d)|(?:rule\s++)?\d++\.\d)", re.I)
_RECORD_PAGE = '<meta name="generator" content="Nomic Pickaxe">'
_ROMAN_RULE = re.compile(r"[\s#*]*+rule\s++[ivxl]++(?:[.:*]|$)", re.I)
_BURIED_NUMBER = re.compile(r"(?:^[^\w\n]{1,6}|[.!?] +)(?:Rule )?(\d{3,6})[a-z]?[.:)]\W{1,4}[A-Z]", re.M)
_TITLE = re.compile(r"[A-Z][\w&' ]{2,40}")


class ReadRule(Struct, frozen=True):
    number: str  # with its letter, as in "212a"
    mutable: bool
    text: str
    line: int
    mechanics: str = ""  # only an export has them


class Ruleset(Struct, frozen=True):
    rules: tuple[ReadRule, ...]
    retired: tuple[ReadRule, ...] = ()  # shown as repealed; one with no text only holds its number
    notes: tuple[Note, ...] = ()
    left_out: tuple[LeftOut, ...] = ()
    amended: tuple[int, ...] = ()  # oldest first, if an export says

    @property
    def summary(self) -> str:
        mutable = sum(rule.mutable for rule in self.rules)
        immutable = len(self.rules) - mutable
        return f"{count(len(self.rules), 'rule')}: {immutable:,} immutable, {mutable:,} mutable"


def read_ruleset(data: bytes | str) -> Ruleset:
    """Every line ends up in a rule, in `left_out` or as a section's heading. Raises `Unreadable`."""
    if isinstance(data, bytes) and files.is_zipped(data):
        lines, notes = word.lines_of(files.unzipped(data))
    else:
        text, notes = files.checked_text(data)
        if exported := rulebook_markdown.read(text):
            return _from_export(exported, notes)
        lines = _lines_of(text)
    outline = Outline(lines)
    if not outline.entries and any(line.code for line in lines):  # all of it was in a code block
        outline = Outline([replace(line, code=False) for line in lines if not line.text.startswith("```")])
    if not outline.entries:
        raise _no_rules(lines)
    _refuse_roman_numbers(lines, outline)
    return _assembled(outline, notes + outline.notes)


def _from_export(exported: rulebook_markdown.Exported, notes: list[Note]) -> Ruleset:
    rules: list[ReadRule] = []
    retired: list[ReadRule] = []
    for at, (number, mutable, text, mechanics, in_force) in exported.rules.items():
        (rules if in_force else retired).append(ReadRule(number, mutable, text, at, mechanics))
    return replace(_checked(rules, retired, notes, exported.around), amended=exported.amended)


def _refuse_roman_numbers(lines: list[Line], outline: Outline) -> None:
    """Such rules would be left out, and their numbered steps taken for the rules."""
    worded = {line.at for entry in outline.entries for line in entry.body}
    for line in lines:
        if _ROMAN_RULE.match(line.text) and line.at not in worded:
            raise _misnumbered(line)


def _misnumbered(line: Line) -> Unreadable:
    return Unreadable(f"{quoted(line.text)} needs a whole number, such as 101 or 212a.", line.at)


def _lines_of(text: str) -> list[Line]:
    if web_page.is_page(text):
        if _RECORD_PAGE in text:  # its rules are mixed with their mechanics and earlier wordings
            raise Unreadable("this is the record page. Import its Markdown export instead.")
        return web_page.lines_of(text)
    plain = plain_text.lines_of(text)
    if not web_page.has_layout(text):
        return plain
    # Markdown may hold a few tags, and a pasted fragment may start with none.
    tagged = text.lstrip().startswith("<") and text.rstrip().endswith(">")
    try:
        page = web_page.lines_of(text)
    except Unreadable:
        if tagged:
            raise
        return plain
    return page if len(labels_of(page)) + tagged > len(labels_of(plain)) else plain


def _assembled(outline: Outline, notes: list[Note]) -> Ruleset:
    rules: list[ReadRule] = []
    retired: list[ReadRule] = []
    omitted = outline.left_out
    values = {entry.label.value for entry in outline.entries}
    noted = {note.line for note in notes}
    for entry in outline.entries:
        number, at = entry.label.number, entry.line.at
        if entry.section == "rejected":
            retired.append(ReadRule(number, True, "", at))
            omitted += left_out([entry.line, *entry.body])
            continue
        rule = ReadRule(number, (entry.state or entry.section) != "immutable", _wording(entry), at)
        if "repealed" in (entry.state, entry.section):
            retired.append(ReadRule(number, True, rule.text.strip("~"), at))
            notes.append(Note(at, f"rule {number} is shown as repealed, so it is not in force."))
            continue
        rules.append(rule)
        notes += _doubts(entry, rule.text)
        if entry.label.value + 1 not in values and not noted & {line.at for line in entry.body}:
            notes += _swallowed(entry, rule.text)
    notes += _unmarked(outline.entries)
    return _checked(rules, retired, notes, omitted)


def _wording(entry: Entry) -> str:
    said = [index for index, line in enumerate(entry.body) if line.text and not plain_text.is_divider(line)]
    if not said:
        return entry.label.rest
    underlined = plain_text.is_divider(entry.body[0])
    start = said[0] if not entry.label.rest else int(underlined)
    lines = [line.text for line in entry.body[start : said[-1] + 1]]
    if all(line.startswith(">") for line in lines if line) and not entry.label.rest.endswith(tuple(".:!?")):
        lines = [line[1:] for line in lines]  # a quote that holds the whole rule only sets it off
    body = dedent("\n".join(lines))
    return f"{entry.label.rest}\n{body}".strip()


def _doubts(entry: Entry, text: str) -> Iterator[Note]:
    number, at = entry.label.number, entry.line.at
    if entry.state and entry.section and entry.state != entry.section:
        why = f"rule {number} is marked {entry.state} among the {entry.section} rules. The mark won."
        yield Note(at, why)
    before, _, last = text.rpartition("\n\n")
    if before.rstrip().endswith(".") and _TITLE.fullmatch(last):
        yield Note(at, f"rule {number} ends with {quoted(last)}, which may be a heading. It was kept.")


def _swallowed(entry: Entry, text: str) -> Iterator[Note]:
    """The next rule may hide behind an emoji, or in a paste that lost its line breaks."""
    following = str(entry.label.value + 1)
    if not entry.label.small and any(found[1] == following for found in _BURIED_NUMBER.finditer(text)):
        advice = f"If that is rule {following}, start a line with it."
        yield Note(entry.line.at, f"rule {entry.label.number} has “{following}” in its text. {advice}")


def _unmarked(entries: list[Entry]) -> Iterator[Note]:
    unmarked = [entry for entry in entries if not entry.state and not entry.section]
    if len(unmarked) == len(entries):
        why = "nothing says which rules are immutable, so all are mutable. Add an “Immutable Rules” heading."
        yield Note(0, why)
    elif unmarked and not any(entry.state == "immutable" for entry in entries):
        first = unmarked[0]
        others = f" The same goes for {count(len(unmarked) - 1, 'other')}." if unmarked[1:] else ""
        why = f"nothing says if rule {first.label.number} is immutable, so it is not.{others}"
        yield Note(first.line.at, why)


def _checked(
    rules: list[ReadRule], retired: list[ReadRule], notes: list[Note], omitted: list[LeftOut]
) -> Ruleset:
    if not rules:
        raise Unreadable("no rule here is in force.")
    if len(rules) > MOST_RULES:
        raise Unreadable(f"a ruleset can have at most {MOST_RULES:,} rules.", rules[MOST_RULES].line)
    seen: dict[str, int] = {}
    for rule in rules:
        if rule.number in seen:
            cause = f"rule {rule.number} is also on line {seen[rule.number]}. Renumber or remove one of them."
            raise Unreadable(cause, rule.line)
        if not rule.text:
            raise Unreadable(f"rule {rule.number} has no text. Write it, or mark it “(repealed)”.", rule.line)
        seen[rule.number] = rule.line
    by_line = attrgetter("line")
    notes, omitted = sorted(notes, key=by_line), sorted(omitted, key=by_line)
    return Ruleset(tuple(rules), tuple(retired), tuple(notes), tuple(omitted))


def _no_rules(lines: list[Line]) -> Unreadable:
    for line in lines:
        if _OTHER_NUMBERING.match(line.text):
            return _misnumbered(line)
    first = next((line for line in lines if line.text), None)
    if not first:
        return Unreadable("the ruleset is empty.")
    cause = "no rule begins here or below. Each starts on a new line with its number, as in “101. Text”."
    return Unreadable(cause, first.at)
