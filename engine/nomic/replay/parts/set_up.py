"""A game's making, its officers, its start and its end."""

from msgspec.structs import replace

from engine.basics import Person
from engine.nomic.model import events as e
from engine.nomic.model.rulebook import Rulebook
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Office
from engine.nomic.replay.narration import Line, winners_line
from engine.words import count

_OFFICES = {
    "admin": "the Admin",
    "scribe": "the Scribe",
    "deputy": "the Scribe's deputy",
    "judge": "the Judge",
}


def fold(game: Game, event: e.SetUpEvent) -> Game:
    match event:
        case e.GameCreated():
            officers: dict[Office, Person] = {"admin": event.admin}
            zone = event.zone or game.zone
            return Game(event.id, event.number, officers=officers, zone=zone, reminders=game.reminders)
        case e.RulesLoaded():
            rules = sorted(event.rules, key=lambda rule: rule.number)
            in_force = tuple(rule for rule in rules if rule.in_force)
            retired = {rule.number: rule for rule in rules if not rule.in_force}
            edition = max((rule.modified for rule in rules), default=0)
            book = Rulebook(in_force, retired, event.numbers, edition=edition)
            game, imported = replace(game, ruleset=event.ruleset or game.ruleset), bool(event.imported_by)
            return replace(game, rulebook=book, imported=imported, first_turn=event.first_turn, values={})
        case e.ReadingChosen():
            return replace(game, rulebook=game.rulebook.with_rule(event.rule))
        case e.OfficerNamed():
            return _with_officer(game, event)
        case e.Configured():
            fields = ("standing_declaration", "zone", "reminders", "fallbacks")
            given = {name: new for name in fields if (new := getattr(event, name)) is not None}
            return replace(game, **given)
        case e.GameStarted():
            return replace(game, started=event.at, first_edition=game.rulebook.edition)
        case e.WinClaimed():
            return replace(game, claim=event.ending)
        case e.GameEnded():
            return replace(game, ending=event.ending, dispute=None, awaited_roll=None)
    return game


def narrate(game: Game, event: e.SetUpEvent) -> Line | None:
    match event:
        case e.GameCreated():
            return Line("game", f"{event.admin.name} made the game, and is its Admin.")
        case e.RulesLoaded() if event.imported_by:
            text = f"{event.imported_by} brought in a game of {count(len(event.rules), 'rule')}."
            return Line("game", text)
        case e.ReadingChosen() if event.meaning:
            return Line("game", event.meaning, event.rule.label)
        case e.OfficerNamed(person=None, office="scribe"):
            text = "The rule does not mention exactly one person, so the Admin is to name the Scribe."
            return Line("game", text, event.rule)
        case e.OfficerNamed():
            who = event.person.name if event.person else "Nobody"
            return Line("game", f"{who} is now {_OFFICES[event.office]}, named {event.why}.", event.rule)
        case e.Configured():
            return Line("game", event.what, event.rule)
        case e.GameStarted() if game.cite(203) and "dice_room" not in game.fallbacks:
            return Line("game", "The game started. The bot rolls the dice, a departure from rule 203.")
        case e.GameStarted():
            return Line("game", "The game started.")
        case e.GameEnded(ending=ending):
            return Line("game", f"{winners_line(game, ending.winners)} {ending.why}", ending.rule)
    return None


def _with_officer(game: Game, event: e.OfficerNamed) -> Game:
    officers = dict(game.officers)
    if (last := officers.get(event.office)) and last.id not in game.players:
        game = replace(game, onlookers=game.onlookers | {last.id: last.name})
    if event.office == "admin" and game.started:
        officers.setdefault("scribe", game.admin)  # handing on one office does not hand on the other
    if event.person:
        officers[event.office] = event.person
    elif event.office == "deputy":
        officers.pop("deputy", None)
    vacant = event.person is None if event.office == "scribe" else game.scribe_vacant
    return replace(game, officers=officers, scribe_vacant=vacant)
