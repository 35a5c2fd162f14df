"""What people format or type in their own way is read as they meant it, or refused with the cause."""

from tests.support.playing import begin, game, player, rule
from tests.support.posts import post_html
from tests.support.running_game import lobby


async def test_formatting_keeps_its_meaning_in_a_proposal(team):
    await begin(team)
    await post_html(team, "Ana", "<p>@Pickaxe amend #208 Reach <s>100</s> 150, or 10<sup>2</sup>.</p>")
    assert "Reach ~~100~~ 150, or 10^2." in team.find("Draft").text
    await post_html(team, "Ana", "<p>@Pickaxe edit</p><blockquote><p>Hats.</p><p>Big ones.</p></blockquote>")
    assert "After\nHats.\nBig ones." in team.find("Draft").text
    await post_html(team, "Ana", "<p>@Pickaxe edit Never say:</p><blockquote>I win.</blockquote>")
    assert "Never say:\n>\xa0I win." in team.find("Draft").text


async def test_a_pasted_rule_that_is_struck_is_retired(team):
    await lobby(team)
    rules = "<p>201. Turns go by age.</p><p><s>202. A <b>lost</b> vote costs 10.</s></p>"
    rules += "<blockquote>203. The first to <s>100</s> 60 wins.</blockquote>"
    await post_html(team, "Jacob", f"<p>@Pickaxe import rules</p><p>Mutable Rules</p>{rules}")
    await team.say("Jacob", "import confirm")
    assert not (await rule(team, "202"))["in_force"]
    assert (await rule(team, "203"))["text"] == "The first to ~~100~~ 60 wins."


async def test_an_adjustment_is_read_rightly(team):
    await begin(team)
    for typed, points, farms in (
        ("–5 late", -5, 0),
        ("—5, late", -10, 0),
        ("-1,000 a fine", -1_010, 0),
        ("=−3\u200b a recount", -3, 0),
        ("+1 point for tea", -2, 0),
        ("+2 Farms: a gift — at last", -2, 2),
    ):
        await team.say("Ana", f"adjust @Cy {typed}")
        cy = await player(team, "Cy")
        assert (cy["points"], cy["counters"]["farms"]) == (points, farms), typed
    assert team.find("as Scribe: a gift — at last")
    await post_html(team, "Ana", "<p>@Pickaxe deputy <s>@Ben</s> @Cy</p>")
    assert "Cy" in team.find("you are now the Deputy").text


async def test_a_doubtful_adjustment_is_refused_with_the_cause(team):
    await begin(team)
    before = await game(team)
    for typed, cause in (
        ("+2 farms", "reason for an adjustment is missing"),
        ("+5 points.", "reason for an adjustment is missing"),
        ("+1 000 jackpot", "whether “000” is part of the number"),
        ("+1\u202f500 jackpot", "whether “500” is part of the number"),
        ("+5 x2 bonus", "whether “x2” is part of the number"),
        ("+1 1/2 for tea", "whether “1/2” is part of the number"),
        ("+1 ½ for tea", "whether “½” is part of the number"),
        ("+1.000 jackpot", "+5, -5 or =5"),
        ("+1 farm as a gift", "Is that farms or points?"),
    ):
        assert cause in await team.say("Ana", f"adjust @Cy {typed}")
    assert await game(team) == before


async def test_case_stops_and_strays_make_no_difference_to_a_command(team):
    await begin(team)
    for typed in ("roll 1D20", "roll D6", "roll a d20", "\u200b#2d6\u200b"):
        assert "Ben" in await team.say("Ben", typed)
    for typed in ("rule #208", "\u2060rule\u200b 208?", "Rule §208."):
        assert "208" in await team.say("Ben", typed)
        assert "not a rule number" not in team.last_reply.text
    await team.say("Ana", "reminders off.")
    assert team.find("set reminders: off")
    await team.say("Ana", "propose Hats.")
    await team.say("Ana", "open vote in 1.5 hours.")
    await team.wait(minutes=89)
    assert (await game(team))["phase"] == "debating"
    await team.wait(minutes=1)
    assert (await game(team))["phase"] == "voting"


async def test_a_correction_of_blank_lines_is_refused_by_role_and_then_by_length(team):
    await begin(team)
    correction = "correct 208 a" + "\n" * 10_000 + "b"
    assert "Scribe" in await team.say("Zoe", correction)
    assert "at most 4,000 characters" in await team.say("Ana", correction)
    await team.say("Ana", "correct 208 Hats win.\n\n  Reason: a slip")
    assert (await rule(team, "208"))["text"] == "Hats win."
