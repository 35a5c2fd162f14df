"""The Bot Connector's REST API, on one pool of connections."""

import re
from typing import Any, TypeVar
from urllib.parse import quote, urlencode

import aiohttp
import msgspec
from msgspec import Struct
from yarl import URL

from bot.chat.connector import Blocked, Faulted, Gone, SendError, Sent, TryLater
from bot.chat.messages import Place
from bot.settings import Settings
from bot.teams.activity import Account, storable
from bot.teams.channel_mark import encode_marked
from bot.teams.credentials import Credentials, SignInFailed
from bot.teams.downloads import download
from cards.elements import Card
from engine.basics import Person

Shape = TypeVar("Shape")

ADAPTIVE_CARD = "application/vnd.microsoft.card.adaptive"
_PASSING = {408, 412, 429, 502, 503, 504}
_ERROR_CODE = re.compile(rb'"(?:code|subCode)\\?"\s*:\s*\\?"(\w{1,60})')
_SHUT_OUT = re.compile(rb"BotNotInConversation|Blocked|BotDisabled|ForbiddenOperation|InvalidBotApiHost")
_LONGEST_WAIT = 3600.0
_TARGETED = "?isTargetedActivity=true"  # without it, the same request is a public post


class _Created(Struct, rename="camel"):
    id: str = ""
    activity_id: str = ""


class _Roster(Struct, rename="camel"):
    members: list[Account]
    continuation_token: str | None = None


class _Channel(Struct):
    id: str
    name: str | None = None


class _Channels(Struct):
    conversations: list[_Channel]


class ReplyCard(dict[str, Any]):
    """A card that still knows, on the far side of the outbox, which activity it answers."""

    def __init__(self, card: Card, reply_to: str) -> None:
        super().__init__(card)
        self.reply_to = reply_to


def new_session() -> aiohttp.ClientSession:
    timeout = aiohttp.ClientTimeout(total=15, sock_connect=5)
    return aiohttp.ClientSession(timeout=timeout, cookie_jar=aiohttp.DummyCookieJar())


def attachment(card: Card) -> dict[str, Any]:
    return {"contentType": ADAPTIVE_CARD, "content": card}


