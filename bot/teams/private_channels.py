"""Microsoft's pages disagree on whether a bot may post in a private channel, so the bot tries it first."""

import logging
from contextlib import suppress

from cachetools import LRUCache

from bot.chat.connector import Blocked, SendError
from bot.chat.messages import Incoming
from bot.teams.activity import Activity
from bot.teams.connector import TeamsConnector
from cards.elements import notice

log = logging.getLogger(__name__)

_CAN_POST = "This is a private channel. Teams may not pass me the posts here that don't mention me."
_CANNOT_POST = (
    "Teams does not let me post in the private channel where you just called me, so I did nothing there. "
    "Play in a standard channel or a group chat."
)


class PrivateChannels:
    def __init__(self, connector: TeamsConnector) -> None:
        self._connector = connector
        self._open: LRUCache[str, bool] = LRUCache(20_000)

    async def shut_out(self, activity: Activity, command: Incoming) -> bool:
        """True if nothing that came of the command could be shown. Its sender is told in their own chat."""
        channel, place = activity.channel_data and activity.channel_data.channel, command.place
        if not channel or channel.type != "private" or place.channel in self._open:
            return False
        try:
            await self._connector.send(place, command.conversation, notice(_CAN_POST))
        except Blocked as error:
            log.warning("A private channel's command was dropped: %s", error, extra={"channel": channel.id})
            with suppress(SendError):
                chat = await self._connector.personal_chat(place, command.sender.chat_id)
                await self._connector.send(chat, "", notice(_CANNOT_POST))
            return True
        except SendError:
            return False  # an outage proves nothing, and a game's posts wait for its end
        self._open[place.channel] = True
        return False
