"""What a card game, Werewolf and a tech tree need."""

import pytest

from engine.nomic.model import commands as c
from engine.nomic.model import events as e
from engine.nomic.model.rulebook import Change
from tests.support.world import Realm

DEAL = """
things: {card: {start: [Ace, King, Queen]}}
actions: {deal: {do: {for: true, do: {random: card.owner == none, among: cards, set: {card.owner: player}}}}}
"""
WEREWOLF = """
labels: {role: [villager, wolf], life: [alive, dead]}
secret: [role]
actions:
  bite: {do: {set: {role: wolf}}}
  kill:
    sealed: nights
    if: player.life == 'alive'
    target: true
    do: {if: player.role == 'wolf', to: target, set: {life: dead}}
  fumble: {sealed: nights, do: {add: {points: 1 / (player.points - player.points)}}}
  dawn: {do: {resolve: nights, secretly: true}}
"""
TECHS = """
things: {tech: {start: {Cart: {needs: the Wheel, site: Mill}, The Wheel: {needs: none}}}, place: {start: [Mill]}}
links: {tech.needs: tech, tech.site: place}
actions:
  learn:
    inputs: {pick: {tech: "pick.owner == none && (pick.needs == none || pick.needs.owner == player)"}}
    do: {set: {pick.owner: player}}
"""


def test_a_deal_gives_no_card_twice():
    realm = Realm(DEAL)
    realm.dice.load(1, 1, 1)
    realm.act("Ana", "deal")
    assert [realm.owned(who, "card") for who in realm.names] == [["Ace"], ["King"], ["Queen"]]


def night(wolf, orders):
    realm = Realm(WEREWOLF)
    realm.act(wolf, "bite")
    for who, target in orders.items():
        realm.act(who, "kill", target=target)
    events = realm.act("Cy", "dawn")
    return realm, [event for event in events if not isinstance(event, e.SecretsChanged)]


def test_a_secret_night_looks_the_same_whoever_the_wolf_is():
    realm, seen = night("Ana", {"Ana": "Cy", "Ben": "Ana", "Cy": "Ben"})
    other, seen_otherwise = night("Ben", {"Ana": "Ben", "Ben": "Cy", "Cy": "Ana"})
    assert realm.each("life") == other.each("life") == ["alive", "alive", "dead"]
    assert seen == seen_otherwise and len(seen) > 3
    assert not realm.game.world.things
    assert "lapses, at no cost: Kill (Ben)" in realm.game.secrets.told["Cy"][-1]


def test_a_secret_order_that_fails_is_not_traced_to_its_player():
    realm = Realm(WEREWOLF)
    realm.act("Ben", "fumble")
    realm.act("Cy", "dawn")
    assert "failed for Ben" in realm.game.secrets.told["Ben"][-1]
    assert not realm.logged("failed for Ben")


def test_starting_things_can_be_linked_to_one_another():
    realm = Realm(TECHS, "things: {tech: {start: {Coach: {needs: Cart}}}}")
    assert realm.thing("Cart").values["site"] == realm.thing("Mill").id
    for name in ("The Wheel", "Cart", "Coach"):
        assert [title.partition(" (")[0] for title in realm.offered("Ben", "learn")] == [name]
        realm.act("Ben", "learn", pick=name)


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ("needs: Whel", "no starting tech called “Whel”. Did you mean “Wheel”?"),
        ("owner: Ana", "“owner” can be set only by a step"),
        ("neds: Wheel", "Did you mean “tech.needs”?"),
    ],
)
def test_a_starting_link_that_leads_nowhere_is_refused(values, cause):
    realm = Realm()
    source = f"things: {{tech: {{start: {{Wheel: 1, Cart: {{{values}}}}}}}}}\nlinks: {{tech.needs: tech}}"
    assert cause in realm.refused(realm.current, c.Propose(Change("enact", text="So.", mechanics=source)))
