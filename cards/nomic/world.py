"""The world, a player's hand, and the list of every action."""

from collections.abc import Iterator, Sequence
from string import ascii_uppercase

from cards import elements as ui
from cards.elements import Card, Element
from cards.nomic.shared import action_button, book, move
from engine.nomic.views.moves import ActionView, Moves
from engine.nomic.views.world import Entry, HandView, MapView, Place, WorldView
from engine.words import clipped, listed

_BLOCK = 8  # squares each way, which is what a phone fits
_COLOURS = ("accent", "good", "attention", "warning")
_LONGEST_ENTRY = 1_000

Block = list[Element]


def world_card(view: WorldView, page: int) -> Card:
    blocks = [block for each in view.maps for block in (_grid(each) if each.rows else _paths(each))]
    for heading, (first, *others) in view.sections:
        blocks += [[ui.heading(heading), _entry(first)], *([_entry(each)] for each in others)]
    nothing = [ui.text("No rule has built anything yet. The templates can add things, offices and maps.")]
    return _paged("The world", "world", blocks or [nothing], page, view.moves)


def actions_card(moves: Moves, page: int) -> Card:
    """Grouped by their first tag, or else by their rule."""
    groups: dict[str, list[ActionView]] = {}
    for action in sorted(
        moves.actions, key=lambda action: (not action.tag, action.tag, action.label.casefold())
    ):
        groups.setdefault(action.tag.capitalize() or "Open to you", []).append(action)
    blocks = [
        [ui.heading(name)] * (not start) + row
        for name, own in groups.items()
        for start in range(0, len(own), ui.MOST_BUTTONS_IN_A_ROW)
        for row in [ui.buttons(*(action_button(moves, each, redrawn=False) for each in own[start:][:6]))]
    ]
    for place, (action, why) in enumerate(moves.barred):
        line = ui.labelled(f"{action.label} (rule {action.rule}):", clipped(why, 300))
        blocks.append([line] if place else [ui.heading("Not yet"), line])
    return _paged("Actions", "actions", blocks or [[ui.text("No action is open to you now.")]], page, moves)


@ui.fitted(300)
def hand_card(longest: int, hands: Sequence[tuple[str, HandView]], *, in_place: bool) -> Card:
    """Each hand comes with its game's name. Buttons work only in the game's own channel."""

    def drawn(name: str, view: HandView) -> Iterator[Element]:
        yield from [ui.heading(name)] * bool(name)
        lines = [f"{name}: {', '.join(facts)}" if facts else name for name, facts in view.held]
        yield ui.text(clipped("\n".join(lines), 60 * longest) or "You hold nothing secret.")
        yield from [ui.heading("Your sealed orders")] * bool(view.orders)
        for key, what in view.orders[: longest // 10]:
            yield ui.text(clipped(what if in_place else f"{what} ({key})", longest))
            yield from ui.buttons(move(view.moves, "Take back", "take_back", order=key) if in_place else None)
        yield from [ui.heading("Told to you alone")] * bool(view.told)
        yield from (ui.text(clipped(words, 2 * longest)) for words in view.told)

    none = None if hands else ui.text("You are in no Nomic whose rules keep secrets.")
    body = [element for name, view in hands for element in drawn(name, view)]
    return ui.titled("Your hand", ui.aside("Only you can see this."), none, body)


def in_private_card(words: str, button: Element) -> Card:
    return ui.card(ui.text(words), ui.buttons(button), summary=words)


def _paged(name: str, verb: str, blocks: list[Block], page: int, moves: Moves) -> Card:
    pages = ui.pages(blocks, lambda block: block)
    page = max(1, min(page, len(pages)))
    earlier = book(moves, "Previous", verb, page=page - 1) if page > 1 else None
    later = book(moves, "Next", verb, page=page + 1) if page < len(pages) else None
    return ui.titled(
        f"{name} ({page} of {len(pages)})" if pages[1:] else name,
        *pages[page - 1],
        ui.buttons(earlier, later),
    )


def _entry(entry: Entry) -> Element:
    return ui.labelled(f"{entry.name}:", clipped(" · ".join(entry.facts), _LONGEST_ENTRY))


def _paths(view: MapView) -> Iterator[Block]:
    beside: list[list[str]] = [[] for _ in view.places]
    for one, other in view.paths:
        beside[one].append(view.places[other].name)
        beside[other].append(view.places[one].name)
    for position, (place, others) in enumerate(zip(view.places, beside, strict=True)):
        here = f" ● {clipped(listed(place.visitors), 200)}" if place.visitors else ""
        line = ui.rich(
            ui.runs(place.name, weight="Bolder"),
            ui.runs(f" ↔ {clipped(', '.join(others), 400)}"),
            ui.faint(here),
        )
        yield [line] if position else [ui.heading(f"Map of the {view.name.lower()}"), line]


def _grid(view: MapView) -> Iterator[Block]:
    marks = marks_of([place for row in view.rows for place in row if place])
    colours = {owner: _COLOURS[number % len(_COLOURS)] for number, owner in enumerate(marks)}

    def cell(words: str, style: str = "default") -> Element:
        inside = ui.rich(ui.runs(words, size="Small"), horizontalAlignment="Center")
        return {"type": "TableCell", "style": style, "items": [inside]}

    def square(place: Place | None) -> Element:
        if not place:
            return cell("×")
        return cell(
            marks.get(place.owner, "") + "●" * bool(place.visitors), colours.get(place.owner, "emphasis")
        )

    for top in range(0, len(view.rows), _BLOCK):
        for left in range(0, len(view.rows[0]), _BLOCK):
            block = [row[left : left + _BLOCK] for row in view.rows[top : top + _BLOCK]]
            rows = [[cell(""), *map(cell, ascii_uppercase[left : left + len(block[0])])]]
            rows += [[cell(str(number)), *map(square, row)] for number, row in enumerate(block, top + 1)]
            places = [place for row in block for place in row if place]
            key = [*dict.fromkeys(f"{marks[each.owner]} is {each.owner}" for each in places if each.owner)]
            key += [f"● {each.name}: {listed(each.visitors)}" for each in places if each.visitors]
            table = {
                "type": "Table",
                "firstRowAsHeader": False,
                "columns": [{"width": 1}] * len(rows[0]),
                "rows": [{"type": "TableRow", "cells": cells} for cells in rows],
            }
            yield [
                ui.heading(f"Map of the {view.name.lower()}"),
                table,
                ui.aside(clipped(" · ".join(key), 2_000)),
            ]


def marks_of(places: Sequence[Place]) -> dict[str, str]:
    """A short mark for each owner: their initial, numbered if several share it."""
    marks: dict[str, str] = {}
    taken: dict[str, int] = {}
    for owner in sorted({place.owner for place in places if place.owner}):
        initial = next((letter.upper() for letter in owner if letter.isalnum()), "?")
        taken[initial] = taken.get(initial, 0) + 1
        marks[owner] = initial + (str(taken[initial]) if taken[initial] > 1 else "")
    return marks
