"""Targeted messages and slash commands: who sees an answer, and what can never go this way."""

import json
from typing import get_args, get_type_hints

import pytest

from bot.chat.messages import Done, Say, Secret, Show
from bot.demo.limits import ADAPTIVE_CARD
from bot.settings import Settings, SettingsError
from bot.teams.replies import send_reply
from cards.elements import button, notice
from tests.support.andys import dealt
from tests.support.playing import adopt, begin, game, open_vote, player

CUPS = {"Ana": [1, 1, 1, 2, 2], "Ben": [3, 3, 3, 4, 4], "Cy": [5, 5, 5, 6, 6]}


async def turn_off(team):
    team.settings["targeted_messages"] = "off"
    await team.restart()


def nudges(team):
    return [message for message in team.messages if message.card["fallbackText"].endswith("your move")]


@pytest.mark.parametrize("command", ["start", "strat", "andy nwe", "my dice"])
@pytest.mark.parametrize("in_a_chat", [False, True])
async def test_only_its_sender_sees_the_refusal_of_a_command(team, command, in_a_chat):
    assert await team.say("Ben", command, channel=team.group_chat() if in_a_chat else None)
    assert (team.seen_by("Ben"), team.seen_by("Ana")) == ([team.last_reply], [])


async def test_what_was_asked_for_in_public_is_shown_in_public(team):
    await team.say("Ben", "help")
    assert team.seen_by("Ana") == [team.last_reply]


async def test_a_personal_chat_needs_no_targeting(team):
    assert "I don't know" in await team.say("Ben", "strat", channel=team.personal_chat("Ben"))
    assert (team.last_reply.only_for, team.connector.rejections) == (None, [])


@pytest.mark.parametrize("status", [400, 403, 404, 500])
async def test_a_targeted_message_that_teams_refuses_becomes_an_ordinary_reply(team, status):
    team.fail_next(status)
    assert "I don't know" in await team.say("Ben", "strat")
    assert team.seen_by("Ana") == [team.last_reply]


async def test_a_passing_fault_leaves_it_targeted(team):
    team.fail_next(429)
    await team.say("Ben", "strat")
    assert [message.only_for.name for message in team.messages] == ["Ben"]


async def test_an_admin_can_turn_them_off(team):
    await turn_off(team)
    await team.say("Ben", "strat")
    await dealt(team, CUPS)
    await team.slash("Ben", "strat")
    assert team.seen_by("Zoe") == team.messages
    assert (nudges(team), team.messages[-1].text.startswith("Ben: I don't know")) == ([], True)


def test_the_setting_is_on_or_off():
    def read(value):
        return Settings.from_environment({"PICKAXE_TARGETED_MESSAGES": value}, local=True).targeted_messages

    assert (read(""), read("OFF")) == ("on", "off")
    with pytest.raises(SettingsError, match="on or off"):
        read("of")


async def test_an_old_clients_click_is_answered_where_it_can_see(team, probe):
    probe.answer = Say("No.", private=True)
    message = team.client.write(team.person("Ben"), team.general, "Stands for a card")
    await team.client.press(team.person("Ana"), message, button("Go", "probe")["fallback"], {})
    await team.settle()
    assert [(message.text, message.only_for) for message in team.messages] == [("Ana: No.", None)]


async def test_a_slash_command_needs_no_mention_or_consent_and_is_answered_privately(team):
    await begin(team)
    team.client.hears_everything = False
    for thread in (None, team.messages[-1]):
        assert "propose a rule change" in await team.slash("Ben", "status", thread=thread)
        assert team.client.last_activity["recipient"]["isTargeted"]
        assert team.last_reply.only_for.name == "Ben"


async def test_a_slash_vote_counts_and_its_confirmation_does_not_tell_how(team):
    await begin(team)
    await open_vote(team, "Ana")
    assert await team.slash("Ben", "vote no") == "Done."
    assert team.last_reply.only_for.name == "Ben"
    assert [
        (ballot["player"], ballot["side"]) for ballot in (await game(team))["proposals"][0]["ballots"]
    ] == [(team.person("Ben").id, "no")]


