"""The scores over a game, thinned so that a chart of them has a fixed size."""

from msgspec import Struct

from engine.nomic.replay.history import History

MOST_LINES = 8
MOST_TURNS = 24


class ScoreLine(Struct, frozen=True):
    name: str
    points: dict[int, int]  # by turn


class ScoresView(Struct, frozen=True):
    lines: tuple[ScoreLine, ...]  # the leaders', best first
    players: int


def scores_view(history: History) -> ScoresView | None:
    """None until there are two turns to draw a line between."""
    turns = sorted(history.scores)
    if len(turns) < 2:
        return None
    kept = sorted({turns[n * (len(turns) - 1) // (MOST_TURNS - 1)] for n in range(MOST_TURNS)})
    game, scores = history.game, history.scores
    last = scores[turns[-1]]
    players = sorted((key for key in last if last[key] or game.is_playing(key)), key=lambda key: -last[key])
    lines = (
        ScoreLine(game.name(key), {turn: scores[turn][key] for turn in kept if key in scores[turn]})
        for key in players[:MOST_LINES]
    )
    return ScoresView(tuple(lines), len(players)) if players else None
