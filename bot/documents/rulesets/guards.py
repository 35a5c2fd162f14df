"""Stops a reading that took the wrong lines for rules, or too few, and names the cause."""

import re
from collections.abc import Iterable, Iterator

from bot.documents.findings import Line, Note, Unnumbered, Unreadable, quoted
from bot.documents.rulesets.named import named_rules, odd_numbers
from bot.documents.rulesets.outline import Entry, Reading
from bot.documents.rulesets.plain_text import is_divider
from bot.documents.rulesets.sections import section_of

_A_PREAMBLE = 40  # words, which any document may have besides its rules
_A_WHOLE_GAME = 10  # rules
_NEAR = 10  # the most that a rule's number is above that of the rule before
_AFTER_A_SENTENCE = re.compile(
    r"(?:[.!?][)”\"]? {1,9}+|[a-z)][.!?])[*#]{0,3} ?(?:Rule )?(\d{1,6}+)[a-z]?[.:)]\W{1,4}(?=[A-Z])"
)
_CALLED_RULES = re.compile(r"rules|laws|constitution|charter|how to play|game ?play", re.I)


def check(lines: list[Line], reading: Reading) -> Iterator[Note]:
    """Raises `Unnumbered` if numbering the rules in order would read the document, or else `Unreadable`."""
    entries = reading.entries
    # A plain list from 1 may be the steps of one rule, or a list of anything.
    plain = all(e.label.small and e.label.kind in ("bare", "bullet") for e in entries)
    _check_numbers(lines, entries, plain)
    kept = _words(line for entry in entries for line in (entry.line, *entry.body))
    lost = _words(reading.unexplained)
    announced = bool(entries) and _is_announced(lines, entries[0])
    if plain:
        _check_names(lines, entries, mostly_lost=lost > kept and not announced)
    if not entries:
        first = next((line for line in lines if line.text), None)
        cause = "no rule begins here or below. Each starts on a new line with its number, as in “101. Text”."
        raise Unreadable(cause, first.at) if first else Unreadable("the ruleset is empty.")
    _check_line_breaks(entries)
    if lost > max(kept, _A_PREAMBLE):
        longest = max(reading.left_out, key=lambda passage: len(passage.text))
        share = f"{lost:,} of {lost + kept:,} words are in no rule, as in {quoted(longest.text)}."
        stated = {entry.state or entry.section for entry in entries}
        series = len(entries) >= _A_WHOLE_GAME or _two_in_a_row(entries)
        if not ({"mutable", "immutable"} <= stated or (series and (announced or not plain))):
            advice = "Start each rule with its number, as in “101. Text”, and remove what is not a rule."
            raise Unreadable(f"most of the document would be left out: {share} {advice}", longest.line)
        yield Note(longest.line, f"most of the document was left out: {share}")


def counted_again(entries: list[Entry]) -> Entry | None:
    """The second rule 1, where the immutable and the mutable rules each count from there."""
    ones = [entry for entry in entries if entry.label.number == "1"]
    return ones[1] if sorted(entry.section for entry in ones) == ["immutable", "mutable"] else None


def _two_in_a_row(entries: list[Entry]) -> bool:
    """Only sentences count, since a list of prizes or errors has such numbers too."""
    values = {e.label.value for e in entries if any(line.text.endswith(".") for line in (e.line, *e.body))}
    return any(value + 1 in values for value in values)


def _is_announced(lines: list[Line], first: Entry) -> bool:
    """Whether the rules begin straight under a heading such as "The Rules"."""
    above = (line for line in reversed(lines[: first.index]) if line.text and not is_divider(line))
    return section_of(next(above, first.line), after_gap=True) in ("rules", "mutable", "immutable")


def _check_line_breaks(entries: list[Entry]) -> None:
    """Where a paste has lost them, a rule holds the rules after it, each between two sentences."""
    values = {entry.label.value for entry in entries}
    for entry in entries:
        own = entry.label.value
        if entry.label.small and entries[1:]:
            continue  # its steps may be written so
        text = "\n".join(line.text for line in (entry.line, *entry.body) if not line.code)
        found = dict.fromkeys(int(number) for number in _AFTER_A_SENTENCE.findall(text))
        buried = [value for value in found if value > own and value not in values]
        if buried[1:] and buried[0] - own <= _NEAR:
            cause = f"line breaks are missing: rules {buried[0]} and {buried[1]} begin inside rule {own}."
            raise Unreadable(
                f"{cause} Start each rule on a new line, or give the file itself.", entry.line.at
            )


def _check_numbers(lines: list[Line], entries: list[Entry], plain: bool) -> None:
    """Rules with such numbers would be left out or run together, and their steps taken for the rules."""
    owners = {id(line): entry for entry in entries for line in entry.body}
    strays = []
    for index, found in odd_numbers(lines):
        line = lines[index]
        owner = owners.get(id(line))
        headed = found["word"] or line.heading
        if owner and found["first"] == str(owner.label.value) and not (plain and headed):
            continue  # 2.1 is a clause of rule 2
        strays.append((line, found["number"], found["word"] and not (owner and _is_within(line, owner))))
    sure = [stray for stray in strays if stray[2]]
    if sure or (plain and len(strays) > bool(entries)):
        line, number, _ = (sure or strays)[0]
        cause = f"{quoted(line.text)} needs a whole number, such as 101 or 212a."
        # Numbering in order would take their numbers from the rules that have good ones.
        error = Unnumbered if plain and len(strays) > 1 else Unreadable
        raise error(f"{cause} Numbers like “{number}” are not taken.", line.at)


def _is_within(line: Line, rule: Entry) -> bool:
    """Whether a line that begins with "Rule" is set lower than this rule's own first line."""
    if line.heading:
        return line.heading > rule.line.heading > 0
    return rule.label.kind != "word" or line.text[0].isspace()


def _check_names(lines: list[Line], entries: list[Entry], mostly_lost: bool) -> None:
    named = named_rules(lines).entries
    starts = {id(entry.line) for entry in entries}
    holders = [rule for rule in named if any(id(line) in starts for line in rule.body)]
    if not named or (entries and not holders):
        return
    if sum(entry.label.number == "1" for entry in entries) > 1:
        only_lists = len(holders) > 1
    elif len(entries) >= max(_A_WHOLE_GAME, len(named)):
        only_lists = False
    else:
        # One section of several has a list, and its heading does not say that this is the ruleset.
        alone = (
            len(holders) == 1 and holders[0].line.heading and not _CALLED_RULES.search(holders[0].line.text)
        )
        only_lists = mostly_lost or bool(alone)
    if only_lists or not entries:
        example = quoted(named[0].label.rest)
        cause = f"the rules have no numbers: {len(named):,} have only a name, such as {example}."
        lists = " The numbered lines are lists inside them, unless you give those the heading “Rules”."
        raise Unnumbered(cause + lists * bool(entries), named[0].line.at)


def _words(lines: Iterable[Line]) -> int:
    return sum(any(map(str.isalnum, word)) for line in lines for word in line.text.split())
