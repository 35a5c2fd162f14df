"""The cookbook's rules on points and goods: each is adopted, checked, repealed, and seen to stop."""

import pytest

from engine.nomic.model import commands as c
from tests.support.manual import Kitchen, examples

YES = c.AnswerOffer(True)


@pytest.fixture
def table():
    return Kitchen("Ana", "Ben", "Cy")


def is_gone(table, action):
    return "No rule in force grants" in table.refused(table.current, c.Act(action))


def test_14_scores_stop_at_zero(table):
    def runk():
        table.reject()
        table.dice.load(6, 6)
        table.do(table.current, c.Act("dunk"))

    rule = table.adopt(14)
    table.set("Ben", points=12)
    runk()
    assert table["Ben"].points == 0
    table.drop(rule)
    runk()
    assert table["Ana"].points == 6 - 30


def test_15_income_stops_at_a_hundred_a_turn(table):
    table.adopt("settings: {win_points: 10000}\nactions: {mint: {do: {add: {points: 70}}}}")
    rule = table.adopt(15)
    for expected in (70, 100, 100):
        table.do("Cy", c.Act("mint"))
        assert table["Cy"].points == expected
    table.play_turn()
    table.do("Cy", c.Act("mint"))
    assert table["Cy"].points == 170
    table.drop(rule)
    table.do("Cy", c.Act("mint"))
    table.do("Cy", c.Act("mint"))
    assert table["Cy"].points == 310


def test_16_an_adopted_proposal_pays_its_author_forty(table):
    rule = table.adopt(16)
    table.outcome(yes=3)
    table.outcome(no=3)
    assert table.each("points") == [6, 46, 6]
    table.drop(rule)  # which is itself adopted while the rule is in force
    table.outcome(yes=3)
    assert table.each("points") == [52, 52, 6]


def test_17_those_who_opposed_an_adopted_proposal_get_ten(table):
    rule = table.adopt(17)
    table.outcome(yes=2, no=1)
    table.outcome(yes=1, no=2)
    assert table.each("points") == [6, 6, 16]
    table.drop(rule)
    table.outcome(yes=2, no=1)
    assert table["Cy"].points == 16


def test_18_voting_pays_five_gold_and_success_ten(table):
    rule = table.adopt(18)
    table.outcome(yes=2, abstain=1)
    table.outcome(no=3)
    assert table.each("gold") == [10, 20, 10]
    table.drop(rule)
    table.outcome(yes=3)
    assert table.each("gold") == [25, 25, 15]


def test_19_merchants_collect_three_gold_a_turn(table):
    rule = table.adopt(19)
    table.do("Cy", c.Act("enlist", choice="merchant"))
    table.do("Ana", c.Act("enlist", choice="Knight"))
    assert "only once" in table.refused("Ana", c.Act("enlist", choice="Merchant"))
    table.play_turn()
    table.play_turn()
    assert table.each("gold") == [0, 0, 6]
    table.drop(rule)
    assert table.each("gold") == [0, 0, 6]


def test_20_one_random_blob_doubles_each_turn_until_it_is_too_many(table):
    rule = table.adopt(20, rolls=[2])
    table.play_turn()
    table.play_turn()
    assert table.each("blobs") == [0, 8, 0]
    table.set("Ben", blobs=2**49)
    table.play_turn()
    assert table.each("blobs") == [0, 2**49, 0]
    assert "the largest number" in table.logged(f"Rule {rule} failed")[-1]
    table.set("Ben", blobs=8)
    table.drop(rule)
    assert table.each("blobs") == [0, 8, 0]


def test_21_a_player_moves_once_on_their_turn(table):
    rule = table.adopt(21)
    assert "only on your own turn" in table.refused("Cy", c.Act("travel", choice="Mine"))
    assert "allowed only if" in table.refused("Ben", c.Act("travel", choice="Town"))
    table.do("Ben", c.Act("travel", choice="Mine"))
    assert "only once a turn" in table.refused("Ben", c.Act("travel", choice="Forest"))
    assert table.each("place") == ["Town", "Mine", "Town"]
    table.drop(rule)
    assert is_gone(table, "travel")


def test_22_the_harvest_is_less_the_rivals_and_never_under_two(table):
    table.adopt(21)
    rule = table.adopt(22, harvest=[4, 5])
    table.play_turn(6, [1, 2])
    table.do("Ana", c.Act("travel", choice="Mine"))
    table.play_turn(6, [6, 5])
    assert (table.each("cloth"), table.each("ore")) == ([0, 9 - 2, 2], [11, 0, 0])
    table.drop(rule)
    assert table.each("cloth") == [0, 7, 2]


def test_23_gold_is_handed_over(table):
    table.adopt(18)
    rule = table.adopt(23)
    assert "from 1 to 5" in table.refused("Ana", c.Act("pay", "Cy", 6))
    table.do("Ana", c.Act("pay", "Cy", 4))
    assert table.each("gold") == [1, 15, 9]
    table.drop(rule)
    assert is_gone(table, "pay")


