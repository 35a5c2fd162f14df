import pytest

from engine.andys import commands as c
from engine.andys.reminders import due
from tests.support.andys import Club, holding


def test_removing_a_player_deals_the_round_again_with_no_penalty():
    club = Club("Pickle", "Pepto", "Bowey").deal()
    club.play("Pickle", c.Raise(2, 2))
    club.wait(minutes=3)
    club.play("Pickle", c.Remove("Pepto"))
    assert club.held == {"Pickle": 5, "Pepto": 0, "Bowey": 5}
    assert (club.table.round, club.table.deal, club.table.bid, club.awaited) == (1, 2, None, ["Pickle"])
    assert club.export()["rounds"] == []


def test_the_host_cannot_win_or_get_a_new_cup_by_removing_a_player_who_is_not_holding_up_play():
    club = Club("Pickle", "Pepto", "Bowey", "Chief").deal()
    club.play("Pickle", c.Raise(2, 2))
    assert "reminded them" in club.refusal("Pickle", c.Remove("Pepto"))
    club.wait(minutes=3)
    assert "their move" in club.refusal("Pickle", c.Remove("Bowey"))
    club.play("Pepto", c.Raise(3, 2))
    assert "reminded them" in club.refusal("Pickle", c.Remove("Bowey"))
    club.wait(minutes=3)
    club.play("Bowey", c.CallAndy())
    assert "reminded them" in club.refusal("Pickle", c.Remove("Chief"))


def test_a_host_who_leaves_passes_on_the_table_and_the_start():
    club = Club("Pickle", "Pepto", "Bowey").deal()
    club.play("Pickle", c.Leave())
    assert (club.table.host, club.awaited) == ("Pepto", ["Pepto"])
    assert "not at this table" in club.refusal("Pepto", c.Remove("Pickle"))


def test_a_player_with_no_dice_leaves_without_disturbing_the_round():
    club = holding([4], [4], [1])
    club.play("Pickle", c.Raise(1, 4))
    club.play("Pepto", c.CallAndy())
    cups = club.table.cups
    club.play("Pepto", c.Leave())
    assert club.table.cups == cups


def test_the_last_dog_with_dice_wins_when_the_other_leaves():
    club = Club("Pickle", "Pepto").deal()
    club.play("Pickle", c.Leave())
    assert club.table.winner == "Pepto"


def test_a_table_that_empties_before_the_deal_closes_with_no_winner():
    alone, seated = Club("Pickle"), Club("Pickle", "Pepto")
    seated.play("Pickle", c.HighRoll())
    for club in (alone, seated):
        club.play("Pickle", c.Leave())
        assert (club.table.phase, club.export()["winner"], club.state.tally) == ("over", None, ())


def test_playing_again_keeps_the_dogs_the_topic_and_the_tally():
    club = holding([1], [2])
    club.play("Pickle", c.Raise(1, 1))
    club.play("Pepto", c.CallAndy())
    assert "not at this table" in club.refusal("Zoe", c.PlayAgain())
    club.play("Pepto", c.PlayAgain(), table=1)
    assert "earlier table" in club.refusal("Pickle", c.PlayAgain(), table=1)
    assert (club.table.host, club.table.present, club.table.topic) == ("Pepto", ["Pepto", "Pickle"], "Lunch")
    club.declare_all().deal().play("Pepto", c.Leave())
    assert [(wins.person.id, wins.count) for wins in club.state.tally] == [("Pickle", 2)]
    assert [len(club.export(number)["rounds"]) for number in (1, 2)] == [1, 0]
    assert club.export(1)["dice"]["game"] != club.export(2)["dice"]["game"]
    assert club.export(0) is club.export(3) is None


def test_reminders_back_off_and_stop():
    club = Club("Pickle", "Pepto").deal()
    assert [minute for minute in range(1, 300) if club.wait(minutes=1)] == [3, 15, 60]
    assert due(club.state) is None


def test_a_long_outage_ends_in_one_reminder_not_a_burst():
    club = Club("Pickle", "Pepto").deal()
    assert [club.wait(days=2), club.wait(seconds=1)] == [True, False]


def test_a_move_starts_the_reminders_afresh_and_an_ended_table_has_none():
    club = Club("Pickle", "Pepto").deal()
    club.wait(minutes=10)
    wait = club.table.wait
    club.play("Pickle", c.Raise(1, 1))
    assert "moved on" in club.refusal("Pickle", c.Remove("Pepto"), wait=wait)
    assert [club.wait(minutes=2), club.wait(minutes=1)] == [False, True]
    club.play("Pickle", c.End())
    assert due(club.state) is None


def test_a_player_can_take_over_after_two_unanswered_reminders():
    club = Club("Pickle", "Pepto", "Bowey").deal()
    club.wait(hours=1)
    assert "two reminders" in club.refusal("Pepto", c.TakeOver())
    club.wait(hours=1)
    assert "not at this table" in club.refusal("Zoe", c.TakeOver())
    club.play("Pepto", c.TakeOver())
    assert "two reminders" in club.refusal("Bowey", c.TakeOver())
    club.play("Pepto", c.Remove("Pickle"))
    assert club.awaited == ["Pepto"]


def test_only_an_abandoned_table_gives_way_to_a_new_one():
    club = Club("Pickle", "Pepto").deal()
    for _ in range(3):
        assert "Pickle already has a table" in club.refusal("Zoe", c.Open())
        club.wait(hours=1)
    club.play("Zoe", c.Open())
    assert (club.export(1)["phase"], club.export()["host"]) == ("over", "Zoe")


@pytest.mark.parametrize("move", [c.SetRules(raises="wild"), c.SetRules(ties="coin")])
def test_an_unknown_house_rule_is_refused_with_the_choices(move):
    assert "“either” or “dice”" in Club("Pickle").refusal("Pickle", move)
