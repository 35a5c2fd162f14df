"""Dice, colours, names and buttons, as every card of the game draws them."""

from collections.abc import Iterable
from itertools import groupby

from cards.dice import anchor_note
from cards.elements import Element, button, call, opener, runs, text
from engine.andys.commands import Move
from engine.andys.views import SeatView, TableView
from engine.words import count

_SWATCHES = {
    "red": "🔴",
    "blue": "🔵",
    "green": "🟢",
    "yellow": "🟡",
    "purple": "🟣",
    "orange": "🟠",
    "black": "⚫",
    "white": "⚪",
    "brown": "🟤",
    "pink": "🌸",
    "cyan": "💠",
    "lime": "🍏",
}


def game_name(view: TableView) -> str:
    return "Weighted Andy's Dice" if view.topic else "Andy's Dice"


def die(face: int) -> str:
    return "⚀⚁⚂⚃⚄⚅"[face - 1]


def dice(number: int) -> str:
    return count(number, "die", "dice")


def drawn(faces: Iterable[int], lit: int = 0) -> list[Element]:
    """Dice, with those that show the face `lit` picked out."""
    return [
        run
        for is_lit, group in groupby(faces, lambda face: face == lit)
        for run in runs("".join(map(die, group)), size="ExtraLarge", color="Accent" if is_lit else "Default")
    ]


def spelt(faces: Iterable[int]) -> str:
    """Pips are small on a phone and mean nothing to a screen reader, so numbers go with them."""
    return ", ".join(map(str, faces))


def caption(*facts: str) -> Element:
    """Small print that hugs the line above it."""
    return text(" · ".join(filter(None, facts)), spacing="None", size="Small", isSubtle=True)


def proof_note(view: TableView) -> list[Element]:
    """What `pickaxe verify` asks a player to compare with the channel."""
    last = view.ledger.receipt
    return [anchor_note(view.ledger), *([caption(f"Last receipt: {last}")] if last else [])]


def record_button(view: TableView, label: str) -> Element:
    return opener(label, "record.link", kind="andys", game=view.number)


def swatch(colour: str) -> str:
    return f"{_SWATCHES[colour]} {colour.title()}"


def badge(seat: SeatView) -> str:
    return f"{_SWATCHES[seat.colour]} {seat.person.name}" if seat.colour else seat.person.name


def move_button(
    view: TableView, kind: type[Move], label: str, verb: str, **data: str | int
) -> Element | None:
    """A button for this table, if the viewer may make that kind of move."""
    return table_button(view, label, verb, **data) if kind in view.moves else None


def table_button(view: TableView, label: str, verb: str, **data: str | int) -> Element:
    return button(label, f"andy.{verb}", table=view.number, **data)


def unfolding(label: str, *body: Element) -> Element:
    """A button that opens more of the card, with no trip to the bot."""
    inner = {"type": "AdaptiveCard", "version": "1.5", "body": [*body]}
    return {"type": "Action.ShowCard", "title": label, "card": inner}


def summons(view: TableView) -> Element:
    """Mentions whoever must act, and says what for."""
    return call([view.seat(player).person for player in view.awaited], errand(view))


def errand(view: TableView) -> str:
    if view.case:
        return "Judgment is yours."
    if view.phase == "gathering":
        step = "call for sitches" if view.topic else "start the high roll"
        return f"{step} once everyone has joined."
    if view.phase == "seating":
        return "pick a colour."
    if view.phase == "bidding":
        if not view.recent_bids:
            return "open the bidding."
        return "raise or call Andy." if view.raises else "no bid can beat that: call Andy."
    sitches = [seat.sitch for seat in view.seats if seat.sitch]
    if len(sitches) < len(view.seats):
        return "declare a sitch, and give each of the others a buyte or a nut."
    if any(len(sitch.buytes + sitch.nuts) < len(view.seats) - 1 for sitch in sitches):
        return "give each sitch a buyte or a nut."
    return "the sitches are weighed. Start the high roll."
