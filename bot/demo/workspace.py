"""One Team as Teams holds it: its people, its channels and chats, and their messages."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from secrets import token_hex
from typing import Any, Literal
from uuid import NAMESPACE_OID, uuid5

from bot.demo.reading import mentioned_ids, words_of
from cards.elements import Card

Json = dict[str, Any]
Scope = Literal["channel", "groupChat", "personal"]


def _guid(seed: str) -> str:
    return str(uuid5(NAMESPACE_OID, seed))


TENANT = _guid("tenant")


@dataclass(eq=False)
class Member:
    id: str  # the Entra object id
    name: str
    chat_id: str
    in_team: bool = True


BOT = Member("", "Pickaxe", f"28:{_guid('bot')}")


@dataclass(eq=False)
class Room:
    """A channel or a chat."""

    id: str
    name: str
    scope: Scope
    people: tuple[Member, ...] = ()  # empty when the whole Team is in it
    has_bot: bool = True
    layout: Literal["posts", "threads"] = "posts"  # of a channel; a bot is not told which


@dataclass(eq=False)
class Upload:
    name: str
    data: bytes = field(repr=False)
    key: str = field(default_factory=token_hex)  # whoever has it can download the file


@dataclass(eq=False)
class Message:
    id: str
    room: Room
    root: str  # the id of its thread's first message; empty in a chat, which has no threads
    author: Member
    at: datetime
    typed: str = ""
    card: Card | None = field(default=None, repr=False)
    mentioned: tuple[Member, ...] = ()
    reply_to: str = ""
    updates: int = 0
    deleted: bool = False
    revision: int = 0  # the workspace's, when this last changed
    only_for: Member | None = None  # a targeted message's recipient, or a slash command's author
    files: tuple[Upload, ...] = ()

    @property
    def conversation(self) -> str:
        return f"{self.room.id};messageid={self.root}" if self.root else self.room.id

    @property
    def text(self) -> str:
        return words_of(self.card) if self.card else self.typed

    def is_seen_by(self, member: Member) -> bool:
        return self.only_for in (None, member) and member in (self.room.people or [member])

    @property
    def mentions(self) -> list[str]:
        return [member.name for member in self.mentioned]


class Workspace:
    def __init__(self, name: str, clock: Callable[[], datetime]) -> None:
        self.name = name
        self.clock = clock
        self.members: list[Member] = []
        self.rooms: dict[str, Room] = {}
        self.messages: dict[str, Message] = {}
        self.revision = 0
        self.watchers: list[Callable[[Message], None]] = []
        self._last_id = 0
        self.general = self.channel("General")  # its id is also the Team's

    def add_member(self, name: str) -> Member:
        """A new account, even if another has the same name."""
        seed = f"{name} {sum(member.name == name for member in self.members)}"
        self.members.append(Member(_guid(seed), name, f"29:{_guid('chat ' + seed).replace('-', '')}"))
        return self.members[-1]

    def member(self, any_id: str) -> Member | None:
        return next((member for member in self.members if any_id in (member.id, member.chat_id)), None)

    def people_in(self, room: Room) -> list[Member]:
        return [*room.people] or [member for member in self.members if member.in_team]

    def channel(self, name: str) -> Room:
        return self._room(Room(f"19:{self._key(name)}@thread.tacv2", name, "channel"))

    def group_chat(self, name: str) -> Room:
        return self._room(Room(f"19:{self._key(name)}@thread.v2", name, "groupChat"))

    def personal_chat(self, member: Member) -> Room:
        return self._room(Room(f"a:{self._key(member.id)}", BOT.name, "personal", (member,)))

    def next_id(self) -> str:
        """Teams numbers a message by its millisecond."""
        self._last_id = max(self._last_id + 1, int(self.clock().timestamp() * 1000))
        return str(self._last_id)

    def add(self, room: Room, root: str, author: Member, **content: Any) -> Message:
        """A new message. In a channel it starts a thread unless `root` names one."""
        number = self.next_id()
        root = (root or number) if room.scope == "channel" else ""
        self.messages[number] = Message(number, room, root, author, self.clock(), **content)
        self.touch(self.messages[number])
        return self.messages[number]

    def change(self, message: Message, **content: Any) -> None:
        vars(message).update(content, updates=message.updates + 1)
        self.touch(message)

    def touch(self, message: Message) -> None:
        """Tells the clients to look at a message again."""
        self.revision += 1
        message.revision = self.revision
        for watcher in [*self.watchers]:
            watcher(message)

    def mentioned_in(self, activity: Json, card: Card | None) -> tuple[Member, ...]:
        holder = card.get("msteams", {}) if card else activity
        return tuple(dict.fromkeys(filter(None, map(self.member, mentioned_ids(holder)))))

    def _key(self, seed: str) -> str:
        return _guid(f"{self.name} {seed}").replace("-", "")

    def _room(self, room: Room) -> Room:
        return self.rooms.setdefault(room.id, room)
