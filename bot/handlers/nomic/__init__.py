"""The Nomic's typed commands, buttons and forms, and the posts that it listens for."""

from functools import partial

from bot.chat.commands import help_lines
from bot.chat.router import Router
from bot.handlers.nomic import commands
from bot.handlers.nomic.commands.actions import own_words
from bot.handlers.nomic.game import NOMIC, nomic_game
from bot.handlers.nomic.listening import hear
from bot.handlers.nomic.playing import Games
from bot.handlers.services import Services
from engine.basics import import_folder

__all__ = ["HELP", "MORE_HELP", "NOMIC", "nomic_game", "register"]

_PARTS = [module.part for module in import_folder(commands.__name__)]
_SECTIONS = ("Setting up", "Proposing", "Voting and rolling", "At any time", "Officers")

_LINES = [line for part in _PARTS for line in part.lines]

HELP = {section: help_lines(_LINES, section) for section in _SECTIONS}
MORE_HELP = help_lines(_LINES, "More")  # what a group on the classic rules can do without


def register(router: Router, services: Services) -> None:
    games = Games(services)
    for part in _PARTS:
        router.add(part, games)
    router.listeners.append(partial(hear, games))
    router.own_words = partial(own_words, games)
