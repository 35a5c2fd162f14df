import click

from bot.cli.storage import copy_games, copy_options, existing_choice, run, store_option


@click.command("backup")
@store_option
@click.option("--to", "target", metavar="STORE", required=True, help="The backup, such as sqlite:backup.db.")
@copy_options
def command(store: str, target: str, channel: str | None, overwrite: bool, skip_existing: bool) -> None:
    """Copy every game to another store.

    The bot may keep running. The backup holds none of its dice secrets.
    """
    run(
        copy_games(store, target, channel, existing_choice(overwrite, skip_existing), replace_notes=overwrite)
    )
