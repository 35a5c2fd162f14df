"""Threads, the board, reminders and forms, where several proposals and motions are open."""

import json

import pytest

from engine.nomic.mechanics.limits import OPEN_PROPOSALS, PARTS_OF_A_PROPOSAL
from engine.nomic.model.state import MOST_PLAYERS
from engine.nomic.replay.parts import proposals as folds
from tests.support.controls import buttons_of
from tests.support.playing import PLAYERS, begin, game, open_vote, rule
from tests.support.record import fetched, record_address, written
from tests.support.sealed import verified


async def sides(team, channel=None):
    """Each proposal's ballots, by the voter's name."""
    nomic = await game(team, channel)
    names = {each["id"]: each["name"] for each in nomic["players"]}
    return {p["id"]: {names[b["player"]]: b["side"] for b in p["ballots"]} for p in nomic["proposals"]}


async def two_open(team):
    await begin(team, ruleset="open")
    await open_vote(team, "Ana"), await open_vote(team, "Ben", "propose Capes.")
    return team.find("Ballot · P1"), team.find("Ballot · P2")


async def enter(team, settings):
    await team.say("Ana", f"enter propose So.\nMechanics: settings: {{{settings}}}\nReason: We agreed.")


async def test_a_command_means_the_proposal_of_its_thread_or_else_asks(team):
    first, second = await two_open(team)
    assert first.root != second.root
    for command in ("vote yes", "yes", "abstain"):
        assert "Which one?" in await team.say("Cy", command)
    assert await sides(team) == {"P1": {}, "P2": {}}
    await team.say("Cy", "vote no", thread=second)
    await team.talk("Ben", "aye", thread=first)
    await team.say("Ana", "vote P2 yes", thread=first)
    assert await sides(team) == {"P1": {"Ben": "yes"}, "P2": {"Cy": "no", "Ana": "yes"}}


async def test_a_bare_vote_under_the_board_casts_nothing_and_its_sender_is_told(team):
    await two_open(team)
    answer = await team.talk("Cy", "yes", thread=team.find("Open proposals"))
    assert all(name in answer for name in ("P1", "P2"))
    assert await sides(team) == {"P1": {}, "P2": {}}


@pytest.mark.parametrize("forgotten", [False, True])
async def test_a_late_vote_in_a_closed_proposals_thread_lands_on_no_other(team, forgotten):
    first, _ = await two_open(team)
    await team.say("Ana", "close vote P1")
    for _ in range(folds.THREADS_REMEMBERED if forgotten else 1):
        await team.say("Ana", "motion Lunch?")
        await team.say("Ana", "withdraw")
    await team.restart()
    assert await team.say("Cy", "vote yes", thread=first)
    await team.talk("Cy", "yes", thread=first)
    assert await team.say("Ana", "void vote", thread=first)
    assert ((await sides(team))["P2"], (await game(team))["proposals"][1]["outcome"]) == ({}, "open")


async def test_nor_does_one_in_a_turns_thread_land_on_a_motion(team):
    await begin(team, ruleset="suber")
    await open_vote(team, "Ana")
    turn = team.find("Turn 1")
    await team.say("Ben", "motion Lunch?")
    await team.say("Ana", "close vote", thread=turn)
    for then in ("roll", "propose Capes."):
        assert await team.say("Cy", "vote yes", thread=turn)
        await team.talk("Cy", "yes", thread=turn)
        await team.say("Ana", then)
    assert await sides(team) == {"P1": {}, "P2": {}}


async def test_an_edit_is_told_in_its_proposals_thread_where_a_reply_votes_again(team):
    first, _ = await two_open(team)
    stale = await team.button("Cy", "Yes", on=first)
    await team.say("Ana", "edit Tall hats.")
    assert "edited" in (await team.press("Cy", *stale)).text
    await team.talk("Cy", "no", thread=team.find("please vote on the new wording"))
    assert await sides(team) == {"P1": {"Cy": "no"}, "P2": {}}


