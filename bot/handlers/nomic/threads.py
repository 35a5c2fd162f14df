"""Finds the proposal in whose thread something was said."""

import asyncio

from cachetools import TTLCache

from bot.chat.connector import Sent
from bot.chat.messages import Clicked, Incoming, Said
from bot.handlers.nomic.game import NOMIC
from bot.handlers.nomic.keys import ballot_key, thread_key, turn_key
from bot.runtime.publishing.publisher import Publisher
from engine.basics import Refused
from engine.nomic.interpreter.language import law_of
from engine.nomic.model import commands as c
from engine.nomic.model.state import Game
from engine.nomic.play import permissions
from engine.nomic.replay.parts.proposals import THREADS_REMEMBERED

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
        if not _is_a_reply(incoming):
            return ""
        if await self._heads(incoming, [thread_key(game)]):
            return _of_the_turn(game, command)
        if await self._may_be_a_closed_ones(incoming, game, command):
            why = "This thread is not an open proposal's, so nothing was done."
            raise Refused(f"{why} Name the one that you mean, like “vote P{game.drafts} yes”.")
        if command is c.CastVote:
            _check_where_proposed(incoming, game)
        return ""

    async def _may_be_a_closed_ones(self, incoming: Incoming, game: Game, command: type[c.Command]) -> bool:
        """An earlier turn's thread, or one too old to be remembered."""
        free = [proposal for proposal in game.undecided if proposal.own_thread]
        if not free or any(proposal.thread == incoming.conversation for proposal in game.undecided):
            return False
        if len(game.threads) == THREADS_REMEMBERED:
            return True
        late = command is c.CastVote and not law_of(game).settings.concurrent
        turns = range(1, game.turn.number)[-THREADS_REMEMBERED:] if late else ()
        return await self._heads(incoming, [turn_key(game, turn) for turn in turns]) is not None

    async def _heads(self, incoming: Incoming, keys: list[str]) -> str | None:
        """Which of these posts heads the thread."""
        heads = await asyncio.gather(*(self.sent(incoming.place.channel, key) for key in keys))
        pairs = zip(keys, heads, strict=True)
        return next((key for key, head in pairs if head and head.conversation == incoming.conversation), None)

    async def proposal_at(self, incoming: Incoming, game: Game) -> str:
        """A closed one too, so that a late vote in its thread is never taken for a vote on another."""
        if not _is_a_reply(incoming):
            return ""
        live = [proposal.id for proposal in game.proposals.values() if proposal.own_thread]
        for names in (live, [name for name in game.threads if name not in game.proposals]):
            named = {ballot_key(game, name): name for name in names}
            if key := await self._heads(incoming, [*named]):
                return named[key]
        return ""

    async def sent(self, channel: str, key: str) -> Sent | None:
        if not (sent := self._sent.get((channel, key))) and (
            sent := await self._publisher.sent_as(NOMIC, channel, key)
        ):
            self._sent[channel, key] = sent
        return sent


def _is_a_reply(incoming: Incoming) -> bool:
    starts_a_thread = isinstance(incoming, Said) and incoming.conversation.endswith(f"={incoming.message_id}")
    return incoming.place.scope == "channel" and not starts_a_thread


def _check_where_proposed(incoming: Incoming, game: Game) -> None:
    """A vote under the post that made a proposal must not land on some other proposal."""
    votable = {p.id for p in game.undecided if permissions.may(game, c.CastVote, incoming.sender.id, p.id)}
    typed_in = game.threads | {p.id: p.thread for p in game.proposals.values()}
    here = [name for name, thread in typed_in.items() if thread == incoming.conversation]
    if votable and here and here[-1] in game.threads and votable.isdisjoint(here):
        why = f"{here[-1]} was proposed here, and you cannot vote on it now, so nothing was cast."
        raise Refused(f"{why} To vote on another, name it, like “vote {min(votable)} yes”.")


def _of_the_turn(game: Game, command: type[c.Command]) -> str:
    """In the turn's thread, a vote that comes late is still about the turn's proposal."""
    if not (bound := game.bound):
        return ""
    if command is c.CastVote:
        return (
            bound.id
            if bound.stage == "open" or (bound.vote and not permissions.open_invitation(game))
            else ""
        )
    return "" if bound.stage == "settled" else bound.id
