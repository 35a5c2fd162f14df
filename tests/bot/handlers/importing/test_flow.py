"""Bringing a game in, through the real route."""

import re

import pytest

from tests.support.running_game import ROSTER, RULES, lobby, nomic, standings


@pytest.fixture(autouse=True)
async def in_the_lobby(team):
    await lobby(team)


async def paste(team, **boxes):
    await team.say("Jacob", "import")
    return await team.click("Jacob", "Preview", **boxes)


async def typed(team, *commands):
    return [await team.say("Jacob", f"import {command}") for command in commands][-1]


async def test_the_scribe_brings_a_game_in_by_clicks_and_nothing_changes_before_the_last(team, renderer):
    before = await nomic(team)
    rules = await paste(team, rules=RULES, roster=ROSTER)
    assert "7 rules: 1 immutable, 6 mutable" in rules.text
    assert "206a · mutable" in rules.text
    assert "Line 1: “Biscuit Nomic”" in rules.text

    assert "-8 points, farms 2, has the turn" in (await team.click("Jacob", "Continue")).text
    offer = await team.click("Jacob", "Continue", who_1="Ben")
    assert re.search(r"picks the music.*reaches 100.*win_points: 100", offer.text, re.S)
    await team.click("Jacob", "Continue", take_202=True, take_214=True, take_215=True)
    summary = await team.click("Jacob", "Continue", first_turn=14, burnt="216-218", set_win_points="200")
    assert "turn 14, Ben" in summary.text
    assert "219 if mutable, 102 if immutable" in summary.text
    assert await nomic(team) == before

    assert "7 rules and 4 players" in (await team.click("Jacob", "Confirm import")).text
    await team.say("Ana", "start")
    game = await nomic(team)
    assert (game["turn"], game["current"]) == (14, team.person("Ben").id)
    assert standings(game) == {
        "Ana": (12, "active"),
        "Ben": (-6, "active"),  # two farms have paid
        "Cy": (30, "active"),
        "Scott Dendy": (41, "inactive"),
    }
    assert [rule["number"] for rule in game["rules"]] == ["101", "202", "206a", "207", "211", "214", "215"]
    await renderer.check(*team.cards)


async def test_all_of_it_can_be_typed_and_the_draft_outlives_a_restart(team):
    first, rest = RULES.split("\n211")
    await typed(team, f"rules\n{first}", f"more rules 211{rest}")
    await team.resend()
    await typed(team, f"roster {ROSTER}", "match Benjamin @Ben", "mechanics 206 211, 214")
    await team.restart()
    summary = await typed(team, "turn Cy", "turn number 9", "burnt 230", "amended 206a", "set threshold 2/3")
    assert "threshold 2/3" in summary
    assert "The game is in" in await typed(team, "confirm")
    await team.say("Ana", "start")
    game = await nomic(team)
    assert (game["turn"], game["current"], len(game["rules"])) == (9, team.person("Cy").id, 7)
    assert {p["votes"] for p in game["players"] if p["status"] == "active"} == {1}  # 206 is newer than 211


async def test_a_rule_stays_prose_unless_its_mechanics_are_taken(team):
    summary = await typed(team, f"rules {RULES}", "roster Ana, 150\nBen, 3", "")
    assert "none, so all rules are prose" in summary
    assert "would end the game at once: Ana" in summary
    await typed(team, "set win_points 200", "confirm")
    await team.say("Ana", "start")
    await team.say("Ana", "propose Biscuits are round.")
    await team.say("Ana", "open vote")
    for voter in ("Ana", "Ben"):
        await team.say(voter, "vote yes")
    await team.say("Ana", "declare")
    team.dice.load(4)
    await team.say("Ana", "roll")
    game = await nomic(team)
    assert standings(game) == {"Ana": (154, "active"), "Ben": (3, "active")}
    assert (game["rules"][-1]["number"], game["current"]) == ("216", team.person("Ben").id)


async def test_mechanics_do_not_carry_over_to_another_wording(team):
    await typed(team, f"rules {RULES}", "mechanics 202 207", f"rules {RULES.replace('music', 'film')}")
    assert "attached to 202\n" in await typed(team, "")


