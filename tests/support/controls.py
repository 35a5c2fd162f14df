"""What a card offers its reader: buttons, inputs and a refresh."""

from bot.demo.reading import elements_of
from cards.elements import Card, Element


def buttons_of(card: Card) -> list[Element]:
    return [element for element in elements_of(card) if element.get("type", "").startswith("Action.")]


def inputs_of(card: Card) -> dict[str, Element]:
    return {e["id"]: e for e in elements_of(card) if e.get("type", "").startswith("Input.")}


def refreshes_for(card: Card, chat_id: str) -> bool:
    return chat_id in card.get("refresh", {}).get("userIds", ())
