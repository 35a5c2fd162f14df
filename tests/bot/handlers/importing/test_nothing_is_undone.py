"""An import keeps what it does not show, and an export comes back whole."""

import re
from pathlib import Path

import pytest

from bot.documents.findings import Unreadable
from bot.documents.rulesets.reader import read_ruleset
from tests.support.playing import adopt, begin, open_vote, rule
from tests.support.record import written
from tests.support.running_game import ROSTER, RULES, lobby, nomic, standings

EXTRAS = """counters: {game.pot: 0}
labels: {place: [Town, Forest]}
actions: {spin: {do: [{order: reverse}]}}"""


async def typed(team, *commands):
    return [await team.say("Ana", f"import {command}") for command in commands][-1]


async def test_the_lobbys_readings_are_kept_or_the_summary_says_so(team):
    await lobby(team)
    await team.say("Ana", "reading count heads")
    await team.say("Ana", "reading farms every")
    summary = await typed(team, f"rules {RULES}\n204. Most votes win.", "mechanics 215")
    assert re.search(r"Not kept from the lobby.*204.*Heads", summary)
    summary = await typed(team, "mechanics all")
    assert "Not kept" not in summary and "Heads" in summary and "On every turn" in summary
    await typed(team, "confirm")
    assert "count_by: heads" in (await rule(team, "204"))["mechanics"]
    assert "for: true" in (await rule(team, "215"))["mechanics"]


@pytest.mark.parametrize("rules_too", [False, True])
async def test_importing_again_to_mend_a_score_changes_only_that(team, rules_too):
    roster = "roster Ana, 1\nCy, {}\nBenjamin, 3\nZoe, 4"
    await lobby(team)
    await typed(team, f"rules {RULES}", roster.format(2), "match Benjamin @Ben", "mechanics 206 211 215")
    await typed(
        team, "turn Benjamin", "turn number 14", "burnt 230", "amended 206", "order listed", "confirm"
    )
    before = await nomic(team)
    await typed(team, *[f"rules {RULES}"] * rules_too, roster.format(20), "confirm")
    after = await nomic(team)
    assert standings(after) == standings(before) | {"Cy": (20, "active")}
    assert (after["queue"], after["used_numbers"]) == (before["queue"], [101, 230])
    assert [r["mechanics"] for r in after["rules"]] == [r["mechanics"] for r in before["rules"]]
    await team.say("Ana", "start")
    game = await nomic(team)
    assert (game["turn"], game["current"]) == (14, team.person("Ben").id)
    assert {player["votes"] for player in game["players"]} == {1}  # 206 is still newer than 211


async def test_a_row_that_is_matched_to_dendy_fills_his_seat(team):
    await lobby(team)
    team.person("Scott Dendy")
    await typed(team, f"rules {RULES}", "roster Ana, 1\nBen, 2\nScott, 41", "mechanics all", "confirm")
    game = await nomic(team)
    assert standings(game) == {"Ana": (1, "active"), "Ben": (2, "active"), "Scott Dendy": (41, "inactive")}
    assert game["dendy"] == team.person("Scott Dendy").id


async def test_a_stale_step_or_summary_overwrites_nothing(team):
    await lobby(team)
    await typed(team, f"rules {RULES}", f"roster {ROSTER}", "match Benjamin @Ben", "settings")
    form = await team.button("Jacob", "Continue", burnt="")
    await typed(team, "burnt 230")
    answer = await team.press("Jacob", *form, first_turn=9)
    assert "The settings have changed" in answer.text and "231 if mutable" in answer.text
    confirm = await team.button("Jacob", "Confirm import")
    await team.say("Zoe", "join")
    answer = await team.press("Jacob", *confirm)
    assert "Nothing was imported" in answer.text and "out of the game: Zoe" in answer.text


@pytest.fixture
async def exported(team):
    """217 is adopted, 218 is burnt, 207 is repealed, the order is reversed, and turn 4 is Ana's."""
    await begin(team)
    await adopt(team, "Ana", "propose Extras.", EXTRAS)
    await team.say("Ana", "roll")
    await open_vote(team, "Ben")
    for name in ("Ana", "Ben", "Cy"):
        await team.say(name, "vote no")
    await team.say("Ben", "roll")
    await adopt(team, "Cy", "repeal 207")
    await team.say("Cy", "roll")
    for line in (
        "fallback win_points 200",
        "adjust game pot +7 Seed",
        "adjust @Cy place =Forest Lost",
        "spin",
    ):
        assert await team.say("Ana", line) == ""
    record = await team.export()
    for line in ("end game confirm", "new game"):
        await team.say("Ana", line)
    return record["nomic"], written(record, "markdown").decode()


