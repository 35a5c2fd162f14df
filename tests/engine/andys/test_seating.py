from engine.andys import commands as c
from tests.support.andys import DOGS, Club


def high_roll(*faces, players=4, ties="roll"):
    club = Club(*DOGS[:players])
    club.attempt("Pickle", c.SetRules(ties=ties))
    club.dice.load(*faces)
    club.play("Pickle", c.HighRoll())
    return club


def test_the_highest_roll_sits_first():
    assert [*high_roll(2, 6, 1, 4).held] == ["Pepto", "Chief", "Pickle", "Bowey"]


def test_only_those_who_tie_roll_again_and_only_for_their_own_places():
    club = high_roll(3, 5, 3, 1, *(2, 2), *(1, 6))
    assert [(seat.id, seat.rolls) for seat in club.table.seats] == [
        ("Pepto", (5,)),
        ("Bowey", (3, 2, 6)),
        ("Pickle", (3, 2, 1)),
        ("Chief", (1,)),
    ]
    assert [roll["purpose"] for roll in club.export()["rolls"]] == ["seat"] * 8


def test_colours_are_picked_in_seat_order_and_the_last_pick_deals():
    club = high_roll(1, 6, players=2)
    assert club.refusal("Pickle", c.PickColour("red")) == "It is Pepto's pick."
    club.play("Pepto", c.PickColour("lime"))
    assert "that is free" in club.refusal("Pickle", c.PickColour("lime"))
    assert "that is free" in club.refusal("Pickle", c.PickColour("plaid"))
    club.play("Pickle", c.PickColour("red"))
    assert (club.table.phase, club.awaited) == ("bidding", ["Pepto"])


def test_dealing_hands_out_the_colours_that_were_not_picked():
    club = high_roll(6, 5, 4, players=3)
    club.play("Pickle", c.PickColour("blue"))
    club.play("Pickle", c.Deal())
    assert [seat.colour for seat in club.table.seats] == ["blue", "red", "green"]


def test_the_host_can_break_a_tie_by_judgment():
    club = high_roll(6, 3, 3, 3, ties="judgment")
    assert "Judgment" in club.refusal("Pickle", c.PickColour("red"))
    assert "who are tied" in club.refusal("Pickle", c.Judge("Pickle"))
    club.play("Pickle", c.Judge("Chief"))
    club.play("Pickle", c.Judge("Bowey"))
    assert [*club.held] == ["Pickle", "Chief", "Bowey", "Pepto"]
    assert len(club.export()["rolls"]) == 4


def test_the_others_judge_the_hosts_tie_and_a_split_is_rolled_off():
    club = high_roll(6, 6, 2, 1, *(1, 2), ties="judgment")
    assert club.awaited == ["Bowey", "Chief"]
    club.play("Bowey", c.Judge("Pickle"))
    club.play("Chief", c.Judge("Pepto"))
    assert [seat.rolls for seat in club.table.seats[:2]] == [(6, 2), (6, 1)]


def test_a_tie_that_nobody_can_judge_is_rolled_off():
    assert [*high_roll(4, 4, 1, 2, players=2, ties="judgment").held] == ["Pepto", "Pickle"]


def test_dealing_rolls_off_the_ties_that_await_judgment():
    club = high_roll(2, 2, 5, 5, *(1, 2), *(2, 1), ties="judgment")
    club.play("Pickle", c.Deal())
    assert [*club.held] == ["Chief", "Bowey", "Pickle", "Pepto"]


def test_a_table_seats_two_to_twelve():
    assert "takes two" in Club("Pickle").refusal("Pickle", c.HighRoll())
    assert "full" in Club(*DOGS).refusal("Zoe", c.Join())
    assert "already" in Club("Pickle").refusal("Pickle", c.Join())
    assert "Not now" in high_roll().refusal("Zoe", c.Join())
