"""The parts of a Bot Framework activity that the bot reads, checked as they are decoded."""

import json
import re
from datetime import datetime
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, field

Id = Annotated[str, Meta(min_length=1, max_length=512)]
Short = Annotated[str, Meta(max_length=512)]

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


class Malformed(Exception):
    """The text says what is wrong, and quotes nothing from the request."""


class Account(Struct, rename="camel"):
    id: Id
    name: Short | None = None
    aad_object_id: Short | None = None
    object_id: Short | None = None  # the roster's spelling of the same thing
    role: str | None = None
    type: str | None = None
    is_targeted: bool | None = None  # on the recipient of a slash command

    @property
    def entra_id(self) -> str:
        return self.aad_object_id or self.object_id or ""

    @property
    def is_person(self) -> bool:
        """Bots' ids start with 28, and those of channels and Teams with 19."""
        labelled_otherwise = self.role == "bot" or self.type in ("bot", "tag", "channel", "team")
        return not labelled_otherwise and not self.id.startswith(("28:", "19:"))


class Conversation(Struct, rename="camel"):
    id: Id
    conversation_type: str | None = None
    is_group: bool | None = None
    tenant_id: Short | None = None


class Reference(Struct):
    id: Short = ""


class Channel(Reference):
    type: str | None = None  # "private" or "shared"; a standard channel may not say


class ChannelData(Struct, rename="camel"):
    event_type: str | None = None
    channel: Channel | None = None
    team: Reference | None = None
    tenant: Reference | None = None


class Entity(Struct):
    type: str | None = None
    text: str | None = None
    mentioned: Account | None = None


class Attachment(Struct, rename="camel"):
    content_type: str | None = None
    content: Any = None
    name: str | None = None


class Reaction(Struct):
    type: str | None = None


class Activity(Struct, rename="camel", kw_only=True):
    type: Id
    service_url: Id
    conversation: Conversation
    sender: Account = field(name="from")
    recipient: Account
    id: Short | None = None
    channel_id: Short | None = None
    timestamp: datetime | None = None
    channel_data: ChannelData | None = None
    name: str | None = None
    action: str | None = None
    value: Any = None
    text: str | None = None
    text_format: str | None = None
    entities: Annotated[list[Entity], Meta(max_length=2_000)] | None = None
    attachments: list[Attachment] | None = None
    members_added: list[Account] | None = None
    members_removed: list[Account] | None = None
    reactions_added: list[Reaction] | None = None
    reply_to_id: Short | None = None

    @property
    def tenant(self) -> str:
        named = self.channel_data and self.channel_data.tenant
        return (named.id if named else self.conversation.tenant_id) or ""


_decoder = msgspec.json.Decoder(Activity)


def decode(body: bytes) -> Activity:
    try:
        if b"\\u0000" not in body:
            try:
                return _decoder.decode(body)
            except msgspec.ValidationError:
                raise
            except msgspec.DecodeError:
                pass  # perhaps only half an emoji, which is no reason to lose the move
        return msgspec.convert(storable(json.loads(body)), Activity)
    except msgspec.ValidationError as error:
        raise Malformed(f"This is not an activity: {error}.") from None
    except (ValueError, RecursionError):
        raise Malformed("The body is not JSON.") from None


def encode(body: object) -> bytes:
    try:
        return msgspec.json.encode(body)
    except UnicodeError:  # an escape in a rule's YAML can make half an emoji, and a refusal may quote it
        return msgspec.json.encode(storable(body))


def storable(node: Any) -> Any:
    """The same JSON without the two things that a store cannot keep: NULs and lone surrogates."""
    if isinstance(node, str):
        return _LONE_SURROGATE.sub("\ufffd", node.replace("\0", ""))
    if isinstance(node, list):
        return [storable(item) for item in node]
    if isinstance(node, dict):
        return {storable(key): storable(value) for key, value in node.items()}
    return node
