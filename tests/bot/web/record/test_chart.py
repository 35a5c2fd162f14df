import pytest

from bot.web.record.chart import brief, chart


def test_lines_run_between_round_levels_and_a_newcomers_starts_late():
    drawn = chart({0: {"ana": 0}, 1: {"ana": -8}, 2: {"ana": 20, "dee": 0}, 4: {"ana": 38, "dee": 15}})
    assert drawn.levels == [(-10, 100), (0, 80), (10, 60), (20, 40), (30, 20), (40, 0)]
    assert drawn.turns == [(0, 0), (1, 25), (2, 50), (3, 75), (4, 100)]
    assert drawn.lines == {"ana": [(0, 80), (25, 96), (50, 40), (100, 4)], "dee": [(50, 80), (100, 50)]}


@pytest.mark.parametrize("score", [0, -1, 10**15, -(10**15)])
def test_any_score_stays_on_the_chart_with_few_short_labels(score):
    drawn = chart({41: {"ana": 0}, 977: {"ana": score}})
    assert all(0 <= part <= 100 for point in drawn.lines["ana"] for part in point)
    assert 2 <= len(drawn.levels) <= 8
    assert max(len(brief(level)) for level, _ in drawn.levels) <= 6


def test_one_turn_makes_no_chart():
    assert chart({0: {"ana": 0}}) is None
