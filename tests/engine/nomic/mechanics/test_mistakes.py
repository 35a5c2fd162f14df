"""A mistake is refused when it is proposed, with its place, its cause and the nearest name."""

import pytest

from engine.nomic.model import commands as c
from tests.support.manual import Kitchen

STEP = "labels: {place: [Town, Forest]}\ntriggers:\n  - when: turn_started\n    %s"
TEST = STEP % "if: %s\n    add: {points: 1}"


@pytest.fixture(scope="module")
def table():
    return Kitchen()


@pytest.mark.parametrize(
    ("source", "place", "cause"),
    [
        ("setings: {win_points: 5}", "line 1 (setings)", "Did you mean “settings”?"),
        ("settings:\n  win_pints: 5", "line 2 (win_pints)", "Did you mean “win_points”?"),
        ("settings: {win_points: many}", "line 1 (win_points)", "“many” is not a whole number"),
        ("settings: {threshold: most}", "line 1 (threshold)", "write a share like"),
        ("settings: {turn_deadline: 5 seconds}", "line 1 (turn_deadline)", "write a length of time"),
        ("win_points: 5", "line 1 (win_points)", "goes inside “settings”"),
        ("when: turn_started\nadd: {points: 1}", "line 1 (when)", "goes inside “triggers”"),
        ("Everyone gets 5 points", "line 1", "“templates” writes them for you"),
        ("triggers: - when: turn_started add: {points: 1}", "line 1, column 11", "On one line, { } and [ ]"),
        ("settings: {a: [}", "line 1, column 16", "not valid YAML"),
        ("counters:\n  a: &x 1\n  b: *x", "line 2", "anchors and aliases"),
        ("counters:\n  points: 5", "line 2 (points)", "taken by the game itself"),
        ("labels:\n  farms: [a, b]", "line 2 (farms)", "both a counter and a label"),
        ("triggers:\n  - when: turn_start", "line 2 (when)", "Did you mean “turn_started”?"),
        ("triggers:\n  - when: weekly\n    add: {points: 1}", "line 2 (triggers)", "“weekly” needs “on”"),
        ("triggers:\n  - when: round_ended\n    add: {points: 1}", "line 2 (triggers)", "Add “for: true”"),
        (
            "actions:\n  go:\n    roll: 2d6\n    do:\n      add:\n        points: dice[2]",
            "line 6",
            "has 2 items",
        ),
        (
            "actions:\n  go:\n    choice: [Town, Sea]\n    do: {set: {place: choice}}\nlabels: {place: Town}",
            "line 4",
            "“Sea”",
        ),
        ("settings: {vote_time: 1 day}", "line 1", "Did you mean “max_vote_time” or “min_vote_time”?"),
        (STEP % "add: {notes: 1}", "line 4 (notes)", "Did you mean “votes”? Or declare it"),
        (STEP % "ad: {points: 1}", "line 4 (ad)", "Did you mean “add”?"),
        (STEP % "add: {frams: 1}", "line 4 (frams)", "Did you mean “farms”?"),
        (STEP % "add: {points: farms}", "line 4 (points)", "Did you mean “player.farms”?"),
        (STEP % "add: {points: 1d6}", "line 4 (points)", "Dice go in a “roll”"),
        (STEP % "add: {points: 1.5}", "line 4 (points)", "Numbers are whole"),
        (STEP % "add: {player.points: 1}", "line 4 (player.points)", "write just “points”"),
        (STEP % "subtract: {points: 1}", "line 4 (subtract)", "Add a negative number"),
        (STEP % "add: {points: round(player.points)}", "line 4 (points)", "takes a division"),
        (STEP % "add: {points: ceil(5 / 0)}", "line 4 (points)", "divided by zero"),
        (STEP % "add: {place: 1}", "line 4 (place)", "is a label"),
        (STEP % "set: {place: forrest}", "line 3", "Did you mean “Forest”?"),
        (STEP % "add: {points: 5 / 0}", "line 4 (points)", "divided by zero"),
        (STEP % "if: !!bool true\n    add: {points: 1}", "line 4", "tags are not allowed"),
        (TEST % "player.points = 5", "line 4 (if)", "Compare with =="),
        (TEST % "player.points > 1 and true", "line 4 (if)", "write &&"),
        (TEST % "player.points", "line 4 (if)", "is a number, and it must be true or false"),
        (TEST % "player.ballot == 'yse'", "line 4 (if)", "Did you mean “yes”?"),
        (TEST % "player.place == Forest", "line 4 (if)", "text needs quotes, like 'Forest'"),
        (TEST % "player.place == 'forest'", "line 4 (if)", "Did you mean “Forest”?"),
        (TEST % "player.name > 3", "line 4 (if)", "is given text and a number"),
        (TEST % "players.all(p, p.frams > 1)", "line 4 (if)", "Did you mean “p.farms”?"),
        (TEST % "players.all(p, p.name == 1)", "line 4 (if)", "two values of one kind"),
        (TEST % "sum(players.farms) > 1", "line 4 (if)", "players.map(p, p.farms)"),
        (TEST % "total(dice) > 1", "line 4 (if)", "no function “total”"),
        (TEST % "dice[0] > 1", "line 4 (if)", "needs a “roll” before it"),
        (TEST % "player.name + 'x' == 'y'", "line 4 (if)", "“+” takes a number and a number"),
        (TEST % "(player.points > 1", "line 4 (if)", "a “)” is missing"),
        (TEST % ("size([1]" + ".map(x,x+x)" * 24 + ") > 0"), "line 4 (if)", "more than 14 deep"),
    ],
)
def test_a_mistake_is_placed_and_explained(table, source, place, cause):
    refusal = table.refusal_of(source)
    assert refusal.startswith(f"Mechanics, {place}") and cause in refusal, refusal


