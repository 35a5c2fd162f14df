"""Runs each turn through the SDK's `CloudAdapter`. This is the only file that imports the SDK.

`CloudAdapter.process` fails on every card click in 4.17.1, so the route calls `process_activity`. The stock
authentication builds two HTTP clients for every turn, which is most of a turn's cost, so ours replaces it.
"""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from botbuilder import schema
from botbuilder.core import InvokeResponse, TurnContext
from botbuilder.integration.aiohttp import CloudAdapter
from botframework.connector import auth

from bot.chat.connector import Connector
from bot.teams.activity import Activity
from bot.teams.tokens import TokenChecker, Unauthorized


class Response(NamedTuple):
    status: int = 200
    body: bytes | None = None  # JSON


class Adapter:
    def __init__(self, tokens: TokenChecker | None, connector: Connector) -> None:
        self._cloud = CloudAdapter(_Authentication(tokens, connector))

    async def process(
        self, auth_header: str, activity: Activity, turn: Callable[[], Awaitable[Response]]
    ) -> Response:
        """Authenticates the activity, and only then takes the turn."""
        response = Response()

        async def logic(context: TurnContext) -> None:
            nonlocal response
            response = await turn()
            if activity.type == "invoke":
                answer = schema.Activity(type="invokeResponse", value=InvokeResponse(**response._asdict()))
                # `context.send_activity` would first make a deep copy, which a click can do without.
                await self._cloud.send_activities(context, [answer])

        envelope = schema.Activity(
            type=activity.type,
            id=activity.id,
            name=activity.name,
            channel_id=activity.channel_id,
            service_url=activity.service_url,
        )
        invoked = await self._cloud.process_activity(auth_header, envelope, logic)
        return Response(invoked.status, invoked.body) if invoked else response


class _Authentication(auth.BotFrameworkAuthentication, auth.ConnectorFactory):  # type: ignore[misc]
    def __init__(self, tokens: TokenChecker | None, connector: Connector) -> None:
        self._tokens = tokens
        self._connector = connector

    async def authenticate_request(
        self, activity: schema.Activity, auth_header: str
    ) -> auth.AuthenticateRequestResult:
        claims = {}
        if self._tokens:
            claims = await self._tokens.claims(auth_header, activity.service_url, activity.channel_id or "")
        result = auth.AuthenticateRequestResult()
        result.claims_identity = auth.ClaimsIdentity(claims, is_authenticated=bool(claims))
        result.connector_factory = self
        return result

    async def authenticate_streaming_request(self, auth_header: str, channel_id_header: str) -> None:
        raise Unauthorized("This bot takes no streaming connections.")

    def create_connector_factory(self, claims_identity: auth.ClaimsIdentity) -> auth.ConnectorFactory:
        return self

    async def create(self, service_url: str, audience: str) -> Connector:
        """Every turn shares the one connector."""
        return self._connector

    async def create_user_token_client(self, claims_identity: auth.ClaimsIdentity) -> None:
        """The bot never signs a user in."""
