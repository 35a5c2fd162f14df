"""The world, a player's hand, and the list of every action."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, cycle, groupby, product
from string import ascii_uppercase
from typing import NamedTuple

from cards import elements as ui
from cards.elements import Card, Element
from cards.nomic.shared import action_button, book, move
from engine.nomic.views.moves import Moves
from engine.nomic.views.world import THE_GAME, THE_PLAYERS, Entry, HandView, MapView, Place, WorldView
from engine.words import clipped, listed

_BLOCK = 8  # squares each way, which is what a phone fits
_COLOURS = ("accent", "good", "attention", "warning")
_LONGEST_ENTRY = 1_000
_MOST_PAGES_LISTED = 60
_FIRST = (THE_GAME, THE_PLAYERS)
_FEWEST_GATHERED, _MOST_GATHERED = 4, 40


class Block(NamedTuple):
    """What is never cut by the end of a page. A run of blocks shows its heading once on each page."""

    heading: str
    body: list[Element]


def world_card(view: WorldView, page: int) -> Card:
    """The players come first, since a large map can take many pages."""
    places = {each.name: len(each.places) + sum(map(bool, chain(*each.rows))) for each in view.maps}
    sections = [
        [
            Block(heading, [_entry(each)])
            for each in (own if heading in _FIRST else _gathered(own, places.get(heading)))
        ]
        for heading, own in view.sections
    ]
    maps = [[*(_grid(each) if each.rows else _paths(each))] for each in view.maps]
    first = sum(heading in _FIRST for heading, _ in view.sections[:2])
    blocks = [block for part in (*sections[:first], *maps, *sections[first:]) for block in part]
    unbuilt = "No rule has built anything yet. The templates can add things, offices and maps."
    nothing = "Nothing has been made yet." if view.moves.has_world else unbuilt
    return _paged("The world", "world", blocks, nothing, page, view.moves)


def actions_card(moves: Moves, page: int) -> Card:
    """Grouped by their first tag."""
    groups: dict[str, list[Element]] = {}
    untagged = "Others" if any(action.tag for action in moves.actions) else "Open to you"
    for action in sorted(moves.actions, key=lambda each: (not each.tag, each.tag, _in_order(each.label))):
        button = action_button(moves, action, redrawn=False)
        groups.setdefault(action.tag.capitalize() or untagged, []).append(button)
    blocks = [
        Block(name, [row | {"spacing": "Small"}]) for name, own in groups.items() for row in ui.buttons(*own)
    ]
    blocks += [
        Block(
            "Not open to you now", [ui.labelled(f"{action.label} (rule {action.rule}):", clipped(why, 300))]
        )
        for action, why in moves.barred
    ]
    return _paged("Actions", "actions", blocks, "No action is open to you now.", page, moves)


@ui.fitted(300)
def hand_card(longest: int, hands: Sequence[tuple[str, HandView]], *, in_place: bool) -> Card:
    """Each hand comes with its game's name. Buttons work only in the game's own channel."""

    def drawn(name: str, view: HandView) -> Iterator[Element]:
        yield from [ui.heading(name)] * bool(name)
        lines = [f"{name}: {', '.join(facts)}" if facts else name for name, facts in view.held]
        yield ui.text(clipped("\n".join(lines), 60 * longest) or "You hold nothing secret.")
        plays = view.plays[: ui.MOST_BUTTONS_IN_A_ROW] if in_place else ()
        yield from ui.buttons(*(action_button(view.moves, action) for action in plays))
        yield from [ui.heading("Your sealed orders")] * bool(view.orders)
        for key, what in view.orders[: longest // 10]:
            yield ui.text(clipped(what if in_place else f"{what} ({key})", longest))
            yield from ui.buttons(move(view.moves, "Take back", "take_back", order=key) if in_place else None)
        if view.orders and not in_place:
            yield ui.aside(f"To withdraw one, say “take back {view.orders[0][0]}” in the game's channel.")
        yield from [ui.heading("Told to you alone")] * bool(view.told)
        yield from (ui.text(clipped(words, 2 * longest)) for words in view.told)

    none = None if hands else ui.text("You are in no Nomic whose rules keep secrets.")
    body = [element for name, view in hands for element in drawn(name, view)]
    return ui.titled("Your hand", ui.aside("Only you can see this."), none, body)


def in_private_card(words: str, button: Element) -> Card:
    return ui.card(ui.text(words), ui.buttons(button), summary=words)


def _paged(name: str, verb: str, blocks: list[Block], nothing: str, page: int, moves: Moves) -> Card:
    pages = ui.pages(blocks, lambda block: block)
    page = max(1, min(page, len(pages)))
    body = [
        element
        for heading, run in groupby(pages[page - 1], lambda block: block.heading)
        for element in (ui.heading(heading), *(each for block in run for each in block.body))
    ]
    earlier = book(moves, "Previous", verb, page=page - 1) if page > 1 else None
    later = book(moves, "Next", verb, page=page + 1) if page < len(pages) else None
    return ui.titled(
        f"{name} ({page} of {len(pages)})" if pages[1:] else name,
        body or ui.text(nothing),
        ui.buttons(earlier, later),
        [_contents(pages, page), *ui.buttons(move(moves, "Go", verb))] if pages[2:] else None,
    )


def _contents(pages: list[list[Block]], page: int) -> Element:
    """The pages around this one, by their headings. Its id is not that of any button's data."""
    first = max(1, min(page - _MOST_PAGES_LISTED // 2, len(pages) - _MOST_PAGES_LISTED + 1))
    titles = {
        str(number): clipped(f"{number}. {' · '.join(dict.fromkeys(each.heading for each in blocks))}", 60)
        for number, blocks in enumerate(pages[first - 1 :][:_MOST_PAGES_LISTED], first)
    }
    return ui.choice_input("turn_to", "Page", titles, value=str(page))


def _in_order(label: str) -> str:
    """So that 9 comes before 10."""
    return re.sub("[0-9]+", lambda number: number[0].zfill(9), label.casefold())


def _gathered(entries: Sequence[Entry], places: int | None) -> Iterator[Entry]:
    """Many things of which the same is true, as most of a map's squares are, share a line."""
    alike: dict[tuple[str, ...], list[str]] = {}
    for name, facts in entries:
        alike.setdefault(tuple(facts), []).append(name)
    usual = max(alike, key=lambda same: len(alike[same]))
    # The map has the names, if these are all of its places.
    others = alike.pop(usual) if len(entries) == places and len(alike[usual]) >= _FEWEST_GATHERED else []
    for same, names in alike.items():
        step = _MOST_GATHERED if len(names) >= _FEWEST_GATHERED else 1
        yield from (Entry(", ".join(names[n : n + step]), [*same]) for n in range(0, len(names), step))
    if others:
        yield Entry(f"Each of the {'other ' * bool(alike)}{len(others):,}", [*usual])


def _entry(entry: Entry) -> Element:
    return ui.labelled(f"{entry.name}:", clipped(" · ".join(entry.facts), _LONGEST_ENTRY))


def _paths(view: MapView) -> Iterator[Block]:
    beside: list[list[str]] = [[] for _ in view.places]
    for one, other in view.paths:
        beside[one].append(view.places[other].name)
        beside[other].append(view.places[one].name)
    for place, others in zip(view.places, beside, strict=True):
        line = ui.rich(
            ui.runs(place.name, weight="Bolder"),
            ui.runs(f" ({place.owner}'s)" if place.owner else ""),
            ui.runs(f" ↔ {clipped(', '.join(others), 400)}" if others else ""),
            ui.faint(f" ● {clipped(listed(place.visitors), 200)}" if place.visitors else ""),
            spacing="Small",
        )
        yield Block(f"Map of the {view.name.lower()}", [line])


def _grid(view: MapView) -> Iterator[Block]:
    marks = marks_of([place for row in view.rows for place in row if place])
    pieces = [*product(_spans(len(view.rows)), _spans(len(view.rows[0])))]
    for rows, columns in pieces:
        corners = (
            f"{ascii_uppercase[columns[0]]}{rows[0] + 1} to {ascii_uppercase[columns[-1]]}{rows[-1] + 1}"
        )
        places = [place for row in rows for column in columns if (place := view.rows[row][column])]
        key = [*dict.fromkeys(f"{marks[each.owner]} is {each.owner}" for each in places if each.owner)]
        key += [f"● {each.name}: {listed(each.visitors)}" for each in places if each.visitors]
        yield Block(
            f"Map of the {view.name.lower()}" + f", {corners}" * (len(pieces) > 1),
            [_table(view, rows, columns, marks), *[ui.aside(clipped(" · ".join(key), 2_000))] * bool(key)],
        )


def _spans(length: int) -> list[range]:
    """As few as will fit a phone, and of about one size."""
    pieces = -(-length // _BLOCK)
    return [range(length * n // pieces, length * (n + 1) // pieces) for n in range(pieces)]


def _table(view: MapView, rows: range, columns: range, marks: dict[str, str]) -> Element:
    colours = dict(zip(marks, cycle(_COLOURS)))

    def cell(words: str, style: str = "", **look: str | bool) -> Element:
        inside = ui.rich(ui.runs(words, size="Small", **look), horizontalAlignment="Center")
        return {"type": "TableCell", "items": [inside]} | ({"style": style} if style else {})

    def edge(words: str) -> Element:
        return cell(words, isSubtle=True)

    def square(place: Place | None) -> Element:
        if not place:
            return edge("×")
        words = marks.get(place.owner, "") + "●" * bool(place.visitors)
        return cell(words, colours.get(place.owner, "emphasis"), weight="Bolder")

    lines = [[edge(""), *(edge(ascii_uppercase[column]) for column in columns)]]
    lines += [[edge(str(row + 1)), *(square(view.rows[row][column]) for column in columns)] for row in rows]
    return {
        "type": "Table",
        "firstRowAsHeader": False,
        "columns": [{"width": 1}] * len(lines[0]),
        "rows": [{"type": "TableRow", "cells": cells} for cells in lines],
    }


def marks_of(places: Sequence[Place]) -> dict[str, str]:
    """A short mark for each owner: their initial, numbered if several share it."""
    marks: dict[str, str] = {}
    taken: dict[str, int] = {}
    for owner in sorted({place.owner for place in places if place.owner}):
        initial = next((letter.upper() for letter in owner if letter.isalnum()), "?")
        taken[initial] = taken.get(initial, 0) + 1
        marks[owner] = initial + (str(taken[initial]) if taken[initial] > 1 else "")
    return marks
