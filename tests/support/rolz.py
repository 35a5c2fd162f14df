"""A loopback stand-in for rolz.org's room log, shaped as its help pages describe it."""

import asyncio
from collections import defaultdict
from itertools import count

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer


class Rolz:
    def __init__(self):
        self.url = ""
        self.rooms = defaultdict(list)
        self.reads = []
        self.answer = None  # a function that makes the response, in place of the room's log
        self.hangs = False
        self._seconds = count(1_800_000_000)

    def say(self, room, text, nick="Ana"):
        self._add(room, "txtmsg", nick, text=text)

    def paste(self, room, line, *faces, nick="Ana", **changes):
        """Someone pastes `#2d6+1 #comment`, and the dice fall as `faces`."""
        dice, _, comment = line.removeprefix("#").partition(" #")
        plus = dice.partition("d")[2].lstrip("0123456789")
        roll = {
            "input": dice,
            "result": str(sum(faces) + int(plus or 0)),
            "details": f" ({' +'.join(map(str, faces))}) {plus}",
            "comment": comment,
        }
        self._add(room, "dicemsg", nick, **roll | changes)

    def _add(self, room, kind, nick, **fields):
        now = next(self._seconds)
        self.rooms[room].append({"type": kind, "from": nick, "key": f"k{now}", "time": str(now), **fields})

    async def _roomlog(self, request):
        room = request.query["room"]
        self.reads.append(room)
        if self.hangs:
            await asyncio.Event().wait()
        if self.answer:
            return self.answer()
        return web.json_response({"room": {"name": room}, "items": self.rooms[room]})


@pytest.fixture
async def rolz():
    service = Rolz()
    app = web.Application()
    app.router.add_get("/api/roomlog", service._roomlog)
    async with TestServer(app, host="127.0.0.1") as server:
        service.url = str(server.make_url("")).rstrip("/")
        yield service
