"""Where the bot is installed: at what address, what it hears there, and whether it may post."""

import logging
from contextlib import suppress

from cachetools import LRUCache, TTLCache

from bot.chat.connector import Blocked, SendError
from bot.chat.messages import Incoming, Installed, Place, Said
from bot.handlers.hearing import note_heard
from bot.handlers.services import Services
from bot.runtime import StorageFailure
from bot.runtime.background import BackgroundTasks
from bot.store import StoreError
from bot.teams.activity import Activity
from bot.teams.connector import TeamsConnector
from cards.elements import notice

log = logging.getLogger(__name__)

_REPEAT_SECONDS = 60.0
_CAN_POST = "This is a private channel. Teams may not pass me the posts here that don't mention me."
_CANNOT_POST = (
    "Teams does not let me post in the private channel where you just called me, so I did nothing there. "
    "Play in a standard channel or a group chat."
)


class Installations:
    def __init__(self, services: Services, background: BackgroundTasks) -> None:
        self._services = services
        self._background = background
        self._service_urls: LRUCache[str, str] = LRUCache(20_000)
        self._heard: LRUCache[str, bool] = LRUCache(20_000)
        self._installs: TTLCache[str, str] = TTLCache(1_000, _REPEAT_SECONDS)

    def note(self, incoming: Incoming) -> None:
        """In the background, so no move waits for it. If the store fails, the next activity tries again."""
        place = incoming.place
        if isinstance(incoming, Installed) or self._service_urls.get(_home(place)) != place.service_url:
            self._service_urls[_home(place)] = place.service_url
            self._background.start(self._resume_games(place))
        overheard = isinstance(incoming, Said) and not incoming.addressed
        if overheard and _home(place) not in self._heard:
            self._heard[_home(place)] = True
            self._background.start(self._note_heard(_home(place)))

    def is_repeat(self, kind: str, install: Installed) -> bool:
        """Teams announces one install twice, as two kinds of activity."""
        home = _home(install.place)
        if self._installs.pop(home, kind) != kind:
            return True
        self._installs[home] = kind
        return False

    async def _resume_games(self, place: Place) -> None:
        try:
            await self._services.runner.seen(place)
        except StorageFailure:
            self._service_urls.pop(_home(place), None)

    async def _note_heard(self, team: str) -> None:
        try:
            await note_heard(self._services.store, team)
        except StoreError as error:
            log.warning("The store failed: %s", error)
            self._heard.pop(team, None)


class PrivateChannels:
    """Microsoft's pages disagree on whether a bot may post in one, so the bot tries it first."""

    def __init__(self, connector: TeamsConnector) -> None:
        self._connector = connector
        self._open: LRUCache[str, bool] = LRUCache(20_000)

    async def shut_out(self, activity: Activity, command: Incoming) -> bool:
        """True if nothing that came of the command could be shown. Its sender is told in their own chat."""
        channel, place = activity.channel_data and activity.channel_data.channel, command.place
        if not channel or channel.type != "private" or place.channel in self._open:
            return False
        try:
            await self._connector.send(place, command.conversation, notice(_CAN_POST))
        except Blocked as error:
            log.warning("A private channel's command was dropped: %s", error, extra={"channel": channel.id})
            with suppress(SendError):
                chat = await self._connector.personal_chat(place, command.sender.chat_id)
                await self._connector.send(chat, "", notice(_CANNOT_POST))
            return True
        except SendError:
            return False  # an outage proves nothing, and a game's posts wait for its end
        self._open[place.channel] = True
        return False


def _home(place: Place) -> str:
    """An app is added to a whole Team at once."""
    return place.team or place.channel
