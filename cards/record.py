"""Cards that publish the record: its link, the Scribe's dialog, and the rulebook or digest as posts."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import NamedTuple

from cards import elements as ui
from cards.elements import Card, Element
from cards.splitting import split
from engine.words import clipped, count

LONGEST_NOTE = 2_000

_LARGEST_PIECE = 20_000
_LONGEST_LABEL = 120
_MOST_CHANNELS = 200


class Passage(NamedTuple):
    """A label and its words. With no words, the label is a heading."""

    label: str
    words: str | None = None


def link_card(url: str, lasts: str, *, private: bool, roll: str = "", kind: str = "nomic") -> Card:
    about = "The rulebook and its history, every proposal and ballot, the scores, the log and the dice."
    if kind == "andys":
        about = "The seats, every bid, the cups that were shown and the dice."
    subject = "Only you can see this link. It" if private else "This link"
    own_link = None if private else ui.button("Get a private link", "record.link")
    return ui.card(
        ui.title(f"Check roll {roll}" if roll else "The record"),
        ui.text("The record page works out every roll again, in your own browser." if roll else about),
        ui.buttons(ui.link("Open the record", url), own_link),
        ui.aside(f"{subject} works for {lasts}, for anyone who has it."),
        summary="A link to the record",
    )


def share_card(channels: Mapping[str, str], here: str) -> Card:
    nearest_first = sorted(channels, key=lambda channel: channel != here)[:_MOST_CHANNELS]
    kinds = {"digest": "A digest of what that channel has not seen", "rules": "The rulebook"}
    places = {key: clipped(channels[key], 50) for key in nearest_first}
    return ui.card(
        ui.title("Post to a channel"),
        ui.choice_input("what", "What", kinds),
        ui.choice_input("channel", "Where", places, value=here),
        ui.text_input("note", "A note of your own (optional)", limit=LONGEST_NOTE, tall=True),
        ui.buttons(ui.button("Preview", "record.preview")),
        summary="Post the rulebook or a digest",
    )


def preview_card(headline: str, passages: Iterable[Passage], what: str, channel: str, note: str) -> Card:
    pieces = (piece for passage in passages for piece in _pieces(passage))
    first, *rest = ui.pages(pieces, lambda piece: piece)
    return ui.card(
        ui.aside("Preview. Nothing has been posted yet."),
        ui.title(headline),
        ui.box(*first),
        ui.aside(f"And {count(len(rest), 'more card')}.") if rest else None,
        ui.buttons(ui.button("Post", "record.post", what=what, channel=channel, note=note)),
        summary=f"Preview: {headline}",
    )


def bulletin(headline: str, passages: Iterable[Passage]) -> list[Card]:
    """As many cards as it takes. Nothing is cut short."""
    parts = ui.pages((piece for passage in passages for piece in _pieces(passage)), lambda piece: piece)
    return [
        ui.titled(headline + of, body)
        for number, body in enumerate(parts, 1)
        for of in [f" ({number} of {len(parts)})" if len(parts) > 1 else ""]
    ]


def _pieces(passage: Passage) -> list[Element]:
    label = clipped(passage.label, _LONGEST_LABEL)
    if passage.words is None:
        return [ui.heading(label)]
    draw = partial(ui.labelled, label) if label else ui.text
    first, *rest = split(passage.words, lambda piece: ui.size(draw(piece)) <= _LARGEST_PIECE, gaps=" ")
    return [draw(first), *map(ui.text, rest)]
