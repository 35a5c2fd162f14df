"""Reads the numbers and names in a typed command."""

import re

from msgspec.structs import replace

from bot.chat.messages import Said
from engine.andys.bidding import NUMBER_WORDS
from engine.andys.commands import Raise, React, SetRules
from engine.andys.state import Seat, Table
from engine.basics import Refused
from engine.words import clipped, plain, visible

_WORDS = {word: value for value, word in enumerate(NUMBER_WORDS)}
_NUMBER = f"([0-9]{{1,6}}|{'|'.join(_WORDS)})"
_BID = re.compile(rf"{_NUMBER}(?: ?[x×*,] ?| ){_NUMBER}(?:['’]?e?s)?")


def number(text: str, what: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text := plain(text)):
        raise Refused(f"{what} has to be a whole number.")
    return int(text)


def bid(text: str) -> Raise:
    """Takes "3 4", "3x4", "three 4s" and "three fours"."""
    found = _BID.fullmatch(plain(text))
    if not found:
        raise Refused("say how many dice, then which face: “bid 3 4” bids three 4s.")
    return Raise(*(int(part) if part.isdigit() else _WORDS[part] for part in found.groups()))


def house_rule(text: str) -> SetRules:
    match plain(text).replace("judgement", "judgment").split():
        case ["raises", choice]:
            return SetRules(raises=choice)
        case ["ties", choice]:
            return SetRules(ties=choice)
    raise Refused("say “andy set raises either” or “dice”, or “andy set ties roll” or “judgment”.")


def seat(table: Table, said: Said, text: str) -> Seat:
    """The player who is mentioned, or else the only one with that name, first name, colour or sitch."""
    if len(set(said.mentions)) > 1:
        raise Refused("that takes one player. Mention only them.")
    if said.mentions:
        meant = said.mentions[0]
        ids = {meant.id, meant.chat_id} - {""}
        found = [each for each in table.seats if ids & {each.id, each.person.chat_id}]
        if not found:
            raise Refused(f"{clipped(meant.name, 40)} is not at this table.")
        return found[0]
    wanted = _name(text.removeprefix("@"))
    found = [each for each in table.seats if wanted and wanted in _names(each)]
    if len(found) != 1:
        raise Refused("I can't tell which player you mean. Mention them after the command.")
    return found[0]


def sitch(table: Table, said: Said, text: str) -> int:
    champion = seat(table, said, text)
    if champion.sitch is None:
        raise Refused(f"{champion.person.name} has not declared a sitch.")
    return champion.sitch.number


def reaction(buyte: bool, table: Table, said: Said, text: str) -> React:
    """To the sitch of everyone who is mentioned."""
    each = [replace(said, mentions=(person,)) for person in said.mentions] or [said]
    first, *others = (sitch(table, one, text) for one in each)
    return React(first, buyte, tuple(others))


def parameter(table: Table, text: str) -> int:
    if not text and len(table.parameters) == 1:
        return table.parameters[0].number
    return number(text, "the parameter's number, as in “andy agree 1”,")


def _names(each: Seat) -> set[str]:
    words = _name(each.person.name).split()
    return {" ".join(words), *words[:1], each.colour, _name(each.sitch.text) if each.sitch else ""}


def _name(text: str) -> str:
    return " ".join(visible(text).casefold().split())
