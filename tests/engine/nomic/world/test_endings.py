"""What becomes of things and links when an owner, a thing or a rule goes, and of orders that go stale."""

import pytest

from engine.nomic.model import commands as c
from engine.nomic.views.world import world_view
from tests.support.world import AUCTION, GOODS, GUILDS, ITEMS, Realm

SHIPS = """
things: {ship: {start: [Argo]}, crate: {start: {Tea: 2}}}
links: {berth: ship, game.flagship: ship, crate.bound_for: ship, ship.captain: player}
actions:
  board:
    do:
      - set: {berth: ships.argo, game.flagship: ships.argo}
      - set: {ships.argo.captain: player, ships.argo.owner: player}
      - {for: true, among: crates, set: {crate.owner: ships.argo, crate.bound_for: ships.argo}}
  sink: {do: {destroy: ships}}
"""


def crates(realm):
    return [
        (each.owner, each.values["bound_for"])
        for each in realm.game.world.things.values()
        if each.kind == "crate"
    ]


def test_a_leavers_things_fall_to_nobody_and_what_they_own_stays_with_them():
    realm = Realm(SHIPS)
    realm.act("Ben", "board")
    argo = realm.thing("Argo").id
    realm.do("Ben", c.Forfeit())
    assert (realm.thing("Argo").owner, realm.thing("Argo").values["captain"]) == ("", "")
    assert crates(realm) == [(argo, argo)] * 2


def test_a_player_who_is_only_away_keeps_everything():
    realm = Realm(SHIPS)
    realm.act("Ben", "board")
    realm.do("Ana", c.SetAway("Ben", True))
    assert (realm.thing("Argo").owner, realm.thing("Argo").values["captain"]) == ("Ben", "Ben")


def test_a_destroyed_thing_drops_what_it_owned_and_every_link_to_it():
    realm = Realm(SHIPS)
    realm.act("Ben", "board")
    realm.act("Cy", "sink")
    assert crates(realm) == [("", "")] * 2
    assert (realm["Ben"].values["berth"], realm.game.values["flagship"]) == ("", "")


def test_a_destroyed_starting_thing_is_not_made_again_and_a_later_rule_adds_only_its_own():
    realm = Realm(SHIPS)
    realm.act("Cy", "sink")
    realm.drop(realm.numbers[0])
    realm.reinstate(realm.numbers[0])
    realm.roll()
    realm.adopt("things: {ship: {start: [Hind]}}")
    assert sorted(each.called for each in realm.game.world.things.values()) == ["Hind", "Tea", "Tea"]


def test_a_destroyed_starting_thing_is_none_to_a_rule_that_names_it():
    realm = Realm(SHIPS)
    realm.act("Cy", "sink")
    realm.act("Ben", "board")
    assert (realm["Ben"].values["berth"], crates(realm)) == ("", [("", "")] * 2)


def test_a_dormant_kind_is_out_of_sight_and_returns_as_it_was():
    realm = Realm(GOODS, ITEMS)
    realm.act("Ana", "craft")
    realm.drop(realm.numbers[1])
    assert "Axe" not in str(world_view(realm.game).sections)
    assert "items" in realm.refusal_of("triggers: {when: turn_ended, add: {points: count(player.items)}}")
    realm.adopt("things: {item: {}}\ncounters: {item.wear: 2}")
    assert realm.owned("Ana", "item") == ["Axe"] and realm.thing("Axe").values["wear"] == 2


def test_a_kind_stays_while_any_rule_declares_it():
    realm = Realm(GOODS, ITEMS, "things: {item: {}}")
    realm.act("Ana", "craft")
    realm.drop(realm.numbers[1])
    assert realm.seen("Players")["Ana"][-1] == "has Axe"


def test_what_went_while_a_rule_was_dormant_is_not_pointed_at_on_its_return():
    realm = Realm(SHIPS, names=("Ana", "Ben", "Cy", "Dee"))
    realm.act("Cy", "board")
    realm.drop(realm.numbers[0])
    realm.do("Cy", c.Forfeit())
    realm.reinstate(realm.numbers[0])
    assert (realm.thing("Argo").owner, realm.thing("Argo").values["captain"]) == ("", "")


def test_an_office_is_empty_once_its_holder_leaves_and_the_admin_judges():
    realm = Realm(58)
    realm.do("Cy", c.Forfeit())
    assert realm.game.values["mayor"] == ""
    realm.cannot("Ben", "grant")
    realm.cannot("Ben", "abdicate", heir="Ben")
    realm.do("Ben", c.RaiseDispute("Who rules now?"))
    assert realm.awaited == ["Ana"]


