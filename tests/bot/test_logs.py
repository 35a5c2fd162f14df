import asyncio
import json
import logging
from base64 import b64encode

import pytest

from bot.app import RUNTIME
from bot.chat.messages import Say
from bot.logs import JsonLines
from bot.store import StoreError
from engine.dice import ChainDice
from tests.support.issuer import SECRET


@pytest.fixture
def lines(caplog):
    caplog.handler.setFormatter(JsonLines())
    caplog.set_level(logging.DEBUG, "bot")
    return lambda: [json.loads(line) for line in caplog.text.splitlines()]


async def test_a_click_is_one_line_with_its_activity_id(production, production_probe, lines):
    production_probe.answer = Say("You hold three sixes.")
    click = production.click("probe", text="my wording")
    await production.send(click)
    async with asyncio.timeout(20):  # it is written once the answer is out
        while not lines():
            await asyncio.sleep(0.01)
    (line,) = lines()
    assert line.keys() == {
        "at",
        "level",
        "logger",
        "message",
        "activity",
        "kind",
        "channel",
        "answer",
        "ms",
        "verb",
    }
    assert (line["activity"], line["verb"], line["answer"]) == (click["id"], "probe", "Say")


async def test_ordinary_talk_is_not_logged(team, lines):
    await team.talk("Ana", "Lunch?")
    await team.edit(team.last_post, "Dinner?")
    assert lines() == []


async def test_a_crash_is_logged_by_type_and_place_but_not_by_its_text(production, production_probe, lines):
    production_probe.answer = KeyError("my wording")
    await production.send(production.click("probe"))
    (error,) = lines()[0]["errors"]
    assert (error["type"], "probe.py" in error["stack"][-1]) == ("KeyError", True)
    assert "my wording" not in str(lines())


async def test_a_refusal_is_logged_without_the_token_or_the_body(production, lines):
    token = production.issuer.token(production.service_url, aud="another")
    await production.send(production.post("my wording"), token)
    await production.send(production.post("help") | {"timestamp": "my wording"})
    assert [line["status"] for line in lines()] == [401, 400]
    assert not [secret for secret in ("my wording", *token.split(".")) if secret in str(lines())]


async def test_a_refusal_names_the_service_or_tenant_that_a_setting_would_have_to_allow(production, lines):
    post = production.post("help")
    await production.send(post | {"serviceUrl": f"{production.issuer.url}/emea/"})
    await production.send(post | {"channelData": post["channelData"] | {"tenant": {"id": "another"}}})
    assert (lines()[0]["service"], lines()[1]["tenant"]) == (production.issuer.url, "another")


def test_what_a_library_passes_as_arguments_is_left_out(lines):
    logging.getLogger("azure.core").warning("Request to %s failed\nAuthorization: hush", "/?sig=hush")
    assert [line["message"] for line in lines()] == ["Request to %s failed"]


def test_an_error_in_a_message_is_quoted_only_if_it_is_the_bots_own(lines):
    logging.getLogger("bot.runtime").warning("%r, %s", KeyError("a cup"), StoreError("The disk is full."))
    assert [line["message"] for line in lines()] == ["'KeyError', The disk is full."]


async def test_play_in_production_logs_no_token_cup_seed_or_chat_text(production, lines, monkeypatch):
    cups, deal = [], ChainDice.deal
    monkeypatch.setattr(ChainDice, "deal", lambda *args: cups.append(deal(*args)) or cups[-1])
    token = production.issuer.token(production.service_url)
    moves = [(0, "new game"), (0, "join"), (1, "join"), (0, "start"), (0, "propose Marmalade is banned.")]
    moves += [(0, "mechanics marmalade: ["), (1, "marmalade"), (0, "record")]
    moves += [(0, "andy new"), (1, "andy join"), (0, "andy start"), (0, "andy deal")]
    for who, words in moves:
        await production.send(production.post(words, who), token)
    await production.send(production.post("") | {"entities": [], "text": "Marmalade?"}, token)
    look = await production.send(production.click("andy.look"), token)
    await production.app[RUNTIME].settle()
    assert (await look.json())["type"].endswith("card.adaptive")

    heads = [(await log.tip()).head for log in await production.store.logs()]
    assert (len(cups) >= 2, len(heads), len(lines()) > len(moves)) == (True, 2, True)
    secrets = ["armalade", SECRET, *token.split("."), *production.issuer.granted, "/record/"]
    secrets += [form for cup in cups for form in (cup.key, str(cup.faces)[1:-1])]
    secrets += [form for head in heads for form in (head.secret.hex(), b64encode(head.secret).decode())]
    assert [secret for secret in secrets if secret in str(lines())] == []
    # Every line is made of these same few facts, so there is nowhere for another spelling to hide.
    assert {(line["message"], len(line)) for line in lines()} <= {("Answered", 9), ("Answered", 10)}
