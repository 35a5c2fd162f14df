"""Reads mechanics from their source. Whether their names exist in a given game is for `checker` to say."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import time
from typing import Any, TypeVar

from engine.dice import Spec
from engine.nomic.mechanics import limits, quantities
from engine.nomic.mechanics.document import Node, mistake, unknown
from engine.nomic.mechanics.evaluation import constant
from engine.nomic.mechanics.expressions import Expression, expression
from engine.nomic.mechanics.inputs import choices, read_inputs
from engine.nomic.mechanics.settings import SETTINGS
from engine.nomic.mechanics.structure import (
    PHASES,
    WEEKDAYS,
    Action,
    Mechanics,
    Modifier,
    Party,
    Step,
    Throw,
    Trigger,
)
from engine.nomic.mechanics.things import queue_called, read_kinds
from engine.nomic.mechanics.trigger_events import EVENTS
from engine.nomic.mechanics.values import TEXT_LABEL, Counter, Declared, Label, Link, Name
from engine.nomic.mechanics.vocabulary import Effect, Reach
from engine.words import listed

Read = TypeVar("Read")
Entries = dict[str, Node]

SECTIONS = (
    *("settings", "counters", "labels", "seats", "actions", "triggers"),
    *("things", "links", "formulas", "modifies", "secret", "quiet"),
    *("overrides", "yields", "protects", "appoints"),
)
STEP_KEYS = ("for", "random", "among", "if", "after", "roll", "let", "do", "else", "to", "from", "secretly")
ACTION_KEYS = (
    *("label", "who", "during", "instead_of", "if", "cost", "limit", "cooldown"),
    *("target", "amount", "choice", "roll", "approval", "do"),
    *("inputs", "tags", "sealed", "priority"),
)
MODIFIER_KEYS = ("action", "value", "gain", "if", "forbid", "cost", "instead", "plus", "percent")
# In `set`, these stand for a player or a thing, unless they are choices of the label that is set.
POINTER_WORDS = ("player", "actor", "target", "current", "created", "order", "none")
OFFICERS = ("admin", "scribe", "judge")
_LONGEST_PATH = 5


class Reader:
    """Reads one rule, as the language stood when that rule was written."""

    def __init__(self, effects: Mapping[str, type[Effect]], language: int) -> None:
        self.effects, self.language = effects, language
        self.variables = {"choice", "amount"}  # what a bare word in `set` may be, other than a label's value

    def mechanics(self, root: Node) -> Mechanics:
        parts = _sections(root)
        values: dict[Name, Declared] = {}
        places: dict[Name, str] = {}
        sections: dict[str, Callable[[Node], Declared]] = {
            "counters": lambda node: Counter(node.number()),
            "labels": self._label,
            "links": lambda node: Link(node.text()),
        }
        for section, declared in sections.items():
            for name, node in value_entries(parts.get(section)).items():
                if name in values:
                    both = f"{type(values[name]).__name__.lower()} and a {section[:-1]}"
                    node.fail(f"“{name}” cannot be both a {both}.")
                values[name], places[name] = declared(node), node.place
        formulas = value_entries(parts.get("formulas"))
        things = read_kinds(named_entries(parts.get("things")))
        actions = {
            name: self._action(name, node) for name, node in named_entries(parts.get("actions")).items()
        }
        things |= {action.queue.name: action.queue for action in actions.values() if action.queue}
        # A sealed order is a thing, and all that it holds is secret.
        of_orders = {
            Name(word, action.queue.name): kept
            for action in actions.values()
            if action.queue
            for word, kept in (("action", TEXT_LABEL), *((each.name, each.as_kept) for each in action.inputs))
        }
        settings, following = _optional(parts, "settings", lambda node: _settings(node, values)) or ({}, {})
        seats = named_entries(parts.get("seats"))
        mechanics = Mechanics(
            settings,
            {name: declared for name, declared in values.items() if not name.of_a_thing},
            seats={name: node.text(limits.LABEL_LENGTH) for name, node in seats.items()},
            actions=actions,
            triggers=_addressed(parts, "triggers", self._trigger),
            overrides=_listed(parts, "overrides", lambda node: node.number(-99_999, 99_999)),
            yields=_listed(parts, "yields", lambda node: node.number(-99_999, 99_999)),
            protects=_word(parts, "protects", "winning_by_points", "adoption"),
            appoints=_word(parts, "appoints", "scribe"),
            following=following,
            places=places
            | {name: node.place for name, node in (formulas | value_entries(parts.get("seats"))).items()},
            things=things,
            of_things=of_orders | {name: declared for name, declared in values.items() if name.of_a_thing},
            formulas={name: expression(node) for name, node in formulas.items()},
            modifiers=_addressed(parts, "modifies", self._modifier),
            secrets=frozenset(of_orders).union(_optional(parts, "secret", _names) or ()),
            quiet=_optional(parts, "quiet", _names) or frozenset(),
        )
        if len(seats) > limits.SEATS_IN_A_RULE:
            parts["seats"].past_limit(f"a rule can have at most {limits.SEATS_IN_A_RULE} seats.")
        _check_timing(mechanics)
        return mechanics

    def _label(self, node: Node) -> Label:
        if node.value == "text" and self.language > 1:
            return TEXT_LABEL
        found = choices(node)
        return Label(found[0], found)

    def _modifier(self, node: Node, address: str) -> Modifier:
        parts = node.entries(MODIFIER_KEYS)
        if len(parts.keys() & {"action", "value", "gain"}) != 1:
            node.fail("say what this modifies: an “action” or its tag, a formula's “value”, or a “gain”.")
        ways = ("forbid", "cost", "instead") if "action" in parts else ("plus", "percent")
        given = parts.keys() - {"action", "value", "gain", "if"}
        if not given or given - {*ways} or (len(given) > 1 and "action" in parts):
            node.fail(f"give one of {listed((f'“{way}”' for way in ways), 'or')}.")
        change = parts["cost"].entries(("plus", "percent", "of")) if "cost" in parts else parts
        if "cost" in parts and not change.keys() & {"plus", "percent"}:
            parts["cost"].fail("say how the cost changes, like {plus: 2} or {percent: 50}.")
        steps = _addressed(parts, "instead", self._step, f"{address}.")
        return Modifier(
            node.place,
            actions=_listed(parts, "action", Node.text),
            value=_optional(parts, "value", lambda node: Name.written(node.text())),
            gain=_optional(parts, "gain", lambda node: Name.written(node.text())),
            condition=_optional(parts, "if", expression),
            forbid=_optional(parts, "forbid", lambda node: node.text(limits.ANNOUNCEMENT_LENGTH)) or "",
            plus=_optional(change, "plus", expression),
            percent=_optional(change, "percent", expression),
            of=_optional(change, "of", lambda node: Name.written(node.text())),
            instead=Step(node.place, address, do=steps) if "instead" in parts else None,
        )

    def _trigger(self, node: Node, address: str) -> Trigger:
        if "when" not in node.entries():
            node.entries(("when", *STEP_KEYS, *self.effects))
            node.fail("a trigger needs “when”, like “when: turn_started”.")
        event = node.entries()["when"]
        when = EVENTS.get(event.text()) or unknown(event.place, "event", event.text(), EVENTS)
        for key in when.value.needs:
            if key not in node.entries():
                node.fail(f"“{when}” needs “{key}”.")
        own = ("when", *when.value.needs, *when.value.takes)
        parts = node.entries((*own, *STEP_KEYS, *self.effects))
        return Trigger(
            when,
            self._step(replace(node, value={k: v for k, v in parts.items() if k not in own}), address),
            value=_optional(parts, "value", lambda node: Name.written(node.text())),
            wait=_optional(parts, "time", quantities.duration),
            at=quantities.time_of_day(parts["at"]) if "at" in parts else time(9),
            weekday=_optional(parts, "on", lambda day: WEEKDAYS.index(day.word(*WEEKDAYS))),
        )

    def _action(self, name: str, node: Node) -> Action:
        parts, address = node.entries(ACTION_KEYS), f"actions.{name}"
        if "do" not in parts:
            node.fail("an action needs “do”: a list of what happens.")
        approval, share = _optional(parts, "approval", _approval) or ("", None)
        if approval == "target" and "target" not in parts:
            parts["approval"].fail("approval by the target needs “target: true”.")
        inputs = read_inputs(parts, named_entries(parts.get("inputs")))
        self.variables |= {each.name for each in inputs}
        queue = _optional(parts, "sealed", lambda node: queue_called(_name(node.text(), node), node.place))
        if queue and (clash := parts.keys() & {"approval", "instead_of"}):
            node.fail(f"a sealed action cannot have “{min(clash)}”, which would give it away.")
        if "priority" in parts and not queue:
            parts["priority"].fail("“priority” goes with “sealed”.")
        label = _optional(parts, "label", lambda node: node.text(limits.LABEL_LENGTH))
        return Action(
            name,
            label or name.replace("_", " ").capitalize(),
            node.place,
            Step(node.place, address, do=_addressed(parts, "do", self._step, f"{address}.")),
            who=_person(parts, "who", "anyone", "current", "others", *OFFICERS) or "anyone",
            during=_listed(parts, "during", lambda phase: phase.word(*PHASES)),
            instead_of=_word(parts, "instead_of", "points_roll", "proposal"),
            condition=_optional(parts, "if", expression),
            cost=prices(parts.get("cost"), anywhere=True),
            limit=_optional(parts, "limit", quantities.limit),
            cooldown=_optional(parts, "cooldown", quantities.turns_or_duration),
            inputs=inputs,
            roll=_optional(parts, "roll", quantities.dice),
            approval=approval,
            share=share,
            tags=_listed(parts, "tags", lambda node: _name(node.text(), node)),
            queue=queue,
            priority=_optional(parts, "priority", expression),
        )

    def _step(self, node: Node, address: str) -> Step:
        parts = node.entries((*STEP_KEYS, *self.effects), "effect")
        self._check_keys(node, set(parts))
        let = {name: expression(value) for name, value in named_entries(parts.get("let")).items()}
        self.variables |= let.keys()
        effects = tuple(kind.read(parts[key], self) for key, kind in self.effects.items() if key in parts)
        if "to" in parts and not any(effect.reach in (Reach.VALUES, Reach.PLAYERS) for effect in effects):
            node.fail("“to” goes beside the effect that it aims, such as “add”.")
        among = parts["among"].text().lower() if "among" in parts else "active"
        return Step(
            node.place,
            address,
            each=_optional(parts, "for", expression) or _optional(parts, "random", expression),
            pick_one="random" in parts,
            among_everyone=among == "everyone",
            among=None if among in ("active", "everyone") else expression(parts["among"]),
            secretly=bool(_optional(parts, "secretly", Node.flag)),
            condition=_optional(parts, "if", expression),
            after=_optional(parts, "after", quantities.turns_or_duration),
            roll=_optional(parts, "roll", _throw),
            let=let,
            to=_optional(parts, "to", _party),
            payer=_optional(parts, "from", _party),
            effects=effects,
            do=_addressed(parts, "do", self._step, f"{address}."),
            otherwise=_addressed(parts, "else", self._step, f"{address}."),
        )

    def _check_keys(self, node: Node, keys: set[str]) -> None:
        paying = [key for key, kind in self.effects.items() if kind.has_payer]
        if not keys & {*self.effects, "do", "let", "roll"}:
            node.fail("nothing happens here: give an effect such as “add”, or a “do” list.")
        if {"for", "random"} <= keys:
            node.fail("use “for” or “random”, not both.")
        if "else" in keys and ("if" not in keys or "random" in keys):
            node.fail("“else” goes beside an “if”, in a step with no “random”.")
        if "among" in keys and not keys & {"for", "random"}:
            node.fail("“among” goes with “for” or “random”.")
        if "secretly" in keys and not keys & {"roll", "random", "resolve"}:
            node.fail("“secretly” goes with “roll”, “random” or “resolve”.")
        if (payments := keys.intersection(paying)) and not keys & {"to", "from"}:
            node.fail(f"a {min(payments)} needs “to” or “from”.")
        if "from" in keys and not payments:
            node.fail(f"“from” goes with {listed((f'“{key}”' for key in paying), 'or')}.")


def named_entries(node: Node | None, *, shared: bool = False) -> Entries:
    """Entries under names of the players' choosing. With `shared`, one may be the game's or a thing's."""
    entries = node.entries() if node else {}
    for name, entry in entries.items():
        if whose := re.fullmatch(
            rf"(?:player{'' if shared else '|actor|target|current'})\.(\w{{1,40}})", name
        ):
            entry.fail(f"write just “{whose[1]}”. An effect is on “player”, unless a “to” aims it elsewhere.")
        *path, word = name.split(".") if shared else [name]
        if len(path) > _LONGEST_PATH or not all(re.fullmatch(r"[a-z]\w*", each, re.ASCII) for each in path):
            entry.fail("write whose value it is with dots, like game.pot or gift.owner.")
        _name(word, entry)
    return entries


