"""Carries out the steps of a `do` list."""

from datetime import timedelta
from typing import Any

from msgspec.structs import replace

from engine.dice import Spec
from engine.nomic import events as e
from engine.nomic.facts import Scene
from engine.nomic.mechanics import limits
from engine.nomic.mechanics.expressions import Expression, Fault
from engine.nomic.mechanics.model import GAME, Step
from engine.nomic.mechanics.reader import read
from engine.nomic.roster import counter, put, take_place
from engine.nomic.state import Boost, Ending, Pending, Status
from engine.words import clipped


def run(scene: Scene, step: Step) -> None:
    for chosen in _chosen(scene, step):
        if step.after:
            _put_off(chosen, step, step.after)
        else:
            carry_out(chosen, step)


def carry_out(scene: Scene, step: Step) -> None:
    """The step, once it is settled that it happens now, and to whom."""
    scene.charge(limits.STEPS_FOR_AN_EFFECT)
    if step.roll:
        scene.given["dice"] = list(_roll(scene, step.roll))
    for name, expression in step.let.items():
        value = scene.value(expression)
        if not isinstance(value, int | str):
            raise Fault(f"“{expression.source}” did not come out as a number or text")
        scene.given[name] = value
    player = scene.people.get("player", "")
    aimed = scene.players(step.to) if isinstance(step.to, Expression) else [player]
    announcement = "".join(_spelt(scene, piece) for piece in step.announce)
    if announcement:
        scene.move.emit(e.Announced(clipped(announcement, 2 * limits.ANNOUNCEMENT_LENGTH), scene.rule.label))
    _change_values(scene, step, aimed)
    _transfer(scene, step, aimed)
    for key in aimed:
        _act_on(scene, step, key)
    if step.order == "reverse":
        *others, last = scene.move.game.queue
        scene.move.emit(
            e.Reordered((*reversed(others), last), "The turn order is reversed.", scene.rule.label)
        )
    if step.repeal and scene.rule in scene.move.law.mechanics:
        repealed = replace(scene.rule, in_force=False)
        scene.move.emit(
            e.RuleChanged("repeal", repealed, scene.rule, scene.move.now, why="It repealed itself.")
        )
    for child in step.do:
        run(scene, child)


def _chosen(scene: Scene, step: Step) -> list[Scene]:
    if not step.each:
        return [scene] if scene.holds(step.condition) else []
    game = scene.move.game
    scenes = [scene.about(key) for key in game.order if step.among_everyone or game.is_active(key)]
    scenes = [each for each in scenes if each.holds(step.each) and each.holds(step.condition)]
    if step.pick_one and len(scenes) > 1:
        return [scenes[_roll(scene, Spec(1, len(scenes)))[0] - 1]]
    return scenes


def _roll(scene: Scene, spec: Spec) -> tuple[int, ...]:
    scene.charge(3 * limits.STEPS_FOR_AN_EFFECT + 10 * spec.count)
    roller = scene.people.get("player") or scene.move.game.turn.player
    purpose = f"rule {scene.rule.label}"
    return scene.move.roll(roller, purpose, purpose, spec).faces


def _put_off(scene: Scene, step: Step, delay: int | timedelta) -> None:
    scene.charge(limits.STEPS_FOR_AN_EFFECT)
    move, source = scene.move, scene.rule.mechanics
    if len(move.game.pending) >= limits.WAITING_EFFECTS:
        raise Fault(f"a game can hold at most {limits.WAITING_EFFECTS} effects that are put off")
    pending = Pending(
        move.game.revision,
        scene.rule.number,
        read(source).steps().index(step),
        scene.people,
        dict(scene.given),
        at=move.now + delay if isinstance(delay, timedelta) else None,
        turn=move.game.turn.number + delay if isinstance(delay, int) else None,
    )
    move.emit(e.PutOff(pending))


