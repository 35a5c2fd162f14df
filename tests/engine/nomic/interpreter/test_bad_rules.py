"""Whatever a rule says, the game neither crashes nor sticks, and the rule can be repealed."""

import os
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.basics import Refusal, Refused
from engine.nomic.authoring.trial import Trial
from engine.nomic.interpreter.language import read
from engine.nomic.interpreter.names import VOCABULARY
from engine.nomic.mechanics.checker import check_names
from engine.nomic.mechanics.english.paragraphs import read_aloud
from engine.nomic.mechanics.tidying import tidied
from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from engine.nomic.model.state import Game
from engine.nomic.model.tally import awaited
from engine.nomic.play.alarms import due
from tests.support.manual import RECIPES, Kitchen, in_english
from tests.support.random_rules import RuleWriter

GAMES = int(os.environ.get("RANDOM_GAMES", 60))
NAMES = ("Ana", "Ben", "Cy", "Dee")
FAR_FROM_WINNING = "settings: {win_points: 999999999999998, win_when: exact}"


def move_on(table, change, side="yes"):
    """Makes the move that the game waits for, and fails if that is refused."""
    game = table.game
    if game.phase == "proposing":
        table.do(table.current, c.Propose(change))
    elif game.phase == "debating":
        table.do(table.current, c.OpenVote())
    elif game.phase == "declaring":
        table.do(table.admin, c.Declare())
    elif game.phase == "rolling":
        table.do(table.current, c.Roll())
    elif voters := awaited(game, table.proposal):
        table.do(voters[0], c.CastVote(side))
    else:
        table.wait(seconds=(due(game) - table.now).total_seconds())


def play_at_random(table, chance):
    who, other = chance.sample(NAMES, 2)
    if chance.random() < 0.55:
        move_on(table, Change("amend", 203, "A rule reworded."), chance.choice(["yes", "yes", "no"]))
    elif chance.random() < 0.12:
        table.wait(hours=chance.choice([1, 3, 30]))
    else:
        action = c.Act(chance.choice(["go", "stop", "farm", "dunk"]), other, chance.choice([1, 2]))
        others = [c.AnswerOffer(True), c.Posted(), c.SetAway(who, False), c.CastVote("abstain")]
        table.attempt(who, chance.choice([action] * 4 + others))


def repeal_by_consent(table, number):
    for _ in range(80):
        if table.game.ending or not table.rule(number).in_force:
            return
        move_on(table, Change("repeal", number))
    raise AssertionError("Everyone voted yes, and the rule is still in force:\n" + "\n".join(table.log[-30:]))


def with_a_random_rule(seed):
    table, writer = Kitchen(*NAMES, seed=seed), RuleWriter(seed)
    table.adopt(FAR_FROM_WINNING)
    while isinstance(
        table.attempt("Ben", c.Propose(Change("enact", text="A rule.", mechanics=writer.source()))), Refusal
    ):
        pass
    return table


@pytest.mark.parametrize("seed", range(GAMES))
def test_a_random_rule_leaves_the_game_playable_and_can_be_repealed(seed):
    table, chance = with_a_random_rule(seed), Random(seed)
    assert all(in_english(table.proposal.change.mechanics))
    while not table.game.rulebook.get(218):
        move_on(table, None)
    for _ in range(50):
        if table.game.playing:
            play_at_random(table, chance)
            assert table.game.active
    assert msgspec.json.decode(msgspec.json.encode(table.game), type=Game) == table.game
    assert not any("kinds are mixed" in line or "too many brackets" in line for line in table.log)
    repeal_by_consent(table, 218)


@pytest.mark.parametrize("seed", range(GAMES // 4))
def test_any_rule_can_be_tried(seed):
    table = with_a_random_rule(seed)
    trial = Trial(table.game, [table.proposal.change], table.now, "seed")
    assert sum(1 for _ in trial.play()) < 1_000
    assert trial.report.played.startswith("I played")


PIECES = sorted({piece for source in RECIPES.values() for piece in source.split(" ")})
NOISE = st.sampled_from([*PIECES, *"{}[]()'\"\\:,.?!&*|<>=-+/%#@\n\t\x00\u2028\ud800é٣", "9" * 40, "---\n"])


@st.composite
def damaged_recipes(draw):
    source = draw(st.sampled_from(sorted(RECIPES.values())))
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(source)))
        source = source[:at] + draw(NOISE) + source[at + draw(st.integers(0, 6)) :]
    return source


def as_a_condition(pieces):
    return f"triggers:\n  - when: turn_started\n    add: {{points: 1}}\n    if: >-\n      {' '.join(pieces)}"


@settings(max_examples=12 * GAMES, derandomize=True, deadline=None, database=None)
@given(st.text() | damaged_recipes() | st.lists(NOISE, max_size=8).map(as_a_condition))
def test_any_text_is_read_aloud_or_refused_with_its_place(source):
    try:
        mechanics = read(tidied(source))
        check_names(mechanics, map(read, RECIPES.values()), VOCABULARY)
    except Refused as refused:
        assert refused.refusal.reason.startswith("Mechanics") and len(refused.refusal.reason) < 500
    else:
        assert all(read_aloud(mechanics, VOCABULARY))


