"""Events as sentences: the lines of the change log (107) and of a turn's card."""

from collections.abc import Callable
from datetime import datetime
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from engine import dice
from engine.nomic.mechanics.english.nouns import amount_of, noun
from engine.nomic.model import events as e
from engine.nomic.model.numbering import overflowed
from engine.nomic.model.state import Game, Happening, Proposal
from engine.words import clipped, count, listed


class Line(NamedTuple):
    kind: str  # game, player, turn, proposal, vote, rule, value, roll or ruling
    text: str
    rule: str = ""


def narrate(event: e.NomicEvent, game: Game) -> Line | None:
    """`game` is any state from the event's own move, after the event."""
    for teller in (_of_game, _of_people, _of_turns, _of_proposals, _of_mechanics, _of_judging):
        if line := teller(event, game):
            return line
    return None


def happening(event: e.NomicEvent, game: Game) -> Happening | None:
    """The event as a line of its turn's card, if it belongs there."""
    teller = _IN_STORY.get(type(event))
    if not teller or not game.started:
        return None
    if isinstance(event, e.ValueChanged) and (event.before is None or event.name == "votes"):
        return None
    if isinstance(event, dice.Rolled) and event.purpose in ("votes", "casual"):
        return None
    line = teller(event, game)
    if not line:
        return None
    text = clipped(line.text, 300) + (f" ({line.rule})" if line.rule else "")
    return Happening(text, event if isinstance(event, dice.Rolled) else None, game.phase == "rolling")


def moment(at: datetime, game: Game) -> str:
    local = at.astimezone(ZoneInfo(game.zone))
    return f"{local:%a} {local.day} {local:%b %H:%M %Z}"


def title_of(proposal: Proposal) -> str:
    change, rule = proposal.change, proposal.before
    if not rule:
        number = f" {proposal.number}" if proposal.number is not None else ""
        return f"New {'mutable' if change.mutable else 'immutable'} rule{number}"
    if change.kind == "transmute":
        number = f", as {proposal.number}" if proposal.number is not None else ""
        return f"Make rule {rule.label} {'immutable' if rule.mutable else 'mutable'}{number}"
    return f"{change.kind.capitalize()} rule {rule.label}"


def rule_update(event: e.RuleChanged) -> str:
    rule, before = event.rule, event.before or event.rule
    mutability = "mutable" if rule.mutable else "immutable"
    return {
        "enact": f"Rule {rule.label} is enacted",
        "amend": f"Rule {before.label} is amended, and is now {rule.label}",
        "repeal": f"Rule {rule.label} is repealed",
        "reinstate": f"Rule {before.label} is reinstated, as {rule.label}",
        "transmute": f"Rule {before.label} is now {mutability}, as {rule.label}",
        "correct": f"The wording of rule {rule.label} is corrected",
        "attach": f"Rule {rule.label} is now enforced by the {'bot' if rule.mechanics else 'players'}",
    }[event.how]


def winners_line(game: Game, winners: tuple[str, ...]) -> str:
    if not winners:
        return "The game is over, with no winner."
    return f"{listed(map(game.name, winners))} {'wins' if len(winners) == 1 else 'share the win'}!"


def _of_game(event: e.NomicEvent, game: Game) -> Line | None:
    match event:
        case e.GameCreated():
            return Line("game", f"{event.admin.name} made the game, and is its Admin.")
        case e.RulesLoaded() if event.imported_by:
            return Line(
                "game", f"{event.imported_by} brought in a game of {count(len(event.rules), 'rule')}."
            )
        case e.ReadingChosen():
            return Line("game", event.meaning, event.rule.label)
        case e.OfficerNamed(person=None, office="scribe"):
            return Line(
                "game",
                "The rule does not mention exactly one person, so the Admin is to name the Scribe.",
                event.rule,
            )
        case e.OfficerNamed():
            office = {"admin": "the Admin", "scribe": "the Scribe", "deputy": "the Scribe's deputy"}[
                event.office
            ]
            return Line(
                "game",
                f"{event.person.name if event.person else 'Nobody'} is now {office}, named {event.why}.",
                event.rule,
            )
        case e.Configured():
            return Line("game", event.what, event.rule)
        case e.GameStarted():
            departs = (
                "" if "dice_room" in game.fallbacks else " The bot rolls the dice, a departure from rule 203."
            )
            return Line("game", "The game started." + (departs if game.cite(203) else ""))
        case e.GameEnded(ending=ending):
            return Line("game", f"{winners_line(game, ending.winners)} {ending.why}", ending.rule)
        case dice.Anchored():
            return Line("roll", dice.describe(event))
    return None


