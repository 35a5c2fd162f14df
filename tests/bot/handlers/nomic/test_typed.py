import pytest

from bot.handlers.nomic import HELP, MORE_HELP
from tests.support.playing import PLAYERS, adopt, begin, game, open_vote, player, rule

AWKWARD = (
    "**Pickaxe** <at>Ben</at> &amp; &lt;b&gt; {{DATE(2030-01-07T09:00:00Z)}} [x](http://a.b) 🎲\n- 1) two"
)


@pytest.mark.parametrize("spelling", ["VOTE   Yes", "/vote yes", "vote yes!", "aye"])
async def test_case_spaces_and_a_slash_make_no_difference(team, spelling):
    await begin(team, pools=(1, 4, 1))
    await open_vote(team, "Ana")
    await team.say("Ben", spelling)
    ballots = (await game(team))["proposals"][0]["ballots"]
    assert ballots == [{"player": team.person("Ben").id, "side": "yes", "weight": 4}]


async def test_an_unknown_command_gets_the_nearest_match(team):
    await begin(team)
    assert "Did you mean “roster”?" in await team.say("Ben", "rooster")
    assert "Did you mean “dunk”?" in await team.say("Ben", "dunc")
    assert "Did you mean “open vote”?" in await team.say("Ana", "opn vote")


async def test_every_command_in_the_help_is_understood(team):
    await begin(team)
    for section in (*HELP.values(), MORE_HELP):
        for commands, _ in section:
            for command in commands.split(" · "):
                assert "I don't know" not in await team.say("Zoe", command.replace("@X", "@Ben")), command


async def test_wording_is_stored_and_shown_as_typed(team, renderer):
    await begin(team)
    await adopt(team, "Ana", f"propose {AWKWARD}")
    assert (await rule(team, "217"))["text"] == AWKWARD
    await team.say("Ben", "rule 217")
    for message in (team.find("Adopted:"), team.find("Rule 217 is enacted."), team.find("Rule update")):
        assert AWKWARD in await renderer.shown(message.card)


async def test_a_refusal_names_the_length_limit(team):
    await begin(team)
    assert "at most 4,000 characters" in await team.say("Ana", "propose " + "x" * 4_001)
    assert "at most 2,000 characters" in await team.say("Ana", "dispute " + "x" * 2_001)
    assert (await game(team))["phase"] == "proposing"


async def test_block_mechanics_keep_their_indentation(team):
    await begin(team)
    mechanics = "\n  triggers:\n    - when: proposal_resolved\n      if: proposal.adopted\n"
    mechanics += "      for: player.ballot == ‘no’\n      do:\n        - add: {points: 10}"
    team.dice.load(6, 6, 6, 1)
    await adopt(team, "Ana", "propose Opponents of an adopted change get 10.", mechanics)
    await team.say("Ana", "roll")
    await open_vote(team, "Ben")
    for name, side in zip(PLAYERS, ("yes", "yes", "no"), strict=True):
        await team.say(name, f"vote {side}")
    assert (await player(team, "Cy"))["points"] == 10


@pytest.mark.parametrize(
    ("command", "points", "farms"),
    [
        ("adjust @Ben +5 a bonus", 5, 0),
        ("adjust ben -5 for 2 offences", -5, 0),
        ("adjust @Ben =7 a recount", 7, 0),
        ("adjust @Ben farms +2 a gift", 0, 2),
        ("adjust @Ben +2 farms as a gift", 0, 2),
    ],
)
async def test_the_scribe_adjusts_any_value(team, command, points, farms):
    await begin(team)
    await team.say("Ana", command)
    ben = await player(team, "Ben")
    assert (ben["points"], ben["counters"]["farms"]) == (points, farms)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("adjust @Ben +5", "reason for an adjustment is missing"),
        ("adjust @Ben lots because", "Write it like"),
        ("adjust @Ben farm +1 why", "Did you mean “farms”?"),
        ("amend seven Text", "is not a rule number"),
        ("amend 299 Text", "There is no rule 299"),
        ("amend 101 Text", "Rule 102: rule 101 is immutable"),
        ("repeal 215 216", "Give only the rule's number"),
        ("vote maybe", "Vote like"),
        ("invite Dee", "Mention the person"),
        ("timezone Mars", "no time zone"),
        ("reminders soon", "length of time"),
        ("log nonsense", "The log can show"),
        ("rules x", "whole number"),
        ("start now please", "takes nothing after it"),
        ("#9999d6", "from 1 to 100 dice"),
    ],
)
async def test_a_mistaken_command_says_why_and_changes_nothing(team, command, words):
    await begin(team)
    before = await game(team)
    assert words in await team.say("Ana", command)
    assert await game(team) == before


async def test_forfeit_asks_for_confirmation(team):
    await begin(team)
    assert "forfeit confirm" in await team.say("Cy", "forfeit")
    assert (await team.click("Ben", "Yes, I forfeit")).text == "That button is for someone else."
    assert (await player(team, "Cy"))["status"] == "active"
    await team.say("Cy", "forfeit confirm")
    assert (await player(team, "Cy"))["status"] == "forfeited"


