"""The things that rules have made, and what only some people may see."""

from msgspec import Struct

from engine.nomic.mechanics.things import NAME
from engine.nomic.mechanics.values import Value
from engine.nomic.model.stored import Thing, Use


class World(Struct, frozen=True):
    """Everyone may see all of this. A secret value has no place in its holder's `values`."""

    things: dict[str, Thing] = {}
    made: int = 0
    # Kept in step with `things`, so that a move in a large world need not go through it.
    of_kind: dict[str, tuple[str, ...]] = {}
    owned: dict[str, dict[str, tuple[str, ...]]] = {}  # by kind, and then by owner
    firsts: dict[str, dict[str, tuple[str, ...]]] = {}  # the starting things, gone or not, by kind and key
    promise: str = ""  # the hash of the key to the secret draws
    shuffles: int = 0

    def owned_by(self, owner: str, kind: str) -> tuple[str, ...]:
        return self.owned.get(kind, {}).get(owner, ())

    def first(self, kind: str, key: str) -> str:
        return next((each for each in self.firsts.get(kind, {}).get(key, ()) if each in self.things), "")

    def keeper(self, holder: str) -> str:
        """The player who holds this, however many things lie between, or nothing."""
        while holder in self.things:
            holder = self.things[holder].owner
        return holder

    def look_alikes(self, thing: Thing) -> list[str]:
        """Those that nobody could tell from it without seeing their secrets."""
        others = self.owned_by(thing.owner, thing.kind)
        return [key for key in others if self.things[key].values == thing.values]


class Secrets(Struct, frozen=True):
    """No view reads this, other than a player's own hand and forms."""

    values: dict[str, dict[str, Value]] = {}  # by holder, of which the game is ""
    told: dict[str, tuple[str, ...]] = {}  # the latest private words to each player
    uses: dict[str, dict[str, Use]] = {}  # of sealed actions, by action and then by player
    gone: dict[str, str] = {}  # the secret names of the things last destroyed, to check their draws by
    key: str = ""
    rolls: int = 0

    def name_of(self, thing: str) -> str:
        return str(self.values.get(thing, {}).get(NAME, ""))
