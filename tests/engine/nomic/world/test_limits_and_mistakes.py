"""Each of the world's limits at its edge, and mistakes refused with their cause."""

import pytest
from msgspec.structs import replace

from engine.nomic.interpreter.language import reading
from engine.nomic.mechanics import limits
from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from tests.support.recipes import gains
from tests.support.world import GOODS, GUILDS, ITEMS, Realm


def numbered(pattern, many):
    return ", ".join(pattern.replace("#", str(number)) for number in range(many))


@pytest.fixture(scope="module")
def realm():
    """Shared, so for what is only asked or refused."""
    return Realm(GOODS, ITEMS, "formulas: {might: player.gold, rich: player.gold > 9}")


@pytest.mark.parametrize(
    ("written", "most"),
    [
        (lambda n: f"things: {{gem: {{start: [{'x' * n}]}}}}", limits.THING_NAME_LENGTH),
        (lambda n: f"things: {{gem: {{paths: [[a, {'x' * n}]]}}}}", limits.THING_NAME_LENGTH),
        (lambda n: f"things: {{gem: {{start: {{Opal: {n}}}}}}}", limits.THINGS_IN_A_GAME),
        (lambda n: f"things: {{gem: {{start: {{Opal: 1000}}}}, ox: {{start: {{Bull: {n - 1000}}}}}}}", 2_000),
        (lambda n: f"things: {{gem: {{grid: 2x{n}}}}}", 26),
        (lambda n: f"things: {{{numbered('kind#: {}', n - 1)}}}", limits.KINDS_IN_A_GAME),
        (
            lambda n: (
                f"actions: {{x: {{inputs: {{{numbered('n#: number', n)}}}, do: {{add: {{points: 1}}}}}}}}"
            ),
            5,
        ),
    ],
    ids=["name", "place", "things", "things of two kinds", "grid", "kinds", "inputs"],
)
def test_a_limit_can_be_reached_and_not_passed(realm, written, most):
    change = Change("enact", text="A rule.", mechanics=written(most))
    assert isinstance(realm.asked(realm.current, c.Propose(change)), list | tuple)
    assert f"{most:,}" in realm.refusal_of(written(most + 1))


@pytest.mark.parametrize(
    "section", ["links: {extra: player}", "formulas: {extra: 1}", "counters: {item.extra: 0}"]
)
def test_links_formulas_and_the_values_of_things_count_among_a_games_values(section):
    realm = Realm(f"things: {{item: {{}}}}\ncounters: {{{numbered('c#: 0', limits.VALUES_IN_A_GAME - 4)}}}")
    assert "at most 200" in realm.refusal_of(section)  # with farms, shamed, and an item's name and owner


def test_a_full_world_stops_a_rule_and_the_scribe_until_there_is_room():
    realm = Realm(GOODS, ITEMS, "things: {pebble: {start: {Grey: 1999}}}")
    realm.act("Ana", "craft")
    realm.attempt("Ana", c.Act("craft"))
    assert realm.logged("at most 2,000 things") and realm["Ana"].values["wood"] == 16
    assert "at most 2,000" in realm.refused("Ana", c.MakeThing("item", "Saw", "Ben", "A gift."))
    assert "2,000" in realm.refusal_of("things: {gem: {start: [Opal]}}")
    realm.do("Ana", c.DestroyThing("#1", "To make room."))
    realm.act("Ana", "craft")
    assert realm.owned("Ana", "item") == ["Axe", "Axe"]


def test_a_players_text_has_a_limit_and_a_name_made_of_it_is_cut():
    realm = Realm(GOODS, GUILDS)
    assert "200" in realm.cannot("Ana", "found", title="x" * 201)
    realm.cannot("Ana", "found", title=" \u200b ")
    realm.act("Ana", "found", title="x" * 200)
    assert len(realm.owned("Ana", "guild")[0]) == limits.THING_NAME_LENGTH


@pytest.mark.parametrize(("depth", "points"), [(8, 8), (9, 0)])
def test_formulas_read_one_another_eight_deep(depth, points):
    chain = ", ".join(f"f{n}: player.f{n - 1} + 1" for n in range(2, depth + 1))
    rule = f"formulas: {{f1: 1, {chain}}}\nactions: {{x: {{do: {{add: {{points: player.f{depth}}}}}}}}}"
    realm = Realm(rule)
    assert gains(realm, lambda: realm.attempt("Ana", c.Act("x"))) == [points, 0, 0]
    assert bool(realm.logged("more than 8 deep")) == (not points)


@pytest.mark.parametrize(("many", "fails"), [(20, False), (21, True), (-1, True)])
def test_worked_out_dice_keep_to_the_limit_on_dice(many, fails):
    realm = Realm(doing(f"roll: {{count: player.farms + {many}, sides: 6}}, add: {{points: count(dice)}}"))
    assert gains(realm, lambda: realm.attempt("Ana", c.Act("x"))) == [0 if fails else many, 0, 0]
    assert bool(realm.game.faults) == fails


def doing(step, terms=""):
    return f"actions: {{x: {{{terms}do: {{{step}}}}}}}"


