"""Things come into the game, and go out of it."""

from collections.abc import Iterator, Mapping

from engine.nomic.interpreter import secrets
from engine.nomic.interpreter.move import Move
from engine.nomic.interpreter.values import keep_secret, put
from engine.nomic.mechanics import limits
from engine.nomic.mechanics.evaluation import Fault
from engine.nomic.mechanics.things import OWNER
from engine.nomic.mechanics.values import Link, Name, Value
from engine.nomic.model import events as e
from engine.nomic.model.precedence import Law
from engine.nomic.model.reasons import Reason, Why
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Thing


def starting_values(law: Law, kind: str) -> dict[str, Value]:
    return {
        name.word: each.start
        for name, each in law.of_things.items()
        if name.owner == kind and name.word != OWNER
    }


def check_room(game: Game, more: int) -> None:
    if len(game.world.things) + more > limits.THINGS_IN_A_GAME:
        raise Fault(f"a game can have at most {limits.THINGS_IN_A_GAME:,} things")


def create(
    move: Move,
    kind: str,
    given: Mapping[str, Value],
    rule: str,
    copies: int = 1,
    why: Reason = "",
    by: str = "",
) -> str:
    """Gives the id of the last one made."""
    law, made = move.law, move.game.world.made
    if kind not in law.things:
        raise Fault(f"no rule in force has “{kind}” as a kind of thing")
    check_room(move.game, copies)
    values = starting_values(law, kind) | {
        word: str(v) if isinstance(v, str) else v for word, v in given.items()
    }
    owner, ids = str(values.pop(OWNER, "")), [f"#{made + n}" for n in range(1, copies + 1)]
    hidden: dict[str, Value | None] = {w: values.pop(w) for w in [*values] if Name(w, kind) in law.secrets}
    things = tuple(Thing(key, kind, owner, values) for key in ids)
    move.emit(e.ThingsMade(things, rule, law.things[kind].is_queue, why, by))
    if hidden:
        keep_secret(move, dict.fromkeys(ids, hidden))
    return ids[-1]


def destroy(move: Move, key: str, rule: str, why: Reason = "", by: str = "", *, quiet: bool = False) -> int:
    """Gives the number of values that had to be looked at."""
    game = move.game
    thing, secret = game.world.things[key], game.secrets.values.get(key, {})
    looked_at = release(move, key, thing.kind, rule)
    move.emit(e.ThingDestroyed(move.game.world.things[key], rule, why, by, quiet))
    if secret:
        keep_secret(move, {key: dict.fromkeys(secret)})
    if name := game.secrets.name_of(key):
        gone = [*game.secrets.gone.items(), (key, name)]
        secrets.alter(move, gone=dict(gone[-limits.THINGS_IN_A_GAME :]))
    return looked_at


def release(move: Move, leaver: str, kind: str, rule: str) -> int:
    """What it owned falls to nobody, and the links to it return to none. Gives the work that took."""
    game, law, work = move.game, move.law, 0
    why = Why.HOLDER_GONE(game.name(leaver))
    for owned_kind in game.world.owned:
        for thing in game.world.owned_by(leaver, owned_kind):
            move.emit(e.ThingChanged(thing, game.name(thing), OWNER, leaver, "", rule, why, link=True))
            work += limits.STEPS_FOR_AN_EFFECT
    for name in _links_to(law, kind):
        for holder in (holders := game.holders(name)):
            if game.held(holder, name) == leaver:
                put(move, holder, name, "", rule, why)
                work += limits.STEPS_FOR_AN_EFFECT
        work += len(holders)
    return work


def release_leavers(move: Move, before: Game) -> None:
    game = move.game
    if game.players is before.players or not (move.law.has_world or game.world.things):
        return
    for key, was in before.players.items():
        now = game.players.get(key)
        if was.status != "forfeited" and (now.status == "forfeited" if now else was.bound):
            release(move, key, "player", "")


def _links_to(law: Law, kind: str) -> Iterator[Name]:
    for name, declared in (law.values | law.of_things).items():
        if isinstance(declared, Link) and declared.to == kind:
            yield name
