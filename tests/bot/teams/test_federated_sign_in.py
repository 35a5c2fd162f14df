"""A single-tenant app with no secret, which a managed identity vouches for."""

import asyncio

import pytest

from bot.app import BACKGROUND
from bot.settings import Settings, SettingsError
from bot.teams.connector import new_session
from bot.teams.credentials import Credentials, SignInFailed
from tests.support.issuer import FEDERATED, IDENTITY


async def test_it_posts_with_the_apps_token_and_hears_only_what_is_meant_for_the_app(unstarted_production):
    production = await unstarted_production.start(**FEDERATED)
    for_the_identity = production.issuer.token(production.service_url, aud=IDENTITY)

    assert (await production.send(production.post("help"), for_the_identity)).status == 401
    assert (await production.send(production.post("help"))).status == 200
    await production.app[BACKGROUND].finish(20)
    assert (len(production.said), production.calls) == (1, ["Bearer bot-token-0"])


async def test_it_signs_in_once_the_app_trusts_the_identity_with_no_restart(issuer):
    issuer.trusts_identity = False
    async with new_session() as session:
        ours = Credentials(Settings.from_environment(issuer.environment(**FEDERATED)), session)
        with pytest.raises(SignInFailed, match=r"^Sign-in gave no token \(AADSTS700213\)\.$"):
            await ours.token()
        issuer.trusts_identity = True
        assert await asyncio.gather(*(ours.token() for _ in range(5))) == ["bot-token-0"] * 5
        ours.forget()
        assert await ours.token() == "bot-token-1"


async def test_a_secret_still_signs_in_beside_an_identity_that_is_only_for_storage(issuer):
    issuer.trusts_identity = False
    settings = Settings.from_environment(issuer.environment(AZURE_CLIENT_ID=IDENTITY))
    async with new_session() as session:
        assert await Credentials(settings, session).token() == "bot-token-0"


@pytest.mark.parametrize("identity", ["", "pickaxe-abc"])
async def test_with_neither_a_secret_nor_an_identity_both_are_named(issuer, identity):
    with pytest.raises(SettingsError, match=r"MicrosoftAppPassword.+AZURE_CLIENT_ID"):
        Settings.from_environment(issuer.environment(MicrosoftAppPassword="", AZURE_CLIENT_ID=identity))
