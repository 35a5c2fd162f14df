"""What the Scribe can do when the rules outrun the bot. Each is posted, logged and open to dispute."""

from engine.basics import Refused, checked_text
from engine.nomic.interpreter.move import Move
from engine.nomic.model import commands as c
from engine.nomic.model import events as e
from engine.nomic.model.reasons import Why
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Proposal
from engine.nomic.play import ballots, permissions, proposals
from engine.nomic.play.amending import changed_rule
from engine.nomic.play.drafts import checked_change
from engine.nomic.play.membership import REASON_LENGTH
from engine.nomic.play.permissions import handles


@handles(c.Enter, permissions.playing, permissions.scribe, permissions.no_roll_awaited)
def enter(move: Move, command: c.Enter) -> None:
    game, scribe = move.game, command.by
    change = checked_change(game, command.change, departs=True)
    assert change.kind != "motion"
    if not command.reason.strip():
        raise Refused("An entry needs its reason. Put “Reason: …” on a line of its own.", game.cite(107))
    reason = checked_text(command.reason, "the reason", REASON_LENGTH)
    why = f"Entered by {scribe.name}, as Scribe, a departure from the rules as written: {reason}"
    old, new = changed_rule(game, change)
    changed = e.RuleChanged(change.kind, new, old, move.now, why=why, entered=True)
    proposals.put_in_effect(move, game.roller, changed)
    proposals.appoint(move, change, changed, f"by {scribe.name}'s entry")
    proposals.lapse_rivals(move)


def _is_open(game: Game, who: str, proposal: Proposal | None) -> None:
    permissions.in_phase(game, proposal, "voting", rule="")


@handles(c.CloseVote, permissions.unpaused, permissions.scribe, about=_is_open)
def close_vote(move: Move, command: c.CloseVote) -> None:
    move.emit(e.VoteCut(command.proposal, Why.SCRIBE_CLOSED_IT(command.by.name, _because(command.reason))))
    ballots.close(move, move.game.proposals[command.proposal], as_cast=True)


def _is_undecided(game: Game, who: str, proposal: Proposal | None) -> None:
    permissions.in_phase(game, proposal, "debating", "voting", rule="")


@handles(
    c.VoidVote, permissions.playing, permissions.scribe, permissions.no_roll_awaited, about=_is_undecided
)
def void_vote(move: Move, command: c.VoidVote) -> None:
    why = Why.SCRIBE_VOIDED_IT(command.by.name, _because(command.reason))
    ballots.withdraw(move, move.game.proposals[command.proposal], why)


def _because(reason: str) -> str:
    return f": {checked_text(reason, 'the reason', REASON_LENGTH)}" if reason.strip() else "."
