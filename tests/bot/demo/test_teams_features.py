"""Targeted messages, slash commands, files, charts and the threads layout, as a visitor meets them."""

from playwright.async_api import expect

from tests.support.browser import PHONE


async def test_a_slash_command_and_its_answer_are_seen_by_their_sender_alone(demo):
    await demo.composer.press_sequentially("/ros")
    await demo.page.get_by_role("option", name="/roster").click()
    await demo.composer.press("Enter")
    await expect(demo.message("Player Roster")).to_contain_text("Only Ana sees this")
    await demo.post("/shrug is on no menu")
    await demo.be("Ben")
    await expect(demo.message("/shrug")).to_be_visible()
    for words in ("/roster", "Player Roster"):
        await expect(demo.message(words)).to_have_count(0)


async def test_the_bar_follows_the_game_past_a_later_mention_and_a_reload_keeps_who_you_are(demo):
    await demo.post("@Pickaxe deputy @Zoe")
    await expect(demo.message("you are now the Deputy")).to_be_visible()
    await demo.be("Dee")
    await demo.page.reload()
    await expect(demo.page.get_by_role("radio", name="Dee")).to_be_checked()
    await expect(demo.hint.get_by_role("button")).to_have_count(1)
    await expect(demo.hint).to_contain_text("Be Ana")


async def test_a_file_is_attached_in_the_personal_chat(demo):
    await demo.go_to("Random")
    await demo.pane.get_by_role("button", name="Start a Nomic").click()
    await expect(demo.message("A new Nomic")).to_be_visible()
    await demo.go_to("Pickaxe")
    async with demo.page.expect_file_chooser() as choosing:
        await demo.page.get_by_role("button", name="Attach").click()
    roster = {"name": "scores.csv", "mimeType": "text/csv", "buffer": b"Name,Points\nAna,4\nBen,2\n"}
    await (await choosing.value).set_files(roster)
    await expect(demo.message("Added to the import draft")).to_contain_text("2 players")


async def test_the_threads_layout_keeps_replies_out_of_the_main_stream(demo):
    await demo.go_to("Quick games")
    await demo.post("Lunch?")
    await demo.pane.get_by_role("button", name="Reply in thread").click()
    await demo.page.keyboard.type("At noon\n")
    await expect(demo.message("At noon")).to_be_visible()
    await demo.be("Ben")
    await demo.page.reload()
    await expect(demo.pane.get_by_text("1 reply")).to_be_visible()
    await expect(demo.pane.get_by_text("At noon")).to_be_hidden()


async def test_a_chart_and_a_code_block_are_drawn_and_fall_back_on_a_phone(demo):
    await demo.post("@Pickaxe roster")
    await demo.post("@Pickaxe rule 214")
    await expect(demo.pane.locator(".chart polyline")).to_have_count(3)
    await expect(demo.pane.locator(".code")).to_contain_text("when:")
    await demo.page.set_viewport_size(PHONE)
    await demo.page.reload()
    await expect(demo.message("Player Roster")).to_contain_text("▁▁ Ana")
    await expect(demo.message("Rule 214")).to_contain_text("when:")
    await expect(demo.pane.locator(".chart, .code")).to_have_count(0)
