"""The Nomic's typed commands, buttons and forms, and the posts that it listens for."""

from functools import partial

from bot.chat.commands import help_lines
from bot.chat.router import Router
from bot.handlers.nomic.commands import (
    actions,
    authoring,
    ballots,
    books,
    disputes,
    lobby,
    membership,
    proposals,
    rolls,
    scribe,
)
from bot.handlers.nomic.game import NOMIC, nomic_game
from bot.handlers.nomic.listening import hear
from bot.handlers.nomic.playing import Games
from bot.handlers.services import Services

__all__ = ["HELP", "NOMIC", "nomic_game", "register"]

_PARTS = (actions, authoring, ballots, books, disputes, lobby, membership, proposals, rolls, scribe)
_SECTIONS = ("Setting up", "Proposing", "Voting and rolling", "At any time", "Officers")

_LINES = [line for file in _PARTS for line in file.part.lines]
HELP = {section: help_lines(_LINES, section) for section in _SECTIONS}


def register(router: Router, services: Services) -> None:
    games = Games(services)
    for file in _PARTS:
        router.add(file.part, games)
    router.listeners.append(partial(hear, games))
    router.own_words = partial(actions.own_words, games)
