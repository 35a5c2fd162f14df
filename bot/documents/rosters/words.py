"""The words in which a roster says how a player stands."""

import re
from typing import Literal

from engine.words import folded

Status = Literal["active", "inactive", "away", "forfeited"]

STATUSES: dict[str, Status] = {
    **dict.fromkeys(("active", "playing", "in", "current", "current turn"), "active"),
    **dict.fromkeys(("inactive", "dormant", "idle"), "inactive"),
    **dict.fromkeys(("away", "absent", "on leave", "on break", "vacation", "on vacation"), "away"),
    **dict.fromkeys(("forfeited", "forfeit", "quit", "left", "resigned", "out"), "forfeited"),
    **dict.fromkeys(("former", "past", "retired"), "forfeited"),
}
_NOT_A_WORD = re.compile(r"[\W_]+")


def bare_words(text: str) -> str:
    """Words without case, accents or punctuation."""
    return _NOT_A_WORD.sub(" ", folded(text).casefold()).strip()  # "№" folds to "No"


def status_under(title: str) -> Status | None:
    """What a title such as "Inactive players" says of everyone under it."""
    return STATUSES.get(bare_words(title[:60]).removesuffix(" players").removesuffix(" members"))
