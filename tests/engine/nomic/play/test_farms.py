"""Rule 215."""

import pytest

from engine.nomic.model import commands as c
from tests.support.nomic import Table

FARM = c.Act("farm")


def test_a_farm_costs_5_votes_on_anyones_turn():
    table = Table(pools=(4, 6, 5))
    table.do("Ben", FARM)
    assert (table["Ben"].votes, table["Ben"].values["farms"]) == (1, 1)
    assert table.refused("Ana", FARM) == "Rule 215: this costs 5 votes, and you have 4."


def test_each_player_builds_at_most_one_a_turn():
    table = Table(pools=(1, 6, 5))
    table.set("Ben", votes=10)
    table.do("Ben", FARM)
    table.do("Cy", FARM)
    assert table.refused("Ben", FARM) == "Rule 215: you can do this only once a turn."
    table.play_turn(pools=(1, 5, 1))
    table.do("Ben", FARM)
    assert table["Ben"].values["farms"] == 2


def test_votes_that_were_cast_or_bought_build_nothing():
    table = Table(pools=(1, 6, 6))
    table.set("Ben", points=20)
    table.open()
    table.do("Ben", c.CastVote("yes", 2, buy=10))
    table.do("Cy", c.CastVote("yes", 1))
    assert "you have 4" in table.refused("Ben", FARM)
    table.do("Cy", FARM)


@pytest.mark.parametrize(("reading", "paid"), [("own", [0, 2, 2]), ("every", [2, 4, 6])])
def test_each_farm_pays_a_point_as_a_turn_starts(reading, paid):
    table = Table("Ana", "Ben", "Cy", start=False)
    table.do("Ana", c.ChooseReading("farms", reading))
    table.start()
    table.set("Cy", farms=2)
    points = []
    for _ in range(3):
        table.reject()
        table.dice.load(1, 5)  # a Redundunk scores nothing
        table.do(table.current, c.Act("dunk"))
        points.append(table["Cy"].points)
    assert points == paid


def test_a_farm_can_win_the_game_before_its_owner_moves():
    table = Table()
    table.set("Ben", farms=1, points=99)
    table.play_turn()
    assert table.game.ending.winners == ("Ben",)


def test_farms_lie_dormant_while_215_is_repealed():
    table = Table("Ana", "Ben")
    table.set("Ben", farms=3)
    table.repeal(215)
    table.roll(pools=(6, 6))
    assert table["Ben"].points == 0
    assert table.refused("Ben", FARM).startswith("No rule in force grants “farm”.")
    table.play_turn()
    table.reinstate(215)
    table.roll()
    assert table["Ben"].points == 6 + 3


def test_an_amendment_changes_the_price_and_keeps_the_farms():
    table = Table()
    table.set("Ben", farms=1)
    table.amend(215, table.rule(215).mechanics.replace("votes: 5", "votes: 2"))
    table.roll(pools=(1, 2, 1))
    table.do("Ben", FARM)
    assert (table["Ben"].values["farms"], table["Ben"].votes) == (2, 0)
