"""The Scribe's answers, each read from text. A card, a typed command and an option all come here."""

import re

from msgspec.structs import replace

from bot.documents.rosters.reader import ReadPlayer
from bot.documents.rosters.words import bare_words
from bot.documents.rulesets.reader import ReadRule
from bot.handlers.importing.draft import Draft, number_of
from bot.handlers.importing.names import matches
from engine.basics import Person, Refused
from engine.nomic.model.rulebook import Rule
from engine.nomic.model.starting import starting_rules
from engine.nomic.play.lobby import check_fallbacks
from engine.words import clipped, listed

MOST_NUMBERS = 1_000

_NUMBERS = re.compile(r"(-?[0-9]{1,6})[a-z]{0,2}(?:[-–]([0-9]{1,6}))?\.?")
_SETTING = re.compile(r"(\w*+)[\s:=]*+(.*)", re.S)


def offers(draft: Draft) -> list[tuple[ReadRule, Rule]]:
    """Each rule that can have mechanics: those it was exported with, or else the starting rule's."""
    starting = {rule.number: rule for rule in starting_rules() if rule.mechanics}
    found = []
    for rule in draft.rules:
        number = number_of(rule.number)
        if rule.mechanics:
            found.append((rule, Rule(number, rule.text, rule.mutable, mechanics=rule.mechanics)))
        elif number in starting:
            found.append((rule, starting[number]))
    return found


def choose_mechanics(draft: Draft, said: str) -> Draft:
    offered = [theirs.number for _, theirs in offers(draft)]
    chosen = offered if said.strip().lower() == "all" else _numbers(said)
    if strays := set(chosen) - set(offered):
        known = f"They are on offer for {listed(map(str, offered))}." if offered else "None are on offer."
        raise Refused(f"There are no starting mechanics for your rule {min(strays)}. {known}")
    return replace(draft, mechanics=tuple(sorted(set(chosen))))


def choose_burnt(draft: Draft, said: str) -> Draft:
    return replace(draft, burnt=_numbers(said))


def choose_amended(draft: Draft, said: str) -> Draft:
    return replace(draft, amended=_numbers(said))


def choose_turn(draft: Draft, said: str) -> Draft:
    name = said.strip().removeprefix("@")
    if name and draft.players:
        name = draft.players[row_of(draft, name)].name
    return replace(draft, current=clipped(name, 100))


def choose_turn_number(draft: Draft, said: str) -> Draft:
    if not re.fullmatch(r"[1-9][0-9]{0,5}", said.strip()):
        raise Refused("The turn's number must be a whole number from 1 to 999,999.")
    return replace(draft, first_turn=int(said))


def choose_order(draft: Draft, said: str) -> Draft:
    order = said.strip().lower()
    if order not in ("listed", "rules"):
        why = "The order is “listed”, as on the roster, or “rules”, which is by name unless one says."
        raise Refused(why)
    return replace(draft, keep_order=order == "listed")


def choose_setting(draft: Draft, said: str) -> Draft:
    """`win_points 200`. A name alone goes back to its default."""
    found = _SETTING.fullmatch(said.strip())
    if not found or not found[1] or len(said) > 200:
        raise Refused("Give a setting and its value, like “win_points 200”.")
    name, value = found[1].lower(), found[2]
    fallbacks = {other: old for other, old in draft.fallbacks.items() if other != name}
    fallbacks |= {name: value} if value else {}
    check_fallbacks(fallbacks)
    return replace(draft, fallbacks=fallbacks)


def choose_person(draft: Draft, row: int, person: Person | None) -> Draft:
    """A person stands for one row, so any other row that had them is opened again."""
    others = {
        key: None if held and person and held.id == person.id else held for key, held in draft.people.items()
    }
    return replace(draft, people=others | {row: person})


def row_of(draft: Draft, name: str) -> int:
    def names(row: int, player: ReadPlayer) -> set[str]:
        person = draft.people.get(row)
        return {bare_words(player.name), bare_words(person.name if person else player.name)}

    rows = list(enumerate(draft.players))
    exact = [row for row, player in rows if player.name == name.strip()]
    exact = exact or [row for row, player in rows if bare_words(name) in names(row, player)]
    if len(exact) == 1:
        return exact[0]
    if found := matches([name[:100]], [Person(str(row), player.name) for row, player in rows])[0]:
        return int(found.id)
    roster = clipped(listed(player.name for player in draft.players), 400)
    has = f"It has {roster}." if roster else "Give the roster first."
    raise Refused(f"“{clipped(name, 40)}” is not one name on the roster. {has}")


def _numbers(said: str) -> tuple[int, ...]:
    """`217, 219-221 212a`, in the order given."""
    numbers: list[int] = []
    for word in re.split(r"[\s,;]+", said.lower()):
        if word in ("", "and", "then", "none"):
            continue
        found = _NUMBERS.fullmatch(word)
        if not found or int(found[2] or found[1]) < int(found[1]):
            raise Refused(f"“{clipped(word, 20)}” is not a rule's number. Write them like 217, 219-221.")
        numbers += range(int(found[1]), int(found[2] or found[1]) + 1)[: MOST_NUMBERS + 1]
        if len(numbers) > MOST_NUMBERS:
            raise Refused(f"Give at most {MOST_NUMBERS:,} numbers. Of burnt ones, the highest is enough.")
    return tuple(numbers)
