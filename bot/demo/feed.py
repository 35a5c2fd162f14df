"""Streams the Team to the page: all of it first, then each message as it changes."""

import asyncio
import json
from contextlib import suppress
from uuid import uuid4

from aiohttp import web

from bot.demo.activities import split_at_mentions
from bot.demo.slash import slash_menu
from bot.demo.workspace import BOT, Json, Member, Message, Workspace


class Feed:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._run = str(uuid4())  # tells a page that was left open that the demo has started afresh
        self._queues: list[asyncio.Queue[Json | None]] = []
        workspace.watchers.append(lambda message: self._tell({"messages": [_message(message)]}))

    async def stream(self, request: web.Request) -> web.StreamResponse:
        headers = {"Content-Type": "text/event-stream", "Cache-Control": "no-store"}
        response = web.StreamResponse(headers=headers)
        queue: asyncio.Queue[Json | None] = asyncio.Queue()
        queue.put_nowait(self._everything())
        self._queues.append(queue)
        try:
            with suppress(ConnectionError):
                await response.prepare(request)
                while news := await queue.get():
                    await response.write(f"data: {json.dumps(news)}\n\n".encode())
        finally:
            self._queues.remove(queue)
        return response

    async def close(self, app: web.Application) -> None:
        self._tell(None)

    def _tell(self, news: Json | None) -> None:
        for queue in self._queues:
            queue.put_nowait(news)

    def _everything(self) -> Json:
        workspace = self._workspace
        rooms = [
            {
                "id": r.id,
                "name": r.name,
                "scope": r.scope,
                "layout": r.layout,
                "people": [m.chat_id for m in workspace.people_in(r)],
            }
            for r in workspace.rooms.values()
        ]
        people = [*map(_person, workspace.members)]
        team = {
            "run": self._run,
            "name": workspace.name,
            "bot": _person(BOT),
            "people": people,
            "rooms": rooms,
            "slashMenu": slash_menu(),
        }
        return {"team": team, "messages": [*map(_message, workspace.messages.values())]}


def _person(member: Member) -> Json:
    return {"id": member.chat_id, "name": member.name}


def _message(message: Message) -> Json:
    pieces = split_at_mentions(message.typed, message.mentioned)
    return {
        "id": message.id,
        "room": message.room.id,
        "root": message.root,
        "author": _person(message.author),
        "at": message.at.isoformat(),
        "typed": message.typed,
        "pieces": [piece if isinstance(piece, str) else _person(piece) for piece in pieces],
        "card": message.card,
        "mentioned": [*map(_person, message.mentioned)],
        "updates": message.updates,
        "revision": message.revision,
        "deleted": message.deleted,
        "onlyFor": message.only_for and message.only_for.chat_id,
        "files": [upload.name for upload in message.files],
    }
