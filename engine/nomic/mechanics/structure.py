"""One rule's mechanics, once read. Only their source is ever stored."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields, is_dataclass
from datetime import time, timedelta
from functools import cached_property
from itertools import groupby
from typing import Any, Literal, TypeVar

from engine.dice import Spec
from engine.nomic.mechanics.expressions import Expression
from engine.nomic.mechanics.quantities import Limit, Share, Turns
from engine.nomic.mechanics.settings import SETTINGS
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
class Step:
    """One item of a `do` list. Its parts run in the order of these fields."""

    place: str
    address: str = ""  # its path in the source, like "actions.save.do.0". A delayed step is stored as this
    each: Expression | None = None  # `for`, or `random`
    pick_one: bool = False
    among_everyone: bool = False
    condition: Expression | None = None
    after: Turns | timedelta | None = None  # puts off all that follows
    roll: Spec | None = None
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
        about_a_player = self.when.value.player and not (self.value and self.value.shared)
        return ("player", *self.when.value.gives) if about_a_player else self.when.value.gives


@dataclass(frozen=True, eq=False)
class Action:
    name: str
    label: str
    place: str
    body: Step
    who: str = "anyone"
    during: tuple[str, ...] = ()
    instead_of: str = ""
    condition: Expression | None = None
    cost: dict[Name, Expression] = field(default_factory=dict)
    limit: Limit | None = None
    cooldown: Turns | timedelta | None = None
    target: Expression | None = None  # which other players may be chosen
    amount: tuple[Expression, Expression] | None = None  # least, most
    choices: tuple[str, ...] = ()
    roll: Spec | None = None
    approval: str = ""
    share: Share | None = None  # what `approval: vote` takes

    @property
    def inputs(self) -> tuple[str, ...]:
        asked = {"target": self.target, "amount": self.amount, "choice": self.choices}
        return tuple(name for name, given in asked.items() if given)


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
    unreadable: str = ""  # why, if this release cannot read them. They then do nothing

    def steps(self) -> list[Step]:
        bodies = [action.body for action in self.actions.values()] + [t.body for t in self.triggers]
        return [step for body in bodies for step in body.walk()]

    def effects(self, kind: type[Some]) -> list[Some]:
        return [effect for step in self.steps() for effect in step.effects if isinstance(effect, kind)]

    def possible_settings(self) -> Iterator[tuple[str, Any]]:
        """Each setting with its value or, if it follows a label, with each value that it could take."""
        for name, value in self.settings.items():
            label = self.values.get(self.following.get(name, Name("")))
            choices = map(SETTINGS[name].spelt, label.choices) if isinstance(label, Label) else [value]
            yield from ((name, each) for each in choices)

    def expressions(self) -> Iterator[Expression]:
        return _expressions_in((self.actions, self.triggers))

    def lets(self) -> set[str]:
        return {name for step in self.steps() for name in step.let}


def _expressions_in(part: object) -> Iterator[Expression]:
    if isinstance(part, Expression):
        yield part
    elif isinstance(part, dict | tuple) or (is_dataclass(part) and not isinstance(part, type)):
        held = [getattr(part, each.name) for each in fields(part)] if is_dataclass(part) else part
        for inner in held.values() if isinstance(held, dict) else held:
            yield from _expressions_in(inner)
