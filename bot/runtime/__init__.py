"""Runs games over a store: commands in, posts and wake-ups out."""

from bot.runtime.errors import Stopped, StorageFailure
from bot.runtime.publishing.outbox import Outbox
from bot.runtime.publishing.publisher import Publisher
from bot.runtime.runner import Outcome, Runner
from bot.runtime.runtime import Runtime, utc_now

__all__ = ["Outbox", "Outcome", "Publisher", "Runner", "Runtime", "Stopped", "StorageFailure", "utc_now"]
