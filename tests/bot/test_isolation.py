"""A card acts only on the game that drew it, and a post only on its own Team."""

import json

from tests.support.controls import buttons_of
from tests.support.screens import Surface

PLAYERS = ("Ana", "Ben")
NOMIC = [
    ("Ana", "new game"),
    ("Ana", "join"),
    ("Ben", "join"),
    ("Ana", "dendy @Scott Dendy"),
    ("Ana", "start"),
]
NOMIC += [("Ana", "propose Hats are worn."), ("Ana", "open vote")]
ANDYS = [("Ana", "andy new"), ("Ben", "andy join"), ("Ana", "andy start"), ("Ana", "andy deal")]


async def play(team, moves, channel):
    for who, words in moves:
        await team.say(who, words, channel=channel)


async def every_button(team):
    """From the shared cards at every stage, and from each player's own view of them."""
    for message in team.messages:
        for who in PLAYERS if "refresh" in message.card else ():
            await team.refresh(who, message)
    executes = (b for card in team.cards for b in buttons_of(card) if b["type"] == "Action.Execute")
    return {json.dumps(button["data"]): button for button in executes}.values()


async def press_all(team, buttons, message):
    """Gives the verbs that changed either channel's game."""
    before, acted = [await team.export(channel) for channel in ("General", "Random")], set()
    for button in buttons:
        for who in PLAYERS:
            await team.press(who, Surface(message, {}), button)
        after = [await team.export(channel) for channel in ("General", "Random")]
        if after != before:
            acted.add(button["verb"])
        before = after
    return acted


async def test_no_nomic_button_acts_on_a_twin_game_in_another_channel(team):
    await play(team, NOMIC, "General")
    buttons = await every_button(team)
    await play(team, NOMIC, "Random")
    assert "nomic.vote" in {button["verb"] for button in buttons}
    assert await press_all(team, buttons, team.messages[-1]) == set()
    await team.click("Ben", "Yes")
    assert len((await team.export("Random"))["nomic"]["proposals"][0]["ballots"]) == 1


async def test_no_andys_button_acts_on_a_twin_table_in_another_channel(team):
    team.dice.load(6, 1)
    await play(team, ANDYS, "General")
    buttons = await every_button(team)
    team.dice.load(6, 1)
    await play(team, ANDYS, "Random")
    assert "andy.bid" in {button["verb"] for button in buttons}
    assert await press_all(team, buttons, team.messages[-1]) == set()


async def test_a_ballot_from_an_earlier_game_in_the_channel_is_refused(team):
    await play(team, NOMIC, "General")
    ballot = await team.button("Ben", "Yes")
    await play(team, [("Ana", "end game confirm"), *NOMIC], "General")
    before = await team.export()
    assert (before["nomic"]["number"], before["nomic"]["phase"]) == (2, "voting")
    await team.press("Ben", *ballot)
    assert await team.export() == before


def from_another_team(activity):
    other = "19:another-team@thread.tacv2"
    return activity | {
        "id": "elsewhere",
        "conversation": activity["conversation"] | {"id": f"{other};messageid=1"},
        "channelData": activity["channelData"] | {"channel": {"id": other}, "team": {"id": other}},
    }


async def test_a_click_in_another_team_cannot_name_this_game(team):
    await play(team, NOMIC, "General")
    before = await team.export()
    surface, yes = await team.button("Ben", "Yes")
    data = yes["data"] | {"channel": team.general.id, "team": team.general.id}
    click = team.client.activities.execute(team.person("Ben"), surface.message, yes, data, "manual")
    await team.client.send(from_another_team(click))
    assert await team.export() == before
    await team.client.send(click)
    assert await team.export() != before


async def test_dendy_wakes_only_in_the_team_where_he_posts(team):
    async def status():
        return next(p["status"] for p in (await team.export())["nomic"]["players"] if "Dendy" in p["name"])

    await play(team, NOMIC, "General")
    post = team.client.activities.post(
        team.client.write(team.person("Scott Dendy"), team.channel("Random"), "Hi")
    )
    await team.client.send(from_another_team(post))
    assert await status() == "inactive"
    await team.client.send(post)
    assert await status() == "active"
