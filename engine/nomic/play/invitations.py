"""Rule 212a: the vote on inviting someone into the game."""

from engine.basics import Refused, checked_text
from engine.nomic.interpreter.language import law_of
from engine.nomic.interpreter.move import Move
from engine.nomic.interpreter.values import gain
from engine.nomic.mechanics.values import VOTES
from engine.nomic.model import commands as c
from engine.nomic.model import events as e
from engine.nomic.model.reasons import Reason, Why
from engine.nomic.model.state import MOST_PLAYERS, Game
from engine.nomic.model.stored import Invitation
from engine.nomic.play import permissions
from engine.nomic.play.ballots import fill_pools
from engine.nomic.play.membership import REASON_LENGTH
from engine.nomic.play.permissions import handles


def _may_invite(game: Game, who: str) -> None:
    law = law_of(game)
    if not law.settings.invitations:
        why = f"no rule in force allows invitations. {permissions.way_to_invite(game)}"
        raise Refused(why, law.source("invitations"))
    if game.turn.proposal or game.turn.waived:
        raise Refused("an invitation comes before the turn's rule proposal.", law.source("invitations"))
    if game.turn.invitation:
        raise Refused("a turn has at most one invitation.", law.source("invitations"))


@handles(c.Invite, permissions.unpaused, permissions.has_turn, _may_invite)
def invite(move: Move, command: c.Invite) -> None:
    game, person, rule = move.game, command.person, move.law.source("invitations")
    if (player := game.players.get(person.id)) and not permissions.lost_seat(game, player):
        if player.status == "forfeited":
            why = f"{player.name} forfeited, and it takes an adopted rule to let them back."
            raise Refused(f"{why} {permissions.THEN_ADMIT}", game.cite(110))
        if player.status == "inactive":
            why = f"{player.name} is already on the roster, and only a rule can make them active."
            raise Refused(f"{why} Adopt one. {permissions.THEN_ADMIT}", rule)
        raise Refused(f"{player.name} is already on the roster.", rule)
    if game.is_invited(person.id):
        raise Refused(f"{person.name} has already been invited.", rule)
    if not player and len(game.players) + len(game.invited) >= MOST_PLAYERS:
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


def _may_answer_invitation(game: Game, who: str) -> None:
    invitation = game.turn.invitation
    if not invitation or invitation.passed is not None:
        raise Refused("no invitation is being voted on.", game.cite(212))
    if who in invitation.agreed or who not in invitation.voters:
        raise Refused("you have no vote left to cast on this invitation.", game.cite(212))


@handles(c.AnswerInvitation, permissions.unpaused, permissions.active, _may_answer_invitation)
def answer(move: Move, command: c.AnswerInvitation) -> None:
    if command.agreed:
        move.emit(e.InvitationAgreed(command.by.id))
    else:
        settle(move, False, Why.DISAGREED(move.game.name(command.by.id)))


def settle(move: Move, passed: bool, why: Reason) -> None:
    invitation = move.game.turn.invitation
    if invitation and invitation.passed is None:
        move.emit(e.InvitationSettled(invitation.person, passed, why))
