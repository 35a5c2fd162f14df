"""Names the channels of someone's games, which the store knows only by id."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

from bot.chat.connector import Connector, SendError
from bot.chat.messages import Place
from engine.words import count, listed

_SECONDS = 2.0
_MOST_NAMED = 3


async def names_of(connector: Connector, places: Sequence[Place]) -> dict[str, str]:
    """By channel id. A name that Teams does not give in time is left vague."""
    names = {place.channel: "a channel" if place.team else "a group chat" for place in places}

    async def ask(place: Place) -> None:
        with suppress(SendError):
            if not place.team:  # a bot is not told a chat's name
                members = [person.name for person in await connector.members(place)]
                more = [count(len(members) - _MOST_NAMED, "other")] if members[_MOST_NAMED:] else []
                names[place.channel] = f"the chat of {listed([*members[:_MOST_NAMED], *more])}"
                return
            channels = await connector.channels(place)
            names.update(channels)
            if team := await connector.team_name(place):
                names.update({channel: f"{team} › {name}" for channel, name in channels.items()})

    with suppress(TimeoutError):
        async with asyncio.timeout(_SECONDS):
            await asyncio.gather(*map(ask, {place.team or place.channel: place for place in places}.values()))
    return names
