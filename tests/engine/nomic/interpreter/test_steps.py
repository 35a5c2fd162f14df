"""The parts of the vocabulary that no recipe of the cookbook needs."""

from datetime import timedelta

import pytest

from engine.nomic.interpreter import language
from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from tests.support.manual import Kitchen, in_english
from tests.support.nomic import person


@pytest.fixture
def table():
    return Kitchen("Ana", "Ben", "Cy", "Dee")


def after_a_button(table, steps):
    table.adopt(f"counters: {{a: 1, b: 2}}\nactions: {{go: {{do: [{steps}]}}}}")
    table.do("Cy", c.Act("go"))
    return table


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("2 + 3 * 4 - 1", 13),
        ("10 - 3 - 2", 5),
        ("10 - -3", 13),
        ("-7 / 2", -3),
        ("previous_player.is_judge && !player.is_judge ? 1 : 2", 1),
        ("round(5 / 2) * 100 + round(7 / 3) * 10 + ceil(7 / 3)", 323),
        ("round(-5 / 2) * 100 + floor(-7 / 3) * 10 + ceil(7 / -3)", -332),
        (
            "'By  JOVE, yes'.mentions('by jove') && !'jovelike'.mentions('jove') && !''.mentions('') ? 1 : 2",
            1,
        ),
        ("-(2 + 3) % 3", -2),
        ("abs(-4) + min(1, 2) + most([3, 9])", 14),
        ("count(everyone) * 10 + players.size()", 54),
        ("rank(0, players.map(p, p.points))", 2),
        ("least(players.filter(p, false).map(p, p.points))", 0),
        ("player.name.startsWith('C') && !player.is_scribe ? 1 : 2", 1),
        ("next_player == player && previous_player.name == 'Ana' && current == players[0] ? 1 : 2", 1),
        ("'é\U0001f600'.size()", 2),
        ("game.month * 10000 + game.day_of_month * 100 + game.hour", 10410),
        ("game.mutable_rules * 100 + game.rules_enacted", 1801),
    ],
)
def test_an_expression_comes_to_what_arithmetic_says(table, expression, value):
    assert after_a_button(table, f'{{set: {{a: "{expression}"}}}}')["Cy"].values["a"] == value


@pytest.mark.parametrize("name", ["double", "type", "list", "map", "size", "is_admin", "author"])
def test_a_value_can_have_a_name_that_cel_or_the_game_uses_elsewhere(table, name):
    step = f"{{let: {{{name}: 4}}, add: {{a: {name} * 2}}, announce: '{{{name}}}'}}"
    assert after_a_button(table, step)["Cy"].values["a"] == 9
    assert f"“{name.replace('_', ' ')}” is worked out as 4" in in_english(table.rule(217).mechanics)[-1]


def test_the_values_of_one_step_are_all_worked_out_first(table):
    after_a_button(
        table, "{set: {a: player.b, b: player.a}}, {for: true, add: {b: 'sum(players.map(p, p.b))'}}"
    )
    assert (table.each("a"), table.each("b")) == ([1, 1, 2, 1], [9, 9, 8, 9])


def test_a_conditional_roll_does_not_replace_the_dice_of_later_steps(table):
    table.adopt("actions: {go: {roll: 1d6+10, do: [{if: true, roll: 1d6}, {add: {points: roll.total}}]}}")
    table.dice.load(2, 5)
    table.do("Cy", c.Act("go"))
    assert table["Cy"].points == 12


def test_else_splits_the_players_of_a_for(table):
    after_a_button(table, "{for: player != current, if: player == actor, add: {a: 10}, else: {add: {a: 20}}}")
    assert table.each("a") == [21, 1, 11, 21]


def test_a_rule_can_make_a_player_miss_one_turn(table):
    table.adopt(
        "counters: {jailed: 0}\n"
        "triggers: {when: turn_started, if: player.jailed > 0, add: {jailed: -1}, end_turn: true}"
    )
    table.set("Cy", jailed=1)
    assert [table.play_turn() or table.current for _ in range(4)] == ["Dee", "Ana", "Ben", "Cy"]


