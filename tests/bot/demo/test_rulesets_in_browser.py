import asyncio
import re

import pytest
from playwright.async_api import expect

from bot.demo.sample_game import EMPTY_CHANNEL
from tests.support.browser import PHONE, DemoPage


@pytest.mark.parametrize("demo", ["open"], indirect=True)
async def test_three_people_propose_and_vote_at_once_by_clicks_alone(demo, chromium):
    people = {}
    for name in ("Ana", "Ben", "Cy"):
        people[name] = DemoPage(await chromium.new_page(viewport=PHONE), demo.client, demo.dice)
        await people[name].page.goto(demo.url)
        await people[name].be(name)

    async def propose(name):
        await people[name].click("Propose")
        await people[name].dialog.get_by_label("Wording").fill(f"{name} wears a hat.")
        await people[name].click("Open the vote")

    async def vote(name):
        for author in people:
            ballot = (
                people[name]
                .pane.get_by_role("article")
                .filter(has_text=re.compile(f"Ballot · P. by {author}"))
            )
            side = "No" if author == "Cy" and name != "Cy" else "Yes"
            await ballot.get_by_role("button", name=side, exact=True).click()

    await asyncio.gather(*map(propose, people))
    await expect(demo.message("Open proposals (3)")).to_be_visible()
    await asyncio.gather(*map(vote, people))
    await expect(demo.message("Open proposals (0)")).to_be_visible()

    game = (await demo.export())["nomic"]
    outcomes = {
        each["text"].split()[0]: (each["outcome"], len(each["ballots"])) for each in game["proposals"]
    }
    assert outcomes == {"Ana": ("adopted", 3), "Ben": ("adopted", 3), "Cy": ("rejected", 3)}
    assert [each["points"] for each in game["players"]] == [10, 10, 0]


@pytest.mark.parametrize(
    ("button", "title"), [("Suber", "Peter Suber's initial set"), ("Open", "The open game")]
)
async def test_a_visitor_starts_either_ruleset_by_clicks(demo, button, title):
    await demo.go_to(EMPTY_CHANNEL)
    await demo.click("Other rulesets")
    await demo.click(f"New game: {button}")
    await expect(demo.message("A new Nomic")).to_contain_text(title)
    for count, name in enumerate(("Ben", "Ana"), 1):
        await demo.be(name)
        await demo.click("Join")
        await expect(demo.message("A new Nomic")).to_contain_text(f"Players ({count})")
    await demo.click("Start")
    await expect(demo.pane.get_by_role("button", name="Propose")).to_be_visible()


@pytest.mark.parametrize("demo", ["suber"], indirect=True)
async def test_the_demo_can_begin_on_subers_rules(demo):
    await demo.click("Propose")
    await demo.dialog.get_by_label("Wording").fill("Hats.")
    await demo.click("Open the vote")
    await expect(demo.message("Ballot")).to_contain_text("301")
