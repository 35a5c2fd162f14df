import asyncio

import pytest

from bot.app import BACKGROUND, ROUTER
from bot.chat.messages import Done, Edited, Installed, Left, Say, Secret, Show
from bot.demo.answers import BotFailed
from bot.handlers.hearing import has_heard
from bot.runtime import StorageFailure
from bot.store import StoreError
from bot.teams import limits
from cards.elements import button, buttons, card, notice, number_input, opener, text, text_input
from engine.basics import Person
from tests.support.card_checks import check_card

CUP = Secret(notice("Your cup: 2 4 4"), if_public="Press the button to see your cup.")


def person(member):
    return Person(member.id, member.name, member.chat_id)


async def press(team, action, room=None, in_dialog=False, **inputs):
    message = team.client.write(team.person("Ben"), room or team.general, "Stands for a card")
    answer = await team.client.press(team.person("Ana"), message, action, inputs, in_dialog=in_dialog)
    await team.settle()
    return answer


def submit(**data):
    return button("Go", "probe", **data)["fallback"]


async def test_a_post_arrives_as_typed_with_its_sender_and_place(team, probe):
    typed = "probe **a** <at>Pickaxe</at> &amp; {{DATE(x)}} 🎲\nsettings:\n  win_points: 30"
    await team.say("Ana", typed, channel="Side")
    (said,) = probe.handled
    assert (said.text, said.sender, said.addressed) == (typed, person(team.person("Ana")), True)
    assert (said.place.channel, said.place.team) == (team.channel("Side").id, team.general.id)
    assert (said.conversation, said.message_id) == (team.last_post.conversation, team.last_post.id)


async def test_a_reply_goes_to_the_thread(team, probe):
    probe.answer = Say("It is *not* your turn.")
    assert await team.say("Ana", "probe") == "It is *not* your turn."
    assert team.last_reply.conversation == team.last_post.conversation


async def test_a_stored_move_gets_no_reply(team, probe):
    probe.answer = Done("Counted.")
    await team.say("Ana", "probe")
    await press(team, submit())
    assert (len(probe.handled), team.messages) == (2, [])


async def test_a_repeated_delivery_keeps_its_id_and_is_answered_once(team, probe):
    probe.answer = Say("Hello.")
    await team.say("Ana", "probe")
    await team.resend()
    assert (probe.handled[0].id, len(team.messages)) == (probe.handled[1].id, 1)


async def test_edits_and_namesakes_in_other_channels_have_ids_of_their_own(team, probe):
    await team.talk("Ana", "one")
    first, post = team.client.last_activity, team.last_post
    await team.edit(post, "two")
    await team.edit(post, "three")
    await team.delete(post)
    await team.client.send(first | {"conversation": {"id": f"19:other;messageid={post.id}"}})
    assert len({incoming.id for incoming in probe.heard}) == 5
    assert [i.message_id for i in probe.heard if isinstance(i, Edited)] == [post.id] * 3


async def test_in_a_personal_chat_every_post_is_addressed(team, probe):
    await team.talk("Ana", "probe", channel=team.personal_chat("Ana"))
    await team.talk("Ana", "probe")
    assert [said.place.scope for said in probe.handled] == ["personal"]


async def test_a_post_with_no_text_is_still_heard(team, probe):
    await team.talk("Ana", "")
    assert [said.text for said in probe.posts] == [""]


@pytest.mark.parametrize("sender", [{"id": "28:other"}, {"id": "29:hook", "role": "bot"}])
async def test_posts_by_bots_are_ignored(team, probe, sender):
    message = team.client.write(team.person("Ana"), team.general, "@Pickaxe probe")
    await team.client.send(team.client.activities.post(message) | {"from": sender})
    assert probe.heard == []


async def mention_without_object_id(team, text):
    activity = team.client.activities.post(team.client.write(team.person("Ana"), team.general, text))
    for entity in activity["entities"]:
        entity.get("mentioned", {}).pop("aadObjectId", None)
    await team.client.send(activity)


async def test_a_mention_is_resolved_from_people_seen_or_else_the_roster(team, probe):
    ben, stranger = team.person("Ben"), team.person("Lee van Dam")
    await team.talk("Ben", "hello")
    await mention_without_object_id(team, "@Pickaxe probe @Lee van Dam")
    team.fail_next(500, times=2)
    await mention_without_object_id(team, "@Pickaxe probe @Ben @Lee van Dam")
    assert [said.mentions for said in probe.handled] == [(person(stranger),), (person(ben), person(stranger))]
    assert len(team.connector.outages) == 2


async def test_a_mention_that_teams_will_not_resolve_has_an_empty_id(team, probe):
    team.fail_next(503, times=2)
    await mention_without_object_id(team, "@Pickaxe probe @Ben")
    assert probe.handled[0].mentions == (Person("", "Ben", team.person("Ben").chat_id),)


