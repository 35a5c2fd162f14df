"""An action's terms once other rules have had their say: whether it is allowed, its price, and its steps."""

from collections.abc import Iterator, Set
from typing import NamedTuple

from engine.nomic.interpreter.inputs import TermsNotMet
from engine.nomic.interpreter.scope import Adjustment, Hidden, Runaway, Scope, adjusted
from engine.nomic.interpreter.triggers import report
from engine.nomic.interpreter.values import counter
from engine.nomic.mechanics.english.nouns import amount_of
from engine.nomic.mechanics.english.phrases import Speaker
from engine.nomic.mechanics.evaluation import Fault
from engine.nomic.mechanics.structure import Action, Modifier, Step
from engine.nomic.mechanics.values import Name
from engine.nomic.model.rulebook import Rule
from engine.words import listed


class Charge(NamedTuple):
    """One part of a price."""

    holder: str
    name: Name
    usual: int
    changes: tuple[Adjustment, ...] = ()

    @property
    def amount(self) -> int:
        return max(0, adjusted(self.usual, self.changes)) if self.changes else self.usual


class Terms(NamedTuple):
    charges: list[Charge]
    instead: tuple[Rule, Step] | None
    is_whole: bool  # or else it hangs on inputs still to be chosen, or on a secret

    @property
    def is_repriced(self) -> bool:
        return any(charge.changes for charge in self.charges)


def described(action: Action, scope: Scope) -> dict[str, object]:
    """What `action` stands for in a trigger or a modifier."""
    inputs = {each.name: scope.value_of(each.name) for each in action.inputs if scope.has(each.name)}
    return inputs | {"name": action.name, "tags": [*action.tags]}


def terms_of(
    scope: Scope, action: Action, unknown: Set[str] = frozenset(), *, of_a_rule: bool = True
) -> Terms:
    """Raises `TermsNotMet` unless the player can take it. What needs an `unknown` input is passed over."""
    label, who, is_whole = scope.rule.label, scope.people["player"], True
    if action.condition and not action.condition.roots & unknown and not scope.may_hold(action.condition):
        speaker = Speaker.of(scope.move.vocabulary, scope.move.law.usage)
        condition = speaker.asking(action.inputs).clause(action.condition.tree)
        raise TermsNotMet(f"“{action.label}” is allowed only if {condition}.", label)
    charges: dict[tuple[str, Name], Charge] = {}
    for key, expression in action.cost.items():
        if expression.roots & unknown or _is_unknown(key, unknown):
            is_whole = False
            continue
        try:
            price = scope.number(expression)
        except Hidden:
            is_whole = False
            continue
        if price < 0:
            raise Fault(f"the cost “{expression.source}” is below zero")
        if not (slots := scope.aim(key, [who])):
            raise TermsNotMet(f"there is nobody to pay for “{action.label}”.", label)
        for slot in slots:
            charges[slot] = Charge(*slot, price + (charges[slot].usual if slot in charges else 0))
    instead = None
    for rule, modifier, own in _in_force(scope, action, unknown, of_a_rule):
        if own is None:
            is_whole &= not (modifier.plus or modifier.percent)
        elif modifier.forbid:
            raise TermsNotMet(
                modifier.forbid.rstrip(".") + "." * (modifier.forbid[-1] not in "!?"), rule.label
            )
        elif modifier.instead:
            instead = instead or (rule, modifier.instead)
        else:
            change, slots = own
            for slot in slots if modifier.of else [*charges]:
                old = charges.get(slot, Charge(*slot, 0))
                charges[slot] = old._replace(changes=(*old.changes, change))
    for charge in charges.values() if is_whole or not scope.move.law.modifiers else ():
        _check_means(scope, action, charge)
    return Terms([*charges.values()], instead, is_whole)


def price_in_words(charges: list[Charge]) -> str:
    return listed(amount_of(each.amount, each.name.word) for each in charges if each.amount) or "nothing"


def explain_price(charges: list[Charge], rule: str) -> str:
    """Like “2 wood = 4 wood (217), × 50% (218)”."""
    usual = price_in_words([each._replace(changes=()) for each in charges])
    changes = {
        (each.rule.label, each.plus, each.percent): None for charge in charges for each in charge.changes
    }
    steps = [f"{'+' if plus > 0 else '−'} {abs(plus):,} (rule {by})" for by, plus, _ in changes if plus]
    steps += [f"× {percent:,}% (rule {by})" for by, _, percent in changes if percent != 100]
    working = f"{usual}{f' (rule {rule})' * bool(rule)}, then {', '.join(steps)}"
    return f"{price_in_words(charges)}: {working}" if steps else price_in_words(charges)


def _is_unknown(key: Name | None, unknown: Set[str]) -> bool:
    return key is not None and (key.word if key.personal else key.owner.partition(".")[0]) in unknown


def _in_force(
    scope: Scope, action: Action, unknown: Set[str], of_a_rule: bool
) -> Iterator[tuple[Rule, Modifier, tuple[Adjustment, list[tuple[str, Name]]] | None]]:
    """Each modifier that applies, with its figures, or with None if that cannot be told yet.

    One that fails is passed over, so that a broken rule cannot take another's action away.
    """
    move = scope.move
    bearing = [
        (r, each)
        for r, each in move.law.modifiers_of(scope.rule if of_a_rule else None)
        if each.bears_on(action)
    ]
    for rule, modifier in bearing:
        if (modifier.needs & move.law.asked_of(modifier)) - action.asked:
            continue  # it is about an input that only some of the actions under its tag have
        if (
            modifier.needs & unknown
            or _is_unknown(modifier.of, unknown)
            or (unknown and "action" in modifier.needs)
        ):
            yield rule, modifier, None
            continue
        own = scope.under(rule).having("action", described(action, scope))
        try:
            if rule.number not in move.muted and own.holds(modifier.condition):
                slots = own.aim(modifier.of, [scope.people["player"]]) if modifier.of else []
                for slot in slots:
                    counter(move, *slot)
                yield rule, modifier, (Adjustment.by(own, rule, modifier), slots)
        except Hidden:
            yield rule, modifier, None
        except Fault as fault:
            if move.viewer is None:
                move.muted |= fault.rules if isinstance(fault, Runaway) else set()
                report(move, rule, fault)


def _check_means(scope: Scope, action: Action, charge: Charge) -> None:
    move, price = scope.move, charge.amount
    is_secret = charge.name in move.law.secrets
    if is_secret and move.viewer is not None and not move.game.sees(move.viewer, charge.holder):
        return
    has = counter(move, charge.holder, charge.name)
    if price <= max(has, 0):
        return
    by = listed(f"rule {each.rule.label}" for each in charge.changes)
    costs = f"this costs {amount_of(price, charge.name.word)}{f' under {by}' * bool(by)}"
    if any(map(move.law.secrecy.is_read_by, action.cost.values())):
        costs = "this costs more than there is to pay with"
    whose = (
        "you have"
        if charge.holder == scope.people["player"]
        else f"{move.game.name(charge.holder) if charge.holder else 'the game'} has"
    )
    means = f"{whose} {'too little' if is_secret else f'{has:,}'}"
    raise TermsNotMet(
        f"{costs}, and {means}.", scope.rule.label, f"{costs}, which nobody who may use it has."
    )
