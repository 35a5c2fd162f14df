"""The bot's own token, which it shows to Teams when it posts."""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable

import aiohttp

from bot.settings import MANAGED_IDENTITY, Settings

SCOPE = "https://api.botframework.com/.default"
_SIGN_IN_SECONDS = 10.0
_RENEW_EARLY_SECONDS = 300.0


class SignInFailed(Exception):
    """The text is fit for a log: it holds no secret."""

    def __init__(self, reason: str, code: str = "") -> None:
        super().__init__(reason)
        self.code = code  # Entra's, if it gave one


class Credentials:
    def __init__(self, settings: Settings, session: aiohttp.ClientSession) -> None:
        self._settings = settings
        self._session = session
        self._lock = asyncio.Lock()
        self._token = ""
        self._renew_at = 0.0

    async def token(self) -> str:
        async with self._lock:
            if time.time() >= self._renew_at:
                managed = self._settings.app_type == MANAGED_IDENTITY
                self._token, lasts = await _in_time(self._as_identity if managed else self._with_secret)
                self._renew_at = time.time() + max(lasts / 2, lasts - _RENEW_EARLY_SECONDS)
            return self._token

    def forget(self) -> None:
        self._renew_at = 0.0

    async def _with_secret(self) -> tuple[str, float]:
        settings = self._settings
        form = {
            "grant_type": "client_credentials",
            "client_id": settings.app_id,
            "client_secret": settings.app_password,
            "scope": SCOPE,
        }
        url = f"{settings.login_url}/{settings.tenant}/oauth2/v2.0/token"
        async with self._session.post(url, data=form, allow_redirects=False) as response:
            if response.status != 200:
                found = re.search(r"AADSTS\d+", await response.text(errors="replace"))
                code = found[0] if found else ""
                raise SignInFailed(f"Sign-in was refused with {code or response.status}.", code)
            grant = await response.json()
        return str(grant["access_token"]), float(grant["expires_in"])

    async def _as_identity(self) -> tuple[str, float]:
        # Even importing the library would hold up a click, so that happens in the thread too.
        return await asyncio.to_thread(_identity_token, self._settings.app_id)


def _identity_token(client_id: str) -> tuple[str, float]:
    from azure.core.exceptions import AzureError
    from azure.identity import ManagedIdentityCredential

    limits = {"connection_timeout": 3, "read_timeout": 5, "retry_total": 0}
    try:
        with ManagedIdentityCredential(client_id=client_id, **limits) as identity:  # type: ignore[arg-type]
            grant = identity.get_token(SCOPE)
    except AzureError as error:
        raise SignInFailed(f"The managed identity gave no token ({type(error).__name__}).") from None
    return grant.token, grant.expires_on - time.time()


async def _in_time(sign_in: Callable[[], Awaitable[tuple[str, float]]]) -> tuple[str, float]:
    try:
        async with asyncio.timeout(_SIGN_IN_SECONDS):
            return await sign_in()
    except (aiohttp.ClientError, TimeoutError, ValueError, KeyError, TypeError) as error:
        raise SignInFailed(f"The sign-in service gave no token ({type(error).__name__}).") from None