async def test_a_group_chat_has_no_threads_so_a_vote_names_its_proposal(team):
    chat = team.group_chat()
    for who, line in [
        ("Ana", "new game open"),
        ("Ana", "join"),
        ("Ben", "join"),
        ("Ana", "start"),
        ("Ana", "motion Tea?"),
        ("Ana", "motion Cake?"),
    ]:
        await team.say(who, line, channel=chat)
    assert "Which one?" in await team.talk("Ben", "yes", channel=chat)
    await team.talk("Ben", "P2 no", channel=chat)
    await team.talk("Ben", "yes", channel=chat)
    assert await sides(team, chat) == {"P1": {"Ben": "yes"}, "P2": {"Ben": "no"}}


async def test_one_board_is_updated_in_place_and_shows_each_viewer_what_awaits_them(team):
    await two_open(team)
    board, before = team.find("Open proposals (2)"), len(team.messages)
    await team.click("Cy", "Vote on P2…", on=board)
    await team.click("Cy", "No")
    assert len(team.messages) == before
    assert "awaits Ana and Ben · closes by Wed 9 Jan 09:00" in board.text
    own = await team.refresh("Cy", board)
    assert [b["title"] for b in buttons_of(own.card) if "Vote on" in b["title"]] == ["Vote on P1…"]
    assert [message for message in team.messages if "Open proposals (" in message.text] == [board]


async def test_one_reminder_covers_all_that_everyone_owes(team):
    await two_open(team)
    await team.say("Cy", "vote P1 yes")
    before = len(team.messages)
    await team.wait(hours=4)
    (reminder,) = team.messages[before:]
    assert "Ana and Ben, a reminder: the game is waiting for you to vote on P1 and P2." in reminder.text
    assert "Cy, a reminder: the game is waiting for you to vote on P2." in reminder.text


async def test_nobody_is_prompted_when_a_round_and_its_votes_end_together(team):
    await begin(team, ruleset="open")
    for who, line in (("Ben", "dispute Really?"), ("Ana", "judge Yes."), ("Ben", "overrule")):
        await team.say(who, line)
    await team.wait(days=8)
    assert "0 of 2" in team.find("P1 failed").text
    assert not [message for message in team.messages if "waiting for you" in message.text]


async def test_the_board_comes_and_goes_with_the_procedure(team):
    await begin(team, ruleset="suber")
    assert not [message for message in team.messages if "Open proposals" in message.text]
    await team.say("Ana", "enter template no-turns\nReason: We agreed.")
    board = team.find("Open proposals (0)")
    await open_vote(team, "Cy")
    await team.say("Ana", "enter template turns\nReason: We miss them.")
    assert "one at a time again" in board.text
    for voter in PLAYERS:
        await team.click(voter, "Yes", on=team.find("Ballot · P1"))
    assert (await rule(team, "302"))["text"] == "Hats are compulsory."


async def test_parts_motions_and_departures_by_clicks_alone(team):
    await begin(team, ruleset="open")
    await team.say("Ana", "enter template parts\nReason: We agreed.")
    await team.click("Ben", "Propose")
    await team.click("Ben", "Post as a draft", text="One.")
    for step, inputs in [
        ("Add a part…", {}), ("Add it", {"text": "Two."}),
        ("Add a part…", {}), ("Repeal a rule", {}), ("Add it", {"rule": "2"}),
        ("Edit…", {}), ("Next", {"part": "2"}), ("Save", {"text": "Second."}),
        ("Drop a part…", {}), ("Drop it", {"part": "1"}), ("Open the vote", {}), ("Yes", {}),
    ]:  # fmt: skip
        await team.click("Ben", step, **inputs)
    for step, inputs in [
        ("More…", {}), ("Close or void a vote…", {}), ("Do it", {"proposal": "P1", "how": "close"}),
        ("More…", {}), ("Enter a change…", {}), ("Repeal a rule", {}),
        ("Enter it", {"rule": "1", "reason": "So."}),
        ("More…", {}), ("Put a motion…", {}),
        ("Put it to a vote", {"kind": "election", "text": "Mayor"}), ("Cy", {}),
    ]:  # fmt: skip
        await team.click("Ana", step, **inputs)
    nomic = await game(team)
    assert [each["number"] for each in nomic["rules"] if not each["in_force"]] == ["1", "2"]
    assert (nomic["rules"][-1]["text"], nomic["proposals"][1]["ballots"][0]["choice"]) == (
        "Second.",
        team.person("Cy").id,
    )


