"""Carries out the steps of a `do` list."""

from dataclasses import dataclass
from datetime import timedelta
from itertools import product
from typing import Any

from msgspec.structs import replace

from engine.dice import Spec
from engine.nomic import events as e
from engine.nomic.facts import Runaway, Scene, rolled
from engine.nomic.law import mechanics_at_stake
from engine.nomic.mechanics import limits
from engine.nomic.mechanics.expressions import Expression, Fault
from engine.nomic.mechanics.model import GAME, Step
from engine.nomic.mechanics.quantities import Turns
from engine.nomic.roster import counter, held, put, take_place
from engine.nomic.state import Boost, Ending, Pending, Status
from engine.words import clipped, listed


@dataclass(frozen=True)
class _Plan:
    """One step's numbers for one player. All are worked out before any is applied, to favour nobody."""

    scene: Scene
    aimed: list[str]
    givers: list[str]
    news: str
    added: dict[str, int]
    given: dict[str, Any]
    moved: dict[str, int]
    weight: dict[str, int]
    ranks: dict[str, int]


def run(scenes: list[Scene], step: Step) -> None:
    """Runs a step in each scene. There are several once a `for` has chosen several players."""
    if not step.certain:
        scenes = [each for scene in scenes for each in _chosen(scene, step)]
    if not step.pick_one:
        verdicts = [(scene, scene.holds(step.condition)) for scene in scenes]
        scenes = [scene for scene, holds in verdicts if holds]
        _run_all([scene for scene, holds in verdicts if not holds], step.otherwise)
    if step.after:
        for scene in scenes:
            _put_off(scene, step, step.after)
    else:
        carry_out(scenes, step)


def carry_out(scenes: list[Scene], step: Step) -> None:
    """The step, once it is settled that it happens now, and to whom."""
    for plan in [_planned(scene, step) for scene in scenes]:
        _apply(plan, step)
    _run_all(scenes, step.do)


def _run_all(scenes: list[Scene], steps: tuple[Step, ...]) -> None:
    if scenes and steps:
        inner = [scene.forked() for scene in scenes]
        for step in steps:
            run(inner, step)


def _chosen(scene: Scene, step: Step) -> list[Scene]:
    if not step.each:
        return [scene.forked()]
    game = scene.move.game
    scene.charge(8 * len(game.players))
    scenes = [scene.forked(player=key) for key in game.order if step.among_everyone or game.is_active(key)]
    scenes = [each for each in scenes if each.holds(step.each)]
    if not step.pick_one:
        return scenes
    scenes = [each for each in scenes if each.holds(step.condition)]
    return [scenes[_roll(scene, Spec(1, len(scenes)))[0] - 1]] if len(scenes) > 1 else scenes


def _roll(scene: Scene, spec: Spec) -> tuple[int, ...]:
    scene.charge(limits.STEPS_FOR_A_ROLL + 10 * spec.count)
    roller = scene.people.get("player") or scene.move.game.turn.player
    purpose = f"rule {scene.rule.label}"
    return scene.move.roll(roller, purpose, purpose, spec).faces


def _put_off(scene: Scene, step: Step, delay: Turns | timedelta) -> None:
    scene.charge(limits.STEPS_FOR_AN_EFFECT)
    move = scene.move
    if not (mechanics := move.law.mechanics.get(scene.rule)):
        return  # it has just repealed itself
    if sum(pending.rule == scene.rule.number for pending in move.game.pending) >= limits.WAITING_EFFECTS:
        raise Fault(f"a rule can have at most {limits.WAITING_EFFECTS} effects put off at once")
    pending = Pending(
        move.game.revision,
        scene.rule.number,
        mechanics.steps().index(step),
        scene.people,
        dict(scene.given),
        at=move.now + delay if isinstance(delay, timedelta) else None,
        turn=move.game.turn.number + delay.among(len(move.game.active)) if isinstance(delay, Turns) else None,
    )
    move.emit(e.PutOff(pending))


def _planned(scene: Scene, step: Step) -> _Plan:
    def party(named: Expression | str | None) -> list[str]:
        return scene.players(named) if isinstance(named, Expression) else [scene.people.get("player", "")]

    def numbers(expressions: dict[str, Expression]) -> dict[str, int]:
        return {name: scene.number(expression) for name, expression in expressions.items()}

    scene.charge(limits.STEPS_FOR_AN_EXPRESSION)
    if step.roll:
        scene.given.update(rolled(step.roll, _roll(scene, step.roll)))
    for name, expression in step.let.items():
        value = scene.value(expression)
        scene.given[name] = clipped(value, limits.ANNOUNCEMENT_LENGTH) if isinstance(value, str) else value
    return _Plan(
        scene,
        party(step.to),
        party(step.giver),
        clipped("".join(_spelt(scene, piece) for piece in step.announce), 2 * limits.ANNOUNCEMENT_LENGTH),
        numbers(step.add),
        {name: scene.value(v) if isinstance(v, Expression) else v for name, v in step.set.items()},
        numbers(step.transfer),
        numbers(step.weight),
        _ranks(scene, step.ranking) if step.ranking else {},
    )


