"""The chart of the scores, and bars of text for a client that cannot draw it."""

from cards import elements as ui
from cards.elements import Card, Element
from engine.nomic.views.scores import ScoreLine, ScoresView
from engine.words import clipped

_BARS = "▁▂▃▄▅▆▇█"
_MOST_BARS = 12  # what fits beside a name on a phone


def with_chart(card: Card, view: ScoresView | None) -> Card:
    """The same card with the chart above its closing buttons, if there is room."""
    if view is None:
        return card
    body = card["body"]
    at = len(body)
    while at and body[at - 1]["type"] == "ActionSet":
        at -= 1
    charted = card | {"body": [*body[:at], _chart(view), *body[at:]]}
    return charted if ui.size(charted) <= ui.SIZE_LIMIT - 2_000 else card


def _chart(view: ScoresView) -> Element:
    some = len(view.lines) < view.players
    title = f"Points by turn, for the top {len(view.lines)}" if some else "Points by turn"
    series: dict[str, ScoreLine] = {}
    for line in view.lines:
        legend = clipped(line.name, 24)
        while legend in series:  # a chart tells its lines apart by their legends
            legend += "'"
        series[legend] = line
    data = [
        {"legend": legend, "values": [{"x": turn, "y": points} for turn, points in line.points.items()]}
        for legend, line in series.items()
    ]
    return {
        "type": "Chart.Line",
        "title": title,
        "xAxisTitle": "Turn",
        "yAxisTitle": "Points",
        "data": data,
        "spacing": "Medium",
        "fallback": ui.box(ui.aside(title), *_bars(series)),
    }


def _bars(series: dict[str, ScoreLine]) -> list[Element]:
    every = [points for line in series.values() for points in line.points.values()]
    low, span = min(every), max(every) - min(every) or 1
    turns = sorted({turn for line in series.values() for turn in line.points})
    shown = sorted({turns[n * (len(turns) - 1) // (_MOST_BARS - 1)] for n in range(_MOST_BARS)})

    def bars(line: ScoreLine) -> str:
        heights = ((line.points.get(turn, low) - low) * (len(_BARS) - 1) // span for turn in shown)
        return "".join(_BARS[height] for height in heights)

    return [
        ui.rich(ui.runs(bars(line), color="Accent"), ui.runs(f" {legend}"), spacing="Small")
        for legend, line in series.items()
    ]
