import asyncio

import pytest
from click.testing import CliRunner

from bot.cli import main


async def give_to(team, *who, channel=None):
    arguments = [
        "games",
        "admin",
        "--store",
        team.store_spec,
        "--channel",
        channel or team.general.id,
        "--to",
        *who,
    ]
    result = await asyncio.to_thread(CliRunner().invoke, main, arguments, catch_exceptions=False)
    await team.settle()
    return result


@pytest.fixture
async def lobby(team):
    await team.say("Ana", "new game")
    for name in ("Ben", "Cy"):
        await team.say(name, "join")
    return team


@pytest.mark.parametrize("heir", ["Ben", "Zoe"])
async def test_a_player_or_an_outsider_takes_over_from_an_admin_who_has_gone_unnoticed(lobby, heir):
    await lobby.say(heir, "start")
    assert (await lobby.export())["nomic"]["phase"] == "lobby"
    who = ["ben"] if heir == "Ben" else [lobby.person("Zoe").id.upper(), "--name", "Zoe"]
    assert f"{heir} is now the Admin, in place of Ana" in (await give_to(lobby, *who)).output
    await lobby.say(heir, "start")
    game = (await lobby.export())["nomic"]
    assert game["phase"] == "proposing"
    assert any("runs the bot's server" in entry["text"] for entry in game["log"])


async def test_an_unclear_heir_or_channel_changes_nothing(lobby):
    await lobby.say(lobby.add_person("Ben"), "join")
    before = await lobby.export()
    for result, words in [
        (await give_to(lobby, "Ben"), lobby.person("Ben").id),
        (await give_to(lobby, "Nobody"), "not one person"),
        (await give_to(lobby, lobby.person("Zoe").id), "--name"),
        (await give_to(lobby, "Cy", channel="elsewhere"), "no Nomic in channel"),
    ]:
        assert result.exit_code == 1 and words in result.output
    assert await lobby.export() == before
