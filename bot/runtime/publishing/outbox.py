"""Paced, retried sends: one at a time in each channel, and no channel waits for another."""

import asyncio
import logging
import math
import random
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from contextlib import nullcontext
from typing import TypeVar

from cachetools import TTLCache
from msgspec import Struct, field

from bot.chat.connector import Connector, Faulted, SendError, Sent, TryLater
from bot.chat.messages import Place
from bot.runtime.publishing.rate_limits import CHANNEL, TENANT, RateLimiter
from cards.elements import Card
from engine.basics import Person

logger = logging.getLogger(__name__)

Result = TypeVar("Result")

_ATTEMPTS = 5
_FIRST_BACK_OFF = 0.5
_LONGEST_QUEUE = 200
_LONGEST_REPLY_WAIT = 120.0
_LONGEST_POST_WAIT = 5.0  # any longer, and the publisher does better to come back with a newer card
_BACKLOG_SHARE = 0.9  # of the tenant's limit; the rest is kept for direct replies
_SPARE_SHARE = 0.75  # of a channel's limits, for old posts; the rest is kept for what is new
_FAR_BEHIND, _FAR_BEHIND_WHEN_BUSY = 12, 4  # posts: what a channel can take in a few seconds
_LANE_SECONDS = 2 * 3600  # the longest wait that Teams may ask for, and then its longest window
_DOOR = 0.005  # seconds between games let in, for each one's post to be counted


class _Lane(Struct):
    limiter: RateLimiter = field(default_factory=lambda: RateLimiter(CHANNEL))
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    replies: asyncio.Lock = field(default_factory=asyncio.Lock)
    queued: int = 0

    def back_off(self, attempt: int, asked: float = 0.0) -> None:
        wait = _FIRST_BACK_OFF * 2 ** (attempt - 1) * random.uniform(0.5, 1)
        self.limiter.not_before = time.monotonic() + max(min(asked, 3600), wait)


class _Tenant(Struct):
    limiter: RateLimiter = field(default_factory=lambda: RateLimiter(TENANT))
    backlog: asyncio.Lock = field(default_factory=asyncio.Lock)
    door: asyncio.Lock = field(default_factory=asyncio.Lock)
    opens: float = 0.0

    async def wait_behind_replies(self) -> None:
        async with self.backlog:
            while wait := self.limiter.wait(_BACKLOG_SHARE):
                await asyncio.sleep(wait)


class Outbox:
    def __init__(self, connector: Connector, *, paced: bool = True) -> None:
        self._connector = connector
        self._paced = paced
        self._lanes: TTLCache[str, _Lane] = TTLCache(math.inf, _LANE_SECONDS)
        self._tenants: defaultdict[str, _Tenant] = defaultdict(_Tenant)

    async def send(
        self, place: Place, conversation: str, card: Card, *, backlog: bool = False, suspect: bool = False
    ) -> Sent:
        """A direct reply, unless `backlog` says that it is the publisher's.

        A `suspect` card has been refused before, so another attempt is not worth the channel's wait.
        """
        return await self._call(
            place, lambda: self._connector.send(place, conversation, card), backlog, suspect
        )

    async def update(self, place: Place, sent: Sent, card: Card, *, suspect: bool = False) -> None:
        await self._call(place, lambda: self._connector.update(place, sent, card), True, suspect)

    def can_target(self, place: Place, person: Person) -> bool:
        return self._connector.can_target(place, person)

    async def send_targeted(
        self, place: Place, conversation: str, card: Card, to: Person, *, backlog: bool = False
    ) -> Sent | None:
        """None if targeted messages are off, or Teams refused this one."""
        if not self.can_target(place, to):
            return None

        async def call() -> Sent:
            try:
                return await self._connector.send_targeted(place, conversation, card, to)
            except Faulted as error:  # not worth another attempt, since an ordinary message can stand in
                raise SendError(str(error)) from error

        try:
            return await self._call(place, call, backlog)
        except TryLater:
            raise
        except SendError as error:
            logger.info("A targeted message was refused: %s", error)
            return None

    async def delete(self, place: Place, sent: Sent) -> None:
        await self._call(place, lambda: self._connector.delete(place, sent), True)

    async def make_room(self, place: Place) -> None:
        """Waits until the tenant could take a post. A card drawn any sooner would only grow stale."""
        if self._paced:
            tenant = self._tenants[place.tenant]
            async with tenant.door:
                await asyncio.sleep(tenant.opens - time.monotonic())
                await tenant.wait_behind_replies()
                tenant.opens = time.monotonic() + _DOOR

    def is_behind(self, place: Place, posts: int) -> bool:
        return self._paced and posts > (_FAR_BEHIND_WHEN_BUSY if self.is_busy(place) else _FAR_BEHIND)

    def is_busy(self, place: Place) -> bool:
        return self._paced and len(self.share_sends(place)) >= 30

    def has_spare(self, place: Place) -> bool:
        """Whether an old post could go now without keeping a reply or a new card waiting."""
        lane = self._lane(place)
        return not lane.queued and not lane.limiter.wait(_SPARE_SHARE)

    def share_sends(self, place: Place, elsewhere: Sequence[float] = ()) -> tuple[float, ...]:
        """Counts the sends that another instance made in this channel, and gives the latest of all."""
        limiter = self._lane(place).limiter
        if elsewhere:
            limiter.take_on(elsewhere)
        return limiter.latest()

    async def _call(
        self, place: Place, call: Callable[[], Awaitable[Result]], backlog: bool, suspect: bool = False
    ) -> Result:
        tenant = self._tenants[place.tenant]
        if backlog and self._paced:
            await tenant.wait_behind_replies()
        lane = self._lane(place)
        if lane.queued >= _LONGEST_QUEUE and not backlog:
            raise TryLater("Too many replies are waiting for this channel.")
        lane.queued += 1
        try:
            # Replies and cards each come to the turn one at a time, so a flood of one takes only every other.
            async with nullcontext() if backlog else lane.replies, lane.turn:
                for attempt in range(1, _ATTEMPTS):
                    try:
                        return await self._attempt(lane, tenant, call, backlog, attempt)
                    except TryLater:
                        if suspect:
                            raise
                    except Faulted:
                        if suspect:
                            raise
                        lane.back_off(attempt)
                return await self._attempt(lane, tenant, call, backlog, _ATTEMPTS)
        finally:
            lane.queued -= 1
            self._lanes[place.channel] = lane  # it must not expire while its queue drains

    async def _attempt(
        self, lane: _Lane, tenant: _Tenant, call: Callable[[], Awaitable[Result]], backlog: bool, attempt: int
    ) -> Result:
        while self._paced and (wait := max(lane.limiter.wait(), tenant.limiter.wait())):
            if wait > (_LONGEST_POST_WAIT if backlog else _LONGEST_REPLY_WAIT):
                raise TryLater("The channel is at its rate limit.", wait)
            await asyncio.sleep(wait)
        tenant.limiter.count()
        try:
            return await call()
        except TryLater as refusal:
            lane.back_off(attempt, refusal.after)
            raise
        finally:
            lane.limiter.count()  # once answered, which is no earlier than Teams counted it

    def _lane(self, place: Place) -> _Lane:
        lane = self._lanes[place.channel] = self._lanes.get(place.channel) or _Lane()
        return lane
