import json
from dataclasses import asdict
from importlib.resources import files

import msgspec
import pytest
from playwright.async_api import expect

from bot.web.record.html import AT_ONCE
from engine.dice.audit import ExportedGame, audit
from tests.support.browser import PHONE
from tests.support.proofs import TAMPERINGS, vectors
from tests.support.record import (
    HATS,
    NASTY,
    TALL_HATS,
    address_on,
    played,
    played_andys,
    record_address,
    take_turn,
    written,
)
from tests.support.running_game import ROSTER, RULES, lobby

expect.set_options(timeout=20_000)


@pytest.fixture
async def page(chromium):
    """An error, a broken policy or an alert in the page fails the test."""
    opened, errors = await chromium.new_page(), []
    opened.on("pageerror", lambda error: errors.append(error))
    opened.on("dialog", lambda dialog: errors.append(dialog.message))
    opened.on("console", lambda line: line.type == "error" and errors.append(line.text))
    yield opened
    assert not errors


async def numbers_shown(page):
    return await page.locator("#rulebook .rule:visible h4").all_inner_texts()


async def test_the_rulebook_is_searched_linked_compared_and_seen_as_of_any_turn(team, page):
    await played(team)
    address = await record_address(team)
    await page.goto(address)
    await expect(page.locator("#rule-106")).to_contain_text("Enforced by the bot")
    await expect(page.locator("#rule-114")).not_to_contain_text("Enforced")
    await page.get_by_label("Search the rules").fill("HATS paper")
    assert await numbers_shown(page) == ["114"]
    await page.locator("#rule-114").get_by_text("History").click()
    assert await page.locator("#rule-114 del").all_inner_texts() == ["Fridays"]
    assert [words.strip() for words in await page.locator("#rule-114 ins").all_inner_texts()] == [
        "tall paper",
        "Mondays",
    ]

    await page.get_by_label("Search the rules").fill("hats")
    for turn, number, wording in (("1", "217", HATS), ("2", "217a", TALL_HATS), ("3", "114", TALL_HATS)):
        await page.get_by_label("The rulebook as of").select_option(turn)
        assert await numbers_shown(page) == [number]
        assert wording in await page.locator("#rulebook").inner_text()
    await page.get_by_label("Search the rules").fill("")
    await page.get_by_label("The rulebook as of").select_option(label="At the start")
    assert len(await numbers_shown(page)) == 31
    assert await page.locator(".repealed:visible").count() == 0

    await page.goto(f"{address}#rule-217")
    await expect(page.locator("#rule-114")).to_be_in_viewport()
    await expect(page.locator(".repealed:visible h4")).to_have_text("215")


async def test_the_page_has_the_votes_scores_rulings_and_log_and_fetches_nothing(team, page):
    await played(team)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    await page.goto(address := await record_address(team))
    assert await page.locator("#P5 .wording").inner_text() == NASTY
    await expect(page.locator("#P5 .ballot")).to_contain_text(["Ana no", "Ben no"])
    await page.get_by_label("Outcome").select_option("rejected")
    await expect(page.locator(".proposal:visible")).to_have_count(1)
    await expect(page.locator("#rulings")).to_contain_text("Only a paper one.")

    await page.get_by_text("As a table").click()
    names = await page.locator("figure th").all_text_contents()
    after_two = await page.locator("figure tr", has_text="Turn 2").locator("td").all_inner_texts()
    assert dict(zip(names[1:], after_two[1:], strict=True)) == {
        "Ana": "2",
        "Ben": "6",
        "Scott Dendy’s bank": "4",
    }
    await expect(page.locator("polyline")).to_have_count(3)

    entries = page.locator("#log li:visible")
    await expect(entries).to_have_count(20)
    await page.locator("#log").get_by_role("button", name="Show all").click()
    await expect(entries).to_have_count(len((await team.export())["nomic"]["log"]))
    await page.get_by_label("Kind of entry").select_option("rule")
    await expect(entries).to_have_count(4)
    await page.get_by_label("Turn", exact=True).select_option("4")
    await expect(entries).to_contain_text(["Rule 215 is repealed"])
    assert requests == [address]


async def test_verify_on_a_card_lands_on_its_roll_proved_in_the_browser(team, page):
    team.dice = None
    await team.say("Ana", "new game")
    await team.say("Zoe", "join")
    await team.say("Zoe", f"#2d6+1 #{NASTY}")
    first = team.find("rolled 2d6+1")
    for _ in range(14):
        await team.say("Ana", "#1d6")
    await played_andys(team)
    await page.goto(address_on((await team.click("Ben", "Verify", on=first)).card))
    chosen = page.locator("#dice .chosen")
    await expect(chosen).to_be_in_viewport()
    for words in ("Zoe", NASTY, "✓ proved", (await team.export())["nomic"]["rolls"][0]["receipt"]):
        await expect(chosen).to_contain_text(words)
    await expect(page.locator("#dice .holds")).to_contain_text("proved 15 of 15 rolls")
    await expect(page.locator("#andys .holds")).to_contain_text("shown cup")


async def test_a_saved_page_works_offline_and_catches_a_loaded_die(team, page, tmp_path):
    await played(team)
    await page.goto(await record_address(team))
    async with page.expect_download() as download:
        await page.get_by_role("link", name="HTML").click()
    saved = tmp_path / (await download.value).suggested_filename
    await (await download.value).save_as(saved)
    await page.context.set_offline(True)
    await page.goto(saved.as_uri())
    fault = audit(msgspec.convert((await team.export())["nomic"], ExportedGame)).fault
    assert "was changed: it shows" in fault
    await expect(page.locator("#dice .fails")).to_have_text(f"The check failed: {fault}")


