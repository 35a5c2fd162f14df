"""How a move is declared, with the checks of who may make it now.

`decide` enforces the checks, and the buttons are drawn from them.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from engine.andys.commands import Move
from engine.andys.draft import Draft
from engine.andys.state import FEWEST_PLAYERS, Phase, Table

M = TypeVar("M", bound=Move)
Check = Callable[[Table, str], str]  # why this player may not; empty if they may
Handler = Callable[[Draft, M], None]

MOVES: dict[type[Move], tuple[tuple[Check, ...], Handler[Any]]] = {}

_NOT_NOW: dict[Phase, str] = {
    "gathering": "not now: the table is still gathering dogs. The high roll comes first: “andy start”.",
    "declaring": "not now: sitches are being declared. The high roll comes next: “andy start”.",
    "seating": "not now: the high roll is done, and colours are being picked. “andy deal” skips that.",
    "bidding": "not now: the dice have been dealt.",
    "over": "that match is over. “andy new” opens another table.",
}
SITCHES_FIRST = "the host has yet to call for sitches, with “andy sitches”."


def makes(kind: type[M], *checks: Check) -> Callable[[Handler[M]], Handler[M]]:
    """Declares the handler of a kind of move. The first check that objects is the refusal."""

    def declare(handler: Handler[M]) -> Handler[M]:
        MOVES[kind] = checks, handler
        return handler

    return declare


def needs(holds: Callable[[Table], object], otherwise: str) -> Check:
    return lambda table, _: "" if holds(table) else otherwise


def during(*phases: Phase) -> Check:
    def check(table: Table, _: str) -> str:
        if table.phase in phases:
            return ""
        return SITCHES_FIRST if table.topic and table.phase == "gathering" else _NOT_NOW[table.phase]

    return check


def seated(table: Table, player: str) -> str:
    return "" if player in table.present else "you are not at this table."


def by_host(table: Table, player: str) -> str:
    return "" if player == table.host else f"only the host, {table.name(table.host)}, can do that."


running = during("gathering", "declaring", "seating", "bidding")
in_lobby = during("gathering", "declaring")
no_case = needs(lambda table: not table.case, "Judgment has a question to settle first.")
enough = needs(
    lambda table: len(table.seats) >= FEWEST_PLAYERS, "it takes two: another dog has to join first."
)
