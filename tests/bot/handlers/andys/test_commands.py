"""Andy's Dice by typed commands, through the real route."""

import json
import re

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.handlers.andys import arguments
from engine.andys.commands import Raise
from engine.basics import Refused
from tests.support.andys import dealt, gather

CUPS = {"Ana": [1, 2, 3, 4, 4], "Ben": [4, 5, 5, 6, 6], "Cy": [1, 1, 2, 2, 3]}


async def match(team, channel=None):
    return (await team.export(channel))["andys"]


async def play_out(team, **where):
    """Everyone overbids until one dog is left."""
    while not (game := await match(team, where.get("channel")))["winner"]:
        mover = next(player["name"] for player in game["players"] if player["id"] == game["current"])
        everything = sum(player["dice"] for player in game["players"])
        assert await team.say(mover, "andy" if game["bid"] else f"bid {everything} 6", **where) == ""
    return game


async def test_a_round_is_played_on_one_card_and_survives_a_restart(team_on_each_store):
    team = team_on_each_store
    ana, ben, cy = (team.person(name).id for name in CUPS)
    table = await dealt(team, CUPS)
    await team.say("Ana", "bid 2 4")
    await team.restart()
    await team.say("Ben", "BID three 4s")
    assert "Three 4s" in table.text
    assert table.mentions == ["Cy"]
    await team.say("Cy", "Andy!")
    game = await match(team)
    assert [(p["id"], p["dice"]) for p in game["players"]] == [(ana, 5), (ben, 5), (cy, 4)]
    assert (game["current"], game["winner"]) == (ana, None)
    (settled,) = game["rounds"]
    assert settled["bid"] == {"player": ben, "count": 3, "face": 4}
    assert (settled["caller"], settled["loser"]) == (cy, cy)
    assert settled["revealed"] == {cy: CUPS["Cy"], ana: CUPS["Ana"], ben: CUPS["Ben"]}
    await team.say("Cy", "recount")
    assert "cost them a second die" in table.text
    assert team.seen_by("Zoe") == [table]


async def test_a_weighted_match_in_a_group_chat_announces_the_winning_sitch(team):
    chat = team.group_chat()
    table = await gather(team, "Ana", "Ben", "Cy", topic="Lunch", channel=chat)
    team.dice.load(3, 3, 1)
    team.dice.load_cups([1, 1], [2], [3], [1, 1], [3], [1, 1])
    for who, command in [
        ("Ana", "andy set ties judgment"),
        ("Ben", "andy parameter Only close sitches"),
        ("Ana", "andy disagree 1"),
        ("Cy", "andy agree"),
        ("Ana", "andy sitches"),
        ("Ana", "sitch Dewars"),
        ("Ben", "sitch Sonic"),
        ("Cy", "andy challenge @Ana"),
        ("Ben", "andy reject"),
        ("Ana", "sitch Tacos"),
        ("Cy", "andy sitch Pho"),
        ("Cy", "buyte sonic"),
        ("Ana", "nut @Ben"),
        ("Ana", "andy start"),
        ("Cy", "andy first @Ben"),
        ("Ben", "andy color Pink"),
        ("Ana", "andy deal"),
        *(("Ben", "bid 1 1"), ("Ana", "andy"), ("Cy", "bid 3 3"), ("Ben", "andy")),
    ]:
        assert await team.say(who, command, channel=chat) == "", command
    announcement = team.find("last dog with dice")
    assert "🏆 Sonic" in announcement.text
    assert announcement.mentions == ["Ben"]
    assert "Parameters: Only close sitches" in table.text
    assert await match(team) is None


async def test_the_channel_keeps_a_tally_across_matches(team):
    assert "Nobody has won" in await team.say("Zoe", "andy wins")
    await dealt(team, {"Ana": [1] * 5, "Ben": [1] * 5})
    await team.say("Ben", "andy leave")
    for command in ("andy new", "andy end", "andy again"):
        await team.say("Ana", command)
    await team.say("Ben", "andy join")
    for command in ("andy start", "andy deal"):
        await team.say("Ana", command)
    await team.say("Ben", "andy leave")
    assert "Ana\n2 wins" in await team.say("Zoe", "andy wins")


async def test_verify_checks_the_seat_rolls_and_the_revealed_cups(team, tmp_path):
    team.dice = None
    table = await gather(team, "Ana", "Ben")
    await team.say("Ana", "andy start")
    await team.say("Ana", "andy deal")
    await play_out(team)

    async def verified(tamper):
        export = await team.export()
        tamper(export["andys"])
        (tmp_path / "game.json").write_text(json.dumps(export))
        return CliRunner().invoke(main, ["verify", str(tmp_path / "game.json")])

    def turn_over(faces):
        faces[0] = 7 - faces[0]

    honest = await verified(lambda game: None)
    assert honest.exit_code == 0
    anchor, receipt = re.findall(r"to compare with the channel: (.+)", honest.output)
    assert anchor in table.text
    assert receipt in table.text
    cup = await verified(lambda game: turn_over(next(iter(game["rounds"][1]["revealed"].values()))))
    assert (cup.exit_code, "round 2" in cup.output.lower()) == (1, True)
    roll = await verified(lambda game: turn_over(game["rolls"][1]["faces"]))
    assert (roll.exit_code, "roll 2" in roll.output.lower()) == (1, True)


