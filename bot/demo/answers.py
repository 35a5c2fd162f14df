"""Reads a bot's answer to a click, as strictly as a Teams client does."""

from dataclasses import dataclass, field
from typing import Any, Literal

from bot.demo.limits import ADAPTIVE_CARD, Rejected, attached_card, bare_card
from bot.demo.reading import words_of
from cards.elements import Card


class BotFailed(Exception):
    """Teams would show "Something went wrong", or nothing at all."""


@dataclass(frozen=True)
class Answer:
    """What only the person who clicked gets to see."""

    kind: Literal["nothing", "toast", "view", "dialog"] = "nothing"
    text: str = ""  # the toast, or the words on the card
    card: Card | None = field(default=None, repr=False)
    title: str = ""


def execute_answer(body: Any) -> Answer:
    match body:
        case {"statusCode": 200, "type": "application/vnd.microsoft.activity.message", "value": str(text)}:
            return Answer("toast", text)
        case {"statusCode": 200, "type": kind, "value": value} if kind == ADAPTIVE_CARD:
            card = bare_card(value)
            return Answer("view", words_of(card), card)
        case {"type": "application/vnd.microsoft.error", "value": {"message": str(text)}}:
            raise BotFailed(text)
    raise Rejected(400, "BadArgument", f"That is no answer to Action.Execute: {body!r:.300}")


def dialog_answer(body: Any) -> Answer:
    match body:
        case {"task": {"type": "continue", "value": {"card": attachment} as task}}:
            card = attached_card(attachment)
            return Answer("dialog", words_of(card), card, task.get("title", ""))
        case {"task": {"type": "message", "value": str(text)}}:
            return Answer("toast", text)
    if not body:
        return Answer()
    raise Rejected(400, "BadArgument", f"That is no answer to a dialog: {body!r:.300}")
