"""The cookbook from recipe 52 on. Every points roll is a six."""

from pathlib import Path

import pytest

from engine.nomic.interpreter.language import law_of, reading
from engine.nomic.mechanics.english.paragraphs import NEXT_STEP
from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from engine.nomic.views.things import values_of
from tests.support.manual import RECIPES
from tests.support.recipes import Cooking, gains, needed_by

READINGS = dict(
    block.split("\n", 1)
    for block in (Path(__file__).parent / "readings.txt").read_text("utf-8").split("\n\n")
)


@pytest.mark.parametrize("recipe", [number for number in RECIPES if number >= 52])
def test_each_reads_as_pinned_and_leaves_nothing_in_force_when_repealed(recipe):
    realm = Cooking(*needed_by(recipe))
    before = law_of(realm.game)
    rule = realm.adopt(recipe)
    said = "\n".join(reading(realm.game, realm.rule(rule))).replace(NEXT_STEP, "\n  – ")
    assert said == READINGS[str(recipe)].strip()
    realm.drop(rule)
    after = law_of(realm.game)
    for part in ("actions", "things", "values", "formulas", "modifiers", "secrets"):
        assert [*getattr(after, part)] == [*getattr(before, part)]
    assert not realm.game.faults


def test_tools_are_crafted_while_the_timber_lasts_and_lent_only_by_their_owner():
    realm = Cooking(52)
    for _ in range(3):
        realm.act("Ana", "craft")
    assert "costs 4 timber, and you have 0" in realm.cannot("Ana", "craft")
    realm.act("Ana", "lend", target="Ben", gift="Axe")
    assert [len(realm.owned(who, "tool")) for who in realm.names] == [2, 1, 0]
    assert "no tool" in realm.cannot("Cy", "lend", target="Ben", gift="Axe")


def test_an_axe_breaks_on_its_third_use():
    realm = Cooking(52, 53)
    realm.act("Ana", "craft")
    for timber, left in ((11, ["Axe"]), (14, ["Axe"]), (17, [])):
        realm.act("Ana", "chop", axe="Axe")
        assert (realm["Ana"].values["timber"], realm.owned("Ana", "tool")) == (timber, left)
        realm.play_turn()


def test_treasures_cost_their_price_and_pay_a_tenth_of_it():
    realm = Cooking(54)
    for who, lot in (("Ana", "Orb"), ("Ana", "Ring"), ("Ben", "Ring")):
        realm.act(who, "purchase", lot=lot)
    assert "no treasure" in realm.cannot("Cy", "purchase", lot="Ring")
    assert realm.each("silver") == [0, 30, 40]
    assert gains(realm, realm.end_round) == [6 + 4, 6 + 1, 6]


def test_land_spreads_from_a_first_square_and_pays_each_turn():
    realm = Cooking(55)
    realm.act("Cy", "annex", plot="C3")
    assert realm.offered("Cy", "annex") == ["C2", "B3", "D3", "C4"]
    realm.cannot("Cy", "annex", plot="D4")
    realm.act("Cy", "annex", plot="D3")
    assert realm.each("silver") == [40, 40, 20]
    assert gains(realm, realm.end_round) == [6, 6, 6 + 2]


def test_a_walker_keeps_to_the_roads_which_run_both_ways():
    realm = Cooking(56)
    for goal, onward in (("Cedar", ["Birch"]), ("Birch", ["Ash", "Cedar", "Dale"]), ("Ash", ["Birch"])):
        realm.act("Ana", "walk", goal=goal)
        realm.play_turn()
        assert realm.offered("Ana", "walk") == onward
    realm.cannot("Ana", "walk", goal="Dale")


def test_a_guild_admits_by_its_founder_and_keeps_a_purse():
    realm = Cooking(57)
    realm.act("Ana", "found", title="Masons")
    for who, agreed in (("Ben", True), ("Cy", False)):
        realm.act(who, "enrol", pick="Masons")
        realm.do("Ana", c.AnswerOffer(agreed))
    realm.act("Ben", "donate", amount=15)
    realm.cannot("Cy", "donate", amount=1)
    assert (realm.each("silver"), realm.thing("Masons").values["silver"]) == ([40, 25, 40], 15)


