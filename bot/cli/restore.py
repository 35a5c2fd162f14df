import click

from bot.cli.storage import copy_games, copy_options, existing_choice, run, store_option


@click.command("restore")
@click.option(
    "--from", "source", metavar="STORE", required=True, help="The backup, such as sqlite:backup.db."
)
@store_option
@copy_options
def command(source: str, store: str, channel: str | None, overwrite: bool, skip_existing: bool) -> None:
    """Copy every game from a backup into the bot's store.

    The bot may keep running. Each game gets a new dice secret, and its log says so at the next roll.
    """
    # The store's own notes stand, or a link that was revoked since the backup would open again.
    run(copy_games(source, store, channel, existing_choice(overwrite, skip_existing), replace_notes=False))
