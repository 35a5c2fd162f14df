"""`repeal`: a rule repeals itself."""

from collections.abc import Iterator
from typing import Self

from msgspec.structs import replace

from engine.nomic.interpreter.scope import Job
from engine.nomic.mechanics.document import Node
from engine.nomic.mechanics.english.clauses import Clause
from engine.nomic.mechanics.english.phrases import Speaker
from engine.nomic.mechanics.reader import Reader
from engine.nomic.mechanics.structure import Step
from engine.nomic.mechanics.vocabulary import Effect, Phrase, Reach
from engine.nomic.model import events as e


class Repeal(Effect):
    key, position, reach = "repeal", 90, Reach.GAME
    happens = (Phrase("this rule repeals itself", {"repeal": "this"}),)

    @classmethod
    def read(cls, node: Node, reader: Reader) -> Self:
        if node.text().lower() != "this":
            node.fail("a rule can repeal only itself, with “repeal: this”. Any other takes a vote.")
        return cls()

    def in_words(self, step: Step, speaker: Speaker) -> Iterator[Clause]:
        yield Clause("this rule", "repeals itself")

    def apply(self, job: Job) -> None:
        move, rule = job.move, job.scope.rule
        if rule in move.law.mechanics:
            repealed = replace(rule, in_force=False)
            move.emit(e.RuleChanged("repeal", repealed, rule, move.now, why="It repealed itself."))
