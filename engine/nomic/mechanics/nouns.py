"""Guesses at the grammar of the names that players give to counters."""

from engine.nomic.mechanics.glossary import POSSESSIONS
from engine.nomic.mechanics.model import GAME

_PLAIN_QUOTES = str.maketrans("“”\n\r", '""  ')


def noun(name: str) -> str:
    return name.removeprefix(GAME).replace("_", " ")


def is_plural(name: str) -> bool:
    return name.endswith("s") and not name.endswith(("ss", "us", "is"))


def is_state(name: str) -> bool:
    """Like "shamed": something that a player is, and not something that they have."""
    return len(name) > 4 and name.endswith("ed") and not name.endswith("eed") and name not in POSSESSIONS


def amount_of(number: int, name: str) -> str:
    words = noun(name)
    if abs(number) == 1 and is_plural(words) and not words.endswith(("ies", "xes", "ches", "shes", "sses")):
        words = words[:-1]
    return f"{number:,} {words}"


def possession(name: str) -> str:
    """A singular phrase that can follow "their"."""
    if name in POSSESSIONS:
        return POSSESSIONS[name]
    if is_state(name):
        return f"“{noun(name)}” count"
    return f"number of {noun(name)}" if is_plural(name) else noun(name)


def quoted(text: str) -> str:
    """A player's own words, which cannot close the quotes and pass for the bot's."""
    return f"“{text.translate(_PLAIN_QUOTES)}”"