def test_a_request_to_a_guild_that_is_destroyed_cannot_be_granted():
    realm = Realm(GOODS, GUILDS)
    realm.act("Ana", "found", title="Masons")
    realm.act("Ben", "enrol", pick="Masons")
    realm.do("Ana", c.DestroyThing("Masons", "Disbanded."))
    assert "there is no guild" in realm.refused("Ana", c.AnswerOffer(True))
    realm.do("Ana", c.AnswerOffer(False))
    assert realm["Ben"].values["guild"] == "" and not realm.game.offers


def test_a_thing_cannot_come_to_own_its_owner():
    realm = Realm(SHIPS, "actions: {stow: {inputs: {pick: crate}, do: {set: {ships.argo.owner: pick}}}}")
    realm.act("Ben", "board")
    realm.attempt("Ben", c.Act("stow", inputs={"pick": "Tea"}))
    assert realm.thing("Argo").owner == "Ben"


@pytest.mark.parametrize(
    "spoil",
    [
        lambda realm: realm.set("Cy", gold=8),
        lambda realm: realm.do("Cy", c.Forfeit()),
        lambda realm: realm.do("Ana", c.SetAway("Cy", True)),
        lambda realm: realm.do("Cy", c.TakeBack()),
    ],
    ids=["poorer", "gone", "away", "taken back"],
)
def test_an_order_that_no_longer_qualifies_lapses_free_and_the_next_wins(spoil):
    realm = Realm(GOODS, AUCTION)
    realm.act("Cy", "offer", amount=9)
    realm.act("Ana", "offer", amount=5)
    spoil(realm)
    had = realm["Cy"].values["gold"]
    realm.end_round()
    assert (realm.thing("Crown").owner, realm["Ana"].values["gold"]) == ("Ana", 15)
    assert realm["Cy"].values["gold"] == had and not realm.game.world.of_kind.get("offer")


def test_an_order_is_priced_and_forbidden_as_things_stand_when_it_runs():
    realm = Realm(GOODS, AUCTION, "")
    realm.end_round()
    realm.act("Cy", "offer", amount=9)
    realm.act("Ana", "offer", amount=5)
    realm.adopt(
        "modifies: [{action: offer, if: amount > 8, forbid: Too dear}, {action: offer, cost: {plus: 2}}]"
    )
    realm.end_round()
    assert realm.each("gold") == [13, 20, 20] and realm.logged("Too dear")


QUEUE = "actions: {NAME: {sealed: plans, priority: 'RANK', do: {add: {points: 1}, announce: NAME ran}}}"


def _queued(name, rank):
    return QUEUE.replace("NAME", name).replace("RANK", str(rank))


def test_rules_share_a_queue_and_an_order_whose_rule_is_repealed_lapses():
    resolver = "actions: {go: {do: {resolve: plans}}}"
    realm = Realm(_queued("walk", 1), _queued("run", 2), _queued("fly", 3), resolver)
    for action in ("walk", "fly", "run"):
        realm.act("Ana", action)
    realm.drop(realm.numbers[2])
    realm.act("Ben", "go")
    assert [line.rstrip(".") for line in realm.logged(" ran")] == ["run ran", "walk ran"]
    assert realm.logged("No rule in force grants it")


def test_a_player_has_ten_orders_in_a_queue_at_most():
    realm = Realm(_queued("walk", 1))
    for _ in range(10):
        realm.act("Ana", "walk")
    assert "10" in realm.cannot("Ana", "walk")
    realm.act("Ben", "walk")
    realm.do("Ana", c.TakeBack(realm.hand("Ana").orders[0][0]))
    realm.act("Ana", "walk")


def test_a_rule_can_change_or_destroy_waiting_orders():
    meddling = """actions:
      halve: {do: {for: true, among: offers, set: {offer.amount: offer.amount / 2}}}
      void: {target: true, do: {destroy: target.offers}}"""
    realm = Realm(GOODS, AUCTION, meddling)
    realm.act("Cy", "offer", amount=18)
    realm.act("Ana", "offer", amount=10)
    realm.act("Ben", "void", target="Cy")
    realm.act("Ben", "halve")
    realm.end_round()
    assert realm.each("gold") == [15, 20, 20]
