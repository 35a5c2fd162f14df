"""Suggests which Team member each name on a roster stands for."""

from collections import Counter
from collections.abc import Callable, Sequence

from bot.documents.rosters.words import bare_words
from engine.basics import Person

_Words = frozenset[str]


def _abbreviates(name: _Words, full: _Words) -> bool:
    """As "Ana R." does "Ana Ruiz"."""
    spare = full - name
    return bool(name & full) and all(any(word.startswith(short) for word in spare) for short in name - full)


_LIKENESSES: tuple[Callable[[_Words, _Words], bool], ...] = (
    lambda name, full: name == full,
    lambda name, full: name < full or full < name,
    _abbreviates,
)


def matches(names: Sequence[str], people: Sequence[Person]) -> list[Person | None]:
    """Surer likenesses go first. A name that fits two people, or shares one with another, is left open."""
    wanted = [_words(name) for name in names]
    free = {person: words for person in people if (words := _words(person.name))}
    found: list[Person | None] = [None] * len(names)
    for alike in _LIKENESSES:
        fitting = {
            index: [person for person, full in free.items() if alike(name, full)]
            for index, name in enumerate(wanted)
            if name and not found[index]
        }
        claims = Counter(person for candidates in fitting.values() for person in candidates)
        for index, candidates in fitting.items():
            if len(candidates) == 1 and claims[candidates[0]] == 1:
                found[index] = candidates[0]
            elif candidates:
                wanted[index] = frozenset()
        free = {person: words for person, words in free.items() if person not in found}
    return found


def likeliest(name: str, people: Sequence[Person], most: int) -> list[Person]:
    """A short list to choose from, for a Team that is too large to list."""
    starts = {word[:2] for word in _words(name)}
    ranked = sorted(people, key=lambda person: -len(starts & {word[:2] for word in _words(person.name)}))
    return sorted(ranked[:most], key=lambda person: bare_words(person.name))


def _words(name: str) -> _Words:
    return frozenset(bare_words(name.replace("'", "").replace("’", "")).split())
