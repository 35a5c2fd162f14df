"""Reads mechanics from their source. Whether their names exist in a given game is for `names` to say."""

import re
from collections.abc import Callable
from datetime import time
from functools import lru_cache
from typing import Any, TypeVar

from engine.nomic.mechanics import limits, quantities
from engine.nomic.mechanics.document import Node, load, mistake, unknown
from engine.nomic.mechanics.expressions import Expression, scan
from engine.nomic.mechanics.model import EVENTS, GAME, PHASES, WEEKDAYS, Action, Mechanics, Step, Trigger
from engine.nomic.mechanics.settings import SETTINGS
from engine.words import listed

Value = TypeVar("Value")
Entries = dict[str, Node]

SECTIONS = (
    "settings",
    "counters",
    "labels",
    "seats",
    "actions",
    "triggers",
    "overrides",
    "protects",
    "appoints",
)
_SELECTORS = ("for", "random", "among", "if", "after", "roll", "let", "do", "else")
_EFFECTS = (
    *("add", "set", "transfer", "reset", "weight", "status", "order", "skip_turn"),
    *("announce", "outcome", "win", "end_turn", "repeal"),
)
STEP_KEYS = (*_SELECTORS, *_EFFECTS, "to", "from")
ACTION_KEYS = (
    *("label", "who", "during", "instead_of", "if", "cost", "limit", "cooldown"),
    *("target", "amount", "choice", "roll", "approval", "do"),
)
# The keys that only some events take.
_EVENT_KEYS = {
    "value_changed": ("value",),
    "player_idle": ("time",),
    "player_late": ("time",),
    "daily": ("at",),
    "weekly": ("on", "at"),
}
_OFFICERS = ("admin", "scribe", "judge")


@lru_cache(maxsize=2048)
def read(source: str) -> Mechanics:
    if not source:
        return Mechanics()
    parts = _sections(load(source))
    reader = _StepReader()
    counters = _named(parts, "counters", Node.number, prefix=GAME)
    settings, following = _optional(parts, "settings", lambda node: _settings(node, counters)) or ({}, {})
    mechanics = Mechanics(
        settings=settings,
        following=following,
        counters=counters,
        labels=_named(parts, "labels", _choices, prefix=GAME),
        seats=_named(parts, "seats", lambda node: node.text(limits.LABEL_LENGTH)),
        actions={
            name: reader.action(name, node) for name, node in _named(parts, "actions", lambda n: n).items()
        },
        triggers=_listed(parts, "triggers", reader.trigger),
        overrides=_listed(parts, "overrides", lambda node: node.number(-99_999, 99_999)),
        protects=_word(parts, "protects", "winning_by_points", "adoption"),
        appoints=_word(parts, "appoints", "scribe"),
        places={
            name: node.place
            for section in ("counters", "labels", "seats")
            for name, node in _named(parts, section, lambda node: node, prefix=GAME).items()
        },
    )
    if len(mechanics.seats) > limits.SEATS_IN_A_RULE:
        parts["seats"].fail(f"a rule can have at most {limits.SEATS_IN_A_RULE} seats.")
    _check_outcomes(mechanics)
    return mechanics


def _settings(section: Node, counters: dict[str, int]) -> tuple[dict[str, Any], dict[str, str]]:
    """Each setting's value at first, and the counters that some of them follow."""
    settings, following = {}, {}
    for name, node in section.entries(SETTINGS, "setting").items():
        if not (counter := node.text()).startswith(GAME):
            settings[name] = SETTINGS[name].read(node)
            continue
        if not SETTINGS[name].follows:
            node.fail(
                f"only {listed(key for key, each in SETTINGS.items() if each.follows)} can follow a counter."
            )
        if counter not in counters:
            node.fail(
                "a setting can follow a game counter that its own rule declares, like counters: "
                "{game.target: 100}. To work the value out, “set” that counter in a trigger."
            )
        settings[name], following[name] = SETTINGS[name].in_range(counters[counter]), counter
    return settings, following


def _check_outcomes(mechanics: Mechanics) -> None:
    counting = [trigger.body for trigger in mechanics.triggers if trigger.when == "vote_counted"]
    in_time = {step for body in counting for step in body.walk()}
    in_time -= {inner for step in in_time if step.after for inner in step.walk()}
    for step in mechanics.steps():
        if step.outcome and step not in in_time:
            mistake(step.place, "“outcome” goes in a trigger with “when: vote_counted”, and with no “after”.")


