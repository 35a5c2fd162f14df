"""`announce`: posts text, with the values in its braces filled in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Self

from engine.nomic.interpreter.scope import Job, PlayerId, Scope
from engine.nomic.mechanics import limits
from engine.nomic.mechanics.checker import Checker
from engine.nomic.mechanics.document import Node
from engine.nomic.mechanics.english.clauses import Clause
from engine.nomic.mechanics.english.nouns import quoted
from engine.nomic.mechanics.english.phrases import Speaker
from engine.nomic.mechanics.expressions import Expression, scan
from engine.nomic.mechanics.kinds import NUMBERS, PLAIN, PLAYER, PLAYERS, TEXT, Kinds, expect, list_of
from engine.nomic.mechanics.reader import Reader
from engine.nomic.mechanics.structure import Step
from engine.nomic.mechanics.syntax import Term
from engine.nomic.mechanics.vocabulary import Effect, Reach
from engine.nomic.model import events as e
from engine.words import clipped


@dataclass(frozen=True)
class Announce(Effect):
    key, position, reach = "announce", 10, Reach.NEWS
    pieces: tuple[Expression | str, ...]

    @classmethod
    def read(cls, node: Node, reader: Reader) -> Self:
        pieces = re.split(r"\{([^{}]*)\}", node.text(limits.ANNOUNCEMENT_LENGTH))
        if any("{" in piece or "}" in piece for piece in pieces):
            node.fail("braces in an announcement come in pairs round a value, like {player.name}.")
        return cls(tuple(scan(piece, node) if index % 2 else piece for index, piece in enumerate(pieces)))

    def check(self, checker: Checker, kinds: Kinds, step: Step) -> None:
        for piece in self.pieces:
            if isinstance(piece, Expression):
                expect(piece, kinds, *PLAIN, PLAYER, PLAYERS, NUMBERS, list_of(TEXT).name)

    def in_words(self, step: Step, speaker: Speaker) -> Iterator[Clause]:
        news = "".join(p if isinstance(p, str) else f"[{_blank(p.tree, speaker)}]" for p in self.pieces)
        # It reads best after the rest, unless it shows values, which are those from before the step.
        shows_values = any(not isinstance(p, str) and p.tree.word != "name" for p in self.pieces)
        yield Clause("the bot", f"announces {quoted(news)}", 0 if shows_values else 80)

    def plan(self, scope: Scope) -> str:
        pieces = (p if isinstance(p, str) else _spelt(scope.value(p), scope) for p in self.pieces)
        return clipped("".join(pieces), 2 * limits.ANNOUNCEMENT_LENGTH)

    def apply(self, job: Job) -> None:
        if job.plan:
            job.scope.charge(limits.STEPS_FOR_AN_EFFECT + len(job.plan))
            job.move.emit(e.Announced(job.plan, job.rule))


def _blank(term: Term, speaker: Speaker) -> str:
    named = term.op == "." and term.word == "name" and term.path != "action.name"
    return speaker.thing(term.parts[0] if named else term).removeprefix("the ").removeprefix("that ")


def _spelt(value: Any, scope: Scope) -> str:
    if isinstance(value, list):
        return ", ".join(_spelt(item, scope) for item in value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    return scope.game.name(value) if isinstance(value, PlayerId) else clipped(str(value), 100)
