"""The personal chat, which reaches into every game that its person is in."""

from functools import partial

from bot.chat.router import Router
from bot.handlers.importing.visit import Importer
from bot.handlers.personal.directory import Directory
from bot.handlers.personal.files import Files
from bot.handlers.personal.hand import hand
from bot.handlers.personal.status import status
from bot.handlers.services import Services


def register(router: Router, services: Services) -> None:
    directory = Directory(services)
    services.publisher.on_round = directory.keep_up
    router.personal["status"] = partial(status, services, directory)
    router.personal["hand"] = partial(hand, services, directory)
    files = Files(services, directory, Importer(services))
    router.listeners.append(files.hear)
    router.clicks["personal.file"] = files.lobby_chosen
