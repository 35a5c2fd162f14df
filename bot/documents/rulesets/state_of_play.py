"""What an exported rulebook says of the game besides its rules, one fact to a line."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

Fact = tuple[str, list[str]]  # its heading, and its parts

_USED, _FALLBACK, _TURN, _ORDER, _SHARED, _LABEL, _OFFICER, _CHOICE, _UNDER_WAY = _OF_PLAY = (
    "Highest numbers used",
    "Fallback",
    "Turn",
    "Order of play",
    "Shared value",
    "Label",
    "Officer",
    "Set by the officers",
    "Under way",
)
_RULESET, _BEGAN_AS = "Began from the ruleset", "Rule, and the starting rule that it was"
HEADINGS = (*_OF_PLAY, _RULESET, _BEGAN_AS)


class StateOfPlay(Struct, frozen=True):
    used: tuple[int, ...] = ()
    fallbacks: dict[str, str] = {}
    turn: int = 0
    current: str = ""
    order: tuple[str, ...] = ()  # only if play has changed it from the roster's, or it is nobody's turn
    shared: dict[str, int | str] = {}
    labels: dict[str, dict[str, str]] = {}  # by player
    officers: dict[str, str] = {}  # names, by office
    choices: dict[str, str] = {}  # the time zone, reminders and declarations, as they are typed
    under_way: tuple[str, ...] = ()  # in words, what cannot be brought back
    ruleset: str = ""
    began_as: tuple[tuple[int, int], ...] = ()  # each reworded starting rule's number, now and at first


def facts_of(play: StateOfPlay) -> Iterator[Fact]:
    if play.ruleset:
        yield _RULESET, [play.ruleset]
    yield from ((_BEGAN_AS, [*map(str, numbers)]) for numbers in play.began_as)
    if play.used:
        yield _USED, [*map(str, play.used)]
    yield from ((_FALLBACK, [*setting]) for setting in play.fallbacks.items())
    if play.turn:
        yield _TURN, [str(play.turn), play.current]
    if play.order:
        yield _ORDER, [*play.order]
    for name, value in play.shared.items():
        yield _SHARED, [name, f"“{value}”" if isinstance(value, str) else str(value)]
    for player, labels in play.labels.items():
        yield from ((_LABEL, [player, *label]) for label in labels.items())
    yield from ((_OFFICER, [*officer]) for officer in play.officers.items())
    yield from ((_CHOICE, [*choice]) for choice in play.choices.items())
    if play.under_way:
        yield _UNDER_WAY, [*play.under_way]


def fields_in(fact: Fact, play: StateOfPlay) -> dict[str, Any]:
    """What this fact changes. Raises `ValueError` if it is not as `facts_of` gives it."""
    heading, parts = fact
    if heading == _USED:
        return {"used": tuple(map(_whole, parts))}
    if heading == _ORDER:
        return {"order": tuple(parts)}
    if heading == _UNDER_WAY:
        return {"under_way": tuple(parts)}
    if heading == _LABEL:
        player, name, label = parts
        return {"labels": play.labels | {player: play.labels.get(player, {}) | {name: label}}}
    if heading == _RULESET:
        (name,) = parts
        return {"ruleset": name}
    name, value = parts
    if heading == _BEGAN_AS:
        return {"began_as": (*play.began_as, (_whole(name), _whole(value)))}
    if heading == _TURN:
        return {"turn": _whole(name), "current": value}
    if heading == _OFFICER:
        return {"officers": play.officers | {_one_of(name, "admin", "scribe", "deputy"): value}}
    if heading == _CHOICE:
        return {"choices": play.choices | {_one_of(name, "timezone", "reminders", "declare"): value}}
    if heading == _FALLBACK:
        return {"fallbacks": play.fallbacks | {name: value}}
    return {"shared": play.shared | {name: value[1:-1] if value.startswith("“") else _whole(value)}}


def _whole(digits: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,16}", digits):
        raise ValueError(digits)
    return int(digits)


def _one_of(word: str, *known: str) -> str:
    if word not in known:
        raise ValueError(word)
    return word