_GAIN = "add: {points: 1}"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("things: {player: {}}", "“player” is taken"),
        ("things: {farm: {}}", "already have a value called “farms”"),
        ("things: {sheep: {plural: sheep}}", "differs from the singular"),
        ("things: {gem: {strat: [Opal]}}", "Did you mean “start”?"),
        ("things: {gem: {grid: big}}", "like 6x6"),
        ("things: {gem: {paths: [[Town, Town]]}}", "a path joins different places"),
        ("things: {gem: {start: {Opal: {price: 5}}}}", "“gem.price”"),
        ("things: {gem: {start: {Opal: {price: dear}}}}\ncounters: {gem.price: 0}", "must be a whole number"),
        ("counters: {itme.wear: 0}", "Did you mean “item”?"),
        ("counters: {item.owner: 0}", "“item.owner” is taken"),
        ("counters: {items: 0}", "“items”"),
        ("links: {pet: dragon}", "no kind of thing called “dragon”"),
        ("links: {gold: item}", "both a counter and a link"),
        ("formulas: {gold: 1}", "both a counter and a formula"),
        ("formulas: {fame: player.glod}", "Did you mean “player.gold”?"),
        ("settings: {judge: game.mayor}", "links: {game.mayor: player}"),
        ("secret: points", "everyone must be able to see “points”"),
        ("secret: item.owner", "everyone must be able to see “item.owner”"),
        ("quiet: glod", "Did you mean “gold”?"),
        (doing("create: {itme: {}}"), "Did you mean “item”?"),
        (doing("create: {item: {colour: 1}}"), "“item.colour”"),
        (doing("destroy: player"), "a player"),
        (doing("resolve: bids"), "no queue of sealed orders called “bids”"),
        (doing("set: {might: 3}"), "is a formula, so nothing can set it"),
        (doing("set: {pick.owner: 3}", "inputs: {pick: item}, "), "can hold only"),
        (doing("add: {pick.owner: 3}", "inputs: {pick: item}, "), "is a link"),
        (doing(f"for: true, among: itmes, {_GAIN}"), "Did you mean “items”?"),
        (doing(_GAIN, "inputs: {pick: itme}, "), "Did you mean “item”?"),
        (doing(_GAIN, "inputs: {amount: number}, "), "Give this input another name"),
        (doing(_GAIN, "inputs: {good: {counter: [glod]}}, "), "Did you mean “gold”?"),
        (doing(_GAIN, "sealed: items, "), "both a kind of thing and a queue"),
        (doing(_GAIN, "priority: 3, "), "sealed"),
        ("modifies: {action: carft, forbid: No}", "Did you mean “craft”?"),
        ("modifies: {forbid: No}", "say what this modifies"),
        ("modifies: {action: craft}", "give one of “forbid”, “cost” or “instead”"),
        ("modifies: {action: craft, cost: {of: gold}}", "say how the cost changes"),
        ("modifies: {action: propose, cost: {plus: 1}}", "of: points"),
        ("modifies: {action: propose, instead: {add: {points: 1}}}", "can be forbidden, or given a price"),
        ("modifies: {value: gold, plus: 1}", "no formula “gold”"),
        ("modifies: {value: rich, plus: 1}", "is not a number"),
        ("modifies: {value: might, plus: player.might}", "from “might” itself"),
    ],
)
def test_a_mistake_is_refused_with_its_place_and_cause(realm, source, cause):
    refusal = str(realm.asked(realm.current, c.Propose(Change("enact", text="A rule.", mechanics=source))))
    assert refusal.startswith("Mechanics") and cause in refusal


OLD_WORDS = """
counters: {things: 2, order: 3, created: 4, owner: 5}
labels: {side: [none, left], mood: text}
actions:
  flip:
    if: player.side == 'none'
    do:
      - let: {post: player.things + player.order + player.created}
      - {add: {points: post + player.owner}, set: {side: left}}
  unflip: {do: {set: {side: none}}}
"""


def test_a_rule_of_the_first_language_keeps_its_own_words_beside_a_world():
    realm = Realm()
    rule = realm.adopt("")
    book, old = realm.game.rulebook, replace(realm.rule(rule), mechanics=OLD_WORDS, language=1)
    rules = tuple(old if each.number == rule else each for each in book.rules)
    realm.game = replace(realm.game, rulebook=replace(book, rules=rules))  # as the first release stored it
    realm.adopt(58)
    realm.adopt(52)
    assert gains(realm, lambda: realm.act("Ana", "flip")) == [14, 0, 0]
    realm.cannot("Ana", "flip")
    realm.act("Ana", "unflip")
    assert (realm["Ana"].values["side"], realm["Ana"].values["mood"]) == ("none", "text")
    assert "side becomes “none”" in reading(realm.game, realm.rule(rule))[-1]


def test_a_new_rule_can_use_those_words_too():
    realm = Realm(58, "counters: {things: 2}\nlabels: {side: [left, none]}")
    realm.adopt(doing("set: {side: none}, add: {things: player.things}, to: game.mayor"))
    realm.act("Ana", "x")
    assert (realm["Cy"].values["side"], realm.each("things")) == ("none", [2, 2, 4])
