"""Microsoft's side of authentication, on loopback, and the bot in production mode behind it."""

import asyncio
import time
from contextlib import AsyncExitStack
from datetime import UTC, datetime
from functools import cache

import aiohttp
import jwt
import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer
from cryptography.hazmat.primitives.asymmetric import rsa

from bot.demo.activities import Activities
from bot.demo.cast import sample_team
from bot.demo.connector_api import PREFIX, ConnectorApi
from bot.demo.workspace import BOT, TENANT
from bot.settings import Settings

APP_ID = "0f0e0d0c-0b0a-4908-8706-050403020100"
SECRET = "a-client-secret-for-tests"
IDENTITY = "2f0e0d0c-0b0a-4908-8706-050403020100"
FEDERATED = {"MicrosoftAppPassword": "", "AZURE_CLIENT_ID": IDENTITY}
_ASSERTION = "the-identitys-token-for-exchange"


@cache
def private_key(name):
    return rsa.generate_private_key(65_537, 2048)


class Issuer:
    """Publishes signing keys, signs Teams' tokens, and grants the bot its own."""

    def __init__(self):
        self.url = ""
        self.published = {"first": ["msteams"]}  # each key's name, with the channels it is endorsed for
        self.key_fetches = 0
        self.granted = []
        self.grants_last = 3600
        self.trusts_identity = True  # whether the app has its federated credential
        self.down = False
        self.answering = asyncio.Event()  # clear it to make every call hang
        self.answering.set()
        self.app = web.Application(middlewares=[self._gate])
        self.app.router.add_get("/openid", self._metadata)
        self.app.router.add_get("/keys", self._keys)
        self.app.router.add_post(f"/{TENANT}/oauth2/v2.0/token", self._grant_for_app)
        self.app.router.add_get("/identity", self._grant_for_identity)

    def environment(self, **more):
        """Production settings in which every address is this stand-in's."""
        return {
            "MicrosoftAppType": "SingleTenant",
            "MicrosoftAppId": APP_ID,
            "MicrosoftAppPassword": SECRET,
            "MicrosoftAppTenantId": TENANT,
            "PICKAXE_OPENID_URL": f"{self.url}/openid",
            "PICKAXE_LOGIN_URL": self.url,
            "PICKAXE_SERVICE_URLS": self.url,
            "PICKAXE_ROLZ_URL": "off",
        } | more

    def token(self, service_url, *, key="first", signed_by=None, **changes):
        """A claim set to None is left out."""
        now = int(time.time())
        claims = {"iss": "https://api.botframework.com", "aud": APP_ID, "serviceurl": service_url}
        claims = {
            k: v for k, v in (claims | {"nbf": now, "exp": now + 3600} | changes).items() if v is not None
        }
        return jwt.encode(claims, private_key(signed_by or key), "RS256", headers={"kid": key})

    @web.middleware
    async def _gate(self, request, handler):
        await self.answering.wait()
        return web.Response(status=503) if self.down else await handler(request)

    async def _metadata(self, request):
        return web.json_response({"jwks_uri": f"{self.url}/keys"})

    async def _keys(self, request):
        self.key_fetches += 1
        keys = [
            jwt.algorithms.RSAAlgorithm.to_jwk(private_key(name).public_key(), as_dict=True)
            | {"kid": name, "endorsements": channels}
            for name, channels in self.published.items()
        ]
        return web.json_response({"keys": keys})

    async def _grant_for_app(self, request):
        wanted = {
            "grant_type": "client_credentials",
            "client_id": APP_ID,
            "scope": "https://api.botframework.com/.default",
        }
        form = dict(await request.post())
        if "client_assertion" in form:
            kind = "urn:ietf:params:oauth:client-assertion-type:jwt-bearer"
            wanted |= {"client_assertion": _ASSERTION, "client_assertion_type": kind}
            good, why = self.trusts_identity, "AADSTS700213: No matching federated identity record."
        else:
            wanted |= {"client_secret": SECRET}
            good, why = True, "AADSTS7000215: Not the secret."
        if form != wanted or not good:
            return web.json_response({"error": "invalid_client", "error_description": why}, status=401)
        return web.json_response(
            {"token_type": "Bearer", "access_token": self._grant(), "expires_in": self.grants_last}
        )

    async def _grant_for_identity(self, request):
        asked = request.query.get("client_id"), request.query.get("resource")
        exchange = asked == (IDENTITY, "api://AzureADTokenExchange")
        known = exchange or asked == (APP_ID, "https://api.botframework.com")
        if not known or "X-IDENTITY-HEADER" not in request.headers:
            return web.json_response({"message": "No such identity."}, status=400)
        ends = str(int(time.time()) + self.grants_last)
        token = _ASSERTION if exchange else self._grant()
        return web.json_response({"access_token": token, "expires_on": ends, "resource": asked[1]})

    def _grant(self):
        self.granted.append(f"bot-token-{len(self.granted)}")
        return self.granted[-1]


