"""What the rules in force add up to. Where they conflict, rule 112 picks."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from msgspec import structs

from engine.nomic.mechanics.document import Node
from engine.nomic.mechanics.model import Action, Mechanics, Trigger
from engine.nomic.mechanics.reader import read
from engine.nomic.mechanics.settings import SETTINGS, Settings, read_settings
from engine.nomic.model.rulebook import Rule
from engine.nomic.model.state import Game, Value


@dataclass(frozen=True, eq=False)
class Law:
    settings: Settings
    claims: dict[str, list[Rule]]  # for each setting and action, the rules that define it, the winner first
    mechanics: dict[Rule, Mechanics]
    values: dict[str, tuple[Rule, Value]]  # each counter and label, with its rule and where it starts
    labels: dict[str, tuple[str, ...]]
    seats: dict[str, tuple[Rule, str]]
    actions: dict[str, tuple[Rule, Action]]
    triggers: dict[str, list[tuple[Rule, int, Trigger]]]  # in the order they fire: by rule number
    protections: dict[str, Rule]
    following: dict[str, str]  # the game counter behind each moving setting

    def source(self, setting: str) -> str:
        """The rule behind a setting, or nothing if it is a fallback."""
        return self.claims[setting][0].label if setting in self.claims else ""


def law_of(game: Game) -> Law:
    law = law_from(game.rulebook.rules, tuple(game.fallbacks.items()))
    return as_it_stands(law, game) if law.following else law


def as_it_stands(law: Law, game: Game) -> Law:
    """With each moving setting at its counter's value, once the game has that counter."""
    values = ((name, game.values.get(counter)) for name, counter in law.following.items())
    return _moved(law, tuple((name, value) for name, value in values if isinstance(value, int)))


@lru_cache(maxsize=256)
def _moved(law: Law, values: tuple[tuple[str, int], ...]) -> Law:
    moved = {name: SETTINGS[name].in_range(value) for name, value in values}
    return replace(law, settings=structs.replace(law.settings, **moved))


@lru_cache(maxsize=1024)
def law_from(rules: tuple[Rule, ...], fallbacks: tuple[tuple[str, str], ...] = ()) -> Law:
    mechanics = {rule: read(rule.mechanics) for rule in rules if rule.mechanics}
    rivals: defaultdict[str, list[Rule]] = defaultdict(list)
    triggers = defaultdict(list)
    for rule, own in mechanics.items():
        for name in (*own.settings, *(f"action {name}" for name in own.actions)):
            rivals[name].append(rule)
        for index, trigger in enumerate(own.triggers):
            triggers[trigger.when].append((rule, index, trigger))
    claims = {name: _ranked(found, mechanics) for name, found in rivals.items()}
    weakest_first = [(rule, mechanics[rule]) for rule in sorted(mechanics, key=_strength)]
    settings: dict[str, Any] = read_fallbacks(dict(fallbacks))
    settings |= {
        name: mechanics[winner].settings[name] for name, (winner, *_) in claims.items() if " " not in name
    }
    values: dict[str, tuple[Rule, Value]] = {}
    labels: dict[str, tuple[str, ...]] = {}
    for rule, own in weakest_first:
        values |= {name: (rule, start) for name, start in own.counters.items()}
        values |= {name: (rule, choices[0]) for name, choices in own.labels.items()}
        for name, choices in own.labels.items():
            labels[name] = tuple(dict.fromkeys(labels.get(name, ()) + choices))
    return Law(
        Settings(**settings),
        claims,
        mechanics,
        values,
        labels,
        seats={name: (rule, who) for rule, own in weakest_first for name, who in own.seats.items()},
        actions={
            name: (rule, action)
            for rule, own in mechanics.items()
            for name, action in own.actions.items()
            if claims[f"action {name}"][0] == rule
        },
        triggers=dict(triggers),
        protections={own.protects: rule for rule, own in weakest_first if own.protects and not rule.mutable},
        following={
            name: counter
            for rule, own in mechanics.items()
            for name, counter in own.following.items()
            if claims[name][0] == rule
        },
    )


def mechanics_at_stake(game: Game) -> Mechanics | None:
    """Those of the rule in force that an undecided proposal would change."""
    proposal = game.turn.proposal
    if not proposal or not proposal.before or proposal.outcome != "open":
        return None
    return law_of(game).mechanics.get(game.rulebook[proposal.before.number])


def read_fallbacks(fallbacks: dict[str, str]) -> dict[str, Any]:
    return read_settings(Node("", {name: Node("", value) for name, value in fallbacks.items()}))


def _strength(rule: Rule) -> tuple[bool, int]:
    return not rule.mutable, rule.modified


def _ranked(rivals: list[Rule], mechanics: dict[Rule, Mechanics]) -> list[Rule]:
    """Immutable first, then the last modified; but a mutable rule yields to one that overrides it."""

    def yields(rule: Rule) -> bool:
        return rule.mutable and any(
            rule.number in mechanics[other].overrides for other in rivals if other != rule
        )

    return sorted(rivals, key=lambda rule: (not yields(rule), *_strength(rule)), reverse=True)
