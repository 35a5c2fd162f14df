"""A form overwrites nothing that it did not show, and a request says what would move."""

import pytest

from tests.support.controls import inputs_of
from tests.support.playing import adopt, begin, game, player, rule


def gift(name, what):
    terms = f"label: Give, target: true, amount: {{max: player.{what}}}, approval: target"
    return f"actions: {{{name}: {{{terms}, do: [{{transfer: {{{what}: amount}}, to: target}}]}}}}"


async def open_on(team, form, number):
    await team.say("Ana", form)
    await team.click("Ana", "Next", rule=number)


async def test_a_correction_is_refused_once_the_rule_has_been_amended(team):
    await begin(team)
    await open_on(team, "correct", "208")
    form = await team.button("Ana", "Correct", text="")
    await adopt(team, "Ana", "amend 208 At most twenty.")
    assert "Rule 208 has changed" in (await team.press("Ana", *form, text="Old words.")).text
    old_form = {"game": form[1]["data"]["game"], "rule": "208", "text": "Old words."}
    assert "Rule 208 has changed" in (await team.forge("Ana", "nomic.correct", **old_form)).text
    assert (await rule(team, "208a"))["text"] == "At most twenty."
    await open_on(team, "correct", "208a")
    await team.click("Ana", "Correct", text="At most 20.")
    assert (await rule(team, "208a"))["text"] == "At most 20."


@pytest.mark.parametrize("kind", ["correct", "attach", "amend"])
async def test_every_form_filled_from_a_rule_notices_a_correction(team, kind):
    await begin(team)
    if kind == "amend":
        await team.click("Ana", "Propose")
        await team.click("Ana", "Amend a rule")
        await team.click("Ana", "Next", rule="203")
    else:
        await open_on(team, kind, "203")
    inputs = {"mechanics": "counters: {gold: 0}"} if kind == "attach" else {"text": "Mine."}
    form = await team.button("Ana", "Post as a draft" if kind == "amend" else kind.title(), **inputs)
    await team.say("Ana", "correct 203 Roll well.")
    before = await game(team)
    assert "Open the form again" in (await team.press("Ana", *form, **inputs)).text
    assert await game(team) == before


async def test_the_settings_form_sets_only_what_was_altered_on_it(team):
    await team.say("Ana", "new game")
    await team.click("Ana", "Settings")
    form = await team.button("Ana", "Save", zone="")
    for command in ("timezone Europe/Paris", "declare always", "dice room Ours"):
        await team.say("Ana", command)
    logged = len((await game(team))["log"])
    await team.press("Ana", *form, reminders="off")
    assert [entry["text"][:17] for entry in (await game(team))["log"][logged:]] == ["Ana set reminders"]
    assert "changed the time zone" in (await team.press("Ana", *form, zone="Asia/Tokyo")).text
    assert (await game(team))["zone"] == "Europe/Paris"


async def test_a_request_says_what_moves_and_when_it_lapses_and_its_asker_is_answered(team):
    await begin(team)
    await adopt(team, "Ana", "propose Gifts.", gift("give", "points"))
    await team.say("Ana", "adjust @Cy +9 A start")
    await team.say("Cy", "give @Ana 4")
    asked = team.find("Cy asks").text
    assert "Cy loses 4 points." in asked and "Ana gains 4 points." in asked
    assert "It lapses only if rule 217 changes" in asked
    assert "Ana gains 4 points." in await team.say("Ana", "status")
    assert (await player(team, "Cy"))["points"] == 9
    await team.click("Ana", "Approve")
    told = team.find("your request was approved")
    assert "Cy loses 4 points." in told.text
    assert told.card["msteams"]["entities"][0]["mentioned"]["name"] == "Cy"
    await team.say("Cy", "give @Ben 1")
    await team.say("Ben", "decline")
    assert "loses" not in team.find("your request was declined").text


async def test_a_typed_answer_never_guesses_between_two_requests(team):
    await begin(team)
    await adopt(team, "Ana", "propose Gifts.", gift("give", "points"))
    for name in ("Ben", "Cy"):
        await team.say("Ana", f"adjust @{name} +9 A start")
        await team.say(name, "give @Ana 4")
    assert "2 requests are waiting" in await team.say("Ana", "approve")
    await team.click("Ana", "Decline", on=team.find("Ben asks"))
    await team.say("Ana", "approve")
    assert [(await player(team, name))["points"] for name in ("Ana", "Ben", "Cy")] == [4, 9, 5]


async def test_a_request_that_dice_decide_gives_its_terms_and_no_outcome(team):
    await begin(team)
    bet = "actions: {bet: {approval: admin, roll: 1d6, do: [{add: {points: roll.total}}]}}"
    await adopt(team, "Ana", "propose Bets.", bet)
    await team.say("Cy", "bet")
    asked = team.find("Cy asks").text
    assert "1d6" in asked and "Cy gains" not in asked


async def test_two_actions_of_one_label_have_different_buttons(team):
    await begin(team)
    await adopt(team, "Ana", "propose Gifts.", gift("give", "points"))
    await team.say("Ana", "attach 203 " + gift("lend", "votes"))
    await team.say("Ana", "adjust @Cy +9 A start")
    await team.say("Cy", "status")
    for title, action in (("Give (rule 217)…", "give"), ("Give (rule 203)…", "lend")):
        assert (await team.button("Cy", title))[1]["data"]["action"] == action


async def test_a_judged_deed_can_be_a_whole_sentence(team):
    deed = "writes the whole of their proposal in rhyming couplets, and reads it aloud"
    await begin(team)
    await team.click("Ana", "Templates")
    form = await team.click("Ana", "Reward what a person must judge")
    assert inputs_of(form.card)["blank_deed"]["maxLength"] > 300
    assert inputs_of(form.card)["blank_amount"]["errorMessage"] == "Give a whole number from 1 to 1,000,000."
    assert "at most 300" in (await team.click("Ana", "Preview", blank_deed="x" * 301)).text
    assert deed in (await team.click("Ana", "Preview", blank_deed=deed)).text


async def test_a_proposal_typed_outside_the_turns_thread_is_answered_there(team):
    await begin(team)
    assert await team.say("Ana", "propose Hats.") == "P1 is drafted. Its card is in the thread of turn 1."
    await team.say("Ana", "withdraw")
    await team.say("Ana", "propose Caps.", thread=team.find("Turn 1 ·"))
    assert not [message for message in team.messages if "P2 is drafted" in message.text]
