"""Andy's Dice by its buttons, through the real route."""

from tests.support.andys import dealt, gather
from tests.support.controls import buttons_of, inputs_of

CUPS = {"Ana": [1, 2, 3, 4, 4], "Ben": [4, 5, 5, 6, 6], "Cy": [1, 1, 2, 2, 3]}


def titles(card):
    return [button["title"] for button in buttons_of(card)]


async def held(team):
    return [player["dice"] for player in (await team.export())["andys"]["players"]]


async def test_the_player_on_move_gets_the_lowest_raises_and_the_others_get_none(team):
    table = await dealt(team, CUPS)
    await team.click("Ana", "Bid", count=3, face="4s")
    mine = (await team.refresh("Ben", table)).card
    raises = ["Three 5s", "Three 6s", "Four 1s", "Four 2s", "Four 3s", "Four 4s"]
    assert titles(mine)[:7] == [*raises, "Call Andy!"]
    assert [field["value"] for field in inputs_of(mine).values()] == ["3", "5"]
    assert titles((await team.refresh("Cy", table)).card) == ["More…"]
    assert "Four 2s" in (await team.click("Ben", "Four 2s")).text


async def test_repeated_foreign_and_stale_clicks_change_nothing(team):
    table = await dealt(team, {"Ana": CUPS["Ana"], "Ben": CUPS["Ben"]})
    await team.click("Ana", "One 1")
    call = await team.button("Ben", "Call Andy!")
    assert (await team.press("Ana", *call)).text == "It is Ben's move."
    assert (await team.press("Zoe", *call)).text == "You are not at this table."
    await team.click("Ben", "One 2")
    await team.resend()
    await team.click("Ana", "Two 2s")
    updates = table.updates
    late = await team.press("Ben", *call)
    assert "The bidding has moved on" in late.text
    assert "Two 3s" in titles(late.card)
    assert (table.updates, await held(team)) == (updates, [5, 5])


async def test_a_recount_says_what_it_costs_before_it_counts(team):
    await dealt(team, CUPS)
    await team.click("Ana", "One 1")
    await team.click("Ben", "Call Andy!")
    assert "cost you 2 dice" in (await team.click("Cy", "Recount…")).text
    assert await held(team) == [5, 4, 5]
    confirm = await team.button("Cy", "Recount anyway")
    await team.press("Cy", *confirm)
    await team.press("Cy", *confirm)
    assert await held(team) == [5, 4, 3]


async def test_text_is_typed_in_a_dialog_that_outlasts_other_clicks_and_a_refusal(team):
    await team.say("Ana", "andy")
    await team.click("Ana", "Play Weighted Andy's Dice")
    await team.click("Ana", "Open the table", text="Lunch")
    table = team.find("To settle: Lunch")
    await team.click("Ana", "Propose a parameter")
    await team.click("Ben", "Join")
    await team.click("Ben", "Propose a parameter")
    await team.click("Ben", "Propose", text="Cheap")
    again = await team.click("Ana", "Propose", text="cheap")
    assert "already been proposed" in again.text
    assert inputs_of(again.card)["text"]["value"] == "cheap"
    await team.click("Ana", "Propose", text="Close by")
    await team.click("Ana", "Agree", on=table)
    assert "2 for, 0 against · in effect" in table.text
    assert not inputs_of(table.card)


async def test_a_challenge_and_a_tie_are_judged_by_buttons(team):
    table = await gather(team, "Ana", "Ben", "Cy", topic="Lunch")
    await team.click("Ana", "More…")
    await team.click("Ana", "Save house rules", ties="Settled by Judgment")
    await team.click("Ana", "Call for sitches")
    for who in CUPS:
        await team.say(who, f"sitch {who}'s")
    await team.click("Ben", "Challenge…")
    await team.click("Ben", "Challenge it", sitch="Cy's")
    assert table.mentions == ["Ana"]
    await team.click("Ana", "Allow it")
    assert "allowed by Judgment" in table.text
    team.dice.load(1, 4, 4)
    await team.click("Ana", "High roll")
    await team.click("Ana", "Cy first")
    assert "1. Cy\nrolled 4 · tie settled by Judgment" in table.text


async def test_each_seat_shows_its_roll_offs_as_dice_and_its_own_receipts(team):
    table = await gather(team, "Ana", "Ben")
    team.dice.load(6, 6, 1, 4)
    await team.click("Ana", "High roll")
    receipts = [roll["receipt"] for roll in (await team.export())["andys"]["rolls"]]
    assert f"1. Ben\nrolled 6, then 4\nreceipts {receipts[1]}, {receipts[3]}\n⚅⚃" in table.text


