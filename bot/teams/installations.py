"""What an activity shows just by arriving: where the bot is installed, at what address, and what it hears."""

import logging

from cachetools import LRUCache, TTLCache

from bot.chat.messages import Incoming, Installed, Place, Said
from bot.handlers.hearing import note_heard
from bot.handlers.services import Services
from bot.runtime import StorageFailure
from bot.runtime.background import BackgroundTasks
from bot.store import StoreError

log = logging.getLogger(__name__)

_REPEAT_SECONDS = 60.0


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
        if overheard and place.team and place.team not in self._heard:
            self._heard[place.team] = True
            self._background.start(self._note_heard(place.team))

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


def _home(place: Place) -> str:
    """An app is added to a whole Team at once."""
    return place.team or place.channel
