"""Who plays, in what order (201), and who judges (209)."""

from collections.abc import Container

from engine.basics import Person
from engine.nomic.interpreter.move import Move
from engine.nomic.interpreter.provision import provide_world
from engine.nomic.interpreter.values import put
from engine.nomic.mechanics.values import POINTS, Name
from engine.nomic.model import events as e
from engine.nomic.model.precedence import Law
from engine.nomic.model.reasons import Why
from engine.nomic.model.state import Game, unbound
from engine.nomic.model.stored import Status
from engine.words import folded


def seating(game: Game, law: Law) -> list[str]:
    """Everyone, in the order that the rules give. Equal names keep the order in which they joined."""
    order = law.settings.turn_order
    if order == "joined":
        return list(game.players)
    backwards = order == "reverse_alphabetical"
    return sorted(game.players, key=lambda key: folded(game.players[key].person.name), reverse=backwards)


def add_player(move: Move, person: Person, status: Status = "active", seat: str = "", rule: str = "") -> None:
    move.emit(e.Joined(person, move.now, status, seat, rule))
    take_place(move, person.id)


def take_place(move: Move, player: str) -> None:
    """Queues a newcomer behind the person who comes before them."""
    game = move.game
    seats = seating(game, move.law)
    queue = [key for key in game.queue if key != player]
    ahead = seats[seats.index(player) - 1]
    if not game.started and not game.imported:
        queue = seats
    else:
        queue.insert(0 if ahead in (player, game.turn.player) else queue.index(ahead) + 1, player)
    if tuple(queue) != game.queue:
        move.emit(e.Reordered(tuple(queue)))


def judge_of(game: Game, law: Law, raiser: str = "") -> Person:
    """Rule 209. With no turns, the previous player is the one before whoever raises the dispute."""
    who, elected = law.settings.judge, game.officers.get("judge")
    if (office := Name.spelt(who)).shared and game.is_active(holder := str(game.shown("", office))):
        return game.players[holder].person
    if who == "scribe":
        return game.scribe
    if who == "elected" and elected and game.is_active(elected.id):
        return elected
    party = game.turn.player or raiser
    return player_before(game, party, {party}) if who == "previous_player" else game.admin


def player_before(game: Game, player: str, barred: Container[str]) -> Person:
    """The nearest active one who is not barred. With none, it falls to the Admin."""
    order = game.order
    place = order.index(player) if player in order and player != game.turn.player else 0
    others = [key for key in order[place:] + order[:place] if game.is_active(key) and key not in barred]
    return game.players[others[-1]].person if others else game.admin


def follow_the_law(move: Move, order_before: str) -> None:
    """Brings the roster into line after a change of rules."""
    provide(move)
    game, law = move.game, move.law
    if law.settings.turn_order != order_before:
        seats = seating(game, law)
        past = seats.index(game.turn.player) + 1 if game.turn.player else 0
        queue = (*seats[past:], *seats[:past])
        move.emit(e.Reordered(queue, Why.ORDER_CHANGED(), law.source("turn_order")))


def provide(move: Move) -> None:
    """Gives the roster the seats and starting values that the rules in force call for."""
    law = move.law
    seated = {player.seat for player in move.game.players.values()}
    for seat, (rule, who) in law.seats.items():
        if seat not in seated:
            add_player(move, unbound(seat, who), "inactive", seat, rule.label)
    if not move.game.started:
        return
    provide_world(move)
    for player in move.game.players.values():
        put(move, player.id, POINTS, player.points, law.source("score_floor"))


def officer_of(game: Game, law: Law, office: str) -> Person:
    return judge_of(game, law) if office == "judge" else game.admin if office == "admin" else game.scribe
