"""What the game is waiting for, and from whom."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from engine.basics import Person
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Awaited
from engine.nomic.model.tally import awaited
from engine.nomic.play.invitations import awaited_on_invitation


class Need(NamedTuple):
    stage: Awaited
    people: tuple[Person, ...]
    what: str  # follows "to", and holds nothing that a player typed


def needs(game: Game) -> list[Need]:
    def of(players: Iterable[str], what: str, *stage: Any) -> Need:
        return Need(Awaited(game.turn.number, *stage), tuple(game.people(players)), what)

    def of_officer(officer: Person, what: str, stage: Any, *which: object) -> Need:
        detail = " ".join(map(str, (*which, officer.id)))
        return Need(Awaited(game.turn.number, stage, detail), (officer,), what)

    turn, dispute, roll = game.turn, game.dispute, game.awaited_roll
    if not game.playing or (roll and roll.round):  # the beacon needs nobody
        return []
    if dispute and dispute.stuck:
        return [of_officer(game.scribe, "confirm the Judge's finding", "finding", dispute.number)]
    if dispute:
        return [of_officer(dispute.judge, "rule on the dispute", "dispute", dispute.number)]
    if roll and game.is_active(roll.player):
        return [of([roll.player], "roll in the dice room", "room", roll.code)]
    if roll:
        return [of_officer(game.scribe, "roll in the dice room", "room", roll.code)]
    if turn.ended:
        return [of((key for key, p in game.players.items() if p.status == "away"), "come back", "away")]
    found = []
    if voters := awaited_on_invitation(game):
        found.append(of(voters, "vote on the invitation", "invitation"))
    for proposal in game.undecided:
        if proposal.stage == "draft" and not proposal.opens:
            found.append(of([proposal.author], f"open the vote on {proposal.id}", "opening", proposal.id))
        elif voters := awaited(game, proposal):
            found.append(of(voters, f"vote on {proposal.id}", "vote", str(proposal.version)))
        elif proposal.stage == "adopted":
            found.append(of_officer(game.admin, f"declare {proposal.id} in effect", "declaration"))
    if game.phase == "proposing":
        found.append(of([turn.player], "propose a rule change", "proposal"))
    elif game.phase == "rolling" and not found:
        found.append(of([turn.player], "roll for points", "roll"))
    return found


def stage(game: Game) -> Awaited | None:
    found = needs(game)
    return found[-1].stage if found else None
