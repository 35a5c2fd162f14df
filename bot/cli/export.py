"""`pickaxe export`: a channel's record, straight from the store."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from shutil import copyfileobj, copymode
from tempfile import TemporaryFile
from typing import IO
from uuid import uuid4

import click

from bot.cli.storage import blocking, known_games, store_option
from bot.runtime import Runner, utc_now
from bot.store import opened
from bot.web.record.exports import FORMS, open_channel, pieces
from bot.web.record.tables import TABLES
from engine.export import TITLES


@click.command("export")
@store_option
@click.option(
    "--channel", required=True, metavar="ID", help="The channel's id. `pickaxe games list` shows it."
)
@click.option(
    "--format", "form", type=click.Choice([*FORMS], case_sensitive=False), default="json", show_default=True
)
@click.option("--table", type=click.Choice(TABLES, case_sensitive=False), help="With csv: only this table.")
@click.option(
    "--nomic", type=click.IntRange(1), metavar="N", help="An earlier game of Nomic, counted from 1."
)
@click.option("--andys", type=click.IntRange(1), metavar="N", help="An earlier table of Andy's Dice.")
@click.option(
    "--out",
    type=click.Path(dir_okay=False, allow_dash=True),
    default="-",
    help="A file, in place of standard output.",
)
@blocking
async def command(
    spec: str, channel: str, form: str, table: str | None, out: str, **numbers: int | None
) -> None:
    """Write a channel's record: its latest game of Nomic and of Andy's Dice."""
    if table and form != "csv":
        raise click.UsageError("--table needs --format csv.")
    chosen = {kind: number for kind, number in numbers.items() if number}
    async with opened(spec) as store:
        runner = Runner(store, known_games(), clock=utc_now)
        export = (await open_channel(runner, channel, **chosen)).export
        for kind, number in chosen.items():
            if kind not in export.games():
                raise click.ClickException(f"That channel has no game {number} of {TITLES[kind]}.")
        if not export.games():
            why = f"The channel {channel} has no game. `pickaxe games list` has those that do."
            raise click.ClickException(why)
        with _whole_or_nothing(out) as draft:
            async for chunk in runner.right_of_way.streamed(pieces(export, form, table or "")):
                draft.write(chunk)


@contextmanager
def _whole_or_nothing(out: str) -> Iterator[IO[bytes]]:
    """A failure leaves no half of a record, as it would with click's atomic files."""
    if out == "-":
        with TemporaryFile() as draft:
            yield draft
            draft.seek(0)
            copyfileobj(draft, click.open_file(out, "wb"))
        return
    path = Path(out).resolve()
    beside = path.with_name(f".{uuid4().hex}.part")
    try:
        with beside.open("xb") as file:
            if path.exists():
                copymode(path, beside)
            yield file
        beside.replace(path)
    except (FileNotFoundError, NotADirectoryError, PermissionError) as error:
        raise click.FileError(out, error.strerror) from None
    finally:
        with suppress(OSError):
            beside.unlink()
