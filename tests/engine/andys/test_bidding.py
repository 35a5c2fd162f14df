import pytest

from engine.andys import commands as c
from tests.support.andys import Club, holding


def worked_round():
    club = holding([2, 4, 4], [6], [1, 4], [3, 5])
    club.play("Pickle", c.Raise(2, 4))
    club.play("Pepto", c.Raise(2, 6))
    club.play("Bowey", c.Raise(3, 4))
    club.play("Chief", c.CallAndy())
    return club


def called(club, count, face):
    """The dog on move bids, and the next calls Andy."""
    club.play(club.awaited[0], c.Raise(count, face))
    club.play(club.awaited[0], c.CallAndy())
    return club


def revealed(club):
    return club.export()["rounds"][-1]["revealed"]


def test_a_plain_match_starts_with_five_dice_each_and_the_first_seat_on_move():
    club = Club("Pickle", "Pepto", "Bowey").deal()
    assert [len(club.view(dog).own.cup) for dog in club.held] == [5, 5, 5]
    assert club.awaited == ["Pickle"]


def test_the_worked_round_is_revealed_from_the_caller_leftwards_and_costs_the_caller():
    club = worked_round()
    order = [("Chief", [3, 5]), ("Pickle", [2, 4, 4]), ("Pepto", [6]), ("Bowey", [1, 4])]
    assert [*revealed(club).items()] == order
    assert club.held == {"Pickle": 3, "Pepto": 1, "Bowey": 2, "Chief": 1}
    assert club.awaited == ["Pickle"]


@pytest.mark.parametrize(
    ("asker", "held", "starter"),
    [
        ("Chief", [3, 1, 2, 0], "Pickle"),
        ("Bowey", [3, 1, 0, 1], "Pickle"),
        ("Pickle", [1, 1, 2, 1], "Pickle"),
        ("Pepto", [3, 0, 2, 1], "Pickle"),
    ],
)
def test_a_recount_of_the_worked_round_costs_two_dice_in_all_and_never_goes_below_none(asker, held, starter):
    club = worked_round()
    club.play(asker, c.Recount())
    assert [*club.held.values()] == held
    assert club.awaited == [starter]
    assert {dog: len(cup.faces) for dog, cup in club.table.cups.items()} == {
        dog: dice for dog, dice in club.held.items() if dice
    }
    assert club.export()["rounds"][0]["recount"] == asker


def test_the_loser_who_asks_for_a_recount_loses_two_dice_not_three():
    club = called(Club("Pickle", "Pepto").deal([1] * 5, [1] * 5), 1, 6)
    club.play("Pickle", c.Recount())
    assert club.held == {"Pickle": 3, "Pepto": 5}


def test_a_recount_deals_new_cups_in_the_same_round():
    club = worked_round()
    before = club.table
    club.play("Pickle", c.Recount())
    assert (club.table.round, club.table.deal) == (before.round, before.deal + 1)
    assert club.table.cups["Bowey"].key != before.cups["Bowey"].key


def test_a_recount_that_puts_the_starter_out_passes_the_start_on():
    club = called(holding([1], [2, 2], [3], [4]), 1, 2)
    assert club.awaited == ["Bowey"]
    club.play("Bowey", c.Recount())
    assert club.awaited == ["Chief"]


def test_a_recount_can_decide_the_match():
    club = called(holding([1, 1], [2, 2]), 1, 6)
    club.play("Pepto", c.Recount())
    assert club.table.winner == "Pickle"


def test_a_recount_is_for_live_players_once_a_call_and_until_the_next_bid():
    assert "no Andy call" in holding([1], [2]).refusal("Pickle", c.Recount())
    club = worked_round()
    club.play("Pepto", c.Recount())
    assert "out of dice" in club.refusal("Pepto", c.Recount())
    assert "already been recounted" in club.refusal("Pickle", c.Recount())
    club = worked_round()
    club.play("Pickle", c.Raise(1, 1))
    assert "Too late" in club.refusal("Chief", c.Recount())
    assert "over" in called(holding([1], [2]), 1, 1).refusal("Pickle", c.Recount())


@pytest.mark.parametrize(("count", "loser"), [(2, "Pepto"), (3, "Pepto"), (4, "Pickle")])
def test_the_caller_loses_if_there_are_as_many_or_more_and_the_bidder_if_fewer(count, loser):
    club = called(holding([1, 4], [4, 4], [1, 1]), count, 4)
    assert club.held == {"Pickle": 2, "Pepto": 2, "Bowey": 2} | {loser: 1}


