"""The bot's own token, which it shows to Teams when it posts. azure-identity keeps and renews it."""

import asyncio
import re
from typing import Any

import aiohttp
from azure.core.credentials_async import AsyncTokenCredential
from azure.core.exceptions import AzureError
from azure.core.pipeline import PipelineRequest
from azure.core.pipeline.transport import AioHttpTransport
from azure.identity.aio import ClientAssertionCredential, ClientSecretCredential, ManagedIdentityCredential
from yarl import URL

from bot.model import AZURE_SCOPE, Model, ModelTrouble, is_azure
from bot.settings import MANAGED_IDENTITY, Settings

SCOPE = "https://api.botframework.com/.default"
_EXCHANGE_SCOPE = "api://AzureADTokenExchange/.default"
_SIGN_IN_SECONDS = 10.0


class SignInFailed(Exception):
    """The text is fit for a log: it holds no secret."""

    def __init__(self, cause: Exception) -> None:
        found = re.search(r"AADSTS\d+", str(cause))
        self.code = found[0] if found else ""  # Entra's
        why = self.code or getattr(cause, "status_code", None) or type(cause).__name__
        super().__init__(f"Sign-in gave no token ({why}).")


class Credentials:
    def __init__(self, settings: Settings, session: aiohttp.ClientSession) -> None:
        self._settings = settings
        self._transport = AioHttpTransport(session=session, session_owner=False, connection_timeout=5)
        self._lock = asyncio.Lock()  # so that posts made together share one sign-in
        self.forget()

    async def token(self, scope: str = SCOPE) -> str:
        try:
            async with self._lock, asyncio.timeout(_SIGN_IN_SECONDS):
                return (await self._credential.get_token(scope)).token
        except (AzureError, aiohttp.ClientError, TimeoutError, ValueError, KeyError, TypeError) as error:
            raise SignInFailed(error) from None

    def forget(self) -> None:
        """A credential cannot be told to drop its token, so a new one takes its place."""
        self._credential = _credential(self._settings, transport=self._transport, retry_total=0)


def model_of(settings: Settings, session: aiohttp.ClientSession) -> Model | None:
    """The language model that is set, with the bot's own identity if it is Azure's and has no key."""
    if not settings.model_url:
        return None
    if settings.model_key or not is_azure(settings.model_url):
        return Model(settings.model_url, settings.model, settings.model_key)
    credentials = Credentials(settings, session)

    async def token() -> str:
        try:
            return await credentials.token(AZURE_SCOPE)
        except SignInFailed as failure:
            raise ModelTrouble(f"The bot could not sign in to the model's service. {failure}") from None

    return Model(settings.model_url, settings.model, token=token)


def _credential(settings: Settings, **options: Any) -> AsyncTokenCredential:
    if settings.app_type == MANAGED_IDENTITY:
        return ManagedIdentityCredential(client_id=settings.app_id, **options)

    # The setting may have a port, a path, or http:// on loopback. The library's authority is a bare host.
    def to_login_url(request: PipelineRequest[Any]) -> None:
        request.http_request.url = f"{settings.login_url}/{settings.tenant}/oauth2/v2.0/token"

    login = options | {"authority": URL(settings.login_url).host_subcomponent}
    login["raw_request_hook"] = to_login_url
    if not settings.is_federated:
        return ClientSecretCredential(settings.tenant, settings.app_id, settings.app_password, **login)
    identity = ManagedIdentityCredential(client_id=settings.identity, **options)

    async def assertion() -> str:
        token: str = (await identity.get_token(_EXCHANGE_SCOPE)).token
        return token

    return ClientAssertionCredential(settings.tenant, settings.app_id, assertion, **login)
