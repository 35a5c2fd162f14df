"""The high roll, its ties, and the picking of colours."""

from itertools import groupby

from engine.andys import commands as c
from engine.andys import events as e
from engine.andys.bidding import deal_or_finish
from engine.andys.draft import Draft
from engine.andys.judgment import judges, verdict
from engine.andys.legal import SITCHES_FIRST, by_host, during, enough, in_lobby, makes, needs, no_case, seated
from engine.andys.state import COLOURS, FEWEST_PLAYERS, Table
from engine.andys.weighting import starting_dice
from engine.basics import Refused
from engine.dice import Ask, Spec
from engine.words import listed


def _sitches_in(table: Table, _: str) -> str:
    if table.topic and table.phase == "gathering":
        return SITCHES_FIRST
    missing = [seat.person.name for seat in table.seats if table.topic and not seat.sitch]
    return f"every dog needs a sitch first. Waiting for {listed(missing)}." if missing else ""


@makes(c.HighRoll, in_lobby, by_host, enough, no_case, _sitches_in)
def high_roll(draft: Draft, _: c.HighRoll) -> None:
    table = draft.table
    draft.emit(e.SeatingBegan({seat.id: starting_dice(table, seat) for seat in table.seats}))
    _roll(draft, tuple(table.present))


@makes(c.RollOff, during("seating"), by_host, needs(lambda table: table.case, "no tie is waiting."))
def roll_off(draft: Draft, _: c.RollOff) -> None:
    case = draft.table.case
    assert case
    draft.emit(e.CaseDropped())
    _roll(draft, case.parties)


def picker(table: Table) -> str:
    return next((seat.id for seat in table.seats if not seat.colour), "")


def free_colours(table: Table) -> list[str]:
    taken = {seat.colour for seat in table.seats}
    return [colour for colour in COLOURS if colour not in taken]


def _picking(table: Table, player: str) -> str:
    return "" if player == picker(table) else f"it is {table.name(picker(table))}'s pick."


@makes(c.PickColour, during("seating"), seated, no_case, _picking)
def pick_colour(draft: Draft, move: c.PickColour) -> None:
    free = free_colours(draft.table)
    if move.colour not in free:
        raise Refused(f"pick a colour that is free: {listed(free, 'or')}.")
    draft.emit(e.ColourTaken(draft.player, move.colour))


@makes(c.Deal, during("seating"), by_host)
def hurry(draft: Draft, _: c.Deal) -> None:
    """Rolls off every tie and hands out the colours that nobody picked."""
    if draft.table.case:
        roll_off(draft, c.RollOff())
    while tied := _first_tie(draft.table):
        _roll(draft, tied)
    while player := picker(draft.table):
        draft.emit(e.ColourTaken(player, free_colours(draft.table)[0]))


def settle(draft: Draft) -> None:
    """Goes on until somebody has to act, dealing once every seat has its colour."""
    if len(draft.table.seats) < FEWEST_PLAYERS:
        draft.emit(e.TableClosed())
        return
    if draft.table.case:
        _settle_case(draft)
    while not draft.table.case and (tied := _first_tie(draft.table)):
        if draft.table.rules.ties == "judgment" and judges(draft.table, tied):
            draft.emit(e.CaseOpened(draft.table.numbered + 1, tied))
        else:
            _roll(draft, tied)
    if not picker(draft.table):
        deal_or_finish(draft, 1)


def _settle_case(draft: Draft) -> None:
    table, case = draft.table, draft.table.case
    assert case
    if not set(case.parties) <= set(table.present):
        draft.emit(e.CaseDropped())
    elif first := verdict(table, case):
        draft.emit(e.TieJudged(first, tuple(party for party in case.parties if party != first)))
    elif first is not None:
        roll_off(draft, c.RollOff())


def _first_tie(table: Table) -> tuple[str, ...]:
    groups = (tuple(seat.id for seat in same) for _, same in groupby(table.seats, lambda seat: seat.rank))
    return next((group for group in groups if len(group) > 1), ())


def _roll(draft: Draft, players: tuple[str, ...]) -> None:
    for player in players:
        earlier = len(draft.table.seat(player).rolls)
        ask = Ask(player, "seat", f"roll-off {earlier}" if earlier else "high roll", Spec(1, 6))
        draft.emit(*draft.dice.roll(draft.table.ledger, ask))
