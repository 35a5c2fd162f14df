"""The roster, and invitations to join it."""

from msgspec.structs import replace

from engine.basics import Person
from engine.nomic.model import events as e
from engine.nomic.model.state import Game, Player
from engine.nomic.replay.narration import Line, aside
from engine.nomic.replay.parts.world import rebound


def fold(game: Game, event: e.RosterEvent) -> Game:
    match event:
        case e.Acted():
            return game.with_player(event.player, acted=event.at)
        case e.Joined(person=person):
            players = game.players | {person.id: Player(person, event.status, event.seat, acted=event.at)}
            return replace(_uninvited(game, person), players=players, queue=(*game.queue, person.id))
        case e.Introduced(person=person):
            return replace(game, onlookers=game.onlookers | {person.id: person.name})
        case e.Unseated():
            game = (
                replace(game, onlookers=game.onlookers | {event.player: event.name}) if event.name else game
            )
            players = {key: player for key, player in game.players.items() if key != event.player}
            return replace(game, players=players, queue=tuple(key for key in game.queue if key in players))
        case e.SeatBound(person=person):
            players = {p.id: p for p in game.with_player(event.player, person=person).players.values()}
            queue = tuple(person.id if key == event.player else key for key in game.queue)
            return rebound(
                replace(_uninvited(game, person), players=players, queue=queue), event.player, person.id
            )
        case e.Renamed():
            return game.with_player(event.player, nick=event.nick)
        case e.StatusChanged():
            game = _uninvited(game, game.players[event.player].person)
            return game.with_player(event.player, status=event.status, since_edition=game.rulebook.edition)
        case e.Invited():
            return game.with_turn(invitation=event.invitation)
        case e.InvitationAgreed() if invitation := game.turn.invitation:
            return game.with_turn(invitation=replace(invitation, agreed=(*invitation.agreed, event.player)))
        case e.InvitationSettled() if invitation := game.turn.invitation:
            known = game.players.get(event.person.id)
            if event.passed and (not known or (known.seat and known.status == "inactive")):
                game = replace(game, invited=(*game.invited, event.person))
            return game.with_turn(invitation=replace(invitation, passed=event.passed, ending=event.why))
        case e.Welcomed(person=person):
            return replace(game, invited=(*_uninvited(game, person).invited, person))
        case e.InvitationDeclined(person=person):
            declined = game.declined | {person.id: game.declined.get(person.id, 0) + 1}
            return replace(_uninvited(game, person), declined=declined)
    return game


def narrate(game: Game, event: e.RosterEvent) -> Line | None:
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
            return Line("player", f"{game.name(event.player)} {now}{aside(event.why)}.", event.rule)
        case e.Invited(invitation=asked):
            text = f"{game.name(asked.by)} proposed inviting {asked.person.name}: {asked.reason}"
            return Line("proposal", text, game.cite(212))
        case e.InvitationAgreed():
            return Line("vote", f"{game.name(event.player)} agreed to the invitation.", game.cite(212))
        case e.InvitationSettled():
            text = f"{event.person.name} is {'' if event.passed else 'not '}invited. {event.why}"
            return Line("proposal", text, game.cite(212))
        case e.Welcomed():
            return Line("player", f"{event.person.name} is invited.")
        case e.InvitationDeclined():
            return Line("player", f"{event.person.name} declined the invitation.", game.cite(212))
    return None


def _uninvited(game: Game, person: Person) -> Game:
    return replace(game, invited=tuple(other for other in game.invited if other.id != person.id))
