"""Runs games over a store: commands in, posts and wake-ups out."""

from bot.runtime.outbox import Outbox
from bot.runtime.publisher import Publisher
from bot.runtime.runner import Outcome, Runner
from bot.runtime.runtime import Runtime, utc_now
from bot.runtime.trouble import Stopped, Trouble

__all__ = ["Outbox", "Outcome", "Publisher", "Runner", "Runtime", "Stopped", "Trouble", "utc_now"]
