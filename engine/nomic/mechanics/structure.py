"""One rule's mechanics, once read. Only their source is ever stored."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields, is_dataclass
from datetime import time, timedelta
from functools import cached_property
from itertools import groupby
from typing import Any, Literal, TypeVar

from engine.dice import Spec
from engine.nomic.mechanics.expressions import Expression
from engine.nomic.mechanics.inputs import Input
from engine.nomic.mechanics.quantities import Limit, Share, Turns
from engine.nomic.mechanics.settings import SETTINGS
from engine.nomic.mechanics.things import KindOfThing
from engine.nomic.mechanics.trigger_events import When
from engine.nomic.mechanics.values import Declared, Label, Name
from engine.nomic.mechanics.vocabulary import Effect, Reach

Some = TypeVar("Some", bound=Effect)
Party = Expression | Name | None  # players, a game counter, or else `player`
Phase = Literal["lobby", "proposing", "debating", "voting", "declaring", "rolling", "over"]

# The phases of a turn, each as an action's English gives it.
PHASES: dict[str, str] = {
    "proposing": "before the turn's proposal is made",
    "debating": "while the proposal is a draft",
    "voting": "while the vote is open",
    "declaring": "while an adopted change awaits its declaration",
    "rolling": "between the vote and the points roll",
}
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


@dataclass(frozen=True, eq=False)
class Throw:
    """Dice whose number and size are worked out."""

    count: Expression
    sides: Expression


@dataclass(frozen=True, eq=False)
class Step:
    """One item of a `do` list. Its parts run in the order of these fields."""

    place: str
    address: str = ""  # its path in the source, like "actions.save.do.0". A delayed step is stored as this
    each: Expression | None = None  # `for`, or `random`
    pick_one: bool = False
    among_everyone: bool = False
    among: Expression | None = None  # things, in place of players
    secretly: bool = False  # its dice, and the orders that it resolves, are shown to nobody
    condition: Expression | None = None
    after: Turns | timedelta | None = None  # puts off all that follows
    roll: Spec | Throw | None = None
    let: dict[str, Expression] = field(default_factory=dict)
    to: Party = None
    payer: Party = None  # `from`
    effects: tuple[Effect, ...] = ()
    do: tuple["Step", ...] = ()
    otherwise: tuple["Step", ...] = ()  # `else`

    @property
    def certain(self) -> bool:
        """Whether it runs exactly once, and now."""
        return not (self.each or self.condition or self.after)

    @cached_property
    def by_reach(self) -> dict[Reach, list[Effect]]:
        ordered = sorted(self.effects, key=lambda effect: effect.reach)
        return {reach: [*effects] for reach, effects in groupby(ordered, lambda effect: effect.reach)}

    def walk(self) -> Iterator["Step"]:
        yield self
        for step in (*self.do, *self.otherwise):
            yield from step.walk()


@dataclass(frozen=True, eq=False)
class Trigger:
    when: When
    body: Step
    value: Name | None = None  # value_changed
    wait: timedelta | None = None  # player_idle, player_late
    at: time = time(9)  # daily, weekly
    weekday: int | None = None

    @property
    def gives(self) -> tuple[str, ...]:
        about_a_player = self.when.value.player and (not self.value or self.value.personal)
        return ("player", *self.when.value.gives) if about_a_player else self.when.value.gives


@dataclass(frozen=True, eq=False)
class Action:
    name: str
    label: str
    place: str
    body: Step
    who: str | Expression = "anyone"
    during: tuple[str, ...] = ()
    instead_of: str = ""
    condition: Expression | None = None
    cost: dict[Name, Expression] = field(default_factory=dict)
    limit: Limit | None = None
    cooldown: Turns | timedelta | None = None
    inputs: tuple[Input, ...] = ()
    roll: Spec | None = None
    approval: str | Expression = ""
    share: Share | None = None  # what `approval: vote` takes
    tags: tuple[str, ...] = ()
    queue: KindOfThing | None = None  # where it waits, if it is sealed
    priority: Expression | None = None

    @cached_property
    def asked(self) -> set[str]:
        return {each.name for each in self.inputs}


@dataclass(frozen=True, eq=False)
class Modifier:
    """Changes other rules' actions, a formula, or what they pay."""

    place: str
    actions: tuple[str, ...] = ()  # by name or by tag
    value: Name | None = None
    gain: Name | None = None  # a player's counter
    condition: Expression | None = None
    forbid: str = ""
    plus: Expression | None = None
    percent: Expression | None = None
    of: Name | None = None  # the only part of a cost that it changes
    instead: Step | None = None

    def bears_on(self, action: Action) -> bool:
        return any(name in self.actions for name in (action.name, *action.tags))

    @cached_property
    def needs(self) -> set[str]:
        return {name for each in (self.condition, self.plus, self.percent) if each for name in each.roots}


# The kernel's moves that a modifier can forbid or price.
TOLLED = {"propose": "Proposing", "open_vote": "Opening a vote"}


@dataclass(frozen=True, eq=False)
class Mechanics:
    settings: dict[str, Any] = field(default_factory=dict)
    values: dict[Name, Declared] = field(default_factory=dict)
    seats: dict[str, str] = field(default_factory=dict)
    actions: dict[str, Action] = field(default_factory=dict)
    triggers: tuple[Trigger, ...] = ()
    overrides: tuple[int, ...] = ()
    yields: tuple[int, ...] = ()
    protects: str = ""
    appoints: str = ""
    following: dict[str, Name] = field(default_factory=dict)  # the game's value behind a moving setting
    places: dict[Name, str] = field(default_factory=dict)  # where each counter, label and seat is declared
    things: dict[str, KindOfThing] = field(default_factory=dict)
    of_things: dict[Name, Declared] = field(default_factory=dict)  # `values` are the players' and the game's
    formulas: dict[Name, Expression] = field(default_factory=dict)
    modifiers: tuple[Modifier, ...] = ()
    secrets: frozenset[Name] = frozenset()
    quiet: frozenset[Name] = frozenset()  # kept off the roster and the log
    unreadable: str = ""  # why, if this release cannot read them. They then do nothing

    @property
    def bodies(self) -> list[Step]:
        bodies = [action.body for action in self.actions.values()] + [t.body for t in self.triggers]
        return bodies + [modifier.instead for modifier in self.modifiers if modifier.instead]

    def steps(self) -> list[Step]:
        return [step for body in self.bodies for step in body.walk()]

    def effects(self, kind: type[Some]) -> list[Some]:
        return [effect for step in self.steps() for effect in step.effects if isinstance(effect, kind)]

    def possible_settings(self) -> Iterator[tuple[str, Any]]:
        """Each setting with its value or, if it follows a label, with each value that it could take."""
        for name, value in self.settings.items():
            label = self.values.get(self.following.get(name, Name("")))
            choices = map(SETTINGS[name].spelt, label.choices) if isinstance(label, Label) else [value]
            yield from ((name, each) for each in choices)

    def expressions(self) -> Iterator[Expression]:
        return expressions_in((self.actions, self.triggers, self.formulas, self.modifiers))

    def lets(self) -> set[str]:
        asked = (name for action in self.actions.values() for name in action.asked)
        return {*asked, *(name for step in self.steps() for name in step.let)}


def expressions_in(part: object) -> Iterator[Expression]:
    if isinstance(part, Expression):
        yield part
    elif isinstance(part, dict | tuple) or (is_dataclass(part) and not isinstance(part, type)):
        held = [getattr(part, each.name) for each in fields(part)] if is_dataclass(part) else part
        for inner in held.values() if isinstance(held, dict) else held:
            yield from expressions_in(inner)
