from playwright.async_api import expect


async def test_three_people_settle_lunch_by_clicks_alone(demo):
    table = demo.message("hosted by Ana")

    async def fill_in(opener, words, button):
        await demo.click(opener)
        await demo.dialog.get_by_role("textbox").fill(words)
        await demo.click(button)
        await expect(demo.dialog).to_be_hidden()

    async def move(who, button, result):
        await demo.be(who)
        await table.get_by_role("button", name=button).first.click()
        await expect(table).to_contain_text(result)

    await demo.be("Ana")
    await demo.go_to("Lunch crew")
    await fill_in("Play Weighted Andy's Dice", "Where to get lunch", "Open the table")
    await move("Ben", "Join", "2 of 12")
    await move("Cy", "Join", "3 of 12")
    await fill_in("Propose a parameter", "Only close sitches", "Propose")
    await move("Ben", "Agree", "in effect")
    await move("Ana", "Call for sitches", "Parameters: Only close sitches")
    await fill_in("Declare a sitch", "Sonic", "Declare")
    await move("Ben", "Buyte", "1 buyte, 0 nuts")
    await fill_in("Declare a sitch", "Dewars", "Declare")
    await move("Cy", "Nut", "1 buyte, 1 nut")
    await fill_in("Declare a sitch", "Tacos", "Declare")

    demo.dice.load(6, 4, 2)
    demo.dice.load_cups([4, 4], [6], [1], [2, 3], [5], [2], [5])
    await move("Ana", "High roll", "Ana, pick a colour")
    await move("Ana", "Green", "Ben, pick a colour")
    await move("Ben", "Red", "Cy, pick a colour")
    await move("Cy", "Blue", "Ana, open the bidding")

    await demo.be("Ana")
    await expect(table).to_contain_text("4, 4")
    await table.get_by_role("button", name="Bid higher").click()
    await table.get_by_label("How many").select_option("2")
    await table.get_by_role("combobox").last.select_option("4")
    await table.get_by_role("button", name="Bid", exact=True).click()
    await expect(table).to_contain_text("Two 4s")
    await demo.be("Ben")
    await expect(table).to_contain_text("⚅  6")
    await expect(table).not_to_contain_text("4, 4")
    await move("Ben", "Call Andy!", "Ben is Meijerassed and is out of dice")
    await move("Cy", "One 5", "Ana, raise or call Andy")
    await move("Ana", "Call Andy!", "Ana is Meijerassed and loses a die")
    await move("Cy", "One 2", "Ana, raise or call Andy")
    await move("Ana", "Call Andy!", "Cy won it for their sitch")
    await expect(demo.message("last dog with dice")).to_contain_text("🏆 Tacos")
