"""Rules 102, 106 and 208: the five kinds of change, their numbers and letters, and the cap."""

import pytest

from engine.nomic.model import commands as c
from engine.nomic.model.numbering import next_letter
from engine.nomic.model.rulebook import Change
from tests.support.nomic import Table


def test_a_game_starts_with_14_immutable_and_17_mutable_rules():
    rules = Table().game.rulebook.rules
    assert [rule.number for rule in rules if not rule.mutable] == list(range(100, 114))
    assert [rule.number for rule in rules if rule.mutable] == list(range(200, 217))
    assert [rule.label for rule in rules if rule.letter] == ["212a"]


def test_each_range_gives_its_next_number():
    table = Table()
    assert table.enact() == 217
    table.roll()
    assert table.enact(mutable=False) == 114
    assert (table.rule(217).mutable, table.rule(114).mutable) == (True, False)


def test_a_rejected_proposal_burns_its_number():
    table = Table()
    table.open(Change("enact", text="No."))
    table.vote("no")
    table.roll()
    assert table.enact() == 218
    assert table.game.rulebook.get(217) is None


def test_a_withdrawn_draft_uses_a_proposal_number_but_no_rule_number():
    table = Table()
    table.do("Ana", c.Propose(Change("enact", text="Perhaps.")))
    table.do("Ana", c.Withdraw())
    assert (table.enact(), table.proposal.id) == (217, "P2")


def test_amending_and_reinstating_add_a_letter_and_repeal_does_not():
    table, labels = Table(), []
    for change in (table.amend, table.repeal, table.reinstate):
        change(212)
        labels.append((table.rule(212).label, table.rule(212).in_force))
        table.roll()
    assert labels == [("212b", True), ("212b", False), ("212c", True)]
    assert table.rule("212a") == table.rule("212")


@pytest.mark.parametrize(
    ("letter", "then"), [("", "a"), ("b", "c"), ("z", "aa"), ("az", "ba"), ("zz", "aaa")]
)
def test_letters_never_run_out(letter, then):
    assert next_letter(letter) == then


def test_a_transmuted_rule_takes_a_number_of_the_other_range_and_the_old_one_points_to_it():
    table = Table()
    table.transmute(212)
    assert (table.rule(114).label, table.rule(114).mutable, table.rule(212).moved_to) == ("114", False, 114)
    table.roll()
    assert "became rule 114" in table.refused("Ben", c.Propose(Change("reinstate", 212)))
    assert table.refused("Dee", c.Join()).startswith("Rule 114:")
    table.transmute(114)
    assert (table.rule(217).text, table.rule(217).mutable) == (table.rule(212).text, True)


@pytest.mark.parametrize(
    ("change", "refusal"),
    [
        (Change("amend", 101, "No."), "Rule 102: rule 101 is immutable. Transmute it first."),
        (Change("repeal", 101), "Rule 102: rule 101 is immutable. Transmute it first."),
        (Change("reinstate", 215), "Rule 102: rule 215 is in force"),
        (Change("repeal", 217), "There is no rule 217."),
        (Change("enact", text=" "), "A rule's wording is missing."),
        (Change("enact", text="x" * 4_001), "at most 4,000 characters"),
    ],
)
def test_an_impossible_change_is_refused(change, refusal):
    assert refusal in Table().refused("Ana", c.Propose(change))


@pytest.mark.parametrize("kind", ["amend", "repeal", "transmute"])
def test_a_repealed_rule_can_only_be_reinstated(kind):
    table = Table()
    table.repeal(215)
    table.roll()
    assert "can only be reinstated" in table.refused("Ben", c.Propose(Change(kind, 215, "Again.")))


def test_when_a_range_is_used_up_numbers_go_on_from_300():
    table = Table(start=False)
    table.do("Ana", c.ImportGame(burnt=(199, 298)))
    table.start()
    numbers = []
    for mutable in (True, True, False):
        numbers.append(table.enact(mutable=mutable))
        table.roll()
    assert numbers == [299, 300, 301]
    assert (table.rule(300).mutable, table.rule(301).mutable) == (True, False)
    assert table.logged("a departure from rule 106")


def test_at_20_mutable_rules_nothing_may_add_another():
    table = Table()
    table.repeal(216)
    for _ in range(4):
        table.roll()
        table.enact()
    table.roll()
    for change in (Change("enact", text="More."), Change("reinstate", 216), Change("transmute", 100)):
        assert table.refused(table.current, c.Propose(change)).startswith("Rule 208: there may be at most 20")
    assert table.enact(mutable=False) == 114


def test_lowering_the_cap_repeals_nothing_and_repealing_it_lifts_it():
    table = Table()
    table.amend(208, "settings: {rule_cap: 5}")
    assert table.game.rulebook.count(mutable=True) == 17
    table.roll()
    assert table.refused("Ben", c.Propose(Change("enact", text="More."))).startswith("Rule 208a:")
    table.repeal(208)
    table.roll()
    assert table.enact() == 217


def test_the_cap_is_checked_again_when_a_change_is_applied():
    table = Table()
    table.open(Change("enact", text="One more."))
    table.do("Ana", c.Attach("100", "settings: {rule_cap: 17}"))
    table.vote("yes")
    table.do("Ana", c.Declare())
    assert (table.game.rulebook.get(217), table.game.phase) == (None, "rolling")
    assert table.logged("P1 can no longer take effect. Rule 100: there may be at most 17")
