"""Bought votes are paid for in full, so nobody can buy more than the points above the floor."""

import pytest

from tests.support.controls import inputs_of
from tests.support.record import started


async def vote_with_floor(team, floor, points):
    await started(team)
    for line in (
        "propose A floor.",
        f"mechanics settings: {{score_floor: {floor}}}",
        "open vote",
        "vote yes",
    ):
        await team.say("Ana", line)
    await team.say("Ben", "vote yes")
    await team.say("Ana", "roll")
    await team.say("Ben", f"adjust @Ana ={points} A start.")
    await team.say("Ben", "propose Hats.")
    await team.say("Ben", "open vote")


async def points_and_ballots(team):
    game = (await team.export())["nomic"]
    points = next(player["points"] for player in game["players"] if player["name"] == "Ana")
    return points, [ballot["weight"] for ballot in game["proposals"][-1]["ballots"]]


@pytest.mark.parametrize(("floor", "points", "most"), [(0, 3, 3), (2, 7, 5), (-4, 3, 7), (0, 30, 10)])
async def test_votes_can_be_bought_down_to_the_floor_and_no_further(team, floor, points, most):
    await vote_with_floor(team, floor, points)
    refusal = f"you can buy from 1 to {most} votes"
    assert refusal in await team.say("Ana", f"vote yes 0 buy {most + 1}")
    form = await team.click("Ana", "Split or buy votes…")
    assert inputs_of(form.card)["buy"]["max"] == most
    assert refusal in (await team.click("Ana", "Cast my ballot", side="yes", votes=0, buy=most + 1)).text
    assert await points_and_ballots(team) == (points, [])

    assert not await team.say("Ana", f"vote yes 0 buy {most}")
    assert await points_and_ballots(team) == (points - most, [most])


async def test_a_player_on_the_floor_can_buy_nothing(team):
    await vote_with_floor(team, 5, 5)
    assert "you can buy no more votes" in await team.say("Ana", "vote yes 0 buy 1")
    assert await points_and_ballots(team) == (5, [])