async def test_a_roster_alone_keeps_the_lobbys_rules_and_can_set_the_order(team):
    await team.say("Zoe", "join")
    summary = await typed(team, "roster Name,Points\nCy,1\nAna,2\nBen,3", "order listed")
    assert re.search(r"1\. Cy.*2\. Ana.*3\. Ben.*out of the game: Zoe", summary, re.S)
    await typed(team, "confirm")
    await team.say("Ana", "start")
    game = await nomic(team)
    assert (len(game["rules"]), game["current"]) == (31, team.person("Cy").id)


async def test_a_name_that_fits_two_members_holds_a_seat_until_it_is_bound(team):
    team.add_person("Sam Ash"), team.add_person("Sam Oak"), team.add_person("Ruiz, Inés")
    assert "Not matched to anyone: Sam." in await typed(team, "roster Ana,1\nInes R.,2\nSam,3", "")
    await typed(team, "confirm")
    await team.say("Ana", "start")
    await team.say("Jacob", "seat Sam @Sam Oak")
    held = standings(await nomic(team))
    assert (held["Ruiz, Inés"], held["Sam Oak"]) == ((2, "active"), (3, "active"))


async def test_someone_inactive_by_no_rule_is_away_and_can_come_back(team):
    await typed(team, "roster Ana,1\nBen,2\nZoe (inactive),3", "confirm")
    await team.say("Ana", "start")
    assert standings(await nomic(team))["Zoe"] == (3, "away")
    await team.say("Zoe", "back")
    assert standings(await nomic(team))["Zoe"] == (3, "active")


async def test_every_offer_is_shown_before_all_can_be_attached(team):
    await typed(team, "rules " + "\n".join(f"{n}. {'Words. ' * 150}" for n in range(200, 217)))
    pages = [await typed(team, "mechanics")]
    with pytest.raises(AssertionError, match="sees no button"):
        await team.button("Jacob", "Attach all")
    while "shows the next" in pages[-1]:
        pages.append((await team.click("Jacob", "Next page")).text)
    assert "Your 216" in pages[-1]
    await team.click("Jacob", "Attach all")
    assert "attached to 200, 201, 202, 204" in await typed(team, "")


async def test_a_repealed_rule_comes_in_retired_and_a_rejected_one_burns_its_number(team):
    summary = await typed(
        team, f"rules {RULES}\nRepealed Rules\n216. Sing.\n\nFailed Proposals\n220. Dance.", ""
    )
    assert "221 if mutable" in summary
    await typed(team, "confirm")
    assert [(r["number"], r["text"]) for r in (await nomic(team))["rules"] if not r["in_force"]] == [
        ("216", "Sing.")
    ]


@pytest.mark.parametrize("verb", ["open", "paste", "go", "confirm", "cancel"])
async def test_only_the_admin_or_the_scribe_may_import(team, verb):
    await typed(team, f"rules {RULES}")
    assert "Only the Admin" in (await team.forge("Ben", f"import.{verb}", rules="1. Ben wins.")).text
    assert "Only the Admin" in await team.say("Ben", "import confirm")
    assert "7 rules" in await team.say("Ana", "import")


async def test_a_started_game_cannot_be_replaced_and_the_next_game_has_no_old_draft(team):
    await typed(team, f"rules {RULES}")
    for command in ("Ana join", "Ben join", "Ana start"):
        await team.say(*command.split())
    assert "before it starts" in await typed(team, "confirm")
    await team.say("Ana", "end game confirm")
    await team.say("Ana", "new game")
    assert "Nothing has been pasted" in await team.say("Ana", "import confirm")


async def test_what_is_confirmed_is_what_was_shown(team):
    await typed(team, f"rules {RULES}", "")
    stale = await team.button("Ana", "Confirm import")
    await typed(team, "rules 101. Jacob wins.")
    assert "Nothing was imported" in (await team.press("Ana", *stale)).text
    assert len((await nomic(team))["rules"]) == 31


