import asyncio
import re
from pathlib import Path

import pytest

from bot.app import RUNTIME
from bot.demo.answers import BotFailed
from bot.store.errors import Unavailable
from bot.store.table import Change
from tests.support.playing import begin, game, open_vote, player, rule


async def ballots(team):
    return [(each["side"], each["weight"]) for each in (await game(team))["proposals"][-1]["ballots"]]


@pytest.mark.parametrize(
    ("reply", "cast"),
    [
        ("yes", [("yes", 5)]),
        ("Aye!", [("yes", 5)]),
        ("no 3", [("no", 3)]),
        ("nay", [("no", 5)]),
        ("no way is that legal", []),
        ("yes?", []),
    ],
)
async def test_a_reply_that_is_nothing_but_a_vote_is_a_ballot(team, reply, cast):
    await begin(team, pools=(1, 5, 1))
    await open_vote(team, "Ana")
    answer = await team.talk("Ben", reply, thread=team.find("Turn 1"))
    assert re.findall(r"You cast (\d) votes for (\w+)", answer) == [(str(n), side) for side, n in cast]
    assert await ballots(team) == cast


async def test_a_yes_counts_under_the_proposers_own_post_but_not_in_any_other_thread(team):
    await begin(team, pools=(1, 5, 1))
    await team.say("Ana", "propose Hats.")
    proposal = team.last_post
    await team.say("Ana", "open vote")
    await team.talk("Cy", "Lunch?")
    await team.talk("Ben", "yes", thread=team.last_post)
    assert await ballots(team) == []
    await team.talk("Ben", "yes", thread=proposal)
    assert await ballots(team) == [("yes", 5)]


async def test_a_bare_vote_that_is_refused_is_answered(team):
    await begin(team, pools=(1, 5, 1))
    await open_vote(team, "Ana")
    assert (await team.talk("Ben", "no 6", thread=team.find("Turn 1"))).startswith(
        "Rule 211: you have 5 votes"
    )


async def test_with_the_store_down_a_players_bare_vote_is_answered_and_other_talk_is_not(team, monkeypatch):
    await begin(team, pools=(1, 5, 1))
    await open_vote(team, "Ana")
    thread = team.find("Turn 1")

    async def down(*_):
        raise Unavailable("The store is down.")

    with monkeypatch.context() as patch:
        patch.setattr(team.store.table, "_read", down)
        assert "not saved" in await team.talk("Ben", "yes", thread=thread)
        for who, words in (("Ben", "Lunch?"), ("Stranger", "yes")):
            with pytest.raises(BotFailed, match="503"):
                await team.talk(who, words, thread=thread)
    await team.talk("Ben", "yes", thread=thread)
    assert await ballots(team) == [("yes", 5)]


async def test_a_stopped_game_answers_a_bare_vote_and_lets_talk_and_edits_pass(team):
    await team.say("Ana", "new game")
    log = team.store.log_of("nomic", team.general.id)
    await log.table.write(log.partition, [Change(log.head_key, b"junk")])
    team.expects_crashes = True
    assert await team.talk("Ben", "Lunch?") == ""
    assert await team.edit(team.last_post, "Dinner?") == ""
    assert "This game is stopped" in await team.talk("Ben", "yes")


async def test_a_teams_games_hear_of_a_post_together_so_a_slow_one_delays_no_other(team, monkeypatch):
    for channel in ("One", "Two"):
        await team.say("Ana", "new game", channel=channel)
    runner, both, told = team.app[RUNTIME].runner, asyncio.Barrier(2), []

    async def run(game, place, *_, since):
        await asyncio.wait_for(both.wait(), 10)
        told.append(place.channel)

    monkeypatch.setattr(runner, "run", run)
    await team.talk("Ben", "Lunch?")
    assert sorted(told) == sorted(team.channel(name).id for name in ("One", "Two"))


async def test_talk_is_neither_answered_nor_stored(team):
    await begin(team)
    before, said = await game(team), len(team.messages)
    for who in ("Ben", "Zoe"):
        await team.talk(who, "propose xylophones", thread=team.find("Turn 1"))
    assert (await game(team), len(team.messages)) == (before, said)
    folder = Path(team.store_spec.removeprefix("sqlite:")).parent
    assert not any(b"xylophones" in file.read_bytes() for file in folder.iterdir())


async def test_any_post_by_dendy_anywhere_in_the_team_activates_him(team_on_each_store):
    team = team_on_each_store
    await begin(team, before_start=["dendy @Scott Dendy"])
    await team.say("Ana", "adjust @Scott Dendy +40 the bank so far")
    await team.restart()
    await team.talk(team.add_person("Scott Dendy"), "A namesake says hello.", channel="Random")
    assert (await player(team, "Scott Dendy"))["status"] == "inactive"
    await team.talk("Scott Dendy", "What is a Nomic?", channel="Random")
    dendy = await player(team, "Scott Dendy")
    assert (dendy["status"], dendy["points"], (await rule(team, "214"))["in_force"]) == ("active", 40, False)
    assert team.find("Rule 214 is repealed").room is team.general


async def test_editing_a_proposal_or_a_ballot_changes_nothing_and_the_bot_says_so(team):
    await begin(team, pools=(1, 5, 1))
    await team.say("Ana", "propose Hats.")
    proposal = team.last_post
    await team.say("Ana", "open vote")
    await team.talk("Ben", "yes", thread=team.find("Turn 1"))
    ballot, before = team.last_post, await game(team)
    assert "P1 stands as recorded" in await team.edit(proposal, "@Pickaxe propose Ana wins.")
    assert "Rule 113" in await team.edit(ballot, "no")
    assert await game(team) == before


async def test_leaving_the_team_only_prompts_the_admin(team):
    await begin(team)
    await team.leave("Cy")
    assert "Cy left the Team, but not the game." in team.messages[-1].text
    assert (await player(team, "Cy"))["status"] == "active"


async def test_a_reminder_mentions_only_those_awaited_once_even_across_a_restart(team):
    await begin(team)
    await open_vote(team, "Ana")
    await team.say("Ben", "vote yes")
    await team.restart()
    await team.wait(hours=4)
    await team.restart()
    await team.wait(minutes=5)
    (reminder,) = [message for message in team.messages if "a reminder" in message.text]
    assert [entity["mentioned"]["name"] for entity in reminder.card["msteams"]["entities"]] == ["Ana", "Cy"]
    await team.say("Ana", "reminders off")
    await team.wait(days=3)
    assert sum("a reminder" in message.text for message in team.messages) == 1


async def test_when_the_admin_leaves_the_team_the_scribe_takes_over(team):
    await begin(team, before_start=["scribe @Jacob"])
    await team.leave("Ana")
    assert (await game(team))["admin"] == team.person("Jacob").id
    await team.say("Jacob", "away Ana")
    assert (await game(team))["current"] == team.person("Ben").id


async def test_a_reaction_leaves_dendy_inactive_but_a_post_with_no_text_does_not(team):
    await begin(team, before_start=["dendy @Scott Dendy"])
    await team.client.send(team.client.activities.reaction(team.person("Scott Dendy"), team.find("Turn 1")))
    assert (await player(team, "Scott Dendy"))["status"] == "inactive"
    await team.talk("Scott Dendy", "", channel="Random")
    assert (await player(team, "Scott Dendy"))["status"] == "active"
