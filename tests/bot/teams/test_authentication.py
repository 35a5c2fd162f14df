"""The production path, with real RS256 tokens from a loopback issuer."""

import asyncio
import time

import jwt
import pytest

from bot.app import BACKGROUND
from bot.chat.messages import Done, Say
from bot.settings import Settings
from bot.teams import credentials, limits, tokens
from bot.teams.connector import new_session
from tests.support.issuer import APP_ID
from tests.support.probe import Probe


async def test_a_good_token_gets_in_and_the_reply_carries_the_bots_own(production, production_probe):
    production_probe.answer = Say("Hello.")
    for _ in range(2):
        assert (await production.send(production.post("probe"))).status == 200
    await production.app[BACKGROUND].finish(10)
    assert (production.said, production.calls) == (["Hello."] * 2, ["Bearer bot-token-0"] * 2)
    assert production.issuer.key_fetches == 1


async def test_every_bad_token_gets_401_and_changes_nothing(production, production_probe):
    url, sign, hour_ago = production.service_url, production.issuer.token, int(time.time()) - 3600
    claims = jwt.decode(sign(url), options={"verify_signature": False})
    bad = {
        "expired": sign(url, exp=hour_ago),
        "never expiring": sign(url, exp=None),
        "not yet valid": sign(url, nbf=hour_ago + 7200),
        "another audience": sign(url, aud=APP_ID.replace("0", "1")),
        "no audience": sign(url, aud=None),
        "another issuer": sign(url, iss="https://issuer.invalid"),
        "part of the issuer": sign(url, iss="https://api.botframework"),
        "another service URL": sign(f"{url}other/"),
        "no service URL": sign(None),
        "an unknown key": sign(url, key="second"),
        "another key's signature": sign(url, signed_by="second"),
        "no algorithm": jwt.encode(claims, None, "none", headers={"kid": "first"}),
        "a shared secret": jwt.encode(claims, "k" * 32, "HS256", headers={"kid": "first"}),
        "no key name": jwt.encode(claims, "k" * 32, "HS256"),
        "not a token": "a.b.c",
        "not ASCII": "é",
    }
    headers = {why: f"Bearer {token}" for why, token in bad.items()}
    for why, header in (headers | {"none": "", "bare": "Bearer", "basic": f"Basic {sign(url)}"}).items():
        for activity in (production.post("probe"), production.click("probe")):
            assert (await production.send(activity, header=header)).status == 401, why
    assert (production_probe.heard, production_probe.handled, production.calls) == ([], [], [])
    assert (production.issuer.granted, await production.store.all_notes()) == ([], [])


async def test_a_key_endorsed_for_another_channel_is_refused(production):
    production.issuer.published["first"] = ["webchat"]
    assert (await production.send(production.post("help"))).status == 401


@pytest.mark.parametrize("tenant", [{"id": APP_ID}, None])
async def test_another_tenant_or_none_is_refused(production, production_probe, tenant):
    activity = production.post("probe")
    activity["channelData"]["tenant"] = tenant
    del activity["conversation"]["tenantId"]
    assert ((await production.send(activity)).status, production_probe.heard) == (403, [])


async def test_a_rotated_key_works_with_no_restart_and_the_old_one_stops(production):
    async def status(key):
        token = production.issuer.token(production.service_url, key=key)
        return (await production.send(production.click("none"), token)).status

    assert [await status("first"), await status("second")] == [200, 401]
    production.issuer.published = {"second": []}
    assert [await status("second"), await status("first")] == [200, 401]


async def test_unknown_keys_cannot_make_the_bot_hammer_the_issuer(production):
    forged = production.issuer.token(production.service_url, key="second")
    for _ in range(40):
        await production.send(production.click("none"), forged)
    assert production.issuer.key_fetches < 10
    assert (await production.send(production.click("none"))).status == 200


async def test_known_keys_serve_while_the_issuer_hangs(production, monkeypatch):
    monkeypatch.setattr(tokens, "_KEYS_LAST_SECONDS", -1)
    await production.send(production.click("none"))
    production.issuer.answering.clear()
    assert (await production.send(production.click("none"))).status == 200


