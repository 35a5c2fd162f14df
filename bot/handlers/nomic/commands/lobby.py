"""Making, setting up, starting and ending a game, and naming its officers."""

from functools import partial

from bot.chat.messages import Answer, Clicked, Said, Show
from bot.handlers.nomic.arguments import first_word, mentioned
from bot.handlers.nomic.forms import Opening
from bot.handlers.nomic.part import Data, Part, one_of
from bot.handlers.nomic.playing import Games
from cards.elements import Card
from cards.nomic import officers
from cards.nomic.forms import rulesets_card
from engine.basics import Refused
from engine.dice.beacon import BEACON
from engine.nomic.model import commands as c
from engine.nomic.model.starting import CLASSIC
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Office
from engine.nomic.play.reminders import read_reminders
from engine.nomic.views import forms as views
from engine.nomic.views.overview import seats
from engine.nomic.views.settings import settings_view


def _typed_officer(office: Office, said: Said, rest: str) -> c.Command:
    person = None if rest.lower() == "none" else mentioned(said, rest, f"{office} @Name")[0]
    return c.NameOfficer(office, person)


def bind_seat(seat: str, said: Said, rest: str) -> c.Command:
    person, named = mentioned(said, rest, f"{seat or 'seat NAME'} @Name")
    return c.BindSeat(seat or named or person.name, person)


async def _rulesets(games: Games, click: Clicked) -> Answer:
    return Show(rulesets_card(views.ruleset_choices()), "Nomic")


async def _officer_form(asked: Opening) -> Card:
    members = await asked.games.members(asked.incoming)
    return officers.officer_form(asked.about, views.open_offices(asked.game), members)


async def _seat_form(asked: Opening) -> Card:
    if not (held := seats(asked.game)):
        raise Refused("No seat is waiting to be bound.")
    chosen = {seat: name for seat, name in held.items() if seat == asked.data.get("seat")}
    return officers.seat_form(asked.about, chosen or held, await asked.outsiders())


def _settings_form(asked: Opening) -> Card:
    view = settings_view(asked.game, asked.viewer)
    return officers.settings_form(
        asked.about | {f"was_{name}": was for name, was in view.answers.items()}, view
    )


async def _settings(games: Games, click: Clicked, data: Data) -> c.Command:
    """Only what was altered on the form is set, so that it undoes nothing that was done since it opened."""
    game = await games.game(click)
    now = settings_view(game, click.sender.id).answers
    shown = {name.removeprefix("was_"): was for name, was in click.data.items() if name.startswith("was_")}
    parts: list[c.Command] = []
    for name, was in (shown or now).items():
        wanted = data[name] if name in ("room", "fallbacks") else data[name] or was
        wanted = BEACON if name == "room" and data["dice"] == "beacon" else wanted
        if wanted.split() == was.split() or wanted.split() == now.get(name, "").split() != []:
            continue
        if now.get(name, was).split() != was.split():
            what = {"zone": "time zone", "room": "dice room"}.get(name, name.partition("_")[0])
            why = f"Someone changed the {what} since this form was opened, so nothing was saved."
            raise Refused(f"{why} Open Settings again.")
        parts += _setting(game, name, wanted)
    return c.Together(tuple(parts))


def _setting(game: Game, name: str, wanted: str) -> list[c.Command]:
    match name:
        case "zone":
            return [c.SetZone(wanted)]
        case "reminders":
            return [c.SetReminders(read_reminders(wanted))]
        case "declaration":
            return [c.SetStandingDeclaration(wanted == "always")]
        case "room":
            return [c.SetFallback("dice_room", wanted)]
        case "fallbacks":
            return _fallbacks(game, wanted)
    return [c.ChooseReading(name.removeprefix("reading_"), wanted)]


def _fallbacks(game: Game, lines: str) -> list[c.Command]:
    given = dict(first_word(line) for line in lines.splitlines() if line.strip())
    cleared = {name: "" for name in game.fallbacks if name != "dice_room"}
    wanted = (cleared | given).items()
    return [c.SetFallback(name, value) for name, value in wanted if value != game.fallbacks.get(name, "")]


part = Part()

part.help("new game", "Make a Nomic in this channel. You are its Admin.", "Setting up", 10)
part.text("new game", lambda said, rest: c.NewGame(rest.strip(".!") or CLASSIC))
part.button("new", lambda click, data: c.NewGame(data["ruleset"] or CLASSIC))
part.help("new game suber · new game open", "Start from Peter Suber's rules, or with no turns.", "More", 10)
part.clicked("rulesets", _rulesets, reads=True)

part.help("join", "Join it.", "Setting up", 20)
part.text("join", lambda said, rest: c.Join(said.id))
part.text("salt", lambda said, rest: c.Salt(rest))
part.button("join", lambda click, data: c.Join(click.id))

part.help("scribe @X · dendy @X", "Name the Scribe, and bind Scott Dendy to his account.", "Setting up", 30)
part.form("officer", c.NameOfficer, _officer_form)
part.form("seat", c.BindSeat, _seat_form)
part.text("scribe", partial(_typed_officer, "scribe"))
part.text("seat", partial(bind_seat, ""))
part.button_on_member("officer", lambda person, data: c.NameOfficer(one_of(data["office"], Office), person))
part.button_on_member("seat", lambda person, data: c.BindSeat(data["seat"], person))
part.button("namesake", lambda click, data: c.KeepSeat(data["player"]))

part.help("settings", "Readings, time zone, reminders and where dice come from.", "Setting up", 40)
_SETTINGS = part.form("settings", c.SetZone, _settings_form)
part.typed("settings", _SETTINGS.typed)
part.text("reading", lambda said, rest: c.ChooseReading(*first_word(rest.lower())), _SETTINGS)
part.text(("timezone", "time zone"), lambda said, rest: c.SetZone(rest), _SETTINGS)
part.text_on_game(
    "reminders", lambda game, said, rest: c.SetReminders(read_reminders(rest, game.reminders)), _SETTINGS
)
part.text(
    "fallback", lambda said, rest: c.SetFallback(first_word(rest)[0].lower(), first_word(rest)[1]), _SETTINGS
)
part.help(
    "dice beacon · dice room NAME",
    "Draw dice from the drand beacon, or roll in a rolz.org room. “dice room none” goes back to mine.",
    "Setting up",
    45,
)
part.text(
    "dice room",
    lambda said, rest: c.SetFallback("dice_room", "" if rest.lower() == "none" else rest),
    _SETTINGS,
)
part.bare("dice beacon", c.SetFallback("dice_room", BEACON))
part.button_with_lookup("settings", _settings)

part.help("start", "Start play.", "Setting up", 50)
part.bare(("start", "start game"), c.Start(), button="start")

part.help(
    "admin @X · deputy @X · end game",
    "Admin: hand on the role, name a deputy Scribe, or stop.",
    "Officers",
    30,
)
_END = part.form("end", c.EndGame, lambda asked: officers.end_form(asked.about))
part.text("admin", partial(_typed_officer, "admin"))
part.text("deputy", partial(_typed_officer, "deputy"))
part.typed("end game", _END.typed)
part.bare("end game confirm", c.EndGame(), button="end")