def test_the_reveal_stops_once_the_bid_is_made_good():
    assert revealed(called(holding([4, 4], [4, 4], [4, 4]), 2, 4)) == {"Pepto": [4, 4]}


def test_the_reveal_stops_once_the_bid_is_out_of_reach():
    assert revealed(called(holding([4, 4], [1, 2], [4, 4]), 5, 4)) == {"Pepto": [1, 2]}


def test_those_left_hidden_may_choose_to_reveal():
    club = called(holding([1, 2], [4, 4], [5, 6]), 2, 4)
    club.play("Bowey", c.Raise(1, 1))
    club.play("Pickle", c.Reveal())
    assert revealed(club) == {"Pepto": [4, 4], "Pickle": [1, 2]}
    assert "already revealed" in club.refusal("Pickle", c.Reveal())
    assert "already revealed" in club.refusal("Pepto", c.Reveal())


def test_the_next_round_starts_left_of_the_caller_even_if_the_caller_is_out():
    club = called(holding([4], [4], [1]), 1, 4)
    assert (club.held["Pepto"], club.awaited) == (0, ["Bowey"])


def test_the_next_round_starts_left_of_the_caller_when_the_bidder_lost():
    assert called(holding([1, 1], [1], [1]), 1, 4).awaited == ["Bowey"]


@pytest.mark.parametrize(
    ("raises", "bid", "allowed"),
    [
        ("either", (3, 5), True),
        ("either", (4, 1), True),
        ("either", (10, 6), True),
        ("either", (3, 4), False),
        ("either", (3, 3), False),
        ("either", (2, 6), False),
        ("either", (11, 1), False),
        ("either", (4, 7), False),
        ("either", (4, 0), False),
        ("dice", (3, 5), False),
        ("dice", (4, 1), True),
    ],
)
def test_what_beats_three_fours(raises, bid, allowed):
    club = Club("Pickle", "Pepto")
    club.attempt("Pickle", c.SetRules(raises=raises))
    club.deal().play("Pickle", c.Raise(3, 4))
    club.attempt("Pepto", c.Raise(*bid))
    assert club.table.bids == 1 + allowed


def test_a_low_bid_is_told_the_lowest_raise():
    club = Club("Pickle", "Pepto").deal()
    assert club.refusal("Pickle", c.Raise(0, 4)) == "With 10 dice in play, bid 1 to 10."
    club.play("Pickle", c.Raise(3, 6))
    refusal = club.refusal("Pepto", c.Raise(1, 2))
    assert refusal == "One 2 does not beat three 6s. The lowest raise is four 1s."


def test_only_the_next_player_may_raise_or_call_and_nobody_calls_before_a_bid():
    club = Club("Pickle", "Pepto", "Bowey").deal()
    assert "before the first bid" in club.refusal("Pickle", c.CallAndy())
    club.play("Pickle", c.Raise(1, 1))
    for dog in ("Pickle", "Bowey"):
        assert club.refusal(dog, c.Raise(2, 1)) == club.refusal(dog, c.CallAndy()) == "It is Pepto's move."
    assert club.refusal("Zoe", c.CallAndy()) == "You are not at this table."


def test_the_highest_bid_can_only_be_called():
    club = holding([1], [2])
    club.play("Pickle", c.Raise(2, 6))
    assert club.view("Pepto").moves & {c.Raise, c.CallAndy} == {c.CallAndy}


def test_a_move_on_an_old_card_is_refused():
    club = Club("Pickle", "Pepto").deal()
    club.play("Pickle", c.Raise(1, 1), table=1, deal=1, bids=0)
    club.play("Pepto", c.Raise(1, 2), table=1, deal=1, bids=1)
    assert "moved on" in club.refusal("Pickle", c.Raise(5, 5), table=1, deal=1, bids=0)
    club.play("Pickle", c.CallAndy())
    assert "dealt again" in club.refusal("Pepto", c.Raise(5, 5), table=1, deal=1, bids=0)
    assert "another Andy call" in club.refusal("Pepto", c.Recount(), called=7)
    assert "earlier table" in club.refusal("Pepto", c.Raise(5, 5), table=0)