def _of_people(event: e.NomicEvent, game: Game) -> Line | None:
    match event:
        case e.Joined():
            how = "joined" if event.status == "active" else f"is on the roster, {event.status}"
            return Line("player", f"{event.person.name} {how}.", event.rule)
        case e.Unseated() if event.name:
            return Line("player", f"{event.name} left before the start.")
        case e.SeatBound() if event.held_for == event.person.name:
            return Line("player", f"{event.held_for}'s seat is bound to their account.")
        case e.SeatBound():
            return Line("player", f"{event.held_for}'s seat is bound to the account of {event.person.name}.")
        case e.Renamed():
            return Line("player", f"{event.before} now goes by {event.nick}.")
        case e.StatusChanged():
            now = "forfeited" if event.status == "forfeited" else f"is now {event.status}"
            return Line("player", f"{game.name(event.player)} {now}{_aside(event.why)}.", event.rule)
        case e.Invited(invitation=invitation):
            text = (
                f"{game.name(invitation.by)} proposed inviting {invitation.person.name}: {invitation.reason}"
            )
            return Line("proposal", text, game.cite(212))
        case e.InvitationAgreed():
            return Line("vote", f"{game.name(event.player)} agreed to the invitation.", game.cite(212))
        case e.InvitationSettled():
            text = f"{event.person.name} is {'' if event.passed else 'not '}invited. {event.why}"
            return Line("proposal", text, game.cite(212))
        case e.InvitationDeclined():
            return Line("player", f"{event.person.name} declined the invitation.", game.cite(212))
    return None


def _of_turns(event: e.NomicEvent, game: Game) -> Line | None:
    match event:
        case e.TurnStarted():
            return Line("turn", f"Turn {event.number} is {game.name(event.player)}'s.", game.cite(201))
        case e.PoolFilled():
            return Line("vote", f"{game.name(event.player)} has {count(event.votes, 'vote')}.", event.rule)
        case e.Reordered() if event.why:
            return Line("turn", event.why, event.rule)
        case e.ProposalWaived():
            return Line("turn", "This turn's proposal was given up.", event.rule)
        case e.TurnExpired():
            return Line("turn", "The turn's deadline passed.", event.rule)
        case e.TurnDone() if event.why:
            return Line("turn", f"The turn ends with no roll. {event.why}", event.rule)
        case e.WaitEnded():
            return Line("roll", event.how, game.cite(203))
        case dice.Rolled() if event.purpose != "votes":
            faces = ", ".join(map(str, event.faces))
            purpose = f" for {noun(event.purpose)}" if event.purpose != "casual" else _aside(event.comment)
            outside = {"chain": "", "room": " in the room", "scribe": " (an outside roll)"}[event.source]
            return Line("roll", f"{game.name(event.player)} rolled {event.dice}{outside}{purpose}: {faces}.")
    return None


