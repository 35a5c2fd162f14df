"""For a long run, set PICKAXE_SEEDS to a few hundred."""

import os
from collections import Counter

import pytest

from engine.nomic.interpreter.language import law_of
from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from tests.support.nomic_chaos import PROCEDURES, Chaos
from tests.support.procedure import RULESETS

SEEDS = range(int(os.environ.get("PICKAXE_SEEDS", "6")))


@pytest.mark.parametrize("room", [False, True], ids=["the bot's dice", "a room"])
@pytest.mark.parametrize("seed", SEEDS)
def test_random_play_breaks_nothing(seed, room):
    table = Chaos(seed, room=room, draws=0.25)
    table.play(400)
    assert table.made[c.CastVote]


@pytest.mark.parametrize("seed", SEEDS)
def test_random_play_through_changes_of_procedure_breaks_nothing(seed):
    table = Chaos(seed, room=seed % 5 == 4, draws=0.25, ruleset=RULESETS[seed % 3])
    table.play(300)
    assert table.made[c.CastVote]
    assert table.made[c.Enter]


@pytest.mark.parametrize("seed", SEEDS)
def test_players_who_all_agree_can_undo_any_procedure(seed):
    table = Chaos(seed, draws=0, ruleset=RULESETS[seed % 3], mechanics=PROCEDURES)
    table.play(150)
    while not table.game.playing:
        table.play(10)
    table.impose("win_points: none, rule_cap: none")
    while table.game.playing and (
        rules := [r for r in table.game.rulebook.rules if r.mechanics in PROCEDURES]
    ):
        quota = law_of(table.game).rule_for("open_proposals")  # it may be all that can be changed
        rule = quota if quota in rules else rules[0]
        table.all_agree(Change("repeal" if rule.mutable else "transmute", rule.number))
        assert rule not in table.game.rulebook.rules or table.game.ending


def test_random_play_tries_every_kind_of_command():
    table = Chaos(0)
    tried = Counter(type(table.any_move()[1]) for _ in range(2_000))
    assert set(tried) == set(c.Command.__subclasses__())
