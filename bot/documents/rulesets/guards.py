"""Stops a reading that took the wrong lines for rules, or too few, and names the cause."""

import re
from collections.abc import Iterable, Iterator

from bot.documents.findings import Line, Note, Unnumbered, Unreadable, quoted
from bot.documents.rulesets.named import named_rules, odd_numbers
from bot.documents.rulesets.outline import Entry, Reading

_A_PREAMBLE = 40  # words, which any document may have besides its rules
_A_WHOLE_GAME = 10  # rules
_CALLED_RULES = re.compile(r"rules|laws|constitution", re.I)


def check(lines: list[Line], reading: Reading) -> Iterator[Note]:
    """Raises `Unnumbered` if numbering the rules in order would read the document, or else `Unreadable`."""
    entries = reading.entries
    # A plain list from 1 may be the steps of one rule, or a list of anything.
    plain = all(e.label.small and e.label.kind in ("bare", "bullet") for e in entries)
    _check_numbers(lines, entries, plain)
    kept = _words(line for entry in entries for line in (entry.line, *entry.body))
    lost = _words(reading.unexplained)
    if plain:
        _check_names(lines, entries, mostly_lost=lost > kept)
    if not entries:
        first = next((line for line in lines if line.text), None)
        cause = "no rule begins here or below. Each starts on a new line with its number, as in “101. Text”."
        raise Unreadable(cause, first.at) if first else Unreadable("the ruleset is empty.")
    if lost > max(kept, _A_PREAMBLE):
        longest = max(reading.left_out, key=lambda passage: len(passage.text))
        share = f"{lost:,} of {lost + kept:,} words are in no rule, as in {quoted(longest.text)}."
        stated = {entry.state or entry.section for entry in entries}
        if not ({"mutable", "immutable"} <= stated or (len(entries) >= _A_WHOLE_GAME and not plain)):
            advice = "Start each rule with its number, as in “101. Text”, and remove what is not a rule."
            raise Unreadable(f"most of the document would be left out: {share} {advice}", longest.line)
        yield Note(longest.line, f"most of the document was left out: {share}")


def counted_again(entries: list[Entry]) -> Entry | None:
    """The second rule 1, where the immutable and the mutable rules each count from there."""
    ones = [entry for entry in entries if entry.label.number == "1"]
    return ones[1] if sorted(entry.section for entry in ones) == ["immutable", "mutable"] else None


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
