"""A channel's record, and its four forms."""

import msgspec

from bot.handlers.andys import ANDYS
from bot.handlers.nomic import NOMIC
from bot.runtime import Runner
from bot.web.record.html import Site, to_html
from bot.web.record.markdown import to_markdown
from bot.web.record.tables import to_csv
from engine.andys.export import Andys, History
from engine.export import FORMAT, Export
from engine.nomic.replay.history import Record
from engine.nomic.views.export import Nomic, export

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
    """The latest game of each kind, unless `chosen` gives the number of another."""
    nomic = await export_nomic(runner, channel, chosen.get("nomic"))
    return Export(FORMAT, nomic, await export_andys(runner, channel, chosen.get("andys")))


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
