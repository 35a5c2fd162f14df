"""Carries out the steps of a `do` list."""

from dataclasses import dataclass
from datetime import timedelta
from itertools import product
from typing import Any

from msgspec.structs import replace

from engine.dice import Spec
from engine.nomic.interpreter.scope import Runaway, Scope, rolled
from engine.nomic.interpreter.values import counter, held, put, take_place
from engine.nomic.mechanics import limits
from engine.nomic.mechanics.expressions import Expression, Fault
from engine.nomic.mechanics.model import GAME, Step
from engine.nomic.mechanics.quantities import Turns
from engine.nomic.model import events as e
from engine.nomic.model.precedence import mechanics_at_stake
from engine.nomic.model.state import Boost, DelayedStep, Ending, Status
from engine.words import clipped, listed


@dataclass(frozen=True)
class _Plan:
    """One step's numbers for one player. All are worked out before any is applied, to favour nobody."""

    scope: Scope
    aimed: list[str]
    givers: list[str]
    news: str
    added: dict[str, int]
    given: dict[str, Any]
    moved: dict[str, int]
    weight: dict[str, int]
    ranks: dict[str, int]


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
    """The step, once it is settled that it happens now, and to whom."""
    for plan in [_planned(scope, step) for scope in scopes]:
        _apply(plan, step)
    _run_all(scopes, step.do)


def _run_all(scopes: list[Scope], steps: tuple[Step, ...]) -> None:
    if scopes and steps:
        inner = [scope.forked() for scope in scopes]
        for step in steps:
            run(inner, step)


def _chosen(scope: Scope, step: Step) -> list[Scope]:
    if not step.each:
        return [scope.forked()]
    game = scope.move.game
    scope.charge(8 * len(game.players))
    scopes = [scope.forked(player=key) for key in game.order if step.among_everyone or game.is_active(key)]
    scopes = [each for each in scopes if each.holds(step.each)]
    if not step.pick_one:
        return scopes
    scopes = [each for each in scopes if each.holds(step.condition)]
    return [scopes[_roll(scope, Spec(1, len(scopes)))[0] - 1]] if len(scopes) > 1 else scopes


def _roll(scope: Scope, spec: Spec) -> tuple[int, ...]:
    scope.charge(limits.STEPS_FOR_A_ROLL + 10 * spec.count)
    roller = scope.people.get("player") or scope.move.game.turn.player
    purpose = f"rule {scope.rule.label}"
    return scope.move.roll(roller, purpose, purpose, spec).faces


def _put_off(scope: Scope, step: Step, delay: Turns | timedelta) -> None:
    scope.charge(limits.STEPS_FOR_AN_EFFECT)
    move = scope.move
    if not (mechanics := move.law.mechanics.get(scope.rule)):
        return  # it has just repealed itself
    if sum(pending.rule == scope.rule.number for pending in move.game.delayed) >= limits.WAITING_EFFECTS:
        raise Fault(f"a rule can have at most {limits.WAITING_EFFECTS} effects put off at once")
    pending = DelayedStep(
        move.game.revision,
        scope.rule.number,
        mechanics.steps().index(step),
        scope.people,
        dict(scope.given),
        at=move.now + delay if isinstance(delay, timedelta) else None,
        turn=move.game.turn.number + delay.among(len(move.game.active)) if isinstance(delay, Turns) else None,
    )
    move.emit(e.PutOff(pending))


def _planned(scope: Scope, step: Step) -> _Plan:
    def party(named: Expression | str | None) -> list[str]:
        return scope.players(named) if isinstance(named, Expression) else [scope.people.get("player", "")]

    def numbers(expressions: dict[str, Expression]) -> dict[str, int]:
        return {name: scope.number(expression) for name, expression in expressions.items()}

    scope.charge(limits.STEPS_FOR_AN_EXPRESSION)
    if step.roll:
        scope.given.update(rolled(step.roll, _roll(scope, step.roll)))
    for name, expression in step.let.items():
        value = scope.value(expression)
        scope.given[name] = clipped(value, limits.ANNOUNCEMENT_LENGTH) if isinstance(value, str) else value
    return _Plan(
        scope,
        party(step.to),
        party(step.giver),
        clipped("".join(_spelt(scope, piece) for piece in step.announce), 2 * limits.ANNOUNCEMENT_LENGTH),
        numbers(step.add),
        {name: scope.value(v) if isinstance(v, Expression) else v for name, v in step.set.items()},
        numbers(step.transfer),
        numbers(step.weight),
        _ranks(scope, step.ranking) if step.ranking else {},
    )


def _ranks(scope: Scope, ranking: Expression) -> dict[str, int]:
    return {player.id: scope.forked(player=player.id).number(ranking) for player in scope.move.game.active}


