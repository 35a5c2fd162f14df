"""Weighted Andy's Dice: parameters, sitches, buytes and nuts, and the dice that they earn."""

from engine.andys import commands as c
from engine.andys import events as e
from engine.andys.draft import Draft
from engine.andys.judgment import REJECT, judges, verdict
from engine.andys.legal import by_host, during, enough, makes, needs, no_case, seated
from engine.andys.state import FULL_CUP, Parameter, Seat, Sitch, Table
from engine.basics import Refused, checked_text
from engine.words import plain

SEPTUM = 7  # from this many players, an extra die takes two buytes
MOST_PARAMETERS = 5
LONGEST_TEXT = 80

_weighted = needs(lambda table: table.topic, "that belongs to the weighted game: “andy new weighted TOPIC”.")
_room = needs(
    lambda table: len(table.parameters) < MOST_PARAMETERS,
    f"a table has {MOST_PARAMETERS} parameters at most.",
)


def one_line(text: str, what: str) -> str:
    return checked_text(" ".join(text.split()), what, LONGEST_TEXT)


def dice_for(buytes: int, players: int) -> int:
    return min(FULL_CUP, 1 + buytes // (2 if players >= SEPTUM else 1))


def starting_dice(table: Table, seat: Seat) -> int:
    if not table.topic:
        return FULL_CUP
    return dice_for(len(seat.sitch.buytes) if seat.sitch else 0, len(table.seats))


def carried(table: Table, parameter: Parameter) -> bool:
    return len(parameter.agreed) * 2 > len(table.seats)


@makes(c.ProposeParameter, _weighted, during("gathering"), seated, _room)
def propose_parameter(draft: Draft, move: c.ProposeParameter) -> None:
    table, text = draft.table, one_line(move.text, "the parameter")
    if any(parameter.text.casefold() == text.casefold() for parameter in table.parameters):
        raise Refused("that parameter has already been proposed.")
    draft.emit(e.ParameterProposed(table.parameters_proposed + 1, draft.player, text))


@makes(c.VoteParameter, _weighted, during("gathering"), seated)
def vote_on_parameter(draft: Draft, move: c.VoteParameter) -> None:
    parameter = next((p for p in draft.table.parameters if p.number == move.number), None)
    if parameter is None:
        raise Refused(f"there is no parameter {move.number}.")
    if draft.player in (parameter.agreed if move.agrees else parameter.disagreed):
        raise Refused(f"you already {'agree' if move.agrees else 'disagree'} with that parameter.")
    draft.emit(e.ParameterVoted(move.number, draft.player, move.agrees))


@makes(c.CallSitches, _weighted, during("gathering"), by_host, enough)
def call_sitches(draft: Draft, _: c.CallSitches) -> None:
    table = draft.table
    draft.emit(e.SitchesCalled(tuple(p.number for p in table.parameters if carried(table, p))))


@makes(c.Declare, _weighted, during("declaring"), seated)
def declare(draft: Draft, move: c.Declare) -> None:
    table, text = draft.table, one_line(move.text, "the sitch")
    if (sitch := table.seat(draft.player).sitch) and sitch.text == text:
        raise Refused("that is already your sitch.")
    if plain(text) in map(plain, table.rejected):
        raise Refused("Judgment has rejected that sitch. Declare a different one.")
    draft.emit(e.SitchDeclared(table.numbered + 1, draft.player, text))


@makes(c.React, _weighted, during("declaring"), seated)
def react(draft: Draft, move: c.React) -> None:
    sitches = dict(_find(draft.table, number) for number in (move.sitch, *move.also))
    if draft.player in sitches:
        raise Refused("you can't give your own sitch a buyte or a nut.")
    owed = [
        dog
        for dog, sitch in sitches.items()
        if draft.player not in (sitch.buytes if move.buyte else sitch.nuts)
    ]
    if not owed:
        which = "each of those" if len(sitches) > 1 else "that sitch"
        raise Refused(f"you have already given {which} a {'buyte' if move.buyte else 'nut'}.")
    draft.emit(*(e.Reacted(champion, draft.player, move.buyte) for champion in owed))


def owes_reaction(seat: Seat, player: str) -> bool:
    return bool(seat.sitch and seat.id != player and player not in seat.sitch.buytes + seat.sitch.nuts)


def why_unchallengeable(table: Table, player: str, champion: str) -> str:
    sitch = table.seat(champion).sitch
    if sitch is None:
        return f"{table.name(champion)} has not declared a sitch."
    if champion == player:
        return "you can't challenge your own sitch, but you can declare another."
    if sitch.upheld:
        return "Judgment has already allowed that sitch."
    return "" if judges(table, (champion, player)) else "Judgment needs a third dog at the table."


def _challengeable(table: Table, player: str) -> str:
    reasons = [why_unchallengeable(table, player, seat.id) for seat in table.seats if seat.id != player]
    if all(reasons):
        return reasons[0] if len(reasons) == 1 else "no sitch can be challenged just now."
    return ""


@makes(c.Challenge, _weighted, during("declaring"), seated, no_case, _challengeable)
def challenge(draft: Draft, move: c.Challenge) -> None:
    champion, _ = _find(draft.table, move.sitch)
    if why := why_unchallengeable(draft.table, draft.player, champion):
        raise Refused(why)
    draft.emit(e.CaseOpened(draft.table.numbered + 1, (champion, draft.player), move.sitch))


def settle(draft: Draft) -> None:
    """Drops parameters that nobody backs, and closes a challenge once it is ruled on or moot."""
    table, case = draft.table, draft.table.case
    if table.phase == "gathering":
        draft.emit(*(e.ParameterDropped(p.number) for p in table.parameters if not p.agreed))
    if case is None:
        return
    standing = any(seat.sitch and seat.sitch.number == case.sitch for seat in table.seats)
    if not standing or not set(case.parties) <= set(table.present):
        draft.emit(e.CaseDropped())
    elif (ruling := verdict(table, case)) is not None:
        draft.emit(e.SitchJudged(case.parties[0], allowed=ruling != REJECT))


def _find(table: Table, number: int) -> tuple[str, Sitch]:
    for seat in table.seats:
        if seat.sitch and seat.sitch.number == number:
            return seat.id, seat.sitch
    raise Refused("that sitch is no longer on the table.")
