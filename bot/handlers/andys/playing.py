"""What typed commands and buttons share: making a move, and finding a player's tables."""

from bot.chat.messages import Incoming
from bot.handlers.andys.game import ANDYS
from bot.handlers.services import Services
from engine.andys.commands import Join, Move, Open, Play, Seen
from engine.andys.decide import NO_TABLE
from engine.andys.state import State, Table
from engine.andys.views import TableView, view
from engine.basics import Refused

IN_PRIVATE = (
    "Your dice are secret. Use “Show my dice” on the table's card, or send me “my dice” in a personal chat."
)

_MOST_CUPS = 10


class Tables:
    def __init__(self, services: Services) -> None:
        self._runner = services.runner
        self._store = services.store

    async def state(self, incoming: Incoming) -> State:
        _require_company(incoming)
        return await self._runner.state(ANDYS, incoming.place.channel)

    async def table(self, incoming: Incoming) -> Table:
        table = (await self.state(incoming)).table
        if table is None:
            raise Refused(NO_TABLE)
        return table

    async def play(self, incoming: Incoming, move: Move, seen: Seen) -> State:
        _require_company(incoming)
        place, sender = incoming.place, incoming.sender
        if isinstance(move, Open | Join):
            # Noted first: a note with no seat is harmless, but a seat with no note would be a lost cup.
            await self._store.put_note(_channels_group(sender.id), place.channel, b"1")
        outcome = await self._runner.run(ANDYS, place, incoming.id, Play(sender, move, seen, incoming.id))
        if outcome.refusal:
            raise Refused(outcome.refusal.reason)
        return outcome.state

    async def cups_of(self, player: str) -> list[TableView]:
        """This player's own view of each table, in any channel, where they hold a cup."""
        channels = await self._store.notes(_channels_group(player))
        states = [await self._runner.state(ANDYS, channel) for channel in channels]
        return [view(s, player) for s in states if s.table and player in s.table.cups][:_MOST_CUPS]


def _require_company(incoming: Incoming) -> None:
    if incoming.place.scope == "personal":
        raise Refused("Andy's Dice is played in a channel or group chat. Here, “my dice” shows your cup.")


def _channels_group(player: str) -> str:
    return f"andys-channels-{player}"
