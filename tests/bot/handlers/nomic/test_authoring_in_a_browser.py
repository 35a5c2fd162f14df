from playwright.async_api import expect


async def test_a_gamble_is_adopted_from_a_template_and_played_by_clicks_alone(demo):
    async def step(button, result):
        await demo.click(button)
        await expect(demo.dialog).to_contain_text(result)

    await demo.be("Ana")
    await step("Templates", "Rule templates")
    await step("Add a gamble", "What the button says")
    await demo.dialog.get_by_label("What the button says").fill("Spin the wheel")
    await demo.dialog.get_by_label("A win gains").fill("30")
    await step("Preview", "A total of 5 or more wins 30 points")
    await step("Try it", "What came out differently")
    await demo.click("Propose it")
    await expect(demo.dialog).to_be_hidden()
    await demo.click("Open the vote")

    ballot = demo.message("P1 by Ana").filter(has_not_text="Draft")
    await expect(ballot).to_contain_text("If the total rolled is 5 or more, the player gains 30 points")
    for name in ("Ana", "Ben", "Cy"):
        await demo.be(name)
        await ballot.get_by_role("button", name="Yes").click()
        await expect(ballot).to_contain_text(f"{name}:")
    await demo.be("Ana")
    await demo.pane.get_by_role("button", name="Declare", exact=True).click()
    await expect(demo.message("Rule update")).to_contain_text("Rule 217 is enacted")
    await demo.click("Roll 1d6")

    turn = demo.message("Turn 2 · Ben")
    await demo.be("Ben")
    await expect(turn).to_be_visible()
    demo.dice.load(5)
    await turn.get_by_role("button", name="Spin the wheel").click()
    await expect(turn).to_contain_text("Ben gains 30 points, and has 30. (217)")
    players = (await demo.export())["nomic"]["players"]
    assert next(player["points"] for player in players if player["name"] == "Ben") == 30


async def test_a_form_says_in_words_what_is_wrong_and_cuts_nothing(demo):
    await demo.be("Ana")
    await demo.click("Templates")
    await expect(demo.dialog).to_contain_text("Rule templates")
    await demo.click("Reward what a person must judge")
    button = demo.dialog.get_by_label("What the button says")
    await button.press_sequentially("x" * 41)
    for amount in ("0", ""):
        await demo.dialog.get_by_label("How much").fill(amount)
        await demo.click("Preview")
        await expect(demo.dialog.get_by_text("Give a whole number from 1 to 1,000,000.")).to_be_visible()
    await expect(demo.dialog.get_by_text("Write at most 40 characters.")).to_be_visible()
    assert "x" * 41 in await button.input_value()
    await demo.click("Other templates")
    await expect(demo.dialog).to_contain_text("Pick one and fill in its blanks")
