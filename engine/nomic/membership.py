"""Coming and going: invitations (212a), forfeits (110), absence, seats held for others, and names."""

from engine.basics import Person, Refused, checked_text
from engine.dice import contribute
from engine.nomic import commands as c
from engine.nomic import events as e
from engine.nomic import legal
from engine.nomic.actions import answer_offer
from engine.nomic.ballots import void_ballots
from engine.nomic.move import Move
from engine.nomic.roster import add_player, folded, gain, provide, take_place
from engine.nomic.state import MOST_PLAYERS, Game, Invitation, Player
from engine.nomic.triggers import fire
from engine.words import clipped, listed

REASON_LENGTH = 500
NICK_LENGTH = 40


def join(move: Move, command: c.Join) -> None:
    _enrol(move, command.by, move.law.source("invitations") if move.game.started else "")
    move.emit(contribute(command.by.id, f"{command.by.id} {command.contribution}"))


def invite(move: Move, command: c.Invite) -> None:
    game, person, rule = move.game, command.person, move.law.source("invitations")
    if player := game.players.get(person.id):
        if player.status == "forfeited":
            raise Refused(
                f"{player.name} forfeited, and it takes an adopted rule to let them back.", game.cite(110)
            )
        raise Refused(f"{player.name} is already on the roster.", rule)
    if any(other.id == person.id for other in game.invited):
        raise Refused(f"{person.name} has already been invited.", rule)
    if len(game.players) + len(game.invited) >= MOST_PLAYERS:
        raise Refused(f"The roster holds at most {MOST_PLAYERS} people.")
    reason = checked_text(command.reason, "your reason for inviting them", REASON_LENGTH)
    move.emit(e.Invited(Invitation(person, reason, command.by.id, tuple(voter.id for voter in game.active))))
    for voter in game.active:
        gain(move, voter.id, "votes", -1, rule, "reserved for the invitation")


def awaited_on_invitation(game: Game) -> list[str]:
    invitation = game.turn.invitation
    if not invitation or invitation.passed is not None:
        return []
    return [key for key in invitation.voters if key not in invitation.agreed and game.is_active(key)]


def answer_invitation(move: Move, command: c.AnswerInvitation) -> None:
    invitation = move.game.turn.invitation
    assert invitation
    if command.agreed:
        move.emit(e.InvitationAgreed(command.by.id))
    else:
        why = f"{move.game.name(command.by.id)} did not agree, and it must be unanimous."
        move.emit(e.InvitationSettled(invitation.person, False, why))


def pass_invitation(move: Move) -> None:
    assert move.game.turn.invitation
    move.emit(e.InvitationSettled(move.game.turn.invitation.person, True, "Everyone agreed."))


def accept(move: Move, command: c.Accept) -> None:
    if all(person.id != command.by.id for person in move.game.invited):
        if command.by.id not in move.game.players and all(
            o.approver.id != command.by.id for o in move.game.offers
        ):
            raise Refused("the players have not voted to invite you.", move.game.cite(212))
        legal.unpaused(move.game)
        answer_offer(move, c.AnswerOffer(command.agreed, by=command.by))
    elif command.agreed:
        join(move, c.Join(command.contribution, by=command.by))
    else:
        move.emit(e.InvitationDeclined(command.by))


def admit(move: Move, command: c.Admit) -> None:
    """The Scribe carries out a rule that lets someone in, or back in."""
    game, person = move.game, command.person
    rule, player = game.rulebook.find(command.rule), game.players.get(person.id)
    if player and player.status in ("active", "away"):
        raise Refused(f"{player.name} is already playing.")
    forfeited = bool(player and player.status == "forfeited")
    since = player.since_edition if player and forfeited else 0 if game.imported else game.first_edition
    if not rule.in_force or rule.modified <= since:
        when = "they forfeited" if forfeited else "the game began"
        why = f"name a rule in force, adopted since {when}, that lets {person.name} in."
        raise Refused(why, game.cite(110 if forfeited else 212))
    if player:
        move.emit(e.StatusChanged(player.id, "active", f"admitted by {command.by.name}", rule.label))
        take_place(move, player.id)
    else:
        _enrol(move, person, rule.label)


def forfeit(move: Move, command: c.Forfeit) -> None:
    player = command.by.id
    if not move.game.started:
        move.emit(e.Unseated(player, move.game.name(player)))
        return
    void_ballots(move, "they forfeited", only=player)
    move.emit(e.StatusChanged(player, "forfeited", "", move.game.cite(110)))


def set_away(move: Move, command: c.SetAway) -> None:
    game = move.game
    if command.away or command.player != command.by.id:
        legal.admin(game, command.by.id)
    player = on_roster(game, command.player)
    if player.status != ("active" if command.away else "away"):
        raise Refused(f"{player.name} is {player.status}.")
    if command.away and len(game.active) == 1:
        raise Refused(f"{player.name} is the only active player, and somebody must be.", game.cite(111))
    why = f"marked by {command.by.name}, a departure from the rules as written" if command.away else ""
    move.emit(e.StatusChanged(player.id, "away" if command.away else "active", why))


def bind_seat(move: Move, command: c.BindSeat) -> None:
    game, person = move.game, command.person
    seats = [player for player in game.players.values() if player.seat and player.status == "inactive"]
    seat = next((p for p in seats if folded(command.seat) in (folded(p.seat), folded(p.name))), None)
    if not seat:
        known = f" The seats are {listed(player.seat for player in seats)}." if seats else ""
        raise Refused(f"No inactive seat is called “{clipped(command.seat, 40)}”.{known}")
    if person.id == seat.id:
        return
    if person.id in game.players:
        raise Refused(f"{person.name} is already on the roster.")
    move.emit(e.SeatBound(seat.id, person, seat.name))
    if game.imported and seat.seat not in move.law.seats:  # a player whom the import could not match
        move.emit(e.StatusChanged(person.id, "active", "their seat was bound"))
    elif not game.started:
        take_place(move, person.id)


def posted(move: Move, command: c.Posted | c.RecordPost) -> None:
    if isinstance(command, c.RecordPost):
        player = on_roster(move.game, command.player)
        move.emit(
            e.Announced(
                f"{command.by.name}, as Scribe, records a post by {player.name}.", move.game.cite(107)
            )
        )
        fire(move, "player_posted", player.id)
    elif command.by.id in move.game.players:
        fire(move, "player_posted", command.by.id)


def nick(move: Move, command: c.Nick) -> None:
    name = checked_text(" ".join(command.nick.split()), "a nickname", NICK_LENGTH)
    for other in move.game.players.values():
        if other.id != command.by.id and folded(name) in (folded(other.name), folded(other.person.name)):
            raise Refused(f"{other.person.name} already goes by that name.")
    move.emit(e.Renamed(command.by.id, move.game.name(command.by.id), name))


def on_roster(game: Game, player: str) -> Player:
    if player not in game.players:
        raise Refused("That person is not on the roster.")
    return game.players[player]


def _enrol(move: Move, person: Person, rule: str) -> None:
    if len(move.game.players) >= MOST_PLAYERS:
        raise Refused(f"The roster holds at most {MOST_PLAYERS} people.")
    add_player(move, person, rule=rule)
    if move.game.started:
        provide(move)
        fire(move, "player_joined", person.id)
