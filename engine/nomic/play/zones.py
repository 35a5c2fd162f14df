"""The game's time zone, by whichever of its names people know."""

import re
from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from tzlocal.windows_tz import win_tz

from engine.basics import Refused
from engine.nomic.interpreter.move import Move
from engine.nomic.model import commands as c
from engine.nomic.model import events as e
from engine.nomic.play import permissions
from engine.nomic.play.permissions import handles
from engine.words import clipped, folded, listed, nearest, plain

_LONGEST_NAME = 100
_NAME_A_CITY = "Name a city, like “America/Phoenix” or “Berlin”."
_OFFSET = re.compile(r"(?:gmt|utc)? ?([-+]) ?([0-9]{1,2})(?:[:.,]?([0-9]{1,2}))?")
_FIXED = re.compile(r"(?:Etc/)?GMT([-+][0-9]+)?")
_NOT_A_PLACE = re.compile(r"\([^()]*\)|\b(?:standard|daylight|savings?|summer|time|zone)\b")
# The database's own EST never changes its clocks, which is seldom what people mean. Its MST suits Arizona.
_SHORT_NAMES = {
    **dict.fromkeys(("est", "edt", "et"), ("America/New_York",)),
    **dict.fromkeys(("cdt", "ct"), ("America/Chicago",)),
    **dict.fromkeys(("mdt", "mt"), ("America/Denver",)),
    **dict.fromkeys(("pst", "pdt", "pt"), ("America/Los_Angeles",)),
    **dict.fromkeys(("bst", "british", "uk"), ("Europe/London",)),
    "cst": ("America/Chicago", "America/Mexico_City", "Asia/Shanghai"),
    "ist": ("Asia/Kolkata", "Europe/Dublin", "Asia/Jerusalem"),
}


@handles(c.SetZone, permissions.unfinished, permissions.officer)
def set_zone(move: Move, command: c.SetZone) -> None:
    if plain(command.zone) == move.game.zone.lower():  # the form sends it back, whatever it is
        return
    if (zone := zone_called(command.zone, move.now.year)) != move.game.zone:
        move.emit(e.Configured(f"{command.by.name} set the game's time zone to {shown(zone)}.", zone=zone))


def shown(zone: str) -> str:
    """The database writes a fixed offset with its sign reversed: Etc/GMT-2 is two hours ahead."""
    if zone == "MST":
        return "MST, with no daylight saving"
    if not (fixed := _FIXED.fullmatch(zone)):
        return zone
    return f"UTC{-int(fixed[1] or 0):+}, with no daylight saving"


def zone_called(typed: str, year: int) -> str:
    name = folded(plain(typed[:_LONGEST_NAME])).replace("_", " ")
    if offset := _OFFSET.fullmatch(name):
        return _at_offset(int(offset[1] + offset[2]), int(offset[3] or 0))
    zones = _by_name()
    if name in zones and name not in _SHORT_NAMES:
        return zones[name]
    place = _place(name)
    windows = {label.lower().replace(" standard time", ""): zone for label, zone in win_tz.items()}
    if zone := windows.get(name.replace(" standard time", "")) or windows.get(place):
        return zone
    meant = _SHORT_NAMES.get(place) or _abbreviated(place, year)
    if len(meant) == 1:
        return meant[0]
    if meant:
        raise Refused(f"“{clipped(typed, 40)}” could be {listed(meant, 'or')}. Say which.")
    if place in zones:
        return zones[place]
    guess = nearest(name, zones, 0.8) if len(name) > 4 else ""  # a shorter one is like too many others
    hint = f"Did you mean “{zones[guess]}”?" if guess else _NAME_A_CITY
    raise Refused(f"There is no time zone called “{clipped(typed, 40)}”. {hint}")


def _at_offset(hours: int, minutes: int) -> str:
    if minutes or not -12 <= hours <= 14:
        raise Refused(f"An offset must be whole hours, from UTC-12 to UTC+14. {_NAME_A_CITY}")
    return f"Etc/GMT{-hours:+}" if hours else "UTC"


def _place(name: str) -> str:
    return " ".join(_NOT_A_PLACE.sub(" ", name).split())


def _abbreviated(name: str, year: int) -> list[str]:
    """Of the main zones, those that go by these letters in winter or in summer."""
    days = [datetime(year, month, 15, tzinfo=ZoneInfo(zone)) for zone in win_tz.values() for month in (1, 7)]
    return sorted({str(day.tzinfo) for day in days if day.tzname() == name.upper()})


@cache
def _by_name() -> dict[str, str]:
    """By whole name and by city."""
    known = sorted(available_timezones() - {"localtime", "Factory"})
    whole = {zone.lower().replace("_", " "): zone for zone in known}
    return {name.rpartition("/")[2]: zone for name, zone in whole.items()} | whole