def test_ending_a_turn_withdraws_its_draft_and_settles_its_invitation(table):
    table.adopt("actions: {gong: {do: {end_turn: true}}}")
    table.do("Ben", c.Invite(person("Eve"), "She is keen."))
    table.do("Ben", c.Propose(Change("repeal", 215)))
    table.do("Dee", c.Act("gong"))
    assert table.current == "Cy"
    assert {"P2 is withdrawn. Rule 217 ended the turn.", "Eve is not invited. The turn ended first."} <= {
        *table.log
    }


def test_reversing_the_order_sends_the_turn_back(table):
    after_a_button(table, "{order: reverse}")
    assert [table.play_turn() or table.current for _ in range(4)] == ["Ana", "Dee", "Cy", "Ben"]


def test_an_effect_put_off_keeps_its_amount_and_dies_with_its_rule(table):
    rule = table.adopt("actions: {save: {amount: {max: 9}, do: {after: 2 hours, add: {points: amount}}}}")
    for cached in (language._read, language._stored, language.law_from):
        cached.cache_clear()
    table.do("Cy", c.Act("save", amount=7))
    table.wait(minutes=119)
    assert table["Cy"].points == 0
    table.do("Cy", c.Act("save", amount=2))
    table.wait(minutes=1)
    table.drop(rule)
    table.wait(days=1)
    assert table["Cy"].points == 7


def test_inputs_that_an_action_does_not_take_are_not_stored(table):
    table.adopt("actions: {beg: {approval: admin, do: {add: {points: 1}}}}")
    table.do("Cy", c.Act("beg", "Nobody", 10**30, "x"))
    (offer,) = table.game.offers
    assert (offer.target, offer.amount, offer.choice) == ("", None, "")


def test_a_cooldown_runs_in_turns_or_in_time(table):
    gain = "do: {add: {points: 1}}"
    table.adopt(f"actions: {{a: {{cooldown: 2 turns, {gain}}}, b: {{cooldown: 3 hours, {gain}}}}}")
    for action in "ab":
        table.do("Dee", c.Act(action))
    table.play_turn()
    assert "again in turn 4" in table.refused("Dee", c.Act("a"))
    assert "again at Mon 4 Jan 13:00" in table.refused("Dee", c.Act("b"))
    table.play_turn()
    table.wait(hours=3)
    for action in "ab":
        table.do("Dee", c.Act(action))
    assert table["Dee"].points == 4


def test_a_clock_keeps_the_games_zone_and_strikes_once_after_downtime(table):
    table.do("Ana", c.SetZone("America/Phoenix"))
    table.adopt("counters: {game.days: 0}\ntriggers: {when: daily, at: '09:00', add: {game.days: 1}}")
    table.wait(hours=5, minutes=59)
    assert table.game.values["days"] == 0
    table.now += timedelta(days=5)
    table.wait(seconds=1)
    assert table.game.values["days"] == 1


def test_each_event_fires_when_the_reference_says(table):
    events = (
        "round_started",
        "round_ended",
        "proposal_opened",
        "ballot_cast",
        "rule_amended",
        "rule_repealed",
    )
    events += ("action_taken", "player_joined", "turn_expired")
    counters = ", ".join(f"game.{event}: 0" for event in events)
    triggers = ", ".join(f"{{when: {event}, add: {{game.{event}: 1}}}}" for event in events)
    table.adopt(f"settings: {{turn_deadline: 1 day}}\ncounters: {{{counters}}}\ntriggers: [{triggers}]")
    table.outcome(yes=4)
    table.repeal(213)
    table.do("Cy", c.Act("dunk"))
    table.wait(days=1)
    table.do("Ana", c.Admit(person("Eve"), "217"))
    assert [*table.game.values.values()] == [1, 1, 2, 8, 1, 1, 1, 1, 1]


def test_a_rule_whose_counter_is_repealed_fails_and_says_which(table):
    rule = table.adopt("triggers: {when: turn_started, add: {points: player.farms + 1}}")
    table.drop(215)
    assert "no rule in force keeps “farms”" in table.logged(f"Rule {rule} failed")[-1]
