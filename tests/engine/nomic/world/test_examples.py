"""The examples whose spelling is public work as written, alone and together."""

from collections import Counter

import msgspec

from engine.nomic.model import commands as c
from engine.nomic.views.moves import moves
from tests.support.manual import examples
from tests.support.world import AUCTION, CARDS, DISCOUNT, GOODS, GUILDS, ITEMS, REST, SQUARES, Realm


def test_an_item_is_crafted_and_given():
    realm = Realm(GOODS, ITEMS)
    realm.act("Ana", "craft")
    assert (realm.each("wood"), realm.each("ore")) == ([16, 20, 20], [18, 20, 20])
    assert "no item that you can choose" in realm.cannot("Ben", "give", target="Cy", gift="Axe")
    realm.act("Ana", "give", target="Ben", gift="the axe")
    assert (realm.owned("Ana", "item"), realm.owned("Ben", "item")) == ([], ["Axe"])
    assert realm.logged("Ben gets Axe from Ana")


def test_a_later_rule_halves_a_price_and_its_button_says_so():
    realm = Realm(GOODS, ITEMS, DISCOUNT)
    realm.act("Ana", "craft")
    prices = {who: moves(realm.game, who, c.Act).actions[-2].price for who in ("Ana", "Ben")}
    assert prices == {"Ana": f"2 wood and 1 ore, by {realm.numbers[2]}", "Ben": ""}
    realm.act("Ana", "craft")
    assert realm["Ana"].values == realm["Ana"].values | {"wood": 14, "ore": 17}


def test_a_later_rule_forbids_an_action_and_the_refusal_cites_it():
    realm = Realm(GOODS, ITEMS, REST)
    for _ in range(3):
        realm.act("Ana", "craft")
    refusal = realm.cannot("Ana", "craft")
    assert "The forest needs a rest" in refusal and f"Rule {realm.numbers[2]}" in refusal
    assert realm["Ana"].values["wood"] == 8


def test_a_deck_is_drawn_to_its_end_and_only_a_holder_sees_a_card():
    realm = Realm(CARDS)
    for _ in range(4):
        for who in realm.names:
            realm.act(who, "draw")
        assert "only once a turn" in realm.cannot("Ana", "draw")
        realm.play_turn()
    dealt = Counter(name for who in realm.names for name in realm.owned(who, "card"))
    assert dealt == {"Ace": 4, "King": 4, "Fool": 2}
    assert not any(realm.logged(name) for name in dealt)
    own = realm.owned("Ben", "card")
    assert sorted(realm.offered("Ben", "play")) == sorted({*own})
    realm.act("Ben", "play", pick=own[0])
    assert sorted(realm.owned("Ben", "card")) == sorted(own[1:])


def test_the_highest_sealed_offer_wins_and_only_it_is_paid():
    realm = Realm(GOODS, AUCTION)
    for who, amount in (("Ana", 5), ("Ben", 9), ("Cy", 9)):
        realm.act(who, "offer", amount=amount)
    assert "only once a round" in realm.cannot("Ana", "offer", amount=12)
    assert [what for _, what in realm.hand("Ana").orders] == ["Offer (5)"]
    assert realm.each("gold") == [20, 20, 20]
    realm.end_round()
    assert realm.thing("Crown").owner == "Ben"
    assert realm.each("gold") == [20, 11, 20]
    assert not realm.hand("Ana").orders


def test_an_order_that_is_taken_back_can_be_placed_again():
    realm = Realm(GOODS, AUCTION)
    realm.act("Ana", "offer", amount=9)
    realm.do("Ana", c.TakeBack())
    realm.act("Ana", "offer", amount=2)
    realm.end_round()
    assert realm.each("gold") == [18, 20, 20]


def test_a_guild_has_a_purse_and_admits_whom_its_owner_likes():
    realm = Realm(GOODS, GUILDS)
    realm.act("Ana", "found", title="Masons")
    realm.act("Ben", "enrol", pick="masons")
    realm.do("Ana", c.AnswerOffer(True))
    realm.act("Ben", "donate", amount=15)
    assert realm.seen("Guilds") == {"Masons": ["owned by Ana", "gold 25", "guild of Ana and Ben"]}
    assert realm.each("gold") == [10, 5, 20]


def test_only_a_square_next_door_is_listed():
    realm = Realm(GOODS, SQUARES)
    assert len(realm.offered("Ana", "annex")) == 36
    realm.act("Ana", "annex", plot="b1")
    realm.act("Ben", "annex", plot="C1")
    assert realm.offered("Ana", "annex") == ["A1", "B2"]
    assert "allowed only if" in realm.cannot("Ana", "annex", plot="F6")


def test_all_of_them_run_together():
    realm = Realm(GOODS, ITEMS, DISCOUNT, REST, CARDS, AUCTION, GUILDS, SQUARES)
    realm.act("Cy", "craft")
    realm.act("Cy", "draw")
    realm.act("Cy", "offer", amount=3)
    realm.act("Cy", "annex", plot="A1")
    realm.end_round()
    assert realm.seen("Players")["Cy"][-1] == "has Axe, 1 card, Crown and A1"
    assert not realm.logged("fail")


def test_the_manuals_examples_are_adopted_one_after_another():
    realm = Realm(*examples("world.md"))
    realm.act("Ana", "craft")
    realm.act("Ana", "craft")
    assert "The forest needs a rest" in realm.cannot("Ana", "craft")
    realm.act("Ana", "draw")
    (card,) = realm.owned("Ana", "card")
    realm.act("Ana", "play", pick=card)
    assert realm.logged(f"Ana plays {card}.")


def test_a_picker_with_a_condition_of_its_own_can_be_sent():
    realm = Realm(
        CARDS, "actions: {burn: {inputs: {pick: {card: pick.owner != player}}, do: {destroy: pick}}}"
    )
    assert msgspec.json.encode(realm.form("Ana", "burn").questions)
