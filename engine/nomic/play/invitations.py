"""Rule 212a: the vote on inviting someone into the game."""

from engine.basics import Refused, checked_text
from engine.nomic.interpreter.move import Move
from engine.nomic.interpreter.values import gain
from engine.nomic.mechanics.values import VOTES
from engine.nomic.model import commands as c
from engine.nomic.model import events as e
from engine.nomic.model.state import MOST_PLAYERS, Game, Invitation
from engine.nomic.play.ballots import fill_pools
from engine.nomic.play.membership import REASON_LENGTH


def invite(move: Move, command: c.Invite) -> None:
    game, person, rule = move.game, command.person, move.law.source("invitations")
    if player := game.players.get(person.id):
        if player.status == "forfeited":
            why = f"{player.name} forfeited, and it takes an adopted rule to let them back."
            raise Refused(why, game.cite(110))
        raise Refused(f"{player.name} is already on the roster.", rule)
    if game.is_invited(person.id):
        raise Refused(f"{person.name} has already been invited.", rule)
    if len(game.players) + len(game.invited) >= MOST_PLAYERS:
        raise Refused(f"The roster holds at most {MOST_PLAYERS} people.")
    reason = checked_text(command.reason, "your reason for inviting them", REASON_LENGTH)
    fill_pools(move)
    move.emit(e.Invited(Invitation(person, reason, command.by.id, tuple(voter.id for voter in game.active))))
    for voter in game.active:
        gain(move, voter.id, VOTES, -1, rule, "reserved for the invitation")


def awaited_on_invitation(game: Game) -> list[str]:
    invitation = game.turn.invitation
    if not invitation or invitation.passed is not None:
        return []
    return [key for key in invitation.voters if key not in invitation.agreed and game.is_active(key)]


def answer(move: Move, command: c.AnswerInvitation) -> None:
    if command.agreed:
        move.emit(e.InvitationAgreed(command.by.id))
    else:
        settle(move, False, f"{move.game.name(command.by.id)} did not agree, and it must be unanimous.")


def settle(move: Move, passed: bool, why: str) -> None:
    invitation = move.game.turn.invitation
    if invitation and invitation.passed is None:
        move.emit(e.InvitationSettled(invitation.person, passed, why))
