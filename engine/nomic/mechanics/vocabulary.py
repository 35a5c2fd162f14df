"""The effects and names that mechanics can use. They are declared above, where the game is, and handed in."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

from engine.nomic.mechanics.values import TEXT_LABEL, Label, Link, Name

if TYPE_CHECKING:
    from engine.nomic.mechanics.checker import Checker
    from engine.nomic.mechanics.document import Node
    from engine.nomic.mechanics.english.clauses import Clause
    from engine.nomic.mechanics.english.phrases import Speaker
    from engine.nomic.mechanics.expressions import Expression
    from engine.nomic.mechanics.kinds import Kind, Kinds
    from engine.nomic.mechanics.reader import Reader
    from engine.nomic.mechanics.structure import Mechanics, Step
    from engine.nomic.mechanics.trigger_events import When

# Stored with each rule. Raise it when a release adds a name, or reads some source in a new way.
LANGUAGE = 2


class Reach(IntEnum):
    """What an effect acts on. A step's effects run in this order, and `to` aims the middle two."""

    NEWS = 0
    VALUES = 1
    PLAYERS = 2  # applied once for each
    GAME = 3


class Phrase(NamedTuple):
    """Words, and the mechanics that they stand for. docs/extending.md says how to write their blanks."""

    words: str
    mechanics: Any


class Effect:
    """One key of a step, such as `add`. A subclass says how it is read, checked, worded, offered and run."""

    key: ClassVar[str]
    position: int  # effects are read aloud, and run within their reach, from the lowest up
    reach: Reach
    rolls = False
    needs_turns = False
    is_secret = False  # nobody sees it but those it is aimed at
    has_payer = False  # it takes a `from`, and either side may be a game counter
    only_when: ClassVar[When | None] = None
    # What the builder offers. An effect that is written `key: true` needs neither.
    does: ClassVar[tuple[Phrase, ...]] = ()  # said of a <subject>
    happens: ClassVar[tuple[Phrase, ...]] = ()

    @classmethod
    def read(cls, node: Node, reader: Reader) -> Self:
        """Unless a subclass says otherwise, an effect is written `key: true`."""
        node.word("true")
        return cls()

    def check(self, checker: Checker, kinds: Kinds, step: Step) -> None:
        """Raises `Refused` if it names what the game lacks, or mixes kinds."""

    def in_words(self, step: Step, speaker: Speaker) -> Iterable[Clause]:
        raise NotImplementedError

    def changes(self) -> Mapping[Name, Expression | str | None]:
        """The values that it changes, each with what the change is worked out from."""
        return {}

    def written(self) -> Mapping[str, object]:
        """What it writes into each value, by that value's word. Text for a player's eyes goes under ""."""
        return {name.word: source for name, source in self.changes().items()}

    def plan(self, scope: Any) -> Any:
        """Works out its expressions. All of a step's plans are made before anything changes."""

    def plan_for(self, job: Any) -> Any:
        """In place of `plan`, for an effect that needs to know whom it is aimed at."""
        return self.plan(job.scope)

    def apply(self, job: Any) -> None:
        raise NotImplementedError


@dataclass(frozen=True, eq=False)
class Builtin:
    """A name that expressions can read, or a field of one."""

    kind: Kind
    words: str = ""  # a noun phrase or, for true or false, what holds when it is true
    get: Callable[..., Any] | None = None  # None if an event, an action or a roll gives it
    denial: str = ""  # what holds when it is false
    one: str = ""  # one item of a list
    fields: Mapping[str, Builtin] = field(default_factory=dict)
    since: int = 1  # the language that brought it. After the first, a game's own words win


class OwnWords(NamedTuple):
    """What a reading must know of the words that other rules have declared."""

    uncounted: frozenset[str] = frozenset()  # links and the like, however much they sound like a count
    buttons: frozenset[tuple[str, str]] = frozenset()  # each action's name and label
    tags: frozenset[str] = frozenset()
    inputs: frozenset[str] = frozenset()

    def including(self, rules: Collection[Mechanics]) -> OwnWords:
        actions = [action for own in rules for action in own.actions.values()]
        uncounted = {
            name.word
            for own in rules
            for name, kept in (own.values | own.of_things).items()
            if isinstance(kept, Link) or kept == TEXT_LABEL or (name.of_a_thing and isinstance(kept, Label))
        }
        return OwnWords(
            self.uncounted | uncounted,
            self.buttons | {(action.name, action.label) for action in actions},
            self.tags.union(*(action.tags for action in actions)),
            self.inputs.union(*(action.asked for action in actions)),
        )


@dataclass(frozen=True, eq=False)
class Vocabulary:
    names: Mapping[str, Builtin]
    player: Mapping[str, Builtin]  # what every player has
    kinds: Mapping[str, str] = field(default_factory=dict)  # a game's kinds of thing, by their plurals
    own: OwnWords = field(default_factory=OwnWords)

    def newer(self) -> list[Name]:
        """The fields that came after the first language, and so may be some game's counters or labels."""
        personal = [Name(word) for word, each in self.player.items() if each.since > 1]
        shared = [Name(word, "game") for word, each in self.names["game"].fields.items() if each.since > 1]
        return personal + shared

    def without(self, values: Collection[Name] = (), lets: Collection[str] = ()) -> Vocabulary:
        """Leaves out the newer words that a game, or one of its rules, has its own meaning for."""
        own, game = set(self.newer()).intersection(values), self.names["game"]
        names = {word: each for word, each in self.names.items() if each.since == 1 or word not in lets}
        shared = {word: each for word, each in game.fields.items() if Name(word, "game") not in own}
        player = {word: each for word, each in self.player.items() if Name(word) not in own}
        return Vocabulary(names | {"game": replace(game, fields=shared)}, player, self.kinds, self.own)

    def has(self, name: Name) -> bool:
        return not name.of_a_thing and name.word in (
            self.names["game"].fields if name.shared else self.player
        )
