"""Changes the values that the players and the game hold."""

from engine.nomic.interpreter.move import Move
from engine.nomic.mechanics import limits
from engine.nomic.mechanics.evaluation import Fault
from engine.nomic.mechanics.values import ALWAYS_KEPT, POINTS, VOTES, Name, Value
from engine.nomic.model import events as e
from engine.nomic.model.reasons import Reason, Why


def counter(move: Move, player: str, name: Name) -> int:
    value = move.game.held(player, name)
    if not isinstance(value, int) or not (name in ALWAYS_KEPT or name in move.law.values):
        raise Fault(f"no rule in force keeps a counter “{name}”")
    return value


def put(move: Move, player: str, name: Name, value: Value, rule: str, why: Reason = "", by: str = "") -> None:
    """Sets a value, within the floor and the range of numbers."""
    if isinstance(value, int):
        floor = {POINTS: move.law.settings.score_floor, VOTES: 0}.get(name)
        if floor is not None and value < floor:
            source = move.law.source("score_floor")
            why = why or (Why.AT_THE_FLOOR(source) if source and name == POINTS else "")
            value = floor
        elif abs(value) > limits.LARGEST_NUMBER and value != move.game.held(player, name):
            most = limits.LARGEST_NUMBER
            raise Fault(f"{name} would pass {most:,}, the largest number that a game can hold")
    player = "" if name.shared else player
    before = move.game.held(player, name)
    if value != before:
        move.emit(e.ValueChanged(player, str(name), before, value, rule, why, by))


def gain(move: Move, player: str, name: Name, amount: int, rule: str, why: Reason = "") -> None:
    """The kernel's own additions stop at the range of numbers, since they must not fail."""
    value = counter(move, player, name) + amount
    put(move, player, name, max(-limits.LARGEST_NUMBER, min(value, limits.LARGEST_NUMBER)), rule, why)
