"""What reaches the bot and what it answers, with nothing of the SDK in it."""

from collections.abc import Mapping
from typing import Literal

from msgspec import Struct

from cards.elements import Card
from engine.basics import Person

# Starts each line that a post sets as a quotation. Nothing that is typed keeps a no-break space.
QUOTED = ">\xa0"


class Place(Struct, frozen=True):
    """A channel or chat, and the way to reach it."""

    channel: str  # a channel's id, or a chat's conversation id
    scope: Literal["channel", "groupChat", "personal"]
    service_url: str
    team: str = ""
    tenant: str = ""
    bot_id: str = ""


class File(Struct, frozen=True):
    name: str
    url: str  # short-lived, and its own key


class Incoming(Struct, frozen=True, kw_only=True):
    id: str  # the same for a repeated delivery, different for anything else
    place: Place
    conversation: str  # the thread, in a channel
    sender: Person


class Said(Incoming, frozen=True, kw_only=True):
    """A post. `text` is plain, as typed, less the mention that addressed the bot."""

    message_id: str
    text: str
    addressed: bool
    # Everyone else mentioned, in order; `text` holds each one's name. An id that Teams withheld is empty.
    mentions: tuple[Person, ...] = ()
    slash: bool = False  # a slash command, which nobody else saw
    files: tuple[File, ...] = ()  # only in a personal chat


class Edited(Incoming, frozen=True, kw_only=True):
    """A post was edited or deleted."""

    message_id: str
    text: str = ""  # as it now reads
    addressed: bool = False


class Reacted(Incoming, frozen=True, kw_only=True):
    """Someone put a thumb, or another sign that may take a side, on one of the bot's messages."""

    message_id: str


class Clicked(Incoming, frozen=True, kw_only=True):
    verb: str
    data: Mapping[str, str] = {}  # the button's data and the inputs, all as text
    via: Literal["execute", "submit", "dialog"] = "execute"


class Installed(Incoming, frozen=True, kw_only=True):
    """The bot was added here."""


class Left(Incoming, frozen=True, kw_only=True):
    """People left the Team, or the group chat."""

    people: tuple[Person, ...]


class Done(Struct, frozen=True):
    """The move is stored and the shared cards will show it. Only a click gets these words back."""

    text: str


class Say(Struct, frozen=True):
    """Words for the sender: in private after a click, in the thread after a post."""

    text: str
    # Only the sender needs this: a targeted message if Teams allows, and else an ordinary reply.
    private: bool = False


class Show(Struct, frozen=True):
    """A card for the sender: in place of the clicked one, in a dialog, or in the thread after a post."""

    card: Card
    title: str = "Pickaxe"
    private: bool = False  # as in `Say`


class Secret(Struct, frozen=True):
    """A card that only the sender may see: in answer to their click, or in their personal chat.

    It has no `private`, because a targeted message can end up as an ordinary reply.
    """

    card: Card
    if_public: str  # what to say instead anywhere else
    title: str = "Pickaxe"


Answer = Done | Say | Show | Secret | None
