import asyncio
import signal
import threading
import webbrowser
from contextlib import suppress

import click

from bot.logs import start_logging
from engine.nomic.model.starting import CLASSIC, NAMES

_USUAL_PORT = 3978
_ANY_PORT = 0


@click.command("demo")
@click.option(
    "--port",
    type=click.IntRange(0, 65_535),
    help=f"Default: {_USUAL_PORT}, or any free port if that is taken.",
)
@click.option("--no-browser", is_flag=True, help="Print the address without opening it.")
@click.option(
    "--ruleset",
    type=click.Choice(NAMES),
    default=CLASSIC,
    show_default=True,
    help="The rules that its Nomic starts from.",
)
def command(port: int | None, no_browser: bool, ruleset: str) -> None:
    """Try the bot in a local channel, with no account and no network."""
    start_logging("WARNING")
    with suppress(KeyboardInterrupt):
        asyncio.run(_run((_USUAL_PORT, _ANY_PORT) if port is None else (port,), not no_browser, ruleset))


async def _run(ports: tuple[int, ...], open_browser: bool, ruleset: str) -> None:
    # Imported late, to keep the SDK out of `pickaxe --help`.
    from bot.demo.server import running_demo

    stop = asyncio.Event()
    with suppress(NotImplementedError):  # Windows
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
    async with running_demo(ports, ruleset=ruleset) as client:
        click.echo(f"The demo is at {client.bot_url}/\nCtrl+C stops it, and its game is not kept.")
        if open_browser:  # some browsers don't return until they are closed
            threading.Thread(target=webbrowser.open, args=[client.bot_url], daemon=True).start()
        await stop.wait()