def _ranks(scene: Scene, ranking: Expression) -> dict[str, int]:
    return {player.id: scene.forked(player=player.id).number(ranking) for player in scene.move.game.active}


def _apply(plan: _Plan, step: Step) -> None:
    scene = plan.scene
    move, rule = scene.move, scene.rule
    if plan.news:
        scene.charge(limits.STEPS_FOR_AN_EFFECT + len(plan.news))
        move.emit(e.Announced(plan.news, rule.label))
    _change_values(plan, step)
    _transfer(plan, step)
    if step.acts_on_players:
        for key in plan.aimed:
            _act_on(plan, step, key)
    if step.order == "reverse":
        scene.charge(3 * limits.STEPS_FOR_AN_EFFECT)
        current = move.game.turn.player
        queue = (*(key for key in reversed(move.game.queue) if key != current), current)
        move.emit(e.Reordered(queue, "The turn order is reversed.", rule.label))
    if step.order == "shuffle":
        _shuffle(scene)
    if step.ranking:
        _sort(scene, plan.ranks, highest_first=step.order == "highest")
    if step.outcome:
        _give_verdict(scene, step.outcome == "adopt")
    if step.end_turn:
        _end_turn(scene)
    if step.repeal and rule in move.law.mechanics:
        repealed = replace(rule, in_force=False)
        move.emit(e.RuleChanged("repeal", repealed, rule, move.now, why="It repealed itself."))


def _change_values(plan: _Plan, step: Step) -> None:
    scene, given = plan.scene, dict(plan.given)
    move, law = scene.move, scene.move.law
    for name, (_, start) in law.values.items() if step.reset else ():
        if name in step.reset or ("everything" in step.reset and not name.startswith(GAME)):
            given[name] = start
    for name, amount in plan.added.items():
        for key in [""] if name.startswith(GAME) else plan.aimed:
            _put(scene, key, name, counter(move.game, key, name) + amount)
    for name, value in given.items():
        for key in [""] if name.startswith(GAME) else plan.aimed:
            if name in law.labels and value not in law.labels[name]:
                raise Fault(f"“{clipped(str(value), 40)}” is not one of the choices for {name}")
            if name not in law.labels and type(value) is not type(counter(move.game, key, name)):
                raise Fault(f"{name} can only hold a number")
            _put(scene, key, name, value)


def _put(scene: Scene, player: str, name: str, value: Any) -> None:
    changes = value != held(scene.move.game, player, name)
    scene.charge(limits.STEPS_FOR_AN_EFFECT if changes else limits.STEPS_FOR_AN_EXPRESSION)
    if changes:
        put(scene.move, player, name, value, scene.rule.label)


def _transfer(plan: _Plan, step: Step) -> None:
    """Moves no more than the giver has, so that a transfer never makes or destroys anything."""
    scene, move = plan.scene, plan.scene.move
    for name, amount in plan.moved.items():
        if amount < 0:
            raise Fault(f"“{step.transfer[name].source}” is below zero, and a transfer cannot be")
        sources = [("", step.giver)] if isinstance(step.giver, str) else [(key, name) for key in plan.givers]
        sinks = [("", step.to)] if isinstance(step.to, str) else [(key, name) for key in plan.aimed]
        for source, sink in product(sources, sinks):
            floor = max(0, move.law.settings.score_floor or 0) if source[1] == "points" else 0
            has = counter(move.game, *source)
            if source != sink and (moved := max(0, min(amount, has - floor))):
                _put(scene, *source, has - moved)
                _put(scene, *sink, counter(move.game, *sink) + moved)
            else:
                scene.charge(limits.STEPS_FOR_AN_EXPRESSION)


def _act_on(plan: _Plan, step: Step, player: str) -> None:
    scene = plan.scene
    move, label = scene.move, scene.rule.label
    scene.charge(2 * limits.STEPS_FOR_AN_EFFECT)
    if step.weight:
        _boost(scene, player, plan.weight)
    if step.status == "inactive":
        _put_out(scene, player)
    elif step.status:
        _set_status(scene, player, "active" if step.status == "active" else "away")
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


