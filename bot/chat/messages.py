"""What reaches the bot and what it answers, with nothing of the SDK in it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from msgspec import Struct

from cards.elements import Card
from engine.basics import Person


class Place(Struct, frozen=True):
    """A channel or chat, and the way to reach it."""

    channel: str  # a channel's id, or a chat's conversation id
    scope: Literal["channel", "groupChat", "personal"]
    service_url: str
    team: str = ""
    tenant: str = ""
    bot_id: str = ""


@dataclass(frozen=True, kw_only=True)
class Incoming:
    id: str  # the same for a repeated delivery, different for anything else
    place: Place
    conversation: str  # the thread, in a channel
    sender: Person


@dataclass(frozen=True, kw_only=True)
class Said(Incoming):
    """A post. `text` is plain, as typed, less the mention that addressed the bot."""

    message_id: str
    text: str
    addressed: bool
    # Everyone else mentioned, in order; `text` holds each one's name. An id that Teams withheld is empty.
    mentions: tuple[Person, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Edited(Incoming):
    """A post was edited or deleted."""

    message_id: str


@dataclass(frozen=True, kw_only=True)
class Clicked(Incoming):
    verb: str
    data: Mapping[str, str] = field(default_factory=dict)  # the button's data and the inputs, all as text
    via: Literal["execute", "submit", "dialog"] = "execute"


@dataclass(frozen=True, kw_only=True)
class Installed(Incoming):
    """The bot was added here."""


@dataclass(frozen=True, kw_only=True)
class Left(Incoming):
    """People left the Team."""

    people: tuple[Person, ...]


@dataclass(frozen=True)
class Done:
    """The move is stored and the shared cards will show it. Only a click gets these words back."""

    text: str


@dataclass(frozen=True)
class Say:
    """Words for the sender: in private after a click, in the thread after a post."""

    text: str


@dataclass(frozen=True)
class Show:
    """A card for the sender: in place of the clicked one, in a dialog, or in the thread after a post."""

    card: Card
    title: str = "Pickaxe"
    # Set on a card that only the sender may see: what to say instead wherever the answer would be public.
    if_public: str = ""


Answer = Done | Say | Show | None
