"""Players are keyed by their Entra object id, which Teams leaves out of most mentions."""

import asyncio
from contextlib import suppress

from cachetools import LRUCache

from bot.chat.connector import SendError
from bot.chat.messages import Place
from bot.teams.activity import Account
from bot.teams.connector import TeamsConnector
from engine.basics import Person

_LOOK_UP_SECONDS = 3.0


class People:
    def __init__(self, connector: TeamsConnector) -> None:
        self._connector = connector
        self._seen: LRUCache[str, Person] = LRUCache(20_000)

    def sender(self, account: Account) -> Person:
        """An anonymous guest has no object id, so their chat id stands in."""
        known = self.known(account)
        name = account.name or known.name or "Someone"
        person = self._seen[account.id] = Person(known.id or account.id, name, account.id)
        return person

    def known(self, account: Account) -> Person:
        """With an empty id if Teams has not told us. The name stays as the post has it."""
        seen = self._seen.get(account.id) or Person("", "")
        return Person(account.entra_id or seen.id, account.name or seen.name, account.id)

    async def look_up(self, place: Place, people: tuple[Person, ...]) -> tuple[Person, ...]:
        with suppress(SendError, TimeoutError):
            async with asyncio.timeout(_LOOK_UP_SECONDS):
                for person in people:
                    if not person.id and person.chat_id not in self._seen:
                        await self._fetch(place, person.chat_id)
        return tuple(
            person if person.id else self.known(Account(person.chat_id, person.name)) for person in people
        )

    async def _fetch(self, place: Place, chat_id: str) -> None:
        try:
            self._seen[chat_id] = await self._connector.member(place, chat_id)
        except SendError:  # not every service answers for a single member
            for member in await self._connector.members(place):
                self._seen[member.chat_id] = member