class TeamsConnector:
    def __init__(self, settings: Settings, session: aiohttp.ClientSession) -> None:
        self._settings = settings
        self._session = session
        self._credentials = None if settings.local else Credentials(settings, session)

    async def send(self, place: Place, conversation: str, card: Card) -> Sent:
        if conversation or place.scope != "channel":
            conversation = conversation or place.channel
            path = _path("conversations", conversation, "activities")
            body = await self._call(place, "POST", path, _message(place, conversation, card))
            return Sent(conversation, _read(body or b"{}", _Created).id)
        thread = {
            "isGroup": True,
            "bot": {"id": place.bot_id},
            "tenantId": place.tenant,
            "channelData": {"channel": {"id": place.channel}, "tenant": {"id": place.tenant}},
            "activity": _message(place, place.channel, card),
        }
        created = _read(await self._call(place, "POST", _path("conversations"), thread), _Created)
        return Sent(created.id, created.activity_id)

    def can_target(self, place: Place, person: Person) -> bool:
        return self._settings.targeted_messages == "on" and place.scope != "personal" and bool(person.chat_id)

    async def send_targeted(self, place: Place, conversation: str, card: Card, to: Person) -> Sent:
        conversation = conversation or place.channel
        recipient = {"id": to.chat_id, "name": to.name, "isTargeted": True}
        path = _path("conversations", conversation, "activities") + _TARGETED
        body = await self._call(
            place, "POST", path, _message(place, conversation, card) | {"recipient": recipient}
        )
        return Sent(conversation, _read(body or b"{}", _Created).id, targeted=True)

    async def delete(self, place: Place, sent: Sent) -> None:
        if sent.id:
            path = _path("conversations", sent.conversation, "activities", sent.id)
            await self._call(place, "DELETE", path + (_TARGETED if sent.targeted else ""))

    async def update(self, place: Place, sent: Sent, card: Card) -> None:
        if not sent.id:
            raise Gone("The service gave this message no id.")
        path = _path("conversations", sent.conversation, "activities", sent.id)
        await self._call(place, "PUT", path, _message(place, sent.conversation, card) | {"id": sent.id})

    async def personal_chat(self, place: Place, chat_id: str) -> Place:
        """The bot's own chat with someone whom it met in `place`."""
        chat = {
            "bot": {"id": place.bot_id},
            "members": [{"id": chat_id}],
            "channelData": {"tenant": {"id": place.tenant}},
        }
        created = _read(await self._call(place, "POST", _path("conversations"), chat), _Created)
        return Place(created.id, "personal", place.service_url, "", place.tenant, place.bot_id)

    async def member(self, place: Place, chat_id: str) -> Person:
        path = _path("conversations", place.channel, "members", chat_id)
        return _person(_read(await self._call(place, "GET", path), Account))

    async def members(self, place: Place) -> list[Person]:
        """The channel's own: a shared or private one has other members than its Team."""
        path = _path("conversations", place.channel, "pagedmembers")
        people: list[Person] = []
        query = {"pageSize": "500"}
        while True:
            page = _read(await self._call(place, "GET", f"{path}?{urlencode(query)}"), _Roster)
            people += [_person(account) for account in page.members if account.is_person]
            if not page.continuation_token or page.continuation_token == query.get("continuationToken"):
                return people
            query["continuationToken"] = page.continuation_token

    async def channels(self, place: Place) -> dict[str, str]:
        if not place.team:
            return {}
        found = _read(await self._call(place, "GET", _path("teams", place.team, "conversations")), _Channels)
        return {channel.id: storable(channel.name or "General") for channel in found.conversations}

    async def team_name(self, place: Place) -> str:
        return (
            storable(_read(await self._call(place, "GET", _path("teams", place.team)), _Channel).name) or ""
        )

    async def download(self, place: Place, url: str, most_bytes: int) -> bytes:
        return await download(self._session, self._settings, place, url, most_bytes)

    async def _call(self, place: Place, method: str, path: str, body: object = None) -> bytes:
        # Checked again here because a stored address may come from a backup or from other settings.
        if not self._settings.allows_service(place.service_url):
            raise Blocked("The stored service URL is not an allowed one.")
        url = URL(place.service_url.rstrip("/") + path, encoded=True)
        data = None if body is None else encode_marked(body, place.channel)
        headers = {"Content-Type": "application/json"} if data else {}
        try:
            if self._credentials:
                headers["Authorization"] = f"Bearer {await self._credentials.token()}"
            async with self._session.request(
                method, url, data=data, headers=headers, allow_redirects=False
            ) as response:
                answer = await response.read()
        except SignInFailed as error:
            raise TryLater(str(error)) from None
        except (aiohttp.ClientError, TimeoutError) as error:
            raise TryLater(f"Teams could not be reached ({type(error).__name__}).") from None
        if response.status >= 300:
            raise self._failure(response, answer)
        return answer

    def _failure(self, response: aiohttp.ClientResponse, body: bytes) -> SendError:
        code = _ERROR_CODE.search(body)  # the rest of the body may quote the card
        reason = f"Teams answered {response.status}{' ' + code[1].decode() if code else ''}."
        if response.status == 401 and self._credentials:
            self._credentials.forget()
            return TryLater(reason)
        if response.status in _PASSING:
            wait = re.fullmatch(r"[0-9]+(\.[0-9]+)?", response.headers.get("Retry-After", ""))
            return TryLater(reason, min(float(wait[0]), _LONGEST_WAIT) if wait else 0.0)
        if response.status == 403 and response.method == "PUT" and not _SHUT_OUT.search(body):
            return Gone(reason)  # it may be another bot's card, in a game that was moved here
        other = Faulted if response.status >= 500 else SendError
        return {403: Blocked, 404: Gone}.get(response.status, other)(reason)


def _path(*segments: str) -> str:
    return "/v3/" + "/".join(quote(segment, safe="") for segment in segments)


def _message(place: Place, conversation: str, card: Card) -> dict[str, Any]:
    """No text goes with a card: Teams would split the two and return no id."""
    return {
        "type": "message",
        "from": {"id": place.bot_id},
        "conversation": {"id": conversation},
        "summary": card.get("fallbackText", ""),
        "attachments": [attachment(card)],
    } | ({"replyToId": card.reply_to} if isinstance(card, ReplyCard) and card.reply_to else {})


def _read(body: bytes, kind: type[Shape]) -> Shape:
    try:
        return msgspec.json.decode(body, type=kind)
    except (msgspec.DecodeError, ValueError):
        raise SendError("Teams' answer could not be read.") from None


def _person(account: Account) -> Person:
    return Person(storable(account.entra_id or account.id), storable(account.name or "Someone"), account.id)
