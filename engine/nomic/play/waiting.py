"""What the game is waiting for, and from whom."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any, NamedTuple

from engine.basics import Person
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Awaited, Proposal
from engine.nomic.model.tally import awaited
from engine.nomic.play.invitations import awaited_on_invitation


class Need(NamedTuple):
    stage: Awaited
    people: tuple[Person, ...]
    what: str  # follows "to", and holds nothing that a player typed
    proposal: Proposal | None = None  # if it is about one that is free of the turn


def needs(game: Game) -> list[Need]:
    return [*_most_pressing_first(game)][::-1]


def stage(game: Game) -> Awaited | None:
    return next((need.stage for need in _most_pressing_first(game)), None)


def late_since(game: Game) -> dict[str, datetime]:
    """How long each active player has kept the game waiting. A motion does so only if it holds the turn."""
    spells: dict[str, datetime] = {}
    for need in needs(game):
        proposal, since = need.proposal, game.reminder_clock.since
        if proposal and proposal.motion and not proposal.motion.dispute:
            continue
        if proposal and proposal.vote and proposal.stage == "open":
            since = proposal.vote.opened
        spells |= {p.id: min(since, spells.get(p.id, since)) for p in need.people if game.is_active(p.id)}
    return spells


def _most_pressing_first(game: Game) -> Iterator[Need]:
    turn, dispute, roll = game.turn, game.dispute, game.awaited_roll
    if not game.playing or (roll and roll.round):  # the beacon needs nobody
        return
    if dispute and dispute.stuck:
        yield _of_officer(game, game.scribe, "confirm the Judge's finding", "finding", dispute.number)
    elif dispute:
        yield _of_officer(game, dispute.judge, "rule on the dispute", "dispute", dispute.number)
    elif roll and game.is_active(roll.player):
        yield _of(game, [roll.player], "roll in the dice room", "room", roll.code)
    elif roll:
        yield _of_officer(game, game.scribe, "roll in the dice room", "room", roll.code)
    elif turn.ended:
        if not game.active:  # or else the next turn is about to start
            away = (key for key, player in game.players.items() if player.status == "away")
            yield _of(game, away, "come back", "away")
    else:
        yield from _of_the_turn(game)
        for proposal in reversed(game.undecided):
            if proposal.id != turn.proposal and proposal.vote:  # a draft that is no turn's holds up nobody
                yield from _of_proposal(game, proposal)


def _of_the_turn(game: Game) -> Iterator[Need]:
    turn, invited = game.turn, awaited_on_invitation(game)
    phase = game.phase if turn.player and not (turn.done and not game.bound) else ""
    if phase == "proposing" and not turn.done:
        yield _of(game, [turn.player], "propose a rule change", "proposal")
    elif phase == "rolling" and not (invited or game.overruling):
        yield _of(game, [turn.player], "roll for points", "roll")
    elif proposal := game.proposal():
        yield from _of_proposal(game, proposal)
    if invited:
        yield _of(game, invited, "vote on the invitation", "invitation")


def _of_proposal(game: Game, proposal: Proposal) -> Iterator[Need]:
    name, free = proposal.id, proposal if proposal.own_thread else None
    if proposal.stage == "draft" and not proposal.opens and not game.turn.done:
        yield _of(game, [proposal.author], f"open the vote on {name}", "opening", name)
    elif voters := awaited(game, proposal):
        which = f"{name} {proposal.version}" if free else str(proposal.version)
        yield _of(game, voters, f"vote on {name}", "vote", which)._replace(proposal=free)
    elif proposal.stage == "adopted":
        yield _of_officer(game, game.admin, f"declare {name} in effect", "declaration", *[name] * bool(free))


def _of(game: Game, players: Iterable[str], what: str, *stage: Any) -> Need:
    return Need(_awaited(game, *stage), tuple(game.people(players)), what)


def _of_officer(game: Game, officer: Person, what: str, stage: Any, *which: object) -> Need:
    return Need(_awaited(game, stage, " ".join(map(str, (*which, officer.id)))), (officer,), what)


def _awaited(game: Game, *stage: Any) -> Awaited:
    """A new round with no turns is no reason to start a wait over."""
    return Awaited(game.turn.number if game.has_turns else 0, *stage)
