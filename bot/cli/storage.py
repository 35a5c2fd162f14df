"""What the commands that look after a store have in common."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import wraps
from typing import Any, ParamSpec

import click

from bot.runtime import StorageFailure
from bot.runtime.game_kind import Game
from bot.store import Store, StoreError, default_spec, keys
from bot.store.errors import Damaged
from bot.store.log import StoredLog
from engine.words import count

Given = ParamSpec("Given")

store_option = click.option(
    "--store",
    "spec",
    metavar="STORE",
    envvar="PICKAXE_STORE",
    default=default_spec,
    help="The bot's store: sqlite:PATH or azure-table:NAME. Default: PICKAXE_STORE, or the bot's own file.",
)


def blocking(
    work: Callable[Given, Coroutine[Any, Any, None]],
    new_loop: Callable[[], asyncio.AbstractEventLoop] | None = None,
) -> Callable[Given, None]:
    """Runs a command to its end. If storage fails, that is the command's error."""

    @wraps(work)
    def run(*args: Given.args, **options: Given.kwargs) -> None:
        try:
            with asyncio.Runner(loop_factory=new_loop) as runner:
                runner.run(work(*args, **options))
        except (StoreError, StorageFailure) as error:
            raise click.ClickException(str(error)) from None

    return run


async def logs_of(store: Store, channel: str | None) -> list[StoredLog]:
    logs = await store.logs()
    if channel is None:
        return logs
    if logs := [log for log in logs if log.name == keys.log_name(keys.kind_of(log.name), channel)]:
        return logs
    why = f"There is no game in channel {channel}. `pickaxe games list` shows the channels."
    raise click.ClickException(why)


async def label(log: StoredLog) -> str:
    try:
        tip = await log.tip()
    except Damaged:
        tip = None
    return (
        f"{tip.head.kind} in {tip.head.place.channel} ({count(tip.head.moves, 'move')})" if tip else log.name
    )


def known_games() -> list[Game[Any, Any, Any]]:
    # Loading the rules takes a moment that `--help` should not have to wait for.
    from bot.handlers.andys import ANDYS
    from bot.handlers.nomic import NOMIC

    return [NOMIC, ANDYS]
