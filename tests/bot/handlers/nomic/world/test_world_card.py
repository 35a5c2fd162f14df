"""The world's card, at its largest and with the worst of names."""

import re

from bot.demo.reading import elements_of
from tests.support.playing_a_world import build, choices, entry, owned, titles
from tests.support.world import GOODS, GUILDS, SQUARES

ROADS = """
things: {town: {paths: [[Port, Old Mine], [Port, Market]]}}
links: {town: town}
actions: {travel: {inputs: {goal: town}, do: {set: {town: goal}}}}
"""
FLAGS = """
things: {flag: {}}
actions:
  hoist: {inputs: {title: text}, do: {create: {flag: {name: "{title}", owner: player}}}}
  burn: {inputs: {pick: flag}, do: {destroy: pick}}
"""
HOSTILE = (
    "**B** [x](http://e.example)",
    "<b>T</b><at>Ben</at>&amp;",
    "{{DATE(2017-02-14T06:08:39Z)}}",
    "1. {x}",
)


def grids(card):
    tables = (element for element in elements_of(card) if element.get("type") == "Table")
    return [
        [[cell["items"][0]["inlines"][0]["text"].strip() for cell in row["cells"]] for row in table["rows"]]
        for table in tables
    ]


async def test_maps_show_who_owns_and_who_stands_where(team):
    await build(team, GOODS, SQUARES.replace("6x6", "3x2"), ROADS)
    await team.say("Ben", "annex C2")
    await team.say("Cy", "travel old mine")
    await team.say("Ana", "adjust Port owner =Ana a grant")
    world = await team.click("Ana", "World")
    assert grids(world.card) == [[["", "A", "B", "C"], ["1", "", "", ""], ["2", "", "", "B"]]]
    assert "B is Ben" in world.text
    assert "Port (Ana's) ↔ Old Mine, Market\nOld Mine ↔ Port ● Cy\nMarket ↔ Port" in world.text


async def test_squares_that_are_alike_share_a_line(team):
    await build(team, GOODS, SQUARES.replace("6x6", "3x2"), "counters: {square.crop: 2}")
    await team.say("Ben", "annex B1")
    await team.say("Ana", entry("things: {gem: {start: [Jet, Jade, Opal, Ruby]}}"))
    world = await team.say("Cy", "world")
    assert "B1: owned by Ben · crop 2\nEach of the other 5: crop 2" in world
    assert "Jet, Jade, Opal, Ruby: unowned" in world


async def test_the_card_says_when_formulas_are_left_out(team):
    rank = "formulas: {pebble.rank: 'count(pebbles.filter(p, p.size > pebble.size))'}"
    await build(team, "things: {pebble: {start: {Flint: 3}}}\ncounters: {pebble.size: 1}", rank)
    assert "left out" not in await team.say("Ben", "world")
    await team.say("Ana", entry("things: {pebble: {start: {Shale: 500}}}"))
    assert "some are left out" in await team.say("Ben", "world")


async def test_the_largest_world_is_paged_and_loses_nothing(team):
    """676 squares and 1,324 other things."""
    gems = "things: {gem: {start: {A stone of a splendid name: 1324}}}"
    await build(team, GOODS, SQUARES.replace("6x6", "26x26"), gems, "counters: {square.crop: 2}")
    assert len(await owned(team, None)) == 2_000
    await team.say("Ben", "annex Z26")
    pages = [await team.click("Ana", "World")]
    while "Next" in titles(pages[-1].card):
        pages.append(await team.click("Ana", "Next"))
    assert "Ben: " in pages[0].text
    drawn = [grid for page in pages for grid in grids(page.card)]
    squares = {
        f"{c}{row[0]}": mark
        for top, *rows in drawn
        for row in rows
        for c, mark in zip(top[1:], row[1:], strict=True)
    }
    assert len(squares) == 676 and {name for name, mark in squares.items() if mark} == {"Z26"}
    assert max(len(grid[0]) for grid in drawn) <= 9
    assert "Each of the other 675: crop 2" in "".join(page.text for page in pages)
    assert "1,324 × A stone" in pages[-1].text
    third = choices(pages[-1].card, "turn_to")[2]
    assert (await team.click("Ana", "Go", turn_to=third)).text == pages[2].text
    assert re.match(rf"The world \({len(pages)} of", await team.say("Ana", "world 999"))


async def test_a_name_stays_text_on_every_card(team, renderer):
    await build(team, GOODS, GUILDS, SQUARES, FLAGS)
    for name in HOSTILE:
        await team.click("Ben", "Hoist…")
        await team.click("Ben", "Hoist", in_title=name)
    await team.click("Cy", "Found…")
    await team.click("Cy", "Found", in_title=HOSTILE[2])
    assert await owned(team, "Ben") == [*HOSTILE]
    cards = [team.find("Turn 1").card]
    for title in ("World", "Log", "Burn…"):
        cards.append((await team.click("Ana", title)).card)
        team.close_dialog("Ana")
    for card in cards:
        await renderer.check(card)
        shown = await renderer.page.text_content("#card")
        assert [name for name in HOSTILE if name not in shown] == []
        assert await renderer.page.locator("#card :is(a[href], b, strong)").count() == 0
    assert not [message for message in team.messages if "Ben" in message.mentions]
