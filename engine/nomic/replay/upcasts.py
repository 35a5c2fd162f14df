"""Reads what earlier formats stored in today's terms."""

import re
from typing import Any

from engine.nomic.mechanics.structure import Mechanics, Step


def upcast(stored_format: int, event: dict[str, Any]) -> dict[str, Any]:
    """An event of an earlier format, as plain JSON, in today's."""
    if stored_format < 2 and (changed := _SINCE_FORMAT_1.get(event["event"])):
        event |= changed(event)
    return event


def numbered_step(mechanics: Mechanics, number: int) -> Step:
    """Format 1 stored a delayed step as its place in exactly this order, so this must never change."""
    ahead = [*(action.body for action in mechanics.actions.values()), *(t.body for t in mechanics.triggers)]
    for _ in range(number):
        passed = ahead.pop(0)
        ahead[:0] = (*passed.do, *passed.otherwise)
    return ahead[0]


def _pool_filled(event: dict[str, Any]) -> dict[str, Any]:
    """From a source like "rolled (211) and kept (220)"."""
    how, _, *kept = event["source"].split(" ")
    kept_under = kept[-1].strip("()").replace("fallback", "") if kept else None
    return {"rolled": how == "rolled", "kept_under": kept_under}


def _clock_struck(event: dict[str, Any]) -> dict[str, Any]:
    """From a key like "217/0", or "217/0/PLAYER"."""
    rule, trigger, *player = event["key"].split("/", 2)
    return {"rule": int(rule), "trigger": int(trigger), "player": "".join(player)}


def _waiting_began(event: dict[str, Any]) -> dict[str, Any]:
    """From a stage like "3 vote 2". A draft went by its id, and a roll in a room by its code in capitals."""
    if not event["stage"]:
        return {"stage": None}
    turn, rest = event["stage"].split(" ", 1)
    what, _, which = rest.partition(" ")
    if not what.islower():
        what, which = "opening" if re.fullmatch(r"P\d+", rest) else "room", rest
    return {"stage": {"turn": int(turn), "what": what, "which": which}}


_SINCE_FORMAT_1 = {"PoolFilled": _pool_filled, "ClockStruck": _clock_struck, "WaitingBegan": _waiting_began}