async def test_a_roster_addedwithout_an_object_id_does_not_misname_its_sender(team, probe):
    ben = team.person("Ben")
    added = team.client.activities.roster_change(ben, team.general, "Added", [team.person("Cy")])
    await team.client.send(added | {"from": {"id": ben.chat_id}})
    await mention_without_object_id(team, "@Pickaxe probe @Ben")
    assert probe.handled[0].mentions == (person(ben),)


async def test_talk_causes_no_call_to_teams(team, probe):
    team.fail_next(500)
    await mention_without_object_id(team, "Lunch, @Ben?")
    assert (len(probe.posts), len(team.connector.outages)) == (1, 1)


async def test_a_click_is_by_its_sender_and_its_data_is_all_text(team, probe):
    probe.answer = Done("Counted.")
    action = {
        "type": "Action.Execute",
        "verb": "probe",
        "data": {"verb": "other", "n": 3, "x": 2.0, "on": True},
    }
    answer = await press(team, action, sender="Ben")
    (click,) = probe.handled
    assert (answer.kind, answer.text, click.sender.name, click.via) == ("toast", "Counted.", "Ana", "execute")
    assert click.data == {"n": "3", "x": "2", "on": "true", "sender": "Ben"}


async def test_a_private_card_answers_a_click_or_a_dialog_and_is_never_posted(team, probe):
    probe.answer = CUP
    assert (await press(team, button("Look", "probe"))).card == CUP.card
    assert (await press(team, opener("Look", "probe"))).text == "Your cup: 2 4 4"
    assert team.messages == []


async def test_a_private_card_never_reaches_a_channel_or_group_chat(team, probe):
    probe.answer = CUP
    for room in (team.general, team.group_chat()):
        await team.say("Ana", "probe", channel=room)
        await press(team, submit(), room)
    unlabelled = team.client.last_activity | {"id": "1", "conversation": {"id": team.group_chat().id}}
    await team.client.send(unlabelled)
    assert {message.text for message in team.messages} == {CUP.if_public, f"Ana: {CUP.if_public}"}
    assert len(team.messages) == 5
    assert await team.say("Ana", "probe", channel=team.personal_chat("Ana")) == "Your cup: 2 4 4"


async def test_a_button_works_only_where_it_was_drawn_and_its_words_are_untouched(team, probe):
    words = 'A rule about "data":{"verb": 1}'
    probe.answer = Show(card(text(words), buttons(button("Go", "probe", n=1)), summary="A card"))
    await team.say("Ana", "probe")
    for drawn in (team.last_reply.card, (await press(team, button("Open", "probe"))).card):
        probe.handled.clear()
        go = drawn["body"][-1]["actions"][0]
        assert "another channel" in (await press(team, go, team.channel("Random"))).text
        await press(team, go["fallback"], team.channel("Random"))
        assert (await press(team, go)).text.startswith(words)
        assert [click.data for click in probe.handled] == [{"n": "1"}]


async def test_a_refusal_in_a_dialog_keeps_what_was_typed(team, probe):
    fields = text_input("text", "Wording", limit=99, value="old"), number_input("n", "Rule")
    probe.answer = Show(card(*fields, buttons(button("Save", "probe")), summary="Form"), "Propose")
    form = await press(team, opener("Open", "probe"))
    save = form.card["body"][-1]["actions"][0]
    assert (form.title, save["type"]) == ("Propose", "Action.Submit")

    for reason in ("Too long.", "Still too long."):
        probe.answer = Say(reason)
        again = await press(team, save, in_dialog=True, text="My long rule", n="207")
        check_card(again.card)
        assert again.text.startswith(reason)
        assert [item.get("value") for item in again.card["body"]] == [None, "My long rule", 207, None]

    too_long_to_show = await press(team, save, in_dialog=True, text="a" * 50_000)
    assert (too_long_to_show.kind, too_long_to_show.text) == ("toast", "Still too long.")

    probe.answer = Done("Saved.")
    assert (await press(team, save, in_dialog=True, text="Short")).kind == "toast"


async def test_a_refusal_in_a_dialog_keeps_a_choice_though_nothing_was_typed(team, probe):
    who = {"type": "Input.ChoiceSet", "id": "who", "choices": [{"title": "Ben", "value": "ben"}]}
    probe.answer = Show(card(who, buttons(button("Invite", "probe")), summary="Form"), "Invite")
    invite = (await press(team, opener("Open", "probe"))).card["body"][-1]["actions"][0]

    probe.answer = Say("Give a reason.")
    again = await press(team, invite, in_dialog=True, who="ben")

    assert (again.text.startswith("Give a reason."), again.card["body"][1]["value"]) == (True, "ben")


