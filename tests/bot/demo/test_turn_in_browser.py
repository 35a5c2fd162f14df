import pytest
from playwright.async_api import expect

from tests.support.browser import DESKTOP, PHONE, Renderer

WORDING = "Whoever brings **biscuits** & <b>tea</b> gains 5 points."


async def become(demo, name):
    await demo.hint.get_by_role("button", name=f"Be {name}").click()


@pytest.mark.parametrize("screen", [DESKTOP, PHONE], ids=["desktop", "phone"])
async def test_one_visitor_plays_a_turn_as_three_people_by_following_the_hints(demo, chromium, screen):
    await demo.page.set_viewport_size(screen)
    await demo.click("Propose")
    await demo.dialog.get_by_label("Wording").fill(WORDING)
    await demo.click("Open the vote")
    await expect(demo.pane.get_by_role("button", name="Yes")).to_be_in_viewport()

    await demo.click("Yes")
    await become(demo, "Ben")
    await demo.click("Abstain")
    await become(demo, "Cy")
    await demo.click("Yes")
    await become(demo, "Ana")
    await demo.click("Declare")
    await expect(demo.message("Rule update")).to_contain_text(WORDING)
    demo.dice.load(4)
    await demo.click("Roll 1d6")
    await become(demo, "Ben")
    await expect(demo.message("Turn 2").get_by_role("button", name="Propose")).to_be_in_viewport()

    game = (await demo.export())["nomic"]
    names = {player["id"]: player["name"] for player in game["players"]}
    sides = {names[ballot["player"]]: ballot["side"] for ballot in game["proposals"][0]["ballots"]}
    assert sides == {"Ana": "yes", "Ben": "abstain", "Cy": "yes"}
    assert {rule["number"]: rule["text"] for rule in game["rules"]}["217"] == WORDING
    assert {player["name"]: player["points"] for player in game["players"]}["Ana"] == 4
    renderer = await Renderer.open(chromium)
    await renderer.check(*(m.card for m in demo.client.workspace.messages.values() if m.card))


async def test_a_dialog_keeps_its_text_through_updates_and_a_long_one_opens_at_its_top(demo):
    await demo.click("Propose")
    wording = demo.dialog.get_by_label("Wording")
    await wording.fill("Half a thou")
    workspace = demo.client.workspace
    jacob = next(member for member in workspace.members if member.name == "Jacob")
    await demo.client.post(jacob, workspace.general, "@Pickaxe adjust @Ben +37 for tea")
    await expect(demo.page.locator(".message", has_text="Turn 1").first).to_contain_text("Updated")
    await demo.page.keyboard.type("ght")
    await expect(wording).to_have_value("Half a thought")
    await demo.page.keyboard.press("Escape")
    await expect(demo.pane.get_by_role("button", name="Propose")).to_be_focused()

    await demo.click("Rules")
    await expect(demo.dialog.get_by_text("100", exact=True).first).to_be_in_viewport()


async def test_scott_dendy_wakes_by_posting_in_the_other_channel(demo):
    await demo.be("Scott Dendy")
    await demo.go_to("Random")
    await demo.post("Has anyone seen my mug?")
    players = (await demo.export())["nomic"]["players"]
    assert {player["name"]: player["status"] for player in players}["Scott Dendy"] == "active"
    await expect(demo.page.get_by_role("button", name="General (unread)")).to_be_visible()
