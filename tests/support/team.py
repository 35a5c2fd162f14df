"""The demo's local Teams in front of the real app, so that a test reads like play.

Wherever a person or a channel is wanted, its name will do. Every call lets the publisher finish, checks each
card that the bot drew, and fails if the bot crashed or Teams would have refused something that it sent.
"""

import logging
import re
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from datetime import UTC, datetime, timedelta

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.demo.cast import sample_team
from bot.demo.client import Client
from bot.demo.connector_api import ConnectorApi
from bot.demo.limits import Rejected
from bot.demo.workspace import BOT, Message, Upload
from engine.dice import ChainDice
from tests.support.card_checks import check_card
from tests.support.controls import refreshes_for
from tests.support.dice import LoadedDice
from tests.support.screens import Screen, Surface

_CAPITALISED_MENTION = re.compile(r"(?<![\w@])@([A-Z]\w*)")


class _Crashes(logging.Handler):
    """The bot apologises for a fault and carries on, which a test must not take for success."""

    def __init__(self):
        super().__init__(logging.ERROR)
        self.errors = []

    def emit(self, record):
        if record.exc_info:
            self.errors.append(record.exc_info[1])


class Team:
    def __init__(self, store_spec, **settings):
        self.store_spec = store_spec
        self.settings = settings  # overrides for local mode, read at each start
        self.now = datetime(2030, 1, 7, 9, tzinfo=UTC)
        self.dice = LoadedDice()
        self.workspace = sample_team(self.clock)
        self.connector = ConnectorApi(self.workspace)
        self.general = self.workspace.general
        self.last_post = None  # the newest Message by a person
        self.last_reply = None  # the Message that answered it, if one did
        self.cards = []  # every card that the bot has drawn, shared or private
        self.expects_crashes = False  # set by a test that makes the bot fail on purpose
        self.crashes = _Crashes()
        self._checked = 0
        self._screens = {}
        self._port = 0
        self.workspace.watchers.append(lambda message: message.card and self.cards.append(message.card))

    def clock(self):
        return self.now

    def person(self, who):
        """The Member of that name, who joins the Team if there is none: `.id`, `.name`, `.chat_id`."""
        if not isinstance(who, str):
            return who
        return next((m for m in self.workspace.members if m.name == who), None) or self.add_person(who)

    def add_person(self, name):
        return self.workspace.add_member(name)

    def channel(self, where=None):
        return self.workspace.channel(where) if isinstance(where, str) else where or self.general

    def group_chat(self, name="Lunch crew"):
        return self.workspace.group_chat(name)

    def personal_chat(self, who):
        return self.workspace.personal_chat(self.person(who))

    @property
    def messages(self):
        """The bot's messages in every channel and chat, oldest first."""
        return [m for m in self.workspace.messages.values() if m.author is BOT and not m.deleted]

    def seen_by(self, who):
        """The bot's messages that this person can see. A targeted one also has `.only_for`."""
        return [message for message in self.messages if message.is_seen_by(self.person(who))]

    def find(self, words):
        """The bot's newest message that shows these words."""
        found = [message for message in self.messages if words in message.text]
        assert found, f"No message says {words!r}. The newest:\n" + self._newest_messages()
        return found[-1]

    async def say(self, who, text, *, thread=None, channel=None):
        """Posts a command, and returns the words of the bot's direct reply or ""."""
        private = (thread.room if thread else self.channel(channel)).scope == "personal"
        return await self.talk(
            who, text if private else f"@{BOT.name} {text}", thread=thread, channel=channel
        )

    async def talk(self, who, text, *, thread=None, channel=None):
        for found in _CAPITALISED_MENTION.finditer(text):
            rest = text[found.start(1) :]
            if not any(re.match(rf"{re.escape(m.name)}\b", rest) for m in [BOT, *self.workspace.members]):
                self.add_person(found[1])
        room, root = (thread.room, thread.root) if thread else (self.channel(channel), "")
        post = self.last_post = await self.client.post(self.person(who), room, text, root)
        return await self._reply_to(post)

    async def slash(self, who, command, *, thread=None, channel=None):
        """A slash command, which only its sender sees."""
        room, root = (thread.room, thread.root) if thread else (self.channel(channel), "")
        post = self.last_post = await self.client.slash(self.person(who), room, command, root)
        return await self._reply_to(post)

    async def send_files(self, who, files, text=""):
        """Sends files, given by name, in the person's personal chat."""
        uploads = tuple(Upload(name, data) for name, data in files.items())
        post = self.last_post = await self.client.post(
            self.person(who), self.personal_chat(who), text, files=uploads
        )
        return await self._reply_to(post)

    async def edit(self, post, text):
        """Edits a person's post, such as `team.last_post`. Write @Pickaxe to keep the mention."""
        since = self.workspace.revision
        await self.client.edit(post, text)
        return await self._reply_to(post, since)

    async def delete(self, message):
        """Deletes a person's post, or one of the bot's as the Team's owner can."""
        since = self.workspace.revision
        if message.author is BOT:
            self.workspace.change(message, deleted=True)
        else:
            await self.client.delete(message)
        return await self._reply_to(message, since)

    async def click(self, who, title, /, *, on=None, **inputs):
        """Presses the newest button that has this title, or else these words in it, beside these inputs."""
        surface, button = await self.button(who, title, on=on, **inputs)
        return await self.press(who, surface, button, **inputs)

    async def button(self, who, title, /, *, on=None, **inputs):
        """What `click` would press. Keep it for `press` to click twice, late or as someone else."""
        seen = []
        async for surface in self._surfaces(self.person(who), on):
            seen.append(surface)
            if button := surface.button(title, inputs, exact=True):
                return surface, button
        for surface in seen:
            if button := surface.button(title, inputs, exact=False):
                return surface, button
        titles = [surface.titles for surface in seen if surface.titles]
        raise AssertionError(f"{who} sees no button {title!r} with inputs {[*inputs]}, only {titles}")

    async def in_front_of(self, who):
        """Their open dialog, or else the newest card that they can see."""
        async with aclosing(self._surfaces(self.person(who), None)) as surfaces:
            return await anext(surfaces)

    async def press(self, who, surface, button, /, **inputs):
        member, values = self.person(who), surface.values(button, inputs)
        answer = await self.client.press(member, surface.message, button, values, in_dialog=surface.is_dialog)
        self._screen(member).take(surface.message, answer)
        return await self._answered(answer)

    async def forge(self, who, verb, /, *, on=None, **data):
        """A click that no card offered."""
        action = {"type": "Action.Execute", "verb": verb, "data": data}
        return await self.press(who, Surface(on or self.messages[-1], {}), action)

    async def refresh(self, who, message):
        """The person's own view of a card, as their client would ask for it."""
        member = self.person(who)
        trigger = "automatic" if refreshes_for(message.card, member.chat_id) else "manual"
        answer = await self.client.press(
            member, message, message.card["refresh"]["action"], {}, trigger=trigger
        )
        return await self._answered(answer)

    def close_dialog(self, who):
        self._screen(self.person(who)).dialog = None

    async def install(self, who="Ana", *, channel=None):
        await self.client.install(self.person(who), self.channel(channel))
        await self.settle()

    async def uninstall(self, who="Ana", *, channel=None):
        await self.client.uninstall(self.person(who), self.channel(channel))
        await self.settle()

    async def leave(self, *people):
        await self.client.leave([self.person(who) for who in people])
        await self.settle()

    async def resend(self):
        """Delivers the last activity again, as Teams does when an answer is slow."""
        body = await self.client.send(self.client.last_activity)
        await self.settle()
        return body

    def fail_next(self, status, code="ServiceError", *, times=1, retry_after=None):
        """Teams fails the bot's next calls."""
        self.connector.outages += [Rejected(status, code, "Planned by a test.", retry_after)] * times

    async def export(self, channel=None):
        query = {"channel": self.channel(channel).id}
        async with self.http.get(f"{self.url}/local/export", params=query) as response:
            assert response.status == 200, await response.text()
            return await response.json()

    async def wait(self, **span):
        self.now += timedelta(**span)
        await self.runtime.wake_due()
        await self.settle()

    async def restart(self):
        await self.stop()
        await self.start()
        await self.settle()

    async def settle(self):
        await self._background.finish(60)
        await self.runtime.settle()
        if self.crashes.errors and not self.expects_crashes:
            raise AssertionError(
                "The bot crashed. If that was meant, set team.expects_crashes."
            ) from self.crashes.errors.pop()
        refused = [r for r in self.connector.rejections if r.status in (400, 413)]
        assert not refused, f"Teams refused what the bot sent: {refused}"
        unchecked, self._checked = self.cards[self._checked :], len(self.cards)
        for card in unchecked:
            check_card(card)

    async def start(self):
        # Imported late, so that tests of the engine alone need not load the SDK.
        from bot.app import BACKGROUND, RUNTIME, SERVICES, build_app
        from bot.settings import Settings
        from bot.store import open_store

        self.store = await open_store(self.store_spec)
        settings = Settings.local_mode(**self.settings)
        self.app = await build_app(settings, self.store, clock=self.clock, dice=self._dice, paced=False)
        self.runtime, self.services, self._background = (
            self.app[RUNTIME],
            self.app[SERVICES],
            self.app[BACKGROUND],
        )
        self._server = TestServer(self.app, port=self._port)
        await self._server.start_server(access_log=None)
        self._port = self._server.port
        self.url = self.client.bot_url = f"http://127.0.0.1:{self._port}"

    async def stop(self):
        await self._server.close()
        await self.store.close()

    def _dice(self, secret, log):
        """Set `team.dice = None`, before the first move, for the real ones."""
        return self.dice or ChainDice(secret, log)

    def _screen(self, member):
        return self._screens.setdefault(member.id, Screen())

    async def _surfaces(self, member, only):
        for surface in self._screen(member).private():
            if only in (None, surface.message):
                yield surface
        for message in [only] if only else reversed(self.messages):
            if message.card and message.is_seen_by(member):
                yield Surface(message, message.card)
                if refreshes_for(message.card, member.chat_id):
                    yield Surface(message, (await self.refresh(member, message)).card or message.card)

    async def _answered(self, answer):
        if answer.card:
            self.cards.append(answer.card)
        await self.settle()
        return answer

    async def _reply_to(self, post: Message, since=0):
        await self.settle()
        replies = [m for m in self.messages if m.revision > since and _answers(m, post)]
        self.last_reply = replies[-1] if replies else None
        return "\n".join(reply.text for reply in replies)

    def _newest_messages(self):
        return "\n---\n".join(message.text for message in self.messages[-4:])


def _answers(message, post):
    return message.conversation == post.conversation and post.id in (message.reply_to, message.root)


@asynccontextmanager
async def open_team(store_spec, **settings):
    team = Team(store_spec, **settings)
    teams = web.Application()
    team.connector.add_routes(teams)
    async with AsyncExitStack() as stack:
        logging.getLogger("bot").addHandler(team.crashes)
        stack.callback(logging.getLogger("bot").removeHandler, team.crashes)
        server = await stack.enter_async_context(TestServer(teams))
        session = aiohttp.ClientSession(connector=aiohttp.TCPConnector(force_close=True))
        team.http = await stack.enter_async_context(session)
        team.client = Client(team.workspace, team.http)
        team.client.own_url = f"http://127.0.0.1:{server.port}"
        await team.start()
        stack.push_async_callback(team.stop)
        yield team


@pytest.fixture
async def team(tmp_path):
    async with open_team(f"sqlite:{tmp_path / 'games.db'}") as opened:
        yield opened


@pytest.fixture
async def team_on_each_store(store_spec):
    async with open_team(store_spec) as opened:
        yield opened
