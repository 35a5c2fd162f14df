"""Brings a channel's cards up to date with a stretch of its log."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, MutableMapping
from contextlib import suppress
from hashlib import blake2b

import msgspec
from msgspec.structs import replace

from bot.chat.connector import Blocked, Faulted, Gone, SendError, Sent, TryLater
from bot.runtime.archive import Book
from bot.runtime.errors import StorageFailure
from bot.runtime.publishing.lease import Lease
from bot.runtime.publishing.outbox import Outbox
from bot.runtime.publishing.owed_posts import Owed, gather, inherit, triage
from bot.runtime.replica import Replica
from bot.store.records import Head, Posted, SetAside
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
        history: Callable[[int], Awaitable[Book | None]],
        *,
        stuck: bool,
    ) -> None:
        self.should_rest = False
        self.newly_refused = False
        self._replica = replica
        self._head = head
        self._lease = lease
        self._outbox = outbox
        self._history = history
        self._stuck = stuck  # several rounds in a row have failed
        self._unsaved = unsaved  # sent but not yet recorded; it outlives a failed round

    async def run(self, overtaken: Callable[[], bool], *, retry: bool) -> None:
        """Moves the cursor past all that it sends or sets aside. With `retry`, it also tries what is aside.

        It leaves a long backlog when a new move overtakes it.
        """
        await self._record_leftovers()
        after = self._lease.cursor.n
        last, owed = await gather(self._replica.codec.game, self._replica.moves(self._head, after), after)
        again = await self._owed_again(owed) if retry else []
        owed = inherit(again + owed, self._lease.cursor.aside)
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
                last = min((left.since - 1 for left in later[done:] if left.since > after), default=last)
                self.should_rest |= overtaken()
                break
            started = time.monotonic()
            if not await self._attend(each):
                enough += time.monotonic() - started  # or a slow store could use up every round on no post
        self._lease.cursor = replace(self._lease.cursor, n=last)
        self._replica.published(last)

    async def _owed_again(self, newer: list[Owed]) -> list[Owed]:
        """The posts that were set aside, each listed anew from its move, but for those with a newer post."""
        again: list[Owed] = []
        keys = {each.post.key for each in newer}
        for aside in [each for each in self._lease.cursor.aside if each.key not in keys]:
            moves = self._replica.moves(replace(self._head, moves=aside.n), aside.n - 1)
            _, owed = await gather(self._replica.codec.game, moves, aside.n - 1)
            found = [each for each in owed if each.post.key == aside.key]
            if not found:  # another release listed it
                self._set_aside(aside.key, None)
            again += found
        return again

    async def _attend(self, owed: Owed) -> bool:
        post = owed.post
        try:
            called = await self._deliver(owed.n, post)
        except SendError as error:
            if self._stops_the_round(post, error):
                raise
            logger.error(
                "Teams refused post %s of %s, which stays owed: %s", post.key, self._replica.log.name, error
            )
            self.newly_refused |= not self._is_aside(post)
            self._set_aside(post.key, SetAside(post.key, owed.n, post.under))
            return True
        self._set_aside(post.key, None)
        return called

    def _stops_the_round(self, post: Post, error: SendError) -> bool:
        """An outage keeps the posts in order. A long one may be a card's doing, so one more goes aside."""
        if not isinstance(error, TryLater) or error.after:
            return isinstance(error, TryLater | Blocked)
        return not (self._is_aside(post) or (self._stuck and not self.newly_refused))

    def _is_aside(self, post: Post) -> bool:
        return any(each.key == post.key for each in self._lease.cursor.aside)

    def _set_aside(self, key: str, aside: SetAside | None) -> None:
        others = tuple(each for each in self._lease.cursor.aside if each.key != key)
        self._lease.cursor = replace(self._lease.cursor, aside=(*others, aside) if aside else others)

    async def _deliver(self, n: int, post: Post) -> bool:
        """Whether it made a call. If it raises, the post is still owed."""
        if post.to and not self._outbox.can_target(self._head.place, post.to):
            return False
        posted = await self._lease.posted(post.key)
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
        suspect = self._is_aside(post)  # the call that failed may still have changed the card
        if digest == posted.digest and not self._lease.interrupted and not suspect:
            return False
        card = with_receipt(card, post.receipt)
        try:
            # A refusal may be Teams' own mistake, so a working card is not given up at the first.
            sent = await self._offer(post, posted, card) or await self._offer(post, posted, card)
        except Faulted:
            if not posted.sent and not suspect:  # a notice keeps its place, and any thread's
                await self._stand_in(post, posted, posted.n)
            raise
        if sent:
            await self._record_shown(post, posted, sent, n, digest)
        else:
            await self._stand_in(post, posted, n)
        return True

    async def _stand_in(self, post: Post, posted: Posted, n: int) -> None:
        sent = await self._show(post, posted, notice(_STAND_IN), suspect=True)
        await self._record_shown(post, posted, sent, n, "")

    async def _record_shown(self, post: Post, posted: Posted, sent: Sent, n: int, digest: str) -> None:
        thread = posted.thread if sent == posted.sent else sent.conversation
        self._unsaved[post.key] = Posted(sent, thread, n, digest)
        await self._record()

    async def _draw(self, post: Post) -> Card:
        card = post.draw()
        if post.hindsight:
            with suppress(StorageFailure, TimeoutError):
                async with asyncio.timeout(_LONGEST_HINDSIGHT):
                    if book := await self._history(post.hindsight.game):
                        card = post.hindsight.add(card, book.history)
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
            if wanted and (thread := (await self._lease.posted(post.under)).thread):
                card = post.draw()
                sent = await self._outbox.send_targeted(place, thread, card, to, backlog=True)
                sent = sent or await self._outbox.send(place, thread, card, backlog=True)
        self._unsaved[post.key] = Posted(sent, n=n)
        await self._record()
        return True

    async def _offer(self, post: Post, posted: Posted, card: Card) -> Sent | None:
        try:
            return await self._show(post, posted, card, suspect=self._is_aside(post))
        except (TryLater, Blocked, Faulted):
            raise
        except SendError as error:
            logger.error("Teams refused post %s of %s: %s", post.key, self._replica.log.name, error)
            return None

    async def _show(self, post: Post, posted: Posted, card: Card, *, suspect: bool) -> Sent:
        place = self._head.place
        if posted.sent:
            with suppress(Gone):
                await self._outbox.update(place, posted.sent, card, suspect=suspect)
                self.should_rest = True
                return posted.sent
        if place.scope != "channel":
            return await self._start(place.channel, card, suspect)
        parent = await self._lease.posted(post.under) if post.under else posted
        own_thread = not post.under and posted.sent and posted.sent.conversation == posted.thread
        if parent.thread and not own_thread:
            with suppress(Gone):
                return await self._outbox.send(place, parent.thread, card, backlog=True, suspect=suspect)
        sent = await self._start("", card, suspect)
        if post.under:  # its thread is gone or never was, so the posts after it follow it here
            self._unsaved[post.under] = replace(parent, thread=sent.conversation)
        return sent

    async def _start(self, conversation: str, card: Card, suspect: bool) -> Sent:
        try:
            return await self._outbox.send(
                self._head.place, conversation, card, backlog=True, suspect=suspect
            )
        except Gone as error:
            raise Blocked("The channel is gone.") from error

    async def _record(self) -> None:
        await self._lease.save(self._unsaved)
        self._unsaved.clear()

    async def _record_leftovers(self) -> None:
        for key, posted in [*self._unsaved.items()]:
            stored = await self._lease.posted(key)
            if stored.sent and stored.n >= posted.n:  # another instance has been here since
                del self._unsaved[key]
        if self._unsaved:
            await self._record()


def _digest(card: Card) -> str:
    return blake2b(msgspec.json.encode(card), digest_size=12).hexdigest()