async def test_the_browser_and_the_command_agree_on_the_vectors_and_on_every_tampering(page, tmp_path):
    blank = tmp_path / "blank.html"
    checker = (files("bot.web.record") / "page/checker.js").read_text(encoding="utf-8")
    blank.write_text(f"<meta charset=utf-8><script>{checker}</script>", encoding="utf-8")
    await page.goto(blank.as_uri())
    for kind, tamper, _ in [("nomic", len, ""), ("andys", len, ""), *TAMPERINGS.values()]:
        tamper(game := vectors()[kind])
        findings = audit(msgspec.convert(game, ExportedGame))
        expected = asdict(findings) | {"outside": [roll.n for roll in findings.outside]}
        assert await page.evaluate("game => Checker.audit(JSON.parse(game))", json.dumps(game)) == expected


async def test_a_phone_needs_no_sideways_scrolling_and_print_unfolds_the_log(team, page):
    await played(team)
    await take_turn(team, "Ben", f"propose {'w' * 300}")
    await team.say("Ana", "#100d100")
    await played_andys(team)
    await page.set_viewport_size(PHONE)
    await page.goto(await record_address(team))
    await page.locator("#dice tbody tr").first.wait_for()
    assert await page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert await page.locator("#roster > .scrolls").evaluate("box => box.scrollWidth <= box.clientWidth")
    await page.emulate_media(media="print", color_scheme="dark")
    await expect(page.locator("#log li:visible")).to_have_count(len((await team.export())["nomic"]["log"]))
    await expect(page.locator("nav")).to_be_hidden()
    await expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")


async def test_a_finished_game_stays_readable_after_the_next_begins(team, page):
    await played(team)
    await team.say("Ben", "adjust @Ana +100 for the hat")
    await team.say("Cy", "new game")
    await page.goto(await record_address(team))
    await expect(page.locator("h1")).to_have_text("Nomic, game 2")
    await page.locator("header").get_by_role("link", name="1").click()
    await expect(page.locator("header")).to_contain_text("Ana won on turn 6.")
    async with page.expect_download() as download:
        await page.get_by_role("link", name="Markdown").click()
    assert (await download.value).suggested_filename == "nomic-1.md"


async def test_an_imported_game_starts_at_its_own_turn_and_its_rules_print_alone(team, page):
    await lobby(team)
    await team.say("Jacob", "import")
    await team.click("Jacob", "Preview", rules=RULES, roster=ROSTER)
    for inputs in ({}, {"who_1": "Ben"}, {}, {"first_turn": 14}):
        await team.click("Jacob", "Continue", **inputs)
    await team.click("Jacob", "Confirm import")
    address = await record_address(team)
    await page.goto(f"{address}#rule-206")
    await expect(page.locator("#rule-206a")).to_be_in_viewport()
    await team.say("Ana", "start")
    await page.reload()
    await expect(page.locator("[name=as-of] option")).to_have_text(["As it stands", "At the start"])
    await expect(page.locator("figure tbody td:first-child")).to_have_text(["Turn 14", "Turn 13"])

    await page.evaluate("window.print = () => {}; 0")
    await page.get_by_role("button", name="Print the rules").click()
    await page.emulate_media(media="print")
    await expect(page.locator("h2:visible")).to_have_text(["Rulebook"])


async def test_a_long_games_tail_is_built_only_when_wanted_and_is_there_without_scripts(team, page, tmp_path):
    await played(team)
    export = await team.export()
    game, oldest = export["nomic"], f"{NASTY}</noscript><img src=x> first of all"
    game["log"] = [game["log"][0] | {"text": oldest, "rule": "217"}, *game["log"][-1:] * 899]
    game["proposals"] = [game["proposals"][-1] | {"id": f"P{number}"} for number in range(1, AT_ONCE + 10)]
    game |= {key: vectors()["nomic"][key] for key in ("rolls", "dice")}  # salted during play
    saved = tmp_path / "long.html"
    saved.write_bytes(written(export, "html"))
    entries = page.locator("#log li")

    await page.goto(f"{saved.as_uri()}#P2")
    await expect(page.locator("#P2")).to_be_in_viewport()
    await expect(entries).to_have_count(AT_ONCE)
    await expect(page.locator("#dice .verdict")).to_contain_text("salt was added at roll 6")
    await page.locator("#log input").fill("first of all")
    await expect(page.locator("#log li:not([hidden], .folded) p")).to_have_text([oldest])
    await expect(page.locator("#log li:not([hidden]) a")).to_have_attribute("href", "#rule-217")

    await page.reload()
    await page.locator("#log > button", has_text="Show 500 more of 900").click()
    await expect(page.locator("#log li:not(.folded)")).to_have_count(520)
    await page.reload()
    await page.evaluate("dispatchEvent(new Event('beforeprint'))")
    await expect(entries).to_have_count(900)

    unscripted = await page.context.browser.new_page(java_script_enabled=False)
    await unscripted.goto(saved.as_uri())
    assert await unscripted.locator("#log li").count() == 900
    assert await unscripted.locator("#log li p").last.inner_text() == oldest


async def test_a_rule_is_found_by_its_number_however_written_and_by_a_former_one(team, page):
    await played(team)
    await page.goto(await record_address(team))
    for words, number in (("rule 207", "207"), ("Rule #207.", "207"), ("217", "114"), ("rule 217a", "114")):
        await page.get_by_label("Search the rules").fill(words)
        assert await numbers_shown(page) == [number]
