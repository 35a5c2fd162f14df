"""Carries out an action: at once, or as a sealed order when its queue is resolved."""

from collections.abc import Mapping
from datetime import datetime
from itertools import filterfalse
from zoneinfo import ZoneInfo

from engine.basics import Refused
from engine.dice import Rolled
from engine.nomic.interpreter import inputs, secrets, steps, things
from engine.nomic.interpreter.move import Move
from engine.nomic.interpreter.pointers import ThingId
from engine.nomic.interpreter.scope import Scope, rolled
from engine.nomic.interpreter.terms import Terms, described, terms_of
from engine.nomic.interpreter.triggers import fire, guarded, report
from engine.nomic.interpreter.values import gain
from engine.nomic.mechanics import limits
from engine.nomic.mechanics.evaluation import Fault
from engine.nomic.mechanics.structure import Action
from engine.nomic.mechanics.things import OWNER
from engine.nomic.mechanics.trigger_events import When
from engine.nomic.mechanics.values import Value
from engine.nomic.model import events as e
from engine.nomic.model.reasons import Reason, Why
from engine.nomic.model.rulebook import Rule
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Use

Answers = Mapping[str, Value]


def in_words(move: Move, action: Action, answers: Answers, viewer: str = "") -> str:
    """What an action keeps secret is left out, unless this is for its player's own eyes."""
    hushed = set() if viewer else move.law.secrecy.hushed_inputs(action)
    given = [
        "a secret" if each.name in hushed else inputs.shown(move.game, each, answers[each.name], viewer)
        for each in action.inputs
    ]
    return action.label + (f" ({', '.join(given)})" if given else "")


def period_of(game: Game, action: Action, now: datetime) -> str:
    turn, today = game.turn, now.astimezone(ZoneInfo(game.zone)).date()
    marks = {"turn": turn.number, "round": turn.round, "day": today, "week": today.isocalendar()[:2]}
    per = action.limit.per if action.limit else "game"
    return f"{per} {marks.get(per, '')}"


def _next_use(move: Move, action: Action, last: Use | None, by: int = 1) -> Use:
    period = period_of(move.game, action, move.now)
    times = last.count if last and last.period == period else 0
    return Use(max(0, times + by), period, move.game.turn.number, move.now)


def perform(
    scope: Scope, action: Action, answers: Answers, terms: Terms, *first: e.NomicEvent, secretly: bool = False
) -> None:
    """If the rule fails it is as if nobody had tried, unless dice were seen: then the attempt is spent."""
    move, rule, who = scope.move, scope.rule, scope.people["player"]
    mark, tried = move.mark(), (move.game.name(who), action.label)
    use = _next_use(move, action, move.game.uses.get(action.name, {}).get(who))
    if not secretly:
        move.emit(*first, e.ActionTaken(who, action.name, in_words(move, action, answers), rule.label, use))
    taken, body = described(action, scope), action.body
    if terms.instead:
        scope, body = scope.under(terms.instead[0]).having("action", taken), terms.instead[1]
        move.emit(e.Announced(Why.REPLACED(scope.rule.label, action.label), rule.label))
    elif action.roll:
        scope.given.update(rolled(action.roll, move.roll(who, action.name, action.name, action.roll).faces))

    def pay_and_do() -> None:
        pay(move, terms, rule.label)
        steps.run([scope], body)

    if guarded(move, scope.rule, pay_and_do):
        fire(move, When.ACTION_TAKEN, who, action=taken)
    elif any(isinstance(event, Rolled) for event in move.events[mark[1] :]):
        guarded(move, rule, lambda: pay(move, terms, rule.label))
        _say(move, who, Why.GAMBLE_FAILED(*tried), rule.label, secretly=secretly)
    else:
        reports = [event for event in move.events[mark[1] :] if isinstance(event, e.RuleFailed)]
        move.rewind(mark)
        move.emit(*reports)
        _say(move, who, Why.ACTION_FAILED(*tried), rule.label, secretly=secretly)
        return
    if action.instead_of:
        move.emit(e.TurnDone() if action.instead_of == "points_roll" else e.ProposalWaived(rule.label))


def _say(move: Move, who: str, what: Reason, rule: str, *, secretly: bool) -> None:
    if not secretly:
        move.emit(e.Announced(what, rule))
    elif who in move.game.players:
        secrets.tell(move, who, f"{what} (rule {rule})")


def pay(move: Move, terms: Terms, rule: str) -> None:
    for charge in terms.charges:
        by = [each.rule.label for each in charge.changes]
        gain(
            move,
            charge.holder,
            charge.name,
            -charge.amount,
            rule or by[0],
            Why.PRICED_BY(*by) if by and rule else "",
        )


