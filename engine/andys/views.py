"""All that one viewer may know of a table, built field by field. Cards and the export see nothing else."""

from msgspec import Struct
from msgspec.structs import replace

from engine.andys import bidding, seating, weighting
from engine.andys.bidding import spoken
from engine.andys.commands import Move
from engine.andys.judgment import ALLOW, REJECT, judges
from engine.andys.legal import legal_moves
from engine.andys.state import (
    FACES,
    MOST_PLAYERS,
    Bid,
    Case,
    HouseRules,
    Parameter,
    Phase,
    Seat,
    Sitch,
    State,
    Table,
    Wins,
)
from engine.andys.waiting import MOST_REMINDERS, awaited
from engine.andys.weighting import LONGEST_TEXT, SEPTUM
from engine.basics import Person
from engine.dice import Ledger
from engine.words import clipped

# Limits and public facts, which cards take from here as they are.
__all__ = ["ALLOW", "FACES", "LONGEST_TEXT", "MOST_PLAYERS", "MOST_REMINDERS", "REJECT", "SEPTUM"]
__all__ += ["Case", "Parameter", "Wins", "spoken"]

_LONGEST_NAME = 40


class SeatView(Struct, frozen=True):
    person: Person
    dice: int  # before the high roll, the dice that they would start with
    colour: str
    rolls: tuple[int, ...]
    receipts: tuple[str, ...]
    judged: bool  # Judgment settled a tie of theirs
    sitch: Sitch | None
    challengeable: bool
    gone: bool
    commitment: str

    @property
    def id(self) -> str:
        return self.person.id


class CupView(Struct, frozen=True):
    player: str
    commitment: str
    counted: bool
    faces: tuple[int, ...] = ()  # these two stay empty unless the cup was revealed
    key: str = ""


class ShowdownView(Struct, frozen=True):
    round: int
    bid: Bid
    caller: str
    loser: str
    found: int
    cups: tuple[CupView, ...]  # from the caller leftwards
    recounter: str
    recount_cost: int
    fresh: bool


class Own(Struct, frozen=True):
    """What is for this viewer's eyes only."""

    cup: tuple[int, ...]
    hidden_cup: tuple[int, ...]  # from the last Andy call, if it was not revealed
    recount_cost: int


class TableView(Struct, frozen=True, kw_only=True):
    number: int
    phase: Phase
    host: str
    topic: str
    rules: HouseRules
    ledger: Ledger
    seats: tuple[SeatView, ...]
    parameters: tuple[Parameter, ...]
    carried: tuple[int, ...]
    case: Case | None
    judges: tuple[str, ...]
    free_colours: tuple[str, ...]
    round: int
    deal: int
    bids: int
    recent_bids: tuple[Bid, ...]
    raises: tuple[tuple[int, int], ...]
    showdown: ShowdownView | None
    walkout: str
    winner: str
    tally: tuple[Wins, ...]
    awaited: tuple[str, ...]
    posting: int
    wait: int
    reminders: int
    moves: frozenset[type[Move]]  # the viewer's; in the shared view, anybody's
    viewer: str  # empty in the shared view
    own: Own | None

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
        number=table.number,
        phase=table.phase,
        host=table.host,
        topic=table.topic,
        rules=table.rules,
        ledger=table.ledger,
        seats=tuple(_seat(table, seat, actors) for seat in table.seats),
        parameters=table.parameters,
        carried=tuple(p.number for p in table.parameters if not undecided or weighting.carried(table, p)),
        case=table.case,
        judges=tuple(judges(table, table.case.parties)) if table.case else (),
        free_colours=tuple(seating.free_colours(table)),
        round=table.round,
        deal=table.deal,
        bids=table.bids,
        recent_bids=table.recent_bids,
        raises=tuple(bidding.lowest_raises(table)),
        showdown=showdown_view(table),
        walkout=table.walkout,
        winner=table.winner,
        tally=tally_view(state),
        awaited=tuple(awaited(table)),
        posting=table.posting,
        wait=table.wait,
        reminders=table.reminders,
        moves=frozenset(move for actor in actors for move in legal_moves(table, actor)),
        viewer=viewer,
        own=_own(table, viewer) if viewer in table.present else None,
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
    return ShowdownView(
        round=last.round,
        bid=last.bid,
        caller=last.caller,
        loser=last.loser,
        found=bidding.tally(last),
        cups=tuple(cups),
        recounter=last.recounter,
        recount_cost=last.recount_cost,
        fresh=last.fresh,
    )


def _seat(table: Table, seat: Seat, actors: list[str]) -> SeatView:
    weighing = table.phase in ("gathering", "declaring")
    challengers = (actor for actor in actors if weighing and actor in table.present)
    return SeatView(
        person=_short(seat.person),
        dice=weighting.starting_dice(table, seat) if weighing else seat.dice,
        colour=seat.colour,
        rolls=seat.rolls,
        receipts=seat.receipts,
        judged=seat.rank != seat.rolls,
        sitch=seat.sitch,
        challengeable=any(not weighting.why_unchallengeable(table, who, seat.id) for who in challengers),
        gone=seat.gone,
        commitment=table.cups[seat.id].commitment if seat.id in table.cups else "",
    )


def _own(table: Table, viewer: str) -> Own:
    last = table.showdown
    hidden = last.cups.get(viewer) if last and viewer not in last.counted + last.volunteered else None
    return Own(
        cup=table.cups[viewer].faces if viewer in table.cups else (),
        hidden_cup=hidden.faces if hidden else (),
        recount_cost=bidding.recount_cost(table, viewer) if last else 0,
    )


def _short(person: Person) -> Person:
    return replace(person, name=clipped(" ".join(person.name.split()), _LONGEST_NAME))
