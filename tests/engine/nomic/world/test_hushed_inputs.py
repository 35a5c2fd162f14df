"""An input that an action writes into a secret is in no export, even while the action waits."""

import json

import pytest

from bot.handlers.nomic import NOMIC
from tests.support.sealed import exports_of, verified
from tests.support.secrecy import SecretPlay

RULES = """
counters: {bet: 0}
links: {mark: player}
labels: {motto: text}
secret: [mark, motto, bet]
actions:
  shadow: {WAITS, target: true, do: {set: {mark: target}}}
  wager: {WAITS, amount: {max: 9000}, do: {set: {bet: amount}}}
  vow: {WAITS, inputs: {words: text}, do: {set: {motto: "{words}"}}}
"""


def exported(waits, action, answers):
    table = SecretPlay([RULES.replace("WAITS", waits)])
    table.enact("settings: {dice_room: drand.love}")
    table.act("Ben", action, **answers)
    assert table.game.awaited_roll or table.game.offers or any(each.motion for each in table.game.undecided)
    return next(exports_of(NOMIC, table.stored_moves))


@pytest.mark.parametrize("waits", ["roll: 1d6", "approval: scribe", "approval: vote"])
@pytest.mark.parametrize(
    ("action", "name", "answers"),
    [("shadow", "target", ("Ana", "Cy")), ("wager", "amount", (1, 7)), ("vow", "words", ("Yes", "No"))],
)
def test_the_export_is_the_same_whatever_was_given(waits, action, name, answers):
    one, other = (exported(waits, action, {name: answer}) for answer in answers)
    assert json.dumps(one) == json.dumps(other)
    assert verified(one).exit_code == 0
