"""A step that is waiting is found again by what was stored, in whatever order the code walks a rule."""

import pytest
from msgspec.structs import replace

from engine.nomic.interpreter.language import read
from engine.nomic.mechanics.structure import Mechanics, Step
from engine.nomic.model import commands as c
from engine.nomic.replay.upcasts import numbered_step
from tests.support.manual import Kitchen

RULE = """
triggers:
  - {when: player_joined, after: 1 hour, add: {points: -50}}
actions:
  save:
    do:
      - if: player.points < 1000
        do: [{after: 1 hour, add: {points: 5}}]
        else: {after: 1 hour, add: {points: -50}}
      - {if: false, after: 1 hour, add: {points: -50}}
  lose: {do: [{after: 1 hour, add: {points: -50}}]}
"""
# In the order of format 1's numbers.
ADDRESSES = [
    "actions.save",
    "actions.save.do.0",
    "actions.save.do.0.do.0",
    "actions.save.do.0.else.0",
    "actions.save.do.1",
    "actions.lose",
    "actions.lose.do.0",
    "triggers.0",
]


def backwards(steps=Mechanics.steps):
    return Mechanics, "steps", lambda mechanics: steps(mechanics)[::-1]


def else_first():
    def walk(step):
        yield step
        for inner in (*step.otherwise, *step.do):
            yield from walk(inner)

    return Step, "walk", walk


def test_addresses_and_numbers_never_change():
    mechanics = read(RULE)
    assert sorted(step.address for step in mechanics.steps()) == sorted(ADDRESSES)
    assert [numbered_step(mechanics, n).address for n in range(len(ADDRESSES))] == ADDRESSES


@pytest.mark.parametrize("order", [backwards, else_first])
@pytest.mark.parametrize("stored", ["actions.save.do.0.do.0", 2])
def test_a_waiting_payment_is_the_one_that_is_paid(stored, order, monkeypatch):
    table = Kitchen()
    table.adopt(RULE)
    table.do("Ben", c.Act("save"))
    (waiting,) = table.game.delayed
    assert waiting.step == "actions.save.do.0.do.0"
    table.game = replace(table.game, delayed=(replace(waiting, step=stored),))
    monkeypatch.setattr(*order())
    table.wait(hours=1)
    assert table["Ben"].points == 5
