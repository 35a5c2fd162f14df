"""Reads a card as a client does: its words, its mentions and what a button opens."""

import re
from collections.abc import Iterator
from typing import Any

from cards.elements import Card, Element

CHILDREN = ("body", "items", "columns", "rows", "cells", "actions", "card")
_AT_TAG = re.compile(r"</?at>")


def elements_of(node: Element) -> Iterator[Element]:
    """Everything on a card, in reading order."""
    yield node
    for key in CHILDREN:
        children = node.get(key, [])
        for child in children if isinstance(children, list) else [children]:
            yield from elements_of(child)


def words_of(card: Card) -> str:
    """A line for each block of text. Buttons are left out."""
    return "\n".join(filter(None, map(_line, elements_of(card))))


def mentioned_ids(holder: dict[str, Any]) -> list[str]:
    entities = holder.get("entities") or ()
    return [e["mentioned"]["id"] for e in entities if e.get("type") == "mention" and "mentioned" in e]


def opens_dialog(action: Element) -> bool:
    match action:
        case {"data": {"msteams": {"type": "task/fetch"}}}:
            return True
    return False


def _line(element: Element) -> str:
    match element.get("type"):
        case "TextBlock":
            return _AT_TAG.sub("", element["text"])
        case "RichTextBlock":
            return "".join(run if isinstance(run, str) else run["text"] for run in element["inlines"])
        case "CodeBlock":
            return _line(element["fallback"])
        case "Chart.Line":
            return str(element["title"])
        case "FactSet":
            return "\n".join(f"{fact['title']} {fact['value']}" for fact in element["facts"])
    return str(element.get("label", ""))
