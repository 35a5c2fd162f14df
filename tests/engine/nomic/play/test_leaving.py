"""Rule 110 and absence, arriving in every phase of a turn."""

import pytest

from engine.nomic.model import commands as c
from tests.support.nomic import Table, person

PHASES = ("proposing", "debating", "voting", "declaring", "rolling")


@pytest.mark.parametrize("phase", PHASES)
def test_a_forfeit_ends_the_players_own_turn_but_an_adopted_change_still_counts(phase):
    table = Table.at(phase)
    table.do("Ben", c.Forfeit())
    if phase == "declaring":
        table.do("Ana", c.Declare())
    assert (table.current, table.game.phase, table["Ben"].points) == ("Cy", "proposing", 0)
    assert table.rule(216).in_force == (phase not in ("declaring", "rolling"))


@pytest.mark.parametrize("phase", PHASES)
@pytest.mark.parametrize("leaves", [("Cy", c.Forfeit()), ("Ana", c.SetAway("Cy", True))])
def test_another_player_leaving_does_not_disturb_the_turn(phase, leaves):
    table = Table.at(phase)
    table.do(*leaves)
    assert (table.current, table.game.phase) == ("Ben", phase)
    table.finish_turn()
    assert table.current == "Dee"


@pytest.mark.parametrize("phase", PHASES)
def test_a_player_marked_away_loses_the_roll_but_an_open_vote_goes_on(phase):
    table = Table.at(phase)
    table.do("Ana", c.SetAway("Ben", True))
    if phase in ("voting", "declaring"):
        table.finish_turn()
    assert (table.current, table["Ben"].points) == ("Cy", 0)
    assert table.rule(216).in_force == (phase in ("proposing", "debating"))


def test_a_forfeit_drops_the_ballot_refunds_it_and_counts_again():
    table = Table(pools=(1, 6, 2))
    table.set("Ben", points=3)
    table.open()
    table.do("Ben", c.CastVote("no", buy=5))
    table.vote("yes", "Ana")
    table.do("Ben", c.Forfeit())
    table.vote("yes", "Cy")
    assert (table.proposal.outcome, table.proposal.vote.result.no, table["Ben"].points) == ("adopted", 0, 3)


@pytest.mark.parametrize("leaves", [("Cy", c.Forfeit()), ("Ana", c.SetAway("Cy", True))])
def test_the_vote_closes_when_the_last_awaited_player_leaves(leaves):
    table = Table()
    table.open()
    table.vote("yes", "Ana", "Ben")
    table.do(*leaves)
    assert table.game.phase == "declaring"


def test_going_away_leaves_a_ballot_standing():
    table = Table(pools=(1, 6, 2))
    table.open()
    table.vote("no", "Ben")
    table.do("Ana", c.SetAway("Ben", True))
    table.vote("yes")
    assert table.proposal.outcome == "rejected"
    assert table.logged("a departure from the rules as written")


def test_a_player_who_comes_back_has_no_votes_from_an_earlier_turn():
    table = Table(pools=(1, 1, 6))
    table.do("Ana", c.SetAway("Cy", True))
    table.play_turn()
    table.do("Cy", c.SetAway("Cy", False))
    assert "you have 0" in table.refused("Cy", c.Act("farm"))


def test_going_away_and_coming_back_rolls_no_new_pool():
    table = Table(pools=(1, 2, 3))
    table.do("Ana", c.SetAway("Cy", True))
    table.do("Cy", c.SetAway("Cy", False))
    table.open()
    assert (table["Cy"].votes, table.game.ledger.rolls) == (3, 3)


def test_the_last_player_left_does_not_win_but_plays_on():
    table = Table()
    table.do("Ben", c.Forfeit())
    table.do("Cy", c.Forfeit())
    table.play_turn()
    assert (table.game.ending, table.current, table.game.turn.number) == (None, "Ana", 2)
    assert "only active player" in table.refused("Ana", c.SetAway("Ana", True))


def test_if_only_absent_players_are_left_the_game_waits_for_one():
    table = Table("Ana", "Ben")
    table.do("Ana", c.SetAway("Ben", True))
    table.do("Ana", c.Forfeit())
    assert table.awaited == ["Ben"]
    table.do("Ben", c.SetAway("Ben", False))
    assert (table.current, table.game.phase) == ("Ben", "proposing")


@pytest.mark.parametrize("disputed", [False, True])
def test_the_game_ends_with_no_winner_when_everyone_has_forfeited(disputed):
    table = Table("Ana", "Ben")
    if disputed:
        table.do("Ben", c.RaiseDispute("All of it."))
    table.do("Ana", c.Forfeit())
    table.do("Ben", c.Forfeit())
    assert (table.game.ending.winners, table.game.ending.rule) == ((), "110")


def test_rejoining_takes_a_rule_adopted_since_the_forfeit():
    table = Table()
    table.enact()
    table.set("Cy", points=7)
    table.do("Cy", c.Forfeit())
    table.roll()
    for who, way_back in (
        ("Cy", c.Join()),
        ("Ben", c.Invite(person("Cy"), "Miss him.")),
        ("Ana", c.Admit(person("Cy"), "217")),
    ):
        assert table.refused(who, way_back).startswith("Rule 110:")
    table.enact(text="Cy may come back.")
    table.do("Ana", c.Admit(person("Cy"), "218"))
    table.roll()
    assert (table.current, table["Cy"].points) == ("Cy", 7)


def test_leaving_the_lobby_is_no_forfeit():
    table = Table(start=False)
    table.do("Cy", c.Forfeit())
    assert table.order == ["Ana", "Ben"]
    table.do("Cy", c.Join())
    assert table.order == ["Ana", "Ben", "Cy"]
