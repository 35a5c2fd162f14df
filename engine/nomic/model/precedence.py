"""What the rules in force add up to. Where they conflict, rule 112 picks."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, partial
from typing import Any, Literal, NamedTuple

from msgspec import structs

from engine.basics import Refused
from engine.nomic.mechanics.english.marks import Usage
from engine.nomic.mechanics.expressions import Expression
from engine.nomic.mechanics.secrecy import Secrecy
from engine.nomic.mechanics.settings import SETTINGS, Settings, read_settings
from engine.nomic.mechanics.structure import Action, Mechanics, Modifier, Some, Trigger
from engine.nomic.mechanics.things import KindOfThing
from engine.nomic.mechanics.trigger_events import When
from engine.nomic.mechanics.values import ALWAYS_KEPT, Counter, Declared, Label, Link, Name, Value
from engine.nomic.model.rulebook import Rule
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Proposal


class Matter(NamedTuple):
    """Something that only one rule can have its way on."""

    kind: Literal["setting", "action"]
    name: str

    def __str__(self) -> str:
        return f"action {self.name}" if self.kind == "action" else self.name


_ALWAYS = Counter(0)
_PRECEDENCE = Matter("setting", "precedence")


@dataclass(frozen=True, eq=False)
class Law:
    settings: Settings
    claims: dict[Matter, list[Rule]]  # the rules that speak on each, the winner first
    mechanics: dict[Rule, Mechanics]
    values: dict[Name, Declared]
    declared_by: dict[Name, Rule]
    seats: dict[str, tuple[Rule, str]]
    actions: dict[str, tuple[Rule, Action]]
    triggers: dict[When, list[tuple[Rule, int, Trigger]]]  # in the order they fire: by rule number
    protections: dict[str, Rule]
    following: dict[str, Name]  # the game's value behind each moving setting
    unreadable: dict[Rule, str]  # rules that are disabled, and why
    things: dict[str, KindOfThing]
    plurals: dict[str, str]
    kinds_by: dict[str, Rule]
    of_things: dict[Name, Declared]
    formulas: dict[Name, tuple[Rule, Expression]]
    modifiers: list[tuple[Rule, Modifier]]  # the strongest rule's first
    secrets: dict[Name, Rule]
    quiet: frozenset[Name]

    def declared(self, name: Name) -> Declared | None:
        return _ALWAYS if name in ALWAYS_KEPT else self.values.get(name) or self.of_things.get(name)

    @cached_property
    def secrecy(self) -> Secrecy:
        return Secrecy(
            self.secrets, {name: each for name, (_, each) in self.formulas.items()}, self.mechanics.values()
        )

    @cached_property
    def usage(self) -> Usage:
        return Usage().including(self.mechanics.values())

    @cached_property
    def has_world(self) -> bool:
        """Whether there is more to see than the roster shows."""
        return bool(self.things or self.formulas) or any(
            isinstance(each, Link) for each in self.values.values()
        )

    @cached_property
    def modified_gains(self) -> set[Name]:
        return {each.gain for _, each in self.modifiers if each.gain}

    def asked_of(self, modifier: Modifier) -> set[str]:
        """The inputs of all the actions that a modifier bears on."""
        return self._asked[modifier]

    @cached_property
    def _asked(self) -> dict[Modifier, set[str]]:
        actions = [action for _, action in self.actions.values()]
        return {
            each: {name for action in actions if each.bears_on(action) for name in action.asked}
            for _, each in self.modifiers
        }

    def modifiers_of(self, rule: Rule | None) -> Iterator[tuple[Rule, Modifier]]:
        """Those that this rule's actions and formulas must submit to."""
        exempt = self.mechanics[rule].overrides if rule in self.mechanics and rule else ()
        for other, modifier in self.modifiers:
            if not (other.mutable and rule and (not rule.mutable or other.is_among(exempt))):
                yield other, modifier

    def rule_for(self, setting: str) -> Rule | None:
        return next(iter(self.claims.get(Matter("setting", setting), ())), None)

    def source(self, setting: str) -> str:
        """The label of the rule behind a setting, or nothing if it is a fallback."""
        return rule.label if (rule := self.rule_for(setting)) else ""

    @property
    def sources(self) -> dict[str, str]:
        return {name: rules[0].label for (kind, name), rules in self.claims.items() if kind == "setting"}

    def as_it_stands(self, game: Game) -> "Law":
        """With each moving setting at the value that it follows, once the game has that value."""
        if not self.following:
            return self
        values = ((setting, game.held("", name)) for setting, name in self.following.items())
        return _moved(self, tuple((setting, value) for setting, value in values if value is not None))

    def at_stake(self, game: Game, proposals: list[Proposal], kind: type[Some]) -> list[Some]:
        """Effects of this kind in the rules in force that these proposals would change, if adopted."""
        parts = (part for proposal in proposals if proposal.outcome == "open" for part in proposal.parts)
        rules = [game.rulebook[part.before.number] for part in parts if part.before]
        return [effect for rule in rules for effect in self.mechanics.get(rule, Mechanics()).effects(kind)]


