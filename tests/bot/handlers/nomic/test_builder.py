"""Building a rule from choices, through the HTTP route."""

import pytest

from cards.elements import SIZE_LIMIT, size
from tests.support.controls import buttons_of, inputs_of
from tests.support.playing import PLAYERS, begin, game, player, rule
from tests.support.playing_a_world import entry

PAY_FIVE = (
    "Something happens",
    "When a player rolls for points",
    "No condition",
    "The player",
    "Gains",
    "Points",
    5,
)


@pytest.fixture
async def table(team):
    await begin(team)
    return team


async def choose(team, who, *answers):
    """Presses the button of that title, or picks it from the list, or else types it."""
    for answer in map(str, answers):
        surface = await team.in_front_of(who)
        fields = inputs_of(surface.card)
        listed = {each["title"]: name for name, field in fields.items() for each in field.get("choices", ())}
        if pressed := [title for title in surface.titles if title.startswith(answer)]:
            shown = await team.click(who, pressed[0])
        elif picked := [title for title in listed if title.startswith(answer)]:
            shown = await team.click(who, "Next", **{listed[picked[0]]: picked[0]})
        else:
            shown = await team.click(who, "Next", typed=answer)
    return shown


async def carry(team):
    await team.say("Ana", "open vote")
    for name in PLAYERS:
        await team.say(name, "vote yes")
    await team.say("Ana", "declare")


async def draft(team):
    return (await game(team))["proposals"][-1]


@pytest.mark.parametrize("way_in", ["typed", "in a dialog"])
async def test_a_rule_is_built_tried_proposed_and_enforced(table, way_in):
    if way_in == "typed":
        await table.say("Ana", "build a rule")
    else:
        await table.click("Ana", "Propose")
        await table.click("Ana", "Build a rule")
    review = await choose(table, "Ana", *PAY_FIVE)
    assert review.text.count("When a player rolls for points, the player gains 5 points.") == 2
    assert "With it" in (await table.click("Ana", "Try it")).text
    assert (await game(table))["proposals"] == []
    await choose(table, "Ana", "Back to the rule", "Propose it")
    assert (await draft(table))["text"] == "When a player rolls for points, the player gains 5 points."
    await carry(table)
    table.dice.load(2)
    await table.say("Ana", "roll")
    assert (await player(table, "Ana"))["points"] == 7


async def test_the_sentence_grows_and_shrinks(table):
    await table.say("Ana", "build")
    assert "the player gains … points." in (await choose(table, "Ana", *PAY_FIVE[:-1])).text
    assert "points, the player …" in (await choose(table, "Ana", "Back", "Back")).text
    await choose(table, "Ana", "Loses", "Points", 1, "Add another effect", "The player")
    assert "loses 1 point, and then misses their next turn." in (await choose(table, "Ana", "Misses")).text
    shown = await choose(table, "Ana", "Change or remove", "the player loses", "Remove it")
    assert "When a player rolls for points, the player misses their next turn." in shown.text


async def test_a_wrong_answer_is_explained_and_loses_nothing(table):
    await table.say("Ana", "build")
    await choose(table, "Ana", *PAY_FIVE[:-1])
    for typed, cause in (("lots", "“lots” is not a whole number"), ("", "Give an answer"), ("-5", "from 0")):
        shown = await table.click("Ana", "Next", typed=typed)
        assert cause in shown.text and "gains … points" in shown.text
        assert inputs_of(shown.card)["typed"].get("value", "") == typed
    assert "gains 1,000 points" in (await table.click("Ana", "Next", typed=" １,000 ")).text


async def test_what_is_typed_counts_unless_the_player_picks_something_else(table):
    await table.say("Ana", "build")
    await choose(table, "Ana", "A new button", "Dig", "Any active player")
    assert "“Dig” twice a turn" in (await table.click("Ana", "Next", typed="twice a turn")).text
    await table.click("Ana", "Back")
    assert "“Dig” once a day" in (await table.click("Ana", "Next", typed="9", answer="Once a day")).text


async def test_the_player_can_write_the_wording_and_a_double_tap_proposes_once(table):
    await table.say("Ana", "build")
    await choose(table, "Ana", *PAY_FIVE, "Word it myself")
    assert "wording" in (await table.click("Ana", "Propose it", text="  ")).text
    for _ in range(2):
        await table.click("Ana", "Propose it", text="Every roll earns a bonus of 5.")
    (only,) = (await game(table))["proposals"]
    assert only["text"] == "Every roll earns a bonus of 5." and "points_rolled" in only["mechanics"]


async def test_a_draft_in_words_can_be_given_what_was_built(table):
    await table.say("Ana", "propose Every roll earns a bonus of 5.")
    await table.say("Ana", "build")
    await choose(table, "Ana", *PAY_FIVE, "Give P1 these mechanics")
    drafted = await draft(table)
    assert drafted["text"] == "Every roll earns a bonus of 5." and "points_rolled" in drafted["mechanics"]


async def test_someone_who_cannot_propose_can_still_build_and_try(table):
    await table.say("Ben", "build")
    review = await choose(table, "Ben", *PAY_FIVE)
    titles = [button["title"] for button in buttons_of(review.card)]
    assert "You cannot propose it now" in review.text and "Try it" in titles and "Propose it" not in titles
    carried = next(button["data"] for button in buttons_of(review.card) if button["title"] == "Try it")
    assert "Ana" in (await table.forge("Ben", "nomic.build.propose", **carried | {"verb": ""})).text
    assert (await game(table))["proposals"] == []


