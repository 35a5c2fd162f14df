"""Who may propose and how many at once, and which of several open votes may close."""

from datetime import datetime

from engine.basics import Refused
from engine.nomic.interpreter.language import law_of
from engine.nomic.interpreter.motions import check_room
from engine.nomic.mechanics.quantities import Quota
from engine.nomic.mechanics.values import Name
from engine.nomic.model.rulebook import Change
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Proposal
from engine.nomic.model.tally import closes
from engine.nomic.play import permissions
from engine.nomic.play.ballots import closing_time
from engine.words import count, listed


def may_draft(game: Game, who: str) -> None:
    settings = law_of(game).settings
    if settings.turns and settings.proposers == "current":
        permissions.has_turn(game, who)
    permissions.active(game, who)
    if not settings.concurrent:
        permissions.may_propose(game, who)
    elif not _owes_one(game, who):
        if settings.open_proposals:
            _check_quota(game, who, settings.open_proposals)
        check_room(game)


def _check_quota(game: Game, who: str, quota: Quota) -> None:
    rule, most = law_of(game).source("open_proposals"), allowance(game, who, quota)
    changes = (proposal for proposal in game.undecided if not proposal.motion)
    # The draft of someone who is away holds up nobody else.
    counted = [
        p.id for p in changes if p.author == who or (not quota.each and (p.vote or game.is_active(p.author)))
    ]
    if not most:
        raise Refused("you can have no proposal open just now.", rule)
    if len(counted) >= most:
        whose, open_now = (
            "you" if quota.each else "the players",
            f"{listed(counted)} {'are' if counted[1:] else 'is'}",
        )
        why = f"{whose} can have {count(most, 'proposal')} open at once, and {open_now} open."
        raise Refused(f"{why} One must be settled or withdrawn first.", rule)


def allowance(game: Game, who: str, quota: Quota) -> int:
    if quota.counter and not _is_shut(game, quota):
        return max(0, _value(game, who, quota.counter))
    return quota.number


def _is_shut(game: Game, quota: Quota) -> bool:
    return bool(quota.counter) and all(_value(game, player.id, quota.counter) <= 0 for player in game.active)


def check_subject(game: Game, who: str, change: Change) -> None:
    """While a rule leaves nobody a proposal, anybody may still propose to change that rule (111)."""
    law = law_of(game)
    quota, rule = law.settings.open_proposals, law.rule_for("open_proposals")
    if not (quota and rule and _is_shut(game, quota)) or _owes_one(game, who):
        return
    if change.kind == "enact" or change.target != rule.number:
        raise Refused("nobody can propose just now, other than to change this rule.", rule.label)


def _owes_one(game: Game, who: str) -> bool:
    """A turn always has room for its own proposal."""
    return who == game.turn.player and game.phase == "proposing"


def next_to_close(game: Game) -> tuple[datetime, Proposal] | None:
    """Every move asks, so a vote that plainly still waits for ballots is not looked into."""
    absent = len(game.players) - len(game.active)
    first, earliest = None, None
    for proposal in may_close(game):
        vote = proposal.vote
        assert vote
        settings = vote.terms.settings
        waits = len(vote.voters) - len(vote.ballots) > absent + (settings.author_vote == "yes")
        at = closes(vote) if waits and not settings.close_when_decided else closing_time(game, proposal)
        if at and (not earliest or at < earliest):
            first, earliest = proposal, at
    return (earliest, first) if earliest and first else None


def may_close(game: Game) -> list[Proposal]:
    """The open votes that wait on no other."""
    order = law_of(game).settings.resolve_order
    if order.way == "any" or (order.way == "own_turn" and not game.has_turns):
        return [proposal for proposal in game.proposals.values() if proposal.stage == "open"]
    undecided = game.undecided
    queue = [proposal for proposal in undecided if proposal.vote and not proposal.motion]
    if order.way == "own_turn":
        unused = game.phase in ("proposing", "debating", "voting") and not game.turn.done
        first = [
            each for each in queue if not each.own_thread or (unused and each.author == game.turn.player)
        ]
    else:
        worth = {key: _value(game, key, order.counter) for key in game.players}
        first = sorted(queue, key=lambda p: (p.own_thread, p.stage != "adopted", -worth[p.author]))[:1]
    return [each for each in (*first, *(p for p in undecided if p.motion)) if each.stage == "open"]


def _value(game: Game, player: str, counter: str) -> int:
    value = game.held(player, Name(counter))
    return value if isinstance(value, int) else 0
