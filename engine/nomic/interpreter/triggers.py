"""Fires triggers, and keeps a failing rule from harming anything but its own effects."""

from collections.abc import Callable
from functools import partial
from typing import Any

from engine.dice import DiceEvent
from engine.nomic.interpreter import effects
from engine.nomic.interpreter.move import Mark, Move, NotRolledYet
from engine.nomic.interpreter.scope import Runaway, Scope
from engine.nomic.interpreter.values import judge_of
from engine.nomic.mechanics import limits
from engine.nomic.mechanics.expressions import Fault
from engine.nomic.mechanics.model import Trigger
from engine.nomic.mechanics.reader import read
from engine.nomic.model import events as e
from engine.nomic.model.rulebook import Rule
from engine.nomic.model.state import DelayedStep, Game

Chain = tuple[int, ...]  # the rules whose effects led here

_CANNOT_WAIT = ("player_forfeited", "dispute_raised", "dispute_ruled")  # always open to a player (110, 209)


def fire(move: Move, event: str, player: str = "", only: Rule | None = None, **given: Any) -> None:
    for rule, _, trigger in move.law.triggers.get(event, ()):
        if only in (None, rule):
            pull(move, rule, trigger, player, given)


def pull(
    move: Move, rule: Rule, trigger: Trigger, player: str, given: dict[str, Any], chain: Chain = ()
) -> None:
    scope = Scope(move, rule, {"player": player, "actor": player} if player else {}, dict(given))
    work = partial(effects.run, [scope], trigger.body)
    mark = move.mark()
    try:
        guarded(move, rule, work, chain, mover=player if trigger.when == "player_acted" else "")
    except NotRolledYet:
        if trigger.when not in _CANNOT_WAIT:
            raise
        move.rewind(mark)
        report(move, rule, Fault("it rolls dice, and a forfeit or a dispute cannot wait for the dice room"))


def resume(move: Move, pending: DelayedStep) -> None:
    move.emit(e.CameDue(pending.id))
    rule = move.game.rulebook[pending.rule]
    if all(key in move.game.players for key in pending.people.values()):
        scope = Scope(move, rule, pending.people, dict(pending.given))
        guarded(move, rule, partial(effects.carry_out, [scope], read(rule.mechanics).steps()[pending.step]))


def guarded(move: Move, rule: Rule, work: Callable[[], None], chain: Chain = (), mover: str = "") -> bool:
    """Does one rule's work whole or not at all, with whatever it sets off. Says whether it was done.

    `mover` is a player who is about to make a move, which no rule may take from them (111).
    """
    if rule.number in move.muted or rule not in move.law.mechanics:
        return False
    mark = move.mark()
    try:
        if len(chain) >= limits.CHAIN_OF_TRIGGERS:
            looping = {number for number in chain if chain.count(number) > 1} or {rule.number}
            raise Runaway(f"its triggers feed each other more than {limits.CHAIN_OF_TRIGGERS} deep", looping)
        work()
        react(move, mark[1], (*chain, rule.number))
        if mover and _is_stopped(mover, mark[0], move.game):
            raise Fault("it would stop a player from making their move")
    except Runaway as runaway:
        if runaway.rules.intersection(chain) or rule.number not in runaway.rules:
            raise  # on to where the loop began, so that all of it is undone
        _undo(move, mark)
        move.muted |= runaway.rules
        for other in move.law.mechanics:
            if other.number in runaway.rules:
                report(move, other, runaway)
    except Fault as fault:
        _undo(move, mark)
        report(move, rule, fault)
    else:
        return True
    return False


def _undo(move: Move, mark: Mark) -> None:
    """Rolls stay spent, or the manner of a failure would tell everyone the next roll."""
    rolls, used = [event for event in move.events[mark[1] :] if isinstance(event, DiceEvent)], move.used
    move.rewind(mark)
    move.emit(*rolls)
    move.used = used


def _is_stopped(mover: str, before: Game, after: Game) -> bool:
    sent_away = before.is_active(mover) and not after.is_active(mover)
    current = after.turn.player
    turn_lost = after.turn.done != before.turn.done or after.is_active(current) < before.is_active(current)
    return sent_away or turn_lost


def react(move: Move, since: int, chain: Chain = ()) -> None:
    """Fires `value_changed` for the changes among the move's events from that position on."""
    watchers = move.law.triggers.get("value_changed")
    for event in move.events[since:] if watchers else ():
        if isinstance(event, e.ValueChanged) and event.before is not None:
            before, after = event.before, event.after
            amount = after - before if isinstance(before, int) and isinstance(after, int) else 0
            for rule, _, trigger in watchers or ():
                if trigger.value == event.name:
                    change = {"before": before, "after": after, "amount": amount}
                    pull(move, rule, trigger, event.player, {"change": change}, chain)


def report(move: Move, rule: Rule, fault: Fault) -> None:
    """Tells the Judge, once for each way that a version of a rule fails."""
    if move.game.faults.get(rule.label) != str(fault):
        move.emit(e.RuleFailed(rule.label, str(fault), judge_of(move.game)))
