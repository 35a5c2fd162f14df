"""Formulas, and rules that change other rules."""

import pytest

from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from tests.support.recipes import Cooking, gains

SHOP = """counters: {gold: 100, wood: 100}
actions: {shop: {tags: trade, cost: {gold: 5, wood: 3}, do: {add: {points: 1}}}}"""
RULE = Change("enact", text="Another rule.")


def on_shop(*changes):
    return [f"modifies: {{action: shop, {change}}}" for change in changes]


def paid(realm, who="Ana"):
    before = realm[who].values
    realm.act(who, "shop")
    return [before[name] - realm[who].values[name] for name in ("gold", "wood")]


@pytest.mark.parametrize(
    ("changes", "price"),
    [
        (["cost: {percent: 50}", "cost: {plus: 2}"], [4, 3]),
        (["cost: {plus: 2}", "cost: {percent: 50}"], [4, 3]),
        (["cost: {percent: 50}", "cost: {percent: 200}"], [5, 3]),  # rounded once
        (["cost: {plus: -4}"], [1, 0]),
        (["cost: {plus: -9}", "cost: {percent: -100}"], [0, 0]),
        (["cost: {plus: 2, of: wood}"], [5, 5]),
        (["cost: {percent: 0, of: gold}"], [0, 3]),
        (["if: player.gold < 100, cost: {plus: 9}"], [5, 3]),
    ],
)
def test_pluses_come_before_percents_and_no_cost_is_below_nothing(changes, price):
    assert paid(Cooking(SHOP, *on_shop(*changes))) == price


def test_a_price_can_gain_a_part_that_it_did_not_have():
    realm = Cooking(SHOP, *on_shop("cost: {plus: 3, of: points}"))
    assert gains(realm, lambda: realm.act("Ana", "shop")) == [1 - 3, 0, 0]


def test_a_forbid_comes_before_any_price_or_replacement():
    realm = Cooking(SHOP, *on_shop("cost: {plus: 500}", "forbid: Closed", "instead: {add: {points: 9}}"))
    assert realm.cannot("Ana", "shop") == f"Rule {realm.numbers[2]}: Closed."


def test_a_modifier_that_names_an_action_and_its_tag_counts_once():
    assert paid(Cooking(SHOP, "modifies: {action: [shop, trade], cost: {plus: 1}}")) == [6, 4]


@pytest.mark.parametrize("change", ["forbid: Closed", "cost: {plus: 2}", "instead: {add: {points: 9}}"])
def test_an_immutable_action_yields_only_to_an_immutable_modifier(change):
    realm = Cooking(SHOP, *on_shop(change))

    def is_as_written():
        before = realm["Ana"].points, realm["Ana"].values["gold"]
        realm.attempt("Ana", c.Act("shop"))
        return (realm["Ana"].points - 1, realm["Ana"].values["gold"] + 5) == before

    assert not is_as_written()
    realm.transmute(realm.numbers[0])
    assert is_as_written()
    realm.transmute(realm.numbers[1])
    assert not is_as_written()


def test_overrides_exempts_a_rule_from_a_mutable_modifier_alone():
    realm = Cooking(SHOP, *on_shop("cost: {plus: 2}", "cost: {plus: 10}"))
    realm.amend(realm.numbers[0], f"{SHOP}\noverrides: {realm.numbers[2]}")
    realm.roll()
    assert paid(realm) == [7, 5]
    realm.transmute(realm.numbers[2])
    assert paid(realm) == [17, 15]


def test_precedence_picks_one_replacement_and_the_cost_is_still_paid():
    realm = Cooking(SHOP, *on_shop("instead: {add: {points: 10}}", "instead: {add: {points: 20}}"))
    assert gains(realm, lambda: paid(realm)) == [20, 0, 0] and realm["Ana"].values["gold"] == 95
    realm.transmute(realm.numbers[1])
    assert gains(realm, lambda: paid(realm)) == [10, 0, 0]


def test_a_modifier_that_fails_is_passed_over_and_reported():
    realm = Cooking(SHOP, *on_shop("cost: {plus: 1 / player.farms}"))
    assert paid(realm) == [5, 3] and realm.logged("divided by zero")


