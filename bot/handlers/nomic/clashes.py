"""Calls the Scribe to each rule whose figures differ from the bot's, until they do not."""

from collections.abc import Iterator
from functools import partial

from cards.elements import Card, notice
from cards.nomic.drift import clash_card
from cards.post import Post
from engine.nomic.model.drift import drift_of
from engine.nomic.model.rulebook import Rule
from engine.nomic.model.state import Game
from engine.nomic.views.drift import drift_view, mark_of
from engine.nomic.views.moves import moves

_MOST_CLASHES = 5  # posted for one move, such as an import. The rulebook marks them all


def clash_posts(before: Game, after: Game, thread: str) -> Iterator[Post]:
    if before.rulebook.rules is after.rulebook.rules and before.ending is after.ending:
        return
    was, now = _clashing(before), _clashing(after)
    for key in (key for key in was if key not in now):
        why = "The game has ended." if after.ending else "That is settled, or the rule has changed."
        words = f"Rule {was[key].label} and the bot disagreed. {why}"
        yield Post(key, partial(notice, words), thread, update_only=True)
    fresh = [key for key in now if key not in was][:_MOST_CLASHES]
    for key, rule in now.items():
        yield Post(key, partial(_clash, after, rule), thread, update_only=key not in fresh)


def _clashing(game: Game) -> dict[str, Rule]:
    rules = () if game.ending else game.rulebook.rules
    found = (rule for rule in rules if (drift := drift_of(rule)) and drift.clash)
    return {f"{game.id}/clash {rule.label} {mark_of(rule)}": rule for rule in found}


def _clash(game: Game, rule: Rule) -> Card:
    drift = drift_view(game, rule)
    assert drift
    return clash_card(rule.label, drift, game.scribe, moves(game, ""))
