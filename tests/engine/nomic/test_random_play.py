"""For a long run, set PICKAXE_SEEDS to a few hundred."""

import os
from collections import Counter

import pytest

from engine.nomic.model import commands as c
from tests.support.nomic_chaos import Chaos

SEEDS = range(int(os.environ.get("PICKAXE_SEEDS", "6")))


@pytest.mark.parametrize("room", [False, True], ids=["the bot's dice", "a room"])
@pytest.mark.parametrize("seed", SEEDS)
def test_random_play_breaks_nothing(seed, room):
    table = Chaos(seed, room=room, draws=0.25)
    table.play(400)
    assert table.made[c.CastVote]


def test_random_play_tries_every_kind_of_command():
    table = Chaos(0)
    tried = Counter(type(table.any_move()[1]) for _ in range(2_000))
    assert set(tried) == set(c.Command.__subclasses__())
