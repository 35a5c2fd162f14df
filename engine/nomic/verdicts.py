"""Rules that have the last word on a vote, such as vetoes and tie-breaks."""

from msgspec.structs import replace

from engine.nomic.law import law_of
from engine.nomic.move import Move
from engine.nomic.state import Game, Proposal, Tally
from engine.nomic.triggers import fire


def rules_have_a_say(game: Game, proposal: Proposal) -> bool:
    """None has in a vote on any rule that decides votes, or two of them could guard each other (111)."""
    law = law_of(game)
    if "vote_counted" not in law.triggers:
        return False
    changed = proposal.before and law.mechanics.get(game.rulebook[proposal.before.number])
    return not (changed and any(step.outcome for step in changed.steps()))


def reviewed(move: Move, proposal: Proposal, count: Tally) -> Tally:
    """Every rule sees the same count, and a rejection beats an adoption."""
    if not rules_have_a_say(move.game, proposal):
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
