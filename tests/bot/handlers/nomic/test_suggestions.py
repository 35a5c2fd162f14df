"""A language model suggests mechanics, and nothing changes until a person accepts them."""

import asyncio
import json
import re
from dataclasses import replace

import pytest
from aiohttp import web

from bot.deploy.doctor import examine
from bot.handlers.nomic import suggestions
from bot.model import Model, ModelTrouble, is_azure
from bot.settings import Settings, SettingsError
from tests.support.model import KEY, NAME, local_model, reply
from tests.support.playing import PLAYERS, adopt, begin, game, rule
from tests.support.team import open_team

WORDING = "Whoever votes no on an adopted proposal gains 10 gold."
GOLD = """counters: {gold: 0}
triggers: [{when: proposal_resolved, if: proposal.adopted, for: player.ballot == 'no', add: {gold: 10}}]"""


@pytest.fixture
async def model():
    async with local_model() as local:
        yield local


@pytest.fixture
async def table(model, tmp_path):
    async with open_team(f"sqlite:{tmp_path / 'games.db'}", **model.settings) as team:
        await begin(team)
        await team.say("Ana", f"propose {WORDING}")
        yield team


async def mechanics(team):
    return (await game(team))["proposals"][-1]["mechanics"]


def shown(team):
    return json.dumps(team.cards, ensure_ascii=False)


async def test_a_suggestion_is_read_out_and_only_its_proposer_can_take_it(table, model):
    model.answers.append(reply(GOLD, "Whether the gold is shiny."))
    await table.say("Ana", "suggest")
    assert "each active player who voted no gains 10 gold" in shown(table) and "is shiny" in shown(table)
    await table.click("Ben", "Use these mechanics")
    assert await mechanics(table) == ""
    await table.click("Ana", "Use these mechanics")
    assert await mechanics(table) == GOLD


async def test_the_prompt_has_the_reference_a_fitting_recipe_and_the_games_names_but_no_person(table, model):
    await table.talk("Ben", "My password is swordfish")
    model.answers.append(reply(GOLD))
    await table.say("Ana", "suggest")
    system, user = (message["content"] for message in model.requests[0])
    assert "## Triggers" in system and "## Sealed orders" in system
    assert WORDING in user and "the counter farms" in user and "Gold for taking part" in user
    assert not any(name in user for name in PLAYERS)  # the reference has people of its own
    (game_id,) = set(re.findall(r'"game": "([^"]+)"', shown(table)))
    private = ["swordfish", game_id, *(table.person(name).id for name in PLAYERS)]
    assert not any(words in system + user for words in private)


async def test_a_refused_answer_goes_back_with_the_checkers_message(table, model):
    model.answers += ["I would rather not.", reply(GOLD.replace("{gold: 10}", "{glod: 10}")), reply(GOLD)]
    await table.say("Ana", "suggest")
    assert "exactly one fenced yaml block" in model.requests[1][-1]["content"]
    assert "Did you mean “gold”?" in model.requests[2][-1]["content"]
    await table.click("Ana", "Use these mechanics")
    assert await mechanics(table) == GOLD


@pytest.mark.parametrize(
    ("answers", "words"),
    [
        ([reply("triggers: [{when: took_effect, win: true}]")] * 3, "None of the model's 3 answers"),
        ([reply(GOLD) + "\n" + reply(GOLD)] * 3, "exactly one"),
        (["```yaml\n" * 50_000] * 3, "None of the model's 3 answers"),
        (["x" * 2_000_000], "far too long"),
        ([reply("", "All of it.")], "nothing here to enforce"),
        ([web.Response(status=500, text="Secret trace")], "HTTP 500"),
        ([web.Response(status=429)], "quota"),
        ([web.Response(status=307, headers={"Location": "/v1/chat/completions"})], "HTTP 307"),
        ([web.Response(text="<html>")], "no answer that I can read"),
        ([web.json_response({"choices": []})], "no answer that I can read"),
        ([web.json_response({"choices": [{"message": {"content": None}}]})], "no answer that I can read"),
        ([""] * 3, "None of the model's 3 answers"),
    ],
    ids=range(12),
)
async def test_a_failing_or_absurd_model_costs_only_a_clear_message(table, model, answers, words):
    model.answers += answers
    await table.say("Ana", "suggest")
    assert words in shown(table) and "Use these" not in shown(table) and "Secret trace" not in shown(table)
    assert not model.answers and await mechanics(table) == ""


async def test_a_slow_model_is_given_up_on(model):
    model.answers += [late := asyncio.Event(), "Too late."]
    with pytest.raises(ModelTrouble, match="did not answer within"):
        await Model(model.url, NAME, KEY, patience=0.05).answer([{"role": "user", "content": "Hello"}])
    late.set()


