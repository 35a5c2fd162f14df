"""Reads a ruleset from text, Markdown, HTML or a Word document."""

from collections.abc import Sequence
from operator import attrgetter
from textwrap import dedent

from msgspec import Struct
from msgspec.structs import replace

from bot.documents import files, web_page, word
from bot.documents.findings import LeftOut, Line, Note, Unnumbered, Unreadable, left_out
from bot.documents.rulesets import doubts, front_matter, guards, named, plain_text, rulebook_markdown
from bot.documents.rulesets.labels import labels_of
from bot.documents.rulesets.outline import Entry, Outline, Reading
from bot.documents.rulesets.sections import unjoined
from bot.documents.rulesets.state_of_play import StateOfPlay
from engine.words import count

MOST_RULES = 2_000

_RECORD_PAGE = '<meta name="generator" content="Nomic Pickaxe">'


class ReadRule(Struct, frozen=True):
    number: str  # with its letter, as in "212a"
    mutable: bool
    text: str
    line: int
    mechanics: str = ""  # only an export has them
    in_doubt: bool = False  # the export says that they may differ from the wording


class Ruleset(Struct, frozen=True):
    rules: tuple[ReadRule, ...]
    retired: tuple[ReadRule, ...] = ()  # shown as repealed; one with no text only holds its number
    notes: tuple[Note, ...] = ()
    left_out: tuple[LeftOut, ...] = ()
    amended: tuple[int, ...] = ()  # oldest first, if an export says
    numbered_in_order: bool = False
    play: StateOfPlay = StateOfPlay()  # only an export has it

    @property
    def summary(self) -> str:
        mutable = sum(rule.mutable for rule in self.rules)
        immutable = len(self.rules) - mutable
        return f"{count(len(self.rules), 'rule')}: {immutable:,} immutable, {mutable:,} mutable"


def read_ruleset(data: bytes | str, in_order: bool = False) -> Ruleset:
    """Every line ends up in a rule, in `left_out` or as a section's heading. Raises `Unreadable`.

    `in_order` agrees to number the rules, where `Unnumbered` would be raised.
    """
    if not files.is_zipped(data):
        text, notes = files.checked_text(data)
        if exported := rulebook_markdown.read(text):
            return _from_export(exported, notes)
        lines = _lines_of(text)
    else:
        lines, notes = lines_in(data)
    if reading := front_matter.joined(lines):
        return assembled(reading, notes)
    lines = list(unjoined(lines))
    reading = Outline(lines).reading
    if not reading.entries and _mostly_code(lines):
        lines = [replace(line, code=False) for line in lines if not line.text.startswith("```")]
        lines = list(unjoined(lines))
        reading = Outline(lines).reading
    try:
        notes += guards.check(lines, reading)
    except Unnumbered:
        reading = named.named_rules(lines)
        if not (in_order and reading.entries):
            raise
    else:
        again = guards.counted_again(reading.entries)
        if not again:
            return assembled(reading, notes)
        if not in_order:
            raise Unnumbered("the numbers start again here, and each rule needs its own.", again.line.at)
    return replace(assembled(named.numbered_in_order(reading), notes), numbered_in_order=True)


def lines_in(data: bytes | str) -> tuple[list[Line], list[Note]]:
    if isinstance(data, bytes) and files.is_zipped(data):
        return word.lines_of(files.unzipped(data))
    text, notes = files.checked_text(data)
    return _lines_of(text), notes


def _mostly_code(lines: list[Line]) -> bool:
    return sum(len(line.text) * (1 if line.code else -1) for line in lines) > 0


def _from_export(exported: rulebook_markdown.Exported, notes: list[Note]) -> Ruleset:
    rules: list[ReadRule] = []
    retired: list[ReadRule] = []
    for at, (number, mutable, text, mechanics, in_force, caveat) in exported.rules.items():
        (rules if in_force else retired).append(ReadRule(number, mutable, text, at, mechanics, bool(caveat)))
    return replace(
        _checked(rules, retired, notes, exported.around), amended=exported.amended, play=exported.play
    )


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


def assembled(reading: Reading, earlier: Sequence[Note] = ()) -> Ruleset:
    rules: list[ReadRule] = []
    retired: list[ReadRule] = []
    worded: list[tuple[Entry, str]] = []
    omitted, notes = [*reading.left_out], [*earlier, *reading.notes]
    values = {entry.label.value for entry in reading.entries}
    noted = {note.line for note in notes}
    # Of a number's versions, the one in force counts, or else the last.
    shown = [entry for entry in reading.entries if entry.section != "rejected"]
    latest = {entry.label.number: entry for entry in sorted(shown, key=lambda each: not _repealed(each))}
    for entry in reading.entries:
        number, at, text = entry.label.number, entry.line.at, _wording(entry)
        if entry.section == "rejected":
            retired.append(ReadRule(number, True, "", at))
            omitted += left_out([entry.line, *entry.body])
        elif _repealed(entry) and latest[number] is not entry:
            omitted += left_out([entry.line, *entry.body])
            notes.append(Note(at, f"this is an old version of rule {number}, so it was left out."))
        elif _repealed(entry):
            retired.append(ReadRule(number, True, _unstruck(text), at))
            notes.append(Note(at, f"rule {number} is shown as repealed, so it is not in force."))
        else:
            rules.append(ReadRule(number, (entry.state or entry.section) != "immutable", text, at))
            worded.append((entry, text))
            notes += doubts.about_rule(entry, text)
            if not entry.label.small and noted.isdisjoint(line.at for line in entry.body):
                notes += doubts.swallowed(entry, text, values)
    notes += doubts.about_mutability(worded)
    return _checked(rules, retired, notes, omitted)


def _repealed(entry: Entry) -> bool:
    return "repealed" in (entry.state, entry.section)


def _unstruck(text: str) -> str:
    return "\n".join(line.removeprefix("~~").removesuffix("~~") for line in text.split("\n"))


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
