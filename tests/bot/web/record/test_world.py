"""The world in each form of the record."""

import csv
import io

import msgspec
import pytest
from playwright.async_api import expect

from bot.handlers.nomic import NOMIC
from bot.web.record.maps import layout
from bot.web.record.tables import to_csv
from engine.export import Export
from engine.nomic.views.world_export import Map, Place
from tests.support.browser import PHONE
from tests.support.record import NASTY, written
from tests.support.running_game import nomic
from tests.support.sealed import exports_of
from tests.support.secrecy import SecretPlay
from tests.support.world import AUCTION, CARDS, GOODS, GUILDS, ITEMS, SQUARES

ROADS = """
things: {town: {paths: [[Port, Mine, Keep, Port], [Port, "<b>Fen</b>"], [Keep, Saint Mary of the Marsh]]}}
counters: {stash: 3, tally: 0, item.wear: 2, game.jackpot: 9}
labels: {motto: text, role: [villager, wolf]}
links: {home: town, game.mayor: player, game.mole: player}
secret: [stash, role, game.mole, game.jackpot]
quiet: [tally]
actions:
  settle: {inputs: {goal: town}, do: {set: {home: goal, goal.owner: player, game.mayor: player}}}
"""


@pytest.fixture(scope="module")
def table():
    table = SecretPlay([GOODS, ITEMS, CARDS, GUILDS, SQUARES, ROADS, AUCTION])
    table.act("Ana", "craft")
    table.act("Ana", "annex", plot="B2")
    table.act("Ben", "found", title=NASTY)
    table.act("Ben", "draw")
    table.act("Cy", "annex", plot="E4")
    table.act("Cy", "settle", goal="Keep")
    table.act("Cy", "offer", amount=7)
    return table


@pytest.fixture
def record(table):
    return next(exports_of(NOMIC, table.stored_moves))


def rows(record, name):
    text = "".join(to_csv(msgspec.convert({"andys": None} | record, Export), name))
    return [*csv.DictReader(io.StringIO(text.removeprefix("\ufeff")))]


def test_the_json_has_every_thing_and_link_and_a_null_for_each_secret(table, record):
    game = record["nomic"]
    owned = {(thing["kind"], thing["owner"]): thing for thing in game["things"]}
    assert len(game["things"]) == len(table.game.world.things)
    axe = {"id": table.thing("Axe").id, "kind": "item", "name": "Axe", "owner": "Ana"}
    assert owned["item", "Ana"] == axe | {"counters": {"wear": 2}}
    assert owned["card", "Ben"]["name"] is None and owned["card", None]["name"] is None
    order = owned["offer", "Cy"]
    assert (order["counters"], order["labels"]) == ({"amount": None}, {"action": None})
    cy = next(player for player in game["players"] if player["id"] == "Cy")
    assert cy["links"] == {"guild": None, "home": table.thing("Keep").id}
    assert (cy["counters"]["stash"], cy["labels"]) == (None, {"motto": "", "role": None})
    assert (game["values"], game["links"]) == ({"jackpot": None}, {"mayor": "Cy", "mole": None})
    assert {"card.name", "game.mole", "stash"} <= set(game["secret"])


def test_a_link_whose_rule_is_repealed_is_still_no_label():
    table = SecretPlay([GOODS, GUILDS])
    table.act("Ben", "found", title="Masons")
    table.repeal(table.numbers[-1])
    game = next(exports_of(NOMIC, table.stored_moves))["nomic"]
    ben = next(player for player in game["players"] if player["id"] == "Ben")
    assert (ben["links"], ben["labels"], "world" in game) == ({"guild": "#1"}, {}, False)


