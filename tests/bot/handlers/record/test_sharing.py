import asyncio

from bot.handlers.record import sharing
from cards.elements import SIZE_LIMIT, size
from cards.record import Passage, bulletin
from tests.support.record import HATS, NASTY, TALL_HATS, played, started, take_turn


def posts_in(team, channel):
    return [message for message in team.messages if message.room is team.channel(channel)]


async def test_the_scribe_posts_the_whole_rulebook_to_another_channel(team):
    await played(team)
    assert await team.say("Ben", "post rules to #random") == "The rulebook is posted in Random."
    posted = "\n".join(message.text for message in posts_in(team, "Random"))
    rules = (await team.export())["nomic"]["rules"]
    assert [r["number"] for r in rules if r["in_force"] and f"{r['number']}. {r['text']}" not in posted] == []
    assert "215." not in posted


async def test_a_digest_has_the_note_and_only_what_is_new(team):
    await started(team)
    await take_turn(team, "Ana", f"propose {HATS}", points=2)
    await team.say("Ben", f"post digest to Random: {NASTY}")
    await team.restart()
    await take_turn(team, "Ben", f"amend 217 {TALL_HATS}", points=6)
    await team.say("Ben", "post digest in Random")
    await team.say("Ben", "post digest to Random\nAll quiet.")
    first, second, third = (message.text for message in posts_in(team, "Random"))
    assert all(words in first for words in (NASTY, HATS, "P1 adopted"))
    assert all(words in second for words in (TALL_HATS, "P2 adopted", "Ben 6 (+6)"))
    assert "P1" not in second and "201" not in first
    assert "All quiet." in third and "nothing has been decided since the last digest" in third


async def test_a_note_alone_is_posted_here_and_once(team):
    await started(team)
    await team.say("Ben", "post digest Welcome: we play on Fridays")
    await team.resend()
    assert len([message for message in team.messages if "Welcome: we play on Fridays" in message.text]) == 1


async def test_the_dialog_posts_to_the_chosen_channel(team, renderer):
    await played(team)
    await team.say("Ben", "post")
    form = team.last_reply.card
    await team.say("Ben", "status")
    await team.click("Ben", "Post the rules or a digest…")
    preview = await team.click("Ben", "Preview", channel="Random", note="From the desk")
    assert "Only a paper one." in preview.text and not posts_in(team, "Random")
    answer = await team.click("Ben", "Post")
    assert answer.text == "The digest is posted in Random."
    assert all(words in posts_in(team, "Random")[0].text for words in ("From the desk", "Only a paper one."))
    await team.say("Ben", "post rules")
    await team.say("Ben", "record")
    await renderer.check(form, *team.cards[-4:], posts_in(team, "Random")[0].card)


async def test_nothing_is_posted_for_the_wrong_person_or_place(team):
    assert "no game of Nomic" in await team.say("Ben", "post rules")
    await started(team)
    random = team.channel("Random").id
    assert "Only the Scribe, Ben" in await team.say("Cy", "post rules to Random")
    assert "Only the Scribe" in (await team.forge("Cy", "record.share")).text
    assert "Only the Scribe" in (await team.forge("Cy", "record.post", what="rules", channel=random)).text
    assert "this Team's channels" in (await team.forge("Ben", "record.post", what="rules", channel="x")).text
    assert "no channel “Randon”, only General and Random" in await team.say(
        "Ben", "post digest to Randon: hi"
    )
    assert "at most 2,000" in await team.say("Ben", f"post digest to Random: {'x' * 2001}")
    assert not posts_in(team, "Random")


async def test_a_digest_that_teams_refuses_keeps_its_news(team):
    await started(team)
    await take_turn(team, "Ana", f"propose {HATS}")
    team.fail_next(403, "ForbiddenOperationException")
    assert "Teams took none of it" in await team.say("Ben", "post digest")
    await team.say("Ben", "post digest to Random")
    assert "P1 adopted" in posts_in(team, "Random")[0].text


async def test_a_slow_post_does_not_hold_up_the_answer(team, monkeypatch):
    await started(team)
    monkeypatch.setattr(sharing, "_WAIT", 0)
    assert "I'll say when it is done" in await team.say("Ben", "post rules to Random")
    async with asyncio.timeout(20):
        while not [
            message for message in team.messages if message.text == "The rulebook is posted in Random."
        ]:
            await asyncio.sleep(0.01)
    assert posts_in(team, "Random")


async def test_a_chat_posts_to_itself(team):
    chat = team.group_chat()
    await team.say("Ana", "new game", channel=chat)
    await team.say("Ana", "post rules", channel=chat)
    assert team.find("Immutable rules").room is chat


def test_the_longest_rules_take_more_cards_and_lose_nothing():
    cards = bulletin("Rules", [Passage(f"{n}.", "{" * 4000) for n in range(3)])
    assert max(map(size, cards)) <= SIZE_LIMIT
    runs = [run["text"] for card in cards for block in card["body"][1:] for run in block["inlines"]]
    assert "".join(runs) == "".join(f"{n}. {'{' * 4000}" for n in range(3))


async def test_each_channel_gets_what_it_has_not_seen(team):
    await started(team)
    await take_turn(team, "Ana", f"propose {HATS}")
    await team.say("Ben", "post digest")
    assert "P1 adopted" in await team.say("Ben", "post preview to Random")
    assert not posts_in(team, "Random")
    await team.click("Ben", "Post")
    await team.say("Ben", "post digest to Random")
    first, second = posts_in(team, "Random")
    assert "P1 adopted" in first.text and "P1" not in second.text


async def test_a_channel_can_be_named_without_to(team):
    await started(team)
    assert await team.say("Ben", "post rules General") == "The rulebook is posted in General."
    assert await team.say("Ben", "post digest random: Hello") == "The digest is posted in Random."
    assert "the Scribe: Hello" in posts_in(team, "Random")[0].text
    assert await team.say("Ben", "post digest General news follows") == "The digest is posted here."
