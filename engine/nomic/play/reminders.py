"""When to remind those who are awaited: less and less often, and only in working hours."""

import re
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from engine.basics import Refused
from engine.nomic.mechanics.document import Node
from engine.nomic.mechanics.quantities import clock_time, duration
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Reminders
from engine.nomic.model.tally import outstanding
from engine.words import lasting, plain

MOST_REMINDERS = 6
_DEFAULT = Reminders()

_HOUR = r"([0-9]{1,2}(?:[:.h]?[0-9]{2})?(?: ?[ap]\.?(?:m\.?)?|h)?|noon|midday|midnight)"
_HOURS = re.compile(rf"(?<![\w:.]){_HOUR} ?(?:-+|to|till?|until|and) ?{_HOUR}(?![\w:]|\.[0-9])")
_WEEKDAYS = re.compile(r"\b(?:(?:no|not|not on|except) weekends|mon(?:day)? ?(?:-|to) ?fri(?:day)?)\b")
_FILLER = re.compile(
    r"\b(?:weekends|weekdays(?: only)?|after|every|from|between|on)\b|(?<![0-9]),|,(?![0-9])"
)
_EXAMPLE = "A whole setting is “off”, or like “2 hours, 8-20, weekends”."


def next_reminder(game: Game, now: datetime | None = None) -> datetime | None:
    """Given `now`, one that was missed is moved on to the next working hours."""
    waiting, first = game.reminder_clock, game.reminders.first_after
    if not first or not waiting.stage:
        return None
    own = waiting.last + first * 2**waiting.reminded if waiting.reminded < MOST_REMINDERS else None
    due = min(filter(None, (own, _for_the_oldest_vote(game, first))), default=None)
    return due and _in_working_hours(max(due, waiting.not_before, now or due), game)


def _for_the_oldest_vote(game: Game, first: timedelta) -> datetime | None:
    """The wait starts over with each new vote, so the oldest keeps a schedule of its own."""
    waiting = game.reminder_clock
    if game.dispute or game.awaited_roll:
        return None
    free = (p for p in game.proposals.values() if p.own_thread and any(outstanding(game, p)))
    oldest = next(free, None)
    if not oldest or not oldest.vote or oldest.vote.opened >= waiting.since:
        return None
    due, quiet_until = oldest.vote.opened, waiting.last + first * bool(waiting.reminded)
    for sent in range(MOST_REMINDERS):
        due = _in_working_hours(due + first * 2**sent, game)
        if due > quiet_until:
            return due
    return None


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
    words = _WEEKDAYS.sub("weekdays", plain(words))
    if words == "off":
        return replace(before, first_after=None)
    reminders = replace(before, first_after=before.first_after or _DEFAULT.first_after)
    if hours := _HOURS.search(words):
        start, end = _working_hours(hours[1], hours[2])
        reminders = replace(reminders, from_hour=start, to_hour=end)
        words = words.replace(hours[0], " ")
    if first := _FILLER.sub(" ", words).strip():
        try:
            reminders = replace(reminders, first_after=duration(Node("Reminders", first)))
        except Refused as refused:
            raise Refused(f"{refused.refusal} {_EXAMPLE}") from refused
    return replace(reminders, weekends="weekends" in words or (before.weekends and "weekdays" not in words))


def _working_hours(first: str, last: str) -> tuple[int, int]:
    """An hour with no am or pm takes its half of the day from the other: 1-5pm, 9-5pm, 1pm-5, 9-5."""
    opens, closes = clock_time(first), clock_time(last)
    if not opens or not closes or opens.minute or closes.minute:
        raise Refused(f"Reminders keep to whole hours, from 0 to 24. {_EXAMPLE}")
    start, end = opens.hour, closes.hour or 24
    if closes.has_half and not opens.has_half and not first.startswith("0") and start + 12 < end < 24:
        start += 12
    if not closes.has_half and not last.startswith("0") and end < start < end + 12:
        end += 12 * (opens.has_half or start <= 12)
    return start, end


def _in_working_hours(moment: datetime, game: Game) -> datetime:
    reminders, zone = game.reminders, ZoneInfo(game.zone)
    local = moment.astimezone(zone)
    day = local.date() + timedelta(days=local.hour >= reminders.to_hour)
    while day.weekday() >= 5 and not reminders.weekends:
        day += timedelta(days=1)
    return max(moment, datetime.combine(day, time(reminders.from_hour), zone).astimezone(UTC))
