"""Sends the answer to a post: to its sender alone if that is wanted and allowed, or else to the thread."""

import logging

from bot.chat.connector import Gone, SendError
from bot.chat.messages import Clicked, Incoming, Said, Say, Show
from bot.runtime import Outbox
from bot.teams.answers import reply_card
from bot.teams.connector import ReplyCard

log = logging.getLogger(__name__)


async def send_reply(outbox: Outbox, incoming: Incoming, reply: Say | Show, activity_id: str) -> None:
    """Its types are the guard: a `Secret` cannot be passed in."""
    place, conversation, sender = incoming.place, incoming.conversation, incoming.sender
    try:
        card = ReplyCard(reply_card(reply), activity_id)
        if not (reply.private and await outbox.send_targeted(place, conversation, card, sender)):
            await _send_openly(outbox, incoming, reply, activity_id)
    except SendError as error:
        log.warning("A reply was not delivered: %s", error)


async def _send_openly(outbox: Outbox, incoming: Incoming, reply: Say | Show, activity_id: str) -> None:
    slash = isinstance(incoming, Said) and incoming.slash
    left_no_post = slash or isinstance(incoming, Clicked)
    card = ReplyCard(reply_card(reply, incoming.sender.name if left_no_post else ""), activity_id)
    try:
        await outbox.send(incoming.place, incoming.conversation, card)
    except Gone:
        if not slash:
            raise
        await outbox.send(incoming.place, "", card)  # typed outside any thread, so there is none to join
