"""Rules can forbid or price proposing and opening a vote, which gives timetables and fees."""

from collections.abc import Sequence

from engine.basics import Refused
from engine.nomic.interpreter import performing
from engine.nomic.interpreter.move import Move
from engine.nomic.interpreter.scope import Scope
from engine.nomic.interpreter.terms import Terms, terms_of
from engine.nomic.interpreter.triggers import react
from engine.nomic.mechanics.evaluation import Fault
from engine.nomic.mechanics.structure import TOLLED, Action, Step
from engine.nomic.model.precedence import Law
from engine.nomic.model.rulebook import Change, Rule


def is_exempt(move: Move, changes: Sequence[Change]) -> bool:
    """Never a change to a rule that does so, or it could not be repealed (111).

    Nor a repeal, when an immutable one could not be made mutable for lack of room.
    """
    tolling, cap = _tolling(move.law), move.law.settings.rule_cap
    is_full = cap is not None and sum(rule.mutable for rule in move.game.rulebook.rules) >= cap
    makes_room = is_full and not all(rule.mutable for rule in tolling)
    numbers = {rule.number for rule in tolling}
    return all(
        (c.kind != "enact" and c.target in numbers) or (c.kind == "repeal" and makes_room) for c in changes
    )


def terms_for(move: Move, what: str, who: str) -> Terms | None:
    """Raises `Refused` if it is forbidden, or the player cannot pay."""
    if not (rules := _tolling(move.law, what)):
        return None
    scope = Scope(move, rules[0], {"player": who, "actor": who})
    try:
        return terms_of(scope, Action(what, TOLLED[what], "", Step("")), of_a_rule=False)
    except Fault:
        return None
    except Refused as refused:
        why = f"{refused.refusal.reason} A change to rule {refused.refusal.rule} itself is always allowed."
        raise Refused(why, refused.refusal.rule) from refused


def take(move: Move, what: str, who: str, changes: Sequence[Change]) -> None:
    if not is_exempt(move, changes) and (terms := terms_for(move, what, who)):
        since = len(move.events)
        performing.pay(move, terms, "")
        react(move, since)


def _tolling(law: Law, what: str = "") -> list[Rule]:
    return [
        rule
        for rule, each in law.modifiers
        if any(name in each.actions for name in ([what] if what else TOLLED))
    ]
