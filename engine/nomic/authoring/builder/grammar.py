"""What the builder is made of: a phrase has blanks, each blank has a menu, and a menu offers more phrases."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from hashlib import blake2b
from typing import Any, NamedTuple

from engine.basics import Refused
from engine.nomic.mechanics.catalogue import Catalogue
from engine.nomic.mechanics.document import Node
from engine.nomic.mechanics.english.phrases import Speaker
from engine.nomic.mechanics.expressions import path
from engine.nomic.mechanics.inputs import Input
from engine.nomic.mechanics.kinds import NUMBER, THING, Kind, Kinds
from engine.nomic.mechanics.tidying import plain_typing
from engine.nomic.model.state import Game

BLANK = re.compile(r"<([a-z_]+[0-9]?)([?*+]?)>")  # in mechanics
SPOKEN = re.compile(r"<([a-z_]+[0-9]?)(?::([a-z_]+))?>")  # in words, where an amount may name its counter
IF_GIVEN = re.compile(r"\[([^\[\]]*)\]")
TYPED = "="  # starts an answer that was typed
GAP = "…"
THEN = ", and then "


class Blank(NamedTuple):
    name: str  # its menu's, with a digit if a phrase has two
    mark: str  # ? for at most one, * for any number, + for at least one

    @property
    def menu(self) -> str:
        return self.name.rstrip("0123456789")

    @property
    def repeats(self) -> bool:
        return self.mark in ("*", "+")


@dataclass(frozen=True, eq=False)
class Context:
    """What the choices so far let a blank speak of."""

    game: Game
    known: Catalogue
    kinds: Kinds
    speaker: Speaker
    subject: str = "player"
    held: Kind = NUMBER  # of the value that was last chosen
    word: str = ""  # the name, or setting, that was last chosen
    inputs: tuple[Input, ...] = ()
    depth: int = 0
    in_loop: bool = False
    kept: tuple["Option", ...] = ()  # the parts of a rule that no phrase can say
    menus: dict[str, "Menu"] = field(default_factory=dict, init=False)

    def menu(self, name: str) -> "Menu":
        if name not in self.menus:
            self.menus[name] = _MENUS[name](self)
        return self.menus[name]

    def but(self, **changes: Any) -> "Context":
        return replace(self, **changes)

    def deeper(self, **changes: Any) -> "Context":
        return replace(self, depth=self.depth + 1, **changes)

    def given(self, kinds: Kinds, **called: str) -> "Context":
        return replace(self, kinds=self.kinds | kinds, speaker=self.speaker.calling(**called))

    def kind_of(self, dotted: str) -> Kind:
        root, *words = dotted.split(".")
        kind = self.kinds[root]
        for word in words:
            kind = (kind.fields or {})[word]
        return kind

    def called(self, dotted: str) -> str:
        return self.speaker.thing(path(dotted).tree)

    def said_of_subject(self, words: str, mechanics: Any) -> "Option":
        their = "its" if self.kind_of(self.subject).name == THING else "their"
        return Option(words.replace("<their>", their), _about(mechanics, self.subject), known_by=mechanics)


@dataclass(frozen=True, eq=False)
class Option:
    """A phrase on a menu."""

    words: str
    mechanics: Any
    context: Context | None = None  # for its blanks and what follows it, if it changes that
    title: str = ""  # on the menu, if not its words
    is_literal: bool = False  # it has no blanks, whatever a player's text in it looks like
    encloses: bool = False  # what it and its blanks bring into the context ends with it
    is_compound: bool = False  # its words need brackets beside others of their sort
    known_by: Any = None  # what tells it from the rest of its menu, if not its mechanics

    @cached_property
    def key(self) -> str:
        """The same for as long as the game offers it, so that a card which is left open still works."""
        return blake2b(repr(self.known_by or self.mechanics).encode(), digest_size=4).hexdigest()

    @cached_property
    def blanks(self) -> list[Blank]:
        """In the order in which they are asked, which is that of the mechanics."""
        found = () if self.is_literal else BLANK.findall(repr(self.mechanics))
        return [*dict.fromkeys(Blank(*each) for each in found)]

    @property
    def shown(self) -> str:
        words = self.words if self.is_literal else SPOKEN.sub(GAP, IF_GIVEN.sub("", self.words))
        return self.title or words


class Entry(NamedTuple):
    """An answer that is typed."""

    read: Callable[[Node], Option]  # raises `Refused`
    examples: tuple[str, ...]  # the first that it takes stands in until there is an answer
    is_number: bool = False
    longest: int = 60


@dataclass(frozen=True, eq=False)
class Menu:
    ask: str
    options: Iterable[Option] = ()
    entry: Entry | None = None
    none: str = ""  # if a blank that may stay empty is to be asked anyway, the choice that leaves it so
    more: str = ""  # what it is called to fill such a blank later, or to add another
    joint: str = " and "
    is_asked: bool = True  # if not, its example will do

    @cached_property
    def by_key(self) -> dict[str, Option]:
        return {option.key: option for option in self.options}

    @cached_property
    def _typed(self) -> dict[str, Option]:
        return {}

    def read(self, typed: str) -> Option:
        """Raises `Refused`."""
        assert self.entry
        if typed not in self._typed:
            self._typed[typed] = self.entry.read(Node("", " ".join(plain_typing(typed).split())))
        return self._typed[typed]

    def option(self, answer: str) -> Option | None:
        try:
            return (
                self.read(answer[1:]) if answer.startswith(TYPED) and self.entry else self.by_key.get(answer)
            )
        except Refused:
            return None

    @cached_property
    def example(self) -> str:
        examples = self.entry.examples if self.entry else ()
        return next((each for each in examples if self.option(TYPED + each)), "")

    def stand_ins(self) -> Iterator[Option]:
        if self.example:
            yield self.read(self.example)
        yield from self.by_key.values()


_MENUS: dict[str, Callable[[Context], Menu]] = {}


def menu(offer: Callable[[Context], Menu]) -> Callable[[Context], Menu]:
    """Declares the menu of every blank that has this function's name."""
    name = offer.__name__.strip("_")
    assert name not in _MENUS
    _MENUS[name] = offer
    return offer


def literal(words: str, mechanics: Any, context: Context | None = None, title: str = "") -> Option:
    return Option(words, mechanics, context, title, is_literal=True)


def heading(title: str, blank: str) -> Option:
    """Stands for a whole menu, to keep a list short."""
    return Option(f"<{blank}>", f"<{blank}>", title=title)


def _about(mechanics: Any, subject: str) -> Any:
    if isinstance(mechanics, dict):
        return {key: _about(value, subject) for key, value in mechanics.items()}
    return mechanics.replace("<subject>", subject)
