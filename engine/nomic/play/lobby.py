"""Making a game, and the choices that belong to its officers."""

from msgspec.structs import replace

from engine.basics import Refused, checked_text
from engine.dice.ledger import Anchored, contribute
from engine.nomic.interpreter.awaited_rolls import awaited_round
from engine.nomic.interpreter.language import law_of
from engine.nomic.interpreter.move import Move
from engine.nomic.interpreter.roster import follow_the_law, provide
from engine.nomic.interpreter.triggers import fire
from engine.nomic.mechanics.document import unknown
from engine.nomic.mechanics.settings import ESSENTIAL, blocks_adoption, read_settings
from engine.nomic.mechanics.trigger_events import When
from engine.nomic.model import commands as c
from engine.nomic.model import events as e
from engine.nomic.model.numbering import numbers_after
from engine.nomic.model.reasons import Why
from engine.nomic.model.starting import CLASSIC, Reading, ruleset, ruleset_called
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Ending
from engine.nomic.play import permissions
from engine.nomic.play.amending import check_unsettled
from engine.nomic.play.permissions import handles
from engine.nomic.play.reminders import described
from engine.nomic.play.turns import finish
from engine.words import listed


def _no_game_running(game: Game, who: str) -> None:
    if game.id and not game.ending:
        raise Refused("This channel already has a Nomic. Its Admin can stop it with “end game”.")


@handles(c.NewGame, _no_game_running)
def new_game(move: Move, command: c.NewGame) -> None:
    number = move.game.number + 1
    anchors = move.dice.start(number)
    game = next(event.game for event in anchors if isinstance(event, Anchored))
    chosen = ruleset_called(command.ruleset)
    move.emit(e.GameCreated(game, number, command.by, move.game.zone), *anchors)
    move.emit(
        e.RulesLoaded(chosen.rules, numbers_after([r.number for r in chosen.rules]), ruleset=chosen.name)
    )
    if chosen.name != CLASSIC:
        move.emit(e.Configured(f"It starts from this ruleset: {chosen.title}.", fallbacks=chosen.fallbacks))
    provide(move)


def _enough_players(game: Game, who: str) -> None:
    if len(game.active) < 2:
        away = ", or “back” if they are away" * any(p.status == "away" for p in game.players.values())
        raise Refused(f"a game needs at least two players. Each says “join”{away}.", game.cite(201))


@handles(c.Start, permissions.in_lobby, permissions.admin, _enough_players)
def start(move: Move, command: c.Start) -> None:
    move.emit(e.GameStarted(move.now))
    provide(move)
    for rule in move.game.rulebook.rules:
        if rule.number in move.game.clocks:  # its mechanics were attached in the lobby
            fire(move, When.TOOK_EFFECT, move.game.active[0].id, only=rule)


@handles(c.EndGame, permissions.unfinished, permissions.admin)
def end_game(move: Move, command: c.EndGame) -> None:
    name, number = command.by.name, awaited_round(move.game)
    finish(move, Ending((), Why.GAVE_UP_WAITING(name, number) if number else Why.ADMIN_ENDED(name)))


# Later salt would let whoever can foresee the rolls change them.
@handles(c.Salt, permissions.in_lobby, permissions.member)
def salt(move: Move, command: c.Salt) -> None:
    move.emit(contribute(command.by.id, checked_text(command.contribution, "the salt", 200)))


@handles(c.NameOfficer, permissions.unfinished, permissions.admin)
def name_officer(move: Move, command: c.NameOfficer) -> None:
    game, office, person = move.game, command.office, command.person
    if office == "judge":
        raise Refused("the rules say who is the Judge.", game.cite(209))
    if person is None and office != "deputy":
        raise Refused(f"Mention the person, like “{office} @Name”.")
    appointer = next((rule for rule, mechanics in move.law.mechanics.items() if mechanics.appoints), None)
    if office == "scribe" and game.started and not game.scribe_vacant and appointer:
        why = "the Scribe is changed by amending this rule. Meanwhile you can say “deputy @Name”."
        raise Refused(why, appointer.label)
    if person != game.officers.get(office) or (office == "scribe" and game.scribe_vacant):
        departs = ", a departure from the rules as written" if office == "deputy" and person else ""
        move.emit(e.OfficerNamed(office, person, f"by {command.by.name}{departs}"))