async def test_a_secret_election_shows_nobodys_choice_until_it_closes(team):
    async def all_that_others_see():
        export = await team.export()
        _, page = await fetched(team, await record_address(team))
        cards = [(await team.refresh("Ben", ballot)).text, ballot.text, await team.say("Ben", "log all")]
        return (
            json.dumps(export),
            page,
            written(export, "md").decode(),
            written(export, "csv").decode(),
            *cards,
        )

    team.dice = None
    await begin(team, *PLAYERS, "Zed", ruleset="open")
    await enter(team, "secret_ballots: true")
    await team.say("Ana", "election Mayor")
    ballot, zed = team.find("Motion · P1"), team.person("Zed").id
    before = await all_that_others_see()
    await team.click("Ana", "Zed", on=ballot)
    assert "Zed" not in await team.slash("Cy", "vote Zed")
    after = await all_that_others_see()
    assert [text.count(zed) for text in after] == [text.count(zed) for text in before]
    assert not any("for Zed" in text or "Zed 2" in text for text in after)
    assert "You voted for Zed" in (await team.refresh("Ana", ballot)).text
    assert verified(await team.export()).exit_code == 0
    await team.say("Ana", "close vote")
    assert "P1 elects Zed (Zed 2)" in ballot.text
    assert verified(await team.export()).exit_code == 0


async def test_every_card_fits_with_a_full_roster_and_as_many_open_as_can_be(team, renderer):
    names = [f"Player {n:02} Featherstonehaugh-Cholmondeley of Accounts Payable" for n in range(MOST_PLAYERS)]
    scribe, long = names[0], "🎲 “word” " * 100
    await begin(team, *names, ruleset="open")
    limits = f"open_proposals: none, proposal_parts: {PARTS_OF_A_PROPOSAL}"
    await team.say(scribe, f"enter amend 4 So.\nMechanics: settings: {{{limits}}}\nReason: So.")
    await team.say(scribe, f"propose {long}")
    daily = "triggers: [{when: daily, for: true, add: {points: 1}}]"
    for _ in range(PARTS_OF_A_PROPOSAL - 1):
        await team.say(
            scribe,
            f"also propose {long[:800]}\nMechanics: {daily}",
        )
    await team.say(scribe, "open vote")
    await team.say(scribe, f"election {'Mayor' * 6}")
    for n in range(2, OPEN_PROPOSALS):
        await team.say(names[n % 30], f"amend 2 {long}" if n % 2 else f"motion {long}")
        await team.say(names[(n * 7) % 30], f"open vote P{n + 1}" if n % 2 else f"vote P{n + 1} yes")
    assert f"at most {OPEN_PROPOSALS}" in await team.say(names[1], "propose One more.")
    for voter, choice in zip(names[1:], names, strict=False):
        await team.say(voter, "vote P1 yes")
        await team.say(voter, f"vote P2 @{choice}")
    await team.wait(hours=4)
    board = team.find(f"Open proposals ({OPEN_PROPOSALS})")
    assert all(f"P{n}: " in board.text for n in range(1, OPEN_PROPOSALS + 1))
    await team.refresh(scribe, board)
    for command in ("status", "proposals", "proposal P1", "vote yes", "log"):
        assert await team.say(scribe, command)
    await team.say(scribe, "status")
    await team.click(scribe, "Close or void a vote…")
    await team.say(scribe, "vote P1 yes")
    await team.wait(hours=48)
    assert team.find("a reminder") and team.find(f"P1 makes {PARTS_OF_A_PROPOSAL} changes")
    await renderer.check(*{card["fallbackText"][:14]: card for card in team.cards}.values())


async def test_a_move_on_a_draft_is_answered_unless_it_is_typed_under_that_draft(team):
    await begin(team, ruleset="open")
    await team.say("Ana", "propose Hats.")
    assert await team.say("Ana", "edit P1 Capes.") == "P1 is edited."
    assert await team.say("Ana", "edit Cloaks.", thread=team.find("Capes.")) == ""
    assert await team.say("Ana", "open vote P1 in 2 hours") == "The vote on P1 opens by itself later."
    assert await team.say("Ana", "withdraw P1") == "P1 is withdrawn."
