"""Checks that every name in a rule's mechanics exists in the game, and is used as the kind of thing it is."""

from collections.abc import Iterable, Mapping
from typing import Any

from cel_expr_python import cel

from engine.nomic.mechanics.document import mistake, unknown
from engine.nomic.mechanics.expressions import FUNCTIONS, LITERALS, METHODS, Expression, kind_of
from engine.nomic.mechanics.model import GAME, Action, Mechanics, Step, Trigger

Scope = dict[str, Any]  # a name's CEL type, or a Scope of its fields

_NUMBER, _TEXT, _FLAG, _ANY = cel.Type.INT, cel.Type.STRING, cel.Type.BOOL, cel.Type.DYN
_RECORD = cel.Type.Map(_TEXT, _ANY)

PLAYER_FIELDS: Scope = {
    **dict.fromkeys(("id", "name", "status", "ballot"), _TEXT),
    **dict.fromkeys(("points", "votes", "proposals", "adopted", "ballot_order", "ballot_weight"), _NUMBER),
}
GAME_FIELDS: Scope = {
    **dict.fromkeys(("turn", "round", "mutable_rules", "immutable_rules", "rules_enacted"), _NUMBER),
    **dict.fromkeys(("phase", "weekday"), _TEXT),
}
_PROPOSAL_FIELDS: Scope = {
    **dict.fromkeys(("made", "adopted"), _FLAG),
    **dict.fromkeys(("number", "yes", "no", "yes_heads", "no_heads", "abstentions", "words"), _NUMBER),
    **dict.fromkeys(("kind", "text"), _TEXT),
}
_GIVEN: Scope = {
    "rule": {"number": _NUMBER, "mutable": _FLAG},
    "roll": dict.fromkeys(("total", "least", "most"), _NUMBER),
    "action": {"name": _TEXT},
    "dice": cel.Type.List(_NUMBER),
    "amount": _NUMBER,
    "choice": _TEXT,
}
_CEL_WORDS = (
    "as break const continue else for function if import let loop package namespace return var void while"
)
_RESERVED = {*_CEL_WORDS.split(), *LITERALS, *FUNCTIONS, *METHODS, "null", "and", "or", "not", "everything"}
_ROOTS = {
    *_GIVEN,
    "player",
    "actor",
    "target",
    "current",
    "players",
    "everyone",
    "seats",
    "game",
    "proposal",
    "change",
}
_KINDS = {"a number": ("INT",), "true or false": ("BOOL",), "text": ("STRING",), "a player": ("MAP", "LIST")}
_NEEDS = {
    "player": "this event is not about one player. Add “for: true” to run it for each.",
    "actor": "this event is not about one player.",
    "target": "“target” needs an action with “target: true”.",
    "dice": "“dice” needs a “roll” before it.",
    "amount": "“amount” needs an action with an “amount”.",
    "choice": "“choice” needs an action with a “choice”.",
}


def check_names(mechanics: Mechanics, others: Iterable[Mechanics]) -> None:
    """Raises `Refused` at the first mistake. `others` are the mechanics that would be in force beside these."""
    checker = _Checker([mechanics, *others])
    for name in (*mechanics.counters, *mechanics.labels, *mechanics.seats):
        taken = GAME_FIELDS if name.startswith(GAME) else PLAYER_FIELDS
        if name.removeprefix(GAME) in {*taken, *_RESERVED}:
            mistake("Mechanics", f"the name “{name}” is taken by the game itself. Choose another.")
        if name in checker.counters and name in checker.labels:
            mistake("Mechanics", f"“{name}” cannot be both a counter and a label.")
    for action in mechanics.actions.values():
        checker.action(action)
    for trigger in mechanics.triggers:
        checker.trigger(trigger)


