"""Who plays, in what order (201), and the values that they hold."""

from engine.basics import Person
from engine.nomic.interpreter.move import Move
from engine.nomic.mechanics import limits
from engine.nomic.mechanics.expressions import Fault
from engine.nomic.mechanics.model import GAME
from engine.nomic.model import events as e
from engine.nomic.model.precedence import law_of
from engine.nomic.model.state import Game, Status, Value
from engine.words import folded


def seating(game: Game) -> list[str]:
    """Everyone, in the order that the rules give. Equal names keep the order in which they joined."""
    order = law_of(game).settings.turn_order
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
    seats = seating(game)
    queue = [key for key in game.queue if key != player]
    ahead = seats[seats.index(player) - 1]
    if not game.started and not game.imported:
        queue = seats
    else:
        queue.insert(0 if ahead in (player, game.turn.player) else queue.index(ahead) + 1, player)
    if tuple(queue) != game.queue:
        move.emit(e.Reordered(tuple(queue)))


def judge_of(game: Game) -> Person:
    """Rule 209. With no other active player, it falls to the Admin."""
    who = law_of(game).settings.judge
    if who == "scribe":
        return game.scribe
    others = [player for player in game.active if player.id != game.turn.player]
    return others[-1].person if others and who == "previous_player" else game.admin


def held(game: Game, player: str, name: str) -> Value | None:
    if name.startswith(GAME):
        return game.values.get(name)
    holder = game.players[player]
    return getattr(holder, name) if name in ("points", "votes") else holder.values.get(name)


def counter(game: Game, player: str, name: str) -> int:
    value = held(game, player, name)
    if not isinstance(value, int) or name not in ("points", "votes", *law_of(game).values):
        raise Fault(f"no rule in force keeps a counter “{name}”")
    return value


def put(move: Move, player: str, name: str, value: Value, rule: str, why: str = "", by: str = "") -> None:
    """Sets a value, within the floor and the range of numbers."""
    if isinstance(value, int):
        floor = {"points": move.law.settings.score_floor, "votes": 0}.get(name)
        if floor is not None and value < floor:
            source = move.law.source("score_floor")
            why = why or (f"stopped at the floor of rule {source}" if source and name == "points" else "")
            value = floor
        if abs(value) > limits.LARGEST_NUMBER:
            raise Fault(
                f"{name} would pass {limits.LARGEST_NUMBER:,}, the largest number that a game can hold"
            )
    player = "" if name.startswith(GAME) else player
    before = held(move.game, player, name)
    if value != before:
        move.emit(e.ValueChanged(player, name, before, value, rule, why, by))


def gain(move: Move, player: str, name: str, amount: int, rule: str, why: str = "") -> None:
    """The kernel's own additions stop at the range of numbers, since they must not fail."""
    value = counter(move.game, player, name) + amount
    put(move, player, name, max(-limits.LARGEST_NUMBER, min(value, limits.LARGEST_NUMBER)), rule, why)


def follow_the_law(move: Move, order_before: str) -> None:
    """Brings the roster into line after a change of rules."""
    provide(move)
    game, law = move.game, move.law
    if law.settings.turn_order != order_before:
        seats = seating(game)
        past = seats.index(game.turn.player) + 1 if game.turn.player else 0
        queue = (*seats[past:], *seats[:past])
        move.emit(e.Reordered(queue, "The turn order has changed.", law.source("turn_order")))


def provide(move: Move) -> None:
    """Gives the roster the seats and starting values that the rules in force call for."""
    law = move.law
    seated = {player.seat for player in move.game.players.values()}
    for seat, (rule, name) in law.seats.items():
        if seat not in seated:
            add_player(move, Person(f"seat:{seat}", name), "inactive", seat, rule.label)
    if not move.game.started:
        return
    for name, (rule, start) in law.values.items():
        for player in [""] if name.startswith(GAME) else list(move.game.players):
            value = held(move.game, player, name)
            if type(value) is not type(start) or (name in law.labels and value not in law.labels[name]):
                move.emit(e.ValueChanged(player, name, value, start, rule.label))
    for holder in move.game.players.values():
        put(move, holder.id, "points", holder.points, law.source("score_floor"))
