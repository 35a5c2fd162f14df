"""Brings a running game in from the documents and sheets that a group already keeps."""

from bot.chat.commands import help_lines
from bot.chat.router import Router
from bot.handlers.importing import commands
from bot.handlers.importing.visit import Importer
from bot.handlers.services import Services

HELP = help_lines(commands.declared.lines)


def register(router: Router, services: Services) -> None:
    router.add(commands.declared, Importer(services))
