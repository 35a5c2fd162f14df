"""`post rules`, `post digest`, and the Scribe's dialog for both."""

import asyncio
import logging
import re
from contextlib import suppress
from weakref import WeakValueDictionary

import msgspec
from msgspec.structs import replace

from bot.chat.connector import SendError
from bot.chat.messages import Answer, Clicked, Done, Incoming, Place, Said, Say, Show
from bot.handlers.nomic import NOMIC
from bot.handlers.record.digest import Bookmark, bookmark, digest, rulebook
from bot.handlers.services import Services
from bot.web.record.exports import export_nomic
from cards.elements import Card, notice
from cards.record import LONGEST_NOTE, Passage, bulletin, preview_card, share_card
from engine.basics import Refused, checked_text
from engine.nomic.views.export import Nomic
from engine.words import clipped, listed

logger = logging.getLogger(__name__)

_NOTES = "record-posts"
_THINGS = {"rules": "The rulebook", "digest": "The digest"}
_WAIT = 2.0  # seconds. A long rulebook takes longer to post than a click may take to answer
_DESTINATION = re.compile(r"(?:here|(?:to|in)\s++(?P<name>[^:\n]{1,60}?))[ \t]*(?:[:\n]|$)", re.IGNORECASE)
_BARE_DESTINATION = re.compile(r"(?P<name>[^:\n]{1,60}?)[ \t]*(?:[:\n]|$)")


class _Posted(msgspec.Struct, frozen=True):
    digest: Bookmark = Bookmark()  # release 0.1.0 kept one for all channels
    requests: tuple[str, ...] = ()  # the last few, since Teams may deliver one twice
    digests: dict[str, Bookmark] = {}  # by the channel that was posted in


