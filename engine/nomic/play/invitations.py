"""Inviting someone into the game: by a motion, or by rule 212a's vote, which is part of a turn."""

from engine.basics import Person, Refused, checked_text
from engine.nomic.interpreter import motions
from engine.nomic.interpreter.language import law_of
from engine.nomic.interpreter.move import Move
from engine.nomic.interpreter.values import gain
from engine.nomic.mechanics.quantities import Share
from engine.nomic.mechanics.values import VOTES
from engine.nomic.model import commands as c
from engine.nomic.model import events as e
from engine.nomic.model.reasons import Reason, Why
from engine.nomic.model.state import MOST_PLAYERS, Game
from engine.nomic.model.stored import Invitation, Motion
from engine.nomic.play import permissions
from engine.nomic.play.ballots import fill_pools
from engine.nomic.play.membership import REASON_LENGTH
from engine.nomic.play.permissions import handles


def _may_invite(game: Game, who: str) -> None:
    law = law_of(game)
    if law.settings.newcomers == "anyone":
        raise Refused(
            "anyone in the Team can join without an invitation, by saying “join”.", law.source("newcomers")
        )
    if law.settings.newcomers:
        permissions.active(game, who)
        motions.check_room(game, who)
        return
    permissions.has_turn(game, who)
    if not law.settings.invitations:
        why = f"no rule in force allows invitations. {permissions.way_to_invite(game)}"
        raise Refused(why, law.source("invitations"))
    proposal = game.proposal()
    if game.turn.waived or (proposal and proposal.turn == game.turn.number):
        raise Refused("an invitation comes before the turn's rule proposal.", law.source("invitations"))
    if game.turn.invitation:
        raise Refused("a turn has at most one invitation.", law.source("invitations"))


@handles(c.Invite, permissions.unpaused, _may_invite)
def invite(move: Move, command: c.Invite) -> None:
    game, person, share = move.game, command.person, move.law.settings.newcomers
    rule = move.law.source("newcomers" if share else "invitations")
    _check_newcomer(game, person, rule)
    reason = checked_text(command.reason, "your reason for inviting them", REASON_LENGTH)
    for other in game.undecided:
        if other.motion and other.motion.person and other.motion.person.id == person.id:
            raise Refused(f"{other.id} is a vote on inviting {person.name} already.", rule)
    if isinstance(share, Share):
        motions.put(move, command.by.id, reason, Motion("newcomer", rule, person), share)
        return
    fill_pools(move)
    move.emit(e.Invited(Invitation(person, reason, command.by.id, tuple(voter.id for voter in game.active))))
    for voter in game.active:
        gain(move, voter.id, VOTES, -1, rule, "reserved for the invitation")


def welcome(move: Move, person: Person) -> None:
    _check_newcomer(move.game, person, "")
    move.emit(e.Welcomed(person))


def _check_newcomer(game: Game, person: Person, rule: str) -> None:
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