def _apply(plan: _Plan, step: Step) -> None:
    scope = plan.scope
    move, rule = scope.move, scope.rule
    if plan.news:
        scope.charge(limits.STEPS_FOR_AN_EFFECT + len(plan.news))
        move.emit(e.Announced(plan.news, rule.label))
    _change_values(plan, step)
    _transfer(plan, step)
    if step.acts_on_players:
        for key in plan.aimed:
            _act_on(plan, step, key)
    if step.order == "reverse":
        scope.charge(3 * limits.STEPS_FOR_AN_EFFECT)
        current = move.game.turn.player
        queue = (*(key for key in reversed(move.game.queue) if key != current), current)
        move.emit(e.Reordered(queue, "The turn order is reversed.", rule.label))
    if step.order == "shuffle":
        _shuffle(scope)
    if step.ranking:
        _sort(scope, plan.ranks, highest_first=step.order == "highest")
    if step.outcome:
        _give_verdict(scope, step.outcome == "adopt")
    if step.end_turn:
        _end_turn(scope)
    if step.repeal and rule in move.law.mechanics:
        repealed = replace(rule, in_force=False)
        move.emit(e.RuleChanged("repeal", repealed, rule, move.now, why="It repealed itself."))


def _change_values(plan: _Plan, step: Step) -> None:
    scope, given = plan.scope, dict(plan.given)
    move, law = scope.move, scope.move.law
    for name, (_, start) in law.values.items() if step.reset else ():
        if name in step.reset or ("everything" in step.reset and not name.startswith(GAME)):
            given[name] = start
    for name, amount in plan.added.items():
        for key in [""] if name.startswith(GAME) else plan.aimed:
            _put(scope, key, name, counter(move.game, key, name) + amount)
    for name, value in given.items():
        for key in [""] if name.startswith(GAME) else plan.aimed:
            if name in law.labels and value not in law.labels[name]:
                raise Fault(f"“{clipped(str(value), 40)}” is not one of the choices for {name}")
            if name not in law.labels and type(value) is not type(counter(move.game, key, name)):
                raise Fault(f"{name} can only hold a number")
            _put(scope, key, name, value)


def _put(scope: Scope, player: str, name: str, value: Any) -> None:
    changes = value != held(scope.move.game, player, name)
    scope.charge(limits.STEPS_FOR_AN_EFFECT if changes else limits.STEPS_FOR_AN_EXPRESSION)
    if changes:
        put(scope.move, player, name, value, scope.rule.label)


def _transfer(plan: _Plan, step: Step) -> None:
    """Moves no more than the giver has, so that a transfer never makes or destroys anything."""
    scope, move = plan.scope, plan.scope.move
    for name, amount in plan.moved.items():
        if amount < 0:
            raise Fault(f"“{step.transfer[name].source}” is below zero, and a transfer cannot be")
        sources = [("", step.giver)] if isinstance(step.giver, str) else [(key, name) for key in plan.givers]
        sinks = [("", step.to)] if isinstance(step.to, str) else [(key, name) for key in plan.aimed]
        for source, sink in product(sources, sinks):
            floor = max(0, move.law.settings.score_floor or 0) if source[1] == "points" else 0
            has = counter(move.game, *source)
            if source != sink and (moved := max(0, min(amount, has - floor))):
                _put(scope, *source, has - moved)
                _put(scope, *sink, counter(move.game, *sink) + moved)
            else:
                scope.charge(limits.STEPS_FOR_AN_EXPRESSION)


def _act_on(plan: _Plan, step: Step, player: str) -> None:
    scope = plan.scope
    move, label = scope.move, scope.rule.label
    scope.charge(2 * limits.STEPS_FOR_AN_EFFECT)
    if step.weight:
        _boost(scope, player, plan.weight)
    if step.status == "inactive":
        _put_out(scope, player)
    elif step.status:
        _set_status(scope, player, "active" if step.status == "active" else "away")
    if step.order in ("front", "back"):
        others = tuple(key for key in move.game.queue if key != player)
        queue = (player, *others) if step.order == "front" else (*others, player)
        if queue != move.game.queue:
            why = f"{move.game.name(player)} goes to the {step.order} of the queue."
            move.emit(e.Reordered(queue, why, label))
    if step.skip_turn and move.game.is_playing(player) and not move.game.players[player].misses_turn:
        why = f"{move.game.name(player)} will miss their next turn."
        move.emit(e.Reordered(move.game.queue, why, label, will_miss=player))
    if step.win:
        if guard := move.law.protections.get("winning_by_points"):
            raise Fault(f"rule {guard.label} allows a win by points alone")
        winners = move.game.claim.winners if move.game.claim else ()
        if move.game.is_active(player) and player not in winners:
            move.emit(e.WinClaimed(Ending((*winners, player), f"Rule {label} says so.", label)))


