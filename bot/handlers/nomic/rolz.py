"""Reads a roll from the log of a rolz.org room (rule 203). It only ever reads."""

import re
from typing import Any

import aiohttp
import msgspec

from engine.basics import Refused
from engine.dice.notation import Spec, parse_spec

PATIENCE = 4.0  # seconds
LARGEST_LOG = 4 << 20

_MARKUP = re.compile(r"<[^<>]*>|&[#\w]+;")
_BRACKETED = re.compile(r"\(([^()]*)\)")
_NUMBER = re.compile(r"[0-9]{1,9}")


class RoomTrouble(Exception):
    """The room can't be read, or its answer can't be trusted. The message is for the players."""


class _Item(msgspec.Struct):
    """The service documents no types, so each field is checked only on the roll that we want."""

    type: Any = ""
    time: Any = ""
    input: Any = ""
    result: Any = ""
    details: Any = ""
    comment: Any = ""


class _Log(msgspec.Struct):
    items: list[_Item]


async def find_roll(
    base_url: str, room: str, code: str, dice: Spec, *, patience: float = PATIENCE
) -> tuple[int, ...] | None:
    """The faces of the first roll of these dice with this code, or None if nobody has made it yet."""
    try:
        log = msgspec.json.decode(await _fetch(base_url, room, patience), type=_Log)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        raise RoomTrouble("rolz.org did not answer with a room's log. Is the room's name right?") from None
    rolls = [item for item in log.items if _is_roll(item, code, dice)]
    return _faces(_earliest(rolls, log.items), dice) if rolls else None


async def _fetch(base_url: str, room: str, patience: float) -> bytes:
    url = f"{base_url.rstrip('/')}/api/roomlog"
    try:
        async with (
            aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(total=patience)) as session,
            session.get(url, params={"room": room}, allow_redirects=False) as response,
        ):
            if response.status != 200:
                raise RoomTrouble(f"rolz.org answered with an error (HTTP {response.status}).")
            body = bytearray()
            async for chunk in response.content.iter_any():
                body += chunk
                if len(body) > LARGEST_LOG:
                    raise RoomTrouble(f"The room's log is over {LARGEST_LOG >> 20} MB. Use a new room.")
            return bytes(body)
    except TimeoutError:
        raise RoomTrouble("rolz.org did not answer in time.") from None
    except aiohttp.ClientError:
        raise RoomTrouble("rolz.org could not be reached.") from None


def _is_roll(item: _Item, code: str, dice: Spec) -> bool:
    if item.type != "dicemsg" or code.upper() not in re.findall(r"\w+", str(item.comment).upper()):
        return False
    try:
        return parse_spec(str(item.input).strip().removeprefix("#").partition("#")[0]) == dice
    except Refused:
        return False


def _earliest(rolls: list[_Item], log: list[_Item]) -> _Item:
    """Whichever way the log runs, or rolling again would replace a bad roll."""
    if len(rolls) > 1 and None in map(_time, rolls):
        raise RoomTrouble("The room has several rolls with this code, and does not say which came first.")
    times = [time for time in map(_time, log) if time is not None]
    newest_first = bool(times) and times[0] > times[-1]
    return min(reversed(rolls) if newest_first else rolls, key=lambda item: _time(item) or 0)


def _time(item: _Item) -> float | None:
    return float(item.time) if re.fullmatch(r"[0-9]{1,15}(\.[0-9]+)?", str(item.time)) else None


def _faces(item: _Item, dice: Spec) -> tuple[int, ...]:
    """Details read like `(3 +5) +1`. The faces must fit the dice and add up to the result."""
    if result := re.fullmatch(r"\s*(-?[0-9]{1,9})\s*", str(item.result)):
        rolled = int(result[1]) - dice.plus
        group = _BRACKETED.search(_MARKUP.sub(" ", str(item.details)))
        faces = tuple(map(int, _NUMBER.findall(group[1]))) if group else (rolled,)
        if dice.can_show(faces) and sum(faces) == rolled:
            return faces
    raise RoomTrouble(f"The room's roll with this code does not read as a roll of {dice}.")
