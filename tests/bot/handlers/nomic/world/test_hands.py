"""A hand, a secret form and a sealed order reach their player alone, whatever the client."""

import json

import pytest

from tests.support.playing import begin
from tests.support.playing_a_world import build, choices, held, owned, titles
from tests.support.screens import Surface
from tests.support.team import open_team
from tests.support.world import AUCTION, CARDS, GOODS

PEEK = "actions: {peek: {do: {tell: The key is under the mat.}}}"


async def deal(team):
    """Gives Ben a card whose name no rule's text has."""
    await build(team, GOODS, CARDS, AUCTION)
    await team.slash("Ana", "make card Zebra for @Ben\nReason: a prize")
    assert await owned(team, "Ben") == ["Zebra"]


def posted(team):
    """Targeted messages too, since Teams may show one to everyone."""
    return json.dumps([message.card for message in team.messages if message.room.scope != "personal"])


async def test_a_draw_points_to_the_hand_where_the_card_can_be_played(team):
    await build(team, CARDS)
    assert (await team.click("Ben", "Draw")).text == "Draw. You get 1 card. See “My hand”."
    (name,) = await owned(team, "Ben")
    assert "You hold nothing secret" in (await team.click("Cy", "My hand")).text
    hand = await team.click("Ben", "My hand")
    assert name in hand.text and titles(hand.card) == ["Play…"]
    assert choices((await team.click("Ben", "Play…")).card, "in_pick") == [name]
    await team.click("Ben", "Play", in_pick=name)
    assert await owned(team, "Ben") == []


async def test_what_a_rule_tells_is_in_the_hand(team):
    await build(team, PEEK)
    assert (await team.click("Ben", "Peek")).text == "Peek. See “My hand”."
    assert "under the mat" in (await team.click("Ben", "My hand")).text
    assert "under the mat" not in (await team.click("Ana", "My hand")).text


async def test_an_order_is_placed_and_taken_back_by_its_player_alone(team):
    await build(team, GOODS, AUCTION)
    await team.click("Ben", "Offer…")
    assert "Your order is sealed" in (await team.click("Ben", "Offer", amount=17)).text
    assert "Ben has placed a sealed order" in posted(team) and "Offer (17)" not in posted(team)
    assert "say “take back #2”" in await team.say("Ben", "hand", channel=team.personal_chat("Ben"))
    assert "Offer (17)" in (await team.click("Ben", "My hand")).text
    surface, button = await team.button("Ben", "Take back")
    await team.say("Cy", "offer 1")
    assert "not one of your waiting orders" in (await team.press("Cy", surface, button)).text
    assert (await team.press("Ben", surface, button)).text == "Your order is taken back."
    assert "Offer (17)" not in (await team.click("Ben", "My hand")).text
    assert await held(team, "Ben", "gold") == 20


@pytest.mark.parametrize("targeted", ["on", "off"])
async def test_nothing_typed_in_a_channel_posts_a_secret(tmp_path, targeted):
    async with open_team(f"sqlite:{tmp_path / 'games.db'}", targeted_messages=targeted) as team:
        await deal(team)
        for command in ("hand", "play", "do play", "play Ace", "actions", "status", "world", "roster", "log"):
            before = len(team.messages)
            await team.say("Ben", command)
            await team.slash("Ben", command)
            assert len(team.messages) == before + 2
        assert "Zebra" not in posted(team)
        await team.say("Ben", "play")
        form = await team.click("Ben", "Play…", on=team.last_reply)
        assert (form.kind, choices(form.card, "in_pick")) == ("dialog", ["Zebra"])


async def test_a_client_whose_clicks_come_as_posts_is_sent_no_secret(team):
    await deal(team)
    for title in ("My hand", "Play…"):
        surface, button = await team.button("Ben", title)
        data = {key: value for key, value in button["data"].items() if key != "msteams"}
        before = len(team.messages)
        await team.press("Ben", Surface(surface.message, {}), {"type": "Action.Submit", "data": data})
        assert len(team.messages) == before + 1
    assert "Zebra" not in posted(team)
    assert "Zebra" in await team.say("Ben", "hand", channel=team.personal_chat("Ben"))


async def test_a_personal_chat_shows_only_its_own_hand(team):
    chat = team.personal_chat("Cy")
    assert "no Nomic whose rules keep secrets" in await team.say("Cy", "hand", channel=chat)
    await deal(team)
    assert "You hold nothing secret" in await team.say("Cy", "hand", channel=chat)


async def test_a_game_with_no_world_shows_none(team):
    await begin(team)
    await team.say("Ana", "status")
    offered = {*titles(team.last_reply.card), *titles(team.find("Turn 1 ·").card)}
    assert "Rules" in offered and not offered & {"World", "My hand", "Make a thing…", "Destroy a thing…"}
    assert "No rule has built anything" in await team.say("Ana", "world")
