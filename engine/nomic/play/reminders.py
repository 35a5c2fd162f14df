"""When to remind those who are awaited: less and less often, and only in working hours."""

import re
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from engine.basics import Refused
from engine.nomic.mechanics.document import Node
from engine.nomic.mechanics.quantities import duration
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Reminders
from engine.words import lasting

MOST_REMINDERS = 6
_DEFAULT = Reminders()

_HOUR = r"([0-9]{1,2})(?::00)? ?(am|pm)?"
_HOURS = re.compile(rf"(?<![\w:]){_HOUR} ?(?:[-–]|to) ?{_HOUR}(?![\w:])")


def next_reminder(game: Game, now: datetime | None = None) -> datetime | None:
    """Given `now`, one that was missed is moved on to the next working hours."""
    waiting, first = game.reminder_clock, game.reminders.first_after
    if not first or not waiting.stage or waiting.reminded >= MOST_REMINDERS:
        return None
    due = waiting.last + first * 2**waiting.reminded
    return _in_working_hours(max(due, waiting.not_before, now or due), game)


def described(reminders: Reminders) -> str:
    if not reminders.first_after:
        return "off"
    days = "every day" if reminders.weekends else "on weekdays"
    hours = f"{reminders.from_hour}:00 to {reminders.to_hour}:00"
    return f"after {lasting(reminders.first_after)} and then less often, {hours} {days}"


def spelt(reminders: Reminders) -> str:
    """As `read_reminders` reads it."""
    if not reminders.first_after:
        return "off"
    weekends = ", weekends" if reminders.weekends else ""
    return f"{lasting(reminders.first_after)}, {reminders.from_hour}-{reminders.to_hour}{weekends}"


def read_reminders(words: str, before: Reminders = _DEFAULT) -> Reminders:
    """Reads “off”, or any of “4 hours, 9-17, weekends”. What is left out stays as it was before."""
    words = words.strip().lower()[:100]
    if words == "off":
        return replace(before, first_after=None)
    reminders = replace(before, first_after=before.first_after or _DEFAULT.first_after)
    if hours := _HOURS.search(words):
        start, end = _hour(hours[1], hours[2]), _hour(hours[3], hours[4]) or 24
        reminders = replace(reminders, from_hour=start, to_hour=end)
        words = words.replace(hours[0], "")
    if first := re.sub(r"\b(weekends|weekdays|after|every|from|on)\b|,", "", words).strip():
        try:
            reminders = replace(reminders, first_after=duration(Node("Reminders", first)))
        except Refused as refused:
            example = "A whole setting is “off”, or like “2 hours, 8-20, weekends”."
            raise Refused(f"{refused.refusal} {example}") from refused
    return replace(reminders, weekends="weekends" in words or (before.weekends and "weekdays" not in words))


def _hour(digits: str, half: str | None) -> int:
    return int(digits) % 12 + 12 * (half == "pm") if half else int(digits)


def _in_working_hours(moment: datetime, game: Game) -> datetime:
    reminders, zone = game.reminders, ZoneInfo(game.zone)
    local = moment.astimezone(zone)
    day = local.date() + timedelta(days=local.hour >= reminders.to_hour)
    while day.weekday() >= 5 and not reminders.weekends:
        day += timedelta(days=1)
    return max(moment, datetime.combine(day, time(reminders.from_hour), zone).astimezone(UTC))