def _of_proposals(event: e.NomicEvent, game: Game) -> Line | None:
    match event:
        case e.Drafted(proposal=proposal):
            text = f"{game.name(proposal.author)} drafted {proposal.id}: {title_of(proposal)}."
            return Line("proposal", f"{text} {proposal.change.text}".strip(), game.cite(105))
        case e.Redrafted():
            return Line("proposal", f"{event.id} was edited. {event.change.text}".strip(), game.cite(108))
        case e.GraceSet():
            return Line(
                "proposal", f"The vote on {event.id} opens {moment(event.until, game)}.", game.cite(108)
            )
        case e.VoteOpened():
            number = "" if event.number is None else f" It takes the number {event.number}."
            if event.number is not None and overflowed(event.number):
                number += " Its range is used up, so numbers go on from 300, a departure from rule 106."
            return Line("proposal", f"The vote on {event.id} opened.{number}", game.cite(105))
        case e.BallotCast(ballot=ballot):
            side = "abstained" if ballot.side == "abstain" else f"voted {ballot.side}"
            return Line(
                "vote",
                f"{game.name(ballot.player)} {'voted' if event.secret else side} on {event.id}.",
                game.cite(105),
            )
        case e.BallotDropped():
            return Line("vote", f"{game.name(event.player)}'s ballot on {event.id} is void: {event.why}.")
        case e.VoteClosed(tally=tally):
            return Line(
                "proposal",
                f"{event.id} was {'adopted' if tally.adopted else 'rejected'}. {tally.why}",
                event.rule,
            )
        case e.Withdrawn():
            return Line("proposal", f"{event.id} is withdrawn. {event.why}")
        case e.Declared() if event.lapsed:
            return Line("proposal", f"{event.id} can no longer take effect. {event.lapsed}")
        case e.Declared():
            how = f"was declared in effect by {game.name(event.by)}" if event.by else "took effect at once"
            return Line("proposal", f"{event.id} {how}.", game.cite(205))
        case e.RuleChanged():
            return Line(
                "rule", f"{rule_update(event)}{_aside(event.proposal)}. {event.why}".strip(), event.rule.label
            )
    return None


def _of_mechanics(event: e.NomicEvent, game: Game) -> Line | None:
    match event:
        case e.ValueChanged() if event.before is not None or event.after != 0:
            return Line("value", _value_change(event, game), event.rule)
        case e.Boosted(boost=boost):
            changes = [f"{boost.plus:+,}"] * bool(boost.plus) + [f"× {boost.times:,}"] * (boost.times != 1)
            return Line("vote", f"{game.name(event.player)}'s ballot weighs {' '.join(changes)}.", boost.rule)
        case e.Announced():
            return Line("game", event.text, event.rule)
        case e.ActionTaken():
            return Line("turn", f"{game.name(event.player)}: {event.what}.", event.rule)
        case e.Offered(offer=offer):
            return Line(
                "turn", f"{game.name(offer.player)} asks {offer.approver.name}: {offer.label}.", offer.rule
            )
        case e.OfferClosed(offer=offer):
            outcome = event.outcome if event.outcome == "lapsed" else f"was {event.outcome}"
            return Line("turn", f"{game.name(offer.player)}'s request {outcome}: {offer.label}.", offer.rule)
    return None


def _of_judging(event: e.NomicEvent, game: Game) -> Line | None:
    match event:
        case e.Disputed():
            return Line("ruling", event.what, game.cite(209))
        case e.Ruled():
            return Line("ruling", f"{event.dispute.judge.name} ruled: {event.ruling}", game.cite(209))
        case e.RuleFailed():
            return Line(
                "ruling", f"Rule {event.rule} failed, and its effects were dropped: {event.why}.", event.rule
            )
        case e.FellBack():
            return Line("ruling", f"No rule sets {event.what} now, so a fallback keeps play possible.")
    return None


def _value_change(event: e.ValueChanged, game: Game) -> str:
    who, name = game.name(event.player) if event.player else "The game", event.value.word
    if isinstance(event.before, int) and isinstance(event.after, int):
        change = event.after - event.before
        verb = "gains" if change > 0 else "loses"
        text = f"{who} {verb} {amount_of(abs(change), name)}, and has {event.after:,}"
        if not event.player:
            way = "up" if change > 0 else "down"
            text = f"The game's {noun(name)} goes {way} by {abs(change):,}, to {event.after:,}"
    else:
        text = f"{who}'s {noun(name)}: {event.after}"
    return (
        f"{text}. Adjusted by {event.by}, as Scribe: {event.why}"
        if event.by
        else f"{text}{_aside(event.why)}."
    )


def _aside(words: str) -> str:
    return f" ({words})" if words else ""


_IN_STORY: dict[type, Callable[[Any, Game], Line | None]] = {
    **dict.fromkeys((e.ValueChanged, e.Boosted, e.Announced, e.ActionTaken), _of_mechanics),
    **dict.fromkeys((dice.Rolled, e.Reordered, e.TurnExpired, e.TurnDone, e.ProposalWaived), _of_turns),
    **dict.fromkeys((e.StatusChanged, e.Renamed), _of_people),
}
