"""What a handler may use."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from bot.chat.connector import Connector
from bot.model import Model
from bot.runtime import Outbox, Publisher, Runner
from bot.runtime.background import BackgroundTasks
from bot.store import Store


@dataclass(frozen=True)
class Services:
    store: Store
    runner: Runner
    publisher: Publisher
    outbox: Outbox
    connector: Connector
    clock: Callable[[], datetime]
    public_url: Callable[[], str]  # where browsers reach this bot, with no final slash; empty if unknown
    rolz_url: str
    model: Model | None
    background: BackgroundTasks