def combined(mechanics: dict[Rule, Mechanics], fallbacks: dict[str, str]) -> Law:
    rivals: defaultdict[Matter, list[Rule]] = defaultdict(list)
    triggers = defaultdict(list)
    for rule, own in mechanics.items():
        for name in own.settings:
            rivals[Matter("setting", name)].append(rule)
        for name in own.actions:
            rivals[Matter("action", name)].append(rule)
        for index, trigger in enumerate(own.triggers):
            triggers[trigger.when].append((rule, index, trigger))
    strength = partial(_strength, _precedence(rivals.get(_PRECEDENCE, []), mechanics, fallbacks))
    claims = {matter: _ranked(found, mechanics, strength) for matter, found in rivals.items()}
    setters = {name: mechanics[rules[0]] for (kind, name), rules in claims.items() if kind == "setting"}
    weakest_first = [(rule, mechanics[rule]) for rule in sorted(mechanics, key=strength)]
    values: dict[Name, Declared] = {}
    things: dict[str, KindOfThing] = {}
    for kind in (kind for _, own in weakest_first for kind in own.things.values()):
        things[kind.name] = things[kind.name].joined(kind) if kind.name in things else kind
        values |= kind.own_values
    for value, new in (pair for _, own in weakest_first for pair in (own.values | own.of_things).items()):
        if isinstance(new, Label) and isinstance(old := values.get(value), Label):
            new = Label(new.start, tuple(dict.fromkeys(old.choices + new.choices)) if new.choices else ())
        values[value] = new
    return Law(
        Settings(**_readable(fallbacks) | {name: own.settings[name] for name, own in setters.items()}),
        claims,
        mechanics,
        {name: declared for name, declared in values.items() if not name.of_a_thing},
        declared_by={name: rule for rule, own in weakest_first for name in own.values},
        seats={name: (rule, who) for rule, own in weakest_first for name, who in own.seats.items()},
        actions={
            name: (rule, action)
            for rule, own in mechanics.items()
            for name, action in own.actions.items()
            if claims[Matter("action", name)][0] == rule
        },
        triggers=dict(triggers),
        protections={own.protects: rule for rule, own in weakest_first if own.protects and not rule.mutable},
        following={name: own.following[name] for name, own in setters.items() if name in own.following},
        unreadable={rule: own.unreadable for rule, own in mechanics.items() if own.unreadable},
        things=things,
        plurals={kind.plural: name for name, kind in things.items()},
        kinds_by={name: rule for rule, own in reversed(mechanics.items()) for name in own.things},
        of_things={name: declared for name, declared in values.items() if name.owner in things},
        formulas={name: (rule, each) for rule, own in weakest_first for name, each in own.formulas.items()},
        modifiers=[(rule, each) for rule, own in reversed(weakest_first) for each in own.modifiers],
        secrets={name: rule for rule, own in weakest_first for name in own.secrets},
        quiet=frozenset(name for own in mechanics.values() for name in own.quiet),
    )


def _readable(fallbacks: dict[str, str]) -> dict[str, Any]:
    """A stored fallback that cannot be read leaves its setting at the default."""
    settings: dict[str, Any] = {}
    for name, value in fallbacks.items():
        with suppress(Refused):
            settings |= read_settings({name: value}, limited=False)
    return settings


@lru_cache(maxsize=256)
def _moved(law: Law, values: tuple[tuple[str, Value], ...]) -> Law:
    moved = {}
    for name, value in values:
        setting, declared = SETTINGS[name], law.mechanics[law.claims[Matter("setting", name)][0]].values
        if isinstance(label := declared[law.following[name]], Label):
            # Another rule may have given the label a choice that is no value of this setting.
            moved[name] = setting.spelt(str(value) if value in label.choices else label.start)
        elif isinstance(value, int):
            moved[name] = setting.in_range(value)
    return replace(law, settings=structs.replace(law.settings, **moved))


def _precedence(setters: list[Rule], mechanics: dict[Rule, Mechanics], fallbacks: dict[str, str]) -> str:
    """Where rules disagree on which of them prevails, the one that was there first says how to choose."""
    if not setters:
        return str(_readable(fallbacks).get("precedence", Settings().precedence))
    first = min(setters, key=lambda rule: (rule.mutable, rule.modified))
    ranked = _ranked(setters, mechanics, partial(_strength, mechanics[first].settings["precedence"]))
    return str(mechanics[ranked[0]].settings["precedence"])


def _strength(precedence: str, rule: Rule) -> tuple[bool, int]:
    by = {"newest": rule.modified, "lowest_number": -rule.number, "highest_number": rule.number}
    return not rule.mutable, by[precedence]


def _ranked(
    rivals: list[Rule], mechanics: dict[Rule, Mechanics], strength: Callable[[Rule], Any]
) -> list[Rule]:
    """Immutable first, then by strength; but a rule gives way to one that it yields to, or that overrides it.

    Claims that clash cancel each other.
    """

    def defers(rule: Rule, other: Rule) -> bool:
        overridden = rule.mutable and rule.is_among(mechanics[other].overrides)
        return overridden or (rule.mutable >= other.mutable and other.is_among(mechanics[rule].yields))

    claimants = [rule for rule in rivals if mechanics[rule].overrides or mechanics[rule].yields]

    def gives_way(rule: Rule) -> bool:
        others = rivals if rule in claimants else claimants
        return any(defers(rule, other) and not defers(other, rule) for other in others if other != rule)

    return sorted(
        rivals, key=lambda rule: (not rule.mutable, not gives_way(rule), strength(rule)), reverse=True
    )
