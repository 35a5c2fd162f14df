"""What the app's menu and privacy page tell people is so."""

import json
import logging
import re
import sqlite3
from contextlib import closing

from bot.deploy.files import project_file

MENUS = json.loads(project_file("manifest/manifest.json").read_text("utf-8"))["bots"][0]["commandLists"]


async def test_the_bot_knows_every_command_on_its_menus(team):
    places = {"team": team.general, "groupChat": team.group_chat(), "personal": team.personal_chat("Ana")}
    assert "I don't know" in await team.say("Ana", "excavate")

    for menu in MENUS:
        for scope in menu["scopes"]:
            for command in menu["commands"]:
                assert "I don't know" not in await team.say("Ana", command["title"], channel=places[scope])


async def test_all_that_is_stored_beside_the_games_is_on_the_privacy_page(team):
    told = {
        "heard": "a post without a mention has reached it",
        "import-draft": "stored as a draft",
        "record-keys": "a key for each channel",
        "andys-channels": "sat down to Andy's Dice",
        **dict.fromkeys(
            ["nomic-games-of", "nomic-people", "andys-games-of", "andys-people"], "had a part in a game"
        ),
    }
    for command in ("new game", "import rules 101. Be kind.\n102. Be quick.", "record", "andy new"):
        await team.say("Ana", command)
    await team.talk("Ben", "Lunch?")

    async with team.http.get(f"{team.url}/privacy") as response:
        page = " ".join((await response.text()).split())
    kinds = {re.sub(r"-[0-9a-f-]{36}$", "", note.group) for note in await team.store.all_notes()}
    assert kinds == told.keys()
    assert [words for words in told.values() if words not in page] == []


async def test_ordinary_talk_leaves_no_trace_in_the_store_or_the_log(team, caplog):
    def stored():
        with closing(sqlite3.connect(team.store_spec.removeprefix("sqlite:"))) as database:
            return list(database.iterdump())

    caplog.set_level(logging.DEBUG, "bot")
    for who, command in [("Ana", "new game"), ("Ana", "join"), ("Ben", "join"), ("Ana", "start")]:
        await team.say(who, command)
    assert (await team.export())["nomic"]["phase"] == "proposing"
    await team.talk("Ben", "The first post without a mention is noted, as a bare fact.")
    before = stored()

    await team.talk("Ben", "I had marmalade for lunch")
    await team.talk("Cy", "marmalade is overrated", thread=team.messages[-1])

    assert stored() == before
    assert caplog.records
    assert "marmalade" not in str([vars(record) for record in caplog.records])
