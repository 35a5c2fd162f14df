"""Each of the World group does what its wording says."""

import pytest

from engine.basics import Refused
from engine.nomic.authoring.drafting import check_possible, draft
from engine.nomic.authoring.templates import template
from engine.nomic.model import commands as c
from engine.nomic.views.authoring import blank_views
from tests.support.recipes import Cooking, gains


@pytest.fixture
def realm():
    realm = Cooking()
    for who in realm.names:
        realm.set(who, points=20)
    return realm


def adopt(realm, which, **answers):
    realm.carry(change := draft(realm.game, template(which), answers).change)
    realm.roll()
    return change.text


def test_items_are_named_given_and_earn(realm):
    text = adopt(realm, "items", kind="Ice axe", price="7", income="2")
    assert text.startswith(
        "A player may pay 7 points to craft an ice axe and name it, and may give any of their ice axes"
    )
    assert gains(realm, lambda: realm.act("Ana", "craft_ice_axe", title="Biter")) == [-7, 0, 0]
    realm.act("Ana", "give_ice_axe", target="Ben", which="Biter")
    assert gains(realm, realm.end_round) == [6, 6 + 2, 6]


def test_a_guilds_other_members_gain_by_an_adoption(realm):
    adopt(realm, "guilds", kind="party")
    realm.act("Ana", "found_party", title="Whigs")
    for who in ("Ben", "Cy"):
        realm.act(who, "join_party", which="Whigs")
        realm.do("Ana", c.AnswerOffer(True))
    realm.act("Cy", "leave_party")
    assert gains(realm, realm.enact) == [0, 2, 0]


def test_land_is_bought_next_door_and_earns(realm):
    adopt(realm, "land", kind="field", size="4x4")
    assert len(realm.offered("Ben", "buy_field")) == 16
    realm.act("Ben", "buy_field", which="D4")
    assert realm.offered("Ben", "buy_field") == ["D3", "C4"]
    assert gains(realm, lambda: realm.act("Ben", "buy_field", which="D3")) == [0, -5, 0]
    assert gains(realm, realm.end_round) == [6, 6 + 2, 6]


def test_an_office_is_won_handed_on_and_paid(realm):
    adopt(realm, "office", office="Town crier", salary="4")
    realm.adopt("")
    realm.cannot("Ben", "appoint_town_crier", target="Cy")
    realm.act("Ana", "appoint_town_crier", target="Ben")
    assert gains(realm, realm.end_round) == [0, 6 + 4, 6]


def test_an_office_can_go_to_whoever_trails(realm):
    realm.set("Ben", points=1)
    adopt(realm, "office", who="trailing")
    assert realm.game.values["mayor"] == "Ben"


def test_a_deck_holds_what_was_asked_for(realm):
    assert "1 Ace worth 9 points, and 2 Jacks" in adopt(realm, "deck", aces="1", prize="9", jacks="2")
    scored = []
    for who in realm.names:
        realm.act(who, "draw_card")
        (card,) = realm.owned(who, "card")
        scored.append(sum(gains(realm, lambda who=who, card=card: realm.act(who, "play_card", which=card))))
        realm.play_turn()
    assert sorted(scored) == [1, 1, 9]
    realm.cannot("Ana", "draw_card")


def test_one_lot_is_sold_in_each_round(realm):
    adopt(realm, "sealed-auction")
    for bids, gained in (((3, 8, 8), [0, 2 - 8, 0]), ((5, 1, 4), [2 - 5, 2, 0])):
        for who, amount in zip(realm.names, bids, strict=True):
            realm.act(who, "bid_for_relic", amount=amount)
        assert gains(realm, realm.end_round) == [6 + each for each in gained]


def test_a_price_is_changed_for_those_named(realm):
    realm.adopt(52)
    text = adopt(realm, "discount", action="Craft an axe", percent="30", who="leading")
    assert (
        text == "For a player with the most points, “Craft an axe” costs 30% of its usual price, rounded up."
    )
    realm.set("Ben", points=90)
    realm.act("Ben", "craft")
    realm.act("Cy", "craft")
    assert realm.each("timber") == [12, 10, 8]


def test_an_action_is_forbidden_to_those_named(realm):
    realm.adopt(52)
    adopt(realm, "ban", action="craft", who="others", reason="Wait: it's not #1 yet")
    assert "Wait: it's not #1 yet" in realm.cannot("Ana", "craft")
    realm.act("Ben", "craft")


def test_only_actions_that_a_new_rule_could_change_are_offered(realm):
    def offered(which):
        blank = blank_views(realm.game, template(which))[0]
        return blank.default, [*blank.options]

    assert offered("discount") == ("farm", ["farm"])
    assert sorted(offered("ban")[1]) == ["dunk", "farm"]
    realm.transmute(215)
    assert offered("ban") == ("dunk", ["dunk"])
    for attempt in (check_possible, lambda game, each: draft(game, each, {})):
        with pytest.raises(Refused, match="No mutable rule has an action with a price"):
            attempt(realm.game, template("discount"))


@pytest.mark.parametrize("word", ["tool", "tools", "player", "farm", "text", "turn", "mayor"])
def test_a_noun_that_the_game_uses_is_refused_by_its_blank(realm, word):
    realm.adopt(52)
    realm.adopt(58)
    with pytest.raises(Refused, match=f"What one is called: “{word}” is taken"):
        draft(realm.game, template("items"), {"kind": word})


def test_dormant_things_do_not_come_back_under_a_new_wording(realm):
    realm.drop(realm.adopt(55))
    with pytest.raises(Refused, match="“square” is taken"):
        draft(realm.game, template("land"), {})
