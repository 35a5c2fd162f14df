"""A rule that this release cannot read does nothing, says so, and stands in nobody's way."""

import pytest

from engine.nomic.mechanics.vocabulary import LANGUAGE
from engine.nomic.model import commands as c
from engine.nomic.model import events as e
from engine.nomic.model.rulebook import Change
from engine.nomic.play.alarms import alarms
from engine.nomic.views.books import rule_detail
from tests.support.drawn import Drawn

PAYS = "actions: {pay: {do: [{add: {points: 1}}]}}"
SAVINGS = """
counters: {gold: 0}
actions:
  save: {do: [{after: 1 hour, add: {gold: 5}}, {after: 1 turn, add: {gold: 20}}]}
  dodge: {do: [{skip_turn: true}]}
"""


@pytest.fixture(params=["an effect is gone", "a newer language"])
def broken(request, upgrade):
    """A table, the rule that it cannot read, and why. Ben has two payments waiting under it."""
    newer = request.param == "a newer language"
    if newer:
        upgrade.constant("LANGUAGE", LANGUAGE + 1)
    table = Drawn()
    number = table.adopt(SAVINGS)
    table.do("Ben", c.Act("save"))
    if newer:
        upgrade.undo()
    else:
        upgrade.remove_effect("skip_turn")
    table.draws = True
    return table, number, "a newer release" if newer else "skip_turn"


def test_it_is_disabled_and_the_judge_is_told_once(broken):
    table, number, why = broken
    table.refused("Ben", c.Act("save"))
    events = table.do("Ben", c.Propose(Change("repeal", 216)))
    (told,) = [each for each in events if isinstance(each, e.RuleFailed) and each.rule == str(number)]
    assert told.judge.id == "Ana"
    assert why in told.why
    table.finish_turn()
    table.play_turn()
    assert len(table.logged(f"Rule {number} failed")) == 1


def test_the_books_say_that_it_is_disabled(broken):
    table, number, why = broken
    detail = rule_detail(table.record.game(), str(number))
    assert "disabled" in detail.rule.standing
    assert why in " ".join(detail.reading)
    exported = table.books(number)
    assert (exported["in_force"], exported["enforced"]) == (True, False)
    assert exported["mechanics"] == SAVINGS.strip()


def test_it_can_be_reworded_and_then_mended(broken):
    table, number, _ = broken
    table.amend(number, table.rule(number).mechanics)
    table.roll()
    assert (table.rule(number).text, table.books(number)["enforced"]) == ("New wording.", False)
    table.amend(number, PAYS)
    table.roll()
    assert table.gain_from("pay") == 1
    assert not table.game.delayed


def test_it_can_be_repealed_and_comes_back_only_with_new_mechanics(broken):
    table, number, _ = broken
    table.drop(number)
    assert not table.game.delayed
    assert "cannot be read" in table.refused(table.current, c.Propose(Change("reinstate", number)))
    table.carry(Change("reinstate", number, mechanics=PAYS))
    assert table.gain_from("pay") == 1
    table.do(table.admin, c.EndGame())


def test_its_delayed_steps_wait_for_a_release_that_can_read_it(broken, upgrade):
    table, _, _ = broken
    table.wait(hours=2)
    table.play_turn()
    table.play_turn()
    assert (len(table.game.delayed), table["Ben"].values["gold"]) == (2, 0)
    assert all(at > table.now for at, _ in alarms(table.game))

    upgrade.undo()
    upgrade.constant("LANGUAGE", LANGUAGE + 1)
    table.play_turn()
    assert (table.game.delayed, table["Ben"].values["gold"]) == ((), 25)
