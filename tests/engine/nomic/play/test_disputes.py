"""Rules 209 and 210: the Judge, and the win when play is impossible."""

import pytest

from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from tests.support.nomic import Table

DISPUTE = c.RaiseDispute("Is that legal?")


def test_the_judge_is_the_previous_active_player_wrapping_round():
    table = Table("Ana", "Ben", "Cy", "Dee")
    table.do("Ana", c.SetAway("Dee", True))
    table.do("Ben", DISPUTE)
    assert table.awaited == ["Cy"]
    table.do("Dee", c.SetAway("Dee", False))
    assert table.refused("Dee", c.Judge("Mine.")) == "Rule 209: the Judge of this dispute is Cy."


@pytest.mark.parametrize(
    ("phase", "who", "move"),
    [
        ("proposing", "Ben", c.Propose(Change("repeal", 215))),
        ("debating", "Ben", c.OpenVote()),
        ("voting", "Cy", c.CastVote("yes")),
        ("declaring", "Ana", c.Declare()),
        ("rolling", "Ben", c.Roll()),
    ],
)
def test_a_dispute_pauses_the_turn_until_the_ruling(phase, who, move):
    table = Table.at(phase)
    table.do("Dee", DISPUTE)
    assert table.refused(who, move) == "Rule 209: play is paused until Ana rules on the dispute."
    table.do("Ana", c.Judge("It is legal."))
    table.do(who, move)
    assert [ruling.ruling for ruling in table.record.game().rulings] == ["It is legal."]


def test_a_ruling_is_final_and_disputes_come_one_at_a_time():
    table = Table()
    table.do("Ben", DISPUTE)
    assert "rule on first" in table.refused("Ana", DISPUTE)
    table.do("Cy", c.Judge("Yes."))
    table.do("Ben", DISPUTE)
    assert "final" in table.refused("Cy", c.Judge("No after all.", dispute=1))


def test_a_judge_who_leaves_is_replaced_and_last_of_all_by_the_admin():
    table = Table()
    table.do("Ben", DISPUTE)
    table.do("Cy", c.Forfeit())
    assert table.awaited == ["Ben"]
    table.do("Ana", c.SetAway("Ben", True))
    assert table.awaited == ["Ana"]


def test_a_vote_that_is_completed_during_a_dispute_closes_after_it():
    table = Table.at("voting")
    table.vote("yes", "Ana", "Ben", "Cy")
    table.do("Dee", DISPUTE)
    table.do("Dee", c.Forfeit())
    assert table.game.phase == "voting"
    table.do("Ana", c.Judge("Carry on."))
    assert table.game.phase == "declaring"


def test_amending_209_can_name_another_judge():
    table = Table()
    table.amend(209, "settings: {judge: admin}")
    table.do("Ben", DISPUTE)
    assert table.awaited == ["Ana"]


def stuck():
    table = Table()
    table.do("Ben", DISPUTE)
    table.do("Cy", c.Judge("Nobody can move.", stuck="Ben"))
    return table


def test_the_judge_finds_play_impossible_and_the_scribe_confirms_it_over_any_other_win():
    table = stuck()
    table.set("Cy", points=150)
    assert (table.game.ending, table.awaited) == (None, ["Ana"])
    table.do("Ana", c.ConfirmImpossible(True))
    assert (table.game.ending.winners, table.game.ending.rule) == (("Ben",), "210")


@pytest.mark.parametrize("move", [("Ana", c.ConfirmImpossible(False)), ("Ben", c.Forfeit())])
def test_a_finding_goes_back_to_the_judge_if_unconfirmed_or_its_winner_forfeits(move):
    table = stuck()
    table.do(*move)
    assert table.awaited == ["Cy"]
    assert table.refused("Ana", c.ConfirmImpossible(True)).startswith("Rule 210:")


def test_only_an_active_player_can_be_the_one_who_is_stuck():
    table = Table()
    table.do("Ben", DISPUTE)
    assert table.refused("Cy", c.Judge("Him.", stuck="seat:dendy")).startswith("Rule 210:")


def test_without_210_impossible_play_wins_nothing():
    table = Table()
    table.repeal(210)
    table.do("Ben", DISPUTE)
    assert "No rule in force gives a win" in table.refused("Cy", c.Judge("Stuck.", stuck="Ana"))
