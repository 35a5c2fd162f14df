"""A channel's record, and its four forms."""

from collections.abc import Mapping
from typing import Any

import msgspec

from bot.handlers.andys import ANDYS
from bot.handlers.andys.export import export as export_andys
from bot.handlers.nomic import NOMIC
from bot.handlers.nomic.export import export as export_nomic
from bot.runtime import Runner
from bot.web.record.html import Site, to_html
from bot.web.record.markdown import to_markdown
from bot.web.record.model import Record
from bot.web.record.tables import to_csv

FORMAT = 1
EXPORTERS = {"nomic": export_nomic, "andys": export_andys}
# Each form's file extension and media type.
FORMS = {
    "json": ("json", "application/json"),
    "markdown": ("md", "text/markdown"),
    "html": ("html", "text/html"),
    "csv": ("csv", "text/csv"),
}


async def export_json(
    runner: Runner, channel: str, chosen: Mapping[str, int] | None = None
) -> dict[str, Any]:
    """The latest game of each kind, unless `chosen` gives the number of another."""
    games = {
        kind: await export(runner, channel, (chosen or {}).get(kind)) for kind, export in EXPORTERS.items()
    }
    return {"format": FORMAT, **games}


async def games_in(runner: Runner, channel: str) -> dict[str, int]:
    """How many games of each kind a channel has had, without reading their history."""
    nomic, table = await runner.state(NOMIC, channel), (await runner.state(ANDYS, channel)).table
    counts = {"nomic": nomic.number, "andys": table.number if table else 0}
    return {kind: number for kind, number in counts.items() if number}


def record_of(export: Mapping[str, Any]) -> Record:
    return msgspec.convert(export, Record)


def written(export: Mapping[str, Any], form: str, *, table: str = "", site: Site | None = None) -> bytes:
    if form == "json":
        return msgspec.json.format(msgspec.json.encode(export), indent=1) + b"\n"
    record = record_of(export)
    if form == "html":
        return to_html(record, export, site).encode()
    return (to_csv(record, table) if form == "csv" else to_markdown(record)).encode()
