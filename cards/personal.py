"""The personal chat's cards: what awaits you, and what became of a file."""

from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from cards import elements as ui
from cards.elements import Card, Element
from engine.words import clipped, count, listed

_MOST_LOBBIES = 25


class GameLine(NamedTuple):
    name: str
    errands: list[str]  # the reader's own
    awaited: list[str]  # the names of all who have one


class Taken(NamedTuple):
    file: str
    holds: str
    to_check: int
    replaces: bool


def status_card(games: Sequence[GameLine]) -> Card:
    waiting = sum(bool(game.errands) for game in games)
    headline = f"You are awaited in {count(waiting, 'game')}" if waiting else "Nothing awaits you"
    shown = ui.pages(sorted(games, key=lambda game: not game.errands), _game, room=36_000)[0]
    left_out = len(games) - len(shown)
    return ui.titled(
        headline,
        [element for game in shown for element in _game(game)],
        ui.aside(f"This card has no room for {count(left_out, 'more game')}.") if left_out else None,
        None if games else ui.text("You are in no game. In a channel, say “new game” or “andy new”."),
    )


def which_lobby_card(lobbies: Mapping[str, str], data: Mapping[str, str]) -> Card:
    choices = {channel: clipped(name, 120) for channel, name in islice(lobbies.items(), _MOST_LOBBIES)}
    return ui.titled(
        "Which game is this for?",
        ui.choice_input("lobby", "Lobby", choices, placeholder="Choose a lobby"),
        ui.buttons(ui.button("Add to its draft", "personal.file", **data)),
    )


def taken_card(files: Sequence[Taken], where: str) -> Card:
    def line(taken: Taken) -> Element:
        replaces = " It replaces what the draft had." if taken.replaces else ""
        to_check = f" It has {count(taken.to_check, 'thing')} to check." if taken.to_check else ""
        return ui.labelled(f"{clipped(taken.file, 80)}:", f"{taken.holds.rstrip('.')}.{replaces}{to_check}")

    return ui.titled(
        "Added to the import draft",
        [line(taken) for taken in files],
        ui.text(f"Nothing is imported yet. In {where}, say “import” to check it and confirm."),
    )


def _game(game: GameLine) -> list[Element]:
    own = [ui.text(clipped(what[:1].upper() + what[1:], 200), color="Accent") for what in game.errands[:12]]
    others = clipped(f"Waiting for {listed(game.awaited)}.", 200) if game.awaited else "Nobody is awaited."
    return [ui.heading(clipped(game.name, 160)), *(own or [ui.aside(others)])]
