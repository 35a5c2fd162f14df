import re
from pathlib import Path

import pytest

from bot.app import ROUTER
from bot.chat.messages import Done, Edited, Installed, Left, Said, Say, Show
from bot.demo.answers import BotFailed, dialog_answer, execute_answer
from bot.demo.limits import ADAPTIVE_CARD, Rejected
from cards.elements import button, buttons, card, choice_input, notice, number_input, opener, text


@pytest.fixture
def heard(team):
    """All that reaches the bot, other than clicks."""
    log = []

    async def listen(incoming):
        log.append(incoming)

    team.app[ROUTER].listeners.append(listen)
    return log


@pytest.fixture
async def form(team):
    """Posts a card with each kind of button. Its Send answers with what arrived."""
    inputs = [
        number_input("votes", "Votes", value=4),
        choice_input("side", "Side", {"y": "For", "n": "Against"}),
    ]
    send = button("Send it", "test.send", turn=2)

    async def show(said, rest):
        actions = buttons(opener("Open", "test.open"), button("Peek", "test.peek"))
        return Show(card(text("Shared"), actions, summary="Shared"))

    async def private(click):
        return Show(card(text(f"For {click.sender.name}"), inputs, buttons(send), summary="Form"), "Form")

    async def echo(click):
        return Done(" ".join([click.via, *(click.data[name] for name in ("turn", "votes", "side"))]))

    router = team.app[ROUTER]
    router.typed["form"] = show
    router.clicks |= {"test.open": private, "test.peek": private, "test.send": echo}
    await team.say("Ana", "form")
    return team.last_reply


async def test_a_post_reaches_the_bot_as_it_was_typed(team, heard):
    wording = "a < b &amp; <at>Ben</at> 🎲\n  indented, for ben@Example.org"
    await team.say("Ana", wording)
    assert (heard[0].text, heard[0].addressed, heard[0].mentions) == (wording, True, ())


async def test_a_name_with_a_space_is_sent_as_two_mentions_of_one_person(team):
    await team.talk("Ana", "hello @Scott Dendy")
    activity = team.client.last_activity
    assert activity["text"] == "hello <at>Scott</at>&nbsp;<at>Dendy</at>"
    assert [e["mentioned"]["id"] for e in activity["entities"][:2]] == [
        team.person("Scott Dendy").chat_id
    ] * 2


async def test_unmentioned_posts_arrive_only_where_teams_would_send_them(team, heard):
    await team.talk("Ana", "channel")
    await team.talk("Ana", "group", channel=team.group_chat())
    await team.talk("Ana", "personal", channel=team.personal_chat("Ana"))
    team.client.hears_everything = False
    await team.talk("Ana", "no consent")
    await team.talk("Ana", "no consent", channel=team.group_chat())
    assert [said.text for said in heard] == ["channel", "group", "personal"]


async def test_installs_edits_deletions_and_departures_reach_the_bot(team, heard):
    await team.install()
    await team.talk("Ben", "first")
    await team.edit(team.last_post, "second")
    await team.delete(team.last_post)
    await team.leave("Ben")
    assert [type(incoming) for incoming in heard] == [Installed, Said, Edited, Edited, Left]
    assert len({incoming.id for incoming in heard}) == 5


async def test_a_reply_is_told_apart_from_the_rest_of_its_thread(team):
    async def echo(said, rest):
        return Say(rest)

    team.app[ROUTER].typed["echo"] = echo
    assert await team.say("Ana", "echo one") == "one"
    assert await team.say("Ben", "echo two", thread=team.last_reply) == "two"
    assert await team.talk("Cy", "three", thread=team.last_reply) == ""


async def test_a_dialog_sends_its_inputs_as_text(team, form):
    assert (await team.click("Ben", "Open")).title == "Form"
    assert (await team.click("Ben", "Send", side="Against")).text == "dialog 2 4 n"


async def test_a_private_view_is_one_persons_until_its_message_changes(team, form):
    assert "For Ben" in (await team.click("Ben", "Peek")).text
    assert (await team.click("Ben", "Send it", votes=1)).text == "execute 2 1 y"
    with pytest.raises(AssertionError, match="Cy sees no button"):
        await team.click("Cy", "Send it")
    team.workspace.change(form)
    with pytest.raises(AssertionError, match="Ben sees no button"):
        await team.click("Ben", "Send it")


async def test_the_team_fails_a_test_whose_bot_draws_a_faulty_card(team):
    async def faulty(said, rest):
        return Show(card(text("Hi", wieght="Bolder"), summary="Hi"))

    team.app[ROUTER].typed["faulty"] = faulty
    with pytest.raises(AssertionError, match="wieght"):
        await team.say("Ana", "faulty")


async def test_the_team_fails_a_test_whose_bot_crashes(team):
    async def crash(said, rest):
        raise KeyError(rest)

    team.app[ROUTER].typed["crash"] = crash
    with pytest.raises(AssertionError, match="crashed"):
        await team.say("Ana", "crash")


async def test_the_example_in_the_docs_passes(team):
    page = (Path(__file__).parents[3] / "docs/demo.md").read_text(encoding="utf-8")
    defined = {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {}, defined)
    [example] = defined.values()
    await example(team)
    assert (await team.export())["nomic"]["turn"] == 1


async def test_a_game_outlives_a_restart(team_on_each_store):
    team = team_on_each_store
    await team.say("Ana", "andy new")
    await team.restart()
    await team.say("Ben", "andy join")
    assert [player["name"] for player in (await team.export())["andys"]["players"]] == ["Ana", "Ben"]


@pytest.mark.parametrize(
    "body",
    [
        {"statusCode": 200, "type": "application/vnd.microsoft.adaptive.card", "value": notice("Hi")},
        {"status": 200, "type": ADAPTIVE_CARD, "value": notice("Hi")},
        {"statusCode": 200, "type": ADAPTIVE_CARD, "value": {"content": notice("Hi")}},
        {"statusCode": 200, "type": ADAPTIVE_CARD, "value": notice("Hi" * 25_000)},
        None,
    ],
)
def test_an_answer_that_teams_would_not_show_is_rejected(body):
    with pytest.raises(Rejected):
        execute_answer(body)


def test_an_error_answer_is_the_bots_failure():
    with pytest.raises(BotFailed, match="Broken"):
        execute_answer(
            {"statusCode": 500, "type": "application/vnd.microsoft.error", "value": {"message": "Broken"}}
        )


def test_a_dialogs_card_must_be_an_attachment():
    with pytest.raises(Rejected):
        dialog_answer({"task": {"type": "continue", "value": {"card": notice("Hi")}}})
