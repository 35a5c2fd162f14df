"""Real bot processes that share one store, in a local Teams that keeps Teams' rate limits."""

import asyncio
import json
import random
import time
from contextlib import AsyncExitStack, asynccontextmanager

import aiohttp
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.demo.beacon import LocalBeacon
from bot.demo.client import Client
from bot.demo.connector_api import ConnectorApi
from bot.demo.limits import Throttle
from bot.demo.workspace import BOT, Workspace
from bot.runtime import utc_now
from bot.store import open_store
from tests.faults.instance import Instance
from tests.support.controls import buttons_of

NAMES = ["Ana", "Ben", "Cy", "Dee", "Eli", "Fay", "Gus", "Hal", "Ida", "Jo", "Kit", "Lou"]
LONGEST_WAIT = 90  # seconds: it only keeps a failing test from hanging


class Cluster:
    def __init__(self, spec, environment, log, seed):
        self.random = random.Random(seed)
        self.spec = spec
        self.instances = []
        self.workspace = Workspace("Faults", utc_now)
        self.people = [self.workspace.add_member(name) for name in NAMES]
        self.connector = ConnectorApi(self.workspace, Throttle())
        self.teams_fault = None  # given each request to Teams, it may wait, or give the answer
        self.calls = []  # (time, method, path, status) of each request to Teams
        self.log = log
        self._environment = environment

    async def start(self, count=1, **options):
        new = [Instance(self.spec, self._environment, self.log) for _ in range(count)]
        self.instances += new
        await asyncio.gather(*(instance.start(self.http, **options) for instance in new))
        return new

    async def kill_all(self):
        await asyncio.gather(*(instance.kill() for instance in self.instances))
        self.instances.clear()

    async def open_teams(self):
        """Teams at one more address, which the activities name from now on."""

        @web.middleware
        async def watch(request, handler):
            await request.read()  # a call that was made in full takes effect, even if its caller then dies
            answer = await self.teams_fault(request) if self.teams_fault else None
            answer = await handler(request) if answer is None else answer
            self.calls.append((time.monotonic(), request.method, request.path, answer.status))
            return answer

        app = web.Application(middlewares=[watch])
        self.connector.add_routes(app)
        server = TestServer(app)
        await server.start_server(access_log=None, shutdown_timeout=0.1)
        self.cleanup.push_async_callback(server.close)
        self.client.own_url = f"http://127.0.0.1:{server.port}"
        return server

    async def open_beacon(self):
        self.beacon = LocalBeacon(utc_now)
        server = TestServer(self.beacon.app())
        await server.start_server(access_log=None, shutdown_timeout=0.1)
        self.cleanup.push_async_callback(server.close)
        url = f"http://127.0.0.1:{server.port}"
        self._environment = self._environment | {
            "PICKAXE_BEACON_URLS": url,
            "PICKAXE_BEACON_TEST_KEY": self.beacon.key,
        }

    def post(self, who, text, room):
        return self.client.activities.post(self.client.write(who, room, f"@{BOT.name} {text}"))

    def click(self, who, message, title):
        button = next(button for button in buttons_of(message.card) if title in button["title"])
        return self.client.activities.execute(who, message, button, button["data"], "manual")

    async def send(self, activity, instance=None):
        """The words of the answer to a click. Like Teams, it sends again until there is an answer."""
        _, body = await self._ask("POST", "/api/messages", instance, json=activity)
        return body["value"] if activity["type"] == "invoke" else ""

    async def say(self, who, text, room):
        await self.send(activity := self.post(who, text, room))
        return activity

    async def export(self, room):
        return (await self._ask("GET", "/local/export", params={"channel": room.id}))[1]

    def messages(self, room):
        return [
            m
            for m in self.workspace.messages.values()
            if m.room is room and m.author is BOT and not m.deleted
        ]

    async def card_with(self, title, room):
        """Waits for a shared card with such a button."""

        async def found():
            cards = [m for m in self.messages(room) if any(title in b["title"] for b in buttons_of(m.card))]
            return cards[-1] if cards else None

        return await until(found)

    async def quiet(self, *but):
        """Waits until no posts are owed, except in these logs."""

        async def nothing_owed():
            return not [
                mark for mark in await self.store.agenda(utc_now()) if mark.posts and mark.log not in but
            ]

        await until(nothing_owed)

    def crashes(self):
        lines = [json.loads(line) for line in self.log.read_text().splitlines() if line.endswith("}")]
        return [line for line in lines if line["level"].upper() == "ERROR"]

    async def _ask(self, method, path, instance=None, **request):
        async def answered():
            choices = [each for each in ([instance] if instance else self.instances) if each.url]
            try:
                if choices:
                    async with self.http.request(
                        method, self.random.choice(choices).url + path, **request
                    ) as r:
                        text = await r.text()
                    assert r.status in (200, 503), f"{r.status}: {text}"
                    return r.status == 200 and (r.status, json.loads(text or "null"))
            except aiohttp.ClientError:
                pass
            return None

        return await until(answered)


async def until(found):
    async with asyncio.timeout(LONGEST_WAIT):
        while not (result := await found()):
            await asyncio.sleep(0.05)
    return result


@asynccontextmanager
async def open_cluster(spec, environment, log, seed):
    """`environment` is the bots' own, so that they may reach the store by another way than the test does."""
    cluster = Cluster(spec, environment, log, seed)
    async with AsyncExitStack() as cluster.cleanup:
        cluster.store = await open_store(spec)
        cluster.cleanup.push_async_callback(cluster.store.close)
        session = aiohttp.ClientSession(connector=aiohttp.TCPConnector(force_close=True))
        cluster.http = await cluster.cleanup.enter_async_context(session)
        cluster.client = Client(cluster.workspace, cluster.http)
        cluster.teams = await cluster.open_teams()
        await cluster.open_beacon()
        try:
            yield cluster
        finally:
            await cluster.kill_all()