def _name(word: str, node: Node) -> str:
    longest = limits.NAME_LENGTH
    form = f"a name is up to {longest} small letters, digits and underscores, starting with a letter."
    if not re.fullmatch(r"[a-z][a-z0-9_]*", word):
        node.fail(form)
    if len(word) > longest:
        node.past_limit(form)
    return word


def value_entries(node: Node | None, *, shared: bool = True) -> dict[Name, Node]:
    return {Name.written(name): entry for name, entry in named_entries(node, shared=shared).items()}


def amounts(node: Node | None, *, shared: bool = False) -> dict[Name, Expression]:
    return {name: expression(entry) for name, entry in value_entries(node, shared=shared).items()}


def prices(node: Node | None, *, anywhere: bool = False) -> dict[Name, Expression]:
    """Amounts that can never be below zero. One that always would be is caught before it is voted on."""
    found = amounts(node, shared=anywhere)
    for name, entry in value_entries(node).items():
        if (constant(found[name]) or 0) < 0 or found[name].source == "-amount":
            entry.past_limit("this cannot be below zero. Leave out the minus sign or, to give, use “add”.")
    return found


def _sections(root: Node) -> Entries:
    if isinstance(root.value, str):
        root.fail("mechanics are YAML, like “settings: {win_points: 50}”. “templates” writes them for you.")
    homes = {"settings": SETTINGS.keys(), "triggers": {"when"}}
    for key, node in root.entries().items():
        if home := next((section for section, keys in homes.items() if key in keys), None):
            node.fail(f"“{key}” goes inside “{home}”, like {home}: {{{key}: …}}.")
    return root.entries(SECTIONS, "section")


