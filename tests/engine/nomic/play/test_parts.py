"""A proposal that holds several changes."""

import pytest

from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from tests.support.procedure import Floor, new_rule


@pytest.fixture
def table():
    table = Floor("Ana", "Ben", "Cy", ruleset="open")
    table.impose("proposal_parts: 3")
    return table


def test_one_change_is_all_until_a_rule_allows_more():
    table = Floor()
    table.draft("Ana")
    assert "template parts" in table.refused("Ana", c.AddPart(Change("repeal", 215)))


def test_parts_take_effect_in_order(table):
    unlock, reword = Change("transmute", 1), Change("amend", 1, "Reworded.")
    assert "immutable" in table.refused("Ana", c.Propose(reword))
    assert table.settle(table.put("Ana", unlock, reword, Change("transmute", 1))) == "adopted"
    rule = table.game.rulebook.successor(1)
    assert (rule.text, rule.mutable, table["Ana"].points) == ("Reworded.", False, 10)


def test_a_part_can_use_what_an_earlier_one_declares(table):
    coins, pay = (
        new_rule("counters: {coins: 2}"),
        new_rule("triggers: [{when: took_effect, add: {coins: 3}}]"),
    )
    table.settle(table.put("Ana", coins, pay))
    assert table["Ana"].values["coins"] == 5
    assert len({part.number for part in table.recorded("P1").parts}) == 2


def test_if_one_part_cannot_take_effect_none_does(table):
    name = table.put("Ana", Change("repeal", 8), new_rule(), new_rule())
    table.impose("rule_cap: 11")
    rules = table.game.rulebook.rules
    table.settle(name)
    assert table.game.rulebook.rules == rules
    assert "In part 3" in table.recorded(name).ending


def test_a_rival_to_any_part_makes_the_whole_lapse(table):
    name = table.put("Ana", new_rule(), Change("amend", 2, "Ana's words."))
    table.settle(table.put("Ben", Change("repeal", 2)))
    assert table.recorded(name).outcome == "withdrawn"


def test_the_highest_threshold_of_any_part_is_needed(table):
    table.impose("threshold_to_repeal: unanimous")
    assert table.settle(table.put("Ana", new_rule(), Change("repeal", 2)), against=["Cy"]) == "rejected"
    assert table.settle(table.put("Ana", new_rule(), new_rule()), against=["Cy"]) == "adopted"


def test_a_draft_is_edited_by_the_part(table):
    table.draft("Ana", new_rule(text="One."), Change("repeal", 2), new_rule(text="Three."))
    assert "at most 3" in table.refused("Ana", c.AddPart(new_rule()))
    assert "Say which" in table.refused("Ana", c.Edit("Which?"))
    assert "has 3 parts" in table.refused("Ana", c.DropPart(4))
    table.do("Ana", c.Edit("Third.", part=3))
    table.do("Ana", c.DropPart(1))
    assert [part.change.text for part in table.game.proposals["P1"].parts] == ["", "Third."]
    table.do("Ana", c.OpenVote())
    assert "still open" in table.refused("Ana", c.AddPart(new_rule()))


def test_parts_that_contradict_each_other_are_refused(table):
    table.draft("Ana", Change("repeal", 2), Change("amend", 8, "Once."))
    assert "repealed" in table.refused("Ana", c.AddPart(Change("amend", 2, "Gone.")))
    assert "amends rule 8 already" in table.refused("Ana", c.AddPart(Change("amend", 8, "Twice.")))


def test_dropping_a_part_that_a_later_one_needs_is_refused(table):
    table.draft("Ana", Change("transmute", 1), Change("amend", 1, "Reworded."))
    assert "immutable" in table.refused("Ana", c.DropPart(1))
