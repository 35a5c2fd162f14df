"""Rule 214: the First Bank of Dendy, and what happens when he posts."""

import pytest

from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from tests.support.nomic import Table, person


def with_dendy(table):
    table.do("Ana", c.BindSeat("dendy", person("Scott")))
    return table


@pytest.mark.parametrize("face", range(1, 7))
def test_the_bank_gets_what_a_roll_falls_short(face):
    table = Table()
    table.play_turn(face)
    assert (table["Ana"].points, table["bank"].points) == (face, 6 - face)


@pytest.mark.parametrize(("bank", "after"), [(94, (1, 99)), (95, (26, 0)), (98, (26, 0))])
def test_at_100_the_roller_gets_25_and_the_bank_is_emptied(bank, after):
    table = Table()
    table.set("bank", points=bank)
    table.play_turn(1)
    assert (table["Ana"].points, table["bank"].points) == after


def test_the_dividend_can_win_the_game():
    table = Table()
    table.set("Ana", points=74)
    table.set("bank", points=95)
    table.play_turn(1)
    assert (table.game.ending.winners, table["Ana"].points) == (("Ana",), 100)


def test_while_inactive_he_has_no_turn_no_vote_no_bench_and_no_win():
    table = with_dendy(Table())
    table.set("Scott", points=200)
    table.invite("Dee")
    table.open()
    assert (
        table.refused("Scott", c.CastVote("no"))
        == "Rule 214: you are on the roster, but inactive. Rule 214 says when you play."
    )
    table.do("Ben", c.RaiseDispute("Who judges?"))
    assert (table.order, table.awaited, table.game.ending) == (["Ana", "Ben", "Cy"], ["Cy"], None)


@pytest.mark.parametrize("phase", ["proposing", "debating", "voting", "declaring", "rolling"])
def test_his_post_activates_him_in_any_phase_and_repeals_214(phase):
    table = with_dendy(Table.at(phase))
    table.set("Scott", points=42)
    table.do("Scott", c.Posted())
    assert (table["Scott"].points, table.rule(214).in_force, table.game.phase) == (42, False, phase)
    assert table.order == ["Ben", "Cy", "Dee", "Scott", "Ana"]
    assert "Scott" not in table.awaited
    table.finish_turn(face=1)
    table.open()
    assert ("Scott" in table.awaited, table["Scott"].points) == (True, 42)


def test_his_post_counts_during_a_dispute_and_moves_no_judge():
    table = with_dendy(Table())
    table.do("Ben", c.RaiseDispute("Hm."))
    table.do("Scott", c.Posted())
    assert (table["Scott"].status, table.awaited) == ("active", ["Cy"])


def test_he_wins_on_the_spot_if_the_bank_is_past_the_target():
    table = with_dendy(Table())
    table.set("Scott", points=60)
    table.amend(207, "settings: {win_points: 50}")
    table.do("Scott", c.Posted())
    assert table.game.ending.winners == ("Scott",)


def test_he_cannot_join_because_he_has_a_seat():
    refusal = with_dendy(Table(start=False)).refused("Scott", c.Join())
    assert refusal == "Rule 214: you are already on the roster, in the seat of Scott Dendy."


def test_nobody_elses_post_is_stored_not_even_a_namesakes():
    table = Table()
    assert table.do("Ben", c.Posted()) == table.do("Scott Dendy", c.Posted()) == []


def test_the_scribe_can_record_a_missed_post_once_the_seat_is_bound():
    table = Table()
    assert "no account yet" in table.refused("Ana", c.RecordPost("seat:dendy"))
    with_dendy(table).do("Ana", c.RecordPost("Scott"))
    assert table["Scott"].status == "active"


def test_a_seat_bound_in_play_keeps_its_points_and_does_not_misplace_a_newcomer():
    table = Table()
    table.invite("Bo")
    table.play_turn(2)
    table.do("Ana", c.BindSeat("dendy", person("Bill")))
    table.do("Bo", c.Accept())
    assert (table["Bill"].points, table.order) == (4, ["Ben", "Bo", "Cy", "Ana"])


def test_a_vote_to_repeal_214_lapses_if_he_gets_there_first():
    table = with_dendy(Table())
    table.open(Change("repeal", 214))
    table.do("Scott", c.Posted())
    table.vote("yes")
    table.do("Ana", c.Declare())
    assert table.logged("P1 can no longer take effect") and table.game.phase == "rolling"


def test_repealed_by_vote_the_bank_stops_and_reinstated_it_goes_on():
    table = with_dendy(Table())
    table.play_turn(1)
    table.repeal(214)
    table.roll(1)
    assert (table.do("Scott", c.Posted()), table["Scott"].points) == ([], 5)
    table.reinstate(214)
    table.roll(1)
    assert table["Scott"].points == 10


def test_there_is_no_dividend_once_he_is_active():
    table = with_dendy(Table())
    table.do("Scott", c.Posted())
    table.set("Scott", points=98)
    table.reinstate(214)
    table.roll(1)
    assert (table["Ana"].points, table.game.ending.winners) == (1, ("Scott",))


def test_an_amendment_can_change_the_dividend():
    table = Table()
    table.set("bank", points=99)
    table.amend(214, table.rule(214).mechanics.replace("points: 25", "points: 40"))
    table.roll(5)
    assert table["Ana"].points == 45
