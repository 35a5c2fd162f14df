"""Each rule of Suber's set that the bot enforces."""

import pytest

from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from tests.support.nomic import person
from tests.support.procedure import Floor, new_rule


@pytest.fixture
def table():
    return Floor("Ana", "Ben", "Cy", ruleset="suber")


def turn(table, change=None, against=(), face=1):
    outcome = table.settle(table.put(table.current, change), against)
    if table.game.phase == "rolling":
        table.roll(face)
    return outcome


def two_rounds(table):
    while table.game.turn.round < 3:
        turn(table)


def test_it_has_sixteen_immutable_rules_and_thirteen_mutable(table):
    assert [(rule.number, rule.mutable) for rule in table.game.rulebook.rules] == [
        *((number, False) for number in range(101, 117)),
        *((number, True) for number in range(201, 214)),
    ]


def test_108_every_proposal_takes_the_next_number_and_its_rule_takes_that(table):
    turn(table)
    turn(table, against=["Ana"])
    turn(table, Change("amend", 301, "Amended."))
    turn(table, Change("repeal", 303))
    turn(table, Change("reinstate", 303))
    turn(table, Change("transmute", 305))
    assert [table.recorded(f"P{n}").number for n in range(1, 7)] == [301, 302, 303, 304, 305, 306]
    (rule,) = (rule for rule in table.game.rulebook.rules if rule.number > 300)
    assert (rule.label, rule.text, rule.mutable) == ("306", "Amended.", False)
    assert "306" in table.refused(table.current, c.Propose(Change("amend", 301, "Too late.")))


def test_108_a_withdrawn_draft_takes_no_number(table):
    table.do("Ana", c.Withdraw(proposal=table.draft("Ana")))
    turn(table)
    assert table.recorded("P2").number == 301


def test_211_the_lowest_number_prevails_so_a_newer_target_ends_nothing(table):
    table.set("Cy", points=50)
    turn(table, new_rule("settings: {win_points: 20}"))
    assert table.game.playing
    turn(table, Change("amend", 208, "A hundred still wins."))  # which makes it 302, behind 301
    assert table.game.ending.winners == ("Cy",)


@pytest.mark.parametrize(("new", "target"), [("overrides: [208]", 20), ("yields: [208]", 100)])
def test_211_unless_one_rule_claims_or_yields(table, new, target):
    turn(table, new_rule(f"settings: {{win_points: 20}}\n{new}"))
    assert table.settings.win_points == target


def test_211_claims_that_clash_go_by_number(table):
    table.enter(Change("repeal", 208))
    turn(table, new_rule("settings: {win_points: 20}\noverrides: [303]"))
    turn(table, new_rule("settings: {win_points: 30}\noverrides: [302]"))
    assert (table.rule(302).in_force, table.settings.win_points) == (True, 20)


def test_110_an_immutable_rule_prevails_whatever_its_number(table):
    turn(table, new_rule("settings: {win_points: 500}"))
    turn(table, Change("transmute", 301))
    assert table.settings.win_points == 500


def test_203_unanimity_becomes_a_majority_when_the_second_round_ends(table):
    assert [turn(table, against=["Cy"]) for _ in range(7)] == ["rejected"] * 6 + ["adopted"]
    assert len(table.logged("a simple majority now adopts")) == 1


def test_203_an_abstention_is_not_agreement(table):
    name = table.put("Ana")
    table.cast(name, "abstain", "Cy")
    assert table.settle(name) == "rejected"


def test_203_stays_unanimous_if_it_was_amended_in_time(table):
    turn(table, Change("amend", 203, "A change needs a unanimous vote."))
    two_rounds(table)
    assert turn(table, against=["Cy"]) == "rejected"


def test_203_is_replaced_whole_by_the_template_for_a_majority(table):
    turn(table, table.template("majority", share="3/4"))
    assert table.rule(301).text == "A rule change needs at least three quarters of the vote."
    two_rounds(table)
    assert turn(table, against=["Cy"]) == "rejected"


def test_203_a_scribes_correction_is_no_amendment(table):
    table.do("Ana", c.Correct("203", "Reworded.", "A typo."))
    two_rounds(table)
    assert turn(table, against=["Cy"]) == "adopted"


def test_203_stays_a_majority_when_it_is_reworded_later(table):
    two_rounds(table)
    turn(table, Change("amend", 203, "A majority adopts a change."))
    assert turn(table, against=["Cy"]) == "adopted"


def test_204_and_206_pay_dissent_and_charge_defeat(table):
    turn(table, against=["Ben"], face=3)
    assert table.scores == {"Ana": -7, "Ben": 0, "Cy": 0}
    two_rounds(table)  # five more turns, each adopted and rolling 1
    turn(table, against=["Ben"], face=2)
    assert table.scores == {"Ana": -4, "Ben": 12, "Cy": 2}


def test_109_making_a_rule_mutable_always_takes_everyone(table):
    two_rounds(table)
    assert turn(table, Change("transmute", 116), against=["Cy"]) == "rejected"
    assert turn(table, Change("transmute", 210), against=["Cy"]) == "adopted"
    assert turn(table, Change("transmute", 116)) == "adopted"


