"""Many plain rules all run on a full roster, and one that is dropped is never dropped in silence."""

from unittest.mock import patch

from engine.nomic.mechanics import limits
from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from engine.nomic.views.consequences import consequences
from tests.support.long_game import BEHIND
from tests.support.procedure import Floor, new_rule

NAMES = [f"Player {number:02}" for number in range(29)]
HEAVY = """
triggers:
  - when: turn_ended
    for: true
    do: {for: "players.exists(p, p.points > player.points + 1000)", add: {points: 1}}
"""


def crowd(*rules):
    table = Floor(*NAMES)
    table.enter(Change("repeal", 208))
    table.impose("win_points: 100000")
    for each in rules:
        table.enter(new_rule(each))
    return table


def warnings(table, mechanics):
    return [note for note in consequences(table.game, new_rule(mechanics)) if "steps" in note]


def test_a_hundred_plain_rules_all_pay_everyone():
    table = crowd(*[BEHIND] * 100)
    table.do(table.admin, c.Adjust(table.current, "points", "=5000", "So that the leader stays"))
    table.play_turn()
    assert {table[name].points for name in NAMES[1:]} == {100}
    assert not table.logged("dropped")


def test_the_ballot_warns_before_the_rules_are_too_many():
    assert not warnings(crowd(*[BEHIND] * 20), BEHIND)
    table = crowd(*[BEHIND] * 140)
    assert "near the limit" in warnings(table, BEHIND)[0]
    table.play_turn()
    assert not table.logged("dropped")


def test_a_rule_that_is_too_heavy_is_warned_of_and_logged_at_every_drop():
    assert "would then be dropped" in warnings(crowd(), HEAVY)[0]
    table = crowd(HEAVY, BEHIND)
    for _ in range(3):
        table.play_turn()
    assert len(table.logged("dropped")) == 3
    assert table[NAMES[-1]].points == 3


def test_a_full_roster_has_all_its_orders_run_and_a_longer_queue_is_never_stuck():
    plans = "counters: {huts: 0}, quiet: huts, actions: {plan: {sealed: plans, do: {add: {huts: 1}}},"
    table = crowd(plans + " begin: {do: {resolve: plans}}}")
    for each, waiting in ((5, False), (10, True)):
        for name in NAMES * each:
            table.do(name, c.Act("plan"))
        allowed = 20_000 if waiting else limits.STEPS_FOR_SEALED_ORDERS
        with patch.object(limits, "STEPS_FOR_SEALED_ORDERS", allowed):
            table.do(NAMES[0], c.Act("begin"))
        assert bool(table.game.world.things) == bool(table.logged("still waiting")) == waiting
    table.do(NAMES[0], c.Act("begin"))
    assert {table[name].values["huts"] for name in NAMES} == {15}