def test_the_mayor_approves_judges_and_hands_on():
    realm = Cooking(58)
    assert realm.game.values["mayor"] == "Cy"
    realm.cannot("Ana", "abdicate", heir="Ana")
    realm.act("Cy", "abdicate", heir="Ben")
    realm.act("Ana", "grant")
    realm.refused("Cy", c.AnswerOffer(True))
    assert gains(realm, lambda: realm.do("Ben", c.AnswerOffer(True))) == [3, 0, 0]
    realm.do("Ana", c.RaiseDispute("Was that fair?"))
    assert realm.awaited == ["Ben"]


def test_the_market_takes_whichever_good_is_chosen():
    realm = Cooking(59)
    realm.act("Ana", "sell", good="salt", quantity=4)
    assert "from 1 to 1" in realm.cannot("Ana", "sell", good="salt", quantity=2)
    assert "choose fish or salt" in realm.cannot("Ana", "sell", good="silver", quantity=1)
    assert [realm["Ana"].values[name] for name in ("fish", "salt", "silver")] == [5, 1, 48]


@pytest.mark.parametrize(("side", "points"), [("cheer", 1), ("boo", -1)])
def test_a_cheer_or_a_boo_reaches_the_proposals_author(side, points):
    realm = Cooking(60)
    realm.open()
    which = realm.proposal.id
    realm.cannot("Ana", "react", which=which, side=side)
    assert gains(realm, lambda: realm.act("Ben", "react", which=which, side=side)) == [points, 0, 0]


def test_a_patron_is_paid_when_their_rule_is_amended():
    realm = Cooking(61)
    realm.cannot("Ben", "sponsor", which=101, motto="Set in stone")
    realm.act("Ben", "sponsor", which=203, motto="Roll {on}")
    realm.act("Cy", "sponsor", which=213, motto="Other")
    assert realm.game.world.things["#1"].values["motto"] == "Roll {on}"
    assert gains(realm, lambda: realm.amend(203)) == [0, 5, 0]


def test_wealth_follows_timber_and_tools():
    realm = Cooking(52, 62)
    realm.end_round()
    for who in ("Ana", "Ana", "Ben"):
        realm.act(who, "craft")
    assert [realm.worked_out(who, "wealth") for who in realm.names] == [14, 13, 12]
    assert gains(realm, realm.end_round) == [6 + 2, 6, 6]


def test_the_second_axe_is_half_price_until_the_discount_is_repealed():
    realm = Cooking(52, 63)
    realm.act("Ana", "craft")
    realm.act("Ana", "craft")
    assert realm["Ana"].values["timber"] == 12 - 4 - 2
    realm.drop(realm.numbers[1])
    realm.act("Ana", "craft")
    assert realm["Ana"].values["timber"] == 2


def test_no_work_is_done_on_a_sunday():
    realm = Cooking(52, 53, 64)
    realm.act("Ana", "craft")
    realm.wait(days=6)
    assert "Nobody works on a Sunday" in realm.cannot("Ana", "craft")
    assert "Nobody works on a Sunday" in realm.cannot("Ana", "chop", axe="Axe")
    realm.act("Ana", "lend", target="Ben", gift="Axe")
    realm.wait(days=1)
    realm.act("Ben", "chop", axe="Axe")
    assert realm.each("timber") == [8, 15, 12]


def test_a_master_crafts_a_saw_at_the_same_price():
    realm = Cooking(52, 65)
    for _ in range(3):
        realm.act("Ana", "craft")
    assert (realm.owned("Ana", "tool"), realm["Ana"].values["timber"]) == (["Axe", "Axe", "Saw"], 0)


def test_the_judge_is_wealthier_only_while_judging():
    realm = Cooking(52, 62, 66)
    for wealth in ([12, 22, 12], [12, 12, 22]):
        assert [realm.worked_out(who, "wealth") for who in realm.names] == wealth
        realm.play_turn()