def _sections(root: Node) -> Entries:
    if isinstance(root.value, str):
        root.fail("mechanics are YAML, like “settings: {win_points: 50}”. “templates” writes them for you.")
    homes = {"settings": SETTINGS.keys(), "triggers": {"when"}}
    for key, node in root.entries().items():
        if home := next((section for section, keys in homes.items() if key in keys), None):
            node.fail(f"“{key}” goes inside “{home}”, like {home}: {{{key}: …}}.")
    return root.entries(SECTIONS, "section")


class _StepReader:
    def __init__(self) -> None:
        self.variables = {"choice", "amount"}  # what a bare word in `set` may be, other than a label's value

    def trigger(self, node: Node) -> Trigger:
        if "when" not in node.entries():
            node.entries(("when", *STEP_KEYS))
            node.fail("a trigger needs “when”, like “when: turn_started”.")
        event = node.entries()["when"]
        if (when := event.text()) not in EVENTS:
            unknown(event.place, "event", when, EVENTS)
        own = _EVENT_KEYS.get(when, ())
        if own and own[0] != "at" and own[0] not in node.entries():
            node.fail(f"“{when}” needs “{own[0]}”.")
        parts = node.entries(("when", *own, *STEP_KEYS))
        return Trigger(
            when,
            self.step(Node(node.place, {k: v for k, v in parts.items() if k not in ("when", *own)})),
            value=_optional(parts, "value", Node.text) or "",
            wait=_optional(parts, "time", quantities.duration),
            at=quantities.time_of_day(parts["at"]) if "at" in parts else time(9),
            weekday=_optional(parts, "on", lambda day: WEEKDAYS.index(day.word(*WEEKDAYS))),
        )

    def action(self, name: str, node: Node) -> Action:
        parts = node.entries(ACTION_KEYS)
        if "do" not in parts:
            node.fail("an action needs “do”: a list of what happens.")
        approval = _word(parts, "approval", "target", *_OFFICERS)
        if approval == "target" and "target" not in parts:
            parts["approval"].fail("approval by the target needs “target: true”.")
        return Action(
            name,
            _optional(parts, "label", lambda n: n.text(limits.LABEL_LENGTH))
            or name.replace("_", " ").capitalize(),
            node.place,
            Step(node.place, do=_listed(parts, "do", self.step)),
            who=_word(parts, "who", "anyone", "current", "others", *_OFFICERS) or "anyone",
            during=_listed(parts, "during", lambda phase: phase.word(*PHASES)),
            instead_of=_word(parts, "instead_of", "points_roll", "proposal"),
            condition=_optional(parts, "if", _expression),
            cost=_named(parts, "cost", _expression),
            limit=_optional(parts, "limit", quantities.limit),
            cooldown=_optional(parts, "cooldown", quantities.turns_or_duration),
            target=_optional(parts, "target", _expression),
            amount=_optional(parts, "amount", _bounds),
            choices=_optional(parts, "choice", _choices) or (),
            roll=_optional(parts, "roll", quantities.dice),
            approval=approval,
        )

    def step(self, node: Node) -> Step:
        parts = node.entries(STEP_KEYS, "effect")
        if not parts.keys() & {*_EFFECTS, "do", "let", "roll"}:
            node.fail("nothing happens here: give an effect such as “add”, or a “do” list.")
        if "for" in parts and "random" in parts:
            node.fail("use “for” or “random”, not both.")
        if "else" in parts and ("if" not in parts or "random" in parts):
            node.fail("“else” goes beside an “if”, in a step with no “random”.")
        if "among" in parts and not parts.keys() & {"for", "random"}:
            node.fail("“among” goes with “for” or “random”.")
        if "transfer" in parts and not parts.keys() & {"to", "from"}:
            node.fail("a transfer needs “to” or “from”.")
        if "from" in parts and "transfer" not in parts:
            node.fail("“from” goes with “transfer”.")
        order, ranking = _optional(parts, "order", _order) or ("", None)
        unaimed = {"announce", "outcome", "end_turn", "repeal"} | (
            {"order"} if order not in ("front", "back") else set()
        )
        if "to" in parts and not parts.keys() & set(_EFFECTS) - unaimed:
            node.fail("“to” goes beside the effect that it aims, such as “add”.")
        let = _named(parts, "let", _expression)
        self.variables |= let.keys()
        weight = parts["weight"].entries(("plus", "times")) if "weight" in parts else {}
        return Step(
            node.place,
            each=_optional(parts, "for", _expression) or _optional(parts, "random", _expression),
            pick_one="random" in parts,
            among_everyone=_word(parts, "among", "active", "everyone") == "everyone",
            condition=_optional(parts, "if", _expression),
            after=_optional(parts, "after", quantities.turns_or_duration),
            roll=_optional(parts, "roll", quantities.dice),
            let=let,
            to=_optional(parts, "to", _party),
            giver=_optional(parts, "from", _party),
            add=_named(parts, "add", _expression, prefix=GAME),
            set=_named(parts, "set", self._value, prefix=GAME),
            transfer=_named(parts, "transfer", _expression),
            reset=_listed(parts, "reset", Node.text),
            weight={key: _expression(value) for key, value in weight.items()},
            status=_word(parts, "status", "active", "away", "inactive"),
            order=order,
            ranking=ranking,
            skip_turn=bool(_word(parts, "skip_turn", "true")),
            announce=_optional(parts, "announce", _announcement) or (),
            outcome=_word(parts, "outcome", "adopt", "reject"),
            win=bool(_word(parts, "win", "true")),
            end_turn=bool(_word(parts, "end_turn", "true")),
            repeal=bool(_word(parts, "repeal", "this")),
            do=_listed(parts, "do", self.step),
            otherwise=_listed(parts, "else", self.step),
        )

    def _value(self, node: Node) -> Expression | str:
        words = node.text()
        is_label = re.fullmatch(r"[^\W\d][\w' -]*", words) and words.split()[0] not in self.variables
        return words if is_label else _expression(node)


