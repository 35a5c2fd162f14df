"""Rules that have the last word on a vote, such as vetoes and tie-breaks."""

from msgspec.structs import replace

from engine.nomic.interpreter.effects.votes import Outcome
from engine.nomic.interpreter.language import law_of
from engine.nomic.interpreter.move import Move
from engine.nomic.interpreter.triggers import fire
from engine.nomic.mechanics.trigger_events import When
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Proposal, Tally


def rules_have_a_say(game: Game, proposal: Proposal) -> bool:
    """None has in a vote on any rule that decides votes, or two of them could guard each other (111)."""
    law = law_of(game)
    return When.VOTE_COUNTED in law.triggers and not law.at_stake(game, [proposal], Outcome)


def reviewed(move: Move, proposal: Proposal, count: Tally) -> Tally:
    """Every rule sees the same count, and a rejection beats an adoption."""
    if not rules_have_a_say(move.game, proposal):
        return count
    move.closing, move.verdicts = count, ()
    try:
        fire(move, When.VOTE_COUNTED, proposal.author)
    finally:
        move.closing = None
    adopted, rule = min(move.verdicts, default=(count.adopted, ""))
    return count if adopted == count.adopted else replace(count, adopted=adopted, overturned_by=rule)
