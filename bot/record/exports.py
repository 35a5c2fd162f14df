"""A channel's record, and its four forms."""

from collections.abc import Mapping
from typing import Any

import msgspec

from bot.andys.export import export as export_andys
from bot.record.html import Site, to_html
from bot.record.markdown import to_markdown
from bot.record.model import Record
from bot.record.tables import to_csv
from bot.runtime import Runner

try:
    from bot.nomic.export import export as export_nomic
except ImportError:

    async def export_nomic(runner, channel, number=None):
        return None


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


def record_of(export: Mapping[str, Any]) -> Record:
    return msgspec.convert(export, Record)


def written(export: Mapping[str, Any], form: str, *, table: str = "", site: Site | None = None) -> bytes:
    if form == "json":
        return msgspec.json.format(msgspec.json.encode(export), indent=1) + b"\n"
    record = record_of(export)
    if form == "html":
        return to_html(record, export, site).encode()
    return (to_csv(record, table) if form == "csv" else to_markdown(record)).encode()
