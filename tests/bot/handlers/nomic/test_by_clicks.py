"""Every move by its button, with nothing typed to the bot."""

import pytest

from tests.support.playing import PLAYERS, adopt, begin, game, open_vote, player, rule


async def carry(team):
    for name in PLAYERS:
        await team.click(name, "Yes")
    await team.click("Ana", "Declare")


async def use(team, who, menu_item, submit, **inputs):
    await team.click(who, "More…")
    await team.click(who, menu_item)
    return await team.click(who, submit, **inputs)


async def test_a_group_gets_from_an_empty_channel_to_a_winner(team):
    await team.install()
    await team.click("Ana", "New game")
    for name in PLAYERS:
        await team.click(name, "Join")
    await team.click("Ana", "Name the Scribe")
    await team.click("Ana", "Name them", person="Jacob")
    await team.click("Ana", "Bind Scott Dendy")
    await team.click("Ana", "Bind", person="Scott Dendy")
    await team.click("Ana", "Settings")
    await team.click("Ana", "Save", reading_count="heads", zone="phoenix")
    assert "Heads: every voter counts as one" in team.find("A new Nomic").text
    assert "America/Phoenix" in team.find("A new Nomic").text
    await team.click("Ana", "Start")

    await team.click("Ana", "Propose")
    await team.click("Ana", "Amend a rule")
    await team.click("Ana", "Next", rule="207")
    await team.click(
        "Ana", "Open the vote", text="20 wins.", fate="replace", mechanics="settings: {win_points: 20}"
    )
    ballot = team.find("Amend rule 207")
    assert "A player who reaches 100 (positive) points wins." in ballot.text and "20 wins." in ballot.text
    await carry(team)
    assert "on behalf of Jacob, the Scribe" in team.find("Rule 207 is amended, and is now 207a").text
    team.dice.load(1, 1)
    await team.click("Ana", "Dunk the Runk")

    over = await game(team)
    assert (over["phase"], over["winners"], over["dendy"]) == (
        "over",
        [team.person("Ana").id],
        team.person("Scott Dendy").id,
    )
    assert team.find("Ana wins!")
    await team.click("Ben", "New game")
    assert (await game(team))["admin"] == team.person("Ben").id


async def test_a_turn_is_one_thread_whose_cards_are_updated_in_place(team):
    await begin(team)
    turn = team.find("Turn 1")
    await team.click("Ana", "Propose")
    await team.click("Ana", "Open the vote", text="Hats.")
    await carry(team)
    await team.click("Ana", "Roll")
    thread = [message for message in team.messages if message.root == turn.root]
    assert [message.card["fallbackText"] for message in thread] == [
        "Turn 1: Ana",
        "P1: New mutable rule 217",
        "Rule update: Rule 217 is enacted",
        "Ana's roll",
    ]
    assert team.messages[-1] is team.find("Turn 2") and team.messages[-1].root != turn.root


async def test_whoever_must_act_is_mentioned_in_a_new_message(team):
    def newest_mentions():
        return [entity["mentioned"]["name"] for entity in team.messages[-1].card["msteams"]["entities"]]

    await begin(team, "Ben", "Ana", "Cy")
    assert newest_mentions() == ["Ana"]
    await open_vote(team, "Ana")
    assert newest_mentions() == ["Ana", "Ben", "Cy"]
    await team.click("Ben", "Yes")
    assert newest_mentions() == ["Ana", "Cy"]
    await team.click("Ana", "Yes")
    await team.click("Cy", "Abstain")
    assert newest_mentions() == ["Ben"]
    await team.click("Ben", "Declare")
    assert newest_mentions() == ["Ana"]


async def test_a_draft_is_edited_given_a_grace_period_and_opens_by_itself(team):
    await begin(team)
    await team.click("Ana", "Propose")
    await team.click("Ana", "Post as a draft", text="First thoughts.")
    await team.click("Ana", "Withdraw")
    await team.click("Ana", "Propose")
    await team.click("Ana", "Post as a draft", text="Hats.", mutability="immutable")
    await team.click("Ana", "Edit…")
    await team.click("Ana", "Save", text="Tall hats.")
    await team.click("Ana", "Open it later…")
    await team.click("Ana", "Set the time", after="1 hour")
    await team.wait(minutes=59)
    assert (await game(team))["phase"] == "debating"
    await team.wait(minutes=1)
    await carry(team)
    assert (await rule(team, "114"))["text"] == "Tall hats."
    assert [proposal["outcome"] for proposal in (await game(team))["proposals"]] == ["withdrawn", "adopted"]


