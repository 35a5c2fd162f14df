"""Brings a channel's cards up to date with a stretch of its log."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, MutableMapping
from contextlib import suppress
from hashlib import blake2b
from typing import Any

import msgspec

from bot.chat.connector import Blocked, Gone, SendError, Sent, TryLater
from bot.runtime.errors import StorageFailure
from bot.runtime.publishing.lease import Lease
from bot.runtime.publishing.outbox import Outbox
from bot.runtime.publishing.owed_posts import Owed, gather, triage
from bot.runtime.replica import Replica
from bot.store.records import Head, Posted
from cards.dice import with_receipt
from cards.elements import Card, notice
from cards.post import Post
from engine.basics import Person

logger = logging.getLogger(__name__)

_LONGEST_CATCHING_UP = 3.0
_LONGEST_HINDSIGHT = 5.0
_STAND_IN = "I couldn't show this card. The move is saved, and typed commands work: say “status” or “help”."


class Delivery:
    def __init__(
        self,
        replica: Replica,
        head: Head,
        lease: Lease,
        outbox: Outbox,
        unsaved: MutableMapping[str, Posted],
        fold: Callable[[type[Any]], Awaitable[Any]],
    ) -> None:
        self.should_rest = False
        self._refusal: SendError | None = None
        self._replica = replica
        self._head = head
        self._lease = lease
        self._outbox = outbox
        self._fold = fold
        self._unsaved = unsaved  # sent but not yet recorded; it outlives a failed round

    async def run(self, overtaken: Callable[[], bool]) -> None:
        """Moves the cursor past all that it sends. It leaves a long backlog when a new move overtakes it."""
        await self._record_leftovers()
        after = self._lease.cursor.n
        last, owed = await gather(self._replica.codec.game, self._replica.moves(self._head, after), after)
        wanted = sum(not each.post.update_only for each in owed)
        now, later = triage(owed) if self._outbox.is_behind(self._head.place, wanted) else (owed, [])
        for each in now:
            await self._attend(each)
        enough = time.monotonic() + _LONGEST_CATCHING_UP  # another instance's moves send no word
        for done, each in enumerate(later):
            while (
                not overtaken() and time.monotonic() < enough and not self._outbox.has_spare(self._head.place)
            ):
                await asyncio.sleep(0.05)
            if overtaken() or time.monotonic() >= enough:
                last = min(left.since for left in later[done:]) - 1
                self.should_rest |= overtaken()
                break
            started = time.monotonic()
            if not await self._attend(each):
                enough += time.monotonic() - started  # or a slow store could use up every round on no post
        if self._refusal:  # nothing has got through since, so the fault may not be the card's: keep it owed
            raise self._refusal
        self._lease.cursor = msgspec.structs.replace(self._lease.cursor, n=last)
        self._replica.published(last)

    async def _attend(self, owed: Owed) -> bool:
        try:
            if not await self._deliver(owed.n, owed.post):
                return False
            if not owed.post.to:  # a nudge keeps quiet about its own refusal, so it proves nothing
                self._refusal = None
        except (TryLater, Blocked):
            raise
        except SendError as error:
            logger.error("Teams refused post %s and its stand-in: %s", owed.post.key, error)
            self._refusal = error
        return True

    async def _deliver(self, n: int, post: Post) -> bool:
        """Whether it made a call."""
        if post.to and not self._outbox.can_target(self._head.place, post.to):
            return False
        posted = await self._replica.log.posted(self._head, post.key)
        if posted.n >= n or (post.update_only and not posted.sent):
            return False
        if post.to:
            return await self._nudge(n, post, post.to, posted)
        try:
            card = await self._draw(post)
            digest = _digest(card)
        except Exception:
            logger.exception("Post %s of %s cannot be drawn", post.key, self._replica.log.name)
            card = notice(_STAND_IN)
            digest = _digest(card)
        if digest == posted.digest and not self._lease.interrupted:
            return False
        card = with_receipt(card, post.receipt)
        # A refusal may be Teams' own passing fault, so a working card is not given up at the first.
        sent = await self._offer(post, posted, card) or await self._offer(post, posted, card)
        if not sent:
            sent, digest = await self._show(post, posted, notice(_STAND_IN)), ""
        thread = posted.thread if sent == posted.sent else sent.conversation
        self._unsaved[post.key] = Posted(sent, thread, n, digest)
        await self._record()
        return True

    async def _draw(self, post: Post) -> Card:
        card = post.draw()
        if post.hindsight:
            with suppress(StorageFailure, TimeoutError):
                async with asyncio.timeout(_LONGEST_HINDSIGHT):
                    card = post.hindsight.add(card, await self._fold(post.hindsight.projection))
        return card

    async def _nudge(self, n: int, post: Post, to: Person, posted: Posted) -> bool:
        """A nudge only repeats a shared card, so one that fails is dropped, and a busy channel gets none."""
        place, sent = self._head.place, None
        wanted = not post.update_only and not self._outbox.is_busy(place)
        if not wanted and not posted.sent:
            return False
        with suppress(SendError):
            if posted.sent:
                await self._outbox.delete(place, posted.sent)
        with suppress(SendError):
            if wanted and (thread := (await self._replica.log.posted(self._head, post.under)).thread):
                card = post.draw()
                sent = await self._outbox.send_targeted(place, thread, card, to, backlog=True)
                sent = sent or await self._outbox.send(place, thread, card, backlog=True)
        self._unsaved[post.key] = Posted(sent, n=n)
        await self._record()
        return True

    async def _offer(self, post: Post, posted: Posted, card: Card) -> Sent | None:
        try:
            return await self._show(post, posted, card)
        except (TryLater, Blocked):
            raise
        except SendError as error:
            logger.error("Teams refused post %s of %s: %s", post.key, self._replica.log.name, error)
            return None

    async def _show(self, post: Post, posted: Posted, card: Card) -> Sent:
        place = self._head.place
        if posted.sent:
            with suppress(Gone):
                await self._outbox.update(place, posted.sent, card)
                self.should_rest = True
                return posted.sent
        if place.scope != "channel":
            return await self._start(place.channel, card)
        parent = await self._replica.log.posted(self._head, post.under) if post.under else posted
        own_thread = not post.under and posted.sent and posted.sent.conversation == posted.thread
        if parent.thread and not own_thread:
            with suppress(Gone):
                return await self._outbox.send(place, parent.thread, card, backlog=True)
        sent = await self._start("", card)
        if post.under:  # its thread is gone or never was, so the posts after it follow it here
            self._unsaved[post.under] = msgspec.structs.replace(parent, thread=sent.conversation)
        return sent

    async def _start(self, conversation: str, card: Card) -> Sent:
        try:
            return await self._outbox.send(self._head.place, conversation, card, backlog=True)
        except Gone as error:
            raise Blocked("The channel is gone.") from error

    async def _record(self) -> None:
        await self._lease.save(self._unsaved)
        self._unsaved.clear()

    async def _record_leftovers(self) -> None:
        for key, posted in [*self._unsaved.items()]:
            stored = await self._replica.log.posted(self._head, key)
            if stored.sent and stored.n >= posted.n:  # another instance has been here since
                del self._unsaved[key]
        if self._unsaved:
            await self._record()


def _digest(card: Card) -> str:
    return blake2b(msgspec.json.encode(card), digest_size=12).hexdigest()
