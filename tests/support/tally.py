"""A toy game and a chat service in memory, for testing the runtime apart from any real game."""

import asyncio
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

import pytest
from msgspec import Struct
from msgspec.structs import replace

from bot.chat.connector import Gone, Sent
from bot.chat.messages import Place
from bot.runtime import Runtime
from bot.runtime.game_kind import Game
from bot.store import open_store
from cards.elements import notice
from cards.post import Post
from engine.basics import Event, Refusal

HERE = Place("19:here@thread.tacv2", "channel", "http://127.0.0.1:1/", team="19:team@thread.tacv2")


class Tally(Struct, frozen=True):
    total: int = 0
    alarm: datetime | None = None
    rings: int = 0


class Added(Event, frozen=True):
    amount: int


class Said(Event, frozen=True):
    key: str
    words: str
    under: str = ""
    update_only: bool = False
    moot: bool = False
    fleeting: bool = False


class AlarmSet(Event, frozen=True):
    at: datetime


class Rang(Event, frozen=True):
    pass


def _decide(state, command, dice, now):
    """A command is the event that it asks for, or None for nothing."""
    if isinstance(command, Added) and state.total + command.amount < 0:
        return Refusal("the total cannot go below nothing.")
    return [command] if command else []


def _evolve(state, event):
    match event:
        case Added():
            return replace(state, total=state.total + event.amount)
        case AlarmSet():
            return replace(state, alarm=event.at)
        case Rang():
            return replace(state, alarm=None, rings=state.rings + 1)
    return state


def _draw(words):
    if words == "undrawable":
        raise ValueError(words)
    return notice(words)


def _posts(before, events, after):
    for event in events:
        if isinstance(event, Said):
            yield Post(
                event.key,
                lambda words=event.words: _draw(words),
                event.under,
                event.update_only,
                event.moot,
                event.fleeting,
            )
        elif isinstance(event, Added):
            yield Post("total", lambda: notice(f"Total {after.total}"))
        elif isinstance(event, Rang):
            yield Post(f"ring {after.rings}", lambda: notice("Ring"))


async def _wake(state):
    return Rang()


TALLY = Game(
    "tally", Tally(), Added | Said | AlarmSet | Rang, _decide, _evolve, _posts, lambda s: s.alarm, _wake
)


@dataclass
class Message:
    channel: str
    conversation: str
    text: str
    updates: int = 0


@dataclass
class Chat:
    """A connector. `fault` sees each call first, and may raise or wait."""

    messages: dict = field(default_factory=dict)
    calls: list = field(default_factory=list)  # (time, place, text) of every attempt
    deleted_threads: set = field(default_factory=set)
    fault: object = None

    @property
    def texts(self):
        return [message.text for message in self.messages.values()]

    def find(self, text):
        [found] = [message for message in self.messages.values() if message.text == text]
        return found

    def delete(self, text):
        self.messages = {id: message for id, message in self.messages.items() if message.text != text}

    def fail(self, *errors):
        """The next calls raise these."""
        waiting = [*errors]

        async def fault(place, text):
            if waiting:
                raise waiting.pop(0)

        self.fault = fault

    async def send(self, place, conversation, card):
        id = await self._arrive(place, card)
        if conversation in self.deleted_threads:
            raise Gone("ConversationNotFound")
        assert place.scope == "channel" or conversation == place.channel, "a chat has no threads"
        conversation = conversation or f"{place.channel};messageid={id}"
        self.messages[id] = Message(place.channel, conversation, card["fallbackText"])
        return Sent(conversation, id)

    async def update(self, place, sent, card):
        await self._arrive(place, card)
        message = self.messages.get(sent.id)
        if not message or message.conversation != sent.conversation:
            raise Gone("ActivityNotFoundInConversation")
        message.text = card["fallbackText"]
        message.updates += 1

    async def _arrive(self, place, card):
        self.calls.append((time.time(), place, card["fallbackText"]))
        id = str(len(self.calls))
        await asyncio.sleep(0)
        if self.fault:
            await self.fault(place, card["fallbackText"])
        return id


class Watched:
    """A real table. Each request is noted and offered to `fault`, which may make it with `request()`."""

    def __init__(self, table):
        self.requests = []
        self.fault = None
        self._table = table

    def __getattr__(self, name):
        async def call(*arguments):
            def request():
                return getattr(self._table, name)(*arguments)

            self.requests.append(name)
            return await (
                self.fault(name, arguments, request) if self.fault and name != "close" else request()
            )

        return call


class Rig:
    """Any number of instances that share a store, a chat and a clock."""

    def __init__(self, spec):
        self.spec = spec
        self.chat = Chat()
        self.now = datetime(2030, 1, 1, tzinfo=UTC)
        self._instances = []
        self._commands = 0

    def pass_time(self, **span):
        self.now += timedelta(**span)

    async def instance(self, game=TALLY, *, paced=False, publishes=True, **options):
        """A runtime, with its table as `table`, and `do(command)` to run the next command."""
        store = await open_store(self.spec)
        store.table = Watched(store.table)
        runtime = Runtime(store, [game], self.chat, clock=lambda: self.now, paced=paced, **options)
        if not publishes:
            runtime.runner.on_owed = lambda log: None

        async def do(command, place=HERE, id=None):
            self._commands += 1
            return await runtime.runner.run(game, place, id or f"command {self._commands}", command)

        runtime.do, runtime.store, runtime.table = do, store, store.table
        runtime.state = lambda place=HERE: runtime.runner.state(game, place.channel)
        self._instances.append(runtime)
        return runtime

    async def close(self):
        for runtime in self._instances:
            await runtime.stop()
            await runtime.store.close()


@pytest.fixture
async def rig(sqlite_spec):
    rig = Rig(sqlite_spec)
    yield rig
    await rig.close()


@pytest.fixture
async def rig_on_each_store(store_spec):
    rig = Rig(store_spec)
    yield rig
    await rig.close()
