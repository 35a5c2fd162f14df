"""Folds events into a game. It never consults a rule, the dice or the clock, so old games replay the same."""

from collections.abc import Callable
from typing import Any, get_args, get_type_hints

from msgspec.structs import replace

from engine.nomic.model.events import NomicEvent
from engine.nomic.model.state import Game
from engine.nomic.replay.folds import people, play, rules
from engine.nomic.replay.folds.edits import with_turn
from engine.nomic.replay.narration import happening

LINES_OF_A_STORY = 20

Fold = Callable[[Game, Any], Game]


def evolve(game: Game, event: NomicEvent) -> Game:
    after = _FOLDS[type(event)](game, event)
    if line := happening(event, after):
        after = with_turn(after, story=(*after.turn.story[1 - LINES_OF_A_STORY :], line))
    return replace(after, revision=game.revision + 1)


def served_by(fold: Fold) -> tuple[type, ...]:
    hint = get_type_hints(fold)["event"]
    return get_args(hint) or (hint,)


_ALL: tuple[Fold, ...] = (*people.FOLDS, *play.FOLDS, *rules.FOLDS)
_FOLDS = {kind: fold for fold in _ALL for kind in served_by(fold)}