def test_code_fences_and_curly_quotes_from_a_chat_are_no_mistake():
    table = Kitchen()
    table.adopt("```yaml\r\n" + TEST.replace("  ", "\xa0\xa0") % "player.place == ‘Town’" + "\r\n```")
    assert table["Ben"].points == 1


@pytest.mark.parametrize(
    ("source", "hint"),
    [
        ("triggers: [{when: proposal_adopted, add: {points: 1}}]", "with “if: proposal.adopted”"),
        (STEP % "add: {gems: 5}", "counters: {gems: 0}"),
        (STEP % "roll: 1d6\n    do: {if: roll.total => 4, add: {points: 1}}", "Write >="),
        (STEP % "roll: 1d6\n    do: {if: roll >= 4, add: {points: 1}}", "roll.total"),
        ("actions: {go: {cost: 5, do: {add: {points: 1}}}}", "like cost: {points: 5}"),
        (STEP % "add: 5", "like add: {points: 5}"),
        ("counters: gold", "like counters: {gold: 0}"),
        (STEP % "then: {add: {points: 1}}", "under “do”"),
        (STEP % "subtract: {points: 1}", "add: {points: -5}"),
        (STEP % "for: all\n    add: {points: 1}", "“for: true”"),
        (TEST % "player.name == Ana", "quotes, like 'Ana'"),
        (STEP % "repeal: 215", "only itself"),
        (STEP % "add: {coins: 5}", "counters: {coins: 0}"),
        (STEP % "add: {score: 5}", "score is “points”"),
        (STEP % "lose_turn: true", "“skip_turn: true”"),
        (TEST % "player.score > 5", "“player.points”"),
        (TEST % "proposal.rejected", "“!proposal.adopted”"),
        ("triggers: {when: proposal_closed, add: {points: 1}}", "“when: proposal_resolved”"),
        ("triggers: {when: player_won, add: {points: 1}}", "It can be action_taken, "),
        ("triggers: {when: turn_skipped, add: {points: 1}}", "It can be action_taken, "),
        ("settings: {min_points: 5}", "no setting “min_points”."),
    ],
)
def test_a_common_mistake_gets_the_right_hint_and_no_guess(table, source, hint):
    refusal = table.refusal_of(source)
    assert hint in refusal and "Did you mean" not in refusal


@pytest.mark.parametrize(
    "source",
    [
        STEP % "announce: {player.name} is up",
        "triggers: [{when: turn_started, announce: {player.name} is up}]",
    ],
)
def test_an_announcement_may_open_with_a_blank(source):
    table = Kitchen()
    table.adopt(source)
    assert table.logged("Ben is up")


@pytest.mark.parametrize(
    ("rest", "place"),
    [
        ("triggers: [{when: turn_started, add: {glod: 1}}]", "line 1 (glod):"),
        ("settings: {win_points: 5}, triggers: [{when: noon}]", "line 1 (when):"),
        ("settings: {a: [}", "line 1:"),
    ],
)
def test_a_mistake_in_what_was_typed_on_one_line_is_on_line_one(table, rest, place):
    source = f"counters: {{gold: 0}}, {rest}"
    assert table.refusal_of(source).startswith(f"Mechanics, {place}")
    assert table.refused(table.admin, c.Attach("101", source)).startswith(f"Mechanics, {place}")
