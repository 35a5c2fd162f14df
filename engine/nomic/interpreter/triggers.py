"""Fires triggers, and keeps a failing rule from harming anything but its own effects."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from engine.dice import DiceEvent
from engine.nomic.interpreter import secrets, steps
from engine.nomic.interpreter.move import Mark, Move, NotRolledYet
from engine.nomic.interpreter.pointers import ThingId, as_given, pointer
from engine.nomic.interpreter.roster import judge_of
from engine.nomic.interpreter.scope import Runaway, Scope
from engine.nomic.mechanics import limits
from engine.nomic.mechanics.evaluation import Fault
from engine.nomic.mechanics.structure import Trigger
from engine.nomic.mechanics.trigger_events import When
from engine.nomic.mechanics.values import Name
from engine.nomic.model import events as e
from engine.nomic.model.precedence import Law
from engine.nomic.model.rulebook import Rule
from engine.nomic.model.state import Game, fingerprint
from engine.nomic.model.stored import DelayedStep, Proposal
from engine.nomic.replay.upcasts import numbered_step

Chain = tuple[int, ...]  # the rules whose effects led here


def fire(move: Move, event: When, player: str = "", only: Rule | None = None, **given: Any) -> None:
    for rule, _, trigger in move.law.triggers.get(event, ()):
        if only in (None, rule):
            pull(move, rule, trigger, player, given)


def fire_about(move: Move, proposal: Proposal, event: When, player: str, **given: Any) -> None:
    with heard_of(move, proposal):
        fire(move, event, player, **given)


@contextmanager
def heard_of(move: Move, proposal: Proposal | None) -> Iterator[None]:
    """Meanwhile, this is the proposal that rules mean."""
    earlier, move.about = move.about, proposal
    try:
        yield
    finally:
        move.about = earlier


def pull(
    move: Move, rule: Rule, trigger: Trigger, player: str, given: dict[str, Any], chain: Chain = ()
) -> None:
    scope = Scope(move, rule, {"player": player, "actor": player} if player else {}, dict(given))
    work = partial(steps.run, [scope], trigger.body)
    mark = move.mark()
    try:
        guarded(move, rule, work, chain, mover=player if trigger.when == When.PLAYER_ACTED else "")
    except NotRolledYet:
        if not trigger.when.value.urgent:
            raise
        move.rewind(mark)
        report(move, rule, Fault("it rolls dice, and a forfeit or a dispute cannot wait for the dice room"))


def delayed_steps(game: Game, law: Law) -> list[DelayedStep]:
    """Those of a disabled rule go on waiting, for a release that can read it."""
    disabled = {rule.number for rule in law.unreadable}
    return [delayed for delayed in game.delayed if delayed.rule not in disabled]


def resume(move: Move, delayed: DelayedStep) -> None:
    move.emit(e.CameDue(delayed.id))
    rule = move.game.rulebook[delayed.rule]
    mechanics = move.law.mechanics[rule]
    if isinstance(delayed.step, int):
        step = numbered_step(mechanics, delayed.step)
    else:
        step = next(step for step in mechanics.steps() if step.address == delayed.step)
    if all(key in move.game.players for key in delayed.people.values()):
        scope = Scope(move, rule, delayed.people, as_given(delayed.given))
        guarded(move, rule, partial(steps.carry_out, [scope], step))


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
    secret_rolls = move.game.secrets.rolls
    move.rewind(mark)
    if secret_rolls != move.game.secrets.rolls:
        secrets.alter(move, rolls=secret_rolls)
    move.emit(*rolls)
    move.used = used


def _is_stopped(mover: str, before: Game, after: Game) -> bool:
    sent_away = before.is_active(mover) and not after.is_active(mover)
    current = after.turn.player
    turn_lost = after.turn.done != before.turn.done or after.is_active(current) < before.is_active(current)
    return sent_away or turn_lost


def react(move: Move, since: int, chain: Chain = ()) -> None:
    """Fires `value_changed` for the changes among the move's events from that position on."""
    watchers, whispers, move.whispers = move.law.triggers.get(When.VALUE_CHANGED), move.whispers, ()
    for event in (*move.events[since:], *whispers) if watchers else ():
        if not isinstance(event, e.ValueChanged | e.ThingChanged) or event.before is None:
            continue
        thing = move.game.world.things.get(event.thing) if isinstance(event, e.ThingChanged) else None
        if id(event) in move.answered or not (thing or isinstance(event, e.ValueChanged)):
            continue
        move.answered[id(event)] = event  # a sealed order's changes lie within those of the rule that ran it
        before, after = (pointer(move.game, v) if event.link else v for v in (event.before, event.after))
        amount = after - before if isinstance(before, int) and isinstance(after, int) else 0
        given: dict[str, Any] = {"change": {"before": before, "after": after, "amount": amount}}
        if isinstance(event, e.ValueChanged):
            name, player = event.value, event.player
        elif thing:
            name, player, given[thing.kind] = Name(event.word, thing.kind), "", ThingId(thing.id)
        for rule, _, trigger in watchers or ():
            if trigger.value == name:
                pull(move, rule, trigger, player, given, chain)


def report(move: Move, rule: Rule, fault: Fault) -> None:
    """Tells the Judge, once for each way that a version of a rule fails."""
    if move.game.faults.get(rule.label) != fingerprint(str(fault)):
        move.emit(e.RuleFailed(rule.label, str(fault), judge_of(move.game, move.law)))
    elif isinstance(fault, Runaway):
        move.emit(e.DroppedAgain(rule.label))
