import click

from bot.cli.storage import blocking
from bot.logs import start_logging
from bot.settings import Settings, SettingsError


@click.command("serve")
@click.option(
    "--port", type=click.IntRange(0, 65_535), help="Default: PICKAXE_PORT, or 3978. 0 picks a free one."
)
@click.option("--host", help="The address to listen on. Default: PICKAXE_HOST, or 127.0.0.1.")
@click.option("--store", metavar="STORE", help="sqlite:PATH or azure-table:NAME. Default: PICKAXE_STORE.")
@click.option("--local", is_flag=True, help="Turn authentication off, and talk to this machine only.")
def command(port: int | None, host: str | None, store: str | None, local: bool) -> None:
    """Run the bot."""
    try:
        settings = Settings.from_environment(local=local, port=port, host=host, store=store)
    except SettingsError as error:
        hint = "" if local else "\nTo try the bot with no account, run `pickaxe demo` or add --local."
        raise click.ClickException(f"The settings need mending.\n{error}{hint}") from None

    # Loading the SDK takes a second, which `pickaxe --help` should not have to wait for.
    from bot.server import new_loop, serve

    start_logging(settings.log_level)
    blocking(serve, new_loop)(settings)
