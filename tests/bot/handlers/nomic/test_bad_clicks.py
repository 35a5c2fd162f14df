"""A stale, repeated, forged or out-of-turn click changes nothing, and only its clicker hears of it."""

from contextlib import asynccontextmanager

import pytest

from bot.chat.router import Router
from bot.handlers.nomic import register
from tests.support.controls import inputs_of
from tests.support.playing import PLAYERS, adopt, begin, game, open_vote, player


@asynccontextmanager
async def nothing_changes(team):
    async def seen():
        return await game(team), [(message.id, message.updates) for message in team.messages]

    before = await seen()
    yield
    assert await seen() == before


async def test_a_click_on_an_older_wording_is_refused(team):
    await begin(team)
    await open_vote(team, "Ana")
    old = await team.button("Ben", "Yes")
    await team.say("Ana", "edit Ana gets all the points.")
    async with nothing_changes(team):
        assert (await team.press("Ben", *old)).text.startswith("Rule 108: the proposal has been edited")


async def test_a_second_click_and_a_second_delivery_count_once(team):
    await begin(team, pools=(1, 5, 1))
    await open_vote(team, "Ana")
    yes = await team.button("Ben", "Yes")
    await team.press("Ben", *yes)
    async with nothing_changes(team):
        await team.resend()
        assert (await team.press("Ben", *yes)).text == "Rule 105: you have already voted, and it is final."


async def test_an_old_roll_button_does_not_roll_in_a_later_turn(team):
    await begin(team, "Ana", "Ben")
    await adopt(team, "Ana", "repeal 216", voters=("Ana", "Ben"))
    old = await team.button("Ana", "Roll")
    await team.press("Ana", *old)
    await adopt(team, "Ben", "repeal 215", voters=("Ana", "Ben"))
    async with nothing_changes(team):
        assert "that card is from turn 1" in (await team.press("Ben", *old)).text


async def test_a_button_from_an_earlier_game_does_nothing_in_the_next(team):
    await begin(team)
    await open_vote(team, "Ana")
    old = await team.button("Ben", "Yes")
    await team.say("Ana", "end game confirm")
    await begin(team)
    await open_vote(team, "Ana")
    async with nothing_changes(team):
        assert (await team.press("Ben", *old)).text == "That card belongs to another game."


async def test_the_actor_is_the_sender_whatever_the_card_claims(team):
    await begin(team)
    await open_vote(team, "Ana")
    _, yes = await team.button("Ben", "Yes")
    ben = team.person("Ben").id
    data = {key: value for key, value in yes["data"].items() if key != "verb"}
    async with nothing_changes(team):
        answer = await team.forge("Zoe", "nomic.vote", **data, by=ben, player=ben, sender=ben)
        assert "you are not a player" in answer.text


async def test_an_out_of_turn_click_is_refused_before_anything_is_typed(team):
    await begin(team)
    async with nothing_changes(team):
        assert (await team.click("Ben", "Propose")).text == "Rule 201: it is Ana's turn."


@pytest.mark.parametrize("junk", ["", "-1", "9" * 40, "NaN", "{{}}", "٣"])
async def test_no_verb_is_upset_by_junk_in_its_data(team, junk):
    await begin(team)
    await open_vote(team, "Ana")
    _, yes = await team.button("Ben", "Yes")
    router = Router()
    register(router, team.services)
    names = "side votes buy kind rule page action amount choice target player person office seat offer value"
    data = dict.fromkeys(names.split(), junk) | {
        key: yes["data"][key] for key in ("game", "proposal", "version")
    }
    harmless = [
        verb for verb in router.clicks if verb not in ("nomic.forfeit", "nomic.end", "nomic.standing")
    ]
    async with nothing_changes(team):
        for verb in harmless:
            assert (await team.forge("Ana", verb, **data)).text, verb


async def test_no_card_that_is_updated_in_place_holds_an_input(team):
    await begin(team)
    await team.say("Ana", "invite @Dee She argues well.")
    for name in PLAYERS:
        await team.say(name, "vote yes")
    await team.say("Ben", "dispute Is this legal?")
    await team.say("Cy", "judge It is.")
    await adopt(team, "Ana", "propose Hats.")
    await team.say("Ana", "roll")
    assert (await player(team, "Ana"))["points"] > 0
    assert not [card["fallbackText"] for card in team.cards if inputs_of(card)]


async def test_a_double_tap_on_a_form_counts_once(team):
    await begin(team)
    await team.say("Ana", "adjust")
    answers = {"player": "Ben", "amount": "+5", "reason": "a bonus"}
    button = await team.button("Ana", "Adjust", **answers)
    await team.press("Ana", *button, **answers)
    assert "already done that" in (await team.press("Ana", *button, **answers)).text
    await team.press("Ana", *button, **answers | {"amount": "+2"})
    assert (await player(team, "Ben"))["points"] == 7


async def test_a_double_tap_on_an_unlimited_action_counts_once(team):
    await begin(team)
    await adopt(team, "Ana", "propose Digging pays.", "actions: {dig: {do: [{add: {points: 1}}]}}")
    button = await team.button("Ben", "Dig")
    for who in ("Ben", "Ben", "Cy"):
        await team.press(who, *button)
    await team.click("Cy", "Dig")
    assert [(await player(team, name))["points"] for name in ("Ben", "Cy")] == [1, 2]
