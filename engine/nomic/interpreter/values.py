"""Changes the values that the players, the game and its things hold."""

from msgspec.structs import replace

from engine.nomic.interpreter.move import Move
from engine.nomic.mechanics import limits
from engine.nomic.mechanics.evaluation import Fault
from engine.nomic.mechanics.things import OWNER
from engine.nomic.mechanics.values import POINTS, VOTES, Counter, Link, Name, Value
from engine.nomic.model import events as e
from engine.nomic.model.reasons import Reason, Why
from engine.nomic.model.state import Game

_LONGEST_CHAIN_OF_OWNERS = 20


def name_for(game: Game, holder: str, word: str) -> Name:
    """A player's value, a thing's, or with no holder the game's."""
    if holder in game.players or not holder:
        return Name(word, "player" if holder else "game")
    if holder not in game.world.things:
        raise Fault("a thing that it uses is gone")
    return Name(word, game.world.things[holder].kind)


def counter(move: Move, holder: str, name: Name) -> int:
    value = move.game.held(holder, name)
    if not isinstance(value, int) or not isinstance(move.law.declared(name), Counter):
        raise Fault(f"no rule in force keeps a counter “{name}”")
    return value


def put(move: Move, holder: str, name: Name, value: Value, rule: str, why: Reason = "", by: str = "") -> None:
    """Sets a value, within the floor and the range of numbers."""
    game, law = move.game, move.law
    holder = "" if name.shared else holder
    before = game.held(holder, name)
    if isinstance(value, int):
        floor = law.settings.score_floor if name == POINTS else 0 if name == VOTES else None
        if floor is not None and value < floor:
            source = law.source("score_floor")
            why = why or (Why.AT_THE_FLOOR(source) if source and name == POINTS else "")
            value = floor
        elif abs(value) > limits.LARGEST_NUMBER and value != before:
            most = limits.LARGEST_NUMBER
            raise Fault(f"{name} would pass {most:,}, the largest number that a game can hold")
    else:
        value = str(value)
    if value == before:
        return
    if name.of_a_thing and name.word == OWNER:
        _check_owner(game, holder, str(value))
    manner = rule, why, by, isinstance(law.declared(name), Link), name in law.quiet
    change: e.ValueChanged | e.ThingChanged = (
        e.ThingChanged(holder, game.name(holder), name.word, before, value, *manner)
        if name.of_a_thing
        else e.ValueChanged(holder, str(name), before, value, *manner)
    )
    if name in law.secrets:
        keep_secret(move, {holder: {name.word: value}})
        move.whispers += () if by else (change,)
    else:
        move.emit(change)


def gain(move: Move, holder: str, name: Name, amount: int, rule: str, why: Reason = "") -> None:
    """The kernel's own additions stop at the range of numbers, since they must not fail."""
    value = counter(move, holder, name) + amount
    put(move, holder, name, max(-limits.LARGEST_NUMBER, min(value, limits.LARGEST_NUMBER)), rule, why)


def keep_secret(move: Move, changes: dict[str, dict[str, Value | None]]) -> None:
    """None forgets a value. No event is emitted: see `secrets.stow`."""
    values = dict(move.game.secrets.values)
    for holder, changed in changes.items():
        own = {word: value for word, value in (values.pop(holder, {}) | changed).items() if value is not None}
        values.update({holder: own} if own else {})
    move.game = replace(move.game, secrets=replace(move.game.secrets, values=values))


def _check_owner(game: Game, thing: str, owner: str) -> None:
    for _ in range(_LONGEST_CHAIN_OF_OWNERS):
        if owner not in game.world.things:
            return
        if owner == thing:
            raise Fault("a thing cannot own itself, or anything that owns it")
        owner = game.world.things[owner].owner
    raise Fault(f"things can be held within things at most {_LONGEST_CHAIN_OF_OWNERS} deep")
