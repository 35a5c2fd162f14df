"""The Scribe changes, makes and destroys things, in public and with a reason."""

import pytest

from engine.nomic.model import commands as c
from engine.nomic.views.things import values_of
from tests.support.world import AUCTION, GOODS, Realm

WORLD = """
things: {item: {start: [Axe, Saw]}, chest: {start: [Oak]}}
counters: {item.wear: 0, hoard: 731}
labels: {item.metal: [Iron, Gold], item.motto: text}
links: {game.mayor: player, favourite: item}
formulas: {item.worth: 9 - item.wear}
secret: hoard
triggers: {when: value_changed, value: item.wear, for: true, add: {points: 50}}
"""
WHY = "By the Judge's ruling"


@pytest.fixture
def realm():
    return Realm(WORLD)


def adjust(holder, name, amount):
    return c.Adjust(holder, name, amount, WHY)


@pytest.mark.parametrize(
    ("name", "amount", "value"),
    [
        ("wear", "+2", 2),
        ("wear", "=-3", -3),
        ("metal", "=gold", "Gold"),
        ("motto", "=Cut {deep}", "Cut {deep}"),
        ("name", "=Hatchet", "Hatchet"),
    ],
)
def test_a_things_value_is_adjusted_with_its_reason_and_sets_off_nothing(realm, name, amount, value):
    points = realm.each("points")
    realm.do("Ana", adjust("#1", name, amount))
    assert realm.game.world.things["#1"].values[name] == value
    assert WHY in realm.log[-1] and realm.each("points") == points


def test_owners_and_links_are_set_by_name_and_cleared(realm):
    for typed, owner in (("=@ben", "Ben"), ("=oak", "#3"), ("=none", "")):
        realm.do("Ana", adjust("#1", "owner", typed))
        assert realm.thing("Axe").owner == owner
    realm.do("Ana", adjust("", "mayor", "=Ben"))
    realm.do("Ana", adjust("Cy", "favourite", "=Saw"))
    assert (realm.game.values["mayor"], realm["Cy"].values["favourite"]) == ("Ben", "#2")


def test_a_thing_is_made_with_its_starting_values_and_destroyed_with_its_links(realm):
    realm.do("Ana", c.MakeThing("item", " Long  bow ", "Ben", WHY))
    assert realm.owned("Ben", "item") == ["Long bow"] and realm.thing("Long bow").values["metal"] == "Iron"
    realm.do("Ana", adjust("Cy", "favourite", "=long bow"))
    realm.do("Ana", c.DestroyThing("Long bow", "It broke"))
    assert not realm.owned("Ben", "item") and realm["Cy"].values["favourite"] == ""
    assert realm.logged(WHY) and realm.logged("It broke")


def test_a_secret_is_changed_without_being_shown(realm):
    for amount in ("+11", "+0"):  # a refusal of the second would let the Scribe probe
        realm.do("Ana", adjust("Ben", "hoard", amount))
    assert values_of(realm.game, "Ben", "Ben")["hoard"] == 742
    assert len(realm.logged(WHY)) == 2 and not realm.logged(" 742") and not realm.logged(" 731")


def test_things_of_one_name_must_be_told_apart(realm):
    realm.do("Ana", c.MakeThing("item", "Axe", "", WHY))
    assert "#1 or #4" in realm.refused("Ana", c.DestroyThing("Axe", WHY))
    realm.do("Ana", c.DestroyThing("#4", WHY))
    assert realm.thing("Axe").id == "#1"


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        (adjust("#9", "wear", "+1"), "no such thing"),
        (adjust("#1", "waer", "+1"), "Did you mean “wear”?"),
        (adjust("#1", "worth", "+1"), "no value called “worth”"),
        (adjust("#1", "wear", "lots"), "+5, -5 or =5"),
        (adjust("#1", "wear", "+0"), "change nothing"),
        (adjust("#1", "wear", "+" + "9" * 18), "1,000,000,000,000,000"),
        (adjust("#1", "metal", "=Tin"), "“Tin”"),
        (adjust("#1", "name", "=" + "x" * 61), "60"),
        (adjust("#1", "owner", "=Axe"), "own"),
        (adjust("#1", "owner", "=Zed"), "not a player or a thing"),
        (adjust("", "mayor", "=Axe"), "not a player"),
        (adjust("Cy", "favourite", "=Oak"), "not an item"),
        (c.Adjust("#1", "wear", "+1", " "), "reason"),
        (c.MakeThing("itme", "Bow", "", WHY), "Did you mean “item”?"),
        (c.MakeThing("item", "", "", WHY), "name"),
        (c.MakeThing("item", "Bow", "", ""), "reason"),
        (c.DestroyThing("Ben", WHY), "no such thing"),
        (c.DestroyThing("none", WHY), "no such thing"),
    ],
)
def test_a_slip_is_refused_with_its_cause(realm, command, cause):
    assert cause in realm.refused("Ana", command)


def test_only_the_scribe_may(realm):
    for command in (
        adjust("#1", "wear", "+1"),
        c.MakeThing("item", "Bow", "", WHY),
        c.DestroyThing("#1", WHY),
    ):
        assert "Scribe" in realm.refused("Ben", command)


def test_the_scribe_cannot_forge_a_sealed_order():
    realm = Realm(GOODS, AUCTION)
    assert "no kind of thing called “offer”" in realm.refused("Ana", c.MakeThing("offer", "Bid", "Ben", WHY))
