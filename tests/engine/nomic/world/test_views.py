"""What the world and a hand say of formulas and links."""

from tests.support.world import Realm


def test_a_formula_that_reads_a_secret_is_shown_to_its_holder_alone():
    realm = Realm("counters: {guile: 4}\nsecret: [guile]\nformulas: {strength: player.guile * 2}")
    assert "strength secret" in realm.seen("Players")["Ben"]
    assert dict(realm.hand("Ben").held) == {"Strength": ["8"], "Guile": ["4"]}
    assert not realm.hand("An onlooker").held


def test_those_that_are_linked_to_a_thing_are_counted():
    realm = Realm("""
things: {horse: {}, inn: {start: [Swan]}}
links: {horse.at: inn}
triggers: [{when: took_effect, create: {horse: {name: Pony, at: inns.swan, count: 2}}}]
""")
    assert realm.seen("Inns") == {"Swan": ["here: 2 × Pony"]}
