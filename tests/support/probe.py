"""A handler for tests of the route: it keeps what reaches it, and answers as it is told to."""

import inspect

import pytest

from bot.chat.messages import Said


class Probe:
    """Handles the typed command `probe` and the click `probe`, and hears every post."""

    def __init__(self, app):
        from bot.app import ROUTER

        self.heard = []
        self.handled = []
        self.answer = None  # an answer, an error to raise, or an async function that gives either
        router = app[ROUTER]
        router.typed["probe"] = router.clicks["probe"] = self._handle
        router.listeners.insert(0, self._hear)

    @property
    def posts(self):
        return [incoming for incoming in self.heard if isinstance(incoming, Said)]

    async def _hear(self, incoming):
        self.heard.append(incoming)

    async def _handle(self, incoming, rest=""):
        self.handled.append(incoming)
        answer = await self.answer() if inspect.iscoroutinefunction(self.answer) else self.answer
        if isinstance(answer, Exception):
            raise answer
        return answer


@pytest.fixture
def probe(team):
    return Probe(team.app)


@pytest.fixture
def production_probe(production):
    return Probe(production.app)
