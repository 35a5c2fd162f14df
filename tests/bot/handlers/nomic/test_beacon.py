"""Play by the drand beacon, against a loopback one with a key of its own."""

import json
from datetime import timedelta

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.demo.beacon import LocalBeacon
from engine.dice.beacon import address, published_at
from tests.support.sealed import events_of, reseal, verified
from tests.support.team import open_team


class Relay(LocalBeacon):
    fault = None  # a function of the round that makes the response, in place of the true one

    async def answer(self, request):
        return self.fault(int(request.match_info["round"])) if self.fault else await super().answer(request)


async def down(request):
    raise web.HTTPBadGateway


@pytest.fixture
async def relay():
    beacon = Relay(None)
    app = beacon.app()
    app.router.add_get("/gone/{rest:.*}", down)
    async with TestServer(app, host="127.0.0.1") as server:
        beacon.url = str(server.make_url("")).rstrip("/")
        yield beacon


@pytest.fixture
async def team(tmp_path, relay):
    """The first of its relays is always down."""
    settings = {"beacon_urls": (f"{relay.url}/gone", relay.url), "beacon_test_key": relay.key}
    async with open_team(f"sqlite:{tmp_path / 'games.db'}", **settings) as team:
        relay.clock = team.clock
        for who, line in (("Ana", "new game"), ("Ana", "join"), ("Ben", "join"), ("Ana", "declare always")):
            await team.say(who, line)
        yield team


async def nomic(team):
    return (await team.export())["nomic"]


async def awaited(team):
    return events_of(await nomic(team), "RollAwaited")[-1]["wait"]["round"]


async def adopt(team):
    for who, line in (("Ana", "open vote"), ("Ana", "vote yes"), ("Ben", "vote yes")):
        await team.say(who, line)


async def at_the_roll(team):
    await team.say("Ana", "dice beacon")
    await team.say("Ana", "start")
    await team.wait(seconds=8)
    await team.say("Ana", "propose Hats.")
    await adopt(team)


async def test_it_is_chosen_at_set_up_and_one_round_that_was_not_out_serves_a_whole_move(team, relay):
    await team.click("Ana", "Settings")
    await team.click("Ana", "Save", dice="beacon")
    assert "drawn from the drand beacon" in team.find("A new Nomic").text
    await at_the_roll(team)
    assert "in a few seconds" in (await team.click("Ana", "Roll 1d6")).text
    number, card = await awaited(team), team.find("goes on by itself")
    assert published_at(number) > team.now + timedelta(seconds=3.5)
    assert f"round {number} of the drand beacon" in card.text
    await team.wait(seconds=3)
    assert len((await nomic(team))["rolls"]) == 2

    await team.wait(seconds=5)
    game = await nomic(team)
    assert [(roll["purpose"], roll["beacon"]["round"], roll["link"]) for roll in game["rolls"][2:]] == [
        (purpose, number, relay.signature(number)) for purpose in ("points", "votes", "votes")
    ]
    assert (game["turn"], game["players"][0]["points"]) == (2, game["rolls"][2]["total"])
    assert "is in" in card.text
    assert address(number) in json.dumps(team.find("Ana rolled 1d6").card)

    record = await team.export()
    untrusting, trusting = verified(record), verified(record, "--beacon-test-key", relay.key)
    assert (untrusting.exit_code, trusting.exit_code) == (1, 0)
    assert "NOT THE DRAND BEACON'S" in untrusting.output
    assert "5 of 5 rolls proved" in trusting.output
    assert "DID NOT USE THE DRAND BEACON'S KEY" in trusting.output
    assert "clock" not in trusting.output
    for roll in record["nomic"]["rolls"]:
        del roll["beacon"]
    assert "roll 1 was changed: it does not carry the signature" in verified(record).output


async def test_a_template_brings_it_into_a_running_game(team):
    await team.say("Ana", "start")
    assert "drawn from the drand beacon" in await team.say("Ana", "template beacon-dice")
    await team.click("Ana", "Propose it")
    await adopt(team)
    await team.say("Ana", "roll")
    await team.wait(seconds=8)
    assert ["beacon" in roll for roll in (await nomic(team))["rolls"]] == [False, False, True, True, True]


