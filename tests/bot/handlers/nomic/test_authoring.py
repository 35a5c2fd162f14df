"""Templates and trials, through the HTTP route."""

import json

import pytest

from engine.nomic.authoring.templates import templates
from tests.support.manual import RECIPES, examples


@pytest.fixture
async def game(team):
    await team.say("Ana", "new game")
    for name in ("Ana", "Ben", "Cy"):
        await team.say(name, "join")
    await team.say("Ana", "start")
    return team


async def nomic(team):
    return (await team.export())["nomic"]


async def adopt_the_draft(team):
    await team.say("Ana", "open vote")
    for name in ("Ana", "Ben", "Cy"):
        await team.say(name, "vote yes")
    await team.say("Ana", "declare")


async def test_a_typed_template_is_previewed_proposed_and_enforced(game):
    preview = await game.say("Ana", "template pay when=highest amount = 7")
    assert "A player who makes the highest possible points roll gains 7 points." in preview
    assert (
        "if the total rolled is the same as the highest possible roll, the player gains 7 points" in preview
    )
    assert (await nomic(game))["proposals"] == []
    await game.click("Ana", "Propose it")
    await adopt_the_draft(game)
    game.dice.load(6)
    await game.say("Ana", "roll")
    assert next(p["points"] for p in (await nomic(game))["players"] if p["name"] == "Ana") == 13


async def test_a_double_tap_proposes_a_template_once(game):
    await game.say("Ana", "template pay amount=7")
    _, second = [await game.click("Ana", "Propose it") for _ in range(2)]
    assert len((await nomic(game))["proposals"]) == 1
    assert "not done again" in second.text


async def test_a_button_from_before_its_template_gained_a_blank_proposes_what_it_showed(game):
    await game.say("Ana", "template claim when=own")
    surface, button = await game.button("Ana", "Propose it")
    data = {key: value for key, value in button["data"].items() if not key.endswith("when")}
    assert data != button["data"]
    await game.press("Ana", surface, button | {"data": data})
    assert "once on their own turn" in (await nomic(game))["proposals"][0]["text"]


async def test_a_button_named_like_a_command_is_typed_as_its_reading_says(game):
    preview = await game.say("Ana", "template gamble button=Roll")
    assert "(or type “do roll”)" in preview
    await game.click("Ana", "Propose it")
    await adopt_the_draft(game)
    game.dice.load(5)
    await game.say("Ana", "do roll")
    assert next(p["points"] for p in (await nomic(game))["players"] if p["name"] == "Ana") == 12


async def test_mechanics_on_one_line_need_no_quotes_or_outer_braces(game):
    await game.say("Ana", "propose A rule.")
    await game.say(
        "Ana",
        "mechanics `counters: {luck:3}, actions: {dare: {roll: 2d6, "
        "do: [{if: dice[0] <= 4, add: {points: max(dice[1], player.luck)}}]}}`",
    )
    await adopt_the_draft(game)
    game.dice.load(4, 5)
    await game.say("Ben", "dare")
    assert next(p["points"] for p in (await nomic(game))["players"] if p["name"] == "Ben") == 5


async def test_typed_answers_may_hold_spaces_commas_and_quotes(game):
    preview = await game.say(
        "Ana", 'template places name=home town, choices="Old Town, New Town" button=Move house'
    )
    assert "Each player's home town is Old Town or New Town" in preview and "“Move house”" in preview


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ("template targt", "Did you mean “target”?"),
        ("template target 150", "This template takes points=… and how=…"),
        ("template target point=150", "Did you mean “points”?"),
        ("try", "There is no proposal to try."),
    ],
)
async def test_a_typed_mistake_is_explained(game, line, reply):
    assert reply in await game.say("Ana", line)


async def test_every_form_and_preview_passes_the_renderers_checks(game, renderer):
    await game.say("Ana", "enter repeal 105\nReason: it keeps proposing to the turn")
    await game.say("Ana", "templates")
    for template in templates():
        answer = await game.click("Ana", template.title)
        if template.blanks:
            answer = await game.click(
                "Ana", "Preview", **({"blank_room": "ours"} if template.name == "dice-room" else {})
            )
        assert "What the bot would do" in answer.text
        await game.click("Ana", "Other templates")
    await renderer.check(*game.cards)


