from playwright.async_api import expect

from tests.support.running_game import ROSTER, RULES


async def test_a_pasted_game_is_confirmed_played_on_and_found_on_the_record_page(demo):
    page, dialog = demo.page, demo.dialog

    async def step(button, next_title):
        await demo.click(button)
        await expect(dialog).to_contain_text(next_title)

    async def say(name, command):
        await demo.be(name)
        await demo.post(f"@Pickaxe {command}")

    await demo.go_to("Random")
    await say("Ana", "new game")
    await step("Bring in a game", "Paste from your document")
    await dialog.get_by_label("Rules").fill(RULES)
    await dialog.get_by_label("Roster").fill(ROSTER)
    await step("Preview", "7 rules: 1 immutable, 6 mutable")
    await step("Continue", "Match the names")
    await dialog.get_by_role("combobox").nth(1).select_option(label="Ben")
    await step("Continue", "Attach mechanics?")
    for number in (202, 214, 215):
        await dialog.get_by_label(f"Attach to rule {number}").check()
    await step("Continue", "Where play stands")
    await dialog.get_by_label("That turn's number").fill("14")
    await dialog.get_by_label("Numbers used up").fill("216-218")
    await step("Continue", "turn 14, Ben")
    await step("Confirm import", "The game is in")
    await page.keyboard.press("Escape")
    await expect(dialog).to_be_hidden()
    await demo.click("Start")
    await expect(demo.message("Turn 14 · Ben")).to_be_visible()

    await say("Ben", "propose Crumbs cost a point.")
    await say("Ben", "open vote")
    for name in ("Ana", "Ben", "Cy"):
        await say(name, "vote yes")
    await say("Ana", "declare")
    demo.dice.load(4)
    await say("Ben", "roll")
    await expect(demo.message("Turn 15 · Cy")).to_be_visible()

    await say("Ben", "record")
    async with page.context.expect_page() as opened:
        await demo.pane.get_by_role("link", name="Open the record").click()
    record = await opened.value
    for words in ("Whoever brings biscuits picks the music.", "219", "Crumbs cost a point."):
        await expect(record.locator("body")).to_contain_text(words)
    channel = demo.client.workspace.channel("Random").id
    export = await (await page.request.get(f"{demo.url}/local/export", params={"channel": channel})).json()
    scores = {player["name"]: player["points"] for player in export["nomic"]["players"]}
    assert scores == {"Ana": 12, "Ben": -8 + 2 + 4, "Cy": 30, "Scott Dendy": 41 + 2}
