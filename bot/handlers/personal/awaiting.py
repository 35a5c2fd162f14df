"""Whom each kind of game involves, and whom it is waiting for."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from bot.handlers.andys import ANDYS
from bot.handlers.nomic import NOMIC
from bot.runtime.game_kind import Game as Kind
from cards.andys.shared import errand
from engine.andys.state import State
from engine.andys.views import view
from engine.basics import Person
from engine.nomic.model.state import Game
from engine.nomic.views.waiting import need_views


class Errand(NamedTuple):
    person: Person
    what: str


class Reader(NamedTuple):
    """Both functions take a state, and give nothing for a game that is over."""

    name: str
    game: Kind[Any, Any, Any]
    people: Callable[[Any], Iterable[Person]]
    errands: Callable[[Any], Iterable[Errand]]


def _nomic_people(game: Game) -> Iterator[Person]:
    if game.id and not game.ending:
        yield from (player.person for player in game.players.values() if player.bound)
        yield from game.officers.values()
        yield from (errand.person for errand in _nomic_errands(game))


def _nomic_errands(game: Game) -> Iterator[Errand]:
    if not game.id or game.ending:
        return
    if not game.started:
        yield Errand(game.admin, "start the game once everyone has joined.")
    yield from (Errand(person, f"{need.what}.") for need in need_views(game) for person in need.people)
    yield from (Errand(person, "accept or decline your invitation.") for person in game.invited)
    for offer in game.offers:
        yield Errand(offer.approver, f"approve or refuse “{offer.label}” for {game.name(offer.player)}.")


def _andys_people(state: State) -> list[Person]:
    table = state.table
    if not table or table.phase == "over":
        return []
    return [seat.person for seat in table.seats if seat.id in table.present]


def _andys_errands(state: State) -> list[Errand]:
    if not state.table:
        return []
    table = view(state)
    return [Errand(table.seat(player).person, errand(table)) for player in table.awaited]


READERS = {
    NOMIC.kind: Reader("Nomic", NOMIC, _nomic_people, _nomic_errands),
    ANDYS.kind: Reader("Andy's Dice", ANDYS, _andys_people, _andys_errands),
}
