"""Two games that differ only in what a viewer may not see answer that viewer alike, move by move.

tests/bot/handlers/nomic/test_secrecy_in_teams.py holds the whole bot to the same.
"""

from collections import Counter
from functools import reduce

import msgspec
import pytest
from msgspec.structs import replace

from bot.handlers.nomic.posts import posts
from engine.basics import Refusal, Refused
from engine.nomic.interpreter.language import law_of
from engine.nomic.model import commands as c
from engine.nomic.model import events as e
from engine.nomic.model.state import Game
from engine.nomic.play.decide import decide
from engine.nomic.replay.evolve import evolve
from engine.nomic.replay.secrets import SEALING
from engine.nomic.views.acknowledgement import acknowledged
from engine.nomic.views.books import roster_view
from engine.nomic.views.choices import action_form, names_for
from engine.nomic.views.moves import moves
from engine.nomic.views.overview import status_view, turn_view
from engine.nomic.views.world import hand_view, world_view
from tests.support.nomic import person
from tests.support.secrecy import HUSHED, RULESETS, SecretPlay, scrambled


def forms(game, name, viewer, now, given):
    """An action's form, and every later step of it."""
    try:
        form = action_form(game, name, viewer, now, given)
    except Refused as refused:
        return [str(refused.refusal)]
    first = form.questions[0] if form.questions and not form.is_last_step else None
    later = (given | {first.name: key} for key in [*first.options][:3]) if first else ()
    return [form, *(step for each in later for step in forms(game, name, viewer, now, each))]


def looks(game, viewer, now):
    seen = {
        "status": status_view(game, viewer, now),
        "turn": turn_view(game, viewer, now),
        "actions": moves(game, viewer, c.Act, now=now),
        "world": world_view(game),
        "hand": hand_view(game, viewer, now),
        "roster": roster_view(game),
    }
    for name, (_, action) in law_of(game).actions.items():
        seen[f"the form of {name}"] = forms(game, name, viewer, now, {})
        seen[f"the words after {name}"] = [names_for(game, asked, viewer) for asked in action.inputs]
    return seen


def answer(table, game, who, command):
    """The refusal, or else all that the move shows to everyone, and its acknowledgement."""
    events = decide(game, replace(command, by=person(who)), table.dice, table.now)
    if isinstance(events, Refusal):
        return {"refusal": str(events)}
    sealed = SEALING.moves(game.seal, table.now, 2, msgspec.json.encode(events))
    return {
        "record": [*sealed],
        "posts": [(post.key, post.draw()) for post in posts(game, events, reduce(evolve, events, game))],
        "acknowledgement": acknowledged(events, who),
    }


def opens_orders(table, who, command):
    events, game = table.asked(who, command), table.game
    queues = {kind.name for kind in law_of(game).things.values() if kind.is_queue}
    changed = (
        [] if isinstance(events, Refusal) else [x.thing for x in events if isinstance(x, e.ThingChanged)]
    )
    return any(key in game.world.things and game.world.things[key].kind in queues for key in changed)


def assert_alike(real, twin, what):
    assert real.keys() == twin.keys(), f"a secret shows in whether {what} is allowed: {real} or {twin}"
    for key in real:
        assert real[key] == twin[key], f"a secret shows in {key}, at {what}"


def compare(ruleset, seed, steps):
    """Gives how many of each kind of thing were compared."""
    table, compared = SecretPlay(ruleset.rules, seed), Counter()
    for step in range(steps):
        who, command = table.some_move()
        viewer = who if step % 2 else table.chance.choice([*table.order, "Onlooker"])
        game, twin = table.game, scrambled(table.game, viewer, table.chance)
        assert twin.secrets != game.secrets
        if step % 3 == 0:
            assert_alike(looks(game, viewer, table.now), looks(twin, viewer, table.now), f"step {step}")
            compared["looks"] += 1
        is_telling = isinstance(command, c.Act) and command.action in ruleset.telling
        if not is_telling and not opens_orders(table, who, command):
            other = command if who == viewer else another_move(table, who, command)
            one, two = answer(table, game, who, command), answer(table, twin, who, other)
            # Someone else's move may turn on their own secrets, and its refusal is theirs alone.
            if who == viewer or (_is_made(one) and _is_made(two) and not _goes_by_name(command)):
                assert_alike(one, two, f"{who}'s {command}")
                compared["moves" if _is_made(one) else "refusals"] += 1
        table.attempt(who, command)
    return compared


def another_move(table, who, command):
    """Nobody else may learn what an action writes into a secret, or even which action a sealed order is."""
    actions = law_of(table.game).actions
    if isinstance(command, c.Act) and command.action in HUSHED:
        return table.some_action(who, command.action)
    if not (isinstance(command, c.Act) and (queue := actions[command.action][1].queue)):
        return command
    alike = [
        name for name, (_, action) in actions.items() if action.queue and action.queue.name == queue.name
    ]
    return table.some_action(who, table.chance.choice(alike))


def _is_made(answered):
    return "refusal" not in answered


def _goes_by_name(command):
    is_open = isinstance(command, c.Act) and command.action not in HUSHED
    return is_open and any(not answer.startswith("#") for answer in command.inputs.values())


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", RULESETS)
def test_nothing_that_a_viewer_is_shown_turns_on_a_secret_that_is_not_theirs(name, seed):
    compared = compare(RULESETS[name], seed, 120)
    assert compared["looks"] == 40 and compared["moves"] > 20 and compared["refusals"] > 3


@pytest.mark.parametrize(
    ("name", "leak"),
    [
        ("spies", lambda game, viewer, holder: bool(viewer)),
        ("pouches", lambda game, viewer, holder: game.world.keeper(holder) in (viewer, "")),
    ],
)
def test_a_planted_leak_is_found(monkeypatch, name, leak):
    monkeypatch.setattr(Game, "sees", leak)
    with pytest.raises(AssertionError, match="a secret shows"):
        compare(RULESETS[name], 0, 120)


def test_a_record_that_kept_the_secrets_is_found(monkeypatch):
    monkeypatch.setitem(globals(), "SEALING", SEALING._replace(public=lambda event: event))
    with pytest.raises(AssertionError, match="a secret shows in record"):
        compare(RULESETS["orders"], 0, 120)
