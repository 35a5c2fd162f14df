"""One rule changes what other rules pay."""

from tests.support.manual import in_english
from tests.support.world import Realm

WAGES = """
counters: {gold: 5}
actions:
  work: {do: {add: {gold: 3}}}
  waste: {do: {add: {gold: -2}}}
  tip: {target: true, do: {transfer: {gold: 1}, to: target}}
"""
DOUBLE = "modifies: {gain: gold, if: player.gold < 10, percent: 200}"


def test_a_gain_is_changed_but_a_loss_or_a_transfer_is_not():
    realm = Realm(WAGES, DOUBLE)
    realm.act("Ana", "work")
    realm.act("Ana", "work")
    realm.act("Ben", "waste")
    realm.act("Ben", "tip", target="Cy")
    assert realm.each("gold") == [5 + 6 + 3, 2, 6]
    assert realm.logged(f"as changed by rule {realm.numbers[1]}")


def test_the_points_roll_is_a_gain_and_none_goes_below_nothing():
    realm = Realm("modifies: {gain: points, plus: -4}")
    before = realm.each("points")
    first, second = realm.order[:2]
    realm.play_turn(6)
    realm.play_turn(3)
    gained = {
        name: now - was for name, now, was in zip(realm.names, realm.each("points"), before, strict=True)
    }
    assert (gained[first], gained[second]) == (2, 0)


def test_it_is_read_out_and_checked():
    assert "whatever gold the player gains" in in_english(DOUBLE)[0]
    assert "no counter “gems”" in Realm().refusal_of("modifies: {gain: gems, plus: 1}")


def test_text_is_counted_and_a_logarithm_is_whole():
    told = "{title.times('AN')} {log(1000, 10)} {log(999, 10)} {log(1, 2)}"
    realm = Realm(f'actions: {{say: {{inputs: {{title: text}}, do: {{announce: "{told}"}}}}}}')
    realm.act("Ana", "say", title="A banana")
    assert realm.logged("2 3 2 0")
