"""`create`, `destroy` and `resolve`: the effects that make things, end them, and run sealed orders."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from engine.nomic.interpreter import performing, things
from engine.nomic.interpreter.pointers import ThingId
from engine.nomic.interpreter.scope import Job, Scope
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
from engine.nomic.mechanics.document import Node, unknown
from engine.nomic.mechanics.english.clauses import Clause
from engine.nomic.mechanics.english.nouns import a, noun, plural_of
from engine.nomic.mechanics.english.phrases import Speaker
from engine.nomic.mechanics.evaluation import Fault
from engine.nomic.mechanics.expressions import Expression, expression
from engine.nomic.mechanics.kinds import NUMBER, THING, THINGS, Kinds, expect
from engine.nomic.mechanics.reader import Reader, named_entries
from engine.nomic.mechanics.structure import Step
from engine.nomic.mechanics.things import NAME, OWNER, queue_called
from engine.nomic.mechanics.values import Name, Value
from engine.nomic.mechanics.vocabulary import Effect, Phrase, Reach
from engine.words import listed


@dataclass(frozen=True)
class Create(Effect):
    key, position, reach = "create", 24, Reach.GAME
    does = (
        Phrase(
            "gets a new <kind> called <title>",
            {"create": {"<kind>": {"name": "<title>", "owner": "<subject>"}}},
        ),
    )
    happens = (Phrase("there is a new <kind> called <title>", {"create": {"<kind>": {"name": "<title>"}}}),)
    kind: str
    values: dict[str, Written]
    copies: Expression | None

    @classmethod
    def read(cls, node: Node, reader: Reader) -> Self:
        kinds = named_entries(node) if isinstance(node.value, dict) else {node.text(): Node(node.place, {})}
        if len(kinds) != 1:
            node.fail("create one kind of thing in a step, like {item: {name: Axe, owner: player}}.")
        ((kind, given),) = kinds.items()
        entries = dict(named_entries(given))
        copies = expression(entries.pop("count")) if "count" in entries else None
        values = {
            word: Wording.read(entry) if word == NAME else read_value(entry, reader)
            for word, entry in entries.items()
        }
        return cls(kind, values, copies)

    def check(self, checker: Checker, kinds: Kinds, step: Step) -> None:
        if self.kind not in checker.things:
            unknown(step.place, "kind of thing called", self.kind, checker.things)
        kept = checker.holders[self.kind].kept or {}
        for word, value in self.values.items():
            if word not in kept:
                unknown(
                    step.place,
                    "value called",
                    f"{self.kind}.{word}",
                    (f"{self.kind}.{each}" for each in kept),
                )
            check_value(Name(word, self.kind), kept[word], value, kinds, step.place)
        if self.copies:
            expect(self.copies, kinds, NUMBER.name)
        kinds["created"] = checker.holders[self.kind]

    def in_words(self, step: Step, speaker: Speaker) -> Iterator[Clause]:
        said = {word: value_in_words(value, speaker) for word, value in self.values.items()}
        owner, name = said.pop(OWNER, ""), said.pop(NAME, "")
        what = a(f"new {noun(self.kind)}")
        if self.copies:
            many = f"new {noun(plural_of(self.kind))}"
            what = (
                f"{speaker.part(self.copies.tree)} {many}"
                if self.copies.tree.number
                else f"as many {many} as {speaker.part(self.copies.tree)}"
            )
        what += f" called {name}" * bool(name)
        what += f", with {listed(f'its {noun(word)} set to {value}' for word, value in said.items())}" * bool(
            said
        )
        yield Clause(owner, f"gets {what}") if owner else Clause("the game", f"gains {what}")

    def written(self) -> dict[str, Written]:
        return {f"{self.kind}.{word}": value for word, value in self.values.items()}

    def plan(self, scope: Scope) -> tuple[dict[str, Value], int]:
        values = {
            word: worked_out(scope, Name(word, self.kind), value) for word, value in self.values.items()
        }
        return values, scope.number(self.copies) if self.copies else 1

    def apply(self, job: Job) -> None:
        values, copies = job.plan
        if copies < 0:
            raise Fault("it creates fewer than no things")
        things.check_room(job.move.game, copies)
        job.scope.charge(2 * limits.STEPS_FOR_AN_EFFECT + 5 * copies + len(job.move.game.world.things) // 50)
        made = things.create(job.move, self.kind, values, job.rule, copies) if copies else ""
        job.scope.given["created"] = ThingId(made)


@dataclass(frozen=True)
class Destroy(Effect):
    key, position, reach = "destroy", 25, Reach.GAME
    does = (
        Phrase("is destroyed", {"destroy": "<subject>"}),
        Phrase("loses all <their> <kinds>", {"destroy": "<subject>.<kinds>"}),
    )
    which: Expression

    @classmethod
    def read(cls, node: Node, reader: Reader) -> Self:
        return cls(expression(node))

    def check(self, checker: Checker, kinds: Kinds, step: Step) -> None:
        expect(self.which, kinds, THING, THINGS)

    def in_words(self, step: Step, speaker: Speaker) -> Iterator[Clause]:
        yield Clause(speaker.each(self.which.tree), "is destroyed")

    def plan(self, scope: Scope) -> list[str]:
        return scope.holders(self.which)

    def apply(self, job: Job) -> None:
        for key in job.plan:
            if key in (world := job.move.game.world).things:
                job.scope.charge(2 * limits.STEPS_FOR_AN_EFFECT + len(world.things) // 10)
                job.scope.charge(things.destroy(job.move, key, job.rule))


@dataclass(frozen=True)
class Resolve(Effect):
    key, position, reach = "resolve", 26, Reach.GAME
    rolls = True  # the orders may
    happens = (Phrase("the sealed <queue> are revealed and carried out", {"resolve": "<queue>"}),)
    queue: str

    @classmethod
    def read(cls, node: Node, reader: Reader) -> Self:
        return cls(node.text(limits.NAME_LENGTH))

    def check(self, checker: Checker, kinds: Kinds, step: Step) -> None:
        queues = [kind.plural for kind in checker.things.values() if kind.is_queue]
        if self.queue not in queues:
            unknown(step.place, "queue of sealed orders called", self.queue, queues)

    def in_words(self, step: Step, speaker: Speaker) -> Iterator[Clause]:
        order = "highest priority first and then earliest (one that no longer qualifies lapses, at no cost)"
        how = "carried out without saying who ordered what" if step.secretly else "revealed and carried out"
        yield Clause(f"the sealed {noun(self.queue)}", f"are {how}, {order}")

    def apply(self, job: Job) -> None:
        performing.resolve(job.scope, queue_called(self.queue).name, secretly=job.step.secretly)
