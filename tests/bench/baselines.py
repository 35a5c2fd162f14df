"""Servers that answer a click and do nothing else: `python -m tests.bench.baselines KIND PORT`.

Each uses its SDK as it comes, with authentication off and every address on loopback.
"""

import logging
import sys
from types import SimpleNamespace

from aiohttp import web

ANSWER = {"statusCode": 200, "type": "application/vnd.microsoft.activity.message", "value": "Nothing done."}
_NOWHERE = "http://127.0.0.1:1/"


def bare():
    async def handle(request):
        await request.json()
        return web.json_response(ANSWER)

    return handle


def stock():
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


def agents():
    from microsoft_agents.activity import Activity, InvokeResponse
    from microsoft_agents.hosting.aiohttp import CloudAdapter
    from microsoft_agents.hosting.core import RestChannelServiceClientFactory

    adapter = CloudAdapter(channel_service_client_factory=RestChannelServiceClientFactory(None, _NOWHERE))

    async def on_turn(context):
        await context.send_activity(
            Activity(type="invokeResponse", value=InvokeResponse(status=200, body=ANSWER))
        )

    async def handle(request):
        return await adapter.process(request, SimpleNamespace(on_turn=on_turn))

    return handle


if __name__ == "__main__":
    logging.disable(logging.WARNING)  # the Agents SDK would write a line a turn about having no app id
    app = web.Application()
    app.router.add_post("/api/messages", {"bare": bare, "stock": stock, "agents": agents}[sys.argv[1]]())
    web.run_app(app, host="127.0.0.1", port=int(sys.argv[2]), access_log=None, print=None, backlog=1024)
