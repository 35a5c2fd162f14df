"""Games to measure, and a Teams that takes whatever it is sent."""

import asyncio
import time
from collections import defaultdict
from contextlib import asynccontextmanager
from itertools import count
from uuid import uuid4

from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.app import ROUTER, RUNTIME, build_app
from bot.chat.messages import Place, Said
from bot.demo.activities import Activities
from bot.demo.workspace import BOT, TENANT, Message, Workspace
from bot.handlers.nomic import NOMIC
from bot.runtime import utc_now
from bot.settings import Settings
from bot.store import open_store
from engine.basics import Person
from tests.support.controls import buttons_of

PLAYERS = 12


class Teams:
    def __init__(self):
        self.url = ""
        self.calls = defaultdict(list)  # by channel: (time, method, message id)
        self.ballots = {}  # by channel: the id and card of the newest ballot
        self._ids = count(1)

    async def take(self, request):
        body = await request.json()
        activity = body.get("activity", body)
        channel = activity["conversation"]["id"].partition(";")[0]
        id = activity.get("id") or str(next(self._ids))
        self.calls[channel].append((time.perf_counter(), request.method, id))
        card = activity["attachments"][0]["content"]
        if request.method == "POST" and _button(card, "Abstain"):
            self.ballots[channel] = id, card
        return web.json_response(
            {"id": f"{channel};messageid={id}" if "activity" in body else id, "activityId": id}
        )


@asynccontextmanager
async def open_teams():
    teams, app = Teams(), web.Application()
    app.router.add_route("*", "/{path:.*}", teams.take)
    server = TestServer(app)
    await server.start_server(access_log=None)
    teams.url = f"http://127.0.0.1:{server.port}/"
    try:
        yield teams
    finally:
        await server.close()


class Table:
    """A Nomic in a Team of its own."""

    def __init__(self, teams, players=PLAYERS):
        self.teams = teams
        self.workspace = Workspace(str(uuid4()), utc_now)
        self.players = [self.workspace.add_member(f"Player {n:02}") for n in range(players)]
        self.people = [Person(player.id, player.name, player.chat_id) for player in self.players]
        self.channel = self.workspace.general.id
        self.place = Place(self.channel, "channel", teams.url, self.channel, TENANT, BOT.chat_id)
        self._activities = Activities(self.workspace, teams.url)

    def vote(self, seat):
        return self._click(seat, _button(self.teams.ballots[self.channel][1], "No"), "manual")

    def refresh(self, seat):
        return self._click(seat, self.teams.ballots[self.channel][1]["refresh"]["action"], "automatic")

    def press(self, verb, **data):
        return self._click(0, {"type": "Action.Execute", "verb": verb, "data": data}, "manual")

    def post(self, seat, text):
        mentioned = (BOT,) if text.startswith("@") else ()
        room, author = self.workspace.general, self.players[seat]
        return self._activities.post(self.workspace.add(room, "", author, typed=text, mentioned=mentioned))

    async def next_ballot(self, server, turn):
        """After the vote of this turn, plays on through the route to the next."""
        old = self.teams.ballots[self.channel]
        for seat, text in [
            (turn - 1, "roll"),
            (turn, f"propose Turn {turn + 1} is special."),
            (turn, "open vote"),
        ]:
            await server.time(self.post(seat % PLAYERS, f"@{BOT.name} {text}"))
        async with asyncio.timeout(60):
            while self.teams.ballots[self.channel] is old:
                await asyncio.sleep(0.05)

    def _click(self, seat, action, trigger):
        id, _ = self.teams.ballots.get(self.channel, ("1", None))
        message = Message(id, self.workspace.general, id, BOT, utc_now())
        return self._activities.execute(self.players[seat], message, action, action["data"], trigger)


async def stage(spec, teams, games, events=0):
    """So many games, each at an open ballot with at least so many events behind it. Returns their tables.

    They are played by typed command, through the real desks but without HTTP, which would take too long.
    """
    store = await open_store(spec)
    app = await build_app(Settings.local_mode(), store, paced=False)
    app[RUNTIME].runner.on_owed = lambda log: None  # one merged round of posts at the end will do
    tables = [Table(teams) for _ in range(games)]
    for start in range(0, games, 20):
        await asyncio.gather(*(_play(app, table, events) for table in tables[start : start + 20]))
        await app[RUNTIME].settle()
    runner = web.AppRunner(app)
    await runner.setup()
    await runner.cleanup()
    await store.close()
    return tables


class _Events:
    total = 0

    def add(self, at, events, state):
        self.total += len(events)


async def _play(app, table, events):
    place = table.place

    async def say(seat, text):
        sender, id = table.people[seat % PLAYERS], str(uuid4())
        where = {"place": place, "conversation": f"{place.channel};messageid=1"}
        await app[ROUTER].handle(
            Said(id=id, message_id=id, sender=sender, text=text, addressed=True, **where)
        )

    await say(0, "new game")
    for seat in range(PLAYERS):
        await say(seat, "join")
    await say(0, "start")
    for table.turn in count(1):
        seat = table.turn - 1
        endless = events and table.turn == 1
        await say(
            seat, "amend 207 A million points win." if endless else f"propose Turn {table.turn} is special."
        )
        if endless:
            await say(seat, "mechanics {settings: {win_points: 1000000}}")
        await say(seat, "open vote")
        game = await app[RUNTIME].runner.state(NOMIC, place.channel)
        assert (game.turn.number, game.phase) == (table.turn, "voting")
        table.events = (await app[RUNTIME].runner.fold(NOMIC, place.channel, _Events)).total if events else 0
        if table.events >= events:
            return
        for voter in range(PLAYERS):
            await say(voter, "vote yes" if endless else "vote no")
        if endless:
            await say(0, "declare")
        await say(seat, "roll")


def _button(card, title):
    return next((button for button in buttons_of(card) if title in button["title"]), None)