async def test_a_bare_command_answers_with_a_form_that_needs_no_dialog(team):
    await begin(team)
    await team.say("Ana", "propose")
    await team.click("Ana", "Open the vote", on=team.last_reply, text="Hats.")
    assert (await game(team))["phase"] == "voting"


async def test_an_action_is_typed_with_its_player_number_and_choice(team):
    await begin(team)
    tip = "{target: true, amount: {max: 9}, choice: [Gladly, Not gladly], approval: target, "
    tip += "do: [{to: target, add: {points: amount}}]}"
    await adopt(team, "Ana", "propose Tips.", f"actions: {{tip: {tip}}}")
    assert "from 1 to 9" in await team.say("Ben", "tip @Cy 10 gladly")
    await team.say("Ben", "tip @Cy 4 not gladly")
    await team.say("Cy", "accept")
    await team.click("Ben", "Tip…")
    await team.click("Ben", "Tip", target="Cy", amount=3, choice="Gladly")
    await team.click("Cy", "Approve")
    assert (await player(team, "Cy"))["points"] == 7


async def test_status_says_what_is_awaited_and_what_the_asker_can_do(team):
    await begin(team)
    await open_vote(team, "Ana")
    await team.say("Ben", "vote yes")
    status = await team.say("Cy", "status")
    assert "Waiting for Ana and Cy to vote on P1." in status
    await team.click("Cy", "Vote on P1…", on=team.last_reply)
    await team.click("Cy", "Cast my ballot")
    assert len((await game(team))["proposals"][0]["ballots"]) == 2


async def test_the_admin_sees_whether_unmentioned_posts_arrive(team):
    await begin(team)
    assert "No post without a mention has ever reached me" in await team.say("Ana", "status")
    await team.talk("Zoe", "Morning, all.", channel="Random")
    assert "I can hear posts" in await team.say("Ana", "status")


async def test_the_roster_and_the_log_can_be_read_at_any_time(team):
    await begin(team, pools=(2, 3, 4))
    assert "Ben  0 points · 3 votes" in await team.say("Zoe", "roster")
    assert "Turn 1 is Ana's." in await team.say("Zoe", "log")
    assert "Cy has 4 votes." in await team.say("Zoe", "log votes")


async def test_each_channel_has_a_game_of_its_own(team):
    await begin(team)
    assert "already has a Nomic" in await team.say("Ben", "new game")
    assert "no Nomic in this channel" in await team.say("Ben", "join", channel="Random")
    await team.say("Ben", "new game", channel="Random")
    assert [(await game(team, where))["phase"] for where in (None, "Random")] == ["proposing", "lobby"]


@pytest.mark.parametrize(
    ("command", "number", "text"),
    [
        ("propose immutable Rules are good.", "114", "Rules are good."),
        ("propose mutable Be nice.", "217", "Be nice."),
        ("propose Immutable rules are dull.", "217", "Immutable rules are dull."),
    ],
)
async def test_a_proposal_may_say_which_kind_of_rule_it_is(team, command, number, text):
    await begin(team)
    await adopt(team, "Ana", command)
    assert (await rule(team, number))["text"] == text


async def test_an_amendment_that_mentions_two_people_appoints_neither(team):
    await begin(team)
    await adopt(team, "Ana", "amend 200 When @Ben says so, @Zoe is the Scribe.")
    assert (await game(team))["scribe"] == team.person("Ana").id
    await team.say("Ana", "scribe @Zoe")
    assert (await game(team))["scribe"] == team.person("Zoe").id


async def test_an_action_answers_to_its_label_and_dies_with_its_rule(team):
    await begin(team, pools=(1, 6, 1))
    await team.say("Ben", "Build a farm")
    assert (await player(team, "Ben"))["counters"]["farms"] == 1
    await adopt(team, "Ana", "repeal 215")
    assert (await team.say("Ben", "farm")).startswith("Rule 215: this rule has been repealed")


async def test_tuning_one_part_of_the_reminders_keeps_the_others(team):
    await begin(team)
    for words in ("2 hours, weekends", "8am-6pm"):
        await team.say("Ana", f"reminders {words}")
    assert "after 2 hours and then less often, 8:00 to 18:00 every day" in team.messages[-1].text


async def test_a_player_whom_a_rule_puts_out_or_skips_is_shown_so(team):
    await begin(team)
    steps = (
        """[{for: "player.name == 'Cy'", status: inactive}, {for: "player.name == 'Ben'", skip_turn: true}]"""
    )
    await adopt(team, "Ana", "propose Hard luck.", f"triggers: [{{when: took_effect, do: {steps}}}]")
    assert team.find("you are out of the game.")
    assert "misses a turn" in await team.say("Ana", "roster")
