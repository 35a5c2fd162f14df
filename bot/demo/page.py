"""Serves the demo page, and turns what is done on it into Teams activities."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import msgspec
from aiohttp import web
from msgspec import Struct

from bot.demo.answers import Answer, BotFailed
from bot.demo.client import Client
from bot.demo.feed import Feed
from bot.demo.limits import Rejected, check_size
from bot.demo.slash import slash_command
from bot.demo.workspace import Member, Message, Upload
from bot.handlers.personal.awaiting import READERS
from bot.runtime import Runner

STATIC = Path(__file__).with_name("static")
_LARGEST_ACT = 30_000_000  # bytes: room for a file that the bot will refuse as too large
_POLICY = (
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
# Not left to the system's table, which on Windows can call a script plain text.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class _Act(Struct, tag_field="act", forbid_unknown_fields=True, rename="camel"):
    person: str


class _Post(_Act, tag="post"):
    room: str
    text: str
    root: str = ""
    files: dict[str, bytes] = {}  # by name


class _Edit(_Act, tag="edit"):
    message: str
    text: str


class _Delete(_Act, tag="delete"):
    message: str


class _Button(Struct, omit_defaults=True):
    type: str
    id: str = ""
    title: str = ""
    verb: str = ""
    data: dict[str, Any] = {}  # the renderer has merged the inputs in


class _Press(_Act, tag="press"):
    message: str
    button: _Button
    in_dialog: bool = False
    automatic: bool = False


_ACTS = msgspec.json.Decoder(_Post | _Edit | _Delete | _Press)


class Page:
    def __init__(self, client: Client, runner: Runner) -> None:
        self._runner = runner
        self._client = client
        self._workspace = client.workspace
        self._files = {p.relative_to(STATIC).as_posix(): p for p in STATIC.rglob("*") if p.suffix in _TYPES}

    def add_routes(self, app: web.Application) -> None:
        feed = Feed(self._workspace)
        app.on_shutdown.append(feed.close)
        app.router.add_get("/", self._file)
        app.router.add_get("/demo/feed", feed.stream, allow_head=False)
        app.router.add_get("/demo/awaited", self._awaited)
        app.router.add_post("/demo/act", self._act)
        app.router.add_get("/demo/{name:.+}", self._file)

    async def _file(self, request: web.Request) -> web.StreamResponse:
        path = self._files.get(request.match_info.get("name", "index.html"))
        if path is None:
            raise web.HTTPNotFound
        headers = {"Content-Security-Policy": _POLICY, "Cache-Control": "no-cache"}
        content_type = f"{_TYPES[path.suffix]}; charset=utf-8"
        return web.FileResponse(path, headers=headers | {"Content-Type": content_type})

    async def _awaited(self, request: web.Request) -> web.Response:
        """The chat ids of those whom a room's games are waiting for."""
        room, awaited = request.query.get("room", ""), []
        for reader in READERS.values():
            errands = reader.errands(await self._runner.state(reader.game, room))
            awaited += [member.chat_id for e in errands if (member := self._workspace.member(e.person.id))]
        return web.json_response([*dict.fromkeys(awaited)])

    async def _act(self, request: web.Request) -> web.Response:
        try:
            answer = await self._do(_ACTS.decode(await request.clone(client_max_size=_LARGEST_ACT).read()))
        except (msgspec.DecodeError, UnicodeError) as error:
            return web.json_response({"error": f"The page sent something unreadable: {error}"}, status=400)
        except Rejected as rejected:
            return web.json_response({"error": rejected.reason}, status=rejected.status)
        except BotFailed as failure:
            return web.json_response({"error": f"Something went wrong. {failure}"}, status=502)
        return web.json_response(asdict(answer))

    async def _do(self, act: _Act) -> Answer:
        member = self._workspace.member(act.person)
        if member is None:
            raise Rejected(404, "NotFound", "There is no such person.")
        match act:
            case _Post():
                await self._post(member, act)
            case _Edit():
                await self._client.edit(self._own_post(member, act.message), _sendable(act.text))
            case _Delete():
                await self._client.delete(self._own_post(member, act.message))
            case _Press():
                message, button = self._message(member, act.message), msgspec.to_builtins(act.button)
                trigger = "automatic" if act.automatic else "manual"
                return await self._client.press(
                    member, message, button, {}, in_dialog=act.in_dialog, trigger=trigger
                )
        return Answer()

    async def _post(self, member: Member, act: _Post) -> None:
        room = self._workspace.rooms.get(act.room)
        if room is None or member not in self._workspace.people_in(room):
            raise Rejected(404, "NotFound", "You are in no such channel or chat.")
        parent = self._message(member, act.root) if act.root else None
        if parent and parent.room is not room:
            raise Rejected(404, "NotFound", "That thread is in another channel.")
        if parent and parent.only_for:
            raise Rejected(400, "BadArgument", "A targeted message takes no replies.")
        root = parent.root if parent else ""
        files = tuple(Upload(name, data) for name, data in act.files.items())
        text = "" if files and not act.text.strip() else _sendable(act.text)
        if room.scope != "personal" and (command := slash_command(text)):
            await self._client.slash(member, room, command, root)
        else:
            await self._client.post(member, room, text, root, files)

    def _message(self, member: Member, message_id: str) -> Message:
        message = self._workspace.messages.get(message_id)
        seen = message and message.is_seen_by(member) and member in self._workspace.people_in(message.room)
        if message is None or message.deleted or not seen:
            raise Rejected(404, "NotFound", "That message is gone.")
        return message

    def _own_post(self, member: Member, message_id: str) -> Message:
        message = self._message(member, message_id)
        if message.author is not member:
            raise Rejected(403, "Forbidden", f"Only {message.author.name} can change that post.")
        return message


def _sendable(text: str) -> str:
    if not text.strip():
        raise Rejected(400, "BadArgument", "A post needs some words.")
    check_size({"text": text})
    return text
