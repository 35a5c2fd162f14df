"""What a player gives for a secret stays out of the record, even while the move waits."""

import msgspec
import pytest

from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from engine.nomic.replay.secrets import SEALING
from tests.support.procedure import new_rule
from tests.support.world import Realm

VOW = """
counters: {bet: 0}
labels: {motto: text}
secret: [motto, bet]
actions: {vow: {amount: {max: 9000}, inputs: {words: text}, %s, do: {set: {motto: "{words}", bet: amount}}}}
"""


@pytest.mark.parametrize("waits", ["approval: scribe", "approval: vote", "roll: 1d6"])
def test_its_answers_are_in_no_public_event(waits):
    realm = Realm(VOW % waits)
    if "roll" in waits:
        realm.do("Ana", c.Enter(new_rule("settings: {dice_room: Den}"), "So."))
    events = realm.act("Ben", "vow", amount=7777, words="SWORDFISH")
    assert "SWORDFISH" in str(events)
    if "scribe" in waits:
        events += realm.do("Ana", c.AnswerOffer(True))
        assert realm.game.secrets.values["Ben"] == {"bet": 7777, "motto": "SWORDFISH"}
    public = str([SEALING.public(msgspec.to_builtins(event)) for event in events])
    assert "SWORDFISH" not in public and "7777" not in public


def test_an_immutable_fee_at_the_cap_leaves_a_repeal_free():
    realm = Realm()
    fee = "counters: {stamps: 0}\nmodifies: {action: propose, cost: {plus: 1, of: stamps}}"
    cap = sum(rule.mutable for rule in realm.game.rulebook.rules)
    for mechanics in (fee, f"settings: {{rule_cap: {cap}}}"):
        realm.do("Ana", c.Enter(Change("enact", text="So.", mutable=False, mechanics=mechanics), "So."))
    assert "stamp" in realm.refused(realm.current, c.Propose(Change("amend", 203, "So.")))
    realm.do(realm.current, c.Propose(Change("repeal", 216)))