@pytest.mark.parametrize(
    ("error", "told"),
    [
        (StorageFailure("Your move was not saved."), "Your move was not saved."),
        (StoreError("disk /secret is full"), "I can't reach my storage"),
        (ValueError("secret"), "Something went wrong"),
    ],
)
async def test_a_failure_is_explained_to_whoever_asked(team, probe, error, told):
    probe.answer, team.expects_crashes = error, True
    for words in (await team.say("Ana", "probe"), (await press(team, button("Go", "probe"))).text):
        assert words.startswith(told)
        assert "secret" not in words


async def test_a_failure_on_talk_is_left_for_teams_to_retry_in_silence(team):
    async def fail(incoming):
        raise StorageFailure("The store is down.")

    team.app[ROUTER].listeners.append(fail)
    with pytest.raises(BotFailed, match="503"):
        await team.talk("Ana", "Lunch?")
    await team.settle()
    assert team.messages == []


async def test_an_answer_with_half_an_emoji_still_gets_through(team, probe):
    probe.answer = Say("No \ud83c here.")
    assert await team.say("Ana", "probe") == "No \ufffd here."
    assert (await press(team, button("Go", "probe"))).text == "No \ufffd here."


async def test_a_click_is_answered_while_the_store_hangs_and_the_move_goes_on(team, probe, monkeypatch):
    assert limits.CLICK_SECONDS < 5
    monkeypatch.setattr(limits, "CLICK_SECONDS", 0.05)
    store_answers, finished = asyncio.Event(), []

    async def hang():
        await store_answers.wait()
        finished.append(True)

    probe.answer = hang
    message = team.client.write(team.person("Ben"), team.general, "Stands for a card")
    answer = await team.client.press(team.person("Ana"), message, button("Go", "probe"), {})
    assert ("may not have been saved" in answer.text, finished) == (True, [])
    store_answers.set()
    await team.app[BACKGROUND].finish(10)
    assert finished == [True]


async def test_the_http_answer_does_not_wait_for_a_slow_reply(team, probe, monkeypatch):
    monkeypatch.setattr(limits, "REPLY_SECONDS", 0.01)
    teams_answers, send = asyncio.Event(), team.services.connector.send

    async def slow_send(*args):
        await teams_answers.wait()
        return await send(*args)

    monkeypatch.setattr(team.services.connector, "send", slow_send)
    probe.answer = Say("Hello.")
    await team.client.post(team.person("Ana"), team.general, "@Pickaxe probe")
    assert team.messages == []
    teams_answers.set()
    await team.app[BACKGROUND].finish(10)
    assert [message.text for message in team.messages] == ["Hello."]


async def test_an_install_is_heard_once_though_teams_tells_of_it_twice(team, probe):
    for _ in range(2):
        await team.install(channel="Side")
    assert [(type(i), i.place.channel) for i in probe.heard] == [(Installed, team.channel("Side").id)] * 2


async def test_people_who_leave_are_named_by_id(team, probe):
    await team.leave("Ben")
    await team.uninstall()
    assert [(type(i), i.people[0].id) for i in probe.heard] == [(Left, team.person("Ben").id)]


async def test_games_are_resumed_on_an_install_or_a_new_service_url_and_not_on_every_post(team, monkeypatch):
    seen = []

    async def note(place):
        seen.append(place.service_url)

    monkeypatch.setattr(team.services.runner, "seen", note)
    await team.talk("Ana", "one")
    await team.talk("Ana", "two", channel="Side")
    post = team.client.last_activity
    await team.install()
    old, new = post["serviceUrl"], post["serviceUrl"].rstrip("/")
    for _ in range(2):
        await team.client.send(post | {"serviceUrl": new})
    await team.settle()
    assert seen == [old, old, new]


async def test_one_note_says_that_a_team_is_heard_and_talk_writes_nothing_else(team, probe, monkeypatch):
    await team.say("Ana", "probe")
    assert not await has_heard(team.store, team.general.id)
    await team.talk("Ana", "Lunch?", channel="Side")
    assert await team.store.notes("heard") == {team.general.id: b"1"}

    await team.restart()
    writes = []

    async def write(*args):
        writes.append(args)

    monkeypatch.setattr(team.store.table, "write", write)
    await team.talk("Ben", "Noon.")
    assert (writes, await has_heard(team.store, team.general.id)) == ([], True)


async def test_local_mode_links_to_its_own_address_and_limits_no_one(team, probe):
    for _ in range(limits.MOVES_AT_ONCE + 20):
        await team.client.post(team.person("Ana"), team.general, "@Pickaxe probe")
    assert (len(probe.handled), team.services.public_url()) == (limits.MOVES_AT_ONCE + 20, team.url)