def test_a_modifier_and_a_trigger_see_the_inputs():
    tip = "actions: {tip: {inputs: {n: {number: {max: 9}}}, do: {add: {points: n}}}}"
    watch = "modifies: {action: tip, if: n > 5, forbid: Too much}\n"
    watch += "triggers: {when: action_taken, add: {points: action.n}}"
    realm = Cooking(tip, watch)
    assert "Too much" in realm.cannot("Ana", "tip", n=6)
    assert gains(realm, lambda: realm.act("Ana", "tip", n=5)) == [10, 0, 0]


@pytest.mark.parametrize("move", ["propose", "open_vote"])
@pytest.mark.parametrize("toll", ["forbid: Never", "cost: {plus: 999, of: points}"])
@pytest.mark.parametrize("kind", ["repeal", "amend", "transmute"])
def test_a_toll_stops_any_change_but_one_to_itself(move, toll, kind):
    realm = Cooking(f"modifies: {{action: {move}, {toll}}}")
    refusal = realm.refused("Ana", c.Together((c.Propose(RULE), c.OpenVote())))
    assert f"A change to rule {realm.numbers[0]} itself is always allowed" in refusal
    change = Change(kind, realm.numbers[0], "Reworded." * (kind == "amend"))
    assert gains(realm, lambda: realm.carry(change)) == [0, 0, 0]


def test_two_tolls_cannot_guard_each_other():
    realm = Cooking("modifies: {action: propose, if: game.turn > 4, forbid: Never}")
    realm.adopt("modifies: {action: open_vote, forbid: Never}")
    realm.drop(realm.numbers[0])
    realm.drop(realm.numbers[0] + 1)
    realm.open()


def test_a_free_draft_cannot_be_swapped_for_one_that_is_priced():
    realm = Cooking("modifies: {action: propose, cost: {plus: 2, of: points}}")
    realm.do("Ana", c.Propose(Change("repeal", realm.numbers[0])))
    before = realm["Ana"].points
    realm.attempt("Ana", c.Propose(RULE))
    assert realm.proposal.change.kind == "repeal" or realm["Ana"].points == before - 2


def test_a_formula_takes_pluses_and_then_percents_and_others_read_the_result():
    base = "formulas: {might: 5 + player.farms, fame: 2 * player.might}"
    realm = Cooking(base, "modifies: {value: might, percent: 50}", "modifies: {value: might, plus: 2}")
    assert [realm.worked_out("Ana", name) for name in ("might", "fame")] == [4, 8]
    realm.transmute(realm.numbers[0])
    assert realm.worked_out("Ana", "fame") == 10


def test_a_circle_of_formulas_is_refused_even_across_rules():
    realm = Cooking("formulas: {might: player.farms}", "formulas: {fame: player.might}")
    assert "worked out from itself" in realm.refusal_of("formulas: {ego: player.ego + 1}")
    closing = Change("amend", realm.numbers[0], "Round.", mechanics="formulas: {might: player.fame}")
    assert "worked out from itself" in realm.refused(realm.current, c.Propose(closing))


def test_a_circle_through_a_modifier_is_refused_or_fails_alone():
    realm = Cooking("formulas: {might: player.farms, fame: player.might}")
    circle = "modifies: {value: might, plus: player.fame}\n"
    circle += "triggers: {when: turn_ended, add: {points: player.fame + 50}}"
    realm.adopt(circle)
    assert gains(realm, realm.play_turn) == [0, 6, 0] and realm.logged("deep")


def test_a_formula_whose_counter_is_repealed_fails_its_readers_alone():
    realm = Cooking(
        "counters: {gold: 3}",
        "formulas: {might: player.gold}\ntriggers: {when: turn_ended, add: {points: player.might}}",
    )
    realm.drop(realm.numbers[0])
    assert sum(gains(realm, realm.play_turn)) == 6 and realm.game.faults
    assert realm.worked_out("Ana", "might") == "unknown"


def test_an_immutable_fee_at_the_cap_leaves_a_repeal_free():
    realm = Cooking()
    fee = "counters: {stamps: 0}\nmodifies: {action: propose, cost: {plus: 1, of: stamps}}"
    cap = sum(rule.mutable for rule in realm.game.rulebook.rules)
    for mechanics in (fee, f"settings: {{rule_cap: {cap}}}"):
        realm.do("Ana", c.Enter(Change("enact", text="So.", mutable=False, mechanics=mechanics), "So."))
    assert "stamp" in realm.refused(realm.current, c.Propose(Change("amend", 203, "So.")))
    realm.do(realm.current, c.Propose(Change("repeal", 216)))
