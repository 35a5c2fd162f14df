"""What a move asks the channel to show."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from cards.elements import Card
from engine.basics import Person


@dataclass(frozen=True)
class Hindsight:
    """Adds to a card what only the whole log can tell. The card goes without if that is slow to read."""

    game: int  # its number
    add: Callable[[Card, Any], Card]  # is given that game's history


@dataclass(frozen=True)
class Post:
    """One message. A later post with the same key replaces it in place."""

    key: str
    draw: Callable[[], Card]  # called only for the newest post of a key, and only when it is sent
    under: str = ""  # the key of the post whose thread this joins; empty starts a thread
    update_only: bool = False  # not worth a new message if the key was never sent
    # As `update_only`, and an earlier post of this key that is still unsent is dropped too.
    moot: bool = False
    fleeting: bool = False  # the record has all of it, so a channel that is far behind may go without it
    hindsight: Hindsight | None = None
    # A nudge for one person. It is a new message, which the next post of its key deletes.
    to: Person | None = None
    receipt: str = ""  # added as it is sent, so that a newer receipt is never the reason for an update
