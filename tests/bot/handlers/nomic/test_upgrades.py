"""A game goes on through the route after a restart on a release that reads mechanics otherwise."""

import pytest

from tests.support.playing import PLAYERS, adopt, begin, game, player, rule

MECHANICS = "actions: {nap: {label: Take a nap, do: [{add: {points: 7}}, {if: false, skip_turn: true}]}}"


@pytest.fixture
async def number(team):
    """A rule that Ana had adopted. It is Ben's turn."""
    await begin(team)
    await adopt(team, "Ana", "propose Naps pay.", MECHANICS)
    team.dice.load(6)
    await team.say("Ana", "roll")
    return next(each["number"] for each in (await game(team))["rules"] if each["text"] == "Naps pay.")


async def carry(team, who):
    await team.say(who, "open vote")
    for name in PLAYERS:
        await team.say(name, "vote yes")
    await team.say("Ana", "declare")


async def amend_by_form(team, number, **inputs):
    await team.say("Ben", "propose")
    await team.click("Ben", "Amend a rule")
    await team.click("Ben", "Next", rule=number)
    await team.click("Ben", "draft", text="Naps are nice.", **inputs)
    await carry(team, "Ben")
    return await rule(team, f"{number}a")


@pytest.mark.parametrize(("limit", "lower"), [("SOURCE_LENGTH", 60), ("LABEL_LENGTH", 5)])
async def test_a_rule_past_a_lower_limit_runs_and_is_reworded_by_form(team, number, upgrade, limit, lower):
    upgrade.constant(limit, lower)
    await team.restart()
    await team.click("Ben", "Take a nap")
    assert (await player(team, "Ben"))["points"] == 7
    amended = await amend_by_form(team, number)
    assert (amended["text"], amended["mechanics"], amended["enforced"]) == ("Naps are nice.", MECHANICS, True)
    team.dice.load(6)
    await team.say("Ben", "roll")
    await team.say("Cy", "propose More naps.")
    assert f"at most {lower} characters" in await team.say("Cy", f"mechanics {MECHANICS}")


async def test_an_unreadable_rule_is_shown_as_such_and_repealed_by_typing(team, number, upgrade):
    upgrade.remove_effect("skip_turn")
    await team.restart()
    assert "disabled, because the bot cannot read" in await team.say("Ben", f"rule {number}")
    await team.say("Ben", f"repeal {number}")
    await carry(team, "Ben")
    assert "Ana" in team.find("it is disabled until amended").text
    assert not (await rule(team, number))["in_force"]


@pytest.mark.parametrize(
    ("inputs", "enforced"),
    [({}, False), ({"fate": "replace", "mechanics": "counters: {naps: 0}"}, True)],
    ids=["wording", "mechanics"],
)
async def test_an_unreadable_rule_is_amended_by_form(team, number, upgrade, inputs, enforced):
    upgrade.remove_effect("skip_turn")
    await team.restart()
    amended = await amend_by_form(team, number, **inputs)
    assert (amended["text"], amended["enforced"]) == ("Naps are nice.", enforced)
