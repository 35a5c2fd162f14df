"""Rule 216."""

import pytest

from engine.nomic.model import commands as c
from tests.support.nomic import Table

DUNK = c.Act("dunk")


def dunk(table, *faces):
    table.reject()
    table.dice.load(*faces)
    table.do(table.current, DUNK)


@pytest.mark.parametrize(
    ("faces", "points", "called"),
    [
        ((1, 1), 20, "Dunks the Runk"),
        ((4, 4), 20, "Dunks the Runk"),
        ((4, 5), 0, "Redundunk"),
        ((1, 6), 0, "Redundunk"),
        ((5, 4), 0, "Runky Runk"),
        ((6, 1), 0, "Runky Runk"),
        ((5, 5), -30, "Runked the Dunk"),
        ((6, 6), -30, "Runked the Dunk"),
    ],
)
def test_the_two_dice_are_read_in_order_and_bank_nothing(faces, points, called):
    table = Table()
    dunk(table, *faces)
    assert (table["Ana"].points, table["bank"].points, table.current) == (points, 0, "Ben")
    assert table.logged(called)


def test_it_is_only_ever_in_place_of_ones_own_points_roll():
    table = Table()
    table.refused("Ana", DUNK)
    table.reject()
    assert table.refused("Ben", DUNK) == "Rule 201: it is Ana's turn."
    table.roll(1)
    table.refused("Ana", DUNK)


def test_runking_the_dunk_bars_that_player_even_through_repeal_and_reinstatement():
    table = Table("Ana", "Ben")
    dunk(table, 5, 6)
    table.repeal(216)
    assert table.refused("Ben", DUNK).startswith("No rule in force grants")
    table.roll()
    table.reinstate(216)
    assert table.refused("Ana", DUNK).startswith("Rule 216a:")
    table.roll()
    dunk(table, 1, 1)
    assert (table["Ana"].points, table["Ben"].points) == (-24, 26)


def test_an_amendment_changes_the_prize():
    table = Table()
    table.amend(216, table.rule(216).mechanics.replace("points: 20", "points: 100"))
    table.dice.load(2, 3)
    table.do("Ana", DUNK)
    assert table.game.ending.winners == ("Ana",)
