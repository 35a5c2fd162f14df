"""A channel's record, and its four forms."""

from collections.abc import Awaitable
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from bot.handlers.andys import ANDYS
from bot.handlers.nomic import NOMIC
from bot.runtime import Runner
from bot.runtime.transcript import Transcript
from bot.web.record.html import Site, to_html
from bot.web.record.markdown import to_markdown
from bot.web.record.tables import to_csv
from engine.andys.export import Andys, History
from engine.export import FORMAT, Export
from engine.nomic.replay.history import Record
from engine.nomic.views.export import Nomic, export
from engine.seal import SEAL_VERSION, Ending

Exported = TypeVar("Exported", Nomic, Andys)

# Each form's file extension and media type.
FORMS = {
    "json": ("json", "application/json"),
    "markdown": ("md", "text/markdown"),
    "html": ("html", "text/html"),
    "csv": ("csv", "text/csv"),
}


async def export_nomic(runner: Runner, channel: str, number: int | None = None) -> Nomic | None:
    history = (await runner.fold(NOMIC, channel, Record)).game(number)
    return export(history) if history else None


async def export_andys(runner: Runner, channel: str, number: int | None = None) -> Andys | None:
    return (await runner.fold(ANDYS, channel, History)).export(number)


async def export_channel(runner: Runner, channel: str, **chosen: int | None) -> Export:
    """The latest game of each kind, unless `chosen` gives the number of another, with its sealed moves."""
    nomic = andys = None
    # Each game is drawn and its moves counted with no pause, so that a move made meanwhile is in neither.
    if history := (await runner.fold(NOMIC, channel, Record)).game(chosen.get("nomic")):
        nomic = await _sealed(export(history), history.moves, runner.transcript(NOMIC, channel))
    tables = await runner.fold(ANDYS, channel, History)
    if table := tables.export(chosen.get("andys")):
        andys = await _sealed(table, tables.moves(table.number), runner.transcript(ANDYS, channel))
    return Export(FORMAT, nomic, andys)


async def _sealed(game: Exported, count: int, transcript: Awaitable[Transcript]) -> Exported:
    moves = (await transcript).moves(game.number, count)
    return replace(game, seal=Ending(SEAL_VERSION, count, moves[-1].seal), moves=moves)


async def games_in(runner: Runner, channel: str) -> dict[str, int]:
    """How many games of each kind a channel has had, without reading their history."""
    nomic, table = await runner.state(NOMIC, channel), (await runner.state(ANDYS, channel)).table
    counts = {"nomic": nomic.number, "andys": table.number if table else 0}
    return {kind: number for kind, number in counts.items() if number}


def written(record: Export, form: str, *, table: str = "", site: Site | None = None) -> bytes:
    if form == "json":
        return msgspec.json.format(msgspec.json.encode(record), indent=1) + b"\n"
    if form == "html":
        return to_html(record, site).encode()
    return (to_csv(record, table) if form == "csv" else to_markdown(record)).encode()
