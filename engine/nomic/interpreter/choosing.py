"""The answers to one of an action's inputs that the whole action would accept."""

from collections.abc import Iterator, Sequence

from engine.nomic.interpreter import inputs
from engine.nomic.interpreter.inputs import TermsNotMet
from engine.nomic.interpreter.scope import Scope
from engine.nomic.interpreter.terms import Terms, terms_of
from engine.nomic.mechanics import limits
from engine.nomic.mechanics.evaluation import Fault
from engine.nomic.mechanics.inputs import Input
from engine.nomic.mechanics.structure import Action

_STEPS_FOR_A_LIST = 8 * limits.STEPS_FOR_A_RULE  # past this, the rest are listed unchecked


def legal_options(scope: Scope, action: Action, asked: Input, unknown: set[str]) -> dict[str, Terms | None]:
    """Each with its terms, where they could be worked out. Raises `TermsNotMet` if none is legal."""
    legal: dict[str, Terms | None] = {}
    refusals, spent = [], 0
    for key in _one_of_each(scope, asked, inputs.options(scope, asked)):
        spent += scope.move.steps.total()
        scope.move.steps.clear()
        try:
            chosen, is_affordable = inputs.with_answer(scope, asked, key), spent < _STEPS_FOR_A_LIST
            legal[key] = terms_of(chosen, action, unknown - {asked.name}) if is_affordable else None
        except TermsNotMet as refused:
            refusals.append(refused)
        except Fault:
            legal[key] = None  # using it is what reports the fault
    if not legal:
        raise refusals[0] if refusals else inputs.nothing_to_choose(scope, asked)
    return legal


def _one_of_each(scope: Scope, asked: Input, keys: Sequence[str]) -> Iterator[str]:
    seen = set()
    for key in keys:
        look = inputs.likeness(scope.game, key, scope.people["player"]) if asked.is_a_thing else key
        if look not in seen:
            seen.add(look)
            yield key