async def test_a_rule_opens_for_amending_and_keeps_its_buttons_name(table):
    await table.click("Ana", "Propose")
    await table.click("Ana", "Amend a rule")
    await table.click("Ana", "Next", rule="215")
    opened = await table.click("Ana", "Amend it from choices")
    assert "at a cost of 5 votes" in opened.text and "It would replace:" in opened.text
    await choose(table, "Ana", "Change or remove", "5 votes", "It has a price", "Change or remove")
    await table.click("Ana", "Next", place="5")
    await choose(table, "Ana", 3, "Propose it")
    await carry(table)
    amended = await rule(table, "215a")
    assert "at a cost of 3 votes" in amended["text"] and "  farm:\n" in amended["mechanics"]
    assert "player.farms" in amended["mechanics"]


async def test_what_no_phrase_can_say_is_kept_and_the_wording_is_then_the_players(table):
    before = await rule(table, "214")
    await table.say("Ana", "build 214")
    shown = await choose(table, "Ana", "Add something", "Add another sentence", *PAY_FIVE)
    assert "Propose it" not in [button["title"] for button in buttons_of(shown.card)]
    form = await choose(table, "Ana", "Word it, and propose")
    assert inputs_of(form.card)["text"]["value"] == before["text"]
    await table.click("Ana", "Propose it", text=before["text"] + " Every roll earns 5.")
    mechanics = (await draft(table))["mechanics"]
    assert "Scott Dendy" in mechanics and "roll.most - roll.total" in mechanics and "points: 5" in mechanics


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("build 101", "immutable"), ("build 999", "no rule"), ("build me a house", "Say just “build”")],
)
async def test_what_cannot_be_built_is_refused_at_once(table, typed, cause):
    assert cause in await table.say("Ana", typed)


async def test_nobody_builds_a_rule_for_which_there_is_no_room(table):
    for _ in range(3):
        await table.say("Ana", "enter propose So.\nReason: To fill the book.")
    assert "at most 20 mutable rules" in await table.say("Ana", "build")


async def test_a_card_outlives_a_restart_and_asks_again_for_what_the_game_has_lost(table):
    await table.say("Ana", "build")
    await choose(table, "Ana", *PAY_FIVE[:-2], "Farms", 2)
    surface, propose = await table.button("Ana", "Propose it")
    _, back = await table.button("Ana", "Back")
    await table.say("Ana", "enter repeal 215\nReason: No more farms.")
    await table.restart()
    assert "no longer whole" in (await table.press("Ana", surface, propose)).text
    assert "Of what?" in (await table.press("Ana", surface, back)).text


async def test_a_rule_that_changed_meanwhile_is_not_overwritten(table):
    await table.say("Ana", "build 215")
    surface, propose = await table.button("Ana", "Propose it")
    await table.say("Ana", "enter amend 215 Farms are free.\nReason: Agreed at lunch.")
    assert "has changed since you opened it" in (await table.press("Ana", surface, propose)).text


@pytest.mark.parametrize("choices", ["???", "AAAA", "eJyLjgUAARUAuQ==" * 900])
async def test_choices_that_no_card_carried_start_nothing(table, choices):
    await table.say("Ana", "build")
    _, button = await table.button("Ana", "Next")
    answer = await table.forge("Ana", "nomic.build.propose", game=button["data"]["game"], choices=choices)
    assert answer.kind == "toast" and (await game(table))["proposals"] == []


async def test_players_words_stay_text_in_the_lists_and_in_the_rule(table):
    await table.say(
        "Ana",
        entry("actions: {bow: {label: '[Bow](x) *low* <step>, and then rise', do: {add: {points: 1}}}}"),
    )
    await table.say("Ana", "build")
    shown = await choose(table, "Ana", "A change to another", "Forbid it")
    assert inputs_of(shown.card)["answer"].get("style") != "expanded"
    await choose(table, "Ana", "“[Bow]", "No condition", "It's #1: “no”, <reason> [x]", "Propose it")
    await carry(table)
    assert """It's #1: "no", <reason> [x]""" in await table.say("Ben", "bow")


async def test_the_longest_rule_still_fits_a_card(table):
    await table.say("Ana", "build")
    await choose(table, "Ana", *PAY_FIVE)
    for number in range(30):
        noise = "".join(chr(0x4E00 + (number * 7919 + each * each * 31) % 20_000) for each in range(100))
        shown = await choose(table, "Ana", "Add another effect", "The player", "Is told", noise)
        if "as much as one card can carry" in shown.text:
            break
    review = await choose(table, "Ana", "Back", "Back", "Back")
    assert number < 29 and size(review.card) < SIZE_LIMIT
    await table.click("Ana", "Propose it")
    assert (await draft(table))["mechanics"].count("tell") == number


async def test_closing_the_dialog_loses_neither_the_answers_nor_the_wording(table):
    async def open_it():
        await table.click("Ana", "Propose")
        return await table.click("Ana", "Build a rule")

    assert "Go on" not in str((await open_it()).card)
    await choose(table, "Ana", *PAY_FIVE, "Word it myself")
    await table.click("Ana", "Back to the rule", text="Five for a roll.")
    table.close_dialog("Ana")
    await open_it()
    form = await choose(table, "Ana", "Go on where I left off", "Word it myself")
    assert inputs_of(form.card)["text"]["value"] == "Five for a roll."
    await table.click("Ana", "Propose it")
    assert (await draft(table))["text"] == "Five for a roll."
    await table.say("Ana", "build")
    assert "Go on" not in str(table.last_reply.card)
    assert "Give P1" not in str((await choose(table, "Ana", *PAY_FIVE)).card)  # it has mechanics of its own
