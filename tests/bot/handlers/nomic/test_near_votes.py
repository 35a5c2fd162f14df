"""No vote is lost in silence (105)."""

import asyncio

from bot.chat.messages import Place, Said
from bot.handlers.nomic.bare_votes import hear_vote
from bot.handlers.nomic.playing import Games
from engine.basics import Person
from tests.support.playing import adopt, begin, game, open_vote
from tests.support.posts import post_html, post_quoted_reply
from tests.support.team import open_team

MISSED = "that did not count as a vote"


async def voting(team):
    await begin(team, pools=(1, 5, 1))
    await open_vote(team, "Ana")
    return team.find("Turn 1")


async def sides(team, channel=None):
    return [each["side"] for each in (await game(team, channel))["proposals"][-1]["ballots"]]


async def test_a_bare_vote_is_confirmed_to_its_sender_alone(team):
    assert await team.talk("Ben", "Yes 👍", thread=await voting(team)) == "You cast 5 votes for yes."
    assert team.last_reply.only_for is team.person("Ben")


async def test_a_secret_ballot_is_confirmed_without_its_side_or_weight(team):
    await begin(team)
    await adopt(team, "Ana", "propose Secrecy.", "settings: {secret_ballots: true}")
    await team.say("Ana", "roll")
    await open_vote(team, "Ben")
    for who, vote in (("Ana", "yes"), ("Ben", "abstain"), ("Cy", "no 1")):
        assert await team.talk(who, vote, thread=team.find("Turn 2")) == "Your vote is counted."


async def test_a_near_vote_casts_nothing_and_is_answered_once_with_buttons(team_on_each_store):
    team = team_on_each_store
    thread = await voting(team)
    assert f"Ben, {MISSED}" in await team.talk("Ben", "👍", thread=thread)
    notice = team.last_reply
    assert notice.only_for is team.person("Ben")
    await team.restart()
    assert await team.talk("Ben", "+1", thread=thread) == ""
    assert await sides(team) == []
    assert (await team.click("Ben", "No", on=notice)).text == "You cast 5 votes for no."
    assert MISSED in await team.talk("Cy", "Yep", thread=thread)

    await team.say("Ana", "edit Hats are optional.")
    assert "has been edited" in (await team.click("Ben", "Yes", on=notice)).text
    assert MISSED in await team.talk("Ben", "+1", thread=thread)


async def test_of_two_instances_only_one_tells(team):
    await voting(team)
    ben, place = Person(team.person("Ben").id, "Ben"), Place(team.general.id, "channel", "")
    said = Said(id="1", place=place, conversation="", sender=ben, message_id="1", text="+1", addressed=False)
    async with open_team(team.store_spec) as other:
        answers = await asyncio.gather(*(hear_vote(Games(each.services), said) for each in (team, other)))
    assert sum(map(bool, answers)) == 1


async def test_only_someone_awaited_is_told(team):
    await begin(team)
    assert await team.talk("Ben", "👍", thread=team.find("Turn 1")) == ""
    await open_vote(team, "Ana")
    await team.say("Ben", "vote yes")
    for who, words, channel in (("Ben", "👍", None), ("Zoe", "yes", None), ("Cy", "yes", "Random")):
        assert await team.talk(who, words, channel=channel) == ""


async def test_a_bare_vote_in_the_main_stream_is_a_near_vote(team):
    await voting(team)
    assert "counts only in the turn's thread" in await team.talk("Cy", "yes")
    assert await sides(team) == []


async def test_a_vote_that_mentions_a_player_is_a_near_vote_and_one_that_mentions_the_bot_counts(team):
    thread = await voting(team)
    assert MISSED in await team.talk("Cy", "@Ana yes", thread=thread)
    assert await sides(team) == []
    await team.say("Cy", "I vote yes 👍")
    await team.say("Ben", "Yes, 3")
    assert sorted(each["weight"] for each in (await game(team))["proposals"][-1]["ballots"]) == [1, 3]


async def test_a_side_with_a_reason_is_a_near_vote_only_in_the_votes_thread(team):
    thread = await voting(team)
    assert await team.talk("Ben", "No, lunch is at noon") == ""
    assert MISSED in await team.talk("Ben", "No, hats are dear", thread=thread)
    assert await sides(team) == []


async def test_a_mention_that_was_typed_and_not_picked_is_a_near_vote(team):
    await voting(team)
    assert MISSED in await team.talk("Ben", "@pickaxe vote yes")


async def reacted(team, who, message, kind="like"):
    """What the bot says to it."""
    before = len(team.messages)
    reaction = team.client.activities.reaction(team.person(who), message)
    await team.client.send(reaction | {"reactionsAdded": [{"type": kind}]})
    await team.settle()
    return "".join(each.text for each in team.messages[before:])


async def test_a_thumb_on_the_ballot_is_a_near_vote(team):
    turn, ballot = await voting(team), team.find("One click casts")
    for who, message, kind in (("Ben", turn, "like"), ("Ben", ballot, "laugh"), ("Zoe", ballot, "like")):
        assert await reacted(team, who, message, kind) == ""
    assert "A reaction casts nothing" in await reacted(team, "Ben", ballot)
    assert team.messages[-1].only_for is team.person("Ben")
    assert (await reacted(team, "Ben", ballot), await sides(team)) == ("", [])


