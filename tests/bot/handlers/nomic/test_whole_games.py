"""A game on each of the other rulesets, through the route to a winner, and then its record."""

import csv
import io

from tests.support.playing import PLAYERS, begin, game, open_vote
from tests.support.record import NASTY, fetched, record_address, written
from tests.support.sealed import verified

SIDES = {"y": "yes", "n": "no", "a": "abstain"}


async def scores(team):
    return [each["points"] for each in (await game(team))["players"]]


async def vote(team, name, sides):
    for voter, side in zip(PLAYERS, sides, strict=True):
        await team.say(voter, f"vote {name} {SIDES[side]}")


# Each turn's change, the ballots of Ana, Ben and Cy, the roll, and the scores that follow.
SUBER = [
    ("propose Hats.", "yyy", 4, [4, 0, 0]),
    ("propose Capes.", "yyn", 6, [4, -4, 0]),  # not unanimous, so it costs 10
    ("amend 301 Tall hats.", "yyy", 2, [4, -4, 2]),
    ("propose Twenty points win.\nsettings: {win_points: 20}", "yyy", 5, [9, -4, 2]),  # 208 prevails
    ("transmute 116", "yyy", 3, [9, -1, 2]),
    ("repeal 210", "yay", 1, [9, -1, -7]),
    ("repeal 210", "yny", 6, [15, 9, -7]),  # a majority now, and dissent pays 10
    ("transmute 115", "nyy", 2, [15, 1, -7]),  # 109 still wants everyone
    ("propose Boots.", "nyy", 4, [25, 1, -3]),  # past 20, and the game goes on
    ("propose Gloves.", "nyy", 6, [41, 1, -3]),
    ("propose Scarves.", "nyy", 1, [51, 2, -3]),
    ("propose Belts.", "nyy", 1, [61, 2, -2]),
    ("propose Socks.", "nyy", 6, [77, 2, -2]),
    ("propose Ties.", "nyy", 5, [87, 7, -2]),
    ("propose Spats.", "nyy", 3, [97, 7, 1]),
    ("amend 303 Short hats.", "yyy", 3, [100, 7, 1]),
]


async def test_a_suber_game(team_on_each_store):
    team = team_on_each_store
    await begin(team, ruleset="suber")
    for turn, (change, sides, face, expected) in enumerate(SUBER):
        who = PLAYERS[turn % 3]
        await open_vote(team, who, *change.split("\n"))
        await vote(team, "", sides)
        team.dice.load(face)
        await team.click(who, "Roll")
        assert await scores(team) == expected, change
        if turn == 5:
            await team.restart()
    ended = await game(team)
    assert (ended["winners"], ended["ruleset"]) == ([team.person("Ana").id], "suber")
    assert "Ana wins" in team.find("🏆").text
    numbers = [int(rule["number"]) for rule in ended["rules"] if rule["in_force"]]
    assert [number for number in numbers if number > 300] == [304, 305, *range(309, 317)]


async def test_an_open_game(team_on_each_store):
    team = team_on_each_store
    await begin(team, ruleset="open")
    assert (await game(team))["current"] is None
    for who in ("Ana", "Ana", "Ben", "Cy"):
        await team.say(who, f"propose {who} wears a hat.")
    for name, who in (("P4", "Cy"), ("P2", "Ana"), ("P3", "Ben"), ("P1", "Ana")):
        await team.say(who, f"open vote {name}")
    await vote(team, "P3", "yyn")
    await vote(team, "P1", "yna")
    await team.say("Cy", "vote P4 yes")
    assert await scores(team) == [0, 10, 0]
    await team.restart()
    await team.wait(hours=48)  # P4 passes on one ballot, and P2 fails on none
    assert await scores(team) == [0, 10, 10]
    await open_vote(
        team,
        "Ana",
        "amend 8 An author gains 30.",
        "triggers: [{when: proposal_resolved, if: proposal.adopted, add: {points: 30}}]",
    )
    await vote(team, "P5", "yyy")
    assert await scores(team) == [10, 10, 10]
    for number, (who, expected) in enumerate(
        [("Cy", [10, 10, 40]), ("Ben", [10, 40, 40]), ("Cy", [10, 40, 70])], 6
    ):
        await open_vote(team, who)
        await vote(team, f"P{number}", "nyy")
        assert await scores(team) == expected
    await open_vote(team, "Ben"), await open_vote(team, "Cy", "propose The last word.")
    await vote(team, "P10", "yyy")
    ended = await game(team)
    assert (ended["winners"], await scores(team)) == ([team.person("Cy").id], [10, 40, 100])
    assert [each["outcome"] for each in ended["proposals"][-2:]] == ["withdrawn", "adopted"]
    assert ended["rules"][-1]["text"] == "The last word."


async def test_the_record_and_every_export_show_all_of_it(team):
    team.dice = None
    await begin(team, ruleset="open")
    for who, line in [
        ("Ana", "enter template parts\nReason: We agreed at lunch."),
        ("Ben", f"propose {NASTY}"), ("Ben", "also amend 2 Second part."), ("Ben", "open vote"),
        ("Cy", f"motion {NASTY}"), ("Cy", "election Mayor"), ("Cy", "propose Still open."),
        ("Ana", "vote P3 @Ben"), ("Ben", "vote P3 @Ben"), ("Cy", "vote P3 abstain"),
        ("Ana", "void P2 It was garbled."), ("Ben", "dispute Was it?"), ("Ana", "judge It was."),
        ("Ben", "overrule"), ("Ben", "vote P5 yes"), ("Cy", "vote P5 yes"), ("Cy", "judge It was not."),
    ]:  # fmt: skip
        await team.say(who, line)
    await vote(team, "P1", "yyn")
    export = await team.export()
    parts, voided, election, draft, overruling = export["nomic"]["proposals"]
    assert [part["text"] for part in parts["parts"]] == [NASTY, "Second part."]
    assert (voided["motion"], voided["outcome"], draft["outcome"]) == ("question", "withdrawn", "open")
    assert (election["elected"], overruling["motion"]) == (team.person("Ben").id, "overrule")
    assert [each.get("overruled") for each in export["nomic"]["rulings"]] == [True, None]
    result = verified(export)
    assert (result.exit_code, "changed" in result.output) == (0, False), result.output

    _, page = await fetched(team, await record_address(team))
    assert "<script>alert" not in page
    assert "Ben is elected" in page
    assert ("Round 1" in page, "Turn 1" in page, "Turn 1" in await team.say("Ben", "log")) == (
        True,
        False,
        False,
    )
    table = [*csv.DictReader(io.StringIO(written(export, "csv").decode("utf-8-sig")))]
    assert [row["side"] for row in table if row["proposal"] == "P3" and row["side"]] == [
        "for Ben",
        "for Ben",
        "abstain",
    ]
    for shown in (page, written(export, "md").decode().replace("\\", ""), str(table)):
        for words in (
            "Second part.",
            "We agreed at lunch",
            "Election of the Mayor",
            "P3 elects Ben",
            "It was garbled",
            "overruled",
            "Still open.",
        ):
            assert words.lower() in shown.lower(), (words, shown[:30])
