import json
import re
from importlib.resources import files

from playwright.async_api import expect

from engine.dice.beacon import address
from tests.bot.web.record.test_page import page  # noqa: F401
from tests.support.browser import PHONE
from tests.support.record import played, played_andys, record_address, written
from tests.support.sealed import SIGNER, events_of, random_nomics, reseal, verified

# ruff: noqa: F811


async def saved(page, record, folder):
    path = folder / "record.html"
    path.write_bytes(written(record, "html"))
    await page.goto(path.as_uri())


async def test_the_page_checks_the_seal_and_a_cards_receipt_and_a_score_opens_into_its_changes(team, page):
    await played(team)
    await team.say("Ben", "adjust @Ana -3 for the <b>hat</b>")
    await played_andys(team)
    await page.set_viewport_size(PHONE)
    await page.goto(await record_address(team))
    count = (await team.export())["nomic"]["seal"]["count"]
    assert '"events"' not in await page.content()
    await team.say("Ben", "adjust @Ben +1 for moving after the page was drawn")
    for section in ("#dice", "#andys"):
        await page.locator(section).get_by_role("button", name="Check the seal").click()
    await expect(page.locator("#dice .whole")).to_contain_text(f"checked the seal over {count} moves")
    await expect(page.locator("#andys .whole")).to_be_visible()
    receipt = re.search("Seal .*", team.find("Adopted · P1").text)[0]
    for pasted, answer in (
        (receipt, "That card vouches"),
        (f"m3-{'0' * 16}", "No move of this record"),
        (f"m{count + 1}-{'0' * 16}", f"stops at move {count}"),
    ):
        await page.locator("#dice input").fill(pasted)
        await expect(page.locator("#dice .answer")).to_contain_text(answer)

    await page.locator("#roster tr", has_text="Ana").get_by_role("button").first.press("Enter")
    await expect(page.locator("dialog li")).to_have_text([
        "−3Turn 6 · Rule 107 · adjusted by Ben · for the <b>hat</b>= 5",
        "+5Turn 5 · Rule 202 · Ana rolled 1d6: 5= 8",
        "+1Turn 3 · Rule 202 · Ana rolled 1d6: 1= 3",
        "+2Turn 1 · Rule 202 · Ana rolled 1d6: 2= 2",
    ])  # fmt: skip
    await page.get_by_role("button", name="Close").click()
    await page.get_by_text("As a table").click()
    await page.locator("figure tr", has_text="Turn 2").get_by_role("button", name="4").click()
    await expect(page.locator("dialog")).to_contain_text("Scott Dendy: 4 points after turn 2")
    await expect(page.locator("dialog li")).to_have_text(["+4Turn 1 · Rule 214 · Ana rolled 1d6: 2= 4"])
    await page.get_by_role("link", name="Ana rolled").click()
    await expect(page.locator("#dice .chosen")).to_be_in_viewport()


async def test_a_changed_move_or_score_breaks_the_seal_on_the_page(team, page, tmp_path):
    team.dice = None
    await played(team)
    record = await team.export()
    record["nomic"]["players"][0]["points"] = 99
    await saved(page, record, tmp_path)
    await expect(page.locator(".broken")).to_contain_text("the page gives Ana 99 points, but the moves give")
    events_of(record["nomic"], "Ruled")[0]["ruling"] = "Any crown is."
    await saved(page, record, tmp_path)
    fault = re.search("FAILED: (.*)", verified(record).output)[1]
    await expect(page.locator(".broken")).to_have_text(f"The seal is broken: {fault}")


async def test_the_page_redoes_the_beacons_faces_links_to_its_rounds_and_warns_of_a_stand_in(page, tmp_path):
    record = max(random_nomics(1), key=lambda each: sum("beacon" in roll for roll in each["nomic"]["rolls"]))
    roll = [roll for roll in record["nomic"]["rolls"] if "beacon" in roll][-1]
    await saved(page, record, tmp_path)
    await expect(page.locator(".whole")).to_be_visible()
    await expect(page.locator(".verdict")).to_contain_text("did not use the drand beacon's key")
    await expect(page.locator(".verdict")).not_to_contain_text("proved 0")
    await page.evaluate("n => { location.hash = `nomic-roll-${n}` }", roll["n"])
    await expect(page.locator(".chosen a")).to_have_attribute("href", address(roll["step"]))
    roll["faces"][0] = 1 + (roll["faces"][0] == 1)
    await saved(page, record, tmp_path)
    fault = re.search(
        "FAILED: (.*its round gives.*)", verified(record, "--beacon-test-key", SIGNER.key).output
    )[1]
    await expect(page.locator(".verdict")).to_have_text(f"The check failed: {fault}")


async def test_the_browser_writes_any_text_and_keys_as_the_bot_does(page, tmp_path):
    blank = tmp_path / "blank.html"
    checker = (files("bot.web.record") / "page/checker.js").read_text(encoding="utf-8")
    blank.write_text(f"<meta charset=utf-8><script>{checker}</script>", encoding="utf-8")
    await page.goto(blank.as_uri())
    odd = {
        "\uff5e": '\x00\x1f\x7f\b\f\n\t"\\/\u2028é',
        "🎲": [None, True, -7],
        "10": {},
        "9": [],
        "a": 1,
        "B": 2,
    }
    game = {"moves": [{"at": "now", "format": 2, "events": [odd]}], "seal": {}}
    reseal(game)
    assert await page.evaluate("game => Checker.sealFault(JSON.parse(game))", json.dumps(game)) == ""
