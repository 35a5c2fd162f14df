"""Who is in a Team, a chat, a shared channel and a private one."""

import pytest

from bot.demo.workspace import BOT
from bot.handlers.nomic.game import NOMIC


async def game_in(team, room):
    return await team.services.runner.state(NOMIC, room.id)


async def begin_in(team, room):
    await team.say("Ana", "new game", channel=room)
    for who in ("Ana", "Ben", "Cy"):
        await team.say(who, "join", channel=room)
    await team.say("Ana", "start", channel=room)
    assert (await game_in(team, room)).playing


def anas_removal(team, room):
    return team.client.activities.roster_change(team.person("Ben"), room, "Removed", [team.person("Ana")])


async def say_in_private(team, room, text):
    post = team.workspace.add(room, "", team.person("Ana"), typed=f"@Pickaxe {text}", mentioned=(BOT,))
    activity = team.client.activities.post(post)
    activity["channelData"]["channel"]["type"] = "private"
    await team.client.send(activity)
    await team.settle()


@pytest.mark.parametrize(("event", "left"), [("channelMemberRemoved", False), ("teamMemberRemoved", True)])
async def test_only_leaving_the_team_costs_the_admin_the_role(team, event, left):
    await begin_in(team, team.general)
    side, before = team.channel("Side"), len(team.messages)
    removal = anas_removal(team, side)
    removal["conversation"]["id"] = side.id
    removal["channelData"] |= {"eventType": event, "channel": {"id": side.id, "type": "private"}}

    await team.client.send(removal)
    await team.settle()

    assert ((await game_in(team, team.general)).admin.name != "Ana") == left
    assert (len(team.messages) > before) == left


async def test_leaving_a_group_chat_counts_for_its_game_alone(team):
    chat = team.group_chat()
    await begin_in(team, team.general)
    await begin_in(team, chat)

    await team.client.send(anas_removal(team, chat))
    await team.settle()

    assert (await game_in(team, chat)).admin.name != "Ana"
    assert (await game_in(team, team.general)).admin.name == "Ana"
    assert team.find("Ana left the chat, but not the game.").room is chat
    assert not any("left the Team" in message.text for message in team.messages)


async def test_a_shared_channel_has_its_own_roster(team):
    guest = team.add_person("Gus")
    guest.in_team = False
    shared = team.channel("Shared")
    shared.people = (team.person("Ana"), guest)
    await team.say("Ana", "new game", channel=shared)
    [place] = await team.services.runner.channels_of(NOMIC, team.general.id)

    assert [person.name for person in await team.services.connector.members(place)] == ["Ana", "Gus"]
    assert (await team.services.connector.member(place, guest.chat_id)).id == guest.id


async def test_no_game_is_stored_where_teams_refuses_every_post_and_the_sender_is_told(team):
    hidden = team.channel("Hidden")
    hidden.has_bot = False

    await say_in_private(team, hidden, "new game")

    assert await team.store.logs() == []
    [told] = team.messages
    assert told.room is team.personal_chat("Ana")
    assert "so I did nothing there" in told.text

    hidden.has_bot = True
    await say_in_private(team, hidden, "new game")
    assert (await game_in(team, hidden)).admin.name == "Ana"


async def test_a_private_channel_that_takes_posts_is_tried_only_once(team):
    hidden = team.channel("Hidden")
    await say_in_private(team, hidden, "new game")
    await say_in_private(team, hidden, "join")

    assert team.person("Ana").id in (await game_in(team, hidden)).players
    assert sum("This is a private channel" in message.text for message in team.messages) == 1


async def test_an_outage_is_not_taken_for_a_refusal(team):
    hidden = team.channel("Hidden")
    team.fail_next(503)

    await say_in_private(team, hidden, "new game")

    assert (await game_in(team, hidden)).admin.name == "Ana"
