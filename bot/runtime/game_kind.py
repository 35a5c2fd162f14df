"""All that the runner needs to know about a kind of game."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Generic, TypeVar

from cards.post import Post
from engine.basics import Event, Refusal
from engine.chronicle import Chronicle
from engine.dice import Dice
from engine.seal import Sealing

State = TypeVar("State")
Command = TypeVar("Command")
GameEvent = TypeVar("GameEvent", bound=Event)


@dataclass(frozen=True, eq=False)
class Game(Generic[State, Command, GameEvent]):
    """A channel has one log for each kind, and its games follow one another in that log."""

    kind: str
    initial: State  # a frozen Struct that does not grow with the log; snapshots are its encoding
    events: Any  # the union of the event types, for decoding
    decide: Callable[[State, Command, Dice, datetime], Sequence[GameEvent] | Refusal]
    evolve: Callable[[State, GameEvent], State]
    posts: Callable[[State, Sequence[GameEvent], State], Iterable[Post]]  # before, one move's events, after
    due: Callable[[State], datetime | None]  # when the game next needs waking
    wake: Callable[[State], Awaitable[Command]]  # the command to run then
    fold_version: int = 1  # a snapshot that another version of `evolve` made is ignored
    upcast: Callable[[int, Any], Any] = lambda stored_format, event: event  # from a row of an earlier format
    sealing: Sealing | None = None  # with it, the state has a `seal`, which the runner keeps
    history: type[Chronicle] | None = None  # with it and `sealing`, each game's history is kept in pages
