"""Two bots whose games differ only in what one viewer may not see show that viewer the same bytes."""

import json
import random
import re
from collections import deque
from typing import NamedTuple

import pytest

from bot.chat.messages import Place
from bot.demo.connector_api import PREFIX
from bot.demo.workspace import TENANT
from bot.handlers.nomic import NOMIC
from bot.handlers.nomic import game as nomic_kind
from bot.handlers.nomic.commands import authoring
from engine.nomic.authoring import rehearsal
from engine.nomic.authoring.trial import Trial
from engine.nomic.interpreter.language import law_of
from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from engine.nomic.play.decide import decide
from tests.support.controls import buttons_of, inputs_of
from tests.support.record import fetched, record_address
from tests.support.screens import Surface
from tests.support.secrecy import RULESETS, SecretPlay, twin_log
from tests.support.team import open_team

TYPED = ("status", "actions", "world", "hand", "roster", "rules", "log", "log values", "proposal", "try")
# Buttons that make no move. Those that open a form are told by their verb's beginning.
READS = {"status", "actions", "world", "hand", "roster", "rule", "log", "try", "ballot"}
# The port, and the mark that a form gets from the click that opened it.
_OF_THIS_RUN = re.compile(r'http://127[^\s"]*|"once": "\w+"')


class Stored(NamedTuple):
    """In place of a command: the move that it came to."""

    events: tuple


@pytest.fixture(autouse=True)
def repeatable(monkeypatch):
    """The bot stores the moves that it is handed, and a trial has fixed dice and no deadline."""

    def deciding(game, command, *more):
        return [*command.events] if isinstance(command, Stored) else decide(game, command, *more)

    monkeypatch.setattr(nomic_kind, "decide", deciding)
    monkeypatch.setattr(authoring, "Trial", lambda game, parts, now, seed: Trial(game, parts, now, "seed"))
    monkeypatch.setattr(authoring, "_SECONDS_FOR_A_TRIAL", 600)


async def all_shown(store, log, viewer):
    async with open_team(f"sqlite:{store}") as team:
        for name in ("Ana", "Ben", "Cy"):
            team.person(name).id, team.person(name).chat_id = name, f"29:{name}"
        general = team.general.id
        place = Place(
            channel=general,
            service_url=f"{team.client.own_url}{PREFIX}/",
            team=general,
            tenant=TENANT,
            scope="channel",
        )
        for n, (at, events) in enumerate(log):
            team.now = at
            await team.runtime.runner.run(NOMIC, place, str(n), Stored(tuple(events)))
            await team.runtime.settle()
        posted, team.cards = team.cards, []  # every version of every card
        game = await team.runtime.runner.state(NOMIC, general)
        law = law_of(game)
        asking = [name for name, (_, action) in law.actions.items() if action.inputs]
        for line in (*TYPED, *asking, *(f"rule {rule.label}" for rule in game.rulebook.rules[-3:])):
            await team.say(viewer, line)
        await team.say(viewer, "hand", channel=team.personal_chat(viewer))
        shown = {f"message {n}": each.card or each.text for n, each in enumerate(team.seen_by(viewer))}
        shown |= {f"post {n}": card for n, card in enumerate(posted)}
        shown |= await pressed(team, team.person(viewer))
        address = await record_address(team, viewer)
        token = address.rpartition("/")[2]
        for file in ("", "/record.json", "/record.md", "/record.csv", "/record.html"):
            status, body = await fetched(team, address + file)
            assert status == 200
            shown[f"the record{file}"] = body.replace(token, "TOKEN")
        return {key: _OF_THIS_RUN.sub("", json.dumps(each)) for key, each in shown.items()}


async def pressed(team, member):
    """The answer to every refresh and every button that only looks, on every card that those lead to."""
    shown, waiting = {}, deque(Surface(m, m.card) for m in reversed(team.seen_by(member)) if m.card)
    while waiting:
        surface = waiting.popleft()
        refresh = [surface.card["refresh"]["action"]] if "refresh" in surface.card else []
        for button in refresh + buttons_of(surface.card):
            data = button.get("data", {})
            verb = (button.get("verb") or data.get("verb", "")).removeprefix("nomic.")
            choices = {
                k: v["choices"][0]["value"] for k, v in inputs_of(surface.card).items() if v.get("choices")
            }
            key = f"{verb} {surface.is_dialog} {data | {'once': ''}} {choices}"
            if key not in shown and (verb in READS or verb.startswith(("form.", "refresh."))):
                answer = await team.client.press(
                    member, surface.message, button, choices, in_dialog=surface.is_dialog
                )
                shown[key] = answer.card or answer.text
                if answer.card and verb not in ("log", "rule"):
                    waiting.append(Surface(surface.message, answer.card, answer.kind == "dialog"))
    return shown


async def compare(tmp_path, name, viewer):
    table = SecretPlay(RULESETS[name].rules).play(30)
    while table.game.phase != "proposing":
        table.attempt(*table.next_in_the_turn())
    prying = f"triggers: [{{when: turn_started, do: {RULESETS[name].prying}}}]"
    table.do(table.current, c.Propose(Change("enact", text="A draft to try.", mechanics=prying)))
    table.play_actions(12)
    real = await all_shown(tmp_path / "real.db", table.stored_moves, viewer)
    twin = await all_shown(
        tmp_path / "twin.db", twin_log(table.stored_moves, viewer, random.Random(1)), viewer
    )
    for key in real | twin:
        assert real.get(key) == twin.get(key), f"a secret shows in {key}"
    return real


@pytest.mark.parametrize(("name", "viewer"), [*zip(RULESETS, ("Ben", "Ana", "Ana", "Cy"), strict=True)])
async def test_every_card_form_trial_page_and_export_is_the_same_whatever_others_hide(tmp_path, name, viewer):
    shown = await compare(tmp_path, name, viewer)
    verbs = {key.split()[0] for key in shown}
    assert verbs >= {"hand", "try", "form.action", "refresh.turn", "world"}
    assert any("I played" in each for each in shown.values())


async def test_a_trial_that_played_with_the_real_secrets_is_found(tmp_path, monkeypatch):
    monkeypatch.setattr(rehearsal, "_without_secrets", lambda game: game)
    with pytest.raises(AssertionError, match="a secret shows in try"):
        await compare(tmp_path, "spies", "Ben")
