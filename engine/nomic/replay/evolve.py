"""Folds events into a game. It never consults a rule, the dice or the clock, so old games replay the same."""

from typing import Any

from msgspec.structs import replace

from engine.basics import Event
from engine.dice import Rolled
from engine.nomic.mechanics.values import VOTES
from engine.nomic.model import events as e
from engine.nomic.model.state import Game, Happening
from engine.nomic.model.stored import CASUAL, POOLS
from engine.nomic.replay.narration import Line
from engine.nomic.replay.parts import pauses, people, proposals, rolls, rules, set_up, turns, world

# Raise this whenever the same events would come to another state. Older snapshots are then ignored.
FOLD_VERSION = 3
LINES_OF_A_STORY = 20

# By an event's base class.
PARTS: dict[Any, Any] = {
    e.SetUpEvent: set_up,
    e.RosterEvent: people,
    e.TurnEvent: turns,
    e.ProposalEvent: proposals,
    e.RuleEvent: rules,
    e.PauseEvent: pauses,
    e.WorldEvent: world,
    Event: rolls,
}


def evolve(game: Game, event: e.NomicEvent) -> Game:
    after: Game = PARTS[type(event).__base__].fold(game, event)
    if after.started and isinstance(event, e.StoryEvent) and _is_news(event):
        player = getattr(event, "player", "")
        told = Happening(event, player and after.name(player), after.phase == "rolling")
        after = after.with_turn(story=(*after.turn.story[1 - LINES_OF_A_STORY :], told))
    return replace(after, revision=game.revision + 1)


def narrate(event: e.NomicEvent, game: Game) -> Line | None:
    """Its line of the change log (107), if it has one. `game` is as the event left it."""
    line: Line | None = PARTS[type(event).__base__].narrate(game, event)
    return line


def _is_news(event: e.StoryEvent) -> bool:
    match event:
        case e.ValueChanged():
            return event.before is not None and event.value != VOTES and not event.quiet
        case e.ThingChanged() | e.ThingDestroyed():
            return not event.quiet
        case e.ThingsMade():
            return not event.things[0].key
        case Rolled():
            return event.purpose not in (*POOLS, CASUAL)
        case e.Reordered() | e.TurnDone():
            return bool(event.why)
    return True