def test_a_proposal_costs_a_stamp_unless_it_is_about_the_fee():
    realm = Cooking(67)
    assert realm.each("stamps") == [3, 3, 3]
    realm.play_turn()
    assert realm.each("stamps") == [2, 3, 3]
    realm.set("Ben", stamps=0)
    assert "costs 1 stamp" in realm.refused("Ben", c.Propose(Change("enact", text="More.")))
    realm.drop(realm.numbers[0])


def test_a_hoard_is_known_only_to_its_owner_and_a_spy():
    realm = Cooking(68)
    realm.act("Ana", "dig")
    hoard = values_of(realm.game, "Ana", "Ana")["hoard"]
    assert 1 <= hoard <= 6 and "hoard" not in values_of(realm.game, "Ana", "Ben")
    assert gains(realm, lambda: realm.act("Ben", "spy", target="Ana")) == [0, -1, 0]
    assert f"Ana has hoarded {hoard}." in realm.hand("Ben").told[0]
    assert not realm.hand("Cy").told and not realm.logged("hoarded")


def test_the_whole_deck_is_worth_fourteen_points():
    realm, scored = Cooking(69), 0
    for _ in range(2):
        for who in realm.names:
            realm.act(who, "draw")
            (card,) = realm.owned(who, "card")
            before = realm[who].points
            realm.act(who, "play", pick=card)
            assert realm[who].points - before == {"Ace": 5, "Jack": 1}[card]
            scored += realm[who].points - before
        realm.play_turn()
    assert scored == 14
    assert "some card has no owner" in realm.cannot("Ana", "draw")


def test_only_the_highest_tender_pays():
    realm = Cooking(70)
    for who, amount in (("Ana", 10), ("Ben", 25), ("Cy", 24)):
        realm.act(who, "tender", amount=amount)
    assert not realm.logged("(25)")
    realm.end_round()
    assert (realm.thing("Crown").owner, realm.each("silver")) == ("Ben", [40, 15, 40])


def test_ten_rejections_in_a_row_end_the_game_with_no_winner():
    realm = Cooking(71)
    realm.play_turn()
    realm.adopt("")
    for _ in range(9):
        realm.play_turn()
    assert realm.game.playing and realm.game.values["doom"] == 9
    realm.play_turn()
    assert realm.game.ending and not realm.game.ending.winners


def test_a_forbidden_word_costs_a_point_and_the_post_is_not_kept():
    realm, events = Cooking(72), []
    assert gains(realm, lambda: events.extend(realm.do("Ben", c.Posted("A BANANA, my zeppelin!")))) == [
        0,
        -1,
        0,
    ]
    assert gains(realm, lambda: realm.attempt("Ben", c.Posted("Bananarama"))) == [0, 0, 0]
    assert "zeppelin" not in repr(events)


def test_each_farm_rolls_a_die():
    realm = Cooking(73)
    realm.set("Ana", farms=3)
    assert gains(realm, lambda: realm.play_turn(6, (4, 1, 2))) == [6 + 7, 0, 0]
    assert gains(realm, realm.play_turn) == [0, 6, 0]


def test_every_tenth_ballot_pays_and_the_count_makes_no_noise():
    realm = Cooking(74)
    for _ in range(9):
        realm.play_turn()
    assert gains(realm, realm.reject) == [4, 4, 4]
    assert realm.each("diligence") == [10, 10, 10]
    assert not realm.logged("diligence") and "diligence" not in values_of(realm.game, "Ana")


def test_the_leader_gains_half_and_loses_in_full():
    realm = Cooking(75, 72)
    realm.set("Ben", points=50)
    assert gains(realm, lambda: realm.play_turn(5)) == [0, 3, 0]
    assert gains(realm, lambda: realm.play_turn(5)) == [0, 0, 5]
    assert gains(realm, lambda: realm.do("Ben", c.Posted("banana"))) == [0, -1, 0]
