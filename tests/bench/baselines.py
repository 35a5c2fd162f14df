"""Servers to compare a click with: `python -m tests.bench.baselines KIND PORT [FILE]`.

Each uses its SDK as it comes, with authentication off and every address on loopback. Given a file, it stores
each click there as durably as Pickaxe does, and in the quickest way: at once, holding up every other request.
"""

import json
import logging
import sqlite3
import sys
from types import SimpleNamespace

from aiohttp import web

ANSWER = {"statusCode": 200, "type": "application/vnd.microsoft.activity.message", "value": "Nothing done."}
_NOWHERE = "http://127.0.0.1:1/"


def storing(path):
    store = sqlite3.connect(path, isolation_level=None)
    store.execute("PRAGMA journal_mode = WAL")
    store.execute("PRAGMA synchronous = FULL")
    store.execute("CREATE TABLE votes (id TEXT PRIMARY KEY, voter TEXT, vote TEXT) WITHOUT ROWID")
    return lambda id, voter, vote: store.execute(
        "INSERT INTO votes VALUES (?, ?, ?)", (id, voter, json.dumps(vote))
    )


def bare(keep):
    async def handle(request):
        activity = await request.json()
        keep(activity["id"], activity["from"]["id"], activity["value"])
        return web.json_response(ANSWER)

    return handle


def stock(keep):
    from botbuilder.core import InvokeResponse
    from botbuilder.integration.aiohttp import CloudAdapter, ConfigurationBotFrameworkAuthentication
    from botbuilder.schema import Activity

    adapter = CloudAdapter(
        ConfigurationBotFrameworkAuthentication(SimpleNamespace(APP_ID="", APP_PASSWORD=""))
    )

    async def turn(context):
        await context.send_activity(
            Activity(type="invokeResponse", value=InvokeResponse(status=200, body=ANSWER))
        )

    async def handle(request):
        # `adapter.process` is these three lines, and then fails on any click.
        activity = Activity().deserialize(await request.json())
        answer = await adapter.process_activity("", activity, turn)
        return web.json_response(answer.body, status=answer.status)

    return handle


def agents(keep):
    from microsoft_agents.activity import Activity, InvokeResponse
    from microsoft_agents.hosting.aiohttp import CloudAdapter
    from microsoft_agents.hosting.core import RestChannelServiceClientFactory

    adapter = CloudAdapter(channel_service_client_factory=RestChannelServiceClientFactory(None, _NOWHERE))

    async def on_turn(context):
        keep(context.activity.id, context.activity.from_property.id, context.activity.value)
        await context.send_activity(
            Activity(type="invokeResponse", value=InvokeResponse(status=200, body=ANSWER))
        )

    async def handle(request):
        return await adapter.process(request, SimpleNamespace(on_turn=on_turn))

    return handle


if __name__ == "__main__":
    logging.disable(logging.WARNING)  # the Agents SDK would write a line a turn about having no app id
    keep = storing(sys.argv[3]) if sys.argv[3:] else lambda *vote: None
    app = web.Application()
    app.router.add_post("/api/messages", {"bare": bare, "stock": stock, "agents": agents}[sys.argv[1]](keep))
    web.run_app(app, host="127.0.0.1", port=int(sys.argv[2]), access_log=None, print=None, backlog=1024)