async def paste(team, **boxes):
    await team.say("Ana", "import")
    await team.click("Ana", "Preview", **boxes)
    assert "The game is in" in await typed(team, "confirm")


async def test_a_markdown_export_comes_back_whole(team, exported):
    def held(game):
        return {p["name"]: (p["status"], p["points"], p["counters"], p["labels"]) for p in game["players"]}

    before, markdown = exported
    await paste(team, rules=markdown, roster=markdown)
    await team.say("Ana", "start")
    after = await nomic(team)
    assert (after["used_numbers"], after["fallbacks"]) == ([113, 218], {"win_points": "200"})
    assert (after["turn"], after["values"], held(after)) == (4, {"pot": 7}, held(before))
    names = {player["id"]: player["name"] for player in after["players"]}
    assert [names[key] for key in after["queue"]] == ["Ana", "Scott Dendy", "Cy", "Ben"]


async def test_an_exports_rules_alone_begin_afresh_and_reuse_no_number(team, exported):
    await paste(team, rules=exported[1])
    for who, line in (("Ben", "join"), ("Cy", "join"), ("Ana", "start")):
        await team.say(who, line)
    await adopt(team, "Ben", "propose Caps.")
    after = await nomic(team)
    assert (after["turn"], after["values"], after["used_numbers"]) == (1, {"pot": 0}, [113, 219])


async def test_a_spoilt_line_of_an_export_is_named(exported):
    with pytest.raises(Unreadable, match=r"Turn: four.*is not as it was exported"):
        read_ruleset(exported[1].replace("Turn: 4", "Turn: four"))


async def test_an_export_of_the_first_release_imports(team):
    markdown = Path(__file__).with_name("exported-by-8c7fe34.md").read_text(encoding="utf-8")
    await team.say("Ana", "new game")
    await paste(team, rules=markdown, roster=markdown)
    game = await nomic(team)
    assert sorted(r["number"] for r in game["rules"]) == sorted(re.findall(r"### Rule (\w+)", markdown))
    assert standings(game) == {"Ana": (2, "active"), "Ben": (6, "active"), "Scott Dendy": (4, "inactive")}
    assert (await rule(team, "217a"))["text"] == "Tall hats."


SET_UP = ("scribe @Jacob", "deputy @Cy", "timezone Paris", "reminders 2 hours, 8-20", "declare always")
SAVINGS = """actions:
  save: {label: Save up, limit: once per game, do: [{after: 5 turns, do: [{add: {points: 6}}]}]}"""


@pytest.fixture
async def well_set_up(team):
    await begin(team, before_start=SET_UP)
    await adopt(team, "Ana", "propose Savings.", SAVINGS)
    assert await team.say("Ben", "save") == ""
    return written(await team.export(), "markdown").decode()


async def summary_in_random(team, markdown, admin, *first):
    for line in ("new game", *first, "import"):
        await team.say(admin, line, channel="Random")
    await team.click(admin, "Preview", rules=markdown, roster=markdown)
    summary = await team.say(admin, "import", channel="Random")
    assert "The game is in" in await team.say(admin, "import confirm", channel="Random")
    return summary, (await team.export("Random"))["nomic"]


async def test_an_export_brings_its_officers_and_their_choices_and_names_what_it_cannot(team, well_set_up):
    summary, after = await summary_in_random(team, well_set_up, "Ana")
    before = await nomic(team)
    for key in ("admin", "scribe", "deputy", "zone", "reminders", "standing_declaration"):
        assert after[key] == before[key]
    assert "Europe/Paris" in summary and "Jacob" in summary and "Not taken" not in summary
    assert "shamed 0" not in summary
    lost = "the play so far in turn 1, the delayed steps of rule 217 and who has used “Save up”"
    assert f"An export cannot bring back {lost}." in summary


async def test_an_export_overwrites_nothing_that_the_lobby_chose(team, well_set_up):
    summary, after = await summary_in_random(team, well_set_up, "Ben", "timezone Tokyo", "scribe @Zoe")
    assert (after["zone"], after["others"]) == ("Asia/Tokyo", {team.person("Zoe").id: "Zoe"})
    assert after["admin"] == team.person("Ben").id
    for left in ("Admin, Ana", "Scribe, Jacob", "Time zone, Europe/Paris"):
        assert f"Not taken from the export: {left}." in summary


async def test_the_export_of_a_finished_game_brings_its_officers_too(team):
    await begin(team, before_start=["scribe @Jacob", "timezone UTC+2"])
    await team.say("Ana", "end game confirm")
    markdown = written(await team.export(), "markdown").decode()
    summary, after = await summary_in_random(team, markdown, "Ana")
    assert "UTC+2" in summary
    assert (after["scribe"], after["zone"]) == (team.person("Jacob").id, "Etc/GMT-2")
