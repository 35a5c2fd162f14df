"""A log's moves as anyone may see them, each with its seal."""

import msgspec
from msgspec.structs import replace

from bot.runtime.codec import Move
from engine.seal import SealedMove, Sealing

_MOVE = msgspec.json.Decoder(SealedMove)


class Transcript:
    def __init__(self, sealing: Sealing) -> None:
        self._sealing = sealing
        self._games: list[list[bytes]] = []  # encoded, since it stays in memory

    def add(self, move: Move) -> None:
        *closing, last = self._sealing.moves(move.before.seal, move.at, move.row.format, move.row.events)
        # The stored seal goes out, so that a row changed in the store does not fit it.
        for each in (*closing, replace(last, seal=move.after.seal.digest)):
            if each.n == 1:
                self._games.append([])
            self._games[-1].append(msgspec.json.encode(each))

    def moves(self, game: int, count: int) -> list[SealedMove]:
        """The first moves of the game of that number."""
        return [_MOVE.decode(each) for each in self._games[game - 1][:count]]
