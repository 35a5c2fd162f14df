"""Where the places of a map with no grid are drawn."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from engine.nomic.views.world_export import Map

_NARROWEST, _WIDEST, _DOWN = 60, 112, 78  # pixels for each place
_FOR_A_LETTER = 8
_MOST_ABREAST = 3  # on a phone, without scrolling


class Layout(NamedTuple):
    width: int
    height: int
    spots: list[tuple[int, int]]  # of each place
    curves: list[str]  # of each path, as SVG path data


def layout(drawn: Map) -> Layout:
    """In rows, by how many paths lie between a place and the first. Parts that no path joins follow on."""
    rows = _rows(len(drawn.places), drawn.paths)
    longest = max((len(place.name) for place in drawn.places), default=0)
    apart = max(_NARROWEST, min(_FOR_A_LETTER * (longest + 1), _WIDEST))
    width = apart * max(map(len, rows), default=1)
    at = {
        place: ((width - apart * (len(row) - 1)) // 2 + apart * across, _DOWN * down + _DOWN // 3)
        for down, row in enumerate(rows)
        for across, place in enumerate(row)
    }
    curves = [_curve(at[one], at[other], apart) for one, other in drawn.paths]
    return Layout(width, _DOWN * len(rows), [at[place] for place in range(len(at))], curves)


def _rows(places: int, paths: Sequence[Sequence[int]]) -> list[list[int]]:
    beside: list[list[int]] = [[] for _ in range(places)]
    for one, other in paths:
        beside[one].append(other)
        beside[other].append(one)
    rows, seen = [], set[int]()
    longest = max(_MOST_ABREAST, 2 * math.isqrt(places))
    for first in range(places):
        level = [] if first in seen else [first]
        while level:
            seen.update(level)
            rows += [level[start : start + longest] for start in range(0, len(level), longest)]
            level = [*dict.fromkeys(other for place in level for other in beside[place] if other not in seen)]
    return rows


def _curve(start: tuple[int, int], end: tuple[int, int], apart: int) -> str:
    """A path bows if a straight one could run through a third place."""
    (x1, y1), (x2, y2) = sorted((start, end))
    x, y = (x1 + x2) // 2, (y1 + y2) // 2
    if y1 == y2 and x2 - x1 > apart:
        y -= _DOWN * 2 // 3
    elif abs(y2 - y1) > _DOWN:
        x += apart * 2 // 3
    return f"M{x1} {y1}Q{x} {y} {x2} {y2}"
