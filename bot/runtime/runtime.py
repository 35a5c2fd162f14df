"""The runner and its background work, started and stopped together."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from bot.chat.connector import Connector
from bot.runtime.background import BackgroundTasks
from bot.runtime.game_kind import Game
from bot.runtime.publishing.outbox import Outbox
from bot.runtime.publishing.publisher import Publisher
from bot.runtime.runner import PATIENCE, Runner
from bot.runtime.scheduler import Scheduler
from bot.store import Store, StoreError
from engine.dice import ChainDice, Dice

_STOP_SECONDS = 1.0


def utc_now() -> datetime:
    return datetime.now(UTC)


class Runtime:
    def __init__(
        self,
        store: Store,
        games: Sequence[Game[Any, Any, Any]],
        connector: Connector,
        *,
        clock: Callable[[], datetime] = utc_now,
        dice: Callable[[bytes, str], Dice] = ChainDice,
        paced: bool = True,
    ) -> None:
        """Without `paced`, nothing waits for a rate limit, and a slow machine does not time a move out."""
        patience = PATIENCE if paced else 60
        self.runner = Runner(store, games, clock=clock, dice=dice, patience=patience, keeps_history=True)
        self.outbox = Outbox(connector, paced=paced)
        self.publisher = Publisher(self.runner, self.outbox, paced=paced)
        self.runner.on_owed = self.publisher.nudge
        self._scheduler = Scheduler(self.runner, self.publisher)
        self._polling = BackgroundTasks()

    async def start(self) -> None:
        self._polling.start(self._scheduler.run())

    async def stop(self) -> None:
        await self._polling.finish(0)
        # A wake that is cut short is either stored whole or still on the agenda.
        await self._scheduler.wakes.finish(0)
        await self.publisher.stop()
        await self.runner.background.finish(_STOP_SECONDS)  # all that it leaves can be worked out again

    async def settle(self) -> None:
        """Returns when every owed post has been sent, or has failed for now."""
        await self._scheduler.wakes.settle()
        await self.publisher.settle()
        with suppress(StoreError):  # with the store down, they have all failed for now
            await self._scheduler.look(wake=False)
        await self.publisher.settle()
        await self.runner.background.settle()

    async def wake_due(self) -> None:
        await self._scheduler.wakes.settle()
        await self._scheduler.look()
        await self._scheduler.wakes.settle()
