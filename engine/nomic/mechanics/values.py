"""The values that rules keep. Each has an owner, and is a counter or a label."""

from typing import Literal, NamedTuple

Value = int | str
Owner = Literal["player", "game"]


class Name(NamedTuple):
    word: str
    owner: Owner = "player"

    @classmethod
    def spelt(cls, text: str) -> "Name":
        """Mechanics write “gold” for what each player has, and “game.pot” for what the game has."""
        return cls(text.removeprefix("game."), "game") if text.startswith("game.") else cls(text)

    def __str__(self) -> str:
        return f"game.{self.word}" if self.shared else self.word

    @property
    def shared(self) -> bool:
        return self.owner == "game"

    def holders(self, players: list[str]) -> list[str]:
        """Whose value an effect on these players changes. The game's own has no player."""
        return [""] if self.shared else players


class Counter(NamedTuple):
    start: int


class Label(NamedTuple):
    start: str
    choices: tuple[str, ...]


Declared = Counter | Label
POINTS, VOTES = Name("points"), Name("votes")
ALWAYS_KEPT = (POINTS, VOTES)  # counters that no rule need declare
