"""Stops a reading that took the wrong lines for rules, or too few, and names the cause."""

from collections.abc import Iterable, Iterator

from bot.documents.findings import Line, Note, Unnumbered, Unreadable, quoted
from bot.documents.rulesets.named import named_rules, odd_numbers
from bot.documents.rulesets.outline import Entry, Reading

_A_PREAMBLE = 40  # words, which any document may have besides its rules
_A_WHOLE_GAME = 10  # rules


def check(lines: list[Line], reading: Reading) -> Iterator[Note]:
    """Raises `Unnumbered` if numbering the rules in order would read the document, or else `Unreadable`."""
    entries = reading.entries
    # A plain list from 1 may be the steps of one rule, or a list of anything.
    plain = all(e.label.small and e.label.kind in ("bare", "bullet") for e in entries)
    _check_numbers(lines, entries, plain)
    kept = _words(line for entry in entries for line in (entry.line, *entry.body))
    lost = _words(reading.unexplained)
    if plain and (lost > kept or not entries or _start_again(entries)):
        _check_names(lines, entries)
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
        inside = owner and not (line.heading and line.heading <= (owner.line.heading or line.heading))
        strays.append((line, found["number"], found["word"] and not inside))
    sure = [stray for stray in strays if stray[2]]
    if sure or (plain and len(strays) > bool(entries)):
        line, number, _ = (sure or strays)[0]
        cause = f"{quoted(line.text)} needs a whole number, such as 101 or 212a."
        # Numbering in order would take their numbers from the rules that have good ones.
        error = Unnumbered if plain and len(strays) > 1 else Unreadable
        raise error(f"{cause} Numbers like “{number}” are not taken.", line.at)


def _check_names(lines: list[Line], entries: list[Entry]) -> None:
    named = named_rules(lines).entries
    listed = {id(line) for entry in entries for line in (entry.line, *entry.body)}
    if not named or (entries and not any(id(line) in listed for rule in named for line in rule.body)):
        return
    if _start_again(entries):
        holders = [rule for rule in named if any(id(line) in listed for line in rule.body)]
        if len(holders) < 2:
            return
    elif entries and len(entries) >= _A_WHOLE_GAME and len(entries) > len(named):
        return
    lists = " Its numbered lines are lists inside them." if entries else ""
    cause = (
        f"the rules have no numbers: {len(named):,} have only a name, such as {quoted(named[0].label.rest)}."
    )
    raise Unnumbered(cause + lists, named[0].line.at)


def _start_again(entries: list[Entry]) -> bool:
    return sum(entry.label.number == "1" for entry in entries) > 1


def _words(lines: Iterable[Line]) -> int:
    return sum(any(map(str.isalnum, word)) for line in lines for word in line.text.split())
