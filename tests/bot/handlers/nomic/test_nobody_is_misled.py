"""Where several proposals are open, or an older rule prevails, the cards and answers say what is so."""

import pytest

from tests.bot.handlers.nomic.test_many_at_once import enter, sides, two_open
from tests.support.playing import begin, open_vote


@pytest.mark.parametrize(
    "then", [[], ["open vote", "vote no"], ["withdraw"]], ids=["a draft", "voted on", "closed"]
)
async def test_a_vote_under_the_post_that_made_one_proposal_lands_on_no_other(team, then):
    await begin(team, ruleset="open")
    await team.say("Ana", "propose Hats.")
    post = team.last_post
    for command in then:
        await team.say("Ana", command)
    await open_vote(team, "Ben", "propose Capes.")
    assert "P1 was proposed here" in await team.say("Ana", "vote yes", thread=post)
    assert not (await sides(team))["P2"]
    await team.say("Ana", "vote P2 yes", thread=post)
    assert (await sides(team))["P2"] == {"Ana": "yes"}


async def test_a_vote_under_the_post_that_made_the_only_open_proposal_counts(team):
    await begin(team, ruleset="open")
    await team.say("Ana", "propose Hats.")
    post = team.last_post
    await team.say("Ana", "open vote")
    await team.say("Cy", "vote no", thread=post)
    assert await sides(team) == {"P1": {"Cy": "no"}}


async def test_asking_which_quotes_each_and_spells_the_command_that_was_tried(team):
    await begin(team, ruleset="open")
    await team.say("Ana", "propose Hats."), await team.say("Ana", "propose Capes.")
    asked = await team.say("Ana", "open vote")
    assert all(words in asked for words in ("Hats.", "Capes.", "“open vote P1”"))


async def test_no_deadline_is_shown_while_a_dispute_stops_the_clock(team):
    ballot, _ = await two_open(team)
    board = team.find("Open proposals")
    await team.say("Ben", "dispute Is that legal?")
    await team.wait(hours=60)
    for card in (ballot, board):
        assert "clock is stopped" in card.text and "Jan" not in card.text
    await team.say("Ana", "judge It is.")
    assert "Closes by Fri 11 Jan 21:00" in ballot.text


async def test_an_author_is_told_of_a_draft_that_is_taken_away(team):
    await begin(team, ruleset="open")
    for name in ("Ben", "Ben", "Cy"):
        await team.say(name, "propose Hats.")
    await team.say("Ben", "withdraw P1")
    await team.say("Ana", "void vote P2 It is a copy.")
    await enter(team, "turns: true, proposers: current, open_proposals: 1")
    told = [message for message in team.messages if "your draft" in message.text]
    assert [message.mentions for message in told] == [["Ben"], ["Cy"]]
    assert "a departure from the rules as written: It is a copy." in told[0].text


async def test_a_rule_update_says_when_an_older_rule_prevails(team):
    await begin(team, ruleset="suber")
    await enter(team, "win_points: 20, debate_time: 1 hour")
    update = team.find("Rule 301 is enacted").text
    assert "rule 208 prevails" in update and update.count("prevails") == 1


async def test_subers_roster_shows_none_of_203s_workings(team):
    await begin(team, ruleset="suber")
    roster = await team.say("Ana", "roster")
    assert "Ben" in roster and "required" not in roster and "lapse" not in roster
