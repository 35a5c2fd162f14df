"""Activities in Teams' terms become messages in the bot's."""

from collections.abc import Iterator
from hashlib import blake2b
from typing import Any, Literal
from uuid import uuid4

from bot.chat.messages import Clicked, Edited, File, Incoming, Installed, Left, Place, Reacted, Said
from bot.teams.activity import Activity, ChannelData, Malformed
from bot.teams.people import People
from bot.teams.wording import read_wording

_FILE = "application/vnd.microsoft.teams.file.download.info"
_NO_CHANNEL_DATA = ChannelData()
_LEFT_TEAM = "teamMemberRemoved"
_FEELINGS = ("laugh", "surprised", "sad", "angry")  # the reactions that take no side


def read_incoming(activity: Activity, people: People) -> Incoming | None:
    """None for an activity that the bot has no use for."""
    place = _place(activity)
    by_a_player = activity.type in ("message", "invoke")  # other kinds may leave out the sender's object id
    common: dict[str, Any] = {
        "id": _delivery_id(activity),
        "place": place,
        "conversation": activity.conversation.id,
        "sender": people.sender(activity.sender) if by_a_player else people.known(activity.sender),
    }
    if _adds_the_bot(activity):
        return Installed(**common)
    if activity.type == "conversationUpdate":
        if place.scope == "channel" and (activity.channel_data or _NO_CHANNEL_DATA).event_type != _LEFT_TEAM:
            return None  # someone who leaves a private or shared channel is still in the Team
        gone = (people.known(account) for account in activity.members_removed or () if account.is_person)
        return Left(**common, people=left) if (left := tuple(gone)) else None
    if not activity.sender.is_person or activity.sender.id == activity.recipient.id:
        return None
    if activity.type == "invoke":
        return _invoked(activity, common)
    if activity.type == "messageReaction":
        takes_a_side = any(each.type not in _FEELINGS for each in activity.reactions_added or ())
        return Reacted(**common, message_id=activity.reply_to_id or "") if takes_a_side else None
    if activity.type == "messageDelete":
        return Edited(**common, message_id=activity.id or "")
    if activity.type == "messageUpdate":
        now = read_wording(activity)
        addressed = now.addressed or place.scope == "personal"
        return Edited(**common, message_id=activity.id or "", text=now.text, addressed=addressed)
    if activity.type != "message":
        return None
    if isinstance(activity.value, dict) and "verb" in activity.value:
        return _clicked(common, "submit", activity.value)
    wording, slash = read_wording(activity), bool(activity.recipient.is_targeted)
    return Said(
        **common,
        message_id=activity.id or "",
        text=wording.text,
        addressed=wording.addressed or slash or place.scope == "personal",
        mentions=tuple(people.known(account) for account in wording.mentioned),
        slash=slash,
        files=tuple(_files(activity)) if place.scope == "personal" else (),
    )


def _files(activity: Activity) -> Iterator[File]:
    for attachment in activity.attachments or ():
        if attachment.content_type == _FILE:
            url = attachment.content.get("downloadUrl") if isinstance(attachment.content, dict) else None
            if not isinstance(url, str):
                raise Malformed("A file needs a downloadUrl.")
            yield File((attachment.name or "the file")[-200:], url)


def _place(activity: Activity) -> Place:
    data, conversation = activity.channel_data or _NO_CHANNEL_DATA, activity.conversation
    channel, in_thread, _ = conversation.id.partition(";messageid=")
    scope: Literal["channel", "groupChat", "personal"]
    if data.team or in_thread or conversation.conversation_type == "channel":
        scope, channel = "channel", (data.channel and data.channel.id) or channel
    elif conversation.conversation_type == "personal" and not conversation.is_group:
        scope = "personal"
    else:  # when in doubt, assume that others can see
        scope = "groupChat"
    if not channel:
        raise Malformed("The conversation names no channel.")
    team = data.team.id if data.team else ""
    return Place(channel, scope, activity.service_url, team, activity.tenant, activity.recipient.id)


def _delivery_id(activity: Activity) -> str:
    """A post's id is only its millisecond, so two channels can share one, and every edit repeats it."""
    context = [activity.type, activity.conversation.id, activity.sender.id]
    if activity.type in ("messageUpdate", "messageDelete"):
        context.append(str(activity.timestamp))
    context.append(activity.id or uuid4().hex)
    return blake2b("\0".join(context).encode(), digest_size=16).hexdigest()


def _adds_the_bot(activity: Activity) -> bool:
    if activity.type == "installationUpdate":
        return activity.action == "add"
    added = (activity.members_added or ()) if activity.type == "conversationUpdate" else ()
    return any(account.id == activity.recipient.id for account in added)


def _invoked(activity: Activity, common: dict[str, Any]) -> Clicked | None:
    value = activity.value
    if not activity.name or not isinstance(value, dict):
        raise Malformed("An invoke needs a name and a value.")
    if activity.name in ("task/fetch", "task/submit"):
        return _clicked(common, "dialog", value.get("data"))
    if activity.name != "adaptiveCard/action":
        return None
    action = value.get("action")
    if not isinstance(action, dict):
        raise Malformed("A card's invoke needs an action.")
    return _clicked(common, "execute", action.get("data"), action.get("verb"))


def _clicked(
    common: dict[str, Any], via: Literal["execute", "submit", "dialog"], data: object, verb: object = None
) -> Clicked:
    if not isinstance(data, dict | None) or not isinstance(verb, str | None):
        raise Malformed("A click's verb must be text, and its data an object.")
    fields = {
        key: _as_text(value) for key, value in (data or {}).items() if value is not None and key != "msteams"
    }
    named = fields.pop("verb", "")
    return Clicked(**common, via=via, verb=verb or named, data=fields)


def _as_text(value: object) -> str:
    """Clients differ on whether a number input is sent as text."""
    if isinstance(value, str):
        return value
    if isinstance(value, int | float):
        return str(value).lower().removesuffix(".0")
    # Leaving it out would read as an untouched input, which casts a whole pool.
    raise Malformed("A click's data may hold only text, numbers and booleans.")
