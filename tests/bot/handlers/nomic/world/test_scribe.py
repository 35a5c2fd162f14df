"""The Scribe makes, changes and destroys things."""

from tests.support.controls import inputs_of
from tests.support.playing_a_world import build, owned, state
from tests.support.world import GOODS, ITEMS

WEAR = "things: {trade_route: {}}\ncounters: {item.wear: 0}\nlinks: {game.mayor: player}"


async def use(team, menu_item, submit, **inputs):
    await team.click("Ana", "More…")
    await team.click("Ana", menu_item)
    return (await team.click("Ana", submit, **inputs)).text


async def test_by_typing(team):
    await build(team, GOODS, ITEMS, WEAR)
    for command in (
        "make item Golden Axe for @Ben\nReason: a prize",
        'make trade route "Silk Road"\nReason: it was agreed',
        "adjust #1 wear +2 rust",
        "adjust golden axe wear +3 more rust",
        "adjust Silk Road owner =Cy a sale",
        "adjust game mayor =Ben an election",
    ):
        assert await team.say("Ana", command) == "", command
    assert (await owned(team, "Ben"), await owned(team, "Cy")) == (["Golden Axe"], ["Silk Road"])
    world = await team.say("Cy", "world")
    assert "Golden Axe: owned by Ben · wear 5" in world and "Mayor: Ben" in world
    assert await team.say("Ana", "destroy Golden Axe it broke") == ""
    assert await team.say("Ana", "destroy #2\nReason: bandits") == ""
    assert not (await state(team)).world.things
    for reason in ("a prize", "more rust", "it broke", "bandits"):
        assert team.find(f"as Scribe: {reason}")


async def test_what_is_refused(team):
    await build(team, GOODS, ITEMS, WEAR)
    await team.say("Ben", "craft")
    await team.say("Cy", "craft")
    for who, command, refusal in (
        ("Ben", "make item Axe", "Scribe"),
        ("Ben", "destroy #2 spite", "Scribe"),
        ("Ben", "adjust #2 owner =Ben greed", "Scribe"),
        ("Ana", "make item Axe", "Reason:"),
        ("Ana", "make item\nReason: no name", "make item Axe"),
        ("Ana", "make iten Axe\nReason: a typo", "item"),
        ("Ana", "destroy #1", "reason"),
        ("Ana", "destroy #9 gone", "#9"),
        ("Ana", "destroy Axe which", "#1 or #2"),
        ("Ana", "adjust Axe wear +1 which", "#1 or #2"),
        ("Ana", "adjust #9 wear +1 gone", "no such thing"),
        ("Ana", "adjust #1 owner =Zoe a stranger", "not a player or a thing"),
    ):
        assert refusal in await team.say(who, command), command
    assert (await owned(team, "Ben"), await owned(team, "Cy")) == (["Axe"], ["Axe"])


async def test_by_forms(team):
    await build(team, GOODS, ITEMS, WEAR)
    made = await use(team, "Make a thing…", "Make it", kind="item", name="Harp", owner="Ben", reason="a gift")
    assert made == "It is made, as #1."
    change = {"player": "Harp #1, Ben's", "value": "owner", "amount": "Cy", "reason": "a sale"}
    assert await use(team, "Adjust a value…", "Adjust", **change) == "Adjusted."
    assert await owned(team, "Cy") == ["Harp"]
    await use(team, "Destroy a thing…", "Destroy it", thing="Harp #1, Cy's", reason="woodworm")
    assert await owned(team, "Cy") == []


async def test_by_forms_with_more_things_than_a_list_can_hold(team):
    await build(team, "things: {pebble: {start: {Flint: 250}}}")
    change = {"player": "A thing, by its number", "value": "owner", "amount": "Ben", "reason": "found"}
    assert "no such thing" in await use(team, "Adjust a value…", "Adjust", **change, thing="")
    assert (await team.click("Ana", "Adjust", **change, thing="250")).text == "Adjusted."
    assert await owned(team, "Ben") == ["Flint"]
    await team.click("Ana", "More…")
    assert inputs_of((await team.click("Ana", "Destroy a thing…")).card)["thing"]["type"] == "Input.Text"
    await team.click("Ana", "Destroy it", thing="#250", reason="lost")
    assert await owned(team, "Ben") == []