async def test_a_thumb_on_an_invitation_is_a_near_vote(team):
    await begin(team)
    await team.say("Ana", "invite @Dee She asked.")
    assert "inviting Dee" in await reacted(team, "Ben", team.find("She asked"))


async def test_a_thumb_that_teams_draws_as_a_picture_is_a_near_vote(team):
    thread = await voting(team)
    for who, html in (
        ("Ben", '<p><emoji id="yes" alt="👍" title="Yes"></emoji></p>'),
        ("Cy", '<p><span><img itemtype="http://schema.skype.com/Emoji" itemid="yes" alt="👍"></span></p>'),
    ):
        assert MISSED in await post_html(team, who, html, thread=thread)


async def test_a_near_vote_on_an_invitation_gets_its_buttons(team):
    await begin(team)
    await team.say("Ana", "invite @Dee She asked.")
    assert "inviting Dee" in await team.talk("Ben", "yep", thread=team.find("Turn 1"))
    assert "You agreed" in (await team.click("Ben", "Yes, invite", on=team.last_reply)).text


async def test_a_group_chat_invites_bare_votes_once_one_could_be_heard(team):
    chat = team.group_chat()
    for who, command in (("Ana", "new game"), ("Ana", "join"), ("Ben", "join"), ("Ana", "start")):
        await team.say(who, command, channel=chat)
    for command in ("propose Hats.", "open vote"):
        await team.say("Ana", command, channel=chat)
    ballot = team.find("One click casts")
    assert "Or mention me with “yes”" in ballot.text
    assert "Or mention me with “yes”" in (await team.refresh("Ben", ballot)).text
    assert MISSED in await post_html(team, "Ben", "+1", channel=chat)
    assert "Or reply “yes”" in (await team.refresh("Ben", ballot)).text
    assert "You cast" in await post_html(team, "Ben", "no", channel=chat)
    assert await sides(team, chat) == ["no"]


async def test_an_edit_casts_nothing_and_its_sender_is_told(team):
    thread = await voting(team)
    await team.say("Ben", "vote ni", thread=thread)
    assert "An edit casts nothing" in await team.edit(team.last_post, "@Pickaxe vote no")
    assert "post it again" in await team.edit(team.last_post, "@Pickaxe vote no 3")
    await team.talk("Cy", "Hmm", thread=thread)
    assert await team.edit(team.last_post, "Hmm, hats") == ""
    assert "An edit casts nothing" in await team.edit(team.last_post, "yes")
    assert await sides(team) == []


async def test_an_edit_that_adds_the_mention_is_answered_even_with_no_game(team):
    await team.talk("Ben", "new game")
    assert "post it again" in await team.edit(team.last_post, "@Pickaxe new game")
    assert await team.delete(team.last_post) == ""


async def test_struck_and_quoted_words_are_not_a_ballot(team):
    thread = await voting(team)
    for html in (
        "<p><s>no</s></p>",
        '<p><span style="text-decoration: line-through">no</span></p>',
        "<blockquote><p>no</p></blockquote>",
        '<blockquote itemtype="http://schema.skype.com/Reply"><p>no</p></blockquote>',
    ):
        assert await post_html(team, "Ben", html, thread=thread) == ""
    for html, answer in (
        ("<p>@Pickaxe vote <s>no</s></p>", "Vote like"),
        ("<p>@Pickaxe vote</p><blockquote>no</blockquote>", "Vote like"),
        ("<p><s>@Pickaxe vote no</s></p>", "Struck or quoted words"),
        ("<blockquote>@Pickaxe vote no</blockquote>", "Struck or quoted words"),
    ):
        assert answer in await post_html(team, "Ben", html, thread=thread)
    assert await sides(team) == []


async def test_a_vote_counts_in_a_reply_that_quotes_another_post(team):
    thread = await voting(team)
    assert "You cast" in await post_quoted_reply(team, "Cy", "yes", thread=thread)
    await post_quoted_reply(team, "Ben", "@Pickaxe vote no", thread=thread)
    assert sorted(await sides(team)) == ["no", "yes"]


async def test_talk_during_a_vote_asks_the_store_no_more_than_it_takes_to_tell_the_game(team, monkeypatch):
    thread, read, reads = await voting(team), team.store.table._read, []
    await team.talk("Ben", "Hello", thread=thread)

    async def counted(*args):
        reads.append(args)
        return await read(*args)

    async def deaf(*_):
        return None

    monkeypatch.setattr(team.store.table, "_read", counted)
    await team.talk("Ben", "no way is that legal", thread=thread)
    listening = len(reads)
    monkeypatch.setattr("bot.handlers.nomic.listening.hear_vote", deaf)
    await team.talk("Ben", "no way is that legal", thread=thread)
    assert len(reads) == 2 * listening > 0