async def test_a_hung_key_fetch_times_out_and_holds_up_nothing_else(production, monkeypatch):
    monkeypatch.setattr(tokens, "_FETCH_SECONDS", 0.3)
    production.issuer.answering.clear()
    waiting = asyncio.create_task(production.send(production.click("none")))
    assert (await production.http.get(f"{production.url}/healthz")).status == 200
    assert (await waiting).status == 503
    monkeypatch.setattr(tokens, "_FETCH_SECONDS", 10)
    production.issuer.answering.set()
    assert (await production.send(production.click("none"))).status == 200


async def test_a_key_fetch_that_outlasts_one_request_serves_the_next(production, monkeypatch):
    production.issuer.answering.clear()
    with monkeypatch.context() as impatient:
        impatient.setattr(tokens, "_WAIT_SECONDS", 0.01)
        assert (await production.send(production.click("none"))).status == 503
    production.issuer.answering.set()
    assert ((await production.send(production.click("none"))).status, production.issuer.key_fetches) == (
        200,
        1,
    )


async def test_a_managed_identity_posts_with_its_own_token(unstarted_production):
    production = await unstarted_production.start(MicrosoftAppType="UserAssignedMSI", MicrosoftAppPassword="")
    Probe(production.app).answer = Say("Hello.")
    await production.send(production.post("probe"))
    await production.app[BACKGROUND].finish(20)
    assert (production.said, production.calls) == (["Hello."], ["Bearer bot-token-0"])


async def test_a_token_is_renewed_when_it_ends_or_teams_rejects_it(production, production_probe):
    production_probe.answer = Say("Hello.")
    for lasts in (0, 3600, 3600):
        production.issuer.grants_last = lasts
        await production.send(production.post("probe"))
        await production.app[BACKGROUND].finish(10)
    production.issuer.granted[1] = "revoked"
    await production.send(production.post("probe"))
    await production.app[BACKGROUND].finish(10)
    assert [call[-1] for call in production.calls] == ["0", "1", "1", "1", "2"]
    assert len(production.said) == 4


@pytest.mark.parametrize("app_type", ["SingleTenant", "UserAssignedMSI"])
async def test_posts_made_together_share_one_sign_in_until_it_is_forgotten(issuer, app_type):
    settings = Settings.from_environment(issuer.environment(MicrosoftAppType=app_type))
    async with new_session() as session:
        ours = credentials.Credentials(settings, session)
        assert await asyncio.gather(*(ours.token() for _ in range(5))) == ["bot-token-0"] * 5
        ours.forget()
        assert await ours.token() == "bot-token-1"


async def test_a_hung_sign_in_times_out_and_nothing_is_sent_without_a_token(
    production, production_probe, monkeypatch
):
    monkeypatch.setattr(credentials, "_SIGN_IN_SECONDS", 0.01)
    production_probe.answer = Say("Hello.")
    await production.send(production.click("probe"))
    production.issuer.answering.clear()
    assert (await production.send(production.post("probe"))).status == 200
    await production.app[BACKGROUND].finish(10)
    assert production.calls == []


async def test_one_persons_flood_is_refused_and_costs_no_one_else(unstarted_production, monkeypatch):
    monkeypatch.setattr(limits, "MOVES_AT_ONCE", 3)
    monkeypatch.setattr(limits, "MOVES_A_SECOND", 0)
    production = await unstarted_production.start()
    probe = Probe(production.app)
    probe.answer = Done("Counted.")

    async def click(**how):
        return (await (await production.send(production.click("probe", **how))).json())["value"]

    for _ in range(5):
        await click(trigger="automatic")
    assert [await click() for _ in range(3)] == ["Counted."] * 3
    assert "The limit is" in await click()
    assert await click(who=1) == "Counted."
    assert [(await production.send(production.post("probe"))).status for _ in range(4)] == [429] * 4
    await production.app[BACKGROUND].finish(10)
    assert (len(production.said), probe.heard) == (1, [])


def test_an_allowance_comes_back_with_time():
    now = [0.0]
    rate = limits.RateLimit(2, 1, lambda: now[0])
    assert [rate.allows() for _ in range(3)] == [True, True, False]
    now[0] = 100
    assert [rate.allows() for _ in range(3)] == [True, True, False]


async def test_production_has_no_open_export(production):
    assert (await production.http.get(f"{production.url}/local/export?channel=a")).status == 404
