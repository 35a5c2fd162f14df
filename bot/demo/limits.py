"""What Teams refuses from a bot."""

import time
from collections import defaultdict, deque
from collections.abc import Callable
from datetime import timedelta
from math import ceil
from typing import Any

from bot.demo.workspace import Json
from cards.elements import Card, size

ADAPTIVE_CARD = "application/vnd.microsoft.card.adaptive"
LARGEST_MESSAGE = 50_000  # UTF-16 units, which is 100 KB
SEND_LIMITS = ((7, 1), (8, 2), (60, 30), (1800, 3600))  # sends in so many seconds, in one channel
TARGETED_LIFE = timedelta(hours=24)


class Rejected(Exception):
    def __init__(self, status: int, code: str, reason: str, retry_after: int | None = None) -> None:
        super().__init__(f"{status} {code}: {reason}")
        self.status = status
        self.code = code
        self.reason = reason
        self.retry_after = retry_after


def content_of(activity: Any) -> tuple[str, Card | None]:
    """The text or the card of a message that Teams would take."""
    match activity:
        case {"type": "message", "attachments": [_, *_], "text": str(text)} if text:
            raise Rejected(400, "BadSyntax", "Text sent with a card would become two messages.")
        case {"type": "message", "attachments": [attachment]}:
            check_size(activity)
            return "", attached_card(attachment)
        case {"type": "message", "attachments": [_, _, *_]}:
            raise Rejected(400, "BadSyntax", "Several cards would become several messages.")
        case {"type": "message", "text": str(text)} if text:
            check_size(activity)
            return text, None
    raise Rejected(400, "BadArgument", "A message needs its type, and either text or a card.")


def attached_card(attachment: Any) -> Card:
    if not isinstance(attachment, dict) or attachment.get("contentType") != ADAPTIVE_CARD:
        raise Rejected(400, "BadArgument", f"An attachment's type must be {ADAPTIVE_CARD}.")
    return bare_card(attachment.get("content"))


def bare_card(card: Any) -> Card:
    if not isinstance(card, dict) or card.get("type") != "AdaptiveCard":
        raise Rejected(400, "BadArgument", "That is not an Adaptive Card.")
    check_size(card)
    return card


def check_size(content: Json) -> None:
    if size(content) > LARGEST_MESSAGE:
        raise Rejected(413, "MessageSizeTooBig", "A message can be at most 100 KB.")


class Throttle:
    """Updates count as sends, and a whole channel is one conversation."""

    def __init__(self, now: Callable[[], float] = time.monotonic) -> None:
        self._now = now
        self._sends: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=SEND_LIMITS[-1][0]))

    def admit(self, room_id: str) -> None:
        now, sends = self._now(), self._sends[room_id]
        waits = [sends[-most] + seconds - now for most, seconds in SEND_LIMITS if len(sends) >= most]
        if (wait := max(waits, default=0)) > 0:
            raise Rejected(429, "Throttled", "Too many messages.", retry_after=ceil(wait))
        sends.append(now)
