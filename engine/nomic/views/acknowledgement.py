"""The few words that tell a clicker that their move is stored."""

from collections.abc import Sequence
from itertools import takewhile

from engine.dice import Rolled
from engine.nomic.model import events as e
from engine.nomic.model.stored import FOR_A_POOL
from engine.words import clipped, count, listed


def acknowledged(events: Sequence[e.NomicEvent], who: str) -> str:
    # What follows the end of a turn is the next player's news.
    events = [*takewhile(lambda event: not isinstance(event, e.TurnEnded), events)]
    said = [words for event in events if (words := _said(event, who))]
    return clipped(" ".join(said[:4]), 200) or ("Done." if events else "Nothing needed changing.")


def _said(event: e.NomicEvent, who: str) -> str:
    match event:
        case e.BallotCast(ballot=ballot) if ballot.player == who:
            weight = count(ballot.votes + ballot.bought, "vote")
            return "You abstained." if ballot.side == "abstain" else f"You cast {weight} for {ballot.side}."
        case Rolled() if event.player == who and event.purpose != FOR_A_POOL:
            return f"You rolled {listed(map(str, event.faces))}."
        case e.ActionTaken() if event.player == who:
            return f"{event.what}."
        case e.ValueChanged(name="points", after=int(points)) if event.player == who:
            return f"You now have {count(points, 'point')}."
        case e.ValueChanged() if event.by:
            return "Adjusted."
        case e.Drafted():
            return f"{event.proposal.id} is drafted."
        case e.InvitationAgreed() if event.player == who:
            return "You agreed to the invitation."
        case e.Offered():
            return f"You have asked {event.offer.approver.name}."
        case e.Joined() if event.person.id == who:
            return "You have joined."
        case e.VoteOpened():
            return f"The vote on {event.id} is open."
        case e.Declared():
            return event.lapsed or f"{event.id} is in effect."
        case e.RuleFailed():
            return f"Rule {event.rule} failed, and the Judge has been told."
        case e.RollAwaited():
            return "A roll is due in the dice room."
    return ""
