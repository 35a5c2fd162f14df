"""The forms and buttons of a world's actions."""

import pytest

from tests.support.playing_a_world import build, choices, chores, entry, held, owned, titles
from tests.support.world import DISCOUNT, GOODS, GUILDS, ITEMS, REST, SQUARES

TIP = """
actions:
  tip: {target: true, amount: {max: 9}, choice: [a, b], do: {transfer: {gold: amount}, to: target}}
"""
SHOP = """
things: {ware: {start: {Cup: {price: 3}, Sword: {price: 15}, Castle: {price: 500}}}}
counters: {ware.price: 0}
actions:
  buy: {inputs: {pick: {ware: pick.owner == none}}, cost: {gold: pick.price}, do: {set: {pick.owner: player}}}
  seize:
    target: true
    inputs: {loot: {ware: loot.owner == target}}
    do: {set: {loot.owner: player}}
"""


async def test_a_picker_lists_what_can_be_afforded_with_its_price(team):
    await build(team, GOODS, SHOP)
    form = await team.click("Ben", "Buy…")
    cup, sword = choices(form.card, "in_pick")
    assert (cup, sword) == ("Cup (price 3) · 3 gold", "Sword (price 15) · 15 gold")
    assert (await team.click("Ben", "Buy", in_pick=sword)).text == "Buy (Sword). You get Sword."
    assert await held(team, "Ben", "gold") == 5
    assert choices((await team.click("Cy", "Buy…")).card, "in_pick") == ["Cup (price 3)"]


async def test_a_form_asks_in_steps_where_one_answer_hangs_on_another(team):
    await build(team, GOODS, SHOP)
    await team.say("Ben", "buy Cup")
    await team.say("Cy", "buy Sword")
    await team.click("Ana", "Seize…")
    second = await team.click("Ana", "Next", target="Cy")
    assert "Who: Cy" in second.text
    (sword,) = choices(second.card, "in_loot")
    await team.click("Ana", "Seize", in_loot=sword)
    assert (await owned(team, "Ana"), await owned(team, "Ben")) == (["Sword"], ["Cup"])


async def test_a_step_that_leads_nowhere_is_asked_again(team):
    await build(team, GOODS, SHOP)
    await team.say("Ben", "buy Cup")
    await team.click("Ana", "Seize…")
    again = await team.click("Ana", "Next", target="Cy")
    assert "no ware that you can choose" in again.text
    assert choices((await team.click("Ana", "Next", target="Ben")).card, "in_loot") == [
        "Cup (Ben's, price 3)"
    ]


async def test_a_choice_that_has_gone_is_refused_and_costs_nothing(team):
    await build(team, GOODS, SQUARES)
    form = await team.click("Ana", "Annex…")
    assert "It costs you 10 gold" in form.text and len(choices(form.card, "in_plot")) == 36
    await team.say("Ben", "annex A1")
    assert "cannot choose A1" in (await team.click("Ana", "Annex", in_plot="A1")).text
    assert await held(team, "Ana", "gold") == 20
    assert choices((await team.click("Ben", "Annex…")).card, "in_plot") == ["B1", "A2"]


async def test_lists_too_long_for_one_card_become_fields_to_type_in(team):
    survey = """
things: {plot: {grid: 14x14}}
counters: {plot.soil_and_its_quality: 100, plot.rainfall_in_a_year: 200}
actions:
  survey:
    inputs: {one: plot, two: plot, three: plot}
    do: {announce: "{one.name} {two.name} {three.name}"}
"""
    await build(team, survey)
    assert "Two: its name or number" in (await team.click("Ben", "Survey…")).text
    assert "A1 N14 B2" in (await team.click("Ben", "Survey", in_one="a1", in_two="N14", in_three="B2")).text


async def test_a_form_sent_twice_is_one_move(team):
    await build(team, GOODS, GUILDS)
    await team.say("Ana", "found Masons")
    await team.click("Ana", "Donate…")
    surface, button = await team.button("Ana", "Donate", amount=3)
    await team.press("Ana", surface, button, amount=3)
    assert "already done" in (await team.press("Ana", surface, button, amount=3)).text
    assert await held(team, "Ana", "gold") == 7


async def test_a_button_shows_a_changed_price_and_a_line_says_which_rule_forbids(team):
    await build(team, GOODS, ITEMS, DISCOUNT, REST)
    assert (await team.click("Ana", "Craft")).text == "Craft. You get Axe."
    turn = team.find("Turn 1")
    assert "Craft (2 wood and 1 ore, by 219)" in titles((await team.refresh("Ana", turn)).card)
    assert "Craft" in titles((await team.refresh("Ben", turn)).card)
    await team.say("Ana", "actions")
    form = await team.click("Ana", "Craft (2 wood and 1 ore, by 219)…")
    assert "4 wood and 2 ore (rule 218), then × 50% (rule 219)" in form.text
    await team.say("Ana", "adjust @Ana wood =9 a fire")
    assert "Rule 220" in (await team.click("Ana", "Craft")).text
    assert "Craft (rule 220): The forest needs a rest." in (await team.refresh("Ana", turn)).text


@pytest.mark.parametrize("total", [30, 98])
async def test_many_actions_are_behind_one_button_and_grouped_by_tag(team, total):
    """With the two of the starting rules, 98 make the most that a game can have."""
    await build(team, GOODS, *(chores(n, min(n + 50, total + 1)) for n in range(1, total + 1, 50)))
    assert not [title for title in titles(team.find("Turn 1").card) if "Chore" in title]
    page, listed = await team.click("Ben", "Actions"), []
    assert "Farming" in page.text
    listed += titles(page.card)
    while "Next" in titles(page.card):
        page = await team.click("Ben", "Next")
        listed += titles(page.card)
    in_order = sorted(range(1, total + 1), key=lambda n: n % 3)
    assert [title for title in listed if "Chore" in title] == [f"Chore{n}…" for n in in_order]
    await team.click("Ben", "Chore29…")
    await team.click("Ben", "Chore29")
    assert await held(team, "Ben", "gold") == 49


async def test_the_list_says_why_each_other_action_is_closed(team):
    await build(team, "actions: {wave: {limit: 1 per turn, do: {add: {points: 1}}}}")
    await team.say("Ana", entry("actions: {lead: {who: current, do: {add: {points: 1}}}}"))
    await team.say("Ben", "wave")
    listing = await team.say("Ben", "actions")
    assert "Wave (rule 217): you can do this only once a turn." in listing
    assert "Lead (rule 218): you can do this only on your own turn." in listing


async def test_a_form_that_the_first_release_posted_still_works(team):
    await build(team, GOODS, ITEMS, TIP)
    _, button = await team.button("Ana", "Tip…")
    about = {"game": button["data"]["game"], "turn": 1, "once": "old", "action": "tip"}
    answer = await team.forge(
        "Ana", "nomic.act", **about, target=team.person("Ben").id, amount="4", choice="1"
    )
    assert answer.text == "Tip (Ben, 4, b)."
    assert await held(team, "Ben", "gold") == 24