def test_24_points_are_given_only_if_accepted(table):
    rule = table.adopt(24)
    table.do("Ana", c.Act("give", "Cy", 4))
    table.do("Cy", c.AnswerOffer(False))
    table.do("Ana", c.Act("give", "Cy", 5))
    assert table.each("points") == [6, 0, 0]
    table.refused("Ben", YES)
    table.do("Cy", YES)
    assert table.each("points") == [1, 0, 5]
    table.do("Cy", c.Act("give", "Ana", 5))
    table.drop(rule)
    assert is_gone(table, "give") and not table.game.offers


def test_25_neighbours_swap_goods_if_both_agree(table):
    table.adopt(21)
    table.adopt(22)
    rule = table.adopt(25)
    table.set("Ana", wood=5)
    table.set("Ben", ore=3)
    table.set("Cy", ore=9, place="Mine")
    assert "choose Ben" in table.refused("Ana", c.Act("swap", "Cy", 3))
    assert "allowed only if" in table.refused("Ana", c.Act("swap", "Ben", 4))
    table.do("Ana", c.Act("swap", "Ben", 3))
    table.do("Ben", YES)
    assert (table.each("wood"), table.each("ore")) == ([2, 3, 0], [3, 0, 9])
    table.drop(rule)
    assert is_gone(table, "swap")


def test_26_a_loan_costs_a_proposal_and_ten_percent_a_week(table):
    rule = table.adopt(26)
    table.do("Ben", c.Act("borrow", amount=200))
    assert table.game.phase == "proposing"
    table.do("Ana", YES)
    assert (table.game.phase, table.each("gold"), table.game.values["bank"]) == (
        "rolling",
        [0, 200, 0],
        800,
    )
    table.roll()
    table.wait(weeks=2)
    assert table.each("debt") == [0, 242, 0]
    table.do("Ben", c.Act("repay", amount=42))
    table.drop(rule)
    table.wait(weeks=2)
    assert (table.each("debt"), table.game.values["bank"]) == ([0, 200, 0], 842)


def test_27_a_bribe_is_paid_only_if_accepted_and_honoured(table):
    rule = table.adopt(27)
    table.set("Ben", points=30)
    table.open()
    for name in ("Ana", "Cy"):
        table.do("Ben", c.Act("bribe", name, 8, "yes"))
        table.do(name, YES)
    table.vote("no", "Ana")
    table.vote("yes")
    assert table.each("points") == [6, 22, 8]
    table.finish()
    table.outcome(yes=3)
    assert table.each("points") == [6, 28, 14]
    table.drop(rule)
    assert is_gone(table, "bribe")


def test_28_every_tenth_rule_brings_a_token_that_triples_a_vote(table):
    table.adopt("settings: {rule_cap: none, win_points: 1000}")
    rule = table.adopt(28)
    assert (table.adopt(""), table.each("tokens")) == (219, [0, 0, 0])
    assert (table.adopt(""), table.each("tokens")) == (220, [1, 1, 1])
    table.open_with(2, 2, 2)
    table.do("Ana", c.Act("triple"))
    table.vote("yes", "Ana")
    table.vote("no")
    assert (table.proposal.vote.result.yes, table.proposal.vote.result.no) == (6, 4)
    table.finish()
    assert table.outcome(yes=1, no=2) == "rejected"
    table.drop(rule)
    while table.adopt("") < 230:
        pass
    assert table.each("tokens") == [0, 1, 1]


def test_29_each_gold_buys_a_vote(table):
    table.adopt(18)
    rule = table.adopt(29)
    table.open_with(1, 2, 2)
    table.do("Ana", c.Act("lobby", amount=4))
    assert table["Ana"].values["gold"] == 1
    table.vote("yes", "Ana")
    table.vote("no")
    assert (table.proposal.vote.result.yes, table.proposal.outcome) == (5, "adopted")
    table.finish()
    table.drop(rule)
    assert is_gone(table, "lobby")


def test_30_a_ticket_jumps_the_queue(table):
    rule = table.adopt(30)
    assert "costs 1 ticket" in table.refused("Ana", c.Act("jump"))
    table.do("Ana", c.Act("ticket"))
    table.do("Ana", c.Act("jump"))
    table.play_turn()
    assert (table.current, table.each("coins"), table.each("tickets")) == ("Ana", [50, 100, 100], [0, 0, 0])
    table.drop(rule)
    assert table.current == "Cy" and is_gone(table, "jump")


def test_31_the_levy_is_doubled_for_the_two_richest_and_demotes_defaulters():
    table = Kitchen("Ana", "Ben", "Cy", "Dee")
    rule = table.adopt(31)
    for name, coins in {"Ana": 70, "Ben": 100, "Cy": 20, "Dee": 65}.items():
        table.set(name, coins=coins)
    table.wait(weeks=1)
    assert (table.each("coins"), table.game.values["bank"]) == ([10, 40, 0, 35], 170)
    table.drop(rule)
    assert table.current == "Dee"
    table.wait(weeks=2)
    assert table.each("coins") == [10, 40, 0, 35]


def test_a_claim_that_needs_judgement_waits_for_the_judge(table):
    table.adopt(examples("cookbook.md")[-1])
    table.do("Ben", c.Act("verse"))
    assert table["Ben"].points == 0
    table.do("Ana", YES)
    assert table["Ben"].points == 5
