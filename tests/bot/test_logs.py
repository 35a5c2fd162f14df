import json
import logging

import pytest

from bot.logs import JsonLines
from bot.messages import Say
from bot.store import StoreError


@pytest.fixture
def lines(caplog):
    caplog.handler.setFormatter(JsonLines())
    caplog.set_level(logging.DEBUG, "bot")
    return lambda: [json.loads(line) for line in caplog.text.splitlines()]


async def test_a_click_is_one_line_with_its_activity_id(production, production_probe, lines):
    production_probe.answer = Say("You hold three sixes.")
    click = production.click("probe", text="my wording")
    await production.send(click)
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


def test_what_a_library_passes_as_arguments_is_left_out(lines):
    logging.getLogger("azure.core").warning("Request to %s failed\nAuthorization: hush", "/?sig=hush")
    assert [line["message"] for line in lines()] == ["Request to %s failed"]


def test_an_error_in_a_message_is_quoted_only_if_it_is_the_bots_own(lines):
    logging.getLogger("bot.runtime").warning("%r, %s", KeyError("a cup"), StoreError("The disk is full."))
    assert [line["message"] for line in lines()] == ["'KeyError', The disk is full."]
