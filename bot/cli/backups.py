"""`pickaxe backup` and `pickaxe restore`: the same copying, in two directions."""

import os
from collections.abc import Callable

import click

from bot.cli.storage import blocking, known_games, label, logs_of, store_option
from bot.runtime.codec import Codec
from bot.store import Store, keys, opened
from bot.store.copy_and_delete import copy_log
from bot.store.errors import Conflict, Damaged
from bot.store.log import StoredLog
from bot.store.records import Row
from engine.words import count

_BACKUP = "The backup, such as sqlite:backup.db."


def _copy_options(command: Callable[..., None]) -> Callable[..., None]:
    return click.option("--channel", metavar="ID", help="Only this channel's games.")(
        click.option("--overwrite", is_flag=True, help="Replace games that are already there.")(
            click.option("--skip-existing", is_flag=True, help="Leave games that are already there.")(command)
        )
    )


@click.command()
@store_option
@click.option("--to", "target", metavar="STORE", required=True, help=_BACKUP)
@_copy_options
@blocking
async def backup(spec: str, target: str, channel: str | None, overwrite: bool, skip_existing: bool) -> None:
    """Copy every game to another store.

    The bot may keep running. The backup holds none of its dice secrets.
    """
    await copy_games(spec, target, channel, overwrite, skip_existing, replace_notes=overwrite)


@click.command()
@click.option("--from", "source", metavar="STORE", required=True, help=_BACKUP)
@store_option
@_copy_options
@blocking
async def restore(source: str, spec: str, channel: str | None, overwrite: bool, skip_existing: bool) -> None:
    """Copy every game from a backup into the bot's store.

    The bot may keep running. Each game gets a new dice secret, and its log says so at the next roll.
    """
    # The store's own notes stand, or a link that was revoked since the backup would open again.
    await copy_games(source, spec, channel, overwrite, skip_existing, replace_notes=False)


async def copy_games(
    from_spec: str, to_spec: str, channel: str | None, overwrite: bool, skip: bool, *, replace_notes: bool
) -> None:
    if overwrite and skip:
        raise click.UsageError("Give --overwrite or --skip-existing, not both.")
    if _resolved(from_spec) == _resolved(to_spec):
        raise click.UsageError("The two stores are the same one.")
    async with opened(from_spec) as source:
        if not (logs := await logs_of(source, channel)):
            raise click.ClickException(f"Nothing was copied: {from_spec} has no games.")
        async with opened(to_spec, create=True) as target:
            there = {log.name for log in await target.logs()}.intersection(log.name for log in logs)
            if there and not (overwrite or skip):
                lines = [f"  {await label(target.log(name))}" for name in sorted(there)]
                advice = "Add --overwrite to replace them, or --skip-existing to keep them."
                raise click.ClickException("\n".join([f"Nothing was copied. {to_spec} has:", *lines, advice]))
            wanted = [log for log in logs if not skip or log.name not in there]
            copied = sum([await _copy(log, target, log.name in there) for log in wanted])
            notes, unreadable = await source.sort_notes()
            for note in notes:
                if channel in (None, note.key):
                    write = target.put_note if replace_notes else target.add_note
                    await write(note.group, note.key, note.value)
    skipped = f", and skipped {len(there):,}" if there and skip else ""
    click.echo(f"Copied {count(copied, 'game')} to {to_spec}{skipped}.")
    for key in unreadable:
        click.echo(f"Not copied: {key}, which is damaged.", err=True)
    if copied < len(wanted):
        raise click.ClickException(f"{count(len(wanted) - copied, 'game')} could not be copied.")
    if unreadable:
        raise click.ClickException(f"{count(len(unreadable), 'note')} could not be copied.")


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
