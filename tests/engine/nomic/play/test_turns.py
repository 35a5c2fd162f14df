"""Rules 201, 202 and 207: whose turn it is, the points roll, and winning."""

import pytest

from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from engine.nomic.play.alarms import due
from tests.support.nomic import Table, person


def test_turns_go_alphabetically_ignoring_case_and_accents():
    table = Table("zoe", "Éva", "Øystein", "ana", "Finn", "Pat")
    turns = []
    for _ in range(7):
        turns.append(table.current)
        table.play_turn()
    assert turns == ["ana", "Éva", "Finn", "Øystein", "Pat", "zoe", "ana"]
    assert table.game.turn.round == 2


def test_equal_names_keep_the_order_in_which_they_joined():
    assert Table("sam", "Sam", "Al").order == ["Al", "sam", "Sam"]


def test_a_nickname_moves_nobody_and_cannot_be_another_players_name():
    table = Table()
    table.do("Cy", c.Nick("Aardvark"))
    assert (table.order, table["Cy"].name) == (["Ana", "Ben", "Cy"], "Aardvark")
    assert "already goes by" in table.refused("Ben", c.Nick("AARDVARK"))
    assert "already goes by" in table.refused("Ben", c.Nick("cy"))


def test_a_game_needs_two_players():
    assert Table("Ana", start=False).refused("Ana", c.Start()).startswith("Rule 201:")


def test_a_turn_is_one_proposal_and_then_one_roll():
    table = Table()
    assert table.refused("Ana", c.Roll()).startswith("Rule 202:")
    table.reject()
    assert table.refused("Ana", c.Propose(Change("repeal", 215))).startswith("Rule 202:")
    table.roll(4)
    assert (table["Ana"].points, table.current) == (4, "Ben")
    assert table.refused("Ana", c.Roll()) == "Rule 201: it is Ben's turn."


def test_withdrawing_is_not_a_way_to_pass():
    table = Table()
    table.do("Ana", c.Propose(Change("repeal", 215)))
    table.do("Ana", c.Withdraw())
    assert table.refused("Ana", c.Roll()).startswith("Rule 202:")


def test_nobody_is_timed_out_until_a_rule_says_so():
    table = Table()
    table.wait(weeks=52)
    assert (table.game.turn.number, due(table.game)) == (1, None)


def test_amending_201_reorders_from_the_current_player():
    table = Table("Ana", "Ben", "Cy", "Dee")
    table.play_turn()
    table.amend(201, "settings: {turn_order: reverse_alphabetical}")
    assert table.order == ["Ben", "Ana", "Dee", "Cy"]


def test_amending_202_changes_that_turns_own_roll():
    table = Table()
    table.amend(202, "settings: {points_dice: 1d20+1}")
    table.roll(17)
    assert (table["Ana"].points, table["bank"].points) == (18, 3)


@pytest.mark.parametrize(("face", "winners"), [(4, None), (5, ("Ana",)), (6, ("Ana",))])
def test_100_points_win(face, winners):
    table = Table()
    table.set("Ana", points=95)
    table.play_turn(face)
    assert (table.game.ending and table.game.ending.winners) == winners


@pytest.mark.parametrize(("scores", "winners"), [((31, 40), ("Cy",)), ((40, 40), ("Ben", "Cy"))])
def test_when_several_cross_together_the_highest_wins_and_equals_share(scores, winners):
    table = Table()
    table.set("Ben", points=scores[0])
    table.set("Cy", points=scores[1])
    table.amend(207, "settings: {win_points: 30}")
    assert (table.game.ending.winners, table.game.ending.rule) == (winners, "207a")


def test_a_game_that_ends_during_a_vote_leaves_nothing_open():
    table = Table()
    table.do("Ana", c.Invite(person("Dee"), "Why not?"))
    table.open()
    table.set("Cy", points=100)
    assert (table.proposal.outcome, table.game.turn.invitation.passed) == ("withdrawn", False)
    assert table.refused("Ben", c.CastVote("yes")).startswith("This game is over.")


def test_a_new_game_starts_afresh_and_the_old_one_stays_readable():
    table = Table()
    table.enact()
    table.do("Ana", c.SetZone("Europe/Oslo"))
    table.do("Ana", c.EndGame())
    table.do("Ben", c.NewGame())
    assert (table.game.admin.id, table.game.zone, table.game.rulebook.get(217)) == (
        "Ben",
        "Europe/Oslo",
        None,
    )
    assert table.record.game(1).game.rulebook.get(217)
