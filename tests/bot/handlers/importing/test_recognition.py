"""A game that began from a starting ruleset is known by its wording."""

import asyncio
import re

import pytest
from click.testing import CliRunner

from bot.cli import main
from engine.nomic.model.starting import ruleset
from tests.support.playing import PLAYERS, adopt, open_vote, rule
from tests.support.record import written
from tests.support.running_game import RULES, document, nomic, standings, starting_text

ROSTER = "roster Ana, 1\nBen, 2\nCy, 3"
CAP_OF_30 = {209: None, 304: starting_text(209).replace("25", "thirty")}
TWO_THIRDS = {
    203: None,
    302: "A change needs a two-thirds vote of the players.",
}
HIGHEST_WINS = {211: starting_text(211).replace("lower", "higher")}


async def typed(team, *commands, channel=None):
    return [await team.say("Ana", f"import {command}", channel=channel) for command in commands][-1]


async def drafted(team, rules, *commands, lobby=""):
    await team.say("Ana", f"new game {lobby}")
    return await typed(team, f"rules {rules}", ROSTER, *commands)


async def test_subers_winning_score_is_offered_its_own_mechanics_and_the_game_plays_as_his(team, renderer):
    offer = await drafted(team, document(), "mechanics")
    assert "Began from: Peter Suber's initial set, with 29 rules known" in offer
    summary = await typed(team, "mechanics all")
    assert "Next proposal: 301" in summary and "everyone's vote for two rounds" in summary
    await typed(team, "confirm")
    game = await nomic(team)
    assert (game["ruleset"], game["fallbacks"]) == ("suber", {"newcomers": "unanimous"})
    assert [r["mechanics"] for r in game["rules"]] == [r.mechanics for r in ruleset("suber").rules]
    await team.say("Ana", "start")
    await open_vote(team, "Ana")
    for name, side in zip(PLAYERS, ("yes", "yes", "no"), strict=True):
        await team.say(name, f"vote {side}")
    assert standings(await nomic(team))["Ana"] == (1 - 10, "active")
    await renderer.check(*team.cards)


async def test_a_rule_is_known_under_any_number_and_cited_by_it(team):
    moved = {208: None, 317: f"**Winning**\n{starting_text(208)}\n*Proposed by Ana on 1 May*", 201: None}
    await drafted(team, document(moved | {208: starting_text(201)}), "mechanics all", "burnt 320")
    assert "Next proposal: 321" in await typed(team, "")
    await typed(team, "confirm")
    assert (await rule(team, "317"))["mechanics"] == "settings: {win_points: 100}"
    await typed(team, "roster Ana, 1", "confirm")
    assert "Rule 208: a game needs at least two players" in await team.say("Ana", "start")


async def test_a_changed_figure_is_mended_and_a_changed_rule_is_left_to_the_scribe(team):
    summary = await drafted(team, document(CAP_OF_30 | TWO_THIRDS | HIGHEST_WINS), "mechanics all")
    assert (
        "Rule 304: Only its figures are changed from starting rule 209. The mechanics have 30, not 25"
        in summary
    )
    assert "stay prose unless you tick them: 211 and 302" in summary
    assert "Rule 302: Looks changed from starting rule 203" in await typed(team, "mechanics all 302")
    await typed(team, "confirm")
    assert (await rule(team, "304"))["mechanics"] == "settings: {rule_cap: 30}"
    assert "threshold: at least 2/3" in (await rule(team, "302"))["mechanics"]
    assert (await rule(team, "211"))["mechanics"] == ""
    assert [r["number"] for r in (await nomic(team))["rules"] if r.get("caveat")] == ["302"]


async def test_the_button_attaches_those_that_fit_and_those_that_are_ticked(team):
    page = await drafted(team, document(TWO_THIRDS | HIGHEST_WINS), "mechanics")
    while "shows the next" in page:
        page = (await team.click("Ana", "Next page")).text
    assert "Looks changed from starting rule 203" in page
    await team.click("Ana", "Attach all 15 that fit", take_302=True)
    assert "stay prose unless you tick them: 211." in await typed(team, "")


