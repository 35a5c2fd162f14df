"""The geometry of the score chart, in percentages so that it fits any width."""

from collections.abc import Iterator, Mapping
from itertools import count
from typing import NamedTuple

Point = tuple[float, float]
Tick = tuple[int, float]

_MOST_TICKS = 6


class Chart(NamedTuple):
    lines: dict[str, list[Point]]
    turns: list[Tick]
    levels: list[Tick]


def chart(scores: Mapping[int, Mapping[str, int]]) -> Chart | None:
    """`scores` holds everyone's points by turn. One turn alone makes no line."""
    points = [score for standing in scores.values() for score in standing.values()]
    if len(scores) < 2 or not points:
        return None
    first, last = min(scores), max(scores)
    rise = _round_step(max(*points, 5) - min(*points, 0))
    low, high = min(*points, 0) // rise * rise, -(-max(*points, 5) // rise) * rise
    run = _round_step(last - first)

    def across(turn: int) -> float:
        return round(100 * (turn - first) / (last - first), 2)

    def down(score: int) -> float:
        return round(100 * (high - score) / (high - low), 2)

    lines: dict[str, list[Point]] = {}
    for turn, standing in sorted(scores.items()):
        for player, score in standing.items():
            lines.setdefault(player, []).append((across(turn), down(score)))
    turns = [(turn, across(turn)) for turn in range(-(-first // run) * run, last + 1, run)]
    return Chart(lines, turns, [(level, down(level)) for level in range(low, high + 1, rise)])


def polyline(points: list[Point]) -> str:
    return " ".join(f"{x},{y}" for x, y in points)


def brief(level: int) -> str:
    """A label that fits beside the axis."""
    for size, letter in ((10**12, "T"), (10**9, "G"), (10**6, "M"), (10**3, "k")):
        if abs(level) >= size:
            return f"{level / size:g}{letter}"
    return str(level)


def _round_step(span: int) -> int:
    steps: Iterator[int] = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if span <= step * _MOST_TICKS)
