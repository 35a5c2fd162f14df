"""Names on the roster: nicknames, two people of one name, and who may be the one that a seat is held for."""

import re
from itertools import count

from engine.basics import Person, Refused, checked_text
from engine.nomic.interpreter.language import law_of
from engine.nomic.interpreter.move import Move
from engine.nomic.model import commands as c
from engine.nomic.model import events as e
from engine.nomic.model.state import Game, Player
from engine.nomic.play import permissions
from engine.nomic.play.permissions import handles
from engine.words import folded, visible

NICK_LENGTH = 40

_SHAPING = "\u200c\u200d\ufe0f"  # invisible, but emoji and some scripts need them


@handles(c.Nick, permissions.unfinished, permissions.member)
def nick(move: Move, command: c.Nick) -> None:
    game, who = move.game, command.by.id
    name = "".join(each for each in command.nick if visible(each) or each in _SHAPING)
    name = checked_text(" ".join(name.split()) if _look(name) else "", "a nickname", NICK_LENGTH)
    if name == game.name(who):
        return
    taken = [(player.name, player.person) for player in game.players.values()]
    if _look(name) != _look(game.players[who].person.name):
        people = (*game.people(game.players), *game.officers.values(), *game.invited)
        taken += [(person.name, person) for person in people]
        taken += [(held_for(game, player), player.person) for player in game.players.values() if player.seat]
    for theirs, person in taken:
        if person.id != who and _look(theirs) == _look(name):
            raise Refused(f"{person.name} already goes by that name.")
    move.emit(e.Renamed(who, game.name(who), name))


def held_for(game: Game, seat: Player) -> str:
    declared = law_of(game).seats
    return declared[seat.seat][1] if seat.seat in declared else seat.name


def may_be_held_for(game: Game, seat: Player, person: Person) -> bool:
    """A name only raises the question. An officer answers it."""
    theirs = _words(person.name)
    return any(words and words <= theirs for words in map(_words, (seat.seat, held_for(game, seat))))


def claimants(game: Game) -> list[tuple[Player, Player]]:
    """Each newcomer whose name suggests an empty seat, with that seat. A nickname settles that it is not."""
    seats = [seat for seat in game.players.values() if not seat.bound and seat.status == "inactive"]
    newcomers = [p for p in game.active if not (p.seat or p.nick or _has_played(game, p))]
    return [(p, seat) for p in newcomers for seat in seats if may_be_held_for(game, seat, p.person)]


def _has_played(game: Game, player: Player) -> bool:
    """The start deals everyone a pool, which counts for nothing until something is put to the vote."""
    voting = game.turn.invitation or game.threads or any(each.vote for each in game.proposals.values())
    just_started = game.turn.number == game.first_turn and not voting
    return player.id == game.turn.player or bool(player.pool.turn and not just_started)


@handles(c.KeepSeat, permissions.unfinished, permissions.officer)
def keep_seat(move: Move, command: c.KeepSeat) -> None:
    if all(player.id != command.namesake for player, _ in claimants(move.game)):
        raise Refused("That question has been settled.")
    _number(move, move.game.players[command.namesake])


def tell_apart(move: Move, key: str) -> None:
    """A newcomer whose name is already shown for someone else gets a number after it."""
    player = move.game.players[key]
    others = (other for other in move.game.players.values() if other.id != key and other.bound)
    if any(_look(other.name) == _look(player.name) for other in others):
        _number(move, player)


def _number(move: Move, player: Player) -> None:
    shown = {_look(other.name) for other in move.game.players.values()}
    numbered = (f"{player.name} ({number})" for number in count(2))
    move.emit(e.Renamed(player.id, player.name, next(name for name in numbered if _look(name) not in shown)))


def _look(name: str) -> str:
    """The same for two names that a reader could not tell apart."""
    return "".join(folded(visible(name)).split())


def _words(name: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", folded(name)))
