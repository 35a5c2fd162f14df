"""Checks that every name in a rule's mechanics exists in the game, and is used as the kind of thing it is."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from engine.dice import Spec
from engine.nomic.mechanics.catalogue import Catalogue
from engine.nomic.mechanics.declarations import check_declarations, taken
from engine.nomic.mechanics.document import mistake, unknown
from engine.nomic.mechanics.expressions import Expression, path
from engine.nomic.mechanics.inputs import PLAIN_INPUTS, SHORT_FORMS
from engine.nomic.mechanics.kinds import (
    FLAG,
    HOLDER,
    HOLDERS,
    NEEDS,
    NUMBER,
    PLAIN,
    PLAYER,
    PLAYERS,
    POINTERS,
    THINGS,
    Kind,
    Kinds,
    expect,
    list_of,
)
from engine.nomic.mechanics.structure import TOLLED, Action, Mechanics, Modifier, Party, Step, Throw, Trigger
from engine.nomic.mechanics.syntax import KEYWORDS
from engine.nomic.mechanics.values import VOTES, Name
from engine.nomic.mechanics.vocabulary import Reach, Vocabulary
from engine.words import clipped


def check_names(mechanics: Mechanics, others: Iterable[Mechanics], vocabulary: Vocabulary) -> None:
    """Raises `Refused` at the first mistake. `others` would be in force beside these mechanics."""
    checker = Checker([mechanics, *others], vocabulary)
    check_declarations(mechanics, checker, vocabulary)
    for action in mechanics.actions.values():
        checker.action(action)
    for trigger in mechanics.triggers:
        checker.trigger(trigger)
    for modifier in mechanics.modifiers:
        checker.modifier(modifier)


class Checker(Catalogue):
    def trigger(self, trigger: Trigger) -> None:
        kinds = self.giving(*trigger.gives)
        if name := trigger.value:
            self.value(name, trigger.body.place, self.values.keys() - {VOTES})
            kinds |= self.watching(name)
        self._step(trigger.body, kinds)

    def action(self, action: Action) -> None:
        kinds = self.giving("player")
        if isinstance(action.who, Expression):
            expect(action.who, kinds, PLAYER, HOLDER)
        for asked in action.inputs:
            if asked.name not in (*SHORT_FORMS, asked.kind) and (
                asked.name in self.kinds or asked.name in kinds
            ):
                taken(asked.place, asked.name)
            if asked.name in (*KEYWORDS, "player") or (action.queue and asked.name in ("owner", "action")):
                taken(asked.place, asked.name)
            if asked.is_a_thing and asked.kind not in self.things:
                unknown(asked.place, "kind of input called", asked.kind, [*PLAIN_INPUTS, *self.things])
            for counter in asked.choices if asked.kind == "counter" else ():
                self.value(Name(counter), asked.place, self.counters)
            for bound in asked.bounds or ():
                expect(bound, kinds, NUMBER.name)
            kinds[asked.name] = self.input(asked)
            _condition(asked.condition, kinds)
        _condition(action.condition, kinds)
        self.amounts(action.cost, kinds)
        if isinstance(action.approval, Expression):
            expect(action.approval, kinds, PLAYER, HOLDER)
        if action.queue:
            kinds["order"] = self.holders[action.queue.name]
        if action.priority:
            expect(action.priority, kinds, NUMBER.name)
        self._step(action.body, kinds | self._rolling(action.roll, kinds))

    def modifier(self, modifier: Modifier) -> None:
        place, name = modifier.place, modifier.value
        if name:
            self.value(name, place, self.formulas, "formula")
            if self.kind_of_formula(name, self.formulas[name]).name != NUMBER.name:
                mistake(place, f"“{name}” is not a number, so it cannot be raised or lowered.")
            if any(
                each and name.word in each.fields
                for each in (modifier.condition, modifier.plus, modifier.percent)
            ):
                mistake(place, f"a change to “{name}” cannot be worked out from “{name}” itself.")
            kinds = self.always | self.about(name)
        elif modifier.gain:
            self.value(modifier.gain, place, {each for each in self.counters if each.personal})
            kinds = self.giving("player")
        else:
            kinds = self._modified(modifier)
        _condition(modifier.condition, kinds)
        for number in filter(None, (modifier.plus, modifier.percent)):
            expect(number, kinds, NUMBER.name)
        if modifier.of and not (modifier.of.of_a_thing or modifier.of.shared):
            self.value(modifier.of, place, self.counters)
        if modifier.instead:
            self._step(modifier.instead, kinds)

    def _modified(self, modifier: Modifier) -> Kinds:
        known = [*TOLLED, *(word for action in self.actions for word in (action.name, *action.tags))]
        for word in modifier.actions:
            if word not in known:
                unknown(modifier.place, "action or tag called", word, known)
            is_the_kernels = word in TOLLED and all(word != action.name for action in self.actions)
            if is_the_kernels and (modifier.instead or not (modifier.forbid or modifier.of)):
                why = "can be forbidden, or given a price like cost: {plus: 2, of: points}."
                mistake(modifier.place, f"“{word}” {why}")
        inputs = self.inputs_of([action for action in self.actions if modifier.bears_on(action)])
        return self.giving("player", "action") | inputs

    def amounts(self, amounts: Mapping[Name, Expression], kinds: Kinds, *parties: Party) -> None:
        for name, expression in amounts.items():
            for party in parties or [None]:
                held = self.slot(name, party, kinds, expression.place, counted=True)
                if held.name != NUMBER.name:
                    sort = "link" if held.name in POINTERS else "label"
                    mistake(expression.place, f"“{name}” is a {sort}, so it can be set but not counted.")
            expect(expression, kinds, NUMBER.name)

    def slot(self, name: Name, party: Party, kinds: Kinds, place: str, *, counted: bool = False) -> Kind:
        """The kind of the value that an effect's key names, where the step is aimed at `party`."""
        if name.personal and name.word in kinds and kinds[name.word].is_counter:
            return NUMBER
        holder = self.holders["game"] if name.shared else self.player
        if name.of_a_thing or (name.personal and isinstance(party, Expression)):
            whose = replace(path(name.owner), place=place) if name.of_a_thing else party
            assert isinstance(whose, Expression)
            holder = expect(whose, kinds, *HOLDERS, PLAYERS, THINGS)
            holder = holder.item or holder
        if name.word in (holder.fields or {}) and Name(name.word, holder.of or name.owner) in self.formulas:
            mistake(place, f"“{name}” is a formula, so nothing can set it. A rule can modify it.")
        if name.word not in (kept := holder.kept or {}):
            if kind := next((each.name for each in self.things.values() if each.plural == name.word), ""):
                ways = f"Use “create” or “destroy”, or give one with set: {{{kind}.owner: player}}."
                mistake(place, f"{name.word} are things, and not a counter. {ways}")
            own = (
                Name(word, name.owner)
                for word, kind in kept.items()
                if kind.name == NUMBER.name or not counted
            )
            everyones = (each for each in (self.counters if counted else self.values) if not each.of_a_thing)
            declare = f"Or declare it: counters: {{{Name(name.word, holder.of or name.owner)}: 0}}."
            unknown(place, "counter", str(name), map(str, own if holder.of else everyones), declare)
        return kept[name.word]

    def value(self, name: Name, place: str, known: Iterable[Name], what: str = "counter") -> None:
        if name not in known:
            unknown(place, what, str(name), map(str, known))

    def _rolling(self, dice: Spec | Throw | None, kinds: Kinds) -> Kinds:
        for number in (dice.count, dice.sides) if isinstance(dice, Throw) else ():
            expect(number, kinds, NUMBER.name)
        length = dice.count if isinstance(dice, Spec) else 0
        return {"dice": list_of(NUMBER, length), "roll": self.kinds["roll"]} if dice else {}

    def _step(self, step: Step, kinds: Kinds) -> None:
        if not step.certain:
            kinds = dict(kinds)  # its dice and names may never come to be, so later steps cannot use them
        if step.among:
            if step.among.source not in kinds and step.among.tree.op == "name":
                plurals = (kind.plural for kind in self.things.values())
                unknown(step.among.place, "choice", step.among.source, ["active", "everyone", *plurals])
            each = expect(step.among, kinds, THINGS, PLAYERS).item
            assert each
            kinds[each.of or "player"] = each
        elif step.each:
            self._needs_no_among(step, step.each, kinds)
            kinds["player"] = self.player
        _condition(step.each, kinds)
        _condition(step.condition, kinds)
        self._steps(step.otherwise, kinds)
        kinds |= self._rolling(step.roll, kinds)
        for name, expression in step.let.items():
            if name in (*self.kinds, *KEYWORDS):
                taken(expression.place, name)
            kinds[name] = expect(expression, kinds, *PLAIN, *POINTERS)
        self._parties(step, kinds)
        for effect in step.effects:
            effect.check(self, kinds, step)
        self._steps(step.do, kinds)

    def _needs_no_among(self, step: Step, each: Expression, kinds: Kinds) -> None:
        for kind in self.things.values():
            if each.source == kind.plural or (kind.name in each.roots and kind.name not in kinds):
                test = "true" if each.source == kind.plural else clipped(each.source, 80)
                keys = f"{'random' if step.pick_one else 'for'}: {test}, among: {kind.plural}"
                mistake(each.place, f"to go through the {kind.plural}, write “{keys}”.")

    def _steps(self, steps: Iterable[Step], kinds: Kinds) -> None:
        inner = dict(kinds)
        for step in steps:
            self._step(step, inner)

    def _parties(self, step: Step, kinds: Kinds) -> None:
        for party in (step.to, step.payer):
            if isinstance(party, Name) and party not in self.counters:
                party = replace(path(str(party)), place=step.place) if party in self.links else party
            if isinstance(party, Name):
                self.value(party, step.place, self.counters)
            elif party:
                of_things = bool(self.things) and Reach.PLAYERS not in step.by_reach
                expect(
                    party,
                    kinds,
                    PLAYER,
                    PLAYERS,
                    *[HOLDER] * bool(self.things),
                    *(*HOLDERS[1:2], THINGS) * of_things,
                )
        pays = any(effect.has_payer for effect in step.effects)
        changed = [name for effect in step.effects if not effect.has_payer for name in effect.changes()]
        aimed = Reach.PLAYERS in step.by_reach or any(name.personal for name in changed)
        if isinstance(step.to, Name) and step.to not in self.links and (aimed or not pays):
            why = f"“to: {step.to}” goes with a transfer alone. Or write add: {{{step.to}: 5}}."
            mistake(step.place, why)
        if ((aimed and not step.to) or (pays and not (step.to and step.payer))) and "player" not in kinds:
            mistake(step.place, NEEDS["player"])


def _condition(expression: Expression | None, kinds: Kinds) -> None:
    if expression:
        expect(expression, kinds, FLAG.name)
