"""A channel's JSON export. Every other form of the record is drawn from it."""

from msgspec import Struct

from engine.andys.export import Andys
from engine.nomic.views.export import Nomic

FORMAT = 1
TITLES = {"nomic": "Nomic", "andys": "Andy's Dice"}


class Export(Struct, frozen=True):
    format: int
    nomic: Nomic | None
    andys: Andys | None

    def games(self) -> dict[str, Nomic | Andys]:
        """Those that the channel has, by kind."""
        return {kind: game for kind, game in (("nomic", self.nomic), ("andys", self.andys)) if game}
