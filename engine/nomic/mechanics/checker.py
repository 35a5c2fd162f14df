"""Checks that every name in a rule's mechanics exists in the game, and is used as the kind of thing it is."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from engine.dice import Spec
from engine.nomic.mechanics.document import mistake, unknown
from engine.nomic.mechanics.expressions import Expression
from engine.nomic.mechanics.kinds import (
    FLAG,
    NEEDS,
    NUMBER,
    PLAIN,
    PLAYER,
    PLAYERS,
    Kind,
    Kinds,
    expect,
    group,
    list_of,
    one_of,
)
from engine.nomic.mechanics.quantities import Order, Quota
from engine.nomic.mechanics.structure import Action, Mechanics, Step, Trigger
from engine.nomic.mechanics.syntax import KEYWORDS
from engine.nomic.mechanics.values import ALWAYS_KEPT, VOTES, Counter, Label, Name
from engine.nomic.mechanics.vocabulary import Builtin, Reach, Vocabulary

EVERYTHING = Name("everything")  # in a `reset`


def check_names(mechanics: Mechanics, others: Iterable[Mechanics], vocabulary: Vocabulary) -> None:
    """Raises `Refused` at the first mistake. `others` would be in force beside these mechanics."""
    checker = Checker([mechanics, *others], vocabulary)
    for name, place in mechanics.places.items():
        if is_taken(name, vocabulary):
            mistake(place, f"the name “{name}” is taken by the game itself. Choose another.")
        if name in checker.counters and name in checker.labels:
            mistake(place, f"“{name}” cannot be both a counter and a label.")
    for setting, value in mechanics.settings.items():
        if isinstance(value, Quota | Order) and value.counter:
            checker.value(Name(value.counter), f"Mechanics ({setting})", checker.counters)
    for action in mechanics.actions.values():
        checker.action(action)
    for trigger in mechanics.triggers:
        checker.trigger(trigger)


def is_taken(name: Name, vocabulary: Vocabulary) -> bool:
    return vocabulary.has(name) or name.word in (*KEYWORDS, EVERYTHING.word)


class Checker:
    def __init__(self, everything: list[Mechanics], vocabulary: Vocabulary) -> None:
        declared = [pair for mechanics in everything for pair in mechanics.values.items()]
        self.counters = {*ALWAYS_KEPT, *(name for name, value in declared if isinstance(value, Counter))}
        self.labels: dict[Name, tuple[str, ...]] = {}
        for name, value in declared:
            if isinstance(value, Label):
                self.labels[name] = self.labels.get(name, ()) + value.choices
        self.values = dict.fromkeys(self.counters, NUMBER) | {n: one_of(*c) for n, c in self.labels.items()}
        shared = {name.word: kind for name, kind in self.values.items() if name.shared}
        personal = {name.word: kind for name, kind in self.values.items() if not name.shared}
        self.player = Kind(PLAYER, {word: each.kind for word, each in vocabulary.player.items()} | personal)
        names = vocabulary.names.items()
        self._kinds = {word: replace(self._kind(each), newer=each.since > 1) for word, each in names}
        self._kinds |= {
            "game": group(**(self._kinds["game"].fields or {}) | shared),
            "seats": group(**{name: self.player for each in everything for name in each.seats}),
            "action": group(name=one_of(*(name for each in everything for name in each.actions))),
        }
        self._always = {word: self._kinds[word] for word, each in vocabulary.names.items() if each.get}

    def trigger(self, trigger: Trigger) -> None:
        kinds = self._with(*trigger.gives)
        if trigger.value:
            self.value(trigger.value, trigger.body.place, self.values.keys() - {VOTES})
            if trigger.value in self.labels:
                kinds["change"] = group(before=self.values[trigger.value], after=self.values[trigger.value])
        self._step(trigger.body, kinds)

    def action(self, action: Action) -> None:
        kinds = self._with("player", *action.inputs)
        if action.choices:
            kinds["choice"] = one_of(*action.choices)
        _condition(action.target, self._with("player", "target"))
        for bound in action.amount or ():
            expect(bound, self._with("player"), NUMBER.name)
        _condition(action.condition, kinds)
        self.amounts(action.cost, kinds)
        self._step(action.body, kinds | self._rolling(action.roll))

    def amounts(self, amounts: Mapping[Name, Expression], kinds: Kinds) -> None:
        for name, expression in amounts.items():
            if name in self.labels:
                mistake(expression.place, f"“{name}” is a label, so it can be set but not counted.")
            self.value(name, expression.place, self.counters)
            expect(expression, kinds, NUMBER.name)

    def value(self, name: Name, place: str, known: Iterable[Name]) -> None:
        if name not in known:
            unknown(place, "counter", str(name), map(str, known))

    def _kind(self, builtin: Builtin) -> Kind:
        """Its kind in this game, whose players have this game's values."""
        if builtin.fields:
            return group(**{word: self._kind(each) for word, each in builtin.fields.items()})
        return {PLAYER: self.player, PLAYERS: list_of(self.player)}.get(builtin.kind.name, builtin.kind)

    def _with(self, *names: str) -> Kinds:
        given = ("actor", *names) if "player" in names else names
        return self._always | {name: self._kinds[name] for name in given}

    def _rolling(self, spec: Spec | None) -> Kinds:
        return {"dice": list_of(NUMBER, spec.count), "roll": self._kinds["roll"]} if spec else {}

    def _step(self, step: Step, kinds: Kinds) -> None:
        if not step.certain:
            kinds = dict(kinds)  # its dice and names may never come to be, so later steps cannot use them
        if step.each:
            kinds["player"] = self.player
        _condition(step.each, kinds)
        _condition(step.condition, kinds)
        self._steps(step.otherwise, kinds)
        kinds |= self._rolling(step.roll)
        for name, expression in step.let.items():
            if name in (*self._kinds, *KEYWORDS):
                mistake(expression.place, f"the name “{name}” is taken by the game itself. Choose another.")
            kinds[name] = expect(expression, kinds, *PLAIN)
        self._parties(step, kinds)
        for effect in step.effects:
            effect.check(self, kinds, step)
        self._steps(step.do, kinds)

    def _steps(self, steps: Iterable[Step], kinds: Kinds) -> None:
        inner = dict(kinds)
        for step in steps:
            self._step(step, inner)

    def _parties(self, step: Step, kinds: Kinds) -> None:
        for party in (step.to, step.payer):
            if isinstance(party, Name):
                self.value(party, step.place, self.counters)
            elif party:
                expect(party, kinds, PLAYER, PLAYERS)
        pays = any(effect.has_payer for effect in step.effects)
        changed = [name for effect in step.effects if not effect.has_payer for name in effect.changes()]
        aimed = Reach.PLAYERS in step.by_reach or not all(name.shared for name in changed)
        if isinstance(step.to, Name) and (aimed or not pays):
            why = f"“to: {step.to}” goes with a transfer alone. Or write add: {{{step.to}: 5}}."
            mistake(step.place, why)
        if ((aimed and not step.to) or (pays and not (step.to and step.payer))) and "player" not in kinds:
            mistake(step.place, NEEDS["player"])


def _condition(expression: Expression | None, kinds: Kinds) -> None:
    if expression:
        expect(expression, kinds, FLAG.name)
