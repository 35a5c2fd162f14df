"""What a game's rules declare between them, as the kinds that expressions are checked against."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from engine.basics import Refused
from engine.nomic.mechanics.expressions import Expression
from engine.nomic.mechanics.inputs import Input
from engine.nomic.mechanics.kinds import (
    HOLDER,
    NUMBER,
    PLAIN,
    PLAYER,
    PLAYERS,
    POINTERS,
    TEXT,
    THING,
    THINGS,
    Kind,
    Kinds,
    expect,
    group,
    list_of,
    one_of,
)
from engine.nomic.mechanics.structure import Action, Mechanics
from engine.nomic.mechanics.things import NAME, NEIGHBOURS, KindOfThing, key_of
from engine.nomic.mechanics.values import ALWAYS_KEPT, Counter, Declared, Label, Link, Name
from engine.nomic.mechanics.vocabulary import Builtin, Vocabulary


class Catalogue:
    def __init__(self, everything: list[Mechanics], vocabulary: Vocabulary) -> None:
        self.things: dict[str, KindOfThing] = {}
        for kind in (kind for mechanics in reversed(everything) for kind in mechanics.things.values()):
            self.things[kind.name] = self.things[kind.name].joined(kind) if kind.name in self.things else kind
        every_kind = [kind for mechanics in everything for kind in mechanics.things.values()]
        self.queues = {kind.name for kind in every_kind if kind.is_queue}
        self.plain_kinds = {kind.name for kind in every_kind if not kind.is_queue}
        declared = [pair for kind in self.things.values() for pair in kind.own_values.items()]
        declared += [pair for each in everything for pair in (each.values | each.of_things).items()]
        self.counters = {*ALWAYS_KEPT, *(name for name, value in declared if isinstance(value, Counter))}
        self.links = {name: value for name, value in declared if isinstance(value, Link)}
        self.labels: dict[Name, tuple[str, ...]] = {}
        for name, value in declared:
            if isinstance(value, Label):
                self.labels[name] = self.labels.get(name, ()) + value.choices
        self.secrets = {name for each in everything for name in each.secrets}
        self.actions = [action for each in everything for action in each.actions.values()]
        self.formulas = {
            name: formula for each in reversed(everything) for name, formula in each.formulas.items()
        }

        self.player = Kind(PLAYER, {word: each.kind for word, each in vocabulary.player.items()}, kept={})
        self.holders = {name: Kind(THING, {}, of=name, kept={}) for name in self.things} | {
            "player": self.player
        }
        self.anyone = Kind(HOLDER, {}, kept={})
        self.kinds = {
            word: replace(self._of(each), newer=each.since > 1) for word, each in vocabulary.names.items()
        }
        self.holders["game"] = self.kinds["game"] = replace(self.kinds["game"], kept={})
        self.kinds["seats"] = group(**{name: self.player for each in everything for name in each.seats})
        self.kinds["action"] = group(
            **self.inputs_of(self.actions),
            name=one_of(*(each.name for each in self.actions)),
            tags=list_of(TEXT),
        )
        self.always = {word: self.kinds[word] for word, each in vocabulary.names.items() if each.get}

        self.values = dict.fromkeys(self.counters, NUMBER) | {n: one_of(*c) for n, c in self.labels.items()}
        self.values |= {name: self.pointed_at(link) for name, link in self.links.items()}
        for name, held in self.values.items():
            self._give(name, held, kept=True)
        for kind in self.things.values():
            self._list(kind)
        self.unworkable = self._work_out_formulas()

    def pointed_at(self, link: Declared) -> Kind:
        return self.holders.get(link.to, self.anyone) if isinstance(link, Link) else self.anyone

    def inputs_of(self, actions: list[Action]) -> Kinds:
        """Where several actions ask for a choice of one name, it can be any of theirs."""
        kinds: Kinds = {}
        for asked in (asked for action in actions for asked in action.inputs):
            kind, other = self.input(asked), kinds.get(asked.name)
            kinds[asked.name] = (
                replace(kind, choices=kind.choices + other.choices) if other and kind.choices else kind
            )
        return kinds

    def input(self, asked: Input) -> Kind:
        if asked.kind in ("rule", "proposal"):
            return self.kinds[asked.kind]
        if asked.kind == "counter":
            return Kind(TEXT.name, choices=asked.choices, is_counter=True)
        plain = {"number": NUMBER, "text": TEXT, "choice": one_of(*asked.choices)}
        return plain.get(asked.kind) or self.holders.get(asked.kind, self.anyone)

    def about(self, name: Name) -> Kinds:
        """What a formula, or a trigger that watches a value, calls that value's holder."""
        return {} if name.shared else {name.owner: self.holders.get(name.owner, self.anyone)}

    def watching(self, name: Name) -> Kinds:
        """What a trigger that watches this value is given."""
        held = self.values[name]
        change = self.kinds["change"] if name in self.counters else group(before=held, after=held)
        return self.about(name) | {"change": change}

    def giving(self, *names: str) -> Kinds:
        """What is always known, and these names that an event or an action gives."""
        given = ("actor", *names) if "player" in names else names
        return self.always | {name: self.kinds[name] for name in given if name in self.kinds}

    def kind_of_formula(self, name: Name, formula: Expression) -> Kind:
        return expect(formula, self.always | self.about(name), *PLAIN, *POINTERS, PLAYERS, THINGS)

    def _give(self, name: Name, kind: Kind, *, kept: bool = False) -> None:
        own = [self.holders[name.owner]] if name.owner in self.holders else []
        for holder in own if name.shared else [*own, self.anyone]:
            assert holder.fields is not None and holder.kept is not None
            holder.fields[name.word] = kind
            holder.kept.update({name.word: kind} if kept else {})

    def _list(self, kind: KindOfThing) -> None:
        one = self.holders[kind.name]
        hidden = Name(NAME, kind.name) in self.secrets  # or the name would find the thing
        named = {key_of(first.name): one for first in kind.firsts if first.copies == 1 and not hidden}
        self.always[kind.plural] = replace(list_of(one), fields=named)
        for holder in ("player", *self.things):
            self._give(Name(kind.plural, holder), list_of(one))
        if kind.grid or kind.paths:
            self._give(Name(NEIGHBOURS, kind.name), list_of(one))
        assert self.anyone.fields is not None
        self.anyone.fields.update(
            {
                word: each
                for word, each in (self.player.fields or {}).items()
                if word not in self.anyone.fields
            }
        )

    def _work_out_formulas(self) -> set[Name]:
        """Each takes its kind from those that it reads. Any that are left read each other, or are wrong."""
        left = dict(self.formulas)
        while done := dict(self._workable(left)):
            for name, kind in done.items():
                self._give(name, kind)
                del left[name]
        return {*left}

    def _workable(self, formulas: dict[Name, Expression]) -> Iterator[tuple[Name, Kind]]:
        for name, formula in formulas.items():
            with suppress(Refused):
                yield name, self.kind_of_formula(name, formula)

    def _of(self, builtin: Builtin) -> Kind:
        """Its kind in this game, whose players have this game's values."""
        if builtin.fields:
            return group(**{word: self._of(each) for word, each in builtin.fields.items()})
        return {PLAYER: self.player, PLAYERS: list_of(self.player)}.get(builtin.kind.name, builtin.kind)
