"""Rule 203 through the route: casual rolls, a rolz.org room, and the Scribe's outside roll."""

import re

import msgspec
import pytest
from aiohttp import web

from bot.cli.backups import copy_games
from engine.dice.audit import ExportedGame, audit
from tests.support.record import started
from tests.support.team import open_team

ROOM = "pickaxe club"


async def nomic(team):
    return (await team.export())["nomic"]


async def findings(team):
    return audit(msgspec.convert(await nomic(team), ExportedGame))


def line_to_paste(team):
    return re.search(r"#\d+d\d+ #[A-Z]{10}", team.find("Paste this line").text)[0]


@pytest.fixture
async def room(rolz, tmp_path):
    """A game that rolls in a room, waiting for its first vote pools."""
    async with open_team(f"sqlite:{tmp_path / 'games.db'}", rolz_url=rolz.url) as team:
        for who, line in (("Ana", "new game"), ("Ana", "join"), ("Ben", "join"), ("Ana", "scribe @Ben")):
            await team.say(who, line)
        await team.say("Ana", f"dice room {ROOM}")
        await team.say("Ana", "start")
        yield team


async def test_a_casual_roll_shows_the_nickname_the_sum_the_comment_and_a_receipt(team):
    await started(team)
    await team.say("Ana", "/nick The Boss")
    team.dice.load(2, 5)
    shown = await team.say("Ana", "#2d6-1 #beat 10d10+5")
    roll = (await nomic(team))["rolls"][-1]
    assert (roll["purpose"], roll["faces"], roll["total"]) == ("casual", [2, 5], 6)
    for words in ("The Boss rolled 2d6-1: 2 + 5 − 1 = 6", "beat 10d10+5", roll["receipt"]):
        assert words in shown


async def test_absurd_dice_and_a_repeated_delivery_roll_nothing_more(team):
    await started(team)
    assert "from 1 to 100 dice" in await team.say("Ana", "#999999999d6")
    await team.say("Ana", "#d6")
    await team.resend()
    assert [roll["purpose"] for roll in (await nomic(team))["rolls"]] == ["votes", "votes", "casual"]


async def test_an_onlooker_can_roll_for_fun(team):
    team.dice = None
    await started(team)
    assert "Zoe rolled 1d20" in await team.say("Zoe", "#1d20 #initiative")
    assert ((await findings(team)).proved, (await findings(team)).fault) == (3, "")


async def test_the_anchor_is_posted_before_anyone_contributes(team):
    await team.say("Ana", "new game")
    proof = (await nomic(team))["dice"]
    assert not proof["salts"]
    assert team.find(proof["anchors"][0]["anchor"])
    await team.say("Ben", "join")
    assert [salt["player"] for salt in (await nomic(team))["dice"]["salts"]] == [team.person("Ben").id]


async def test_a_restored_backup_starts_a_new_chain_and_says_so(team, tmp_path):
    team.dice = None
    await started(team)
    await team.say("Ana", "#1d6")
    copy = f"sqlite:{tmp_path / 'copy.db'}"
    await copy_games(team.store_spec, copy, None, overwrite=False, skip=False, replace_notes=True)
    await team.say("Ana", "#1d6")
    seen = (await nomic(team))["rolls"][-1]
    team.store_spec = copy
    await team.restart()
    await team.say("Ana", "#1d6")
    game = await nomic(team)
    assert (game["rolls"][-1]["n"], game["rolls"][-1]["link"] != seen["link"]) == (seen["n"], True)
    assert ((await findings(team)).fault, (await findings(team)).restarts) == ("", [seen["n"]])
    assert team.find(game["dice"]["anchors"][-1]["anchor"])


async def test_one_roll_in_the_room_fills_every_pool_and_another_ends_the_turn(room, rolz):
    line = line_to_paste(room)
    assert line.startswith("#2d6 ")
    await room.wait(minutes=5)
    assert (await nomic(room))["rolls"] == []
    rolz.paste(ROOM, line, 3, 5)
    rolz.paste(ROOM, line, 6, 6)
    await room.restart()
    await room.wait(minutes=5)
    assert [player["votes"] for player in (await nomic(room))["players"][:2]] == [3, 5]

    for who, words in (
        ("Ana", "propose Hats."),
        ("Ana", "open vote"),
        ("Ana", "vote no"),
        ("Ben", "vote no"),
    ):
        await room.say(who, words)
    await room.say("Ana", "roll")
    assert line_to_paste(room).startswith("#1d6 ") and line.split()[1] not in line_to_paste(room)
    rolz.paste(ROOM, line_to_paste(room), 4)
    await room.click("Ana", "I have rolled")
    game = await nomic(room)
    assert (game["turn"], game["players"][0]["points"]) == (2, 4)
    checked = await findings(room)
    assert (checked.fault, [roll.source for roll in checked.outside]) == ("", ["room"] * 3)


async def test_when_the_room_fails_the_game_waits_until_the_scribe_enters_a_roll(room, rolz):
    line = line_to_paste(room)
    rolz.answer = lambda: web.Response(status=502)
    await room.wait(hours=1)
    assert "The game waits" in room.find("HTTP 502").text
    rolz.answer = None
    rolz.paste(ROOM, line, 3, 5, result="12")
    await room.wait(hours=1)
    assert room.find("does not read as a roll of 2d6")
    assert "Scribe" in await room.say("Cy", "outside roll 6 6")
    assert "2 numbers from 1 to 6" in await room.say("Ben", "outside roll 7 1")
    assert (await nomic(room))["rolls"] == []

    await room.say("Ben", "outside roll 2 4")
    assert [(r["faces"], r["source"]) for r in (await nomic(room))["rolls"]] == [
        ([2], "scribe"),
        ([4], "scribe"),
    ]
    assert room.find("outside roll")
    assert (await findings(room)).fault == ""