FAULTS = {
    "down": (lambda relay, n: web.Response(status=503), "could not be reached"),
    "late": (lambda relay, n: web.Response(status=425), "has not published the round"),
    "not JSON": (lambda relay, n: web.Response(text="<html>"), "does not carry its signature"),
    "endless": (lambda relay, n: web.Response(text=" " * 100_000), "does not carry its signature"),
    "an old round": (
        lambda relay, n: web.json_response({"round": n, "signature": relay.signature(n - 9)}),
        "does not carry its signature",
    ),
    "another key": (
        lambda relay, n: web.json_response({"round": n, "signature": LocalBeacon(None).signature(n)}),
        "does not carry its signature",
    ),
}


async def test_whatever_is_wrong_with_the_beacon_the_game_waits_for_the_same_round(team, relay):
    await at_the_roll(team)
    await team.say("Ana", "roll")
    number = await awaited(team)
    for fault, words in FAULTS.values():
        relay.fault = lambda n, fault=fault: fault(relay, n)
        await team.wait(days=2)
        assert words in team.find("takes no other round").text
    await team.restart()
    await team.wait(days=2)
    assert f"only round {number}" in await team.say("Ana", "outside roll 6")
    assert len((await nomic(team))["rolls"]) == 2

    relay.fault = None
    await team.wait(minutes=2)
    game = await nomic(team)
    assert (game["turn"], {roll["step"] for roll in game["rolls"][2:]}) == (2, {number})


async def test_a_beacon_that_is_gone_for_good_does_not_strand_the_channel(team, relay):
    await at_the_roll(team)
    await team.say("Ana", "roll")
    number, relay.fault = await awaited(team), lambda n: web.Response(status=503)
    await team.wait(minutes=1)
    assert "failed for a week" in await team.say("Ana", "end game confirm")
    await team.restart()
    await team.wait(days=7)
    assert team.find("the Admin may say “end game”")
    await team.say("Ana", "end game")
    await team.say("Ana", "end game confirm")
    record = await team.export()
    assert (record["nomic"]["phase"], record["nomic"]["winners"]) == ("over", [])
    assert f"could not get round {number} of the drand beacon" in record["nomic"]["log"][-1]["text"]
    result = verified(record, "--beacon-test-key", relay.key)
    assert (result.exit_code, f"while it waited for round {number}" in result.output) == (0, True)
    await team.say("Ana", "new game")
    assert (await nomic(team))["number"] == 2

    del record["nomic"]["moves"][-2]  # in which the round was found to be lost
    reseal(record["nomic"])
    assert "is ended to get out of round" in verified(record, "--beacon-test-key", relay.key).output
    for key in ("seal", "moves", "score_changes", "used_numbers", "fallbacks"):
        del record["nomic"][key]
    assert "have been taken out" in verified(record, "--beacon-test-key", relay.key).output


@pytest.mark.parametrize("comes_back", [True, False])
async def test_an_admin_who_leaves_during_the_wait_is_followed_once_it_is_over(team, relay, comes_back):
    await at_the_roll(team)
    await team.say("Ana", "roll")
    ana, ben, relay.fault = team.person("Ana").id, team.person("Ben").id, lambda n: web.Response(status=503)
    await team.wait(minutes=1)
    assert "of the drand beacon. The beacon could not be reached." in await team.say("Ben", "status")
    await team.leave("Ana")
    assert (await nomic(team))["admin"] == ana
    if comes_back:
        relay.fault = None
    await team.wait(days=7)
    game = await nomic(team)
    assert (game["admin"], game["turn"]) == (ben, 1 + comes_back)
    assert verified(await team.export(), "--beacon-test-key", relay.key).exit_code == 0


async def test_a_bot_that_trusts_the_pinned_key_takes_nothing_from_a_stand_in(team):
    team.settings["beacon_test_key"] = ""
    await team.restart()
    await team.say("Ana", "dice beacon")
    await team.say("Ana", "start")
    await team.wait(minutes=1)
    assert team.find("does not carry its signature")
    assert not (await nomic(team))["rolls"]


async def test_a_clock_that_is_behind_is_called_out_and_the_roll_stands(team, relay):
    await at_the_roll(team)
    relay.clock = lambda: team.now + timedelta(minutes=1)
    await team.say("Ana", "roll")
    await team.wait(seconds=8)
    assert team.find("the bot's clock is behind")
    assert (await nomic(team))["turn"] == 2
    result = verified(await team.export(), "--beacon-test-key", relay.key)
    assert "Warning: the bot's clock was behind" in result.output