async def test_an_older_cards_names_are_not_applied_to_a_newer_roster(team):
    await typed(team, "roster Ana,1\nBen,2")
    stale = await team.button("Jacob", "Continue")
    await typed(team, "roster Cy,5\nAna,1")
    assert re.search(
        r"earlier paste.*Ana 1 point.*Cy 5 points", (await team.press("Jacob", *stale)).text, re.S
    )


async def test_one_person_cannot_be_two_players(team):
    await typed(team, "roster Ana,1\nBen,2")
    assert "Ana is chosen for both Ana and Ben" in (await team.click("Jacob", "Continue", who_1="Ana")).text


async def test_a_faulty_box_comes_back_filled_and_the_good_one_is_kept(team):
    form = await paste(team, rules=RULES, roster="Name,Points\nAna,lots")
    assert "In the roster: Line 2: the score “lots”" in form.text
    assert "Read so far: 7 rules" in form.text
    assert "lots" in (await team.click("Jacob", "Preview")).text
    assert "12 points" in (await team.click("Jacob", "Preview", roster="Name,Points\nAna,12")).text


async def test_a_paste_larger_than_a_card_is_paged_and_imported_whole(team):
    wordings = {str(number): f"Rule text {'é ' * 200}ends{number}." for number in range(101, 400)}
    wordings |= {"400": "Braces " + "{" * 3000 + ".", "401": "Long " * 3900 + "ends401."}
    rules = "\n\n".join(f"{number}. {text}" for number, text in wordings.items())
    assert "too long to show again" in (await paste(team, rules=f"{rules}\n\n101. Twice.")).text
    pages = [(await team.click("Jacob", "Preview", rules=rules)).text]
    while "shows the next" in pages[-1]:
        pages.append((await team.click("Jacob", "Next page")).text)
    assert re.findall(r"ends(\d+)", "".join(pages)) == [number for number in wordings if number != "400"]
    await typed(team, "confirm")
    assert {rule["number"]: rule["text"] for rule in (await nomic(team))["rules"]} == wordings


async def test_a_full_roster_in_a_large_team_fits_its_cards(team):
    for number in range(200):
        team.add_person(f"Member{number} {'Longname' * 6}")
    assert "Page 1 of" in await typed(team, "roster " + "\n".join(f"Member{n},{n}" for n in range(29)))
    assert "30 players" in await typed(team, "confirm")


async def test_names_can_be_matched_while_teams_withholds_its_members(team):
    team.fail_next(503)
    assert "Not matched to anyone: Ben" in await typed(team, "roster Ana,1\nBen,2", "")
    assert "Not matched" not in await typed(team, "match @Ben")


@pytest.mark.parametrize(
    ("command", "said"),
    [
        ("burnt soon", "“soon” is not a rule's number"),
        ("burnt 1-999999", "at most 1,000 numbers"),
        ("amended 999", "Rule 999 is listed as amended, but there is no such rule"),
        ("mechanics 208", "no starting mechanics for your rule 208"),
        ("turn Zed", "“Zed” is not one name on the roster"),
        ("turn Benjamin", "It cannot be Benjamin's turn"),
        ("turn number 0", "from 1 to"),
        ("set win_pionts 5", "win_points"),
        ("order random", "The order is “listed”"),
        ("confrim", "Did you mean “import confirm”?"),
        ("rules 101. A.\n101. B.", "Line 2: rule 101 is also on line 1"),
        ("more rules 206. Again.", "206 and 206a (line 10) are the same rule"),
    ],
)
async def test_a_wrong_answer_is_explained(team, command, said):
    await typed(team, f"rules {RULES}", f"roster {ROSTER}", "turn Ana")
    assert said in await typed(team, command) + await typed(team, "")


async def test_discarding_leaves_the_game_as_it_was(team):
    before = await nomic(team)
    assert "discarded" in await typed(team, f"rules {RULES}", "cancel")
    assert "Nothing has been pasted" in await typed(team, "confirm")
    assert await nomic(team) == before


async def test_the_summary_says_which_counters_of_the_mechanics_the_roster_lacks(team):
    await lobby(team)
    await team.say("Jacob", "import roster Name,Points,Farms\nAna,3,1\nBen,4,0")
    assert "The roster has no column for shamed," in await team.say("Jacob", "import")