def _shuffle(scene: Scene) -> None:
    """Draws the active players one by one, with dice that anyone can check."""
    game = scene.move.game
    scene.charge(3 * limits.STEPS_FOR_AN_EFFECT)
    hat = [key for key in game.queue if game.is_active(key)]
    drawn = [hat.pop(_roll(scene, Spec(1, left))[0] - 1) for left in range(len(hat), 1, -1)] + hat
    _line_up(scene, drawn, "shuffled")


def _sort(scene: Scene, ranks: dict[str, int], *, highest_first: bool) -> None:
    scene.charge(3 * limits.STEPS_FOR_AN_EFFECT)
    ranked = [key for key in scene.move.game.queue if key in ranks]
    _line_up(scene, sorted(ranked, key=ranks.__getitem__, reverse=highest_first), "sorted")


def _line_up(scene: Scene, first: list[str], how: str) -> None:
    game = scene.move.game
    queue = (*first, *(key for key in game.queue if key not in first))
    why = f"The turn order is {how}: {listed(map(game.name, first))}."
    scene.move.emit(e.Reordered(queue, why, scene.rule.label))


def _give_verdict(scene: Scene, adopt: bool) -> None:
    move = scene.move
    scene.charge(limits.STEPS_FOR_AN_EFFECT)
    assert move.closing  # the reader allows an outcome nowhere else
    guard = move.law.protections.get("adoption")
    unopposed = move.closing.adopted and all(ballot.side == "yes" for ballot in move.closing.ballots)
    if guard and unopposed and not adopt:
        raise Fault(f"rule {guard.label} lets no rule reject a proposal when every ballot is a yes")
    move.verdicts += ((adopt, scene.rule.label),)


def _end_turn(scene: Scene) -> None:
    """An open vote is still counted, and an adopted change still declared (104)."""
    move, turn = scene.move, scene.move.game.turn
    if turn.done or turn.ended:
        return
    _spare_a_turn(scene)
    if turn.proposal and move.game.phase == "debating":
        move.emit(e.Withdrawn(turn.proposal.id, f"Rule {scene.rule.label} ended the turn."))
    if turn.invitation and turn.invitation.passed is None:
        move.emit(e.InvitationSettled(turn.invitation.person, False, "The turn ended first."))
    move.emit(e.TurnDone("A rule ended it.", scene.rule.label))


def _spare_a_turn(scene: Scene) -> None:
    """Some turn must get played, or no rule could be changed (111)."""
    if sum(isinstance(event, e.TurnStarted) for event in scene.move.events) > limits.TURNS_ENDED_IN_A_MOVE:
        why = f"it ends more than {limits.TURNS_ENDED_IN_A_MOVE} turns in a row"
        raise Runaway(why, {scene.rule.number})


def _boost(scene: Scene, player: str, weight: dict[str, int]) -> None:
    if any(abs(value) > limits.LARGEST_NUMBER for value in weight.values()) or weight.get("times", 0) < 0:
        raise Fault("a vote's weight cannot be changed by that much")
    if len(scene.move.game.players[player].boosts) >= limits.BOOSTS_ON_A_BALLOT:
        raise Fault(f"one ballot's weight can be changed at most {limits.BOOSTS_ON_A_BALLOT} times")
    if weight.get("plus", 0) != 0 or weight.get("times", 1) != 1:
        scene.move.emit(e.Boosted(player, Boost(scene.rule.label, **weight)))


def _set_status(scene: Scene, key: str, status: Status) -> None:
    game = scene.move.game
    player = game.players[key]
    if player.status == status or not player.bound or (status == "away" and player.status != "active"):
        return
    if status == "away" and len(game.active) == 1:
        return  # somebody must be left to propose (111)
    if status == "away" and key == game.turn.player and not game.turn.done:
        _spare_a_turn(scene)
    scene.move.emit(e.StatusChanged(key, status, "", scene.rule.label))
    if player.status == "inactive":
        take_place(scene.move, key)


def _put_out(scene: Scene, key: str) -> None:
    game = scene.move.game
    if not game.is_playing(key) or all(player.id == key for player in game.active):
        return  # somebody must be left to propose (111)
    at_stake = mechanics_at_stake(game)
    if at_stake and any(step.status == "inactive" for step in at_stake.steps()):
        return  # or such rules could pick who votes on their repeal
    if key == game.turn.player and not game.turn.done:
        _spare_a_turn(scene)
    scene.move.emit(e.StatusChanged(key, "inactive", "put out of the game", scene.rule.label))


def _spelt(scene: Scene, piece: Expression | str) -> str:
    def spell(value: Any) -> str:
        if isinstance(value, list):
            return ", ".join(map(spell, value))
        if isinstance(value, bool):
            return "yes" if value else "no"
        return str(value.get("name", "")) if isinstance(value, dict) else clipped(str(value), 100)

    return spell(scene.value(piece)) if isinstance(piece, Expression) else piece