async def test_no_answer_to_a_slash_command_tells_a_secret_ballots_side(team):
    await turn_off(team)
    await begin(team)
    secrecy = "settings: {secret_ballots: true, ballot_changes: 9, abstentions: forbidden}"
    await adopt(team, "Ana", "propose Secrecy.", secrecy)
    await team.say("Ana", "roll")
    await open_vote(team, "Ben")
    thread = team.find("Turn 2")

    async def answers(*commands):
        return [await team.slash("Ana", command, thread=thread) for command in commands]

    [unknown] = {*await answers("nope", "yep", "noo", "👍")}
    assert "I don't know that command" in unknown
    [refusal] = {*await answers("abstain", "abstain 1", "vote no 99", "vote yes 0 buy 99")}
    assert "That was not cast" in refusal
    looks = ("status", "vote", "proposal", "roster")
    assert await answers("vote yes 1", *looks) == await answers("vote no 1", *looks)
    assert "must vote yes or no" in await team.say("Cy", "abstain")
    assert "not a player" in await team.slash("Zoe", "vote no", thread=thread)


async def test_a_slash_command_is_no_post_under_rule_214(team):
    await begin(team, before_start=["dendy @Scott Dendy"])
    await team.slash("Scott Dendy", "status")
    assert (await player(team, "Scott Dendy"))["status"] == "inactive"
    await team.say("Scott Dendy", "status")
    assert (await player(team, "Scott Dendy"))["status"] == "active"


def test_the_way_to_a_targeted_message_has_no_room_for_a_secret():
    assert set(get_args(get_type_hints(send_reply)["reply"])) == {Say, Show}
    assert not issubclass(Secret, Say | Show)
    with pytest.raises(TypeError):
        Secret(notice("2 4 4"), "Press the button.", private=True)


@pytest.mark.parametrize("answer", [Secret(notice("Cup: 2 4 4"), "Press the button."), Done("Cup: 2 4 4")])
@pytest.mark.parametrize("refused", [0, 1])
async def test_no_message_carries_a_secret_whether_or_not_teams_targets_it(team, probe, answer, refused):
    probe.answer = answer
    team.fail_next(400, times=refused)
    await team.slash("Ana", "probe")
    assert len(team.messages) == 1
    assert "2 4 4" not in json.dumps(team.cards)


async def test_the_next_bidder_alone_is_told_until_they_move(team):
    table = await dealt(team, CUPS)
    for who, bid in (("Ana", "bid 1 3"), ("Ben", "bid 2 3"), ("Cy", "andy end")):
        (nudge,) = nudges(team)
        assert (nudge.only_for.name, nudge.mentions, nudge.root) == (who, [who], table.root)
        assert nudge.text in (f"{who}, open the bidding.", f"{who}, raise or call Andy.")
        await team.restart()
        await team.say("Ana" if bid == "andy end" else who, bid)
    assert nudges(team) == []


async def test_a_nudge_that_teams_will_not_target_is_an_ordinary_reply(team):
    await dealt(team, CUPS)
    team.person("Ben").in_team = False
    await team.say("Ana", "bid 1 3")
    assert [(nudge.only_for, nudge.mentions) for nudge in nudges(team)] == [(None, ["Ben"])]
    await team.say("Ana", "andy end")
    assert nudges(team) == []


async def test_the_local_teams_targets_by_the_query_alone_and_needs_a_recipient(team):
    url = f"{team.client.own_url}/teams/v3/conversations/{team.group_chat().id}/activities"
    plain = {"type": "message", "attachments": [{"contentType": ADAPTIVE_CARD, "content": notice("Hi")}]}
    to_ben = plain | {"recipient": {"id": team.person("Ben").chat_id, "isTargeted": True}}
    flag = {"isTargetedActivity": "true"}

    async def status(method, path, query, body):
        async with team.http.request(method, url + path, params=query, json=body) as response:
            return response.status

    sends = [await status("POST", "", *each) for each in (({}, to_ben), (flag, plain), (flag, to_ben))]
    assert (sends, [m.only_for for m in team.messages]) == ([201, 400, 201], [None, team.person("Ben")])
    own = f"/{team.messages[-1].id}"
    updates = [await status("PUT", own, *each) for each in (({}, plain), (flag, to_ben), (flag, plain))]
    assert updates == [404, 400, 200]
