"""Each way of asking for dice gives the asker's own, in private, and nothing else."""

import json
import logging

from bot.handlers.andys import ANDYS
from tests.support.andys import dealt
from tests.support.controls import buttons_of
from tests.support.screens import Surface

CUPS = {"Ana": [1, 1, 1, 2, 2], "Ben": [3, 3, 3, 4, 4], "Cy": [5, 5, 5, 6, 6]}


def cups_in(thing):
    """Whose cups can be found in it, drawn, spelt or listed."""
    text = json.dumps(thing, ensure_ascii=False)
    return [
        who
        for who, cup in CUPS.items()
        if ", ".join(map(str, cup)) in text or "⚀⚁⚂⚃⚄⚅"[cup[0] - 1] * 3 in text
    ]


async def test_a_refresh_shows_only_the_senders_cup_and_changes_nothing(team):
    table = await dealt(team, CUPS)
    updates = table.updates
    assert table.card["refresh"]["userIds"] == [team.person(who).chat_id for who in CUPS]
    for who in [*CUPS, *CUPS]:
        assert cups_in((await team.refresh(who, table)).card) == [who]
        assert cups_in((await team.click(who, "Show my dice")).card) == [who]
    ana = team.person("Ana").id
    watcher = await team.forge("Zoe", "andy.look", table=1, player=ana, viewer=ana)
    assert (cups_in(watcher.card), "You are watching" in watcher.text) == ([], True)
    assert table.updates == updates


async def test_an_old_clients_submit_is_never_answered_with_dice(team):
    table = await dealt(team, CUPS)
    for title in ("Show my dice", "More…", "One 3"):
        _, button = await team.button("Ana", title, on=table)
        await team.press("Ana", Surface(table, {}), button["fallback"])
    await team.say("Ben", "andy")
    for button in buttons_of(table.card):
        if "fallback" in button and button["title"] != "Reveal my last cup":
            await team.press("Ana", Surface(table, {}), button["fallback"])
    advice = team.find("Your dice are secret").text
    assert ("personal chat" in advice, "Show my dice" in advice) == (True, False)
    assert not any("Only you can see" in message.text for message in team.messages)
    assert "Ana" not in cups_in([message.card for message in team.messages])


async def test_a_personal_chat_shows_the_askers_cup_at_each_table(team):
    chat = team.personal_chat("Ben")
    assert "don't hold a cup" in await team.say("Ben", "my dice", channel=chat)
    await dealt(team, CUPS)
    await dealt(team, {"Zoe": CUPS["Ana"], "Ben": [2, 3, 4, 5, 6]}, channel="Random")
    await team.restart()
    answer = await team.say("Ben", "show my dice", channel=chat)
    assert (cups_in(answer), "2, 3, 4, 5, 6" in answer) == (["Ben"], True)
    await team.say("Ana", "bid 2 2")
    assert "two 2s. It is your move" in (await team.click("Ben", "Look again")).text


async def test_asking_in_a_channel_or_group_chat_shows_no_dice(team):
    for where in (None, team.group_chat()):
        table = await dealt(team, CUPS, channel=where)
        assert "Your dice are secret" in await team.say("Ana", "my dice", channel=where)
        assert "Your dice are secret" in (await team.forge("Ana", "andy.cups", on=table)).text


async def test_a_hidden_cup_is_nowhere_until_its_owner_reveals_it(team, caplog):
    caplog.set_level(logging.DEBUG)
    table = await dealt(team, CUPS)
    keys = [cup.key for cup in (await team.runtime.runner.state(ANDYS, team.general.id)).table.cups.values()]
    team.dice.load_cups([1, 2, 3, 4, 5], [1, 2, 3, 4], [2, 3, 4, 5, 6])
    await team.say("Ana", "bid 2 3")
    await team.say("Ben", "andy")

    async def public():
        return json.dumps([[m.card for m in team.messages], await team.export(), caplog.text])

    assert cups_in(await public()) == ["Ben"]
    own = await team.refresh("Cy", table)
    assert (cups_in(own.card), "6, 6 · not revealed" in own.text) == (["Ben", "Cy"], True)
    await team.click("Cy", "Reveal my last cup")
    await team.say("Ana", "andy end")
    everything = await public()
    assert cups_in(everything) == ["Ben", "Cy"]
    assert [key in everything for key in keys] == [False, True, True]