async def test_repealing_reinstating_and_transmuting(team):
    await begin(team)
    for who, kind, number in zip(
        PLAYERS, ("Repeal", "Reinstate", "Transmute"), ("215", "215", "215a"), strict=True
    ):
        await team.click(who, "Propose")
        await team.click(who, f"{kind} a rule")
        await team.click(who, "Open the vote", rule=number)
        await carry(team)
        await team.click(who, "Roll")
    assert (await rule(team, "114"))["mutable"] is False
    await team.click("Cy", "Rules")
    history = (await team.click("Cy", "Show that rule", rule="114")).text
    assert all(
        step in history for step in ("is repealed", "is reinstated, as 215a", "is now immutable, as 114")
    )


async def test_amending_rule_200_names_the_scribe(team):
    await begin(team)
    await team.click("Ana", "Propose")
    await team.click("Ana", "Amend a rule")
    await team.click("Ana", "Next", rule="200")
    await team.click("Ana", "Open the vote", text="The Scribe is Cy.", person="Cy")
    assert "Cy would be the Scribe." in team.find("Amend rule 200").text
    await carry(team)
    assert (await game(team))["scribe"] == team.person("Cy").id


@pytest.mark.parametrize(
    ("inputs", "shown"),
    [
        ({}, "The wording says 30 where the mechanics say 100"),
        ({"mechanics": "settings: {win_points: 30}"}, "Replaces the mechanics"),
        ({"fate": "drop"}, "Drops the mechanics"),
    ],
)
async def test_an_amendment_says_what_becomes_of_the_mechanics(team, inputs, shown):
    await begin(team)
    await team.click("Ana", "Propose")
    await team.click("Ana", "Amend a rule")
    await team.click("Ana", "Next", rule="207")
    await team.click("Ana", "Open the vote", text="30 wins.", **inputs)
    assert shown in team.find("Amend rule 207").text


async def test_rewording_rule_200_keeps_the_scribe_unless_another_is_chosen(team):
    await begin(team, before_start=["scribe @Jacob"])
    await team.click("Ana", "Propose")
    await team.click("Ana", "Amend a rule")
    await team.click("Ana", "Next", rule="200")
    await team.click("Ana", "Open the vote", text="The Scribe is Jacob, and he gets a hat.")
    await carry(team)
    assert (await game(team))["scribe"] == team.person("Jacob").id


async def test_no_picker_starts_on_something_that_could_be_committed_by_accident(team):
    await begin(team)
    await team.click("Ana", "Propose")
    await team.click("Ana", "Repeal a rule")
    assert "number is missing" in (await team.click("Ana", "Open the vote")).text
    team.close_dialog("Ana")
    assert "Choose who" in (await use(team, "Ana", "Mark away or back…", "Mark")).text
    assert (await game(team))["phase"] == "proposing"


async def test_those_awaited_are_called_again_after_a_ruling(team):
    await begin(team)
    await open_vote(team, "Ana")
    await team.say("Ana", "vote yes")
    await team.say("Ben", "dispute Is this legal?")
    ballot = team.find("Hats are").text
    assert "Voting is paused for a dispute." in ballot and "awaited" not in ballot
    await team.say("Cy", "judge It is.")
    assert "play goes on, and the game is waiting for you to vote on P1." in team.messages[-1].text
    assert [entity["mentioned"]["name"] for entity in team.messages[-1].card["msteams"]["entities"]] == [
        "Ben",
        "Cy",
    ]


async def test_a_ballot_says_which_rule_would_govern(team):
    await begin(team)
    await open_vote(team, "Ana", "amend 206 One vote each, really.")
    assert "this would override rule 211" in team.find("Amend rule 206").text
    for name in PLAYERS:
        await team.click(name, "No")
    await team.click("Ana", "Roll")
    await open_vote(team, "Ben", "repeal 211")
    assert "rule 206 would govern again" in team.find("Repeal rule 211").text


