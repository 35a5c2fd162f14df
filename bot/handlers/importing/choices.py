"""The Scribe's answers, each read from text. A card, a typed command and an option all come here."""

import re

from msgspec.structs import replace

from bot.documents.rosters.reader import ReadPlayer
from bot.documents.rosters.words import bare_words
from bot.handlers.importing.draft import Draft
from bot.handlers.importing.names import matches
from bot.handlers.importing.offers import all_that_fit, began_from, lineage, offers, taken
from engine.basics import Person, Refused
from engine.nomic.model.starting import ruleset_called
from engine.nomic.play.lobby import check_fallbacks
from engine.words import clipped, listed

MOST_NUMBERS = 1_000

_NUMBERS = re.compile(r"(-?[0-9]{1,6})[a-z]{0,2}(?:[-–]([0-9]{1,6}))?\.?")
_SETTING = re.compile(r"(\w*+)[\s:=]*+(.*)", re.S)


def choose_mechanics(draft: Draft, said: str) -> Draft:
    """“all 203” adds a rule that looks changed to those that fit."""
    offered = [offer.number for offer in offers(draft)]
    numbers, every = re.subn(r"^\s*all\b", "", said.lower())
    chosen = {*_numbers(numbers), *(offer.number for offer in all_that_fit(draft) if every)}
    if strays := chosen - set(offered):
        why = f"There are no starting mechanics for your rule {min(strays)}"
        if starting := lineage(draft).get(min(strays)):
            why += f": its wording is that of starting rule {starting.number}, which needs none"
        known = f"They are on offer for {listed(map(str, offered))}." if offered else "None are on offer."
        raise Refused(f"{why}. {known}")
    return replace(draft, mechanics=tuple(sorted(chosen)))


def choose_ruleset(draft: Draft, said: str) -> Draft:
    """Nothing goes back to the one that is recognised."""
    chosen = replace(draft, began_from=ruleset_called(said, "import ruleset").name if said.strip() else "")
    return keeping_ticks(draft, chosen)


def keeping_ticks(before: Draft, after: Draft) -> Draft:
    """A tick was for the mechanics of one starting rule, and does not pass to another's."""
    ticked = {(offer.rule, offer.starting) for offer in taken(before)}
    kept = (o.number for o in taken(after) if (o.rule, o.starting) in ticked or o.fit == "exported")
    return replace(after, mechanics=tuple(sorted(set(kept))))


def choose_reading(draft: Draft, said: str) -> Draft:
    """`scoring post`."""
    readings = began_from(draft).readings
    name, _, option = " ".join(said.lower().replace("=", " ").split()).partition(" ")
    if name not in readings or option not in readings[name].options:
        known = listed((f"“{each} {option}”" for each in readings for option in readings[each].options), "or")
        raise Refused(f"The reading can be {known}." if readings else "These rules leave no reading open.")
    return replace(draft, readings=draft.readings | {name: option})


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
