"""The Nomic desk: its typed commands, buttons and forms, and the posts that it listens for."""

from bot.chat.router import Router
from bot.handlers.nomic import authoring, clicks, forms, listening, reading, typed
from bot.handlers.nomic.desk import Desk
from bot.handlers.nomic.game import NOMIC, nomic_game
from bot.handlers.nomic.help import HELP
from bot.handlers.services import Services

__all__ = ["HELP", "NOMIC", "nomic_game", "register"]


def register(router: Router, services: Services) -> None:
    desk = Desk(services)
    for part in (typed, clicks, forms, reading, listening):
        part.register(router, desk)
    authoring.register(router, services)
