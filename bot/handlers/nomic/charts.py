"""Adds the chart of the scores to an answer. The scores are in the log, which is read once and kept."""

import asyncio

from bot.chat.messages import Incoming
from bot.handlers.nomic.playing import Games
from bot.runtime import StorageFailure
from cards.elements import Card
from cards.nomic.chart import with_chart
from engine.nomic.views.scores import scores_view

SECONDS = 1.5  # of the five that Teams gives a click


async def charted_in_time(card: Card, games: Games, incoming: Incoming) -> Card:
    """If a long log takes too long to read, the card goes without, and the next reads on from there."""
    try:
        async with asyncio.timeout(SECONDS):
            history = await games.history(incoming)
    except (TimeoutError, StorageFailure):
        return card
    return with_chart(card, scores_view(history))
