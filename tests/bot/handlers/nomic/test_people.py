"""No role or seat strands a game or a person, and the way that a refusal names does work."""

import pytest

from tests.support.playing import adopt, begin, game, open_vote, player
from tests.support.running_game import RULES

SCOTT = "Scott Dendy"


async def roster(team):
    return sorted((each["name"], each["status"]) for each in (await game(team))["players"])


async def lobby(team, *names):
    await team.say("Ana", "new game")
    for name in ("Ana", "Ben", *names):
        await team.say(name, "join")


async def invite(team, by, name, voters=("Ana", "Ben", "Cy")):
    assert await team.say(by, f"invite @{name} They would enjoy it.") == ""
    for voter in voters:
        await team.say(voter, "invite yes")


@pytest.mark.parametrize("starts_first", [False, True])
async def test_the_admin_is_asked_whether_a_newcomer_is_the_one_whose_seat_is_held(team, starts_first):
    await lobby(team, SCOTT)
    question = team.find("Is Scott Dendy, who has joined, the Scott Dendy whose seat is held?")
    if starts_first:
        assert await team.say("Ana", "start") == ""
    assert "Only the Admin" in (await team.click("Ben", "Yes, it is their seat")).text
    await team.click("Ana", "Yes, it is their seat")
    assert "is closed" in question.text
    await team.say("Ana", "start")
    assert await roster(team) == [("Ana", "active"), ("Ben", "active"), (SCOTT, "inactive")]
    await team.talk(SCOTT, "Hello")
    assert (await player(team, SCOTT))["status"] == "active"
    team.find("The bank is closed")


async def test_an_unanswered_question_of_a_seat_closes_at_the_first_vote(team):
    await lobby(team, SCOTT)
    question = team.find("whose seat is held?")
    await team.say("Ana", "start")
    await open_vote(team, "Ana")
    assert "is closed" in question.text
    assert "already on the roster" in await team.say("Ana", f"dendy @{SCOTT}")


async def test_a_namesake_plays_beside_the_seat(team):
    await lobby(team, SCOTT)
    await team.click("Ana", "No, someone else")
    assert await team.say("Ana", "start") == ""
    assert (await roster(team))[2:] == [(SCOTT, "inactive"), (f"{SCOTT} (2)", "active")]


@pytest.mark.parametrize("bound", [True, False])
async def test_dendy_can_be_invited_once_his_rule_is_repealed(team, bound):
    team.person(SCOTT)
    await begin(team, before_start=[f"dendy @{SCOTT}"] * bound)
    await team.say("Ana", "adjust dendy +40 The bank so far")
    await adopt(team, "Ana", "repeal 214")
    await team.say("Ana", "roll")
    assert "“invite @Name WHY”" in await team.say(SCOTT, "join")
    await invite(team, "Ben", SCOTT)
    await team.click(SCOTT, "Accept")
    assert (await roster(team))[3:] == [(SCOTT, "active")]
    assert (await player(team, SCOTT))["points"] == 0
    team.find("Scott Dendy has joined")


async def test_an_admin_who_forfeits_passes_the_role_on(team):
    await begin(team)
    await team.say("Ana", "forfeit confirm")
    team.find("Ben is now the Admin, named since Ana forfeited")
    await adopt(team, "Ben", "propose Hats.", voters=("Ben", "Cy"))
    assert (await game(team))["phase"] == "rolling"
    assert "“deputy @Name”" in await team.say("Ben", "adjust @Cy +1 luck")
    await team.say("Ben", "deputy @Ben")
    await team.say("Ben", "adjust @Cy +1 luck")
    assert (await player(team, "Cy"))["points"] == 1


async def test_a_second_invitation_has_a_card_of_its_own(team):
    await begin(team)
    await invite(team, "Ana", "Dee")
    first = team.find("the players invite you")
    await team.click("Dee", "Decline")
    await adopt(team, "Ana", "propose Hats.")
    await team.say("Ana", "roll")
    await invite(team, "Ben", "Dee")
    second = team.find("the players invite you")
    assert second.conversation == team.find("Turn 2").conversation != first.conversation
    await team.click("Dee", "Accept")
    assert "declined" in first.text and "has joined" in second.text


async def test_a_player_marked_away_is_told_and_can_return_by_a_button(team):
    await begin(team)
    await open_vote(team, "Ana")
    await team.say("Ana", "away @Cy")
    told = team.find("Cy is now away")
    assert [each["mentioned"]["name"] for each in told.card["msteams"]["entities"]] == ["Cy"]
    ballot = team.find("your vote is awaited")
    own = (await team.refresh("Cy", ballot)).text
    assert "You are marked away" in own and "You have" not in own
    for card in (ballot, told):
        await team.click("Cy", "I am back", on=card)
        assert (await player(team, "Cy"))["status"] == "active"
        await team.say("Ana", "away @Cy")


