"""`add`, `set`, `reset` and `transfer`: the effects that change counters, labels and links."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Self

from engine.nomic.interpreter.scope import Job, Scope, earned
from engine.nomic.interpreter.values import counter, put
from engine.nomic.interpreter.writing import (
    Wording,
    Written,
    check_value,
    read_value,
    value_in_words,
    worked_out,
)
from engine.nomic.mechanics import limits
from engine.nomic.mechanics.checker import Checker
from engine.nomic.mechanics.declarations import EVERYTHING
from engine.nomic.mechanics.document import Node
from engine.nomic.mechanics.english.clauses import Clause, amount, holding, party, whose
from engine.nomic.mechanics.english.nouns import is_state, marked
from engine.nomic.mechanics.english.phrases import Speaker
from engine.nomic.mechanics.evaluation import Fault
from engine.nomic.mechanics.expressions import Expression
from engine.nomic.mechanics.kinds import Kinds
from engine.nomic.mechanics.reader import Reader, amounts, prices, value_entries
from engine.nomic.mechanics.structure import Step
from engine.nomic.mechanics.things import NAME, OWNER
from engine.nomic.mechanics.values import ALWAYS_KEPT, POINTS, Link, Name, Value
from engine.nomic.mechanics.vocabulary import Effect, Phrase, Reach
from engine.nomic.model.reasons import Reason

Slot = tuple[str, Name]  # a value, and its holder


@dataclass(frozen=True)
class Add(Effect):
    key, position, reach = "add", 20, Reach.VALUES
    does = (
        Phrase("gains <amount:counter>", {"to": "<subject>", "add": {"<counter>": "<amount>"}}),
        Phrase("loses <amount:counter>", {"to": "<subject>", "add": {"<counter>": "-<amount>"}}),
    )
    happens = (
        Phrase("<pot> goes up by <amount>", {"add": {"<pot>": "<amount>"}}),
        Phrase("<pot> goes down by <amount>", {"add": {"<pot>": "-<amount>"}}),
    )
    amounts: dict[Name, Expression]

    @classmethod
    def read(cls, node: Node, reader: Reader) -> Self:
        return cls(amounts(node, shared=True))

    def check(self, checker: Checker, kinds: Kinds, step: Step) -> None:
        checker.amounts(self.amounts, kinds, step.to)

    def in_words(self, step: Step, speaker: Speaker) -> Iterator[Clause]:
        for name, change in self.amounts.items():
            term, size = change.tree, change.size
            if name.shared or is_state(name.word):
                way = "up" if size is term else "down"
                yield Clause(holding(name, step, speaker), f"goes {way} by {speaker.whole(size)}")
            else:
                who = whose(name, step, speaker)
                yield Clause(
                    who, f"{'gains' if size is term else 'loses'} {amount(name, size, speaker, who)}"
                )

    def changes(self) -> dict[Name, Expression]:
        return self.amounts

    def plan_for(self, job: Job) -> list[tuple[Slot, tuple[int, Reason]]]:
        amounts = job.scope.numbers(self.amounts).items()
        changes = ((slot, change) for name, change in amounts for slot in job.scope.aim(name, job.to))
        return [(slot, earned(job.move, job.scope.rule, *slot, change)) for slot, change in changes]

    def apply(self, job: Job) -> None:
        for slot, (change, why) in job.plan:
            if _is_there(job, slot):
                holder, name = slot
                _put(job, holder, name, counter(job.move, holder, name) + change, why)


@dataclass(frozen=True)
class Set(Effect):
    key, position, reach = "set", 21, Reach.VALUES
    does = (
        Phrase("becomes <mark>", {"to": "<subject>", "set": {"<mark>": "1"}}),
        Phrase("is no longer <mark>", {"to": "<subject>", "set": {"<mark>": "0"}}),
        Phrase("has <their> <value> set to <new>", {"to": "<subject>", "set": {"<value>": "<new>"}}),
        Phrase("takes office as <office>", {"set": {"<office>": "<subject>"}}),
        Phrase("goes to <owner>", {"to": "<subject>", "set": {OWNER: "<owner>"}}),
    )
    happens = (
        Phrase("<officer> leaves office", {"set": {"<officer>": "none"}}),
        Phrase("<shared> is set to <new>", {"set": {"<shared>": "<new>"}}),
    )
    values: dict[Name, Written]

    @classmethod
    def read(cls, node: Node, reader: Reader) -> Self:
        return cls({name: read_value(entry, reader) for name, entry in value_entries(node).items()})

    def check(self, checker: Checker, kinds: Kinds, step: Step) -> None:
        for name, value in self.values.items():
            check_value(name, checker.slot(name, step.to, kinds, step.place), value, kinds, step.place)

    def in_words(self, step: Step, speaker: Speaker) -> Iterator[Clause]:
        for name, value in self.values.items():
            number, new = (
                value.tree.number if isinstance(value, Expression) else None,
                value_in_words(value, speaker),
            )
            if speaker.is_mark(name.word) and number in (0, 1):
                now = "becomes" if number else "is no longer"
                yield Clause(whose(name, step, speaker), f"{now} {marked(name.word)}")
            elif name.word == OWNER and name.of_a_thing:
                yield Clause(whose(name, step, speaker), f"goes to {'nobody' if value == 'none' else new}")
            else:
                yield Clause(holding(name, step, speaker), f"becomes {new}")

    def changes(self) -> dict[Name, Expression | str | None]:
        return {name: None if isinstance(value, Wording) else value for name, value in self.values.items()}

    def written(self) -> dict[str, Written]:
        return {name.word: value for name, value in self.values.items()}

    def plan_for(self, job: Job) -> list[tuple[Slot, Value]]:
        planned = []
        for key, value in self.values.items():
            slots = job.scope.aim(key, job.to)
            new = {
                name: worked_out(job.scope, name, value) for name in dict.fromkeys(name for _, name in slots)
            }
            planned += [(slot, new[slot[1]]) for slot in slots]
        return planned

    def apply(self, job: Job) -> None:
        for (holder, name), value in job.plan:
            if name.of_a_thing and name.word == NAME and name in job.move.law.secrets:
                raise Fault("a secret name cannot change, or its draws could not be checked")
            if _is_there(job, (holder, name)):
                _put(job, holder, name, value)


@dataclass(frozen=True)
class Reset(Effect):
    key, position, reach = "reset", 22, Reach.VALUES
    does = (
        Phrase("has <their> <declared> reset", {"to": "<subject>", "reset": "<declared>"}),
        Phrase("starts afresh in all but points and votes", {"to": "<subject>", "reset": EVERYTHING.word}),
    )
    happens = (Phrase("<shared> is reset", {"reset": "<shared>"}),)
    names: tuple[Name, ...]

    @classmethod
    def read(cls, node: Node, reader: Reader) -> Self:
        return cls(tuple(Name.written(item.text()) for item in node.items()))

    def check(self, checker: Checker, kinds: Kinds, step: Step) -> None:
        for name in self.names:
            if name.of_a_thing or (name != EVERYTHING and step.to and checker.things):
                checker.slot(name, step.to, kinds, step.place)
            else:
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
        law = job.move.law
        kept = [
            name for name in law.values if name in self.names or (EVERYTHING in self.names and name.personal)
        ]
        others = [name for name in self.names if name not in (*kept, EVERYTHING)]
        for holder, name in (slot for key in (*kept, *others) for slot in job.scope.aim(key, job.to)):
            if (declared := law.values.get(name) or law.of_things.get(name)) and not (
                name.of_a_thing and name.word == NAME
            ):
                _put(job, holder, name, declared.start)


@dataclass(frozen=True)
class Transfer(Effect):
    """Moves no more than the payer has, so that it never makes or destroys anything."""

    key, position, reach = "transfer", 23, Reach.VALUES
    has_payer = True
    does = (
        Phrase(
            "pays <amount:counter>[ (or all there is, if less)] to <party>",
            {"from": "<subject>", "transfer": {"<counter>": "<amount>"}, "to": "<party>"},
        ),
        Phrase(
            "takes <amount:counter>[ (or all there is, if less)] from <party>",
            {"to": "<subject>", "transfer": {"<counter>": "<amount>"}, "from": "<party>"},
        ),
    )
    amounts: dict[Name, Expression]

    @classmethod
    def read(cls, node: Node, reader: Reader) -> Self:
        return cls(prices(node))

    def check(self, checker: Checker, kinds: Kinds, step: Step) -> None:
        checker.amounts(self.amounts, kinds, step.to, step.payer)

    def in_words(self, step: Step, speaker: Speaker) -> Iterator[Clause]:
        payer, has = party(step.payer, speaker), "it holds" if isinstance(step.payer, Name) else "they have"
        for name, price in self.amounts.items():
            paid, payee = amount(name, price.tree, speaker, payer), party(step.to, speaker)
            # After a long sum, "to" would seem to belong to it.
            paid = f"{paid} to {payee}" if price.tree.op in ("const", "name", ".") else f"to {payee} {paid}"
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
            sources, sinks = (
                [("", side)]
                if isinstance(side, Name) and not isinstance(move.law.values.get(side), Link)
                else job.scope.aim(name, holders)
                for side, holders in ((step.payer, job.payers), (step.to, job.to))
            )
            for source, sink in product(sources, sinks):
                floor = max(0, move.law.settings.score_floor or 0) if source[1] == POINTS else 0
                has = counter(move, *source)
                if source != sink and (moved := max(0, min(price, has - floor))):
                    _put(job, *source, has - moved)
                    _put(job, *sink, counter(move, *sink) + moved)
                else:
                    job.scope.charge(limits.STEPS_FOR_AN_EXPRESSION)


def _is_there(job: Job, slot: Slot) -> bool:
    """The same step may have destroyed it, for another player."""
    return not slot[1].of_a_thing or slot[0] in job.move.game.world.things


def _put(job: Job, holder: str, name: Name, value: Value, why: Reason = "") -> None:
    game = job.move.game
    changes = value != game.held(holder, name)
    copied = len(game.world.things) if name.of_a_thing or name in job.move.law.secrets else 0
    job.scope.charge(limits.STEPS_FOR_AN_EFFECT + copied // 25 if changes else limits.STEPS_FOR_AN_EXPRESSION)
    if changes:
        put(job.move, holder, name, value, job.rule, why)
