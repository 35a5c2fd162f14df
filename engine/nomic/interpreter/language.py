"""The language as a whole: the reader, handed every effect and name, and what a game's rules add up to."""

from dataclasses import replace
from datetime import datetime
from functools import lru_cache

from engine.basics import Refused
from engine.dice import Dice
from engine.nomic.interpreter.effects import EFFECTS
from engine.nomic.interpreter.move import Move
from engine.nomic.interpreter.names import VOCABULARY
from engine.nomic.mechanics.document import load
from engine.nomic.mechanics.english.paragraphs import read_aloud
from engine.nomic.mechanics.reader import Reader
from engine.nomic.mechanics.structure import Mechanics
from engine.nomic.mechanics.vocabulary import LANGUAGE, OwnWords, Vocabulary
from engine.nomic.model.precedence import Law, combined
from engine.nomic.model.rulebook import Change, Rule
from engine.nomic.model.state import Game

_NEWER = VOCABULARY.newer()


def read(source: str) -> Mechanics:
    """Mechanics that someone proposes now. Raises `Refused` at a mistake, or past a limit."""
    return _read(source, LANGUAGE, limited=True)


def mechanics_of(holder: Rule | Change) -> Mechanics:
    """Mechanics that a game has stored. They met the limits of their day, and no fault in them stops play."""
    return _stored(holder.mechanics or "", holder.language)


def law_of(game: Game) -> Law:
    return law_from(game.rulebook.rules, tuple(game.fallbacks.items())).as_it_stands(game)


@lru_cache(maxsize=1024)
def law_from(rules: tuple[Rule, ...], fallbacks: tuple[tuple[str, str], ...] = ()) -> Law:
    return combined({rule: mechanics_of(rule) for rule in rules if rule.mechanics}, dict(fallbacks))


def vocabulary_of(game: Game) -> Vocabulary:
    """The built-in names, less those that this game was using for its own values before they were added."""
    own = [
        name
        for name in _NEWER
        if name in law_of(game).values
        or any(game.held(holder, name) is not None for holder in name.holders([*game.players]))
    ]
    vocabulary = VOCABULARY.without(own) if own else VOCABULARY
    law = law_of(game)
    return _with_words(vocabulary, tuple(law.plurals.items()), _own_words(tuple(law.mechanics.values())))


@lru_cache(maxsize=256)
def _own_words(rules: tuple[Mechanics, ...]) -> OwnWords:
    return OwnWords().including(rules)


@lru_cache(maxsize=256)
def _with_words(vocabulary: Vocabulary, plurals: tuple[tuple[str, str], ...], own: OwnWords) -> Vocabulary:
    return replace(vocabulary, kinds=dict(plurals), own=own)


def begin(game: Game, dice: Dice, now: datetime, viewer: str | None = None) -> Move:
    return Move(game, dice, now, law_of, vocabulary_of, viewer=viewer)


def reading(game: Game, holder: Rule | Change) -> list[str]:
    return read_aloud(mechanics_of(holder), vocabulary_of(game), law_of(game).usage)


@lru_cache(maxsize=256)
def _read(source: str, language: int, *, limited: bool) -> Mechanics:
    return Reader(EFFECTS, language).mechanics(load(source, limited=limited)) if source else Mechanics()


@lru_cache(maxsize=2048)
def _stored(source: str, language: int) -> Mechanics:
    if language > LANGUAGE:
        return Mechanics(unreadable="they were written with a newer release of Pickaxe")
    try:
        return _read(source, language, limited=False)
    except Refused as refused:
        return Mechanics(unreadable=refused.refusal.reason.rstrip("."))
