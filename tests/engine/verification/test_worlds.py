"""Games with things, links, secrets and sealed orders verify, and their secret draws are held to the key."""

import copy
import json
import re
from pathlib import Path

import pytest

from bot.handlers.nomic import NOMIC
from engine.nomic.interpreter.awaited_rolls import awaited_round
from engine.nomic.model import commands as c
from tests.support.sealed import SIGNER, Logged, events_of, exports_of, reseal, verified
from tests.support.secrecy import RULESETS, SecretPlay
from tests.support.world import CARDS, GOODS, GUILDS, ITEMS, SQUARES

WORLDS = {name: each.rules for name, each in RULESETS.items()} | {"open": (GOODS, ITEMS, GUILDS, SQUARES)}


def exported(table):
    (record,) = exports_of(NOMIC, table.stored_moves)
    return record


def ended(table):
    table.do(table.admin, c.EndGame())
    return exported(table)


@pytest.fixture(scope="module")
def finished():
    return ended(SecretPlay(WORLDS["pouches"]).play(80))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", WORLDS)
def test_an_honest_game_verifies_in_play_and_once_it_is_over(name, seed):
    table = SecretPlay(WORLDS[name], seed).play(120)
    table.do("Cy", c.Forfeit())
    shuffled = bool(table.game.world.shuffles)
    for record, words in ((exported(table), "whose key is given"), (ended(table), "left each name")):
        result = verified(record)
        assert result.exit_code == 0 and "Another release" not in result.output, result.output
        assert (words in " ".join(result.output.split())) == shuffled


def test_draws_that_waited_for_the_beacon_verify():
    table = SecretPlay([*WORLDS["pouches"]])
    table.enact("settings: {dice_room: drand.love}")
    for _ in range(100):
        table.attempt(*table.some_move())
        if awaited_round(table.game):
            Logged.hear(table)
    record = ended(table)
    result = verified(record, "--beacon-test-key", SIGNER.key)
    assert result.exit_code == 0 and "left each name" in " ".join(result.output.split()), result.output
    assert any(each["wait"]["command"].get("action") for each in events_of(record["nomic"], "RollAwaited"))


def test_names_that_a_repeal_brings_into_view_are_held_to_the_key_too():
    table = SecretPlay([CARDS.replace("secret: [card.name]", "")])
    hiding = table.adopt("secret: [card.name]")
    for who in table.order:
        table.act(who, "draw")
    table.repeal(hiding)
    record = ended(table)
    assert verified(record).exit_code == 0
    given = events_of(record["nomic"], "ThingsGiven")[0]
    given["value"] = "Joker"
    reseal(record["nomic"])
    assert "is shown as “Joker”, but the secret draws make it" in " ".join(verified(record).output.split())


def swap_two_names(game):
    names = events_of(game, "DrawsOpened")[0]["names"]
    ace, king = (next(key for key in names if names[key] == name) for name in ("Ace", "King"))
    names[ace], names[king] = "King", "Ace"


def drop(name, position=0):
    def forge(game):
        event = events_of(game, name)[position]
        for move in game["moves"]:
            move["events"] = [each for each in move["events"] if each is not event]

    return forge


def change(name, **fields):
    return lambda game: events_of(game, name)[0].update(fields)


@pytest.mark.parametrize(
    ("forge", "words"),
    [
        (swap_two_names, "but the secret draws make it"),
        (change("DrawsOpened", names={}), "but the secret draws make it"),
        (change("DrawsOpened", key="0" * 64), "not the one given at the end"),
        (change("DrawsPromised", promise="0" * 64), "not the one given at the end"),
        (drop("DrawsPromised"), "before the key to the secret draws is promised"),
        (drop("Shuffled"), "but the secret draws make it"),
        (drop("DrawsOpened"), "was never given"),
        (change("ThingChanged", before="Cy", word="owner", link=True), "changes from Cy, but stood at none"),
        (lambda game: events_of(game, "ThingDestroyed")[0]["thing"].update(owner="#1"), "not as it stood"),
        (lambda game: events_of(game, "ThingsMade")[-1]["things"][0].update(id="#1"), "but the next is"),
        (lambda game: game["things"][0].update(owner="Dee"), "thing #"),
        (lambda game: game["things"][0].update(name="Ace"), "name: the file says “Ace”"),
        (lambda game: game["things"].pop(), "is missing from the file"),
        (lambda game: game.pop("things"), "things: the file says nothing"),
    ],
)
def test_a_forgery_is_named_even_if_it_is_sealed_again(finished, forge, words):
    record = copy.deepcopy(finished)
    forge(record["nomic"])
    reseal(record["nomic"])
    result = verified(record)
    assert result.exit_code == 1 and words in " ".join(result.output.split()), result.output


def test_a_changed_world_in_words_is_warned_of(finished):
    record = copy.deepcopy(finished)
    record["nomic"]["world"]["sections"][0]["entries"][0][0] = "Mallory"
    assert "Another release wrote that, or it was changed" in " ".join(verified(record).output.split())


def test_an_earlier_export_has_no_things_and_needs_none():
    record = exported(SecretPlay([GOODS]))
    assert record["nomic"].pop("things") == []
    assert verified(record).exit_code == 0


def test_the_documented_arithmetic_gives_the_names_that_were_opened():
    page, recipe = (Path(__file__).parents[3] / "docs" / "dice.md").read_text(encoding="utf-8"), {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], recipe)
    game = ended(SecretPlay([CARDS]))["nomic"]
    (opened,), (made,) = events_of(game, "DrawsOpened"), events_of(game, "ThingsMade")
    events = [event for move in game["moves"] for event in move["events"]]
    before = events[: events.index({"event": "Shuffled", "thing": "#1", "whole": True})]
    seal = game["rolls"][sum(event["event"] == "Rolled" for event in before) - 1]["seal"]
    names = [thing["values"]["name"] for thing in made["things"]]
    for n in range(len(names), 1, -1):
        (face,) = recipe["drawn"](opened["key"].encode().hex(), f"1d{n}", "shuffle", 0, seal)
        names[n - 1], names[face - 1] = names[face - 1], names[n - 1]
    assert names == [opened["names"][thing["id"]] for thing in made["things"]]
    assert opened["key"] not in json.dumps(before)