@handles(c.Reclaim, permissions.exists)
def reclaim(move: Move, command: c.Reclaim) -> None:
    move.emit(e.OfficerNamed("admin", command.by, command.because or "by whoever runs the bot's server"))


def open_readings(game: Game) -> dict[str, tuple[Reading, str]]:
    """The readings that this game's rules leave open, each with the option chosen."""
    return {
        name: (reading, key)
        for name, reading in ruleset(game.ruleset).readings.items()
        for key, option in reading.options.items()
        if all(
            (rule := game.rulebook.get(n)) and phrase in rule.mechanics
            for n, phrase in option.phrases.items()
        )
    }


@handles(c.ChooseReading, permissions.in_lobby, permissions.admin)
def choose_reading(move: Move, command: c.ChooseReading) -> None:
    known = open_readings(move.game)
    if command.name not in known:
        unknown("", "reading called", command.name, known)
    reading, before = known[command.name]
    if command.option not in reading.options:
        raise Refused(f"Choose {listed(reading.options, 'or')}.")
    if command.option != before:
        option = reading.options[command.option]
        meaning = f"{reading.question} {option.meaning}."
        for number, phrase in option.phrases.items():
            rule = move.game.rulebook[number]
            rule = replace(
                rule, mechanics=rule.mechanics.replace(reading.options[before].phrases[number], phrase)
            )
            move.emit(e.ReadingChosen(command.name, command.option, meaning, rule))
            meaning = ""  # the log tells of it once


@handles(c.SetReminders, permissions.unfinished, permissions.officer)
def set_reminders(move: Move, command: c.SetReminders) -> None:
    reminders = command.reminders
    if not 0 <= reminders.from_hour < reminders.to_hour <= 24:
        raise Refused("Give working hours like 9-17, from 0 to 24.")
    if reminders != move.game.reminders:
        what = f"{command.by.name} set reminders: {described(reminders)}."
        move.emit(e.Configured(what, reminders=reminders))


@handles(c.SetStandingDeclaration, permissions.unfinished, permissions.admin, permissions.no_roll_awaited)
def set_standing_declaration(move: Move, command: c.SetStandingDeclaration) -> None:
    if command.standing != move.game.standing_declaration:
        always = "declares every adopted change in effect from now on"
        what = always if command.standing else "will declare each change"
        move.emit(e.Configured(f"{command.by.name} {what}.", move.game.cite(205), command.standing))


@handles(c.SetFallback, permissions.unfinished, permissions.officer, permissions.no_roll_awaited)
def set_fallback(move: Move, command: c.SetFallback) -> None:
    game, name, value = move.game, command.name, command.value.strip()
    if value == game.fallbacks.get(name, ""):
        return
    check_fallbacks({name: value} if value else {})
    if rule := law_of(game).source(name):
        raise Refused(f"this rule sets {name}, so it takes a vote to change it.", rule)
    if not (game.imported or name in ESSENTIAL or (name == "dice_room" and not game.started)):
        raise Refused(f"it takes an adopted rule to set {name}.", game.cite(104))
    for setting in read_settings({name: value} if value else {}).items():
        check_unsettled(game, *setting)
    fallbacks = {key: old for key, old in game.fallbacks.items() if key != name}
    fallbacks |= {name: value} if value else {}
    what = f"{command.by.name} set {name} to {value or 'its default'}, for as long as no rule sets it."
    order = move.law.settings.turn_order
    move.emit(e.Configured(what, fallbacks=fallbacks))
    follow_the_law(move, order)


def check_fallbacks(fallbacks: dict[str, str]) -> None:
    if why := blocks_adoption(read_settings(fallbacks).items()):
        raise Refused(f"A fallback must keep play possible, and {why} would not.")