def _shuffle(scope: Scope) -> None:
    """Draws the active players one by one, with dice that anyone can check."""
    game = scope.move.game
    scope.charge(3 * limits.STEPS_FOR_AN_EFFECT)
    hat = [key for key in game.queue if game.is_active(key)]
    drawn = [hat.pop(_roll(scope, Spec(1, left))[0] - 1) for left in range(len(hat), 1, -1)] + hat
    _line_up(scope, drawn, "shuffled")


def _sort(scope: Scope, ranks: dict[str, int], *, highest_first: bool) -> None:
    scope.charge(3 * limits.STEPS_FOR_AN_EFFECT)
    ranked = [key for key in scope.move.game.queue if key in ranks]
    _line_up(scope, sorted(ranked, key=ranks.__getitem__, reverse=highest_first), "sorted")


def _line_up(scope: Scope, first: list[str], how: str) -> None:
    game = scope.move.game
    queue = (*first, *(key for key in game.queue if key not in first))
    why = f"The turn order is {how}: {listed(map(game.name, first))}."
    scope.move.emit(e.Reordered(queue, why, scope.rule.label))


def _give_verdict(scope: Scope, adopt: bool) -> None:
    move = scope.move
    scope.charge(limits.STEPS_FOR_AN_EFFECT)
    assert move.closing  # the reader allows an outcome nowhere else
    guard = move.law.protections.get("adoption")
    unopposed = move.closing.adopted and all(ballot.side == "yes" for ballot in move.closing.ballots)
    if guard and unopposed and not adopt:
        raise Fault(f"rule {guard.label} lets no rule reject a proposal when every ballot is a yes")
    move.verdicts += ((adopt, scope.rule.label),)


def _end_turn(scope: Scope) -> None:
    """An open vote is still counted, and an adopted change still declared (104)."""
    move, turn = scope.move, scope.move.game.turn
    if turn.done or turn.ended:
        return
    _spare_a_turn(scope)
    if turn.proposal and move.game.phase == "debating":
        move.emit(e.Withdrawn(turn.proposal.id, f"Rule {scope.rule.label} ended the turn."))
    if turn.invitation and turn.invitation.passed is None:
        move.emit(e.InvitationSettled(turn.invitation.person, False, "The turn ended first."))
    move.emit(e.TurnDone("A rule ended it.", scope.rule.label))


def _spare_a_turn(scope: Scope) -> None:
    """Some turn must get played, or no rule could be changed (111)."""
    if sum(isinstance(event, e.TurnStarted) for event in scope.move.events) > limits.TURNS_ENDED_IN_A_MOVE:
        why = f"it ends more than {limits.TURNS_ENDED_IN_A_MOVE} turns in a row"
        raise Runaway(why, {scope.rule.number})


def _boost(scope: Scope, player: str, weight: dict[str, int]) -> None:
    if any(abs(value) > limits.LARGEST_NUMBER for value in weight.values()) or weight.get("times", 0) < 0:
        raise Fault("a vote's weight cannot be changed by that much")
    if len(scope.move.game.players[player].boosts) >= limits.BOOSTS_ON_A_BALLOT:
        raise Fault(f"one ballot's weight can be changed at most {limits.BOOSTS_ON_A_BALLOT} times")
    if weight.get("plus", 0) != 0 or weight.get("times", 1) != 1:
        scope.move.emit(e.Boosted(player, Boost(scope.rule.label, **weight)))


def _set_status(scope: Scope, key: str, status: Status) -> None:
    game = scope.move.game
    player = game.players[key]
    if player.status == status or not player.bound or (status == "away" and player.status != "active"):
        return
    if status == "away" and len(game.active) == 1:
        return  # somebody must be left to propose (111)
    if status == "away" and key == game.turn.player and not game.turn.done:
        _spare_a_turn(scope)
    scope.move.emit(e.StatusChanged(key, status, "", scope.rule.label))
    if player.status == "inactive":
        take_place(scope.move, key)


def _put_out(scope: Scope, key: str) -> None:
    game = scope.move.game
    if not game.is_playing(key) or all(player.id == key for player in game.active):
        return  # somebody must be left to propose (111)
    at_stake = mechanics_at_stake(game)
    if at_stake and any(step.status == "inactive" for step in at_stake.steps()):
        return  # or such rules could pick who votes on their repeal
    if key == game.turn.player and not game.turn.done:
        _spare_a_turn(scope)
    scope.move.emit(e.StatusChanged(key, "inactive", "put out of the game", scope.rule.label))


def _spelt(scope: Scope, piece: Expression | str) -> str:
    def spell(value: Any) -> str:
        if isinstance(value, list):
            return ", ".join(map(spell, value))
        if isinstance(value, bool):
            return "yes" if value else "no"
        return str(value.get("name", "")) if isinstance(value, dict) else clipped(str(value), 100)

    return spell(scope.value(piece)) if isinstance(piece, Expression) else piece
