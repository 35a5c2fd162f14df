"""A log's moves as anyone may see them, each with its seal."""

import msgspec
from msgspec.structs import replace

from bot.runtime.codec import Move
from bot.store.records import Row
from engine.seal import Seal, SealedMove, Sealing

_MOVE = msgspec.json.Decoder(SealedMove)


def sealed(sealing: Sealing, before: Seal, row: Row) -> list[SealedMove]:
    """One move, or two if the row closes one game and opens the next."""
    *closing, last = sealing.moves(before, row.at, row.format, row.events)
    # The stored seal goes out, so that a row changed in the store does not fit it.
    return [*closing, replace(last, seal=row.seal.digest) if row.seal else last]


class Transcript:
    """All of a short log's."""

    def __init__(self, sealing: Sealing) -> None:
        self._sealing = sealing
        self._games: list[list[bytes]] = []  # encoded, since it stays in memory

    def add(self, move: Move) -> None:
        for each in sealed(self._sealing, move.before.seal, move.row):
            if each.n == 1:
                self._games.append([])
            self._games[-1].append(msgspec.json.encode(each))

    def moves(self, game: int, count: int) -> list[SealedMove]:
        """The first moves of the game of that number."""
        return [_MOVE.decode(each) for each in self._games[game - 1][:count]]