async def test_a_number_alone_gets_no_offer_in_a_game_of_subers(team):
    await drafted(team, document({209: "Hats are worn on Fridays."}))
    assert "no starting mechanics for your rule 209." in await typed(team, "mechanics 209")
    assert "that of starting rule 210, which needs none" in await typed(team, "mechanics 210")


async def test_the_next_number_is_301_even_if_every_rule_stays_prose(team):
    assert "301 if mutable" in await drafted(team, document(), "")


@pytest.mark.parametrize(
    ("said", "needed"),
    [
        (["turn number 6"], "unanimous"),
        (["turn number 7"], "majority"),
        (["burnt 305"], "unanimous"),
        (["burnt 306"], "majority"),
        (["burnt 340", "turn number 2"], "unanimous"),
    ],
)
async def test_a_game_past_its_second_round_is_not_put_back_under_unanimity(team, said, needed):
    summary = await drafted(team, document(), "mechanics all", *said)
    assert ("Two rounds are over, going by" in summary) == (needed == "majority")
    await typed(team, "confirm")
    await team.say("Ana", "start")
    assert (await nomic(team))["values"]["required_vote"] == needed


@pytest.mark.parametrize(("said", "left"), [("turn number 5", 2), ("burnt 305", 1), ("turn number 3", 4)])
async def test_turns_played_before_the_import_count_towards_the_two_rounds(team, said, left):
    await drafted(team, document(), "mechanics all", said, "confirm")
    await team.say("Ana", "start")
    for name in (PLAYERS * 2)[:left]:
        assert (await nomic(team))["values"]["required_vote"] == "unanimous"
        await open_vote(team, name)
        for voter in PLAYERS:
            await team.say(voter, "vote yes")
        await team.say(name, "roll")
    assert (await nomic(team))["values"]["required_vote"] == "majority"
    assert "Two rounds are over" in team.messages[-1].text


async def test_203_in_other_words_is_not_doubted(team):
    await drafted(
        team, document({203: f"**Votes needed**\n{starting_text(203)}"}), "mechanics all", "confirm"
    )
    assert "required_vote" in (await rule(team, "203"))["mechanics"]
    assert "caveat" not in await rule(team, "203")


async def test_an_amended_203_does_not_lapse_once_it_is_imported(team):
    await drafted(team, document(), "mechanics all", "amended 203", "turn number 30", "confirm")
    await typed(team, ROSTER, "confirm")
    await team.say("Ana", "start")
    assert (await nomic(team))["values"]["required_vote"] == "unanimous"


@pytest.mark.parametrize("by_lobby", [False, True])
async def test_a_game_by_post_gets_that_reading(team, by_lobby):
    await team.say("Ana", "new game suber")
    if by_lobby:
        await team.say("Ana", "reading scoring post")
    await typed(team, f"rules {document()}", "mechanics all", *["reading scoring post"] * (not by_lobby))
    assert "“scoring die” or “scoring post”" in await typed(team, "reading scoring darts")
    assert "As by post" in await typed(team, "")
    await typed(team, "confirm")
    assert "291" in (await rule(team, "202"))["mechanics"]
    assert (await rule(team, "208"))["mechanics"] == "settings: {win_points: 200}"


@pytest.mark.parametrize("lobby", ["classic", "suber", "open"])
@pytest.mark.parametrize("name", ["classic", "suber", "open"])
async def test_the_rules_decide_the_ruleset_whichever_the_lobby_had(team, lobby, name):
    await drafted(team, document(name=name), "mechanics all", "confirm", lobby=lobby)
    game = await nomic(team)
    assert (game["ruleset"], game.get("fallbacks", {})) == (name, ruleset(name).fallbacks)
    assert [r["mechanics"] for r in game["rules"]] == [r.mechanics for r in ruleset(name).rules]
    assert not [r["number"] for r in game["rules"] if r.get("caveat")]