async def test_a_bad_answer_keeps_the_form_and_what_was_typed(game):
    await game.click("Ana", "Templates")
    await game.click("Ana", "Add a gamble")
    answer = await game.click("Ana", "Preview", blank_button="Spin", blank_dice="two")
    assert "“two” is not dice" in answer.text
    await game.click("Ana", "Preview", blank_dice="2d6")
    await game.click("Ana", "Change the blanks")
    answer = await game.click("Ana", "Preview", blank_prize=99)
    assert "“Spin” and roll 2d6" in answer.text and "wins 99 points" in answer.text


async def test_someone_else_can_try_a_template_but_not_propose_it(game):
    assert "cannot propose it now. Rule 201: it is Ana's turn." in await game.say(
        "Ben", "template fine amount=3"
    )
    assert "If it were adopted now" in (await game.click("Ben", "Try it")).text
    await game.say("Ana", "template fine amount=3")
    assert "it is Ana's turn" in (await game.click("Ben", "Propose it")).text


async def test_a_preview_from_an_earlier_turn_is_refused(game):
    await game.say("Ana", "template target points=50")
    stale = await game.button("Ana", "Propose it")
    await game.say("Ana", "propose Be kind.")
    await adopt_the_draft(game)
    await game.say("Ana", "roll")
    assert "that card is from turn 1" in (await game.press("Ben", *stale)).text


async def test_a_trial_is_private_changes_nothing_and_uses_no_dice(game):
    await game.say("Ana", "propose Blobs.")
    await game.say("Ana", f"mechanics {RECIPES[20]}")
    assert "blobs" not in await game.say("Ana", "try")
    before, shared = await game.export(), [message.text for message in game.messages]
    game.dice.load(3)
    report = (await game.click("Ana", "Try it")).text
    assert "I played 4 turns." in report and "gains 4 blobs, and has 8." in report
    assert (await game.export(), [message.text for message in game.messages]) == (before, shared)
    assert [*game.dice.faces] == [3]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("propose Be kind.", False), ("repeal 215", True), ("template fine amount=3", True)],
)
async def test_the_ballot_lets_a_voter_try_a_change_of_mechanics(game, typed, offered):
    await game.say("Ana", typed)
    if typed.startswith("template"):
        await game.click("Ana", "Propose it")
    await game.click("Ana", "Open the vote")
    (ballot,) = (
        card for card in map(json.dumps, game.cards) if "Vote on P1" in card and "nomic.vote" in card
    )
    assert ("nomic.try" in ballot) == offered
    if offered:
        assert "If it were adopted now" in (await game.click("Ben", "Try it")).text


async def test_an_action_takes_its_inputs_as_a_typed_command(game):
    await game.say("Ana", "propose Wagers.")
    await game.say("Ana", f"mechanics {examples('mechanics.md')[1]}")
    await adopt_the_draft(game)
    await game.say("Ana", "adjust @Ben +8 a float")
    await game.say("Ana", "wager @Ben 5 odd")
    game.dice.load(3)
    await game.say("Ben", "accept")
    points = {player["name"]: player["points"] for player in (await nomic(game))["players"]}
    assert (points["Ana"], points["Ben"]) == (5, 3)


async def test_a_weekly_rule_survives_a_restart_and_fires_once_after_downtime(game):
    await game.say("Ana", "template lottery when=weekly prize=9")
    await game.click("Ana", "Propose it")
    await adopt_the_draft(game)
    await game.restart()
    await game.wait(weeks=3)
    await game.restart()
    await game.wait(minutes=1)
    state = await nomic(game)
    assert sum(player["points"] for player in state["players"]) == 9
    assert [line["rule"] for line in state["log"] if "gains 9 points" in line["text"]] == ["217"]
