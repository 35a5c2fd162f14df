"""The welcome when the bot is added, and `help`."""

from bot.chat.messages import Answer, Clicked, Incoming, Installed, Said, Show
from bot.chat.router import Router
from bot.handlers import andys, importing, nomic, record
from bot.handlers.services import Services
from cards.help import help_card, welcome_card


def register(router: Router, services: Services) -> None:
    async def welcome(incoming: Incoming) -> Answer:
        return Show(welcome_card(incoming.place.scope)) if isinstance(incoming, Installed) else None

    async def typed(said: Said, rest: str) -> Answer:
        return _help(rest)

    async def clicked(click: Clicked) -> Answer:
        return _help(click.data.get("topic", ""))

    router.listeners.append(welcome)
    router.typed["help"] = typed
    router.clicks["help.show"] = clicked


def _help(topic: str) -> Answer:
    more = {"Other procedures": nomic.MORE_HELP, "The record": record.HELP}
    more |= {"Bringing in a game": importing.HELP, "Andy's Dice": andys.HELP}
    return Show(help_card(more if topic else nomic.HELP, topic), "Help")
