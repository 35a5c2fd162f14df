"""Finds the proposal in whose thread something was said."""

import asyncio

from cachetools import TTLCache

from bot.chat.connector import Sent
from bot.chat.messages import Clicked, Incoming, Said
from bot.handlers.nomic.game import NOMIC
from bot.handlers.nomic.keys import ballot_key, thread_key
from bot.runtime.publishing.publisher import Publisher
from engine.nomic.model import commands as c
from engine.nomic.model.state import Game
from engine.nomic.play import permissions

_SECONDS_KEPT = 600  # a card moves only if someone deletes it


class Threads:
    def __init__(self, publisher: Publisher) -> None:
        self._publisher = publisher
        self._sent: TTLCache[tuple[str, str], Sent] = TTLCache(50_000, _SECONDS_KEPT)

    async def meant(self, incoming: Incoming, game: Game, command: type[c.Command]) -> str:
        """The proposal that a typed command means by where it was typed, or nothing."""
        if isinstance(incoming, Clicked) or not (game.threads and permissions.is_about_a_proposal(command)):
            return ""
        if here := await self.proposal_at(incoming, game):
            return here
        bound, channel = game.bound, incoming.place.channel
        if not bound or bound.stage == "settled" or (command is c.CastVote and bound.stage != "open"):
            return ""
        thread = await self._publisher.conversation_of(NOMIC, channel, thread_key(game))
        return bound.id if incoming.place.scope == "channel" and incoming.conversation == thread else ""

    async def proposal_at(self, incoming: Incoming, game: Game) -> str:
        """A closed one too, so that a late vote in its thread is never taken for a vote on another."""
        starts_a_thread = isinstance(incoming, Said) and incoming.conversation.endswith(
            f"={incoming.message_id}"
        )
        if incoming.place.scope != "channel" or starts_a_thread:
            return ""
        live = [proposal.id for proposal in game.proposals.values() if proposal.own_thread]
        for names in (live, [name for name in game.threads if name not in game.proposals]):
            heads = await asyncio.gather(
                *(self.sent(incoming.place.channel, ballot_key(game, n)) for n in names)
            )
            for name, head in zip(names, heads, strict=True):
                if head and head.conversation == incoming.conversation:
                    return name
        return ""

    async def sent(self, channel: str, key: str) -> Sent | None:
        if not (sent := self._sent.get((channel, key))) and (
            sent := await self._publisher.sent_as(NOMIC, channel, key)
        ):
            self._sent[channel, key] = sent
        return sent
