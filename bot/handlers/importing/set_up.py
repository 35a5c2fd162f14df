"""An export's officers and their choices: which come back, and why the others do not."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.handlers.importing.draft import Draft
from engine.basics import Person, Refused
from engine.nomic.model import commands as c
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Office, Reminders
from engine.nomic.play import permissions
from engine.nomic.play.reminders import read_reminders, spelt
from engine.nomic.play.zones import shown
from engine.words import clipped

_OFFICES: tuple[Office, ...] = ("scribe", "deputy")


class Wanted(NamedTuple):
    title: str
    value: str
    command: c.SetUp | None  # None if it does not come back
    typed: str  # sets it by hand


def wanted(draft: Draft, game: Game, by: Person) -> Iterator[Wanted]:
    """Where the export differs from the lobby. The lobby's own choices stand, and so does its Admin."""
    for each in (*_officers(draft, game), *_choices(draft, game)):
        allowed = each.command and permissions.may(game, type(each.command), by.id)
        yield each._replace(value=clipped(each.value, 100), command=each.command if allowed else None)


def _officers(draft: Draft, game: Game) -> Iterator[Wanted]:
    holders = game.officers | {"scribe": game.scribe}
    for office in ("admin", *_OFFICES):
        name = draft.resumes.officers.get(office, "")
        person = draft.matches.get(name) or draft.officers.get(name)
        holder = holders.get(office)
        if name and not (holder and (person.id == holder.id if person else name == holder.name)):
            command = c.NameOfficer(office, person) if person and office not in game.officers else None
            yield Wanted(office.title(), name, command, f"{office} @Name")


def _choices(draft: Draft, game: Game) -> Iterator[Wanted]:
    choices = draft.resumes.choices
    if (zone := choices.get("timezone", game.zone)) != game.zone:
        command = c.SetZone(zone) if game.zone == Game().zone else None
        yield Wanted("Time zone", shown(zone), command, f"timezone {clipped(zone, 100)}")
    if (words := choices.get("reminders", spelt(game.reminders))) != spelt(game.reminders):
        try:
            reminders = c.SetReminders(read_reminders(words)) if game.reminders == Reminders() else None
        except Refused:
            reminders = None
        yield Wanted("Reminders", words, reminders, f"reminders {clipped(words, 100)}")
    if choices.get("declare") == "always" and not game.standing_declaration:
        yield Wanted("Declarations", "standing", c.SetStandingDeclaration(True), "declare always")
