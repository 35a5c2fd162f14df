"""The `andys` part of a channel's JSON export."""

from typing import Any

from bot.handlers.andys.game import ANDYS
from bot.runtime import Runner
from engine.andys.history import History


async def export(runner: Runner, channel: str, number: int | None = None) -> dict[str, Any] | None:
    """The channel's `number`-th table, or its latest."""
    history = await runner.fold(ANDYS, channel, History)
    return history.export(number)
