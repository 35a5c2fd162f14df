"""One authenticated activity, from its message to its answer, within the time that Teams allows."""

import asyncio
import logging
import time
from typing import NamedTuple

from cachetools import LRUCache
from msgspec.structs import replace

from bot.chat.messages import Answer, Clicked, Incoming, Installed, Reacted, Said, Say
from bot.chat.router import Router
from bot.handlers.services import Services
from bot.runtime import StorageFailure
from bot.store import StoreError
from bot.store.errors import Unwritable
from bot.teams import limits
from bot.teams.activity import Activity
from bot.teams.adapter import Response
from bot.teams.answers import Dialogs, execute_body, reply_card, reply_to
from bot.teams.channel_mark import KEY, encode_marked, mark_of
from bot.teams.incoming import read_incoming
from bot.teams.installations import Installations, PrivateChannels
from bot.teams.people import People
from bot.teams.replies import send_reply

log = logging.getLogger(__name__)

_LOG_DELAY = 0.002  # seconds, for the answer to be well on its way
_SLOW = Say("That is taking too long, so it may not have been saved. Check the card before you try again.")
_NO_STORE = Say("I can't reach my storage, so that may not have been saved. Please try again in a moment.")
_NO_ROOM = Say("I couldn't finish that: the bot's disk is full or takes no writes. Tell the bot's admin.")
_FAULT = Say("Something went wrong on my side. Check the card to see whether that counted.")
_SLOW_READ = Say("That is taking too long to read. Nothing has changed, so please try again in a moment.")
_FAILED_READ = Say("I couldn't read that just now. Nothing has changed, so please try again in a moment.")
_FOREIGN = Say("That card belongs to another channel, so it does nothing here.")
_TOO_FAST = Say(
    f"That's too fast, so nothing was done. The limit is {limits.MOVES_AT_ONCE} moves at once, "
    f"then {limits.MOVES_A_SECOND} a second.",
    private=True,
)


class _Handled(NamedTuple):
    answer: Answer
    failed: bool = False
    replying: asyncio.Task[None] | None = None


