"""`announce` and `tell`: text for everyone, or for some players alone."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from engine.nomic.interpreter import secrets
from engine.nomic.interpreter.scope import Job, Scope
from engine.nomic.interpreter.writing import Wording
from engine.nomic.mechanics import limits
from engine.nomic.mechanics.checker import Checker
from engine.nomic.mechanics.document import Node
from engine.nomic.mechanics.english.clauses import Clause, party
from engine.nomic.mechanics.english.phrases import Speaker
from engine.nomic.mechanics.kinds import Kinds
from engine.nomic.mechanics.reader import Reader
from engine.nomic.mechanics.structure import Step
from engine.nomic.mechanics.vocabulary import Effect, Phrase, Reach
from engine.nomic.model import events as e


@dataclass(frozen=True)
class _Words:
    wording: Wording

    @classmethod
    def read(cls, node: Node, reader: Reader) -> Self:
        return cls(Wording.read(node))

    def check(self, checker: Checker, kinds: Kinds, step: Step) -> None:
        self.wording.check(kinds)

    def plan(self, scope: Scope) -> str:
        return self.wording.filled(scope)


class Announce(_Words, Effect):
    key, position, reach = "announce", 10, Reach.NEWS
    happens = (Phrase("the bot announces <message>", {"announce": "<message>"}),)

    def in_words(self, step: Step, speaker: Speaker) -> Iterator[Clause]:
        # It reads best after the rest, unless it shows values, which are those from before the step.
        shows_values = any(blank.tree.word != "name" for blank in self.wording.blanks)
        yield Clause("the bot", f"announces {self.wording.in_words(speaker)}", 0 if shows_values else 80)

    def apply(self, job: Job) -> None:
        if job.plan:
            job.scope.charge(limits.STEPS_FOR_AN_EFFECT + len(job.plan))
            job.move.emit(e.Announced(job.plan, job.rule))


class Tell(_Words, Effect):
    key, position, reach = "tell", 34, Reach.PLAYERS
    is_secret = True
    does = (Phrase("is told in private <message>", {"to": "<subject>", "tell": "<message>"}),)

    def in_words(self, step: Step, speaker: Speaker) -> Iterator[Clause]:
        yield Clause(party(step.to, speaker), f"is told in private {self.wording.in_words(speaker)}")

    def written(self) -> dict[str, Wording]:
        return {"": self.wording}

    def apply(self, job: Job) -> None:
        secrets.tell(job.move, job.player, f"{job.plan} (rule {job.rule})")