async def test_play_goes_on_while_the_model_thinks_and_a_changed_draft_does_not_take_its_answer(table, model):
    model.answers += [thought := asyncio.Event(), reply(GOLD)]
    settle, table.settle = table.settle, lambda: asyncio.sleep(0.2)
    await table.say("Ana", "suggest")
    await table.say("Ana", "edit Something else entirely.")
    table.settle = settle
    thought.set()
    await table.settle()
    await table.click("Ana", "Use these mechanics")
    assert ((await game(table))["proposals"][-1]["text"], await mechanics(table)) == (
        "Something else entirely.",
        "",
    )


async def test_the_scribe_gets_mechanics_for_an_adopted_rule(table, model):
    await table.say("Ana", "withdraw")
    await adopt(table, "Ana", f"propose {WORDING}")
    await table.say("Ben", "suggest 217")
    await table.say("Ana", "suggest 207")
    assert "Only a vote" in table.last_reply.text and not model.requests
    model.answers.append(reply(GOLD))
    await table.say("Ana", "suggest rule 217")
    await table.click("Ana", "Use these mechanics")
    assert (await rule(table, "217"))["mechanics"] == GOLD


async def attach_form(team):
    await team.say("Ana", "withdraw")
    await adopt(team, "Ana", f"propose {WORDING}")
    await team.say("Ana", "attach")
    await team.click("Ana", "Next", rule="217")


async def test_the_scribes_form_has_the_button_and_attaches_nothing_until_they_accept(table, model):
    await attach_form(table)
    button = await table.button("Ana", "Suggest mechanics")
    await table.press("Ben", *button)
    assert not model.requests
    model.answers.append(reply(GOLD))
    await table.click("Ana", "Suggest mechanics")
    assert WORDING in model.requests[0][-1]["content"] and not (await rule(table, "217"))["mechanics"]
    await table.click("Ana", "Use these mechanics")
    assert (await rule(table, "217"))["mechanics"] == GOLD


async def test_the_edit_forms_button_saves_the_wording_first(table, model):
    model.answers.append(reply(GOLD))
    await table.click("Ana", "Edit")
    await table.click("Ana", "Suggest mechanics", text="Gold for the losers.")
    assert "Gold for the losers." in model.requests[0][-1]["content"]
    assert "Suggested mechanics for P1" in shown(table)


async def test_a_game_has_so_many_a_day_across_restarts_and_a_repeated_delivery_is_free(
    table, model, monkeypatch
):
    monkeypatch.setattr(suggestions, "MOST_IN_A_DAY", 2)
    model.answers += [reply(GOLD)] * 3
    await table.say("Ben", "suggest")
    await table.say("Ana", "suggest")
    await table.resend()
    await table.restart()
    for _ in range(2):
        await table.say("Ana", "suggest")
    assert len(model.requests) == 2 and "its 2 suggestions for today" in table.last_reply.text
    await table.wait(days=1)
    await table.say("Ana", "suggest")
    assert len(model.requests) == 3


async def privacy(team):
    async with team.http.get(f"{team.url}/privacy") as page:
        return await page.text()


async def test_it_is_off_unless_set(team):
    await begin(team)
    await team.say("Ana", f"propose {WORDING}")
    await team.say("Ana", "suggest")
    assert "No language model is set up" in team.last_reply.text
    await team.click("Ana", "Edit")
    assert "Suggest mechanics" not in shown(team) and "language model" not in await privacy(team)
    await attach_form(team)
    assert "Attach mechanics to rule 217" in shown(team) and "Suggest mechanics" not in shown(team)


async def test_the_privacy_page_tells_of_it(table):
    assert "language model" in await privacy(table)


async def test_the_bots_own_token_stands_in_for_a_key_and_goes_only_to_azure(model):
    async def token():
        return "an-entra-token"

    model.key = "an-entra-token"
    model.answers.append("Hello")
    assert (
        await replace(Model(model.url, NAME), token=token).answer([{"role": "user", "content": "Hi"}])
        == "Hello"
    )
    assert is_azure("https://ours.openai.azure.com/openai/v1")
    assert not any(map(is_azure, (model.url, "https://openai.azure.com.example.org/v1")))


@pytest.mark.parametrize(
    ("settings", "fault"),
    [
        ({"model": NAME}, "PICKAXE_MODEL_URL"),
        ({"model_url": "http://127.0.0.1:1/v1"}, "Set PICKAXE_MODEL to"),
        ({"model_url": "https://example.org/v1", "model": NAME}, "loopback only"),
    ],
)
def test_half_a_setting_stops_the_start(settings, fault):
    with pytest.raises(SettingsError, match=fault):
        Settings.local_mode(**settings)


@pytest.mark.parametrize(("key", "verdict"), [(KEY, "ok"), ("wrong", "FAULT")])
async def test_doctor_asks_the_model(model, tmp_path, monkeypatch, key, verdict):
    for name, value in (("MODEL_URL", model.url), ("MODEL", NAME), ("MODEL_KEY", key)):
        monkeypatch.setenv(f"PICKAXE_{name}", value)
    model.answers.append("OK")
    findings = [each async for each in examine(local=True, store=f"sqlite:{tmp_path / 'games.db'}")]
    assert [each.verdict for each in findings if each.subject == "Model"] == [verdict]
