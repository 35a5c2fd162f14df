"""The page and the exports of a game that is too long to send whole."""

import asyncio
import errno
import json

import aiohttp
import pytest
from click.testing import CliRunner
from playwright.async_api import expect

from bot.cli import export, long_json, main
from bot.store.errors import Unavailable
from bot.web.record import html, older
from bot.web.record.exports import FORMS
from tests.bot.web.record.test_exports import exported
from tests.bot.web.record.test_page import page  # noqa: F401
from tests.support.browser import PHONE
from tests.support.long_game import long_game
from tests.support.record import NASTY, fetched, record_address, written
from tests.support.sealed import verified
from tests.support.tally import Watched

# ruff: noqa: F811


@pytest.fixture
async def address(team, monkeypatch):
    """Of a game of 36 turns and some 9,000 log entries, whose page has none of its long parts whole."""
    monkeypatch.setitem(html.MOST_SERVED, "rule changes", 5)
    monkeypatch.setitem(html.MOST_SERVED, "rolls", 50)
    monkeypatch.setattr(older, "_MOST_PAGES", 3)
    team.dice = None
    game = await long_game(team, turns=1)
    await team.say("Ana", f"adjust @Ben +7 Crème’s {NASTY}")
    await game.play(35)
    await team.restart()
    return await record_address(team)


async def test_the_log_is_searched_filtered_and_unfolded_back_to_its_first_entry(team, page, address):
    log = (await team.export())["nomic"]["log"]
    await page.set_viewport_size(PHONE)
    await page.goto(address)
    entries, shown, found = (
        page.locator("#log li"),
        page.locator("#log li:visible p"),
        page.locator("#log output"),
    )
    await expect(entries).to_have_count(200)
    await page.locator("#log > button", has_text=f"Show 500 more of {len(log)}").click()
    await expect(shown).to_have_text([entry["text"] for entry in log[::-1][:520]])

    await page.get_by_label("Search the log").fill("CREME's <script>")
    await expect(found).to_have_text("“CREME's <script>”: 1 found")
    await expect(shown).to_contain_text([NASTY])
    await page.get_by_label("Search the log").fill("")
    await page.get_by_label("Kind of entry").select_option("rule")
    await expect(found).to_have_text("Rule: 12 found")
    await page.get_by_label("Turn", exact=True).select_option("3")
    await expect(shown).to_contain_text(["Rule 300 is amended, and is now 300a"])
    await page.get_by_label("Kind of entry").select_option("")
    await expect(found).to_have_text(f"Turn 3: {sum(entry['turn'] == 3 for entry in log)} found")
    await page.get_by_label("Turn", exact=True).select_option("")
    await page.get_by_label("Rule", exact=True).select_option("301")
    await expect(found).to_have_text(f"Rule 301: {sum(entry['rule'] == '301' for entry in log)} found")
    assert await page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]


async def test_older_proposals_rules_scores_and_rolls_come_when_they_are_wanted(team, page, address):
    game = (await team.export())["nomic"]
    assert "Hats have 3 corners" not in (await fetched(team, address))[1]
    await page.goto(f"{address}#P2")
    await expect(page.locator("#P2")).to_be_in_viewport()
    await page.get_by_label("Search the proposals").fill("p1 have 1 corners")
    await expect(page.locator("#P1")).to_be_visible()

    await page.locator("#rule-300l").get_by_text("History").click()
    await expect(page.locator("#rule-300l .history li:visible")).to_have_count(13)
    await page.reload()
    await page.get_by_label("The rulebook as of").select_option("4")
    await expect(page.locator(".rule:visible", has_text="Hats")).to_contain_text("Hats have 3 corners")

    await page.get_by_text("As a table").click()
    await page.locator("figure").get_by_role("button", name="Show all 38").click()
    await (
        page.locator("figure tr", has=page.get_by_text("Turn 30", exact=True))
        .get_by_role("button")
        .first.click()
    )
    first = game["players"][0]["id"]
    changes = [each for each in game["score_changes"] if each["player"] == first and each["turn"] <= 30]
    await expect(page.locator("dialog li").first).to_contain_text(f"= {changes[-1]['after']}")
    while await page.locator("dialog li").count() < len(changes):
        had = await page.locator("dialog li").count()
        await page.get_by_role("button", name="Show earlier changes").click()
        await page.locator("dialog li").nth(had).wait_for()
    await expect(page.locator("dialog li > :last-child")).to_have_text(
        [f"= {c['after']}" for c in changes[::-1]]
    )
    await page.locator("dialog").get_by_role("link", name="rolled").last.click()
    await expect(page.locator("#dice .chosen")).to_be_in_viewport()
    await expect(page.locator("#dice .holds")).to_contain_text(f"proved {len(game['rolls'])} of")
    await page.get_by_role("button", name="Check the seal").click()
    await expect(page.locator("#dice .whole")).to_contain_text(
        f"over {game['seal']['count']} moves, and that"
    )


