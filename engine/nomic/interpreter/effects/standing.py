"""`status`, `win` and `end_game`: the effects on who is in the game, and on how it ends."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self, cast

from engine.nomic.interpreter.effects.turns import spare_a_turn
from engine.nomic.interpreter.roster import take_place
from engine.nomic.interpreter.scope import Job
from engine.nomic.mechanics.document import Node
from engine.nomic.mechanics.english.clauses import Clause, party
from engine.nomic.mechanics.english.phrases import Speaker
from engine.nomic.mechanics.evaluation import Fault
from engine.nomic.mechanics.reader import Reader
from engine.nomic.mechanics.structure import Step
from engine.nomic.mechanics.vocabulary import Effect, Phrase, Reach
from engine.nomic.model import events as e
from engine.nomic.model.reasons import Why
from engine.nomic.model.stored import Ending, Status

_STATUSES = {
    "active": "becomes an active player",
    "away": "is marked away",
    "inactive": "is put out of the game (unless no other player is active, or a change to a rule that puts "
    "players out is being debated or voted on)",
}


@dataclass(frozen=True)
class SetStatus(Effect):
    key, position, reach = "status", 31, Reach.PLAYERS
    does = tuple(
        Phrase(words.partition(" (")[0], {"to": "<subject>", "status": status})
        for status, words in _STATUSES.items()
    )
    status: Status

    @classmethod
    def read(cls, node: Node, reader: Reader) -> Self:
        return cls(cast(Status, node.word(*_STATUSES)))

    def in_words(self, step: Step, speaker: Speaker) -> Iterator[Clause]:
        yield Clause(party(step.to, speaker), _STATUSES[self.status])

    def apply(self, job: Job) -> None:
        game = job.move.game
        player = game.players[job.player]
        if player.status == self.status or not player.bound:
            return
        if self.status != "active":
            if not game.is_playing(player.id) or all(other.id == player.id for other in game.active):
                return  # somebody must be left to propose (111)
            if self.status == "inactive" and self in job.move.law.at_stake(game, game.undecided, SetStatus):
                return  # or such rules could pick who votes on their repeal
            if player.id == game.turn.player and not game.turn.done:
                spare_a_turn(job)
        why = Why.PUT_OUT() if self.status == "inactive" else ""
        job.move.emit(e.StatusChanged(player.id, self.status, why, job.rule))
        if player.status == "inactive":
            take_place(job.move, player.id)


class Win(Effect):
    key, position, reach = "win", 41, Reach.PLAYERS

    def in_words(self, step: Step, speaker: Speaker) -> Iterator[Clause]:
        yield Clause(party(step.to, speaker), "wins the game")

    def apply(self, job: Job) -> None:
        game = job.move.game
        if guard := job.move.law.protections.get("winning_by_points"):
            raise Fault(f"rule {guard.label} allows a win by points alone")
        winners = game.claim.winners if game.claim else ()
        if game.is_active(job.player) and job.player not in winners:
            job.move.emit(e.WinClaimed(Ending((*winners, job.player), Why.RULE_SAYS_SO(job.rule), job.rule)))


class EndGame(Effect):
    key, position, reach = "end_game", 91, Reach.GAME

    def in_words(self, step: Step, speaker: Speaker) -> Iterator[Clause]:
        yield Clause("the game", "ends with no winner")

    def apply(self, job: Job) -> None:
        if not job.move.game.claim:
            job.move.emit(e.WinClaimed(Ending((), Why.RULE_ENDS_IT(job.rule), job.rule)))
