"""The desk for Andy's Dice: its typed commands and its buttons."""

from bot.chat.router import Router
from bot.handlers.andys.clicks import click_handlers
from bot.handlers.andys.desk import Desk
from bot.handlers.andys.game import ANDYS
from bot.handlers.andys.help import HELP
from bot.handlers.andys.typed import typed_handlers
from bot.handlers.services import Services

__all__ = ["ANDYS", "HELP", "register"]


def register(router: Router, services: Services) -> None:
    desk = Desk(services)
    router.typed.update(typed_handlers(desk))
    router.clicks.update(click_handlers(desk))