async def test_a_page_whose_link_has_ended_says_so_and_keeps_what_it_has(team, chromium, address):
    page = await chromium.new_page()
    await page.goto(address)
    await team.say("Ana", "record revoke")
    await page.get_by_label("Search the log").fill("gains")
    await expect(page.locator("#log")).to_contain_text("That could not be fetched")
    await expect(page.locator("#log output")).to_contain_text("found so far")


async def test_each_export_is_as_it_would_be_whole_and_the_json_verifies_in_pieces(
    team, address, monkeypatch
):
    record = await team.export()
    for form, (extension, _) in FORMS.items():
        whole = written(record, form)
        assert (await fetched(team, f"{address}/record.{extension}"))[1].encode() == whole, form
    assert (await exported(team)).stdout_bytes == written(record, "json")
    monkeypatch.setattr(long_json, "_CHUNK", 997)
    assert "Nomic: OK." in verified(record).output
    record["nomic"]["score_changes"][1_234]["after"] += 1
    assert "after: the file says" in verified(record).output
    broken = json.dumps(record, indent=1).replace('"n": 300,', '"n": 300', 1)
    with pytest.raises(json.JSONDecodeError) as plainly:
        json.loads(broken)
    result = CliRunner().invoke(main, ["verify", "-"], input=broken)
    assert f"line {plainly.value.lineno} column {plainly.value.colno})" in result.output


async def test_a_download_that_fails_half_way_is_not_taken_for_whole(team, address):
    async def fail(name, arguments, request):
        if name == "get" and arguments[1].endswith(".log.7"):
            raise Unavailable("Down.")
        return await request()

    await team.restart()
    team.store.table = Watched(team.store.table)
    team.store.table.fault = fail
    with pytest.raises(aiohttp.ClientPayloadError):
        await fetched(team, f"{address}/record.json")
    assert (await fetched(team, f"{address}/older/log?before=7500"))[0] == 503


async def test_an_older_part_needs_the_link_and_a_query_that_makes_sense(team):
    await long_game(team, turns=1)
    address = await record_address(team)
    for part in older.PARTS:
        assert (await fetched(team, f"{address[:-4]}AAAA/older/{part}"))[0] == 404
        for query, status in (("before=x", 404), ("before=-5&turn=99999999999", 200), ("before=999999", 200)):
            expected = 404 if part == "andys-moves" else status
            assert (await fetched(team, f"{address}/older/{part}?{query}"))[0] == expected, (part, query)


async def test_a_score_opens_into_the_changes_that_the_page_had_seen(team, page, address):
    await page.goto(address)
    await team.say("Ana", "adjust @Ben +1000 Too late for the page")
    score = page.locator(f'[data-score="{team.person("Ben").id}"]:not([data-after])')
    await score.click()
    await expect(page.locator("dialog li").first).to_contain_text(f"= {await score.inner_text()}")


async def test_an_export_with_no_room_says_so_and_spares_the_last_one(team, tmp_path, monkeypatch):
    def half_a_record(*_):
        yield "{"
        raise OSError(errno.ENOSPC, "No space left on device")

    await team.say("Ana", "new game")
    (path := tmp_path / "record.json").write_text("The last one")
    monkeypatch.setattr(export, "pieces", half_a_record)
    arguments = ["export", "--store", team.store_spec, "--channel", team.general.id, "--out", str(path)]
    result = await asyncio.to_thread(CliRunner().invoke, main, arguments)
    assert (result.exit_code, path.read_text()) == (2, "The last one")
    assert "no room to write" in result.output and not [*tmp_path.glob("*.part")]
