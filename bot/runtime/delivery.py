"""Brings a channel's cards up to date with a stretch of its log."""

import logging
from collections.abc import MutableMapping
from contextlib import aclosing, suppress
from dataclasses import replace
from hashlib import blake2b

import msgspec

from bot.connector import Blocked, Gone, SendError, Sent, TryLater
from bot.runtime.lease import Lease
from bot.runtime.outbox import Outbox
from bot.runtime.replica import Replica
from bot.store.records import Head, Posted
from cards.elements import Card, notice
from cards.post import Post

logger = logging.getLogger(__name__)

_MOST_MOVES = 1_000  # in one round, since each unsent post keeps a state in memory
_STAND_IN = "I couldn't show this card. The move is saved, and typed commands work: say “status” or “help”."


class Delivery:
    def __init__(
        self, replica: Replica, head: Head, lease: Lease, outbox: Outbox, unsaved: MutableMapping[str, Posted]
    ) -> None:
        self.updated = False
        self._replica = replica
        self._head = head
        self._lease = lease
        self._outbox = outbox
        self._unsaved = unsaved  # sent but not yet recorded; it outlives a failed round

    async def run(self) -> None:
        await self._record_leftovers()
        last, posts = await self._owed()
        refusal: SendError | None = None
        for n, post in posts:
            try:
                if await self._deliver(n, post):
                    refusal = None
            except (TryLater, Blocked):
                raise
            except SendError as error:
                logger.error("Teams refused post %s and its stand-in: %s", post.key, error)
                refusal = error
        if refusal:  # nothing has got through since, so the fault may not be the card's: keep it owed
            raise refusal
        self._lease.cursor = msgspec.structs.replace(self._lease.cursor, n=last)
        self._replica.published(last)

    async def _owed(self) -> tuple[int, list[tuple[int, Post]]]:
        """The newest post of each key, in the order that the keys first came up."""
        first = last = self._lease.cursor.n
        posts: dict[str, tuple[int, Post]] = {}
        async with aclosing(self._replica.moves(self._head, first)) as moves:
            async for move in moves:
                last = move.n
                try:
                    for post in self._replica.codec.game.posts(move.before, move.events, move.after):
                        if post.update_only and post.key in posts:
                            earlier = posts[post.key][1]
                            post = replace(
                                post, update_only=earlier.update_only, under=post.under or earlier.under
                            )
                        elif post.key in posts and posts[post.key][1].update_only:
                            del posts[
                                post.key
                            ]  # it takes its place from the move that makes it worth sending
                        posts[post.key] = move.n, post
                except Exception:
                    logger.exception(
                        "The posts of move %d of %s cannot be listed", move.n, self._replica.log.name
                    )
                if last - first == _MOST_MOVES:
                    break
        return last, [*posts.values()]

    async def _deliver(self, n: int, post: Post) -> bool:
        """Whether it made a call."""
        posted = await self._replica.log.posted(self._head, post.key)
        if posted.n >= n or (post.update_only and not posted.sent):
            return False
        try:
            card = post.draw()
            digest = _digest(card)
        except Exception:
            logger.exception("Post %s of %s cannot be drawn", post.key, self._replica.log.name)
            card = notice(_STAND_IN)
            digest = _digest(card)
        if digest == posted.digest and not self._lease.interrupted:
            return False
        # A refusal may be Teams' own passing fault, so a working card is not given up at the first.
        sent = await self._offer(post, posted, card) or await self._offer(post, posted, card)
        if not sent:
            sent, digest = await self._show(post, posted, notice(_STAND_IN)), ""
        thread = posted.thread if sent == posted.sent else sent.conversation
        self._unsaved[post.key] = Posted(sent, thread, n, digest)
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
                self.updated = True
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
