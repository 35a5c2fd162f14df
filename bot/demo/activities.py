"""The Bot Framework activities that Teams sends to a bot."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from uuid import uuid4

from bot.demo.workspace import BOT, TENANT, Json, Member, Message, Room, Upload, Workspace

_SPACES_THAT_HTML_DROPS = re.compile(r"(?<![^ \n]) ")
_MENTION_SPAN = '<span itemscope="" itemtype="http://schema.skype.com/Mention" itemid="{}">{}</span>'


def split_at_mentions(text: str, people: Iterable[Member]) -> list[str | Member]:
    """Typed text in pieces, with each `@Name` replaced by its person. The longest name wins."""
    by_name = {person.name: person for person in reversed([*people])}
    names = "|".join(map(re.escape, sorted(by_name, key=len, reverse=True)))
    pieces = re.split(rf"(?<![\w@])@({names})(?!\w)", text) if names else [text]
    return [by_name[piece] if index % 2 else piece for index, piece in enumerate(pieces) if piece]


def account(member: Member) -> Json:
    return {"id": member.chat_id, "name": member.name} | ({"aadObjectId": member.id} if member.id else {})


class Activities:
    def __init__(self, workspace: Workspace, service_url: str) -> None:
        self._workspace = workspace
        self._service_url = service_url

    def post(self, message: Message) -> Json:
        activity = self._about(message, "message") | _content(message)
        if message.room.scope == "personal":  # anywhere else, a bot is not given files
            activity["attachments"] += [self._file(message, upload) for upload in message.files]
        return activity

    def edit(self, message: Message) -> Json:
        return self._about(message, "messageUpdate", eventType="editMessage") | _content(message)

    def deletion(self, message: Message) -> Json:
        return self._about(message, "messageDelete", eventType="softDeleteMessage")

    def reaction(self, member: Member, message: Message) -> Json:
        return self._on(member, message, "messageReaction") | {"reactionsAdded": [{"type": "like"}]}

    def execute(self, member: Member, message: Message, action: Json, data: Json, trigger: str) -> Json:
        pressed = {key: action[key] for key in ("type", "id", "title", "verb") if key in action}
        value = {"action": pressed | {"data": data}, "trigger": trigger}
        return self._on(member, message, "invoke") | {"name": "adaptiveCard/action", "value": value}

    def submit(self, member: Member, message: Message, data: Json) -> Json:
        return self._on(member, message, "message") | {"value": data}

    def dialog(self, member: Member, message: Message, name: str, data: Json) -> Json:
        value = {"data": data, "context": {"theme": "default"}}
        return self._on(member, message, "invoke") | {"name": name, "value": value}

    def installation(self, member: Member, room: Room, action: str) -> Json:
        return self._base("installationUpdate", member, room, room.id) | {"action": action}

    def roster_change(self, member: Member, room: Room, change: str, people: Sequence[Member]) -> Json:
        """`change` is Added or Removed. Teams leaves the names out."""
        details = {"eventType": f"teamMember{change}"} if room.scope == "channel" else {}
        activity = self._base("conversationUpdate", member, room, room.id, **details)
        if room.scope == "channel":  # news of the Team comes through General, whichever channel was picked
            activity["channelData"]["settings"] = {"selectedChannel": activity["channelData"].pop("channel")}
            activity["conversation"]["id"] = room.id if BOT in people else self._workspace.general.id
        nameless = [{k: v for k, v in account(person).items() if k != "name"} for person in people]
        return activity | {f"members{change}": nameless}

    def _file(self, message: Message, upload: Upload) -> Json:
        url = f"{self._service_url}files/{message.id}?tempauth={upload.key}"
        content = {"downloadUrl": url, "uniqueId": str(uuid4()), "fileType": upload.name.rpartition(".")[2]}
        kind = "application/vnd.microsoft.teams.file.download.info"
        return {"contentType": kind, "name": upload.name, "content": content}

    def _about(self, message: Message, kind: str, **details: str) -> Json:
        activity = self._base(kind, message.author, message.room, message.conversation, **details)
        if message.only_for:
            activity["recipient"]["isTargeted"] = True
        return activity | {"id": message.id}

    def _on(self, member: Member, message: Message, kind: str) -> Json:
        return self._base(kind, member, message.room, message.conversation) | {"replyToId": message.id}

    def _base(self, kind: str, sender: Member, room: Room, conversation: str, **details: str) -> Json:
        workspace = self._workspace
        data: Json = {"tenant": {"id": TENANT}, **details}
        if room.scope == "channel":
            data |= {"teamsChannelId": room.id, "teamsTeamId": workspace.general.id}
            data |= {"channel": {"id": room.id}, "team": {"id": workspace.general.id}}
        group = {} if room.scope == "personal" else {"isGroup": True}
        return {
            "type": kind,
            "id": f"f:{uuid4()}",
            # Teams gives seven decimals. The last six keep two edits apart while a test's clock stands still.
            "timestamp": f"{workspace.clock():%Y-%m-%dT%H:%M:%S}.{workspace.revision % 10**6:06}0Z",
            "channelId": "msteams",
            "serviceUrl": self._service_url,
            "from": account(sender),
            "recipient": account(BOT),
            "conversation": {"id": conversation, "conversationType": room.scope, "tenantId": TENANT, **group},
            "channelData": data,
            "locale": "en-US",
        }


def _content(message: Message) -> Json:
    """A post comes twice, flattened and as HTML. Each word of a mentioned name is a mention of its own."""
    flat, html = "", ""
    entities: list[Json] = []
    for piece in split_at_mentions(message.typed, message.mentioned):
        if isinstance(piece, str):
            flat += escape(piece, quote=False)
            html += escape(piece, quote=False)
            continue
        for index, word in enumerate(piece.name.split()):
            gap = "&nbsp;" if index else ""
            tag = f"<at>{escape(word, quote=False)}</at>"
            flat += gap + tag
            html += gap + _MENTION_SPAN.format(len(entities), escape(word, quote=False))
            entities.append({"type": "mention", "text": tag, "mentioned": account(piece) | {"name": word}})
    html = _SPACES_THAT_HTML_DROPS.sub("&nbsp;", html).replace("\n", "<br>")
    return ({"text": flat, "textFormat": "plain"} if flat else {}) | {
        "attachments": [{"contentType": "text/html", "content": f"<p>{html}</p>"}],
        "entities": [*entities, {"type": "clientInfo", "locale": "en-US", "platform": "Web"}],
    }
