"""What people do in Teams, each sent to the bot's route as Teams would send it."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import aiohttp

from bot.demo.activities import Activities, split_at_mentions
from bot.demo.answers import Answer, BotFailed, dialog_answer, execute_answer
from bot.demo.connector_api import PREFIX
from bot.demo.limits import Rejected
from bot.demo.reading import opens_dialog
from bot.demo.workspace import BOT, Json, Member, Message, Room, Upload, Workspace
from cards.elements import Element


class Client:
    def __init__(self, workspace: Workspace, http: aiohttp.ClientSession) -> None:
        self.workspace = workspace
        # Both are set once their servers listen.
        self.bot_url = ""
        self.own_url = ""
        self.hears_everything = True  # whoever added the bot let it read every post
        self.last_activity: Json = {}
        self._http = http

    @property
    def activities(self) -> Activities:
        return Activities(self.workspace, f"{self.own_url}{PREFIX}/")

    def write(self, member: Member, room: Room, text: str, root: str = "", **more: Any) -> Message:
        """A post that the bot has yet to hear of."""
        return self.workspace.add(
            room, root, member, typed=text, mentioned=self._mentioned(room, text), **more
        )

    async def post(
        self, member: Member, room: Room, text: str, root: str = "", files: tuple[Upload, ...] = ()
    ) -> Message:
        message = self.write(member, room, text, root, files=files)
        await self._report(message, self.activities.post(message))
        return message

    async def slash(self, member: Member, room: Room, command: str, root: str = "") -> Message:
        """A command picked from the menu that a slash opens. The bot gets it with no slash and no mention."""
        message = self.write(member, room, command, root, only_for=member)
        await self._report(message, self.activities.post(message))
        return message

    async def edit(self, message: Message, text: str) -> None:
        self.workspace.change(message, typed=text, mentioned=self._mentioned(message.room, text))
        await self._report(message, self.activities.edit(message))

    async def delete(self, message: Message) -> None:
        self.workspace.change(message, deleted=True)
        await self._report(message, self.activities.deletion(message))

    async def press(
        self,
        member: Member,
        message: Message,
        action: Element,
        inputs: Mapping[str, str],
        *,
        in_dialog: bool = False,
        trigger: str = "manual",
    ) -> Answer:
        """A button on `message`, or in a dialog that was opened from it."""
        data = action.get("data", {}) | {name: value for name, value in inputs.items() if value}
        make = self.activities
        match action.get("type"), in_dialog, opens_dialog(action):
            case "Action.Execute", False, _:
                return execute_answer(await self.send(make.execute(member, message, action, data, trigger)))
            case "Action.Submit", False, True:
                fetch = {key: value for key, value in data.items() if key != "msteams"}
                fetch["type"] = "task/fetch"
                return dialog_answer(await self.send(make.dialog(member, message, "task/fetch", fetch)))
            case "Action.Submit", True, False:
                return dialog_answer(await self.send(make.dialog(member, message, "task/submit", data)))
            case "Action.Submit", False, False:
                await self.send(make.submit(member, message, data))
                return Answer()
        raise Rejected(400, "BadArgument", f"This {action.get('type')} does nothing here.")

    async def install(self, member: Member, room: Room) -> None:
        """Teams tells of it twice."""
        self._admit_bot(room, True)
        await self.send(self.activities.installation(member, room, "add"))
        await self.send(self.activities.roster_change(member, room, "Added", [BOT]))

    async def uninstall(self, member: Member, room: Room) -> None:
        self._admit_bot(room, False)
        await self.send(self.activities.installation(member, room, "remove"))
        await self.send(self.activities.roster_change(member, room, "Removed", [BOT]))

    async def leave(self, people: Sequence[Member]) -> None:
        for member in people:
            member.in_team = False
        await self.send(self.activities.roster_change(people[0], self.workspace.general, "Removed", people))

    async def send(self, activity: Json) -> Any:
        self.last_activity = activity
        try:
            async with self._http.post(f"{self.bot_url}/api/messages", json=activity) as response:
                body = await response.text()
        except (aiohttp.ClientError, TimeoutError) as error:
            raise BotFailed(f"Unable to reach the bot: {error!r}") from error
        if response.status not in ((200,) if activity["type"] == "invoke" else (200, 201, 202, 204)):
            raise BotFailed(f"The bot answered {response.status}: {body:.300}")
        return json.loads(body) if body and activity["type"] == "invoke" else None

    async def _report(self, message: Message, activity: Json) -> None:
        room = message.room
        overheard = room.scope == "personal" or self.hears_everything
        if room.has_bot and (overheard or message.only_for or BOT in message.mentioned):
            await self.send(activity)

    def _mentioned(self, room: Room, text: str) -> tuple[Member, ...]:
        pieces = split_at_mentions(text, [BOT, *self.workspace.people_in(room)])
        return tuple(dict.fromkeys(piece for piece in pieces if isinstance(piece, Member)))

    def _admit_bot(self, room: Room, present: bool) -> None:
        """An app joins or leaves all of a Team's channels at once."""
        for other in self.workspace.rooms.values():
            if other is room or other.scope == room.scope == "channel":
                other.has_bot = present