def seal(scope: Scope, action: Action, answers: Answers) -> None:
    """Its rule is the queue's first, since that of the action would say which action it is."""
    move, who = scope.move, scope.people["player"]
    assert action.queue
    kind = action.queue.name
    things.create(move, kind, {**answers, OWNER: who, "action": action.name}, move.law.kinds_by[kind].label)
    count_sealed(move, action, who, 1)


def count_sealed(move: Move, action: Action, who: str, change: int) -> None:
    uses = move.game.secrets.uses
    own = uses.get(action.name, {})
    use = _next_use(move, action, own.get(who), change)
    # Taking an order back starts no cooldown.
    own = own | {who: use} if use.count else {key: each for key, each in own.items() if key != who}
    secrets.alter(move, uses=uses | {action.name: own})


def order_in(game: Game, action: Action, order: str) -> dict[str, Value]:
    held = game.secrets.values.get(order, {})
    return {asked.name: held.get(asked.name, "") for asked in action.inputs}


def resolve(scope: Scope, kind: str, *, secretly: bool = False) -> None:
    """Highest priority first, and then earliest. An order that one of them makes takes its place in line.

    Secret ones are all cleared away at the end, or the record would show each beside what it did.
    """
    move = scope.move
    if move.resolving:
        raise Fault("a queue cannot be resolved while another is")
    move.resolving, meter, label = True, move.steps, scope.rule.label
    try:
        priorities: dict[str, int] = {}
        done: set[str] = set()
        while waiting := [*filterfalse(done.__contains__, move.game.world.of_kind.get(kind, ()))]:
            for order in filterfalse(priorities.__contains__, waiting):
                meter.order = order
                priorities[order] = _priority(move, order) if meter.has_room_for_orders else 0
            if not meter.has_room_for_orders:
                move.emit(e.Announced(Why.ORDERS_LEFT(f"{len(waiting):,}"), label))
                break
            order = meter.order = max(waiting, key=priorities.__getitem__)
            _run_order(move, order, label, secretly=secretly)
            done.add(order)
            if not secretly and order in move.game.world.things:
                meter.of_orders += things.destroy(move, order, label, quiet=True)
            meter.of_orders += 2 * limits.STEPS_FOR_AN_EFFECT + len(move.game.world.things) // 10
        for order in filter(done.__contains__, move.game.world.of_kind.get(kind, ())):
            meter.of_orders += things.destroy(move, order, label, quiet=True)
    finally:
        move.resolving, meter.order = False, ""


def _granted(move: Move, order: str) -> tuple[Rule, Action] | None:
    return move.law.actions.get(str(move.game.secrets.values.get(order, {}).get("action")))


def _scope_of(move: Move, rule: Rule, order: str) -> Scope:
    who = move.game.world.things[order].owner
    return Scope(move, rule, {"player": who, "actor": who}, {"order": ThingId(order)})


def _priority(move: Move, order: str) -> int:
    granted = _granted(move, order)
    if not granted or not granted[1].priority:
        return 0
    rule, action = granted
    try:
        scope = _scope_of(move, rule, order)
        for asked in action.inputs:
            scope = inputs.with_answer(scope, asked, order_in(move.game, action, order)[asked.name])
        return scope.number(granted[1].priority)
    except (Fault, Refused):  # it will lapse when its time comes
        return 0


def _run_order(move: Move, order: str, resolver: str, *, secretly: bool) -> None:
    game, granted = move.game, _granted(move, order)
    thing = game.world.things[order]
    if not granted or not game.is_active(thing.owner):
        why = "Its player is not playing." if granted else "No rule in force grants it."
        lapsed = Why.ORDER_LAPSED(game.pointed_at(thing.owner), thing.called, why)
        _say(move, thing.owner, lapsed, resolver, secretly=secretly)
        return
    rule, action = granted
    scope, kept = _scope_of(move, rule, order), order_in(game, action, order)
    if not secretly:  # it no longer counts among its player's waiting orders
        move.emit(
            e.ThingChanged(order, thing.called, OWNER, thing.owner, "", resolver, link=True, quiet=True)
        )
    try:
        scope, answers = inputs.answered(scope, action, kept)
        terms = terms_of(scope, action)
    except (Refused, Fault) as problem:
        if isinstance(problem, Fault):
            report(move, rule, problem)
        why = str(problem.refusal) if isinstance(problem, Refused) else f"Rule {rule.label} failed."
        what = in_words(move, action, kept) if "" not in kept.values() else action.label
        _say(
            move,
            thing.owner,
            Why.ORDER_LAPSED(game.name(thing.owner), what, why),
            rule.label,
            secretly=secretly,
        )
    else:
        perform(scope, action, answers, terms, secretly=secretly)