class Sharing:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._running: set[asyncio.Task[None]] = set()

    async def typed(self, what: str, said: Said, rest: str) -> Answer:
        await self._require_scribe(said)
        return await self._start(said, what, *await self._destination(what, said, rest))

    async def typed_preview(self, said: Said, rest: str) -> Answer:
        await self._require_scribe(said)
        return await self._preview(said, "digest", *await self._destination("preview", said, rest))

    async def _destination(self, what: str, said: Said, rest: str) -> tuple[Place, str, str]:
        """Where to post, that in words, and the note. A channel can be named without “to”."""
        marked = _DESTINATION.match(rest)
        found = marked or _BARE_DESTINATION.match(rest)
        note = rest[found.end() :] if found else rest
        if not (found and found["name"]):
            return said.place, "here", note
        channels = await self._channels(said.place)
        spellings = {_plain(found["name"]), _plain(found["name"].lstrip("#@").rstrip("."))}
        for channel, name in channels.items():
            if _plain(name) in spellings:
                return replace(said.place, channel=channel), f"in {name}", note
        if not marked:
            return said.place, "here", rest
        raise Refused(
            f"there is no channel “{found['name']}”, only {clipped(listed(channels.values()), 400)}. "
            f"Say “post {what} to CHANNEL: NOTE”, or “post {what} here: NOTE”."
        )

    async def form(self, incoming: Incoming) -> Answer:
        await self._require_scribe(incoming)
        return Show(share_card(await self._channels(incoming.place), incoming.place.channel), "Share")

    async def submitted(self, click: Clicked) -> Answer:
        return await self._start(click, *await self._answers(click))

    async def previewed(self, click: Clicked) -> Answer:
        return await self._preview(click, *await self._answers(click))

    async def _preview(self, incoming: Incoming, what: str, target: Place, where: str, note: str) -> Answer:
        note = _checked(note)
        _, passages = await self._passages(incoming, what, target, note, await self._posted(incoming))
        return Show(
            preview_card(f"{_THINGS[what]}, to be posted {where}", passages, what, target.channel, note),
            "Share",
        )

    async def _answers(self, click: Clicked) -> tuple[str, Place, str, str]:
        await self._require_scribe(click)
        what, channel = click.data.get("what", ""), click.data.get("channel", "")
        name = (await self._channels(click.place)).get(channel)
        if what not in _THINGS or name is None:
            raise Refused("choose the rulebook or a digest, and one of this Team's channels.")
        return what, replace(click.place, channel=channel), f"in {name}", click.data.get("note", "")

    async def _require_scribe(self, incoming: Incoming) -> None:
        game = await self._services.runner.state(NOMIC, incoming.place.channel)
        if not game.number:
            raise Refused("there is no game of Nomic in this channel.")
        if incoming.sender.id not in (scribe.id for scribe in game.scribes):
            raise Refused(f"only the Scribe, {game.scribe.name}, can post the rulebook or a digest.")

    async def _channels(self, place: Place) -> dict[str, str]:
        if place.scope != "channel":
            return {place.channel: "this chat"}
        try:
            return await self._services.connector.channels(place)
        except SendError:
            raise Refused("Teams would not list the channels just now. Please try again.") from None

    async def _start(self, incoming: Incoming, what: str, target: Place, where: str, note: str) -> Answer:
        note = _checked(note)
        posted = f"{_THINGS[what]} is posted {where}."
        work = asyncio.create_task(self._post(incoming, what, target, note))
        if (await asyncio.wait([work], timeout=_WAIT))[0]:
            work.result()
            words = posted
        else:
            later = asyncio.create_task(self._report(incoming, work, posted))
            self._running.add(later)
            later.add_done_callback(self._running.discard)
            words = f"Posting it {where}. I'll say when it is done."
        return Done(words) if isinstance(incoming, Clicked) else Say(words)

    async def _report(self, incoming: Incoming, work: asyncio.Task[None], words: str) -> None:
        try:
            await work
        except Refused as refused:
            words = str(refused.refusal)
        except Exception:
            logger.exception("A post of the record failed")
            words = "Something went wrong on my side, so that may not have been posted."
        with suppress(SendError):
            await self._services.outbox.send(incoming.place, incoming.conversation, notice(words))

    async def _post(self, incoming: Incoming, what: str, target: Place, note: str) -> None:
        store, home = self._services.store, incoming.place.channel
        async with self._turns.setdefault(home, asyncio.Lock()):
            posted = await self._posted(incoming)
            if incoming.id in posted.requests:
                return
            game, passages = await self._passages(incoming, what, target, note, posted)
            when = f"turn {game.turn}" if game.turn else "before the first turn"
            await self._send(target, bulletin(f"Nomic · {_THINGS[what]}, {when}", passages))
            # Only now, so that a digest that failed leaves its news for the next one.
            marks = posted.digests | ({target.channel: bookmark(game)} if what == "digest" else {})
            posted = _Posted(posted.digest, (*posted.requests[-9:], incoming.id), marks)
            await store.put_note(_NOTES, home, msgspec.json.encode(posted))

    async def _posted(self, incoming: Incoming) -> _Posted:
        stored = await self._services.store.note(_NOTES, incoming.place.channel)
        return msgspec.json.decode(stored or b"{}", type=_Posted)

    async def _passages(
        self, incoming: Incoming, what: str, target: Place, note: str, posted: _Posted
    ) -> tuple[Nomic, list[Passage]]:
        game = await export_nomic(self._services.runner, incoming.place.channel)
        assert game  # only its Scribe gets this far
        last = posted.digests.get(target.channel, posted.digest)
        signed = [Passage(f"{incoming.sender.name}, the Scribe:", note)] if note else []
        return game, [*signed, *(digest(game, last) if what == "digest" else rulebook(game))]

    async def _send(self, target: Place, cards: list[Card]) -> None:
        thread = ""
        try:
            for part in cards:
                thread = (await self._services.outbox.send(target, thread, part)).conversation
        except SendError as error:
            logger.warning("A post of the record was not delivered: %s", error)
            taken = "only part of" if thread else "none of"
            raise Refused(f"Teams took {taken} it. Check that I may post there, and try again.") from None


def _checked(note: str) -> str:
    return checked_text(note, "the note", LONGEST_NOTE) if note.strip() else ""


def _plain(name: str) -> str:
    return " ".join(name.casefold().split())
