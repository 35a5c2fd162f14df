"""The officers, the roster, and what each player holds."""

from msgspec.structs import replace

from engine.basics import Person
from engine.nomic.mechanics.values import ALWAYS_KEPT
from engine.nomic.model import events as e
from engine.nomic.model.state import Game, Player
from engine.nomic.replay.folds.edits import with_player, with_turn


def offices(game: Game, event: e.OfficerNamed | e.Configured) -> Game:
    if isinstance(event, e.Configured):
        fields = ("standing_declaration", "zone", "reminders", "fallbacks")
        return replace(game, **{name: new for name in fields if (new := getattr(event, name)) is not None})
    officers = dict(game.officers)
    if event.office == "admin" and game.started:
        officers.setdefault("scribe", game.admin)  # handing on one office does not hand on the other
    if event.person:
        officers[event.office] = event.person
    elif event.office == "deputy":
        officers.pop("deputy", None)
    vacant = event.person is None if event.office == "scribe" else game.scribe_vacant
    return replace(game, officers=officers, scribe_vacant=vacant)


def roster(game: Game, event: e.Joined | e.Unseated | e.SeatBound | e.Reordered) -> Game:
    match event:
        case e.Joined(person=person):
            player = Player(person, event.status, event.seat, acted=event.at)
            players = game.players | {person.id: player}
            return replace(_uninvited(game, person), players=players, queue=(*game.queue, person.id))
        case e.Unseated():
            players = {key: player for key, player in game.players.items() if key != event.player}
            return replace(game, players=players, queue=tuple(key for key in game.queue if key in players))
        case e.SeatBound(person=person):
            bound = with_player(game, event.player, person=person).players.values()
            queue = tuple(person.id if key == event.player else key for key in game.queue)
            return replace(
                _uninvited(game, person), players={player.id: player for player in bound}, queue=queue
            )
        case e.Reordered():
            if event.will_miss:
                game = with_player(game, event.will_miss, misses_turn=event.rule)
            if event.missed:
                game = with_player(game, event.missed, misses_turn="")
                game = with_turn(game, had_turn=tuple(dict.fromkeys((*game.turn.had_turn, event.missed))))
            return replace(game, queue=event.queue)


def standing(game: Game, event: e.Renamed | e.StatusChanged | e.Acted | e.PoolFilled | e.Boosted) -> Game:
    match event:
        case e.Renamed():
            return with_player(game, event.player, nick=event.nick)
        case e.StatusChanged():
            return with_player(game, event.player, status=event.status, since_edition=game.rulebook.edition)
        case e.Acted():
            return with_player(game, event.player, acted=event.at)
        case e.PoolFilled(votes=votes):
            source, turn = event.source, game.turn.number
            return with_player(
                game, event.player, votes=votes, pool=votes, pool_source=source, pool_turn=turn
            )
        case e.Boosted():
            return with_player(game, event.player, boosts=(*game.players[event.player].boosts, event.boost))


def value(game: Game, event: e.ValueChanged) -> Game:
    name = event.value
    if name.shared:
        return replace(game, values=game.values | {name.word: event.after})
    if name in ALWAYS_KEPT:
        return with_player(game, event.player, **{event.name: event.after})
    return with_player(
        game, event.player, values=game.players[event.player].values | {event.name: event.after}
    )


def invitations(game: Game, event: e.Invited | e.InvitationAgreed | e.InvitationSettled) -> Game:
    if isinstance(event, e.Invited):
        return with_turn(game, invitation=event.invitation)
    invitation = game.turn.invitation
    assert invitation
    if isinstance(event, e.InvitationAgreed):
        return with_turn(game, invitation=replace(invitation, agreed=(*invitation.agreed, event.player)))
    if event.passed and event.person.id not in game.players:
        game = replace(game, invited=(*game.invited, event.person))
    return with_turn(game, invitation=replace(invitation, passed=event.passed, ending=event.why))


def declined(game: Game, event: e.InvitationDeclined) -> Game:
    return _uninvited(game, event.person)


def _uninvited(game: Game, person: Person) -> Game:
    return replace(game, invited=tuple(other for other in game.invited if other.id != person.id))


FOLDS = (offices, roster, standing, value, invitations, declined)
