import click

from bot.cli.storage import label, logs_of, opened, run, store_option
from bot.store import keys
from bot.store.errors import Damaged
from bot.store.log import StoredLog
from bot.store.upkeep import delete_log

_TEAM_NOTES = "heard"  # keyed by the Team's id, which is also its General channel's

channel_option = click.option(
    "--channel", metavar="ID", required=True, help="As `pickaxe games list` shows it."
)


@click.group("games")
def command() -> None:
    """List and delete stored games, or give one a new Admin."""


@command.command("list")
@store_option
def list_games(store: str) -> None:
    """Show each channel's games."""
    run(_list(store))


@command.command("delete")
@store_option
@channel_option
@click.option("--kind", type=click.Choice(["nomic", "andys"]), help="Only this kind. Default: both.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def delete(store: str, channel: str, kind: str | None, yes: bool) -> None:
    """Erase a channel's games, finished ones too.

    The messages that the bot has posted stay in Teams.
    """
    run(_delete(store, channel, kind, yes))


async def _list(spec: str) -> None:
    async with opened(spec) as store:
        rows = sorted([await _row(log) for log in await store.logs()])
    if not rows:
        click.echo("There are no games.")
        return
    rows.insert(0, ("CHANNEL", "KIND", "MOVES", "LAST MOVE (UTC)", "NOTE"))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        click.echo("  ".join(map(str.ljust, row, widths)).rstrip())


async def _row(log: StoredLog) -> tuple[str, ...]:
    try:
        tip = await log.tip()
    except Damaged as error:
        return "?", keys.kind_of(log.name), "?", "?", str(error)
    if not tip:
        return "?", keys.kind_of(log.name), "0", "", "Just deleted."
    head = tip.head
    note = "On hold: the bot may not post here." if head.blocked else ""
    return (
        head.place.channel,
        head.kind,
        str(head.moves),
        f"{head.at:%Y-%m-%d %H:%M}" if head.at else "",
        note,
    )


async def _delete(spec: str, channel: str, kind: str | None, yes: bool) -> None:
    async with opened(spec) as store:
        try:
            here = await logs_of(store, channel)
        except click.ClickException:
            for each in ("nomic", "andys"):  # finishes a deletion that was cut short
                await store.log_of(each, channel).sweep()
            raise
        doomed = {log: await label(log) for log in here if kind in (None, keys.kind_of(log.name))}
        if not doomed:
            raise click.ClickException(f"There is no {kind} game in channel {channel}.")
        if not yes:
            click.confirm(f"Erase {' and '.join(doomed.values())} for good?", abort=True)
        for log, name in doomed.items():
            await delete_log(log)
            click.echo(f"Deleted {name}.")
        if len(doomed) == len(here):
            for note in await store.all_notes():
                if note.key == channel and note.group != _TEAM_NOTES:
                    await store.drop_note(note.group, note.key)
