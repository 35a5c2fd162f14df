from pathlib import Path

from playwright.async_api import expect

from tests.support.browser import DESKTOP, PHONE
from tests.support.playing_a_world import entry
from tests.support.world import AUCTION, CARDS, GOODS, GUILDS, SQUARES


async def enter_rules(demo, *rules):
    workspace = demo.client.workspace
    scribe = next(member for member in workspace.members if member.name == "Jacob")
    for mechanics in rules:
        await demo.client.post(scribe, workspace.general, f"@Pickaxe {entry(mechanics)}")


async def act(demo, action, **answers):
    await demo.click(f"{action}…")
    for label, answer in answers.items():
        field = demo.dialog.get_by_label(label.replace("_", " "))
        await field.wait_for()
        is_a_list = await field.evaluate("field => field.tagName == 'SELECT'")
        await (field.select_option(label=answer) if is_a_list else field.fill(answer))
    await demo.click(action)
    await expect(demo.dialog).to_be_hidden()


async def close(demo):
    await demo.page.keyboard.press("Escape")
    await expect(demo.dialog).to_be_hidden()


async def test_a_guild_a_square_a_card_and_an_auction_by_clicks_on_a_phone(demo):
    deck = CARDS.replace("King: 4, Fool: 2", "").replace("4, ", "4")
    auction = AUCTION.replace("round_ended", "turn_ended")
    await enter_rules(demo, GOODS.replace("gold: 20", "gold: 30"), GUILDS, SQUARES, deck, auction)
    await expect(demo.pane.get_by_role("button", name="Offer…")).to_be_attached()
    await demo.page.set_viewport_size(PHONE)

    await act(demo, "Found", Title="The Masons")
    await act(demo, "Annex", Plot="B2")
    demo.dice.load(3)
    await demo.click("Draw")
    await expect(demo.toast).to_contain_text("You get 1 card. See “My hand”.")
    await demo.click("My hand")
    await expect(demo.dialog).to_contain_text("Ace")
    await act(demo, "Play", Pick="Ace")
    await act(demo, "Offer", How_many="7")
    await demo.page.set_viewport_size(DESKTOP)
    await demo.be("Ben")
    await act(demo, "Offer", How_many="6")
    await demo.click("My hand")
    await expect(demo.dialog).to_contain_text("Offer (6)")
    await expect(demo.dialog).not_to_contain_text("Offer (7)")
    await close(demo)
    await demo.be("Ana")
    await demo.page.set_viewport_size(PHONE)

    await demo.click("Propose")
    await demo.dialog.get_by_label("Wording").fill("Hats are compulsory.")
    await demo.dialog.get_by_label("Kind of rule").select_option("immutable")  # the mutable ones are full
    await demo.click("Open the vote")
    await expect(demo.dialog).to_be_hidden()
    for name in ("Ben", "Cy", "Ana"):
        await demo.click("No")
        await demo.hint.get_by_role("button", name=f"Be {name}").click()
    demo.dice.load(4)
    await demo.click("Roll 1d6")
    await expect(demo.message("Turn 2")).to_be_visible()

    await demo.click("World")
    await expect(demo.dialog).to_contain_text("gold 3 · guild The Masons · has The Masons, B2 and Crown")
    await expect(demo.dialog).to_contain_text("Ben: wood 20 · ore 20 · gold 30")
    await expect(demo.dialog).to_contain_text("3 cards: unowned")
    await expect(demo.dialog.get_by_role("row").nth(2).get_by_role("cell").nth(2)).to_have_text("A")
    assert await demo.dialog.evaluate("dialog => dialog.scrollWidth <= dialog.clientWidth")


async def test_the_manuals_deck_can_be_posted_as_it_stands(demo):
    manual = (Path(__file__).parents[3] / "docs/demo.md").read_text(encoding="utf-8")
    await demo.be("Jacob")
    await demo.post(manual.split("```text\n")[1].split("\n```")[0])
    await demo.be("Ben")
    await demo.click("Draw")
    await expect(demo.toast).to_contain_text("You get 1 card.")
