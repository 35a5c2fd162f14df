"""Three rules are built by clicks on a phone, adopted, and played."""

import re

from playwright.async_api import expect

from tests.support.browser import DESKTOP, PHONE


async def choose(demo, *answers):
    """Taps the button or the choice that starts like this, or else types it."""
    for answer in answers:
        start, before = re.compile(f"^{re.escape(answer)}"), await demo.dialog.inner_text()
        if await demo.dialog.get_by_role("button", name=start).count():
            await demo.dialog.get_by_role("button", name=start).first.click()
        else:
            choice = demo.dialog.locator("input[type=radio] ~ *").filter(has_text=start)
            await (
                choice.first.click()
                if await choice.count()
                else demo.dialog.get_by_role("textbox").fill(answer)
            )
            await demo.click("Next")
        await expect(demo.dialog).not_to_have_text(before, use_inner_text=True)
        assert await demo.dialog.evaluate("dialog => dialog.scrollWidth <= dialog.clientWidth")


async def build(demo, *answers, sentence):
    await demo.click("Propose")
    await expect(demo.dialog).to_contain_text("Build a rule")
    await choose(demo, "Build a rule", *answers)
    await expect(demo.dialog).to_contain_text(sentence)
    await demo.click("Propose it")
    await expect(demo.dialog).to_be_hidden()


async def adopt(demo, *voters):
    """The proposer votes first. Ana, the Admin, declares."""
    await demo.click("Open the vote")
    for name, following in zip(voters, (*voters[1:], "Ana"), strict=True):
        await demo.click("Yes")
        if following != name:
            await demo.hint.get_by_role("button", name=f"Be {following}").click()
    await demo.click("Declare")
    if voters[0] != "Ana":
        await demo.hint.get_by_role("button", name=f"Be {voters[0]}").click()


async def roll(demo, face, then):
    demo.dice.load(face)
    await demo.click("Roll 1d6")
    await demo.hint.get_by_role("button", name=f"Be {then}").click()


async def holdings(demo):
    players = (await demo.export())["nomic"]["players"]
    return {
        each["name"]: (each["points"], each["counters"].get("gems"))
        for each in players
        if each["status"] == "active"
    }


async def test_a_currency_a_button_and_a_ban_by_clicks_on_a_phone(demo):
    await demo.page.set_viewport_size(PHONE)
    await build(
        demo,
        *("A new currency", "A currency", "Gems", "0", "Add something", "Add another sentence"),
        *("Something happens", "When a player rolls for points", "No condition"),
        *("The player", "Gains", "Gems", "The total rolled"),
        sentence="When a player rolls for points, the player gains as many gems as the total rolled.",
    )
    await adopt(demo, "Ana", "Ben", "Cy")
    await roll(demo, 5, then="Ben")

    await build(
        demo,
        *(
            "A new button",
            "Cash in",
            "Any active player",
            "Once a turn",
            "Nothing",
            "It has a price",
            "Gems",
            "2",
        ),
        *("The player", "Gains", "Points", "7"),
        sentence="“Cash in” once a turn, at a cost of 2 gems. When they do, the player gains 7 points.",
    )
    await adopt(demo, "Ben", "Cy", "Ana")
    demo.dice.load(4)
    await demo.click("Roll 1d6")
    await expect(demo.message("Turn 3")).to_be_visible()
    await demo.click("Cash in")
    await expect(demo.message("Ben gains 7 points")).to_be_visible()
    assert await holdings(demo) == {"Ana": (5, 5), "Ben": (11, 2), "Cy": (0, 0)}
    await demo.hint.get_by_role("button", name="Be Cy").click()

    await build(
        demo,
        *("A change to another rule's action", "Forbid it", "“Cash in”"),
        *("The player", "Has so much", "Has the most", "Points", "The leader has enough"),
        sentence="If the player has the most points, “Cash in” is forbidden, with the message “The leader",
    )
    await adopt(demo, "Cy", "Ana", "Ben")
    await roll(demo, 1, then="Ana")
    await demo.page.set_viewport_size(DESKTOP)
    await demo.be("Ben")
    await demo.post("@Pickaxe cash_in")
    await expect(demo.message("The leader has enough")).to_contain_text("Rule 219")
    await demo.be("Ana")
    await demo.click("Cash in")
    await expect(demo.message("Ana gains 7 points")).to_be_visible()
    assert await holdings(demo) == {"Ana": (12, 3), "Ben": (11, 2), "Cy": (1, 1)}