def _settings(section: Node, values: dict[Name, Declared]) -> tuple[dict[str, Any], dict[str, Name]]:
    """Each setting's value at first, and the game's values that some of them follow."""
    settings, following = {}, {}
    for key, node in section.entries(SETTINGS, "setting").items():
        if not (name := Name.spelt(node.text())).shared or (
            key == "judge" and not isinstance(values.get(name), Label)
        ):
            settings[key] = SETTINGS[key].read(node)
            continue
        if isinstance(label := values.get(name), Label) and label.choices:
            each = [SETTINGS[key].read(replace(node, value=choice)) for choice in label.choices]
            settings[key], following[key] = each[0], name
            continue
        if not SETTINGS[key].follows:
            able = listed(key for key, each in SETTINGS.items() if each.follows)
            node.fail(f"only {able} can follow a counter. Any setting can follow a label of its own rule.")
        if not isinstance(counter := values.get(name), Counter):
            why = "a setting can follow a game counter that its own rule declares, like counters:"
            node.fail(why + " {game.target: 100}. To work the value out, “set” that counter in a trigger.")
        settings[key], following[key] = SETTINGS[key].in_range(counter.start), name
    return settings, following


def _check_timing(mechanics: Mechanics) -> None:
    """Some effects make sense only during one event."""
    during = {step: trigger.when for trigger in mechanics.triggers for step in trigger.body.walk()}
    late = {inner for step in during if step.after for inner in step.walk()}
    for step in mechanics.steps():
        for effect in step.effects:
            if effect.only_when and (during.get(step) != effect.only_when or step in late):
                where = f"a trigger with “when: {effect.only_when}”, and with no “after”"
                mistake(step.place, f"“{effect.key}” goes in {where}.")


