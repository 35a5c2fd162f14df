"""A channel's record, and its four forms."""

from collections.abc import Iterator
from operator import getitem
from typing import NamedTuple

from msgspec.structs import replace

from bot.handlers.andys import ANDYS
from bot.handlers.nomic import NOMIC
from bot.runtime import Runner
from bot.web.record.as_json import to_json
from bot.web.record.html import to_html
from bot.web.record.markdown import to_markdown
from bot.web.record.tables import to_csv
from engine.andys import export as andys
from engine.dice import ledger
from engine.export import FORMAT, Export
from engine.nomic.replay.history import History
from engine.nomic.views.export import Nomic, export
from engine.seal import SEAL_VERSION, Ending

# Each form's file extension and media type.
FORMS = {
    "json": ("json", "application/json"),
    "markdown": ("md", "text/markdown"),
    "html": ("html", "text/html"),
    "csv": ("csv", "text/csv"),
}


class Opened(NamedTuple):
    """A channel's record, whose long lists are still in the store. Read them in `RightOfWay.aside`."""

    export: Export
    history: History | None  # of its Nomic
    games: dict[str, int]  # how many the channel has had, of each kind that is in the export


async def export_nomic(runner: Runner, channel: str) -> Nomic | None:
    """The latest game, with its proposals at hand."""
    book = await runner.history(NOMIC, channel)
    if not book:
        return None
    game = await runner.right_of_way.aside(export, book.history)
    return replace(game, proposals=await runner.right_of_way.aside(list, game.proposals))


async def has_roll(runner: Runner, channel: str, kind: str, number: int, receipt: str) -> bool:
    """Whether that game of the channel has a roll with this receipt."""
    if kind == "andys":
        table = (await runner.fold(ANDYS, channel, andys.History)).export(number)
        return bool(table and any(roll.receipt == receipt for roll in table.rolls))
    book, n = await runner.history(NOMIC, channel, number), receipt.partition("-")[0][:12]
    if not book or not n.isdecimal() or not 0 < int(n) <= len(book.history.rolls):
        return False
    return ledger.receipt(await runner.right_of_way.aside(getitem, book.history.rolls, int(n) - 1)) == receipt


async def open_channel(runner: Runner, channel: str, **chosen: int | None) -> Opened:
    """The latest game of each kind, unless `chosen` gives the number of another, with its sealed moves."""
    nomic, games = None, {}
    if book := await runner.history(NOMIC, channel, chosen.get("nomic"), patient=True):
        ending = Ending(SEAL_VERSION, book.seal.count, book.seal.digest)
        nomic = replace(await runner.right_of_way.aside(export, book.history), seal=ending, moves=book.moves)
        games["nomic"] = book.games
    tables = await runner.fold(ANDYS, channel, andys.History)
    # It is drawn and its moves are counted with no pause, so that a move made meanwhile is in neither.
    if table := tables.export(chosen.get("andys")):
        count = tables.moves(table.number)
        moves = (await runner.transcript(ANDYS, channel)).moves(table.number, count)
        table = replace(table, seal=Ending(SEAL_VERSION, count, moves[-1].seal), moves=moves)
        games["andys"] = tables.count
    return Opened(Export(FORMAT, nomic, table), book.history if book else None, games)


async def games_in(runner: Runner, channel: str) -> dict[str, int]:
    """How many games of each kind a channel has had, without reading their history."""
    nomic, table = await runner.state(NOMIC, channel), (await runner.state(ANDYS, channel)).table
    counts = {"nomic": nomic.number, "andys": table.number if table else 0}
    return {kind: number for kind, number in counts.items() if number}


def pieces(record: Export, form: str, table: str = "") -> Iterator[str | bytes]:
    """The file, a little at a time."""
    if form == "csv":
        return to_csv(record, table)
    return to_json(record) if form == "json" else to_html(record) if form == "html" else to_markdown(record)