def _optional(parts: Entries, key: str, reader: Callable[[Node], Value]) -> Value | None:
    return reader(parts[key]) if key in parts else None


def _word(parts: Entries, key: str, *known: str) -> str:
    return parts[key].word(*known) if key in parts else ""


def _listed(parts: Entries, key: str, reader: Callable[[Node], Value]) -> tuple[Value, ...]:
    return tuple(map(reader, parts[key].items())) if key in parts else ()


def _named(parts: Entries, key: str, reader: Callable[[Node], Value], prefix: str = "") -> dict[str, Value]:
    entries = parts[key].entries() if key in parts else {}
    for name, node in entries.items():
        if whose := re.fullmatch(r"(?:player|actor|target|current)\.(\w{1,40})", name):
            node.fail(f"write just “{whose[1]}”. An effect is on “player”, unless a “to” aims it elsewhere.")
        if not re.fullmatch(rf"[a-z][a-z0-9_]{{0,{limits.NAME_LENGTH - 1}}}", name.removeprefix(prefix)):
            node.fail(
                f"a name is up to {limits.NAME_LENGTH} small letters, digits and underscores, starting with "
                "a letter."
            )
    return {name: reader(node) for name, node in entries.items()}


def _expression(node: Node) -> Expression:
    return scan(re.sub(r"^\+(?=[0-9])", "", node.text()), node.place)


def _order(node: Node) -> tuple[str, Expression | None]:
    if not isinstance(node.value, dict):
        return node.word("front", "back", "reverse", "shuffle"), None
    if len(ends := node.entries(("highest", "lowest"))) != 1:
        node.fail("say who goes first, like {highest: player.points} or {lowest: player.points}.")
    ((first, ranking),) = ends.items()
    return first, _expression(ranking)


def _party(node: Node) -> Expression | str:
    return node.text() if re.fullmatch(r"game\.\w+", node.text()) else _expression(node)


def _choices(node: Node) -> tuple[str, ...]:
    choices = tuple(item.text(limits.LABEL_LENGTH) for item in node.items())
    if not 1 <= len(choices) <= limits.CHOICES or len({c.casefold() for c in choices}) < len(choices):
        node.fail(f"give from 1 to {limits.CHOICES} different choices, like [Town, Forest].")
    return choices


def _bounds(node: Node) -> tuple[Expression, Expression]:
    parts = node.entries(("min", "max"))
    if "max" not in parts:
        node.fail("an amount needs a “max”, like {min: 1, max: player.points}.")
    return _expression(parts.get("min", Node(node.place, "1"))), _expression(parts["max"])


def _announcement(node: Node) -> tuple[Expression | str, ...]:
    pieces = re.split(r"\{([^{}]*)\}", node.text(limits.ANNOUNCEMENT_LENGTH))
    if any("{" in piece or "}" in piece for piece in pieces):
        mistake(node.place, "braces in an announcement come in pairs round a value, like {player.name}.")
    return tuple(scan(piece, node.place) if index % 2 else piece for index, piece in enumerate(pieces))