class _Checker:
    def __init__(self, everything: list[Mechanics]) -> None:
        self.counters = {"points", "votes", *(name for m in everything for name in m.counters)}
        self.labels: dict[str, tuple[str, ...]] = {}
        for mechanics in everything:
            for name, choices in mechanics.labels.items():
                self.labels[name] = self.labels.get(name, ()) + choices
        kinds = dict.fromkeys(self.counters, _NUMBER) | dict.fromkeys(self.labels, _TEXT)
        self.player = PLAYER_FIELDS | {n: kind for n, kind in kinds.items() if not n.startswith(GAME)}
        self.always: Scope = {
            "game": GAME_FIELDS | {n.removeprefix(GAME): k for n, k in kinds.items() if n.startswith(GAME)},
            "proposal": _PROPOSAL_FIELDS | {"author": self.player},
            "seats": {name: self.player for m in everything for name in m.seats},
            "current": self.player,
            **dict.fromkeys(("players", "everyone"), cel.Type.List(_RECORD)),
        }

    def trigger(self, trigger: Trigger) -> None:
        scope = self._with(*(name for name in trigger.gives if name != "change"))
        if trigger.value:
            self._value(trigger.value, trigger.body.place, (self.counters - {"votes"}) | self.labels.keys())
            kind = _TEXT if trigger.value in self.labels else _NUMBER
            scope["change"] = {"before": kind, "after": kind, "amount": _NUMBER}
        self._step(trigger.body, scope)

    def action(self, action: Action) -> None:
        scope = self._with("player", *action.inputs)
        self._expect(action.target, self._with("player", "target"), "true or false")
        for bound in action.amount or ():
            self._expect(bound, self._with("player"), "a number")
        self._expect(action.condition, scope, "true or false")
        self._amounts(action.cost, scope)
        self._step(action.body, scope | ({"dice": _GIVEN["dice"]} if action.roll else {}))

    def _with(self, *names: str) -> Scope:
        given = {name: _GIVEN.get(name, self.player) for name in names}
        return self.always | given | ({"actor": self.player} if "player" in names else {})

    def _step(self, step: Step, scope: Scope) -> None:
        if step.each or step.condition or step.after:
            scope = dict(scope)  # its dice and names may never come to be, so later steps cannot use them
        if step.each:
            scope["player"] = self.player
        self._expect(step.each, scope, "true or false")
        self._expect(step.condition, scope, "true or false")
        if step.roll:
            scope["dice"] = _GIVEN["dice"]
        for name, expression in step.let.items():
            if name in _ROOTS | _RESERVED:
                mistake(expression.place, f"the name “{name}” is taken by the game itself. Choose another.")
            kind = self._expect(expression, scope, "a number", "text", "true or false")
            scope[name] = {"INT": _NUMBER, "STRING": _TEXT, "BOOL": _FLAG}.get(kind, _ANY)
        self._parties(step, scope)
        self._effects(step, scope)
        inner = dict(scope)
        for child in step.do:
            self._step(child, inner)

    def _parties(self, step: Step, scope: Scope) -> None:
        for party in (step.to, step.giver):
            if isinstance(party, str):
                self._value(party, step.place, self.counters)
            else:
                self._expect(party, scope, "a player")
        personal = [name for name in (*step.add, *step.set, *step.reset) if not name.startswith(GAME)]
        aimed = personal or step.weight or step.status or step.win or step.order in ("front", "back")
        if isinstance(step.to, str) and (aimed or not step.transfer):
            mistake(
                step.place, f"“to: {step.to}” goes with a transfer alone. Or write add: {{{step.to}: 5}}."
            )
        implied = (aimed and not step.to) or (step.transfer and not (step.to and step.giver))
        if implied and "player" not in scope:
            mistake(step.place, _NEEDS["player"])

    def _effects(self, step: Step, scope: Scope) -> None:
        self._amounts(step.add, scope)
        self._amounts(step.transfer, scope)
        for name, value in step.set.items():
            self._value(name, step.place, self.counters | self.labels.keys())
            if isinstance(value, Expression):
                self._expect(value, scope, "text" if name in self.labels else "a number")
            elif name not in self.labels:
                unknown(step.place, "number called", value, _dotted(scope))
            elif value not in self.labels[name]:
                unknown(step.place, f"{name} called", value, self.labels[name])
        for name in step.reset:
            self._value(name, step.place, {"everything", *self.counters, *self.labels} - {"points", "votes"})
        for expression in step.weight.values():
            self._expect(expression, scope, "a number")
        for piece in step.announce:
            if isinstance(piece, Expression):
                self._expect(piece, scope, *_KINDS)

    def _amounts(self, amounts: Mapping[str, Expression], scope: Scope) -> None:
        for name, expression in amounts.items():
            if name in self.labels:
                mistake(expression.place, f"“{name}” is a label, so it can be set but not counted.")
            self._value(name, expression.place, self.counters)
            self._expect(expression, scope, "a number")

    def _value(self, name: str, place: str, known: set[str]) -> None:
        if name not in known:
            unknown(place, "counter", name, known)

    def _expect(self, expression: Expression | None, scope: Scope, *wanted: str) -> str:
        if expression is None:
            return ""
        if clash := expression.loop_names & (_ROOTS | scope.keys()):
            mistake(expression.place, f"a loop needs a new name such as p, and “{min(clash)}” is taken.")
        variables = {}
        for path in expression.paths:
            looped = not path[0] or path[0] in expression.loop_names
            kind = self._follow(path, {path[0]: self.player} if looped else scope, expression.place)
            if not looped:
                variables[".".join(path)] = _RECORD if isinstance(kind, dict) else kind
        found = kind_of(expression, variables)
        if found != "DYN" and not any(found.startswith(_KINDS[kind]) for kind in wanted):
            mistake(expression.place, f"“{expression.source}” must come out as {' or '.join(wanted)}.")
        return found

    def _follow(self, path: tuple[str, ...], scope: Scope, place: str) -> Any:
        if path[0] not in scope:
            if path[0] in _NEEDS:
                mistake(place, _NEEDS[path[0]])
            unknown(place, "name", ".".join(path), _dotted(scope))
        kind: Any = scope
        for depth, name in enumerate(path):
            fields = kind if isinstance(kind, dict) else {}
            if name not in fields:
                stem = ".".join(path[:depth])
                unknown(place, "name", f"{stem}.{name}", [f"{stem}.{field}" for field in fields] or [stem])
            kind = fields[name]
        return kind


def _dotted(scope: Scope) -> list[str]:
    fields = [f"{name}.{field}" for name, kind in scope.items() if isinstance(kind, dict) for field in kind]
    return [*scope, *fields]
