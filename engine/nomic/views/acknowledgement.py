"""The few words that tell a clicker that their move is stored."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile, zip_longest
from typing import TypeGuard

from engine.dice import Rolled
from engine.nomic.mechanics.things import OWNER
from engine.nomic.model import events as e
from engine.nomic.model.reasons import Because, Why
from engine.nomic.model.stored import POOLS
from engine.nomic.play.actions import when_it_lapses
from engine.nomic.replay.narration import rule_update
from engine.nomic.views.things import counted
from engine.words import clipped, count, listed

_SETBACKS = (Why.ACTION_FAILED, Why.GAMBLE_FAILED, Why.BACK_TOO_LATE, Why.BACK_ONLY)


def acknowledged(
    events: Sequence[e.NomicEvent], who: str, *, among_several: bool = False, unseen: bool = False
) -> str:
    """`unseen` says that nobody else will read this, so it can point to the player's secrets."""
    news = unseen and any(isinstance(x, e.SecretsChanged) and who in x.told | x.values for x in events)
    # What follows the end of a turn is the next player's news.
    events = [*takewhile(lambda event: not isinstance(event, e.TurnEnded), events)]
    totals = [event for event in events if _is_own_total(event, who)]
    done = next((n for n, event in enumerate(events) if isinstance(event, e.TurnDone)), len(events))
    rule = next((event.rule for event in events if isinstance(event, e.ActionTaken)), "")
    # Dice that rules roll once the turn is done, as a lottery does, are not the player's own.
    events[done:] = [event for event in events[done:] if not isinstance(event, Rolled)]
    # Nor does the die that picks a card say which card it is.
    events = [x for x, then in zip_longest(events, events[1:]) if not _picks_a_secret(x, then)]
    own = (_said(event, who, rule, among_several) for event in events)
    said = [*filter(None, own)][:5] + (_gains(events, who, news) if rule else [])
    said += [f"You now have {count(int(t.after), 'point')}." for t in totals[-1:]]
    return clipped(" ".join(said), 400) or ("Done." if events else "Nothing needed changing.")


def _picks_a_secret(event: e.NomicEvent, then: e.NomicEvent | None) -> bool:
    return isinstance(event, Rolled) and isinstance(then, e.Shuffled)


def _gains(events: Sequence[e.NomicEvent], who: str, has_news: bool) -> list[str]:
    """A thing whose name is secret is called by its kind and its number."""
    got: list[tuple[str, str]] = []
    for event in events:
        if isinstance(event, e.ThingsMade) and not event.sealed:
            got += [(thing.id, thing.called) for thing in event.things if thing.owner == who]
        elif isinstance(event, e.ThingChanged) and (event.word, event.after) == (OWNER, who):
            got.append((event.thing, event.called))
    tally = Counter((called.removesuffix(f" {key}"), called.endswith(f" {key}")) for key, called in got)
    names = [counted("" if unnamed else word, word, copies) for (word, unnamed), copies in tally.items()]
    said = [f"You get {clipped(listed(names), 150)}."] * bool(names)
    return said + ["See “My hand”."] * (has_news or any(unnamed for _, unnamed in tally))


def fell_short(events: Sequence[e.NomicEvent]) -> bool:
    """Whether the move did less than was asked, which even someone who typed it must be told."""
    return any(map(_is_setback, events))


def _is_setback(event: e.NomicEvent) -> bool:
    why = event.text if isinstance(event, e.Announced) else ""
    return isinstance(why, Because) and Why[why.code] in _SETBACKS


def _is_own_total(event: e.NomicEvent, who: str) -> TypeGuard[e.ValueChanged]:
    return isinstance(event, e.ValueChanged) and (event.player, event.name) == (who, "points")


def _said(event: e.NomicEvent, who: str, acting_rule: str, among_several: bool) -> str:
    match event:
        case e.Announced() if _is_setback(event) or (acting_rule and event.rule == acting_rule):
            return str(event.text)
        case e.BallotCast(ballot=ballot) if ballot.player == who:
            weight = count(ballot.votes + ballot.bought, "vote")
            if ballot.choice:
                return f"Your vote on {event.id} is counted."
            cast = "abstained" if ballot.side == "abstain" else f"cast {weight} for {ballot.side}"
            return f"You {cast}{f' on {event.id}' * among_several}."
        case Rolled() if event.player == who and event.purpose not in POOLS:
            return f"You rolled {listed(map(str, event.faces))}."
        case e.ActionTaken() if event.player == who:
            return f"{event.what}."
        case e.ValueChanged() | e.ThingChanged() if event.by:
            return "Adjusted."
        case e.ThingsMade(things=(thing,)) if event.by:
            return f"It is made, as {thing.id}."
        case e.ThingDestroyed() if event.by:
            return "It is destroyed."
        case e.ThingsMade(sealed=True, things=(order,)) if order.owner == who:
            return "Your order is sealed. “My hand” shows it, and can take it back."
        case e.ThingDestroyed(why=Because() as why) if Why[why.code] is Why.ORDER_TAKEN_BACK:
            return "Your order is taken back."
        case e.Drafted() if not event.proposal.motion:
            return f"{event.proposal.id} is drafted."
        case e.GraceSet() if event.rule:
            return (
                f"Rule {event.rule} calls for debate first, so the vote on {event.id} opens by itself later."
            )
        case e.GraceSet() if among_several:
            return f"The vote on {event.id} opens by itself later."
        case e.Withdrawn() if among_several:
            return f"{event.id} is withdrawn."
        case e.RuleChanged(entered=True):
            return f"{rule_update(event)}."
        case e.Redrafted() | e.Redrawn():
            return f"{event.id} is edited."
        case e.RuleChanged(how="attach" | "correct"):
            return f"{rule_update(event)}."
        case e.InvitationAgreed() if event.player == who:
            return "You agreed to the invitation."
        case e.Offered():
            return f"You have asked {event.offer.approver.name}. {when_it_lapses(event.offer)}"
        case e.Joined() if event.person.id == who:
            return "You have joined."
        case e.VoteOpened():
            return f"The vote on {event.id} is open."
        case e.Declared():
            return event.lapsed or f"{event.id} is in effect."
        case e.RuleFailed():
            return f"Rule {event.rule} failed, and the Judge has been told."
        case e.RollAwaited(wait=wait) if wait.round:
            return "Your move is stored. Its dice come from the drand beacon in a few seconds."
        case e.RollAwaited():
            return "A roll is due in the dice room."
    return ""