def test_103_a_new_rule_is_mutable_and_an_immutable_one_is_only_transmuted(table):
    assert "Rule 103" in table.refused("Ana", c.Propose(Change("enact", text="So.", mutable=False)))
    for change in (Change("repeal", 116), Change("amend", 116, "So.")):
        assert "Rule 103" in table.refused("Ana", c.Propose(change))


def test_112_winning_stays_a_matter_of_points(table):
    rule = new_rule("triggers: [{when: took_effect, win: true}]")
    assert "Rule 112" in table.refused("Ana", c.Propose(rule))


def test_114_one_mutable_rule_always_remains(table):
    for number in range(201, 213):
        table.enter(Change("transmute", number))
    for kind in ("repeal", "transmute"):
        assert "Rule 114" in table.refused("Ana", c.Propose(Change(kind, 213)))
    assert "Rule 114" in table.refused("Ana", c.Propose(new_rule("settings: {vote_pool: 0}")))


def test_209_there_are_at_most_25_mutable_rules(table):
    for _ in range(12):
        turn(table)
    assert "Rule 209" in table.refused("Ana", c.Propose(new_rule()))
    assert "Rule 209" in table.refused("Ana", c.Propose(Change("transmute", 116)))


def test_207_nobody_has_more_than_one_vote(table):
    table.set("Ben", points=30)
    table.put("Ana")
    assert "Rule 207" in table.refused("Ben", c.CastVote("no", 2))
    assert "buy" in table.refused("Ben", c.CastVote("no", buy=1))


def test_202_by_post_a_turn_scores_by_its_number_and_200_win():
    table = Floor("Ana", "Ben", "Cy", ruleset="suber", start=False)
    table.do("Ana", c.ChooseReading("scoring", "post"))
    table.start()
    turn(table)  # 301: 10
    turn(table, against=["Ana"])  # 302: two thirds of 11 is 7, less 10
    turn(table, Change("repeal", 210))  # 303: 12
    assert table.scores == {"Ana": 10, "Ben": -3, "Cy": 12}
    while table.game.playing:
        turn(table, Change("amend", table.game.rulebook.successor(207).number, "One vote each."))
    # Ana's are 10 + 13 + ... + 34, Ben's -3 + 14 + ... + 35, and Cy's 12 + 15 + ... + 36.
    assert table.scores == {"Ana": 198, "Ben": 193, "Cy": 216}
    assert (table.game.ending.winners, table.game.turn.number) == (("Cy",), 27)
    assert not table.record.game().rolls


@pytest.fixture
def ruled():
    """It is Ana's turn, so Dee has judged."""
    table = Floor("Ana", "Ben", "Cy", "Dee", ruleset="suber")
    table.do("Ben", c.RaiseDispute("Is a crown a hat?"))
    table.do("Dee", c.Judge("It is."))
    return table


def test_212_the_others_overrule_and_the_player_before_judges(ruled):
    assert "other players" in ruled.refused("Dee", c.Overrule())
    for overruled, successor in (("Dee", "Cy"), ("Cy", "Ben"), ("Ben", "Dee")):  # never Ana, in her own turn
        ruled.do("Ana", c.Overrule())
        assert "no vote" in ruled.refused(overruled, c.CastVote("no", proposal=ruled.newest))
        assert ruled.settle(ruled.newest) == "adopted"
        assert (ruled.game.dispute.judge.id, ruled.game.dispute.text) == (successor, "Is a crown a hat?")
        ruled.do(successor, c.Judge("It is not."))
    assert [each.overruled for each in ruled.record.game().rulings] == [True, True, True, False]


def test_212_one_voice_upholds_the_ruling_for_good(ruled):
    ruled.do("Ben", c.Overrule())
    ruled.cast("P1", "no", "Cy")
    assert (ruled.undecided, ruled.game.dispute) == ([], None)
    assert "already" in ruled.refused("Ana", c.Overrule())


def test_212_the_turn_waits_for_that_vote_and_then_it_is_too_late(ruled):
    ruled.settle(ruled.put("Ana"))
    assert ruled.asked("Ben", c.Overrule())[0].proposal.motion.kind == "overrule"
    ruled.roll()
    assert "Rule 212" in ruled.refused("Ben", c.Overrule())
    ruled.do("Ben", c.RaiseDispute("And a helmet?"))
    ruled.do("Ana", c.Judge("Yes."))
    ruled.settle(ruled.put("Ben"))
    ruled.do("Cy", c.Overrule())
    assert "overruling" in ruled.refused("Ben", c.Roll())


def test_a_newcomer_needs_everyone(table):
    table.do("Cy", c.Invite(person("Dee"), "She asked."))
    assert table.settle("P1", against=["Ben"]) == "rejected"
    table.do("Cy", c.Invite(person("Dee"), "She asked again."))
    assert table.settle("P2") == "adopted"
    table.do("Dee", c.Accept())
    turn(table)
    assert (table.order, table.recorded("P3").number) == (["Ben", "Cy", "Dee", "Ana"], 301)