async def test_the_hosts_tools_are_offered_to_the_host_alone_and_work_for_nobody_else(team):
    table = await dealt(team, CUPS)
    assert "End the table for everyone" not in titles((await team.click("Ben", "More…")).card)
    await team.click("Ana", "More…")
    for title in ("Remove them", "Make them host", "End the table for everyone"):
        for who in ("Ben", "Zoe"):
            assert "Only the host" in (await team.press(who, *await team.button("Ana", title))).text
    assert "reminded them" in (await team.click("Ana", "Remove them", player="Cy")).text
    await team.say("Ana", "bid 1 1")
    await team.say("Ben", "bid 1 2")
    await team.wait(minutes=3)
    await team.click("Ana", "More…")
    await team.click("Ana", "Remove them", player="Cy")
    assert "Cy has left the table" in table.text
    await team.click("Ana", "More…")
    await team.click("Ana", "End the table for everyone")
    assert "closed" not in table.text
    await team.click("Ana", "Yes, end it")
    assert "closed with no winner" in table.text


async def test_playing_again_takes_one_click_and_retires_the_old_cards(team):
    old = await dealt(team, {"Ana": CUPS["Ana"], "Ben": CUPS["Ben"]})
    await team.click("Ana", "One 1")
    await team.click("Ben", "Call Andy!")
    await team.say("Ana", "andy end")
    again = await team.button("Ben", "Play again")
    await team.press("Ben", *again)
    assert "earlier table" in (await team.press("Ana", *again)).text
    assert "Ben and Ana" in team.find("Table 2").text
    assert (titles(old.card), "refresh" in old.card) == (["Record"], False)


async def test_a_reminder_mentions_the_absent_player_and_lets_the_host_remove_them(team):
    table = await dealt(team, CUPS)
    await team.click("Ana", "One 1")
    await team.restart()
    await team.wait(minutes=3)
    reminder = team.find("is waiting")
    assert (reminder.mentions, reminder.root) == (["Ben"], table.root)
    remove = await team.button("Ana", "Remove Ben")
    assert "Only the host" in (await team.press("Cy", *remove)).text
    await team.click("Ben", "One 2")
    assert "moved on" in (await team.press("Ana", *remove)).text
    assert not titles(reminder.card)
    await team.wait(minutes=3)
    await team.click("Ana", "Remove Cy")
    assert await held(team) == [5, 5, 0]


async def test_reminders_stop_and_the_abandoned_table_gives_way(team):
    table = await dealt(team, CUPS)
    for _ in range(6):
        await team.wait(hours=2)
    assert len(team.seen_by("Zoe")) == 4
    assert "last reminder" in team.messages[-1].text
    assert await team.say("Zoe", "andy new") == ""
    assert "closed with no winner" in table.text


async def test_a_buried_card_can_be_posted_again_and_play_moves_to_it(team):
    chat = team.group_chat()
    old = await dealt(team, CUPS, channel=chat)
    await team.say("Ben", "andy table", channel=chat)
    await team.click("Ana", "One 3")
    assert "moved further down" in old.text
    assert "One 3" in team.seen_by("Zoe")[-1].text


async def test_a_click_with_unreadable_data_is_explained(team):
    await dealt(team, CUPS)
    assert "whole number" in (await team.forge("Ana", "andy.bid", count="x", face=1)).text
    assert "whole number" in (await team.forge("Ana", "andy.call", table="")).text
    assert "no longer" in (await team.forge("Ana", "andy.form", about="nothing")).text
    assert "not at this table" in (await team.forge("Ana", "andy.remove")).text


async def test_a_stalled_table_is_taken_over_by_button_or_by_command(team):
    table = await dealt(team, CUPS)
    for _ in range(2):
        await team.wait(hours=1)
    await team.click("Ben", "Take over as host")
    assert "hosted by Ben" in table.text
    for _ in range(2):
        await team.wait(hours=1)
    await team.say("Cy", "andy take over")
    assert "hosted by Cy" in table.text


async def test_the_menu_explains_and_a_double_click_hands_over_leaves_or_reposts_once(team):
    await team.say("Ana", "andy help")
    await team.click("Ana", "Play Andy's Dice")
    for who in ("Ben", "Cy"):
        await team.click(who, "Join")
    for who, title, inputs in [
        ("Ana", "Make them host", {"player": "Cy"}),
        ("Ana", "Leave the table", {}),
        ("Ben", "Post the table again", {}),
    ]:
        await team.click(who, "More…")
        button = await team.button(who, title)
        for _ in range(2):
            await team.press(who, *button, **inputs)
    assert sum("moved further down" in message.text for message in team.messages) == 1
    assert "hosted by Cy" in team.messages[-1].text
    assert "Ben and Cy" in team.messages[-1].text
    await team.click("Zoe", "More…")
    assert "Meijerassed:" in (await team.click("Zoe", "How to play")).text


async def test_leaving_asks_first_in_mid_match(team):
    table = await dealt(team, CUPS)
    await team.click("Cy", "More…")
    assert "give up your 5 dice" in (await team.click("Cy", "Leave the table")).text
    assert await held(team) == [5, 5, 5]
    await team.click("Cy", "Yes, I leave")
    assert "Cy has left the table" in table.text


async def test_the_house_rules_form_undoes_no_later_change(team):
    await gather(team, "Ana", "Ben")
    await team.click("Ana", "More…")
    form = await team.button("Ana", "Save house rules")
    await team.say("Ana", "andy set ties judgment")
    await team.press("Ana", *form, raises="dice")
    assert (await team.export())["andys"]["house_rules"] == {"raises": "dice", "ties": "judgment"}