async def test_splitting_a_pool_buying_votes_and_building_a_farm(team):
    await begin(team, pools=(1, 6, 1))
    await use(team, "Ana", "Adjust a value…", "Adjust", player="Ben", amount="+3", reason="a good joke")
    assert "Adjusted by Ana, as Scribe: a good joke" in team.messages[-1].text
    await open_vote(team, "Ana")
    await team.click("Ben", "Split or buy votes…")
    await team.click("Ben", "Cast my ballot", side="no", votes=1, buy=4)
    assert "5 votes = 1 of 6 rolled (211) + 4 bought (213)" in team.find("Hats are").text
    await team.click("Ben", "Build a farm")
    ben = await player(team, "Ben")
    assert (ben["points"], ben["votes"], ben["counters"]["farms"]) == (-1, 0, 1)


async def test_inviting_and_joining(team):
    await begin(team)
    await team.click("Ana", "Invite someone")
    await team.click("Ana", "Call the vote", person="Dee", reason="She argues well.")
    for name in PLAYERS:
        await team.click(name, "Yes, invite")
    assert (await team.click("Zoe", "Accept")).text == "That button is for someone else."
    await team.click("Dee", "Accept")
    assert (await player(team, "Dee"))["status"] == "active"


async def test_a_dispute_ends_in_a_win_under_210(team):
    await begin(team)
    await use(team, "Ben", "Raise a dispute…", "Call the Judge", text="Ana cannot move.")
    assert (await team.click("Ben", "Give a ruling…")).text == "Rule 209: the Judge of this dispute is Cy."
    await team.click("Cy", "Give a ruling…")
    await team.click("Cy", "Rule", text="She cannot.", stuck=team.person("Ana").id)
    await team.click("Ana", "Confirm the win")
    assert (await game(team))["winners"] == [team.person("Ana").id]


async def test_absence_forfeit_and_readmission(team):
    await begin(team)
    await use(team, "Ana", "Mark away or back…", "Mark", player="Ben is away")
    assert (await player(team, "Ben"))["status"] == "away"
    await team.click("Ben", "More…")
    await team.click("Ben", "I am back")
    await use(team, "Cy", "Forfeit…", "Yes, I forfeit")
    assert (await player(team, "Cy"))["status"] == "forfeited"
    await adopt(team, "Ana", "propose Cy may return.", voters=("Ana", "Ben"))
    await use(team, "Ana", "Admit a player…", "Admit", person="Cy", rule="217")
    assert [each["status"] for each in (await game(team))["players"]] == ["active"] * 3 + ["inactive"]


async def test_the_officers_other_forms(team):
    await begin(team)
    await team.click("Ana", "More…")
    await team.click("Ana", "Correct a rule…")
    await team.click("Ana", "Next", rule="101")
    await team.click("Ana", "Correct", text="The rules bind all.", reason="a slip")
    assert "a slip" in team.find("The wording of rule 101 is corrected").text
    await team.click("Ana", "More…")
    await team.click("Ana", "Attach mechanics…")
    await team.click("Ana", "Next", rule="203")
    await team.click("Ana", "Attach", mechanics="counters: {gold: 2}")
    assert (await player(team, "Cy"))["counters"]["gold"] == 2
    await use(team, "Ana", "Name an officer…", "Name them", office="deputy", person="Cy")
    await use(team, "Cy", "Bind a seat…", "Bind", person="Scott Dendy")
    await use(team, "Cy", "Record a missed post…", "Record it", player="Scott Dendy")
    assert (await player(team, "Scott Dendy"))["status"] == "active"
    await use(team, "Ana", "End the game…", "Yes, end it")
    assert team.find("The game is over, with no winner.")


async def test_a_nickname_and_a_casual_roll(team):
    await begin(team)
    await use(team, "Ben", "Nickname…", "Save", text="Big B")
    team.dice.load(3, 4)
    await use(team, "Ben", "Roll some dice…", "Roll", text="#2d6 #for luck")
    assert "Big B rolled 2d6: 3 + 4 = 7" in team.messages[-1].text


async def test_each_player_sees_their_own_moves_on_refresh(team):
    await begin(team, pools=(2, 6, 3))
    turn = team.find("Turn 1")
    ana, ben = [(await team.refresh(name, turn)).text for name in ("Ana", "Ben")]
    assert "You have 2 votes left" in ana and "You have 6 votes left" in ben
    await open_vote(team, "Ana")
    await team.click("Ben", "No")
    assert "You voted no." in (await team.refresh("Ben", team.find("Hats are"))).text
