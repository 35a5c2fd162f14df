"""What a player, a thing or the game holds, as one viewer may see it."""

from collections import Counter
from collections.abc import Iterable

from engine.nomic.interpreter.language import law_of
from engine.nomic.interpreter.values import name_for
from engine.nomic.mechanics.english.nouns import is_state, noun, plural_of
from engine.nomic.mechanics.things import NAME
from engine.nomic.mechanics.values import Link, Value
from engine.nomic.model.state import Game
from engine.words import count

_OF_A_SQUARE = ("row", "column")


def values_of(game: Game, holder: str, viewer: str = "") -> dict[str, Value]:
    """Those that rules in force keep and show, with each link as a name. No viewer sees no secret."""
    law, things = law_of(game), game.world.things
    held = (
        things[holder].values if holder in things else game.players[holder].values if holder else game.values
    )
    secrets = game.secrets.values.get(holder, {}) if game.sees(viewer, holder) else {}
    shown = {}
    for word, value in (held | secrets).items():
        name = name_for(game, holder, word)
        if (declared := law.declared(name)) and name not in law.quiet and (value != "" or not holder):
            shown[word] = game.pointed_at(value) if isinstance(declared, Link) else value
    return shown


def details(game: Game, key: str, viewer: str = "") -> list[str]:
    """A thing's values in words, less those that its name gives."""
    is_square = (kind := law_of(game).things.get(game.world.things[key].kind)) and kind.grid
    values = values_of(game, key, viewer).items()
    return [
        noun(word) if value == 1 and is_state(word) else f"{noun(word)} {value}"
        for word, value in values
        if value != 0 and word != NAME and not (is_square and word in _OF_A_SQUARE)
    ]


def name_of(game: Game, key: str, viewer: str = "") -> str:
    """Nothing, if it has no name that this viewer may see."""
    secret = game.secrets.name_of(key) if game.sees(viewer, key) else ""
    return secret or str(game.world.things[key].values.get(NAME, ""))


def counted(name: str, kind: str, copies: int) -> str:
    if not name:
        return count(copies, noun(kind), noun(plural_of(kind)))
    return f"{copies:,} × {name}" if copies > 1 else name


def inventory(game: Game, keys: Iterable[str], viewer: str = "") -> list[str]:
    """Like “2 × Axe” and “3 cards”."""
    tally = Counter((name_of(game, key, viewer), game.world.things[key].kind) for key in keys)
    return [counted(name, kind, copies) for (name, kind), copies in tally.items()]
