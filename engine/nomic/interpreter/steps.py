"""Carries out the steps of a `do` list."""

from collections.abc import Sequence
from datetime import timedelta

from engine.dice import Spec
from engine.dice.notation import MOST_SIDES
from engine.nomic.interpreter import secrets
from engine.nomic.interpreter.pointers import PlayerId, ThingId, as_stored
from engine.nomic.interpreter.scope import Job, Scope, rolled
from engine.nomic.mechanics import limits
from engine.nomic.mechanics.evaluation import Fault
from engine.nomic.mechanics.expressions import Expression, path
from engine.nomic.mechanics.quantities import Turns
from engine.nomic.mechanics.structure import Party, Step, Throw
from engine.nomic.mechanics.values import Link, Name
from engine.nomic.mechanics.vocabulary import Reach
from engine.nomic.model import events as e
from engine.nomic.model.reasons import Why
from engine.nomic.model.stored import DelayedStep
from engine.words import clipped


def run(scopes: list[Scope], step: Step) -> None:
    """Runs a step in each scope. There are several once a `for` has chosen several players or things."""
    if step.pick_one and step.among and scopes[1:]:
        for scope in scopes:  # one at a time, or a deal could give two players the same card
            run([scope], step)
        return
    if not step.certain:
        scopes = [each for scope in scopes for each in _chosen(scope, step)]
    if not step.pick_one:
        verdicts = [(scope, scope.holds(step.condition)) for scope in scopes]
        scopes = [scope for scope, holds in verdicts if holds]
        _run_all([scope for scope, holds in verdicts if not holds], step.otherwise)
    if step.after:
        for scope in scopes:
            _put_off(scope, step, step.after)
    else:
        carry_out(scopes, step)


def carry_out(scopes: list[Scope], step: Step) -> None:
    """The step, once it is settled that it happens now, and to whom.

    Every player's numbers are worked out before any is applied, to favour nobody.
    """
    for job, plans in [_planned(scope, step) for scope in scopes]:
        for reach, effects in step.by_reach.items():
            for aimed in [[key] for key in job.to] if reach == Reach.PLAYERS else [job.to]:
                if reach == Reach.PLAYERS:
                    job.scope.charge(2 * limits.STEPS_FOR_AN_EFFECT)
                for effect in effects:
                    effect.apply(Job(job.scope, step, aimed, job.payers, plans[effect.key]))
    _run_all(scopes, step.do)


def _run_all(scopes: list[Scope], steps: tuple[Step, ...]) -> None:
    if scopes and steps:
        inner = [scope.forked() for scope in scopes]
        for step in steps:
            run(inner, step)


def _chosen(scope: Scope, step: Step) -> list[Scope]:
    if not step.each:
        return [scope.forked()]
    game, name = scope.game, "player"
    if step.among:
        items = scope.value(step.among)
        if isinstance(items, str) or not isinstance(items, Sequence):
            raise Fault(f"“{step.among.source}” did not come out as a list")
        name = game.world.things[items[0]].kind if items and isinstance(items[0], ThingId) else name
    else:
        scope.charge(len(game.players))
        items = [PlayerId(key) for key in game.order if step.among_everyone or game.is_active(key)]
    items = scope.passing(items, name, step.each)
    if not step.pick_one:
        scope.charge(4 * len(items))
        return [scope.having(name, item) for item in items]
    items = scope.passing(items, name, step.condition)
    return [scope.having(name, _drawn(scope, step, items))] if items else []


def _drawn(scope: Scope, step: Step, items: Sequence[str]) -> str:
    game, law, first = scope.game, scope.move.law, items[0]
    # A public roll would tell how many passed a secret test, or whom a secret went to.
    secretly = step.secretly or law.secrecy.is_risked_by_lot(step)
    if isinstance(first, PlayerId) and len(items) > 1 and not secretly:
        key = (f"{face} is {game.name(each)}" for face, each in enumerate(items, 1))
        scope.move.emit(e.Announced(Why.DRAWN_BY_LOT(*key), scope.rule.label))
    picked = items[scope.roll(Spec(1, len(items)), secretly=secretly)[0] - 1] if len(items) > 1 else first
    has_secrets = picked in game.secrets.values and isinstance(picked, ThingId)
    if has_secrets and not secretly and not law.things[game.world.things[picked].kind].is_queue:
        scope.charge(limits.STEPS_FOR_A_ROLL + len(game.world.things) // 4)
        secrets.shuffle(scope.move, str(picked))
    return picked


def _dice(scope: Scope, dice: Spec | Throw) -> Spec:
    if isinstance(dice, Spec):
        return dice
    count, sides = scope.number(dice.count), scope.number(dice.sides)
    if not (0 <= count <= limits.DICE and 1 <= sides <= MOST_SIDES):
        raise Fault(f"a roll has up to {limits.DICE} dice, of 1 to {MOST_SIDES:,} sides")
    return Spec(count, sides)


def _put_off(scope: Scope, step: Step, delay: Turns | timedelta) -> None:
    scope.charge(limits.STEPS_FOR_AN_EFFECT)
    move, game = scope.move, scope.game
    if scope.rule not in move.law.mechanics:
        return  # it has just repealed itself
    if sum(delayed.rule == scope.rule.number for delayed in game.delayed) >= limits.WAITING_EFFECTS:
        raise Fault(f"a rule can have at most {limits.WAITING_EFFECTS} effects put off at once")
    at = move.now + delay if isinstance(delay, timedelta) else None
    turn = game.turn.number + delay.among(game.turns_in_a_round) if isinstance(delay, Turns) else None
    given = as_stored({name: value for name, value in scope.given.items() if name != "post"})
    if scope.move.law.secrecy.is_risked_by_delay(move.law.mechanics[scope.rule], step):
        raise Fault("a secret cannot be put off, since everyone can see what is waiting")
    delayed = DelayedStep(game.revision, scope.rule.number, step.address, scope.people, given, at, turn)
    move.emit(e.PutOff(delayed))


def _planned(scope: Scope, step: Step) -> tuple[Job, dict[str, object]]:
    def players(party: Party) -> list[str]:
        if isinstance(party, Name) and isinstance(scope.move.law.values.get(party), Link):
            party = path(str(party))
        if not isinstance(party, Expression):
            return [scope.people.get("player", "")]
        found = scope.holders(party)
        return (
            [key for key in found if key in scope.game.players] if Reach.PLAYERS in step.by_reach else found
        )

    scope.charge(limits.STEPS_FOR_AN_EXPRESSION)
    if step.roll:
        dice = _dice(scope, step.roll)
        scope.given.update(rolled(dice, scope.roll(dice, secretly=step.secretly) if dice.count else ()))
    for name, expression in step.let.items():
        value = scope.value(expression)
        scope.given[name] = clipped(value, limits.ANNOUNCEMENT_LENGTH) if type(value) is str else value
    job = Job(scope, step, players(step.to), players(step.payer))
    return job, {effect.key: effect.plan_for(job) for effect in step.effects}