class Production:
    """The real app with authentication on, and a Teams that takes only the tokens that the issuer granted."""

    def __init__(self, issuer, store_spec, cleanup):
        self.issuer = issuer
        self.workspace = sample_team(lambda: datetime.now(UTC))
        self.calls = []  # the Authorization header of each call to Teams
        self._store_spec = store_spec
        self._cleanup = cleanup

    async def start(self, **environment):
        from bot.app import build_app
        from bot.store import open_store

        teams = web.Application(middlewares=[self._check_token])
        ConnectorApi(self.workspace).add_routes(teams)
        teams_server = await self._cleanup.enter_async_context(TestServer(teams))
        self.service_url = f"http://127.0.0.1:{teams_server.port}{PREFIX}/"
        self.activities = Activities(self.workspace, self.service_url)
        self.environment = self.issuer.environment(PICKAXE_SERVICE_URLS=self.service_url) | environment
        self.store = await open_store(self._store_spec)
        self._cleanup.push_async_callback(self.store.close)
        self.app = await build_app(Settings.from_environment(self.environment), self.store, paced=False)
        server = TestServer(self.app)
        await server.start_server(access_log=None)
        self._cleanup.push_async_callback(server.close)
        self.url = f"http://127.0.0.1:{server.port}"
        self.http = await self._cleanup.enter_async_context(aiohttp.ClientSession())
        return self

    def post(self, text, who=0):
        """The activity for a post that mentions the bot."""
        author, room = self.workspace.members[who], self.workspace.general
        return self.activities.post(
            self.workspace.add(room, "", author, typed=f"@Pickaxe {text}", mentioned=(BOT,))
        )

    def click(self, verb, who=0, trigger="manual", **data):
        card = self.workspace.add(self.workspace.general, "", BOT)
        action = {"type": "Action.Execute", "verb": verb}
        return self.activities.execute(self.workspace.members[who], card, action, data, trigger)

    async def send(self, activity, token=None, header=None):
        """With a good token, unless another or a whole header is given. The answer comes already read."""
        if header is None:
            header = f"Bearer {token or self.issuer.token(activity['serviceUrl'])}"
        headers = {"Authorization": header} if header else {}
        response = await self.http.post(f"{self.url}/api/messages", json=activity, headers=headers)
        await response.read()
        return response

    @property
    def said(self):
        return [m.text for m in self.workspace.messages.values() if m.author is BOT and m.card]

    @web.middleware
    async def _check_token(self, request, handler):
        self.calls.append(request.headers.get("Authorization", ""))
        if self.calls[-1].removeprefix("Bearer ") not in self.issuer.granted:
            return web.json_response({"message": "Authorization has been denied."}, status=401)
        return await handler(request)


@pytest.fixture
async def issuer(monkeypatch):
    issuer = Issuer()
    async with TestServer(issuer.app) as server:
        issuer.url = f"http://127.0.0.1:{server.port}"
        # As App Service sets them. Without these a managed identity would look for Azure's metadata service.
        monkeypatch.setenv("IDENTITY_ENDPOINT", f"{issuer.url}/identity")
        monkeypatch.setenv("IDENTITY_HEADER", "stand-in")
        monkeypatch.delenv("IDENTITY_SERVER_THUMBPRINT", raising=False)
        yield issuer
        issuer.answering.set()


@pytest.fixture
async def unstarted_production(issuer, tmp_path):
    async with AsyncExitStack() as cleanup:
        yield Production(issuer, f"sqlite:{tmp_path / 'games.db'}", cleanup)
        issuer.answering.set()


@pytest.fixture
async def production(unstarted_production):
    return await unstarted_production.start()
