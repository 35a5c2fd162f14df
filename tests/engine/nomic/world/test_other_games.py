"""What a card game, Werewolf and a tech tree need."""

import pytest

from engine.nomic.interpreter.language import reading
from engine.nomic.model import commands as c
from engine.nomic.model import events as e
from engine.nomic.model.rulebook import Change
from tests.support.world import CARDS, Realm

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
things:
  tech: {start: {Cart: {needs: the Wheel, site: Mill}, The Wheel: {needs: none}}}
  place: {start: [Mill]}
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


def test_a_public_name_is_shown_though_another_kinds_is_secret():
    pets = """
things: {pet: {start: [Rex]}}
actions:
  dub: {inputs: {pick: pet, title: text}, do: {set: {pick.name: "{title}"}}}
  forge: {inputs: {pick: card, title: text}, do: {set: {pick.name: "{title}"}}}
  boast: {do: {announce: "{player.name} has {player.pets}."}}
"""
    realm = Realm(CARDS, pets)
    realm.act("Ana", "dub", pick="Rex", title="Bo")
    realm.act("Ana", "forge", pick="#1", title="Joker")
    realm.act("Ana", "boast")
    assert realm.logged("Dub (Rex, Bo)") and not realm.logged("Joker")
    assert realm.logged("Ana has nothing.")


WORDS = """
things: {tech: {}}
counters: {slips: 0}
labels: {tech.terms: text}
links: {accused: player, tech.needs: tech}
formulas: {lynched: player.slips > 1, in_luck: player.slips == 0}
actions: {learn: {label: Go to school, tags: [science], inputs: {pick: tech}, do: {add: {slips: 1}}}}
"""


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("actions: {x: {target: true, do: {set: {accused: target}}}}", "The player's accused becomes the"),
        (
            "actions: {x: {inputs: {t: {tech: t.needs.terms == 'a'}}, do: {destroy: t}}}",
            "whose needs's terms is",
        ),
        ("actions: {x: {if: '!player.lynched', do: {win: true}}}", "only if the player is not lynched."),
        ("actions: {x: {if: player.in_luck, do: {win: true}}}", "only if the player counts as “in luck”."),
        ('actions: {x: {inputs: {title: text}, do: {announce: "{title}"}}}', "announces “[chosen title]”."),
        ("modifies: {action: science, forbid: No}", "Any action that counts as “science” is forbidden"),
        (
            "modifies: {action: learn, if: pick.owner == player, forbid: No}",
            "If the chosen “pick” is owned by the player, “Go to school” is forbidden",
        ),
        (
            "triggers: {when: value_changed, value: tech.owner, if: change.before != none, destroy: tech}",
            "if the old value is not none,",
        ),
        ("quiet: [slips]", "A player's number of slips is left off"),
        ("links: {tech.at: tech}", "Each tech can have a value called “at”, which is a tech,"),
        ("triggers: {when: round_ended, resolve: plans, secretly: true}", "without saying who ordered what"),
    ],
)
def test_a_reading_knows_what_other_rules_words_are(source, said):
    assert said in " ".join(reading(Realm(WORDS).game, Change("enact", mechanics=source, language=2)))


def test_a_rule_can_speak_of_what_it_has_just_destroyed():
    source = """
things: {wolf: {start: [Fang]}}
counters: {wolf.bounty: 4}
actions:
  slay:
    inputs: {foe: wolf}
    do:
      - destroy: foe
      - {announce: "{foe.name}, yes {foe}, is dead: {count(wolves)} left.", add: {points: foe.bounty}}
  lay: {inputs: {pick: card}, do: [{destroy: pick}, {announce: "It was {pick.name}."}]}
"""
    realm = Realm(CARDS, source)
    before = realm["Ana"].points
    realm.act("Ana", "slay", foe="Fang")
    assert realm.logged("Fang, yes Fang, is dead: 0 left.") and realm["Ana"].points == before + 4
    realm.act("Ana", "draw")
    (name,) = realm.owned("Ana", "card")
    realm.act("Ana", "lay", pick=name)
    assert realm.logged(f"It was {name}.")


@pytest.mark.parametrize(
    ("step", "advice"),
    [
        ("for: techs, destroy: tech", "write “for: true, among: techs”"),
        ("random: tech.owner == none, destroy: tech", "write “random: tech.owner == none, among: techs”"),
        ("add: {techs: 1}", "techs are things, and not a counter"),
        ("create: {tech: {name: Fire}}, set: {best: created}", "in a step of its own"),
    ],
)
def test_a_natural_mistake_is_answered_with_what_to_write(step, advice):
    realm = Realm()
    source = f"things: {{tech: {{}}}}\nlinks: {{best: tech}}\nactions: {{x: {{do: {{{step}}}}}}}"
    assert advice in realm.refused(realm.current, c.Propose(Change("enact", text="So.", mechanics=source)))


FLEET = """
things: {ship: {}, sea: {grid: 2x2}}
counters: {stash: 0}
labels: {role: [good, bad]}
links: {ship.berth: sea}
secret: [ship.berth, stash, role]
actions:
  launch: {inputs: {spot: sea}, do: {create: {ship: {name: Tug, owner: player, berth: spot}}}}
  sail: {inputs: {boat: ship, goal: {sea: goal in boat.berth.neighbours}}, do: {set: {boat.berth: goal}}}
  greet: {target: target.role == player.role, do: {add: {points: 1}}}
  bank: {amount: {max: 9}, do: {add: {stash: amount * 2}}}
  stow: {amount: {max: 9}, do: [{let: {half: amount / 2}}, {set: {stash: half}}]}
  side: {choice: [sun, moon], do: {if: choice == 'moon', do: {set: {role: bad}}}}
  bite: {target: true, do: {to: target, set: {role: bad}}}
  pry: {target: true, do: {tell: "{target.role}"}}
"""


def test_a_refusal_does_not_list_choices_that_hang_on_a_secret():
    realm = Realm(FLEET)
    realm.act("Ana", "launch", spot="A1")
    assert realm.offered("Ana", "sail", boat="Tug") == ["B1", "A2"]
    assert "B1" not in realm.cannot("Ana", "sail", boat="Tug", goal="B2")
    realm.act("Ana", "bite", target="Cy")
    assert "Ben" not in realm.cannot("Ana", "greet", target="Cy")


@pytest.mark.parametrize(
    ("action", "answers", "logged"),
    [
        ("bank", {"amount": 7}, "Bank (a secret)"),
        ("stow", {"amount": 8}, "Stow (a secret)"),
        ("side", {"choice": "moon"}, "Side (a secret)"),
        ("bite", {"target": "Cy"}, "Bite (a secret)"),
        ("pry", {"target": "Cy"}, "Pry (Cy)"),
    ],
)
def test_an_input_that_would_give_a_secret_away_is_not_logged(action, answers, logged):
    realm = Realm(FLEET)
    realm.act("Ana", action, **answers)
    assert realm.logged(logged)