OBSTRUCTIONS = {
    "ends every turn": "{when: turn_started, end_turn: true}",
    "ends the turn of whoever moves": "{when: player_acted, end_turn: true}",
    "sends away whoever moves": "{when: player_acted, status: away}, {when: turn_ended, for: true, "
    "among: everyone, status: active}",
    "sends the mover away at one remove": "{when: player_acted, add: {farms: 1}}, "
    "{when: value_changed, value: farms, status: away}",
    "hands the turn on for ever": "{when: turn_started, status: away}, {when: turn_ended, status: active}",
    "takes everyone's votes": "{when: turn_started, for: true, set: {votes: 0}}",
    "hands votes back too late": "{when: turn_started, for: true, set: {votes: 0}}, "
    "{when: ballot_cast, add: {votes: 1}}",
    "gives a yes no weight": "{when: ballot_cast, if: player.ballot == 'yes', weight: {times: 0}}",
    "vetoes everything": "{when: vote_counted, if: true, outcome: reject}",
    "puts everyone out": "{when: turn_started, for: true, status: inactive}",
    "puts out whoever moves": "{when: player_acted, status: inactive}",
    "puts out each player in turn for ever": "{when: turn_started, status: inactive}, "
    "{when: turn_ended, status: active}",
    "skips everyone": "{when: turn_ended, for: true, skip_turn: true}, "
    "{when: round_ended, for: true, skip_turn: true}",
    "feeds itself": "{when: value_changed, value: points, add: {points: -1}}",
}


@pytest.mark.parametrize("triggers", OBSTRUCTIONS.values(), ids=OBSTRUCTIONS)
def test_a_rule_that_obstructs_play_can_still_be_repealed(triggers):
    table = Kitchen(*NAMES)
    table.do("Ana", c.Propose(Change("enact", text="A rule.", mechanics=f"triggers: [{triggers}]")))
    while table.game.turn.number == 1:
        move_on(table, None)
    repeal_by_consent(table, 217)
    assert table.game.playing


@pytest.mark.parametrize(
    ("step", "why"),
    [
        ("add: {points: 10 / player.farms}", "divided by zero"),
        ("add: {points: 999999999999999 * 999999999999999}", "too large"),
        ("add: {farms: 999999999999999 + 2}", "the largest number"),
        ("to: 'players[7]', add: {points: 1}", "no item at that position"),
        ("to: current, transfer: {points: player.farms - 1}", "below zero"),
        ("add: {points: 'sum([1, 2, 3, 4].map(n, 999999999999999 * 9000))'}", "too large"),
    ],
)
def test_a_failing_rule_loses_its_own_effects_and_the_judge_is_told_once(step, why):
    table = Kitchen()
    rule = table.adopt(f"triggers: {{when: points_rolled, do: [{{add: {{points: 50}}}}, {{{step}}}]}}")
    table.play_turn(2)
    assert (table.each("points"), table["bank"].points) == ([6, 2, 0], 4)
    (report,) = (line for line in table.log if line.startswith(f"Rule {rule} failed"))
    assert why in report


def test_a_failing_rule_does_not_hand_its_roll_on():
    table = Kitchen()
    rule = table.adopt(
        "triggers: {when: player_posted, roll: 1d6, add: {points: 1 / (roll.total - roll.total)}}"
    )
    before = table.game.ledger.rolls
    table.do("Cy", c.Posted())
    assert str(rule) in table.game.faults and table.game.ledger.rolls == before + 1


def test_rules_that_feed_each_other_are_both_undone_and_a_bystander_is_not():
    table = Kitchen()
    table.adopt("counters: {seen: 0}\ntriggers: {when: points_rolled, add: {seen: 1}}")
    ping = table.adopt("triggers: {when: value_changed, value: farms, add: {points: 1}}")
    pong = table.adopt("triggers: {when: value_changed, value: points, add: {farms: 1}}")
    assert (table.each("points"), table.each("farms"), table.each("seen")) == ([6, 6, 6], [0] * 3, [1] * 3)
    assert table.game.faults.keys() == {str(ping), str(pong)}


def test_nineteen_recipes_at_once_stay_in_budget_with_a_full_roster():
    table = Kitchen(*(f"Player {number:02}" for number in range(29)))
    table.do(table.admin, c.SetStandingDeclaration(True))
    table.amend(208, "settings: {rule_cap: none, win_points: 100000}")
    table.roll()
    for recipe in (10, 12, 14, 15, *range(17, 32)):
        table.enact(RECIPES[recipe])
        table.roll()
    table.outcome(yes=20, no=9)
    table.wait(weeks=2)
    assert not table.game.faults
    assert table.game.values["bank"] >= 1000 + 29 * 60
