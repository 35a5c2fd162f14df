"""What typed commands and buttons share: the draft of one channel, its screens, and the confirmation."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from hashlib import sha256
from typing import ClassVar
from weakref import WeakValueDictionary

from msgspec.structs import replace

from bot.chat.connector import SendError
from bot.chat.messages import Incoming, Show
from bot.documents.rosters.reader import read_roster
from bot.documents.rulesets.reader import read_ruleset
from bot.handlers.importing import draft as drafts
from bot.handlers.importing import screens
from bot.handlers.importing.choices import keeping_ticks
from bot.handlers.importing.draft import MOST_PASTED, Draft
from bot.handlers.importing.plan import check_open, rehearse
from bot.handlers.nomic import NOMIC
from bot.handlers.services import Services
from cards import importing as cards
from cards.elements import Card
from engine.basics import Person, Refused
from engine.nomic.model.state import Game

_MEMBERS_SECONDS = 2.5  # of the five that Teams gives a click


def shown(card: Card) -> Show:
    return Show(card, cards.TITLE)


@dataclass
class Visit:
    """One officer's post or click, with the draft as it stands."""

    services: Services
    incoming: Incoming
    game: Game
    draft: Draft
    _members: list[Person] | None = None

    async def members(self) -> list[Person]:
        """If Teams does not answer, the people in the lobby still serve, and so does a mention."""
        if self._members is None:
            try:
                async with asyncio.timeout(_MEMBERS_SECONDS):
                    self._members = await self.services.connector.members(self.incoming.place)
            except (SendError, TimeoutError):
                self._members = people_in(self.game)
        return [member for member in self._members if member.id]

    async def keep(self, draft: Draft) -> None:
        if draft.ruleset is not self.draft.ruleset:
            draft = await asyncio.to_thread(keeping_ticks, self.draft, draft)
        if draft.unmatched:
            draft = draft.matched(await self.members())
        if draft != self.draft:
            await drafts.save(self.services.store, self.incoming.place.channel, draft)
            self.draft = draft

    async def paste_rules(self, text: str, *, more: bool = False, in_order: bool = False) -> None:
        if more and self.draft.paste == self._paste:
            return  # Teams delivered it twice
        if more and not self.draft.pasted_rules:
            raise Refused("There are no pasted rules to add to. Begin with “import rules”.")
        text = _within_limit(f"{self.draft.pasted_rules}\n\n{text}" if more else text)
        agreed = more and bool(self.draft.ruleset and self.draft.ruleset.numbered_in_order)
        ruleset = await asyncio.to_thread(read_ruleset, text, in_order or agreed)
        draft = self.draft.with_ruleset(ruleset, text).keeping_mechanics(self.game)
        await self.keep(replace(draft, paste=self._paste))

    async def paste_roster(self, text: str) -> None:
        roster = await asyncio.to_thread(read_roster, _within_limit(text))
        await self.keep(replace(self.draft.with_roster(roster), paste=self._paste))

    async def show(self, step: str, page: int = 1, notice: str = "") -> Show:
        draft = self.draft
        if step == "paste" or draft.empty:
            return shown(screens.paste(draft))
        if step == "rules" and draft.ruleset:
            return shown(screens.rules(draft, page))
        if step == "names" and draft.roster:
            return shown(screens.names(draft, await self.members(), page))
        if step == "mechanics" and step in screens.steps_of(draft):
            return shown(screens.mechanics(draft, page))
        if step == "settings":
            return shown(screens.settings(draft, self.game))
        return shown(screens.summary(draft, self.game, self.incoming.sender, notice))

    async def confirm(self, seen: str | None) -> Show:
        """`seen` is the fingerprint on the clicked card. A typed command takes the draft as it is."""
        if self.draft.empty:
            done = "The import is already done." if self.game.imported else "Nothing has been pasted yet."
            raise Refused(f"{done} Say “import” to begin one.")
        incoming = self.incoming
        rehearsal = rehearse(self.draft, self.game, incoming.sender)
        if seen is not None and not rehearsal.was_seen(seen):
            why = "Nothing was imported: the draft has changed. Check it again."
            return await self.show("summary", notice=why)
        if rehearsal.problem:
            raise Refused(rehearsal.problem)
        outcome = await self.services.runner.run(NOMIC, incoming.place, incoming.id, rehearsal.command)
        if outcome.refusal:
            raise Refused(outcome.refusal.reason, outcome.refusal.rule)
        await drafts.close(self.services.store, incoming.place.channel, self.draft)
        game = outcome.state
        return shown(cards.done(len(game.rulebook.rules), len(game.players), game.admin.name))

    @property
    def _paste(self) -> str:
        return sha256(self.incoming.id.encode()).hexdigest()[:12]


class Importer:
    # Shared with the importer that takes files in personal chats.
    _locks: ClassVar[WeakValueDictionary[str, asyncio.Lock]] = WeakValueDictionary()

    def __init__(self, services: Services) -> None:
        self._services = services

    @asynccontextmanager
    async def visit(self, incoming: Incoming) -> AsyncIterator[Visit]:
        """Visits to one channel take turns, so that two officers do not overwrite each other."""
        channel = incoming.place.channel
        async with self._locks.setdefault(channel, asyncio.Lock()):
            game = await self._lobby(incoming)
            draft = (await drafts.load(self._services.store, channel, game.id)).in_lobby(game)
            visit = Visit(self._services, incoming, game, draft.following(game) if draft.empty else draft)
            await visit.keep(visit.draft)  # one left by `pickaxe import --draft` has names to match
            yield visit

    async def cancel(self, incoming: Incoming) -> Show:
        await self._lobby(incoming)
        await drafts.discard(self._services.store, incoming.place.channel)
        return shown(cards.cancelled())

    async def _lobby(self, incoming: Incoming) -> Game:
        game = await self._services.runner.state(NOMIC, incoming.place.channel)
        check_open(game, incoming.sender.id)
        return game


def people_in(game: Game) -> list[Person]:
    players = (player.person for player in game.players.values() if player.bound)
    return list({person.id: person for person in (*game.officers.values(), *players)}.values())


def _within_limit(text: str) -> str:
    if len(text) > MOST_PASTED:
        why = f"Pasted text can be at most {MOST_PASTED:,} characters long, and this has {len(text):,}."
        raise Refused(why)
    return text