@pytest.mark.parametrize(("name", "fact"), [("suber", "Next proposal: 301"), ("open", "Turns: none")])
async def test_a_roster_alone_keeps_the_lobbys_ruleset(team, name, fact):
    await team.say("Ana", f"new game {name}")
    before = await nomic(team)
    assert fact in await typed(team, ROSTER, "")
    await typed(team, "confirm")
    after = await nomic(team)
    assert (after["ruleset"], after.get("fallbacks")) == (name, before.get("fallbacks"))
    assert [r["mechanics"] for r in after["rules"]] == [r["mechanics"] for r in before["rules"]]


async def test_unknown_wording_is_offered_by_number_with_a_warning_and_the_scribe_can_name_the_ruleset(team):
    summary = await drafted(team, RULES, "mechanics 202 207")
    assert re.search(r"no ruleset that I know.*Only the number matches.*202 and 207", summary, re.S)
    assert "Say “import ruleset classic”" in await typed(team, "ruleset chess")
    assert "none, so all rules are prose" in await typed(team, "ruleset suber")
    await typed(team, "mechanics 211", "confirm")
    assert (await nomic(team))["ruleset"] == "suber"
    assert "lowest_number" in (await rule(team, "211"))["mechanics"]


@pytest.mark.parametrize(("name", "order", "following"), [("suber", 201, "303"), ("open", 3, "14")])
async def test_an_export_comes_back_with_its_ruleset_origins_and_numbering(team, name, order, following):
    for line in (f"new game {name}", "join"):
        await team.say("Ana", line)
    for who, line in (("Ben", "join"), ("Cy", "join"), ("Ana", "start")):
        await team.say(who, line)
    await adopt(team, "Ana", f"amend {order} We carry on much as before.")
    await team.say("Ana", "roll")
    await adopt(team, "Ben", "propose Hats.")
    await team.say("Ben", "roll")
    record = await team.export()
    markdown = written(record, "markdown").decode()
    for line in ("end game confirm", "new game", "import"):
        await team.say("Ana", line)
    await team.click("Ana", "Preview", rules=markdown, roster="Ana, 1")
    await typed(team, "confirm")
    reworded = next(r["number"] for r in record["nomic"]["rules"] if "carry on" in r["text"])
    assert f"Rule {reworded}: a game needs at least two" in await team.say("Ana", "start")

    await team.say("Ana", "import")
    await team.click("Ana", "Preview", rules=markdown, roster=markdown)
    await typed(team, "confirm")
    await team.say("Ana", "start")
    before, after = record["nomic"], await nomic(team)
    if "imported_lapse_turn" in before["values"]:
        before["values"]["imported_lapse_turn"] = 2 * len(PLAYERS) + 1
    for key in ("ruleset", "fallbacks", "used_numbers", "values", "current"):
        assert after.get(key) == before.get(key)
    assert standings(after) == standings(before)
    await adopt(team, "Cy", "propose Caps.")
    assert (await rule(team, following))["text"] == "Caps."


async def test_the_command_line_shows_each_offer_and_imports_those_chosen(team, tmp_path):
    (tmp_path / "rules.md").write_text(document(CAP_OF_30 | HIGHEST_WINS), "utf-8")
    command = ["import", "--rules", str(tmp_path / "rules.md")]
    shown = CliRunner().invoke(main, command).stdout
    assert "Began from: Peter Suber's initial set" in shown
    assert re.search(r"Your 304: .*\n.*30, not 25.*\n.*\nOn offer:\n    settings: {rule_cap: 30}", shown)
    await team.say("Ana", "new game open")
    command += ["--store", team.store_spec, "--channel", team.general.id, "--yes"]
    command += ["--mechanics", "all", "--reading", "scoring=post", "--ruleset", "suber"]
    result = await asyncio.to_thread(CliRunner().invoke, main, command)
    assert "stay prose unless you tick them: 211" in result.stdout
    assert (await nomic(team))["ruleset"] == "suber"
    assert (await rule(team, "208"))["mechanics"] == "settings: {win_points: 200}"
