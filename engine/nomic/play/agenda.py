"""Who may propose and how many at once, and which of several open votes may close."""

from datetime import datetime
from operator import itemgetter

from engine.basics import Refused
from engine.nomic.interpreter.language import law_of
from engine.nomic.interpreter.motions import check_room
from engine.nomic.mechanics.quantities import Quota
from engine.nomic.mechanics.values import Name
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Proposal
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
    elif who != game.turn.player or game.phase != "proposing":  # a turn always has room for its own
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
    """If rules leave nobody a proposal, everybody has one (111)."""
    if quota.counter and any(_value(game, player.id, quota.counter) > 0 for player in game.active):
        return max(0, _value(game, who, quota.counter))
    return quota.number


def next_to_close(game: Game) -> tuple[datetime, Proposal] | None:
    times = [(at, proposal) for proposal in may_close(game) if (at := closing_time(game, proposal))]
    return min(times, key=itemgetter(0), default=None)


def may_close(game: Game) -> list[Proposal]:
    """The open votes that wait on no other."""
    order, undecided = law_of(game).settings.resolve_order, game.undecided
    if order.way == "any" or (order.way == "own_turn" and not game.has_turns):
        return [proposal for proposal in undecided if proposal.stage == "open"]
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