def _optional(parts: Entries, key: str, reader: Callable[[Node], Read]) -> Read | None:
    return reader(parts[key]) if key in parts else None


def _word(parts: Entries, key: str, *known: str) -> str:
    return parts[key].word(*known) if key in parts else ""


def _listed(parts: Entries, key: str, reader: Callable[[Node], Read]) -> tuple[Read, ...]:
    return tuple(map(reader, parts[key].items())) if key in parts else ()


def _addressed(
    parts: Entries, key: str, reader: Callable[[Node, str], Read], within: str = ""
) -> tuple[Read, ...]:
    items = parts[key].items() if key in parts else ()
    return tuple(reader(item, f"{within}{key}.{index}") for index, item in enumerate(items))


def _approval(node: Node) -> tuple[str | Expression, quantities.Share | None]:
    if isinstance(node.value, dict) and "vote" in node.entries(("vote",)):
        return "vote", quantities.share(node.value["vote"])
    who = _person({"approval": node}, "approval", "target", "vote", *OFFICERS)
    return who, quantities.MAJORITY if who == "vote" else None


def _party(node: Node) -> Party:
    return Name.spelt(node.text()) if re.fullmatch(r"game\.\w+", node.text()) else expression(node)


def _throw(node: Node) -> Spec | Throw:
    if not isinstance(node.value, dict):
        return quantities.dice(node)
    parts = node.entries(("count", "sides"))
    if "sides" not in parts:
        node.fail("dice that vary need their “sides”, like {count: player.farms, sides: 6}.")
    return Throw(expression(parts.get("count", replace(node, value="1"))), expression(parts["sides"]))


def _person(parts: Entries, key: str, *words: str) -> str | Expression:
    """One of these words, or a link that holds whoever has an office."""
    if key in parts and isinstance(parts[key].value, str) and "." in parts[key].text():
        return expression(parts[key])
    return _word(parts, key, *words)


def _names(node: Node) -> frozenset[Name]:
    return frozenset(Name.written(item.text()) for item in node.items())
