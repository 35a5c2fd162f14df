"""All that one viewer may know of a table. Cards and the export see nothing else."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from engine.andys import bidding, seating, weighting
from engine.andys import state as s
from engine.andys.bidding import spoken
from engine.andys.commands import Move
from engine.andys.decide import legal_moves
from engine.andys.judgment import ALLOW, REJECT, judges
from engine.andys.reminders import MOST_REMINDERS, awaited
from engine.andys.state import FACES, MOST_PLAYERS, Case, Parameter, State, Table, Wins
from engine.andys.weighting import LONGEST_TEXT, SEPTUM
from engine.basics import Person
from engine.words import clipped

# Limits and public facts, which cards take from here as they are.
__all__ = ["ALLOW", "FACES", "LONGEST_TEXT", "MOST_PLAYERS", "MOST_REMINDERS", "REJECT", "SEPTUM"]
__all__ += ["Case", "Parameter", "Wins", "spoken"]

_LONGEST_NAME = 40


class SeatView(s.PublicSeat, frozen=True, kw_only=True):
    """Before the high roll, `dice` are those that they would start with."""

    judged: bool  # Judgment settled a tie of theirs
    challengeable: bool
    commitment: str


class CupView(Struct, frozen=True):
    player: str
    commitment: str
    counted: bool
    faces: tuple[int, ...] = ()  # these two stay empty unless the cup was revealed
    key: str = ""


class ShowdownView(s.PublicShowdown, frozen=True, kw_only=True):
    found: int
    cups: tuple[CupView, ...]  # from the caller leftwards


class Own(Struct, frozen=True):
    """What is for this viewer's eyes only."""

    cup: tuple[int, ...]
    hidden_cup: tuple[int, ...]  # from the last Andy call, if it was not revealed
    recount_cost: int


class TableView(s.PublicTable, frozen=True, kw_only=True):
    seats: tuple[SeatView, ...]
    carried: tuple[int, ...]
    judges: tuple[str, ...]
    free_colours: tuple[str, ...]
    raises: tuple[tuple[int, int], ...]
    showdown: ShowdownView | None
    tally: tuple[Wins, ...]
    awaited: tuple[str, ...]
    moves: frozenset[type[Move]]  # the viewer's; in the shared view, anybody's
    viewer: str  # empty in the shared view
    own: Own | None
    receipt: str  # of the seal. The shared card gets its own as it is sent

    def seat(self, player: str) -> SeatView:
        return next(seat for seat in self.seats if seat.id == player)

    def name(self, player: str) -> str:
        return self.seat(player).person.name

    @property
    def dice_in_play(self) -> int:
        return sum(seat.dice for seat in self.seats)


def view(state: State, viewer: str = "") -> TableView:
    table = state.table
    assert table
    # The shared card serves every player and any passer-by.
    actors = [viewer] if viewer else [*table.present, ""]
    undecided = table.phase == "gathering"
    return TableView(
        **_fields(s.PublicTable, table),
        seats=tuple(_seat(table, seat, actors) for seat in table.seats),
        carried=tuple(p.number for p in table.parameters if not undecided or weighting.carried(table, p)),
        judges=tuple(judges(table, table.case.parties)) if table.case else (),
        free_colours=tuple(seating.free_colours(table)),
        raises=tuple(bidding.lowest_raises(table)),
        showdown=showdown_view(table),
        tally=tally_view(state),
        awaited=tuple(awaited(table)),
        moves=frozenset(move for actor in actors for move in legal_moves(table, actor)),
        viewer=viewer,
        own=_own(table, viewer) if viewer in table.present else None,
        receipt=state.seal.receipt if viewer else "",
    )


def tally_view(state: State) -> tuple[Wins, ...]:
    return tuple(Wins(_short(wins.person), wins.count) for wins in state.tally)


def showdown_view(table: Table) -> ShowdownView | None:
    last = table.showdown
    if last is None:
        return None
    order = [seat.id for seat in table.seats if seat.id in last.cups]
    start = order.index(last.caller)
    cups = []
    for player in order[start:] + order[:start]:
        cup = last.cups[player]
        sealed = CupView(player, cup.commitment, player in last.counted)
        revealed = player in last.counted + last.volunteered
        cups.append(replace(sealed, faces=cup.faces, key=cup.key) if revealed else sealed)
    return ShowdownView(**_fields(s.PublicShowdown, last), found=bidding.tally(last), cups=tuple(cups))


def _seat(table: Table, seat: s.Seat, actors: list[str]) -> SeatView:
    weighing = table.phase in ("gathering", "declaring")
    challengers = (actor for actor in actors if weighing and actor in table.present)
    dice = weighting.starting_dice(table, seat) if weighing else seat.dice
    return SeatView(
        **_fields(s.PublicSeat, replace(seat, person=_short(seat.person), dice=dice)),
        judged=seat.rank != seat.rolls,
        challengeable=any(not weighting.why_unchallengeable(table, who, seat.id) for who in challengers),
        commitment=table.cups[seat.id].commitment if seat.id in table.cups else "",
    )


def _own(table: Table, viewer: str) -> Own:
    last = table.showdown
    hidden = last.cups.get(viewer) if last and viewer not in last.counted + last.volunteered else None
    cup = table.cups[viewer].faces if viewer in table.cups else ()
    cost = bidding.recount_cost(table, viewer) if last else 0
    return Own(cup=cup, hidden_cup=hidden.faces if hidden else (), recount_cost=cost)


def _fields(public: type[Struct], whole: Struct) -> dict[str, Any]:
    return {name: getattr(whole, name) for name in public.__struct_fields__}


def _short(person: Person) -> Person:
    return replace(person, name=clipped(" ".join(person.name.split()), _LONGEST_NAME))