async def test_a_move_made_too_early_names_the_step_that_comes_first(team):
    await gather(team, "Ana", "Ben", topic="Lunch")
    for command in ("sitch Sonic", "andy start", "andy deal"):
        assert "“andy sitches”" in await team.say("Ana", command), command
    await team.say("Ana", "andy sitches")
    assert "“andy start”" in await team.say("Ana", "bid 1 1")
    for who, command in [("Ana", "sitch Sonic"), ("Ben", "sitch Pho"), ("Ana", "andy start")]:
        await team.say(who, command)
    assert "“andy deal”" in await team.say("Ana", "bid 1 1")


async def test_bad_commands_are_explained_and_change_nothing(team):
    assert "No table is open" in await team.say("Ana", "bid 1 1")
    assert "what there is to settle" in await team.say("Ana", "andy new weighted")
    assert "andy new weighted TOPIC" in await team.say("Ana", "andy new lunch")
    for command in ("andy new", "andy", "bid 1 1", "andy wins"):
        assert "channel or group chat" in await team.say("Ana", command, channel=team.personal_chat("Ana"))
    await dealt(team, CUPS)
    await team.say("Ana", "bid 1 1")
    before = await match(team)
    for who, command, answer in [
        ("Ben", "andy revael", "Did you mean “andy reveal”?"),
        ("Ben", "andy is a good dog", "I don't know"),
        ("Ben", "bid", "“bid 3 4”"),
        ("Ben", "bid 3 9", "1 to 6"),
        ("Ben", "bid 99 2", "15 dice in play"),
        ("Ana", "andy end of story", "takes nothing after it"),
        ("Ana", "andy remove", "which player"),
        ("Ana", "andy remove @Zoe", "Zoe is not at this table"),
        ("Ana", "andy set wilds on", "andy set raises"),
        ("Ana", "buyte @Ben", "Ben has not declared"),
        ("Ana", "andy agree one", "whole number"),
        ("Zoe", "andy new", "already has a table"),
    ]:
        assert answer in await team.say(who, command), command
    assert await match(team) == before


@pytest.mark.parametrize(
    "text", ["3 6", " 3   6 ", "3x6", "3 × 6", "three 6s", "Three sixes!", "3 6's", "3, 6", "three six"]
)
def test_a_bid_is_read_as_people_write_it(text):
    assert arguments.bid(text) == Raise(3, 6)


@pytest.mark.parametrize(
    "text", ["", "36", "3", "3 4 5", "-3 4", "3.5 4", "² 4", "lots of", "9" * 5000 + " 1"]
)
def test_anything_else_is_no_bid(text):
    with pytest.raises(Refused, match="bid 3 4"):
        arguments.bid(text)


def test_every_face_can_be_spelt():
    words = ["ones", "twos", "threes", "fours", "fives", "sixes"]
    assert [arguments.bid(f"2 {word}").face for word in words] == [1, 2, 3, 4, 5, 6]


HOST_COMMANDS = {
    "andy set ties judgment": [],
    "andy sitches": [],
    "andy start": ["andy sitches", "sitch"],
    "andy allow": ["andy sitches", "sitch", "challenge"],
    "andy reject": ["andy sitches", "sitch", "challenge"],
    "andy first @Cy": ["andy set ties judgment", "andy sitches", "sitch", "andy start"],
    "andy roll off": ["andy set ties judgment", "andy sitches", "sitch", "andy start"],
    "andy deal": ["andy sitches", "sitch", "andy start"],
    "andy remove @Cy": [],
    "andy host @Cy": [],
    "andy end": [],
}


@pytest.mark.parametrize("command", HOST_COMMANDS)
async def test_a_host_command_works_for_the_host_and_for_no_other_role(team, command):
    host, player, former_host, removed, outsider = "Ana", "Ben", "Cy", "Dee", "Zoe"
    table = await gather(team, former_host, host, player, removed, topic="Lunch")
    await team.say(former_host, "andy host @Ana")
    await team.say(host, "andy remove @Dee")
    team.dice.load(3, 6, 3)
    for step in HOST_COMMANDS[command]:
        lines = {
            "sitch": [(who, f"sitch {who}'s") for who in (host, player, former_host)],
            "challenge": [(player, "andy challenge @Cy")],
        }
        for who, line in lines.get(step, [(host, step)]):
            assert await team.say(who, line) == ""
    before = table.updates
    for who in (player, former_host, removed, outsider):
        assert "Ana" in await team.say(who, command), who
    assert table.updates == before
    assert await team.say(host, command) == ""
    assert table.updates > before
