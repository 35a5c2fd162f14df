"""Makes moves that are held as data, and notes what the bot shows for each.

A move is a dict with one of the keys `say`, `talk`, `press`, `hours`, `room_roll`, `edit`, `leave`, `install`
or `restart`. Time, ids and dice are fixed, so the same moves always give the same game.
"""

import json
import re
from collections import Counter
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.demo.workspace import BOT, Message
from tests.support.dice import LoadedDice
from tests.support.record import fetched, record_address
from tests.support.rolz import Rolz
from tests.support.team import open_team

TABLES = ("roster", "rules", "proposals", "ballots", "rulings", "scores", "log", "rolls", "seats", "rounds")
# A link's port and signature differ from run to run.
_LINK = re.compile(r"http://127\.0\.0\.1:\d+(/record/[\w-]+\.\d+)\.[\w-]{32}")

_TABLES = [table for table in TABLES if table not in ("things", "links")]  # no recorded game has a world


class Stage:
    def __init__(self, team, rolz):
        self.team, self.rolz = team, rolz
        self.answer = None  # to the last click
        self._touched = {}
        self._numbered = Counter()
        self._add, self._send = team.workspace.add, team.client.send
        team.workspace.add, team.client.send = self._add_with_fixed_id, self._send_with_fixed_id
        team.workspace.watchers.append(lambda message: self._touched.update({message.id: message}))

    async def make(self, move):
        """Returns the private answer, and each of the bot's messages that is new or changed."""
        self.answer = None
        self._touched.clear()
        await self.team.wait(hours=move.get("hours", 0), seconds=1)
        await self._act(move)
        await self.team.settle()
        posts = [shown(message) for _, message in sorted(self._touched.items()) if message.author is BOT]
        seen = {"posts": posts}
        if answer := self.answer:
            seen["answer"] = {"as": answer.kind, "title": answer.title, "shows": answer.card or answer.text}
        return json.loads(_LINK.sub(r"\1", json.dumps(seen)))

    async def exports(self, channel=None):
        """Every game that the channel has had, in each form that the record's page offers, by address."""
        address = await record_address(self.team, channel=channel)
        latest, found = await self.team.export(channel), {}
        for kind in ("nomic", "andys"):
            for number in range(1, latest[kind]["number"] + 1) if latest[kind] else ():
                for form in ("json?", "md?", "csv?", *(f"csv?table={table}&" for table in _TABLES)):
                    name = f"record.{form}{kind}={number}"
                    status, text = await fetched(self.team, f"{address}/{name}")
                    assert status == 200, name
                    found[name] = json.loads(text) if form == "json?" else text
        return found

    async def _act(self, move):
        team, who = self.team, move.get("who")
        room = team.personal_chat(who) if move.get("in") == "private" else team.channel(move.get("in"))
        # Made from the move alone, so that a button can be pressed even if today's code posts no such card.
        place = Message(move.get("on", ""), room, move.get("thread", ""), BOT, team.now)
        match move:
            case {"say": text}:
                await team.say(who, text, thread=place)
            case {"talk": text}:
                await team.talk(who, text, thread=place)
            case {"press": button}:
                self.answer = await team.client.press(
                    team.person(who),
                    place,
                    button,
                    move.get("inputs", {}),
                    in_dialog=move.get("in_dialog", False),
                    trigger=move.get("trigger", "manual"),
                )
            case {"room_roll": line}:
                self.rolz.paste(move["room"], line, *move["faces"])
            case {"edit": text}:
                await team.edit(team.workspace.messages[move["on"]], text)
            case {"leave": _}:
                await team.leave(who)
            case {"install": _}:
                await team.install(who)
            case {"restart": _}:
                await team.restart()
            case _:
                assert "hours" in move, move

    def _add_with_fixed_id(self, room, root, author, **content):
        """Replies race with the publisher's posts, so each sort of message is numbered by itself."""
        sort = 0 if author is not BOT else 1 if content.get("reply_to") else 3 if root else 2
        first = self._millisecond() + sort * 200
        self._numbered[first] += 1
        self.team.workspace.next_id = lambda: str(first + self._numbered[first])
        return self._add(room, root, author, **content)

    async def _send_with_fixed_id(self, activity):
        """A click's id seeds dice and trials."""
        is_random = activity["id"].startswith("f:")
        return await self._send(activity | {"id": f"f:{self._millisecond()}"} if is_random else activity)

    def _millisecond(self):
        return int(self.team.now.timestamp()) * 1000


def shown(message):
    return {
        "id": message.id,
        "in": message.room.name,
        "thread": message.root,
        "reply_to": message.reply_to,
        "mentions": message.mentions,
        "shows": None if message.deleted else message.card or message.typed,
    }


@asynccontextmanager
async def open_stage(store_spec, seed=None):
    """Without a seed, the dice come from the secrets in the store."""
    rolz, app = Rolz(), web.Application()
    app.router.add_get("/api/roomlog", rolz._roomlog)
    async with (
        TestServer(app, host="127.0.0.1") as server,
        open_team(store_spec, rolz_url=f"http://127.0.0.1:{server.port}") as team,
    ):
        team.dice = None if seed is None else LoadedDice(seed)
        yield Stage(team, rolz)
