"""What the commands that look after a store have in common."""

import asyncio
import os
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from typing import Any, Literal, TypeVar

import click

from bot.runtime import StorageFailure
from bot.runtime.codec import Codec
from bot.runtime.game_kind import Game
from bot.store import Store, StoreError, default_spec, keys, open_store
from bot.store.errors import Conflict, Damaged
from bot.store.log import StoredLog
from bot.store.records import Row
from bot.store.upkeep import copy_log
from engine.words import count

Result = TypeVar("Result")
Existing = Literal["refuse", "overwrite", "skip"]

store_option = click.option(
    "--store",
    metavar="STORE",
    envvar="PICKAXE_STORE",
    default=default_spec,
    help="The bot's store: sqlite:PATH or azure-table:NAME. Default: PICKAXE_STORE, or the bot's own file.",
)


def copy_options(command: Callable[..., None]) -> Callable[..., None]:
    return click.option("--channel", metavar="ID", help="Only this channel's games.")(
        click.option("--overwrite", is_flag=True, help="Replace games that are already there.")(
            click.option("--skip-existing", is_flag=True, help="Leave games that are already there.")(command)
        )
    )


def existing_choice(overwrite: bool, skip_existing: bool) -> Existing:
    if overwrite and skip_existing:
        raise click.UsageError("Give --overwrite or --skip-existing, not both.")
    return "overwrite" if overwrite else "skip" if skip_existing else "refuse"


def run(work: Coroutine[Any, Any, Result]) -> Result:
    try:
        return asyncio.run(work)
    except (StoreError, StorageFailure) as error:
        raise click.ClickException(str(error)) from None


@asynccontextmanager
async def opened(spec: str, *, create: bool = False) -> AsyncIterator[Store]:
    store = await open_store(spec, create=create)
    try:
        yield store
    finally:
        await store.close()


async def logs_of(store: Store, channel: str | None) -> list[StoredLog]:
    logs = await store.logs()
    if channel is None:
        return logs
    if logs := [log for log in logs if log.name == keys.log_name(keys.kind_of(log.name), channel)]:
        return logs
    raise click.ClickException(
        f"There is no game in channel {channel}. `pickaxe games list` shows the channels."
    )


async def label(log: StoredLog) -> str:
    try:
        tip = await log.tip()
    except Damaged:
        tip = None
    return (
        f"{tip.head.kind} in {tip.head.place.channel} ({count(tip.head.moves, 'move')})" if tip else log.name
    )


async def copy_games(
    source_spec: str, target_spec: str, channel: str | None, existing: Existing, *, replace_notes: bool
) -> None:
    if _resolved(source_spec) == _resolved(target_spec):
        raise click.UsageError("The two stores are the same one.")
    async with opened(source_spec) as source:
        if not (logs := await logs_of(source, channel)):
            raise click.ClickException(f"Nothing was copied: {source_spec} has no games.")
        async with opened(target_spec, create=True) as target:
            there = {log.name for log in await target.logs()}.intersection(log.name for log in logs)
            if there and existing == "refuse":
                lines = [f"  {await label(target.log(name))}" for name in sorted(there)]
                advice = "Add --overwrite to replace them, or --skip-existing to keep them."
                raise click.ClickException(
                    "\n".join([f"Nothing was copied. {target_spec} has:", *lines, advice])
                )
            wanted = [log for log in logs if existing != "skip" or log.name not in there]
            copied = sum([await _copy(log, target, log.name in there) for log in wanted])
            notes, unreadable = await source.sort_notes()
            for note in notes:
                if channel in (None, note.key):
                    write = target.put_note if replace_notes else target.add_note
                    await write(note.group, note.key, note.value)
    skipped = f", and skipped {len(there):,}" if there and existing == "skip" else ""
    click.echo(f"Copied {count(copied, 'game')} to {target_spec}{skipped}.")
    for key in unreadable:
        click.echo(f"Not copied: {key}, which is damaged.", err=True)
    if copied < len(wanted):
        raise click.ClickException(f"{count(len(wanted) - copied, 'game')} could not be copied.")
    if unreadable:
        raise click.ClickException(f"{count(len(unreadable), 'note')} could not be copied.")


def known_games() -> list[Game[Any, Any, Any]]:
    # Loading the rules takes a moment that `--help` should not have to wait for.
    from bot.handlers.andys import ANDYS
    from bot.handlers.nomic import NOMIC

    return [NOMIC, ANDYS]


def _resolved(spec: str) -> str:
    scheme, _, name = spec.partition(":")
    return os.path.realpath(os.path.expanduser(name)) if scheme == "sqlite" else spec.lower()


def _replayer(log: StoredLog) -> Callable[[Row], None]:
    """Replays each row given, so that a game which cannot be opened never replaces one that can."""
    game = next((game for game in known_games() if game.kind == keys.kind_of(log.name)), None)
    if not game:
        return lambda row: None
    codec, state = Codec(game), game.initial

    def replay(row: Row) -> None:
        nonlocal state
        state = codec.replay(state, row).after

    return replay


async def _copy(log: StoredLog, target: Store, overwrite: bool) -> bool:
    """One bad game does not keep the rest from being copied."""
    replaced = f", in place of {await label(target.log(log.name))}" if overwrite else ""
    try:
        await copy_log(log, target.log(log.name), overwrite=overwrite, check=_replayer(log))
    except (Damaged, Conflict) as error:
        click.echo(f"Not copied: {await label(log)}. {error}", err=True)
        return False
    click.echo(f"Copied {await label(target.log(log.name))}{replaced}")
    return True
