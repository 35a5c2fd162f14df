"""The desk for Andy's Dice: its typed commands and its buttons."""

from bot.andys.clicks import click_handlers
from bot.andys.desk import Desk
from bot.andys.game import ANDYS
from bot.andys.help import HELP
from bot.andys.typed import typed_handlers
from bot.router import Router
from bot.services import Services

__all__ = ["ANDYS", "HELP", "register"]


def register(router: Router, services: Services) -> None:
    desk = Desk(services)
    router.typed.update(typed_handlers(desk))
    router.clicks.update(click_handlers(desk))
