"""The part of the Bot Connector API that a Teams bot calls: posts, updates, members and channels."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from aiohttp import web

from bot.demo.limits import TARGETED_LIFE, Rejected, Throttle, content_of
from bot.demo.workspace import BOT, TENANT, Json, Member, Message, Room, Workspace

PREFIX = "/teams"
_Call = Callable[[web.Request], Awaitable[Json]]


class ConnectorApi:
    def __init__(self, workspace: Workspace, throttle: Throttle | None = None) -> None:
        self._workspace = workspace
        self._throttle = throttle
        self.rejections: list[Rejected] = []
        self.outages: list[Rejected] = []  # each fails one coming call

    def add_routes(self, app: web.Application) -> None:
        conversation = "conversations/{conversation}"
        calls: list[tuple[str, str, _Call]] = [
            ("POST", "conversations", self._start_thread),
            ("POST", f"{conversation}/activities", self._send),
            ("POST", f"{conversation}/activities/{{activity}}", self._send),
            ("PUT", f"{conversation}/activities/{{activity}}", self._update),
            ("DELETE", f"{conversation}/activities/{{activity}}", self._delete),
            ("GET", f"{conversation}/pagedmembers", self._members),
            ("GET", f"{conversation}/members/{{member}}", self._member),
            ("GET", "teams/{team}/conversations", self._channels),
            ("GET", "teams/{team}", self._team),
        ]
        for method, path, call in calls:
            app.router.add_route(method, f"{PREFIX}/v3/{path}", partial(self._answer, call))
        app.router.add_get(f"{PREFIX}/files/{{message}}", self._download)

    async def _download(self, request: web.Request) -> web.Response:
        """Stands in for SharePoint, which takes the key in the address and refuses a bot's token."""
        message = self._workspace.messages.get(request.match_info["message"])
        for upload in message.files if message and not message.deleted else ():
            if upload.key == request.query.get("tempauth") and "Authorization" not in request.headers:
                return web.Response(body=upload.data, content_type="application/octet-stream")
        raise web.HTTPUnauthorized

    async def _answer(self, call: _Call, request: web.Request) -> web.Response:
        if self.outages:
            return _refusal(self.outages.pop(0))
        try:
            if "Origin" in request.headers:  # browsers send it, and bots don't
                raise Rejected(401, "Unauthorized", "Only the bot may call this.")
            return web.json_response(await call(request), status=201 if request.method == "POST" else 200)
        except Rejected as rejected:
            self.rejections.append(rejected)
            return _refusal(rejected)

    async def _start_thread(self, request: web.Request) -> Json:
        match await _body(request):
            case {"isGroup": True, "channelData": {"channel": {"id": str(channel)}}, "activity": activity}:
                room, _ = self._locate(channel)
                if room.scope == "channel":
                    message = self._workspace.add(room, "", BOT, **self._admit(room, activity))
                    return {"id": message.conversation, "activityId": message.id}
            case {"bot": {"id": _}, "members": [{"id": str(who)}], "channelData": {"tenant": {"id": _}}}:
                if member := self._workspace.member(who):
                    return {"id": self._workspace.personal_chat(member).id}
        raise Rejected(400, "BadArgument", "A new thread needs isGroup, a channel's id and an activity.")

    async def _send(self, request: web.Request) -> Json:
        """Only the conversation id picks the thread, never the message that is replied to."""
        room, root = self._locate(request.match_info["conversation"])
        activity = await _body(request)
        only_for = self._recipient(room, activity) if _is_targeted(request) else None
        if root and self._workspace.messages[root].only_for not in (None, only_for):
            raise Rejected(404, "ConversationNotFound", "A targeted message starts no thread for others.")
        content = self._admit(room, activity) | {"only_for": only_for}
        reply_to = request.match_info.get("activity") or activity.get("replyToId") or ""
        return {"id": self._workspace.add(room, root, BOT, reply_to=reply_to, **content).id}

    async def _update(self, request: web.Request) -> Json:
        message = self._own_message(request)
        activity = await _body(request)
        content = self._admit(message.room, activity)
        if message.only_for and "recipient" in activity:
            raise Rejected(400, "BadArgument", "An update cannot name a recipient.")
        self._workspace.change(message, **content)
        return {"id": message.id}

    async def _delete(self, request: web.Request) -> Json:
        self._workspace.change(self._own_message(request), deleted=True)
        return {}

    async def _members(self, request: web.Request) -> Json:
        people = self._workspace.people_in(self._locate(request.match_info["conversation"])[0])
        try:
            start = int(request.query.get("continuationToken") or 0)
            end = start + min(max(int(request.query.get("pageSize", 200)), 50), 500)
        except ValueError:
            raise Rejected(400, "BadArgument", "That is not a page size or a continuation token.") from None
        more = {"continuationToken": str(end)} if end < len(people) else {}
        return {"members": [*map(_profile, people[start:end])], **more}

    async def _member(self, request: web.Request) -> Json:
        room, _ = self._locate(request.match_info["conversation"])
        member = self._workspace.member(request.match_info["member"])
        if member is None or member not in self._workspace.people_in(room):
            raise Rejected(404, "MemberNotFoundInConversation", "No such member.")
        return _profile(member)

    async def _team(self, request: web.Request) -> Json:
        return {"id": self._general(request).id, "name": self._workspace.name}

    def _general(self, request: web.Request) -> Room:
        general, _ = self._locate(request.match_info["team"])
        if general is not self._workspace.general:
            raise Rejected(404, "NotFound", "No such team.")
        return general

    async def _channels(self, request: web.Request) -> Json:
        general = self._general(request)
        channels = [room for room in self._workspace.rooms.values() if room.scope == "channel"]
        return {"conversations": [{"id": c.id, "name": None if c is general else c.name} for c in channels]}

    def _locate(self, conversation: str) -> tuple[Room, str]:
        room_id, _, root = conversation.partition(";messageid=")
        room, first = self._workspace.rooms.get(room_id), self._workspace.messages.get(root)
        if room is None or (root and (first is None or first.conversation != conversation or first.deleted)):
            raise Rejected(404, "ConversationNotFound", "No such conversation.")
        if not room.has_bot:
            raise Rejected(403, "BotNotInConversationRoster", "The bot is not part of this conversation.")
        return room, root

    def _own_message(self, request: web.Request) -> Message:
        room, root = self._locate(request.match_info["conversation"])
        message = self._workspace.messages.get(request.match_info["activity"])
        if message is None or message.deleted or message.room is not room or root not in ("", message.root):
            raise Rejected(404, "ActivityNotFoundInConversation", "No such message.")
        expired = message.only_for and self._workspace.clock() - message.at > TARGETED_LIFE
        if expired or bool(message.only_for) != _is_targeted(request):
            raise Rejected(404, "ActivityNotFoundInConversation", "No such message.")
        if message.author is not BOT:
            raise Rejected(403, "NotEnoughPermissions", "A bot can change only its own messages.")
        return message

    def _recipient(self, room: Room, activity: Any) -> Member:
        match activity:
            case {"recipient": {"id": str(recipient), "isTargeted": True}} if room.scope != "personal":
                member = self._workspace.member(recipient)
                if member is None or member not in self._workspace.people_in(room):
                    raise Rejected(404, "MemberNotFoundInConversation", "No such member.")
                return member
        raise Rejected(400, "BadArgument", "A targeted message needs a group, and a recipient in it.")

    def _admit(self, room: Room, activity: Any) -> Json:
        text, card = content_of(activity)
        if self._throttle:
            self._throttle.admit(room.id)
        return {"typed": text, "card": card, "mentioned": self._workspace.mentioned_in(activity, card)}


def _is_targeted(request: web.Request) -> bool:
    """Only the query decides: a recipient alone makes a public post."""
    return request.query.get("isTargetedActivity") == "true"


def _refusal(rejected: Rejected) -> web.Response:
    wait = {} if rejected.retry_after is None else {"Retry-After": str(rejected.retry_after)}
    error = {"code": rejected.code, "message": rejected.reason}
    return web.json_response({"error": error}, status=rejected.status, headers=wait)


async def _body(request: web.Request) -> Any:
    try:
        return await request.json()
    except ValueError:
        raise Rejected(400, "BadArgument", "The body is not JSON.") from None


def _profile(member: Member) -> Json:
    # `objectId` is the spelling in Microsoft's samples, and the one that the SDK does not map.
    return {"id": member.chat_id, "objectId": member.id, "name": member.name, "tenantId": TENANT}
