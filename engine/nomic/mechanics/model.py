"""One rule's mechanics, once read. Only their source is ever stored."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import time, timedelta
from typing import Any

from engine.dice import Spec
from engine.nomic.mechanics.expressions import Expression
from engine.nomic.mechanics.quantities import Limit, Turns

GAME = "game."  # starts the name of a value that belongs to the game and not to each player
PHASES = ("proposing", "debating", "voting", "declaring", "rolling")
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")

# Each event, with the names that it gives to expressions.
EVENTS: dict[str, tuple[str, ...]] = {
    "took_effect": ("player",),
    "rule_enacted": ("player", "rule"),
    "rule_amended": ("player", "rule"),
    "rule_repealed": ("player", "rule"),
    "rule_reinstated": ("player", "rule"),
    "rule_transmuted": ("player", "rule"),
    "player_joined": ("player",),
    "player_forfeited": ("player",),
    "dispute_raised": ("player",),
    "dispute_ruled": ("player",),
    "round_started": (),
    "round_ended": (),
    "turn_started": ("player",),
    "turn_ended": ("player",),
    "turn_expired": ("player",),
    "proposal_opened": ("player",),
    "ballot_cast": ("player",),
    "vote_counted": ("player",),
    "proposal_resolved": ("player",),
    "points_rolled": ("player", "roll", "dice"),
    "action_taken": ("player", "action"),
    "value_changed": ("player", "change"),
    "player_posted": ("player",),
    "player_acted": ("player",),
    "player_idle": ("player",),
    "player_late": ("player",),
    "daily": (),
    "weekly": (),
}


@dataclass(frozen=True, eq=False)
class Step:
    """One item of a `do` list. Its parts run in the order of these fields."""

    place: str
    each: Expression | None = None  # `for`, or `random`
    pick_one: bool = False
    among_everyone: bool = False
    condition: Expression | None = None
    after: Turns | timedelta | None = None  # puts off all that follows
    roll: Spec | None = None
    let: dict[str, Expression] = field(default_factory=dict)
    to: Expression | str | None = None  # players, or for a transfer the name of a game counter
    giver: Expression | str | None = None  # `from`
    add: dict[str, Expression] = field(default_factory=dict)
    set: dict[str, Expression | str] = field(default_factory=dict)  # text is a label's value
    transfer: dict[str, Expression] = field(default_factory=dict)
    reset: tuple[str, ...] = ()  # names, or "everything"
    weight: dict[str, Expression] = field(default_factory=dict)  # plus, times
    status: str = ""
    order: str = ""  # front, back, reverse, shuffle; or highest or lowest, by `ranking`
    ranking: Expression | None = None
    skip_turn: bool = False
    announce: tuple[Expression | str, ...] = ()
    outcome: str = ""  # adopt, reject
    win: bool = False
    end_turn: bool = False
    repeal: bool = False
    do: tuple["Step", ...] = ()
    otherwise: tuple["Step", ...] = ()  # `else`

    @property
    def certain(self) -> bool:
        """Whether it runs exactly once, and now."""
        return not (self.each or self.condition or self.after)

    @property
    def acts_on_players(self) -> bool:
        """Whether it does something to a player, other than to their values."""
        return bool(
            self.weight or self.status or self.win or self.skip_turn or self.order in ("front", "back")
        )

    def walk(self) -> Iterator["Step"]:
        yield self
        for step in (*self.do, *self.otherwise):
            yield from step.walk()


@dataclass(frozen=True, eq=False)
class Trigger:
    when: str
    body: Step
    value: str = ""  # value_changed
    wait: timedelta | None = None  # player_idle, player_late
    at: time = time(9)  # daily, weekly
    weekday: int | None = None

    @property
    def gives(self) -> tuple[str, ...]:
        return ("change",) if self.value.startswith(GAME) else EVENTS[self.when]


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
    cost: dict[str, Expression] = field(default_factory=dict)
    limit: Limit | None = None
    cooldown: Turns | timedelta | None = None
    target: Expression | None = None  # which other players may be chosen
    amount: tuple[Expression, Expression] | None = None  # least, most
    choices: tuple[str, ...] = ()
    roll: Spec | None = None
    approval: str = ""

    @property
    def inputs(self) -> tuple[str, ...]:
        asked = {"target": self.target, "amount": self.amount, "choice": self.choices}
        return tuple(name for name, given in asked.items() if given)


@dataclass(frozen=True, eq=False)
class Mechanics:
    settings: dict[str, Any] = field(default_factory=dict)
    counters: dict[str, int] = field(default_factory=dict)
    labels: dict[str, tuple[str, ...]] = field(default_factory=dict)  # the first is where everyone starts
    seats: dict[str, str] = field(default_factory=dict)
    actions: dict[str, Action] = field(default_factory=dict)
    triggers: tuple[Trigger, ...] = ()
    overrides: tuple[int, ...] = ()
    protects: str = ""
    appoints: str = ""
    following: dict[str, str] = field(default_factory=dict)  # the game counter behind a moving setting
    places: dict[str, str] = field(default_factory=dict)  # where each counter, label and seat is declared

    def steps(self) -> list[Step]:
        bodies = [action.body for action in self.actions.values()] + [t.body for t in self.triggers]
        return [step for body in bodies for step in body.walk()]