class Turns:
    def __init__(
        self,
        router: Router,
        services: Services,
        people: People,
        rate: limits.RateLimit | None,
        private_channels: PrivateChannels,
    ) -> None:
        self.background = services.background
        self._router = router
        self._services = services
        self._people = people
        self._rate = rate
        self._private_channels = private_channels
        self._dialogs = Dialogs()
        self._installations = Installations(services, self.background)
        self._replied: LRUCache[tuple[str, str], bool] = LRUCache(2_000)

    async def take(self, activity: Activity, arrived: float) -> Response:
        incoming = read_incoming(activity, self._people)
        if incoming is None:
            return Response(501 if activity.type == "invoke" else 200)
        if isinstance(incoming, Installed) and self._installations.is_repeat(activity.type, incoming):
            return Response()
        if self._is_too_fast(activity, incoming):
            if _is_private(incoming):
                return self._answered(incoming, _TOO_FAST)
            self._reply(activity, incoming, _TOO_FAST, once=f"{incoming.sender.id} {arrived // 60}")
            return Response(429)
        # The move is a task of its own, so that running out of time never cancels it halfway.
        work = self.background.start(self._handle(activity, incoming))
        allowed = limits.CLICK_SECONDS if isinstance(incoming, Clicked) else limits.POST_SECONDS
        await asyncio.wait([work], timeout=arrived + allowed - time.monotonic())
        slow = _SLOW_READ if self._only_reads(incoming) else _SLOW
        handled = work.result() if work.done() else _Handled(slow, failed=True)
        asyncio.get_running_loop().call_later(
            _LOG_DELAY, self._log, incoming, handled, time.monotonic() - arrived
        )
        if _is_private(incoming):
            return self._answered(incoming, handled.answer)
        if handled.replying:
            left = arrived + allowed - time.monotonic()
            await asyncio.wait([handled.replying], timeout=min(limits.REPLY_SECONDS, left))
        # Teams may deliver it again after a 503, which is what we want unless the sender is being told.
        return Response(503 if handled.failed and not handled.replying else 200)

    async def _handle(self, activity: Activity, incoming: Incoming) -> _Handled:
        failed = True
        answer: Answer
        try:
            self._installations.note(incoming)
            is_command = isinstance(incoming, Said) and incoming.addressed
            if is_command and await self._private_channels.shut_out(activity, incoming):
                return _Handled(None)
            answer, failed = await self._route(incoming), False
        except Unwritable:
            log.warning("The store took no write", exc_info=True)
            answer = _NO_ROOM
        except (StorageFailure, StoreError) as error:
            log.warning("The store failed a turn", exc_info=True)
            answer = Say(str(error)) if isinstance(error, StorageFailure) else _NO_STORE
        except Exception:
            log.exception("A turn failed")
            answer = _FAULT
        if answer in (_NO_STORE, _FAULT) and self._only_reads(incoming):
            answer = _FAILED_READ
        if failed and isinstance(answer, Say):
            answer = replace(answer, private=True)
        if _is_private(incoming) or (failed and not _is_for_the_bot(incoming)):
            return _Handled(answer, failed)
        return _Handled(answer, failed, self._reply(activity, incoming, answer, once=incoming.id))

    async def _route(self, incoming: Incoming) -> Answer:
        if isinstance(incoming, Clicked):
            data, here = dict(incoming.data), mark_of(incoming.place.channel)
            if data.pop(KEY, here) != here:
                return _FOREIGN
            incoming = replace(incoming, data=data)
        elif isinstance(incoming, Said) and incoming.addressed and incoming.mentions:
            mentions = await self._people.look_up(incoming.place, incoming.mentions)
            incoming = replace(incoming, mentions=mentions)
        return await self._router.handle(incoming)

    def _only_reads(self, incoming: Incoming) -> bool:
        return isinstance(incoming, Clicked) and incoming.verb in self._router.reads

    def _answered(self, click: Incoming, answer: Answer) -> Response:
        assert isinstance(click, Clicked)
        body = self._dialogs.body(click, answer) if click.via == "dialog" else execute_body(answer)
        return Response(200, encode_marked(body, click.place.channel) if body else None)

    def _reply(
        self, activity: Activity, incoming: Incoming, answer: Answer, once: str
    ) -> asyncio.Task[None] | None:
        reply = reply_to(incoming, answer)
        if reply is None or (key := (once, reply_card(reply).get("fallbackText", ""))) in self._replied:
            return None
        self._replied[key] = True
        post = incoming.message_id if isinstance(incoming, Reacted) else activity.id or ""
        return self.background.start(send_reply(self._services.outbox, incoming, reply, post))

    def _is_too_fast(self, activity: Activity, incoming: Incoming) -> bool:
        if self._rate is None or not _is_for_the_bot(incoming):
            return False
        # A client's own refreshes must never use up the allowance that a vote needs.
        automatic = isinstance(activity.value, dict) and activity.value.get("trigger") == "automatic"
        return not self._rate.allows(f"{incoming.sender.id} {automatic}")

    def _log(self, incoming: Incoming, handled: _Handled, seconds: float) -> None:
        if _is_for_the_bot(incoming) or isinstance(incoming, Installed):
            facts = {
                "kind": type(incoming).__name__,
                "channel": incoming.place.channel,
                "answer": "failed" if handled.failed else type(handled.answer).__name__,
                "ms": round(seconds * 1000, 1),
            }
            if isinstance(incoming, Clicked) and incoming.verb in self._router.clicks:
                facts["verb"] = incoming.verb
            log.info("Answered", extra=facts)


def _is_private(incoming: Incoming) -> bool:
    return isinstance(incoming, Clicked) and incoming.via != "submit"


def _is_for_the_bot(incoming: Incoming) -> bool:
    return isinstance(incoming, Clicked) or (isinstance(incoming, Said) and incoming.addressed)
