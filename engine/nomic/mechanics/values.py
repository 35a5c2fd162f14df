"""The values that rules keep. Each has an owner, and is a counter, a label or a link."""

from typing import NamedTuple

Value = int | str


class Name(NamedTuple):
    word: str
    owner: str = "player"  # or "game", or a kind of thing. In an effect, a path to its holder, like "gift"

    @classmethod
    def spelt(cls, text: str) -> "Name":
        """As events store it: “gold” for what each player has, and “game.pot” for what the game has."""
        return cls(text.removeprefix("game."), "game") if text.startswith("game.") else cls(text)

    @classmethod
    def written(cls, text: str) -> "Name":
        """As mechanics write it, where things have values too: “guild.gold”."""
        owner, _, word = text.rpartition(".")
        return cls(word, owner or "player")

    def __str__(self) -> str:
        return self.word if self.personal else f"{self.owner}.{self.word}"

    @property
    def shared(self) -> bool:
        return self.owner == "game"

    @property
    def personal(self) -> bool:
        return self.owner == "player"

    @property
    def of_a_thing(self) -> bool:
        return self.owner not in ("player", "game")

    def holders(self, players: list[str]) -> list[str]:
        """Whose value an effect on these players changes. The game's own has no player."""
        return [""] if self.shared else players


class Counter(NamedTuple):
    start: int

    def admits(self, value: Value | None) -> bool:
        return type(value) is int


class Label(NamedTuple):
    start: str
    choices: tuple[str, ...]  # none, if it holds any text

    def admits(self, value: Value | None) -> bool:
        return value in self.choices if self.choices else isinstance(value, str)


class Link(NamedTuple):
    """Holds the id of a player or a thing, or nothing."""

    to: str  # "player", a kind of thing, or "" for either
    start: str = ""

    def admits(self, value: Value | None) -> bool:
        return isinstance(value, str)


Declared = Counter | Label | Link
TEXT_LABEL = Label("", ())
POINTS, VOTES = Name("points"), Name("votes")
ALWAYS_KEPT = (POINTS, VOTES)  # counters that no rule need declare
