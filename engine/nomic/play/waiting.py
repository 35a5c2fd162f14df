"""What the game is waiting for, and from whom."""

from dataclasses import dataclass

from engine.basics import Person
from engine.nomic.model.state import Game
from engine.nomic.model.tally import awaited
from engine.nomic.play.invitations import awaited_on_invitation


@dataclass(frozen=True)
class Need:
    stage: str  # changes whenever the wait starts over
    people: tuple[Person, ...]
    what: str  # follows "to", and holds nothing that a player typed


def needs(game: Game) -> list[Need]:
    def of(stage: str, what: str, *players: str) -> Need:
        return Need(f"{game.turn.number} {stage}", tuple(game.players[key].person for key in players), what)

    def of_officer(stage: str, what: str, officer: Person) -> Need:
        return Need(f"{game.turn.number} {stage} {officer.id}", (officer,), what)

    turn, dispute, proposal = game.turn, game.dispute, game.turn.proposal
    if not game.playing:
        return []
    if dispute and dispute.stuck:
        return [of_officer(f"finding {dispute.number}", "confirm the Judge's finding", game.scribe)]
    if dispute:
        return [of_officer(f"dispute {dispute.number}", "rule on the dispute", dispute.judge)]
    if game.awaited_roll and game.is_active(game.awaited_roll.player):
        return [of(game.awaited_roll.code, "roll in the dice room", game.awaited_roll.player)]
    if game.awaited_roll:
        return [of_officer(game.awaited_roll.code, "roll in the dice room", game.scribe)]
    if turn.ended:
        return [of("away", "come back", *(key for key, p in game.players.items() if p.status == "away"))]
    found = (
        [of("invitation", "vote on the invitation", *voters)]
        if (voters := awaited_on_invitation(game))
        else []
    )
    if game.phase == "proposing":
        found.append(of("proposal", "propose a rule change", turn.player))
    elif proposal and game.phase == "debating" and not proposal.opens:
        found.append(of(proposal.id, f"open the vote on {proposal.id}", turn.player))
    elif proposal and (voters := awaited(game, proposal)):
        found.append(of(f"vote {proposal.version}", f"vote on {proposal.id}", *voters))
    elif proposal and game.phase == "declaring":
        found.append(of_officer("declaration", f"declare {proposal.id} in effect", game.admin))
    elif game.phase == "rolling" and not found:
        found.append(of("roll", "roll for points", turn.player))
    return found


def stage(game: Game) -> str:
    found = needs(game)
    return found[-1].stage if found else ""