def _change_values(scene: Scene, step: Step, aimed: list[str]) -> None:
    move, law = scene.move, scene.move.law
    # All are worked out first, so that `set: {a: player.b, b: player.a}` swaps.
    added = {name: scene.number(expression) for name, expression in step.add.items()}
    given = {name: scene.value(v) if isinstance(v, Expression) else v for name, v in step.set.items()}
    for name, (_, start) in law.values.items():
        if name in step.reset or ("everything" in step.reset and not name.startswith(GAME)):
            given[name] = start
    for name, amount in added.items():
        for key in [""] if name.startswith(GAME) else aimed:
            _put(scene, key, name, counter(move.game, key, name) + amount)
    for name, value in given.items():
        for key in [""] if name.startswith(GAME) else aimed:
            if name in law.labels and value not in law.labels[name]:
                raise Fault(f"“{clipped(str(value), 40)}” is not one of the choices for {name}")
            if name not in law.labels and type(value) is not type(counter(move.game, key, name)):
                raise Fault(f"{name} can only hold a number")
            _put(scene, key, name, value)


def _put(scene: Scene, player: str, name: str, value: Any) -> None:
    scene.charge(limits.STEPS_FOR_AN_EFFECT)
    put(scene.move, player, name, value, scene.rule.label)


def _transfer(scene: Scene, step: Step, aimed: list[str]) -> None:
    """Moves no more than the giver has, so that a transfer never makes or destroys anything."""
    for name, expression in step.transfer.items():
        amount = scene.number(expression)
        if amount < 0:
            raise Fault(f"“{expression.source}” is below zero, and a transfer cannot be")
        givers = (
            scene.players(step.giver)
            if isinstance(step.giver, Expression)
            else [scene.people.get("player", "")]
        )
        sources = [("", step.giver)] if isinstance(step.giver, str) else [(key, name) for key in givers]
        sinks = [("", step.to)] if isinstance(step.to, str) else [(key, name) for key in aimed]
        for source in sources:
            for sink in sinks:
                floor = max(0, scene.move.law.settings.score_floor or 0) if source[1] == "points" else 0
                has = counter(scene.move.game, *source)
                moved = max(0, min(amount, has - floor))
                _put(scene, *source, has - moved)
                _put(scene, *sink, counter(scene.move.game, *sink) + moved)


def _act_on(scene: Scene, step: Step, player: str) -> None:
    move, label = scene.move, scene.rule.label
    if step.weight or step.status or step.order or step.win:
        scene.charge(limits.STEPS_FOR_AN_EFFECT)
    if step.weight:
        _boost(scene, player, {name: scene.number(expression) for name, expression in step.weight.items()})
    if step.status:
        _set_status(scene, player, "active" if step.status == "active" else "away")
    if step.order in ("front", "back"):
        others = tuple(key for key in move.game.queue if key != player)
        queue = (player, *others) if step.order == "front" else (*others, player)
        if queue != move.game.queue:
            move.emit(
                e.Reordered(queue, f"{move.game.name(player)} goes to the {step.order} of the queue.", label)
            )
    if step.win:
        if guard := move.law.protections.get("winning_by_points"):
            raise Fault(f"rule {guard.label} allows a win by points alone")
        winners = move.game.claim.winners if move.game.claim else ()
        if move.game.is_active(player) and player not in winners:
            move.emit(e.WinClaimed(Ending((*winners, player), f"Rule {label} says so.", label)))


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
    scene.move.emit(e.StatusChanged(key, status, "", scene.rule.label))
    if player.status == "inactive":
        take_place(scene.move, key)


def _spelt(scene: Scene, piece: Expression | str) -> str:
    def spell(value: Any) -> str:
        if isinstance(value, list):
            return ", ".join(map(spell, value))
        if isinstance(value, bool):
            return "yes" if value else "no"
        return str(value.get("name", "")) if isinstance(value, dict) else clipped(str(value), 100)

    return spell(scene.value(piece)) if isinstance(piece, Expression) else piece
