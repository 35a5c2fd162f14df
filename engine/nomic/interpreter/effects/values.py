"""`add`, `set`, `reset` and `transfer`: the effects that change counters and labels."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Self

from engine.nomic.interpreter.scope import Job, Scope
from engine.nomic.interpreter.values import counter, put
from engine.nomic.mechanics import limits
from engine.nomic.mechanics.checker import EVERYTHING, Checker
from engine.nomic.mechanics.document import Node, unknown
from engine.nomic.mechanics.english.clauses import Clause, amount, holding, party
from engine.nomic.mechanics.english.nouns import is_state, noun, quoted
from engine.nomic.mechanics.english.phrases import Speaker
from engine.nomic.mechanics.evaluation import Fault
from engine.nomic.mechanics.expressions import Expression, expression
from engine.nomic.mechanics.kinds import Kinds, dotted, expect
from engine.nomic.mechanics.reader import Reader, amounts, prices, value_entries
from engine.nomic.mechanics.structure import Step
from engine.nomic.mechanics.syntax import Term
from engine.nomic.mechanics.values import ALWAYS_KEPT, POINTS, Label, Name, Value
from engine.nomic.mechanics.vocabulary import Effect, Reach
from engine.words import clipped


@dataclass(frozen=True)
class Add(Effect):
    key, position, reach = "add", 20, Reach.VALUES
    amounts: dict[Name, Expression]

    @classmethod
    def read(cls, node: Node, reader: Reader) -> Self:
        return cls(amounts(node, shared=True))

    def check(self, checker: Checker, kinds: Kinds, step: Step) -> None:
        checker.amounts(self.amounts, kinds)

    def in_words(self, step: Step, speaker: Speaker) -> Iterator[Clause]:
        who = party(step.to, speaker)
        for name, change in self.amounts.items():
            term = size = change.tree
            if term.op == "neg":
                size = term.parts[0]
            elif term.number and term.number < 0:
                size = Term("const", value=-term.number)
            if name.shared or is_state(name.word):
                way = "up" if size is term else "down"
                yield Clause(holding(name, step, speaker), f"goes {way} by {speaker.part(size)}")
            else:
                yield Clause(
                    who, f"{'gains' if size is term else 'loses'} {amount(name, size, speaker, who)}"
                )

    def changes(self) -> dict[Name, Expression]:
        return self.amounts

    def plan(self, scope: Scope) -> dict[Name, int]:
        return scope.numbers(self.amounts)

    def apply(self, job: Job) -> None:
        for name, change in job.plan.items():
            for holder in name.holders(job.to):
                _put(job, holder, name, counter(job.move, holder, name) + change)


@dataclass(frozen=True)
class Set(Effect):
    key, position, reach = "set", 21, Reach.VALUES
    values: dict[Name, Expression | str]  # text is a label's value

    @classmethod
    def read(cls, node: Node, reader: Reader) -> Self:
        def value(entry: Node) -> Expression | str:
            words = entry.text()
            is_label = re.fullmatch(r"[^\W\d][\w' -]*", words) and words.split()[0] not in reader.variables
            return words if is_label else expression(entry)

        return cls({name: value(entry) for name, entry in value_entries(node).items()})

    def check(self, checker: Checker, kinds: Kinds, step: Step) -> None:
        for name, value in self.values.items():
            checker.value(name, step.place, checker.values)
            if isinstance(value, Expression):
                kind, tree, place = expect(value, kinds, checker.values[name].name), value.tree, value.place
                could_be = {"const": (str(tree.value),), "name": kind.choices}.get(tree.op, ())
            elif name in checker.labels:
                could_be, place = (value,), step.place
            else:
                unknown(step.place, "number called", value, dotted(kinds))
            for choice in could_be if name in checker.labels else ():
                if choice not in checker.labels[name]:
                    unknown(place, f"{name} called", choice, checker.labels[name])

    def in_words(self, step: Step, speaker: Speaker) -> Iterator[Clause]:
        for name, value in self.values.items():
            number = None if isinstance(value, str) else value.tree.number
            if is_state(name.word) and number in (0, 1) and not name.shared:
                does = f"{'becomes' if number else 'is no longer'} {noun(name.word)}"
                yield Clause(party(step.to, speaker), does)
            else:
                new = quoted(value) if isinstance(value, str) else speaker.part(value.tree)
                yield Clause(holding(name, step, speaker), f"becomes {new}")

    def changes(self) -> dict[Name, Expression | str]:
        return self.values

    def plan(self, scope: Scope) -> dict[Name, Value]:
        return {name: v if isinstance(v, str) else scope.value(v) for name, v in self.values.items()}

    def apply(self, job: Job) -> None:
        for name, value in job.plan.items():
            for holder in name.holders(job.to):
                if isinstance(declared := job.move.law.values.get(name), Label):
                    if value not in declared.choices:
                        raise Fault(f"“{clipped(str(value), 40)}” is not one of the choices for {name}")
                elif type(value) is not type(counter(job.move, holder, name)):
                    raise Fault(f"{name} can only hold a number")
                _put(job, holder, name, value)


@dataclass(frozen=True)
class Reset(Effect):
    key, position, reach = "reset", 22, Reach.VALUES
    names: tuple[Name, ...]

    @classmethod
    def read(cls, node: Node, reader: Reader) -> Self:
        return cls(tuple(Name.spelt(item.text()) for item in node.items()))

    def check(self, checker: Checker, kinds: Kinds, step: Step) -> None:
        for name in self.names:
            checker.value(name, step.place, {EVERYTHING, *checker.values} - {*ALWAYS_KEPT})

    def in_words(self, step: Step, speaker: Speaker) -> Iterator[Clause]:
        for name in self.names:
            if name == EVERYTHING:
                afresh = "starts afresh in every counter and label, keeping only points and votes"
                yield Clause(party(step.to, speaker), afresh)
            else:
                yield Clause(holding(name, step, speaker), "goes back to its starting value")

    def changes(self) -> dict[Name, None]:
        return dict.fromkeys(self.names)

    def apply(self, job: Job) -> None:
        for name, declared in job.move.law.values.items():
            if name in self.names or (EVERYTHING in self.names and not name.shared):
                for holder in name.holders(job.to):
                    _put(job, holder, name, declared.start)


@dataclass(frozen=True)
class Transfer(Effect):
    """Moves no more than the payer has, so that it never makes or destroys anything."""

    key, position, reach = "transfer", 23, Reach.VALUES
    has_payer = True
    amounts: dict[Name, Expression]

    @classmethod
    def read(cls, node: Node, reader: Reader) -> Self:
        return cls(prices(node))

    def check(self, checker: Checker, kinds: Kinds, step: Step) -> None:
        checker.amounts(self.amounts, kinds)

    def in_words(self, step: Step, speaker: Speaker) -> Iterator[Clause]:
        payer, has = party(step.payer, speaker), "it holds" if isinstance(step.payer, Name) else "they have"
        for name, price in self.amounts.items():
            paid = f"{amount(name, price.tree, speaker, payer)} to {party(step.to, speaker)}"
            yield Clause(payer, f"pays {paid} (or all {has}, if that is less)")

    def changes(self) -> dict[Name, Expression]:
        return self.amounts

    def plan(self, scope: Scope) -> dict[Name, int]:
        return scope.numbers(self.amounts)

    def apply(self, job: Job) -> None:
        move, step = job.move, job.step
        for name, price in job.plan.items():
            if price < 0:
                raise Fault(f"“{self.amounts[name].source}” is below zero, and a transfer cannot be")
            sources = [("", step.payer)] if isinstance(step.payer, Name) else [(k, name) for k in job.payers]
            sinks = [("", step.to)] if isinstance(step.to, Name) else [(key, name) for key in job.to]
            for source, sink in product(sources, sinks):
                floor = max(0, move.law.settings.score_floor or 0) if source[1] == POINTS else 0
                has = counter(move, *source)
                if source != sink and (moved := max(0, min(price, has - floor))):
                    _put(job, *source, has - moved)
                    _put(job, *sink, counter(move, *sink) + moved)
                else:
                    job.scope.charge(limits.STEPS_FOR_AN_EXPRESSION)


def _put(job: Job, holder: str, name: Name, value: Value) -> None:
    changes = value != job.move.game.held(holder, name)
    job.scope.charge(limits.STEPS_FOR_AN_EFFECT if changes else limits.STEPS_FOR_AN_EXPRESSION)
    if changes:
        put(job.move, holder, name, value, job.rule)
