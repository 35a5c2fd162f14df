"""The world's part of the JSON export. It reads no secret: which values are secret follows from the rules."""

import re
from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from msgspec import Struct, field

from engine.nomic.interpreter.language import law_of
from engine.nomic.mechanics.things import NAME
from engine.nomic.mechanics.values import Counter, Link, Name, Value
from engine.nomic.model.state import Game
from engine.nomic.views import world as views

Kept = TypeVar("Kept")


class Thing(Struct, frozen=True, omit_defaults=True):
    id: str
    kind: str
    name: str | None  # empty if it has none
    owner: str | None
    counters: dict[str, int | None] = field(default_factory=dict)
    labels: dict[str, str | None] = field(default_factory=dict)
    links: dict[str, str | None] = field(default_factory=dict)

    @property
    def called(self) -> str:
        return self.name or f"{self.kind.replace('_', ' ')} {self.id}"


class Place(Struct, frozen=True):
    name: str
    owner: str  # a name, as are its visitors
    visitors: list[str]


class Map(Struct, frozen=True):
    name: str
    rows: list[list[Place | None]]  # of a grid
    places: list[Place]  # of any other map
    paths: list[list[int]]  # each joins two of those, by position


class Section(Struct, frozen=True):
    heading: str
    entries: list[list[str]]  # each a name, and then what is known of it


class World(Struct, frozen=True):
    """In words, as its card has it."""

    maps: list[Map]
    sections: list[Section]


class Held(NamedTuple):
    counters: dict[str, int | None]
    labels: dict[str, str | None]
    links: dict[str, str | None]


class Holdings:
    """Sorts the values of the players, the things and the game."""

    def __init__(self, game: Game) -> None:
        self._game, self._law = game, law_of(game)
        self._secrets: dict[str, list[Name]] = {}
        for name in sorted(self._law.secrets, key=str):
            self._secrets.setdefault(name.owner, []).append(name)

    def of(self, owner: str, values: dict[str, Value]) -> Held:
        """`owner` is "player", "game" or a kind of thing."""
        held = Held({}, {}, {})
        for word, value in values.items():
            if isinstance(value, int):
                held.counters[word] = value
            elif self._is_link(Name(word, owner), value):
                held.links[word] = value or None
            else:
                held.labels[word] = value
        for name in self._secrets.get(owner, ()):
            if declared := self._law.declared(name):
                is_link, is_counter = isinstance(declared, Link), isinstance(declared, Counter)
                (held.links if is_link else held.counters if is_counter else held.labels)[name.word] = None
        return held

    def shared(self) -> dict[str, Value | None]:
        """The game's counters and labels, in the order that it got them."""
        held = self.of("game", self._game.values)
        public = {word: value for word, value in self._game.values.items() if word not in held.links}
        return public | held.counters | held.labels

    def things(self) -> list[Thing]:
        found = []
        for thing in self._game.world.things.values():
            held = self.of(thing.kind, thing.values)
            name = held.labels.pop(NAME, "")
            found.append(Thing(thing.id, thing.kind, name, thing.owner or None, *held))
        return found

    def _is_link(self, name: Name, value: str) -> bool:
        if declared := self._law.declared(name):
            return isinstance(declared, Link)
        # Its rule is repealed, so only what it holds can tell.
        game = self._game
        is_an_id = value in game.players or bool(game.world.made and re.fullmatch(r"#[0-9]+", value))
        return is_an_id and name.word != NAME


def in_view(values: Mapping[str, Kept | None]) -> dict[str, Kept]:
    return {word: value for word, value in values.items() if value is not None}


def world_of(game: Game) -> World | None:
    if not law_of(game).has_world:
        return None
    view = views.world_view(game)
    maps = [
        Map(
            each.name,
            [[_place(place) if place else None for place in row] for row in each.rows],
            [*map(_place, each.places)],
            [*map(list, each.paths)],
        )
        for each in view.maps
    ]
    sections = [
        Section(section.heading, [[entry.name, *entry.facts] for entry in section.entries])
        for section in view.sections
    ]
    return World(maps, sections) if maps or sections else None


def _place(place: views.Place) -> Place:
    return Place(place.name, place.owner, [*place.visitors])
