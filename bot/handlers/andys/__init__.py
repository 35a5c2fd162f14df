"""The typed commands and buttons of Andy's Dice."""

from bot.chat.router import Router
from bot.handlers.andys import commands
from bot.handlers.andys.commands import HELP
from bot.handlers.andys.game import ANDYS
from bot.handlers.andys.playing import Tables
from bot.handlers.services import Services

__all__ = ["ANDYS", "HELP", "register"]


def register(router: Router, services: Services) -> None:
    router.add(commands.declared, Tables(services))
