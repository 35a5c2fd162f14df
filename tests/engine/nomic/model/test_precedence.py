"""Rules 109, 111 and 112, and what fills the gap when a rule goes."""

import pytest

from engine.nomic.interpreter.language import law_of
from engine.nomic.model import commands as c
from engine.nomic.model import events as e
from engine.nomic.model.rulebook import Change
from engine.nomic.views.consequences import consequences
from tests.support.nomic import Table


def pools(table):
    return [player.votes for player in table.game.active]


def target(table):
    law = law_of(table.game)
    return law.settings.win_points, law.source("win_points")


def test_211_is_newer_than_206_and_wins():
    table = Table(pools=(2, 6, 3))
    assert (pools(table), table.rule(206).in_force) == ([2, 6, 3], True)


@pytest.mark.parametrize(
    ("change", "warning"),
    [
        (Change("repeal", 211), "rule 206 would govern again"),
        (Change("amend", 206, "One vote each, really."), "this would override rule 211"),
    ],
)
def test_206_governs_if_211_goes_or_206_is_amended_and_the_ballot_says_so(change, warning):
    table = Table()
    assert warning in " ".join(consequences(table.game, change))
    table.carry(change)
    table.roll()
    assert (pools(table), table.game.ledger.rolls) == ([1, 1, 1], 4)


def test_the_most_recently_modified_mutable_rule_wins():
    table = Table()
    table.enact("settings: {win_points: 50}")
    assert target(table) == (50, "217")
    table.roll()
    table.amend(207)
    assert target(table) == (100, "207a")
    table.roll()
    table.repeal(207)
    assert target(table) == (50, "217")
    table.roll()
    table.reinstate(207)
    assert target(table) == (100, "207b")


def test_an_immutable_rule_beats_a_newer_mutable_one():
    table = Table()
    table.transmute(207)
    table.roll()
    table.enact("settings: {win_points: 50}")
    assert target(table) == (100, "114")


@pytest.mark.parametrize("number", [201, 212])
def test_amending_a_rule_that_214_overrides_is_flagged(number):
    notes = consequences(Table().game, Change("amend", number, "Newer."))
    assert "Rule 214 claims precedence" in " ".join(notes)


@pytest.mark.parametrize(
    ("guard", "mechanics"),
    [
        (109, "triggers: [{when: turn_ended, do: [{win: true}]}]"),
        (111, "settings: {vote_pool: 0}"),
        (111, "settings: {threshold: more than 100%}"),
        (111, "settings: {rule_cap: 0}"),
        (111, "settings: {min_vote_time: 31 days}"),
    ],
)
def test_109_and_111_refuse_mechanics_for_as_long_as_they_are_immutable(guard, mechanics):
    table, change = Table(), Change("enact", text="Cunning.", mechanics=mechanics)
    assert table.refused("Ana", c.Propose(change)).startswith(f"Rule {guard}:")
    table.transmute(guard)
    table.roll()
    table.do("Ben", c.Propose(change))


def test_a_rule_that_leaves_nobody_a_vote_can_still_be_repealed():
    table = Table()
    table.enact("triggers: [{when: turn_started, for: true, do: [{set: {votes: 0}}]}]")
    table.roll()
    table.repeal(217)
    assert not table.rule(217).in_force


@pytest.mark.parametrize("number", [201, 202, 204, 207])
def test_a_fallback_keeps_play_possible_and_the_judge_is_called(number):
    table = Table()
    table.open(Change("repeal", number))
    table.vote("yes")
    (fell_back,) = [event for event in table.do("Ana", c.Declare()) if isinstance(event, e.FellBack)]
    assert fell_back.judge.id == "Cy"
    table.roll(3)
    table.set("Ben", points=94)
    table.amend(203)
    table.roll(6)
    assert (table["Ana"].points, table.game.ending.winners) == (3, ("Ben",))


def test_officers_fill_in_a_fallback_only_where_no_rule_speaks():
    table = Table()
    assert table.refused("Ana", c.SetFallback("win_points", "5")).startswith("Rule 207:")
    assert table.refused("Ana", c.SetFallback("carry_votes", "true")).startswith("Rule 104:")
    table.repeal(201)
    table.do("Ana", c.SetFallback("turn_order", "reverse_alphabetical"))
    assert table.order == ["Ana", "Cy", "Ben"]


@pytest.mark.parametrize("number", range(200, 217))
def test_the_game_goes_on_without_any_one_mutable_rule_and_takes_it_back(number):
    table = Table()
    before = law_of(table.game).settings
    table.repeal(number)
    table.roll()
    table.reinstate(number)
    table.roll()
    assert (table.current, table.rule(number).in_force) == ("Cy", True)
    assert (law_of(table.game).settings == before) == (number != 206)  # 206 is now newer than 211
