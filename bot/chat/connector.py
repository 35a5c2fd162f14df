"""The calls that the bot makes to a chat service, and the ways they fail."""

from typing import Protocol

from msgspec import Struct

from bot.chat.messages import Place
from cards.elements import Card
from engine.basics import Person


class Sent(Struct, frozen=True):
    conversation: str
    id: str
    targeted: bool = False


class SendError(Exception):
    """The service refused this message, and would again."""


class TryLater(SendError):
    def __init__(self, reason: str, after: float = 0.0) -> None:
        super().__init__(reason)
        self.after = after  # the seconds that the service asked for, if it did


class Faulted(SendError):
    """The service broke on this message. That may pass, or may be the message's doing."""


class Gone(SendError):
    """The message or its thread was deleted."""


class Blocked(SendError):
    """The bot may not post here until it is added again."""


class NotFetched(Exception):
    """The text tells the file's sender why."""


class Connector(Protocol):
    """Each call is one attempt: pacing and retries are the outbox's."""

    async def send(self, place: Place, conversation: str, card: Card) -> Sent:
        """Posts in a thread, or starts one if `conversation` is empty."""

    def can_target(self, place: Place, person: Person) -> bool:
        """Whether `send_targeted` is worth trying."""

    async def send_targeted(self, place: Place, conversation: str, card: Card, to: Person) -> Sent:
        """Posts for one member's eyes, for a day."""

    async def update(self, place: Place, sent: Sent, card: Card) -> None: ...

    async def delete(self, place: Place, sent: Sent) -> None: ...

    async def members(self, place: Place) -> list[Person]: ...

    async def channels(self, place: Place) -> dict[str, str]:
        """The Team's channels: each id with its name."""

    async def team_name(self, place: Place) -> str: ...

    async def download(self, place: Place, url: str, most_bytes: int) -> bytes:
        """A file that was sent in this chat. Raises `NotFetched`."""
