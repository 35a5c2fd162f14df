"""The actions of other rules that a trial must use, for a tried rule to have anything to work on."""

from collections.abc import Sequence

from engine.nomic.interpreter.effects.things import Create
from engine.nomic.mechanics.structure import Action, Mechanics
from engine.nomic.mechanics.things import OWNER
from engine.nomic.model.precedence import Law


def supporting_actions(law: Law, tried: Sequence[Mechanics]) -> set[str]:
    """Those that it modifies, and those that give out the things that it speaks of."""
    modifiers = [modifier for own in tried for modifier in own.modifiers]
    words = {word for own in tried for each in own.expressions() for word in (*each.roots, *each.fields)}
    words |= {asked.kind for own in tried for action in own.actions.values() for asked in action.inputs}
    kinds = {kind.name for kind in law.things.values() if words & {kind.name, kind.plural}}
    kinds -= {name for own in tried for name in own.things}
    return {
        name
        for name, (_, action) in law.actions.items()
        if any(modifier.bears_on(action) for modifier in modifiers) or kinds & _given_out(action)
    }


def _given_out(action: Action) -> set[str]:
    """The kinds that it makes, or hands to whoever takes it."""
    effects = [effect for step in action.body.walk() for effect in step.effects]
    kinds = {effect.kind for effect in effects if isinstance(effect, Create)}
    asked = {each.name: each.kind for each in action.inputs}
    for effect in effects:
        for name, value in effect.changes().items():
            if name.word == OWNER and getattr(value, "source", value) == "player":
                kinds.add(asked.get(name.owner, name.owner))
    return kinds
