"""Checks what a working bot needs, and says how to mend each fault."""

import asyncio
from collections.abc import AsyncIterator
from typing import Literal

import aiohttp
from msgspec import Struct

from bot.model import Model, ModelTrouble
from bot.settings import MANAGED_IDENTITY, Settings, SettingsError, store_setting
from bot.store import StoreError, default_spec, opened
from bot.teams.connector import new_session
from bot.teams.credentials import Credentials, SignInFailed, model_of
from bot.teams.tokens import KeysUnavailable, fetch_keys
from engine.words import count

_STORE_SECONDS = 20.0
_NOT_TRUSTED = (
    "The app has no federated credential for the identity in AZURE_CLIENT_ID. `pickaxe deploy` adds one, "
    "which can take some minutes to work."
)
_SIGN_IN_MENDS = {
    **dict.fromkeys(("AADSTS70021", "AADSTS70025", "AADSTS700211", "AADSTS700213"), _NOT_TRUSTED),
    "AADSTS7000215": "MicrosoftAppPassword must be the client secret's value, not its ID.",
    "AADSTS7000222": "The client secret has expired. Make a new one and put it in MicrosoftAppPassword.",
    "AADSTS700016": "That tenant has no such app. Check MicrosoftAppId and MicrosoftAppTenantId.",
    "AADSTS90002": "There is no such tenant. Check MicrosoftAppTenantId.",
}


class Finding(Struct, frozen=True):
    verdict: Literal["ok", "FAULT", "skipped"]
    subject: str
    detail: str
    mend: str = ""


async def examine(*, local: bool, store: str | None) -> AsyncIterator[Finding]:
    try:
        settings = Settings.from_environment(local=local, store=store)
    except SettingsError as error:
        for fault in error.faults:
            yield Finding("FAULT", "Settings", fault)
        yield await _store(store or store_setting())
        yield Finding("skipped", "Keys, sign-in and endpoint", "They need the settings.")
        return
    mode = "Local mode, with no authentication." if local else f"{settings.app_type} app {settings.app_id}."
    if settings.is_federated:
        mode += f" It signs in through the managed identity {settings.identity}."
    yield Finding("ok", "Settings", mode)
    yield await _store(settings.store)
    async with new_session() as session:
        for check in () if local else (_keys, _sign_in, _endpoint):
            yield await check(settings, session)
        if model := model_of(settings, session):
            yield await _model(model)


async def _model(model: Model) -> Finding:
    try:
        await model.answer([{"role": "user", "content": "Answer with the one word OK."}])
    except ModelTrouble as trouble:
        role = "give the bot's identity the Cognitive Services OpenAI User role"
        mend = (
            f"Check PICKAXE_MODEL_URL and PICKAXE_MODEL, and {role if model.token else 'PICKAXE_MODEL_KEY'}."
        )
        return Finding("FAULT", "Model", str(trouble), mend)
    return Finding("ok", "Model", f"{model.name} answers.")


async def _store(spec: str) -> Finding:
    spec = spec or default_spec()
    try:
        async with asyncio.timeout(_STORE_SECONDS), opened(spec, create=True) as store:
            await store.put_note("doctor", "probe", b"1")  # a role that can only read would pass a ping
            await store.drop_note("doctor", "probe")
            games = len(await store.logs())  # a mistyped name makes a new store, which works too
    except (StoreError, TimeoutError) as error:
        mend = "Check PICKAXE_STORE or --store. For SQLite, this user must be able to write to the folder."
        if spec.startswith("azure-table:"):
            mend = (
                "Check PICKAXE_TABLE_ENDPOINT or PICKAXE_TABLE_CONNECTION_STRING, and that the identity has "
                "the Storage Table Data Contributor role. A new role can take some minutes to work."
            )
        return Finding("FAULT", "Storage", str(error) or "The store did not answer.", mend)
    return Finding("ok", "Storage", f"{spec} can be written to, and holds {count(games, 'game')}.")


async def _keys(settings: Settings, session: aiohttp.ClientSession) -> Finding:
    try:
        await fetch_keys(session, settings.openid_url)
    except KeysUnavailable as error:
        return Finding("FAULT", "Signing keys", str(error), f"Let this machine reach {settings.openid_url}.")
    return Finding("ok", "Signing keys", "Requests from Teams can be checked.")


async def _sign_in(settings: Settings, session: aiohttp.ClientSession) -> Finding:
    try:
        await Credentials(settings, session).token()
    except SignInFailed as error:
        if settings.app_type == MANAGED_IDENTITY:
            mend = "Run this on the App Service itself. MicrosoftAppId must be its identity's client ID."
        elif settings.is_federated:
            usual = (
                "Run this on the App Service itself, where AZURE_CLIENT_ID must be its identity's client ID. "
                "On another host, set MicrosoftAppPassword."
            )
            mend = _SIGN_IN_MENDS.get(error.code, usual)
        else:
            usual = f"Check the MicrosoftApp settings, and let this machine reach {settings.login_url}."
            mend = _SIGN_IN_MENDS.get(error.code, usual)
        return Finding("FAULT", "Sign-in", str(error), mend)
    return Finding("ok", "Sign-in", "The bot can get a token to post with.")


async def _endpoint(settings: Settings, session: aiohttp.ClientSession) -> Finding:
    base = settings.public_url
    if not base:
        return Finding("skipped", "Endpoint", "Set PICKAXE_PUBLIC_URL to check it. Record links need it too.")
    try:
        async with session.get(f"{base}/healthz", allow_redirects=False) as response:
            health = response.status
        async with session.post(f"{base}/api/messages", json={}, allow_redirects=False) as response:
            door = response.status
    except (aiohttp.ClientError, TimeoutError) as error:
        mend = "Start the bot, and its tunnel if any. In a container, set PICKAXE_HOST=0.0.0.0."
        return Finding("FAULT", "Endpoint", f"{base} did not answer ({type(error).__name__}).", mend)
    if health != 200:
        mend = "Check PICKAXE_PUBLIC_URL. If it is right, the running bot's log says what is wrong."
        return Finding("FAULT", "Endpoint", f"{base}/healthz answered {health}.", mend)
    if door != 401:
        mend = "It must be this bot, started without --local."
        return Finding("FAULT", "Endpoint", f"A request with no token got {door}, not 401.", mend)
    return Finding("ok", "Endpoint", f"The Azure Bot's messaging endpoint should be {base}/api/messages")
