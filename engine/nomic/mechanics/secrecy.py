"""Where mechanics touch secrets. It goes by their words alone, and so errs on the side of yes."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from itertools import takewhile

from engine.nomic.mechanics.expressions import Expression
from engine.nomic.mechanics.structure import Action, Mechanics, Step, expressions_in
from engine.nomic.mechanics.values import Name
from engine.nomic.mechanics.vocabulary import Effect

_NEVER_SECRET = {f"{who}.name" for who in ("player", "actor", "target", "current", "action")} | {
    "action.target"
}


class Secrecy:
    def __init__(
        self, secrets: Collection[Name], formulas: Mapping[Name, Expression], rules: Iterable[Mechanics]
    ) -> None:
        self._secrets = secrets
        self.words = {name.word for name in secrets}
        while more := {name.word for name, each in formulas.items() if self.is_read_by(each)} - self.words:
            self.words |= more
        self._written = {"", *self.words, *map(str, secrets)}  # as an effect names what it keeps from view
        steps = (step for own in rules for step in own.steps())
        self.exists = bool(secrets) or any(s.secretly or any(e.is_secret for e in s.effects) for s in steps)

    def is_read_by(self, expression: Expression | None) -> bool:
        terms = expression.tree.walk() if expression and self._secrets else ()
        by_choice = any(name.personal for name in self._secrets)
        return any(
            (term.op == "." and term.word in self.words and term.path not in _NEVER_SECRET)
            or (by_choice and term.op == "[]" and term.parts[1].op == "name")
            for term in terms
        )

    def is_risked_by_lot(self, step: Step) -> bool:
        """Whether a public roll for this step's `random` would give a secret away."""
        if not self.exists:
            return False
        written = {word for inner in step.walk() for effect in inner.effects for word in effect.written()}
        return (
            bool(written & self._written - {""})
            or written == {""}
            or any(map(self.is_read_by, (step.each, step.condition)))
        )

    def is_risked_by_delay(self, own: Mechanics, step: Step) -> bool:
        """A delayed step is stored in the open, with all that it was given."""
        if not self.exists:
            return False
        body = next(each for each in own.bodies if any(inner is step for inner in each.walk()))
        earlier = [*takewhile(lambda inner: inner is not step, body.walk())]
        return (
            any(trigger.body is body and trigger.value in self._secrets for trigger in own.triggers)
            or any(action.body is body and self.hushed_inputs(action) for action in own.actions.values())
            or any(each.secretly or any(map(self.is_read_by, each.let.values())) for each in earlier)
            or any(each.pick_one and self.is_risked_by_lot(each) for each in (*earlier, step))
        )

    def hushed_inputs(self, action: Action) -> set[str]:
        """The inputs that would tell what an action writes into a secret, or passes on in private."""
        if not self.exists:
            return set()
        kinds = {each.name: each.kind for each in action.inputs if each.is_a_thing}
        plain = {each.name for each in action.inputs if each.kind in ("choice", "number", "text")}
        names: set[str] = set()
        writers: set[Step] = set()
        for step in reversed([*action.body.walk()]):
            for effect in step.effects:
                for word, source in effect.written().items():
                    if word in self._written and not self._is_in_view(word, effect, kinds):
                        names |= {source} if isinstance(source, str) else _used_whole(source)
                        names |= _used_whole(step.to) if effect.key == "set" else set()
                        writers |= {step} if word else set()
            if not writers.isdisjoint(step.walk()):
                names |= _used_whole(step.condition) & plain
            for name, expression in reversed(step.let.items()):
                names |= _used_whole(expression) if name in names else set()
        return names & action.asked

    def _is_in_view(self, word: str, effect: Effect, kinds: Mapping[str, str]) -> bool:
        """Whether it goes to a chosen thing, of a kind that makes no secret of that word."""
        owners = [name.owner for name in effect.changes() if name.word == word]
        return len(owners) == 1 and owners[0] in kinds and Name(word, kinds[owners[0]]) not in self._secrets


def _used_whole(source: object) -> set[str]:
    """The names whose own values it takes, where `target.gold` takes only a field."""
    terms = [term for each in expressions_in((source,)) for term in each.tree.walk()]
    stems = Counter(term.parts[0].word for term in terms if term.op == "." and term.parts[0].op == "name")
    return set(Counter(term.word for term in terms if term.op == "name") - stems)
