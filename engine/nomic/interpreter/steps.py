"""Carries out the steps of a `do` list."""

from datetime import timedelta

from engine.dice import Spec
from engine.nomic.interpreter.scope import Job, Scope, rolled
from engine.nomic.mechanics import limits
from engine.nomic.mechanics.evaluation import Fault
from engine.nomic.mechanics.expressions import Expression
from engine.nomic.mechanics.quantities import Turns
from engine.nomic.mechanics.structure import Party, Step
from engine.nomic.mechanics.vocabulary import Reach
from engine.nomic.model import events as e
from engine.nomic.model.reasons import Why
from engine.nomic.model.stored import DelayedStep
from engine.words import clipped


def run(scopes: list[Scope], step: Step) -> None:
    """Runs a step in each scope. There are several once a `for` has chosen several players."""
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
    game = scope.game
    scope.charge(8 * len(game.players))
    scopes = [scope.forked(player=key) for key in game.order if step.among_everyone or game.is_active(key)]
    scopes = [each for each in scopes if each.holds(step.each)]
    if not step.pick_one:
        return scopes
    scopes = [each for each in scopes if each.holds(step.condition)]
    if len(scopes) < 2:
        return scopes
    key = (f"{face} is {game.name(each.people['player'])}" for face, each in enumerate(scopes, 1))
    scope.move.emit(e.Announced(Why.DRAWN_BY_LOT(*key), scope.rule.label))
    return [scopes[scope.roll(Spec(1, len(scopes)))[0] - 1]]


def _put_off(scope: Scope, step: Step, delay: Turns | timedelta) -> None:
    scope.charge(limits.STEPS_FOR_AN_EFFECT)
    move, game = scope.move, scope.game
    if scope.rule not in move.law.mechanics:
        return  # it has just repealed itself
    if sum(delayed.rule == scope.rule.number for delayed in game.delayed) >= limits.WAITING_EFFECTS:
        raise Fault(f"a rule can have at most {limits.WAITING_EFFECTS} effects put off at once")
    at = move.now + delay if isinstance(delay, timedelta) else None
    turn = game.turn.number + delay.among(game.turns_in_a_round) if isinstance(delay, Turns) else None
    given = dict(scope.given)
    delayed = DelayedStep(game.revision, scope.rule.number, step.address, scope.people, given, at, turn)
    move.emit(e.PutOff(delayed))


def _planned(scope: Scope, step: Step) -> tuple[Job, dict[str, object]]:
    def players(party: Party) -> list[str]:
        return scope.players(party) if isinstance(party, Expression) else [scope.people.get("player", "")]

    scope.charge(limits.STEPS_FOR_AN_EXPRESSION)
    if step.roll:
        scope.given.update(rolled(step.roll, scope.roll(step.roll)))
    for name, expression in step.let.items():
        value = scope.value(expression)
        scope.given[name] = clipped(value, limits.ANNOUNCEMENT_LENGTH) if isinstance(value, str) else value
    job = Job(scope, step, players(step.to), players(step.payer))
    return job, {effect.key: effect.plan(scope) for effect in step.effects}
