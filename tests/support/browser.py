"""Chromium, the demo's page in it, and Microsoft's renderer on its own."""

import json
import re
import shutil
from contextlib import asynccontextmanager

import pytest

from bot.demo.page import STATIC
from tests.support.card_checks import card_problems
from tests.support.dice import LoadedDice

DESKTOP = {"width": 1180, "height": 860}
PHONE = {"width": 375, "height": 740}

_NAMES = ("chromium", "chromium-browser", "google-chrome")
_OFFLINE = (
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
)
_BLANK_PAGE = """<!doctype html><meta charset="utf-8">
<link rel="stylesheet" href="css/theme.css"><link rel="stylesheet" href="css/cards.css">
<script src="vendor/adaptivecards/adaptivecards.min.js"></script>
<script src="vendor/markdown-it/markdown-it.umd.min.js"></script>
<div id="card" class="card"></div>"""
_DRAW = """async (json) => {
  const { parse, render } = await import("./js/renderer.js");
  document.getElementById("card").replaceChildren(render(JSON.parse(json), {}));
  return parse(JSON.parse(json)).problems;
}"""


@asynccontextmanager
async def open_chromium():
    from playwright.async_api import async_playwright

    program = next(filter(None, map(shutil.which, _NAMES)), None)
    if program is None:
        pytest.skip("Chromium is not on PATH.")
    async with (
        async_playwright() as playwright,
        await playwright.chromium.launch(executable_path=program, args=_OFFLINE) as browser,
    ):
        yield browser


class Renderer:
    def __init__(self, page):
        self.page = page

    @classmethod
    async def open(cls, browser):
        async def from_disk(route):
            name = route.request.url.removeprefix("http://127.0.0.1/")
            await route.fulfill(
                **{"path": STATIC / name} if name else {"body": _BLANK_PAGE, "content_type": "text/html"}
            )

        page = await browser.new_page()
        await page.route("**/*", from_disk)
        await page.goto("http://127.0.0.1/")
        return cls(page)

    async def problems(self, card):
        """Draws the card, and lists what every check finds wrong with it."""
        return card_problems(card) + await self.page.evaluate(_DRAW, json.dumps(card))

    async def check(self, *cards):
        for encoded in dict.fromkeys(map(json.dumps, cards)):
            problems = await self.problems(card := json.loads(encoded))
            assert not problems, f"The card {card.get('fallbackText', '')!r} is faulty: {problems}"

    async def shown(self, card):
        """The words that a reader sees."""
        await self.check(card)
        return await self.page.inner_text("#card")

    async def screenshot(self, card, path, *, width=640, dark=False):
        await self.page.set_viewport_size({"width": width, "height": 600})
        await self.page.emulate_media(color_scheme="dark" if dark else "light")
        await self.check(card)
        await self.page.locator("#card").screenshot(path=path)


class DemoPage:
    """The demo as a visitor meets it."""

    def __init__(self, page, client, dice):
        self.page = page
        self.client = client
        self.dice = dice
        self.url = client.bot_url
        self.pane = page.locator(".pane:visible")
        self.dialog = page.get_by_role("dialog")
        self.toast = page.get_by_role("status")
        self.hint = page.get_by_role("region", name="Who is awaited")
        self.composer = page.locator("#composers textarea:visible")

    async def be(self, name):
        await self.page.get_by_role("radio", name=name, exact=True).check()

    async def go_to(self, room):
        await self.page.get_by_role("navigation").get_by_role("button", name=room).click()

    async def post(self, text):
        await self.composer.fill(f"{text} ")  # the space closes the list of people after a final mention
        async with self.page.expect_response(lambda r: '"act":"post"' in (r.request.post_data or "")):
            await self.composer.press("Enter")

    async def click(self, title):
        """The newest card's button whose title starts like this, or the open dialog's."""
        within = self.dialog if await self.dialog.is_visible() else self.pane.locator(".card")
        await within.get_by_role("button", name=re.compile(f"^{re.escape(title)}")).last.click()

    def message(self, words):
        return self.pane.get_by_role("article").filter(has_text=words).last

    async def export(self):
        query = {"channel": self.client.workspace.general.id}
        return await (await self.page.request.get(f"{self.url}/local/export", params=query)).json()


@pytest.fixture
async def chromium():
    async with open_chromium() as browser:
        yield browser


@pytest.fixture
async def renderer(chromium):
    """`await renderer.check(*team.cards)` runs every card check; `renderer.screenshot` saves a picture."""
    return await Renderer.open(chromium)


@pytest.fixture
async def demo(chromium, request):
    """The demo with loaded dice and no pacing, open in a page. An error in the page fails the test.

    An indirect parameter names its ruleset.
    """
    from playwright.async_api import expect

    from bot.demo.server import running_demo

    expect.set_options(timeout=20_000)
    dice, errors = LoadedDice(), []
    ruleset = getattr(request, "param", "classic")
    async with running_demo((0,), dice=lambda secret, log: dice, paced=False, ruleset=ruleset) as client:
        page = await chromium.new_page(viewport=DESKTOP)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: "default-src" in line.text and errors.append(line.text))
        await page.goto(client.bot_url)
        await page.get_by_role("article").first.wait_for()
        yield DemoPage(page, client, dice)
        await page.close()
    assert not errors