async def test_the_way_into_an_imported_game_works(team):
    await lobby(team, "Cy")
    for command in (f"import rules {RULES}", "import confirm", "start"):
        await team.say("Ana", command)
    assert "“fallback invitations true”" in await team.say("Dee", "join")
    assert "“fallback invitations true”" in await team.say("Ana", "invite @Dee Why not")
    await team.say("Ana", "fallback invitations true")
    assert "“invite @Name WHY”" in await team.say("Dee", "join")
    await invite(team, "Ana", "Dee")
    assert "“accept”" in await team.say("Dee", "dispute Am I in?")
    await team.say("Dee", "accept")
    assert (await player(team, "Dee"))["status"] == "active"


async def test_the_way_in_after_invitations_are_repealed_works(team):
    await begin(team)
    await adopt(team, "Ana", "repeal 212")
    await team.say("Ana", "roll")
    assert "“admit @Name RULE”" in await team.say("Dee", "join")
    await adopt(team, "Ben", "propose Dee may play.")
    await team.say("Ana", "admit @Dee 217")
    assert (await player(team, "Dee"))["status"] == "active"


async def test_the_record_names_an_onlooker_who_rolls(team):
    await begin(team)
    await team.say("Zoe", "#2d6 #lunch")
    record = await game(team)
    assert record["log"][-1]["text"].startswith("Zoe rolled")
    assert record["others"] == {team.person("Zoe").id: "Zoe"}


async def test_a_nickname_cannot_pass_for_someone_else_or_be_invisible(team):
    await lobby(team)
    await team.say("Ana", "scribe @Jacob")
    for name in ("Jacob", "ana\u200b", "A\u00adna", "Ana\ufe0f", "scott  dendy"):
        assert "already goes by that name" in await team.say("Ben", f"/nick {name}")
    for name in ("\u200b", "\u3164", "\u200d\u2800"):
        assert "nickname is missing" in await team.say("Ben", f"/nick {name}")
    await team.say("Ben", "/nick Be\u202enny 👩\u200d🔧")
    assert await player(team, "Benny 👩\u200d🔧")


async def test_two_members_of_one_name_are_told_apart(team):
    await lobby(team, team.add_person("Alex Kim"), team.add_person("Alex Kim"))
    assert (await roster(team))[:2] == [("Alex Kim", "active"), ("Alex Kim (2)", "active")]


async def test_dendy_under_another_name_can_leave_the_lobby_and_be_bound(team):
    await lobby(team, "Scotty")
    assert "“forfeit”" in await team.say("Ana", "dendy @Scotty")
    await team.say("Scotty", "forfeit")
    await team.click("Scotty", "Yes, I forfeit")
    await team.say("Ana", "dendy @Scotty")
    assert (await game(team))["dendy"] == team.person("Scotty").id


@pytest.mark.parametrize("forfeits", [False, True])
async def test_the_admins_role_never_passes_to_a_scribe_who_has_left_the_team(team, forfeits):
    await begin(team, before_start=["scribe @Jacob"])
    await team.leave("Jacob")
    assert "“deputy @Name”" in team.find("The Scribe, Jacob, has gone.").text
    assert "Ana can name a deputy" in await team.say("Cy", "adjust @Cy +1 luck")
    await (team.say("Ana", "forfeit confirm") if forfeits else team.leave("Ana"))
    assert (await game(team))["admin"] == team.person("Ben").id


async def test_an_absent_player_inherits_from_the_last_active_one(team):
    await begin(team, "Ana", "Ben")
    await team.say("Ana", "away @Ben")
    await team.leave("Ana")
    assert (await game(team))["admin"] == team.person("Ben").id


async def test_a_player_who_leaves_the_team_before_the_start_holds_up_no_turn(team):
    await lobby(team, "Abe")
    await team.leave("Abe")
    team.find("Abe left the Team, but not the game.")
    await team.say("Ana", "away Abe")
    assert "Away: Abe" in team.messages[0].text
    await team.say("Ana", "start")
    assert (await game(team))["current"] == team.person("Ana").id


async def test_an_admin_who_goes_away_is_told_what_still_waits_for_them(team):
    await begin(team)
    await team.say("Ana", "away")
    assert "“declare always”" in team.find("Ana is now away").text


async def test_the_deputy_rules_for_a_scribe_who_is_the_judge(team):
    await begin(team, before_start=["scribe @Jacob"])
    await adopt(team, "Ana", "propose The Scribe judges.", "settings: {judge: scribe}")
    await team.say("Ana", "roll")
    await adopt(team, "Ben", "repeal 209")
    await team.say("Ben", "dispute Is it so?")
    assert "Judge of this dispute is Jacob" in await team.say("Cy", "judge No.")
    await team.say("Ana", "deputy @Cy")
    await team.say("Cy", "judge Yes.")
    assert [each["judge"] for each in (await game(team))["rulings"]] == [team.person("Cy").id]


async def test_the_way_back_from_being_away_in_the_lobby_works(team):
    await lobby(team)
    await team.say("Ana", "away @Ben")
    assert "“back”" in await team.say("Ben", "join")
    assert "“back”" in await team.say("Ana", "start")
    await team.say("Ben", "back")
    assert await team.say("Ana", "start") == ""