def test_the_csv_has_things_and_links_by_name(record):
    owned = {(row["kind"], row["owner"]): row for row in rows(record, "things")}
    assert (owned["item", "Ana"]["name"], owned["item", "Ana"]["values"]) == ("Axe", "wear 2")
    assert (owned["card", "Ben"]["name"], owned["guild", "Ben"]["name"]) == ("(secret)", f"'{NASTY}")
    links = {(row["holder"], row["link"]): row["points at"] for row in rows(record, "links")}
    assert (links["The game", "mayor"], links["The game", "mole"]) == ("Cy", "(secret)")
    assert (links["Cy", "home"], links["Ana", "home"]) == ("Keep", "")
    assert not {"home", "stash", "role"} & rows(record, "roster")[0].keys()


def test_the_markdown_draws_the_maps_and_keeps_names_as_text(record):
    world = written(record, "markdown").decode().split("## The world")[1].split("## Proposals")[0]
    assert "| 2 |  | Ana |  |  |  |  |" in world
    assert "| Keep | Port, Mine, Saint Mary of the Marsh | Cy ● Cy |" in world
    assert "- Mayor: Cy" in world and "Fen" in world
    assert "<script>" not in world.replace("\\<", "") and "<b>" not in world.replace("\\<", "")


async def test_an_import_says_what_it_leaves_behind_and_starts_the_world_afresh(team, record):
    markdown = written(record, "markdown").decode()
    for line in ("new game", "import"):
        await team.say("Ana", line)
    await team.click("Ana", "Preview", rules=markdown, roster=markdown)
    summary = await team.say("Ana", "import")
    assert (
        "things, and the links to them" in summary and "its offices" in summary and "its secrets" in summary
    )
    assert "The game is in" in await team.say("Ana", "import confirm")
    await team.say("Ana", "start")
    game = await nomic(team)
    assert game["phase"] == "proposing" and game["links"] == {"mayor": None, "mole": None}
    assert {thing["owner"] for thing in game["things"]} == {None}
    assert sum(thing["kind"] == "card" for thing in game["things"]) == 10
    cy = next(player for player in game["players"] if player["name"] == "Cy")
    assert (cy["counters"]["gold"], cy["links"]) == (10, {"guild": None, "home": None})


async def test_the_page_draws_the_world_on_a_phone_and_still_checks_the_seal(chromium, record, tmp_path):
    (tmp_path / "record.html").write_bytes(written(record, "html"))
    page, errors = await chromium.new_page(viewport=PHONE), []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("dialog", lambda dialog: errors.append(dialog.message))
    page.on("console", lambda line: line.type == "error" and errors.append(line.text))
    await page.goto((tmp_path / "record.html").as_uri())
    await page.get_by_role("link", name="World", exact=True).click()
    world = page.locator("#world")
    await expect(world.locator(".square")).to_have_count(36)
    colours = [
        await world.get_by_title(title).first.evaluate("cell => getComputedStyle(cell).backgroundColor")
        for title in ("A1", "B2, owned by Ana", "E4, owned by Cy")
    ]
    assert len(set(colours)) == 3
    await expect(world.locator("svg circle")).to_have_count(5)
    await expect(world.locator("svg path")).to_have_count(5)
    for words in (NASTY, "<b>Fen</b>", "Mayor Cy", "1 sealed order"):
        await expect(world).to_contain_text(words)
    assert "tally" not in (await page.locator("#roster thead").first.inner_text()).lower()
    await expect(page.locator("#roster")).to_contain_text("Jackpot: secret")
    assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    await expect(page.locator(".seal.whole")).to_be_visible(timeout=20_000)
    assert not errors


@pytest.mark.parametrize(
    "paths",
    [
        [],
        [[0, n] for n in range(1, 30)],
        [[n, n + 1] for n in range(29)],
        [[n, n * 7 % 30] for n in range(1, 5)],
    ],
)
def test_each_place_has_a_spot_of_its_own_within_the_picture(paths):
    laid = layout(Map("Towns", [], [Place(str(n), "", []) for n in range(30)], paths))
    assert len(set(laid.spots)) == 30 and len(laid.curves) == len(paths)
    assert all(0 < x < laid.width and 0 < y < laid.height for x, y in laid.spots)
