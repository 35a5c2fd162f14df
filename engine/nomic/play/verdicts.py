"""Rules that have the last word on a vote, such as vetoes and tie-breaks."""

from msgspec.structs import replace

from engine.nomic.interpreter.move import Move
from engine.nomic.interpreter.triggers import fire
from engine.nomic.model.precedence import law_of, mechanics_at_stake
from engine.nomic.model.state import Game, Proposal, Tally


def rules_have_a_say(game: Game) -> bool:
    """None has in a vote on any rule that decides votes, or two of them could guard each other (111)."""
    if "vote_counted" not in law_of(game).triggers:
        return False
    at_stake = mechanics_at_stake(game)
    return not (at_stake and any(step.outcome for step in at_stake.steps()))


def reviewed(move: Move, proposal: Proposal, count: Tally) -> Tally:
    """Every rule sees the same count, and a rejection beats an adoption."""
    if not rules_have_a_say(move.game):
        return count
    move.closing, move.verdicts = count, ()
    try:
        fire(move, "vote_counted", proposal.author)
    finally:
        move.closing = None
    adopted, rule = min(move.verdicts, default=(count.adopted, ""))
    if adopted == count.adopted:
        return count
    why = f"{count.why} Rule {rule} {'adopts' if adopted else 'rejects'} it all the same."
    return replace(count, adopted=adopted, why=why)
