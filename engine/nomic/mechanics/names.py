"""Checks that every name in a rule's mechanics exists in the game, and is used as the kind of thing it is."""

from collections.abc import Iterable, Mapping

from engine.dice import Spec
from engine.nomic.mechanics.document import mistake, unknown
from engine.nomic.mechanics.expressions import Expression
from engine.nomic.mechanics.kinds import (
    FLAG,
    NEEDS,
    NUMBER,
    NUMBERS,
    PLAIN,
    PLAYER,
    PLAYERS,
    TEXT,
    Kind,
    Kinds,
    dotted,
    expect,
    group,
    list_of,
    one_of,
)
from engine.nomic.mechanics.model import GAME, PHASES, WEEKDAYS, Action, Mechanics, Step, Trigger
from engine.nomic.mechanics.syntax import KEYWORDS

PLAYER_FIELDS: Kinds = {
    "id": TEXT,
    "name": TEXT,
    "status": one_of("active", "away", "inactive", "forfeited"),
    "ballot": one_of("yes", "no", "abstain", ""),
    **dict.fromkeys(("points", "votes", "proposals", "adopted", "ballot_order", "ballot_weight"), NUMBER),
    **dict.fromkeys(("is_admin", "is_scribe", "is_judge", "wrote_this_rule", "wrote_old_rule"), FLAG),
}
GAME_FIELDS: Kinds = {
    **dict.fromkeys(("turn", "round", "mutable_rules", "immutable_rules", "rules_enacted"), NUMBER),
    **dict.fromkeys(("hour", "day_of_month", "month"), NUMBER),
    "phase": one_of(*PHASES),
    "weekday": one_of(*WEEKDAYS),
}
PROPOSAL_FIELDS: Kinds = {
    **dict.fromkeys(("made", "adopted"), FLAG),
    **dict.fromkeys(("number", "yes", "no", "yes_heads", "no_heads", "abstentions", "words"), NUMBER),
    "kind": one_of("enact", "amend", "repeal", "reinstate", "transmute", ""),
    "text": TEXT,
}
GIVEN: Kinds = {
    "rule": group(number=NUMBER, mutable=FLAG),
    "roll": group(total=NUMBER, least=NUMBER, most=NUMBER),
    "action": group(name=TEXT),
    "change": group(before=NUMBER, after=NUMBER, amount=NUMBER),
    "dice": list_of(NUMBER),
    "amount": NUMBER,
    "choice": TEXT,
}
PEOPLE = ("current", "next_player", "previous_player")
ROOTS = (*GIVEN, *PEOPLE, "player", "actor", "target", "players", "everyone", "seats", "game", "proposal")


def check_names(mechanics: Mechanics, others: Iterable[Mechanics]) -> None:
    """Raises `Refused` at the first mistake. `others` would be in force beside these mechanics."""
    checker = _Checker([mechanics, *others])
    for name in (*mechanics.counters, *mechanics.labels, *mechanics.seats):
        taken = GAME_FIELDS if name.startswith(GAME) else PLAYER_FIELDS
        if name.removeprefix(GAME) in {*taken, *KEYWORDS, "everything"}:
            mistake(mechanics.places[name], f"the name “{name}” is taken by the game itself. Choose another.")
        if name in checker.counters and name in checker.labels:
            mistake(mechanics.places[name], f"“{name}” cannot be both a counter and a label.")
    for action in mechanics.actions.values():
        checker.action(action)
    for trigger in mechanics.triggers:
        checker.trigger(trigger)


def _rolling(spec: Spec | None) -> Kinds:
    return {"dice": list_of(NUMBER, spec.count), "roll": GIVEN["roll"]} if spec else {}


class _Checker:
    def __init__(self, everything: list[Mechanics]) -> None:
        self.counters = {"points", "votes", *(name for m in everything for name in m.counters)}
        self.labels: dict[str, tuple[str, ...]] = {}
        for mechanics in everything:
            for name, choices in mechanics.labels.items():
                self.labels[name] = self.labels.get(name, ()) + choices
        self.values = dict.fromkeys(self.counters, NUMBER) | {n: one_of(*c) for n, c in self.labels.items()}
        shared = {n.removeprefix(GAME): kind for n, kind in self.values.items() if n.startswith(GAME)}
        personal = {name: kind for name, kind in self.values.items() if not name.startswith(GAME)}
        self.player = Kind(PLAYER, PLAYER_FIELDS | personal)
        self.given = GIVEN | {"action": group(name=one_of(*(name for m in everything for name in m.actions)))}
        self.always: Kinds = {
            **dict.fromkeys(PEOPLE, self.player),
            **dict.fromkeys(("players", "everyone"), list_of(self.player)),
            "seats": group(**{name: self.player for m in everything for name in m.seats}),
            "proposal": group(**PROPOSAL_FIELDS, author=self.player),
            "game": group(**GAME_FIELDS | shared),
        }

    def trigger(self, trigger: Trigger) -> None:
        scope = self._with(*trigger.gives)
        if trigger.value:
            self._value(trigger.value, trigger.body.place, self.values.keys() - {"votes"})
            if trigger.value in self.labels:
                scope["change"] = group(before=self.values[trigger.value], after=self.values[trigger.value])
        self._step(trigger.body, scope)

    def action(self, action: Action) -> None:
        scope = self._with("player", *action.inputs)
        if action.choices:
            scope["choice"] = one_of(*action.choices)
        self._condition(action.target, self._with("player", "target"))
        for bound in action.amount or ():
            expect(bound, self._with("player"), NUMBER.name)
        self._condition(action.condition, scope)
        self._amounts(action.cost, scope)
        self._step(action.body, scope | _rolling(action.roll))

    def _with(self, *names: str) -> Kinds:
        given = {name: self.given.get(name, self.player) for name in names}
        return self.always | ({"actor": self.player} if "player" in names else {}) | given

    def _step(self, step: Step, scope: Kinds) -> None:
        if not step.certain:
            scope = dict(scope)  # its dice and names may never come to be, so later steps cannot use them
        if step.each:
            scope["player"] = self.player
        self._condition(step.each, scope)
        self._condition(step.condition, scope)
        self._steps(step.otherwise, scope)
        scope |= _rolling(step.roll)
        for name, expression in step.let.items():
            if name in (*ROOTS, *KEYWORDS):
                mistake(expression.place, f"the name “{name}” is taken by the game itself. Choose another.")
            scope[name] = expect(expression, scope, *PLAIN)
        self._parties(step, scope)
        self._effects(step, scope)
        self._steps(step.do, scope)

    def _steps(self, steps: Iterable[Step], scope: Kinds) -> None:
        inner = dict(scope)
        for step in steps:
            self._step(step, inner)

    def _parties(self, step: Step, scope: Kinds) -> None:
        for party in (step.to, step.giver):
            if isinstance(party, str):
                self._value(party, step.place, self.counters)
            elif party:
                expect(party, scope, PLAYER, PLAYERS)
        personal = [name for name in (*step.add, *step.set, *step.reset) if not name.startswith(GAME)]
        aimed = personal or step.acts_on_players
        if isinstance(step.to, str) and (aimed or not step.transfer):
            mistake(
                step.place, f"“to: {step.to}” goes with a transfer alone. Or write add: {{{step.to}: 5}}."
            )
        implied = (aimed and not step.to) or (step.transfer and not (step.to and step.giver))
        if implied and "player" not in scope:
            mistake(step.place, NEEDS["player"])

    def _effects(self, step: Step, scope: Kinds) -> None:
        self._amounts(step.add, scope)
        self._amounts(step.transfer, scope)
        for name, value in step.set.items():
            self._value(name, step.place, self.values)
            if isinstance(value, Expression):
                kind = expect(value, scope, self.values[name].name)
                could_be = [str(value.tree.value)] if value.tree.op == "const" else kind.choices
                for choice in could_be if value.tree.op in ("const", "name") else ():
                    self._choice(name, choice, value.place)
            elif name not in self.labels:
                unknown(step.place, "number called", value, dotted(scope))
            else:
                self._choice(name, value, step.place)
        for name in step.reset:
            self._value(name, step.place, {"everything", *self.values} - {"points", "votes"})
        for expression in step.weight.values():
            expect(expression, scope, NUMBER.name)
        if step.ranking:
            expect(step.ranking, scope | {"player": self.player}, NUMBER.name)
        for piece in step.announce:
            if isinstance(piece, Expression):
                expect(piece, scope, *PLAIN, PLAYER, PLAYERS, NUMBERS, list_of(TEXT).name)

    def _amounts(self, amounts: Mapping[str, Expression], scope: Kinds) -> None:
        for name, expression in amounts.items():
            if name in self.labels:
                mistake(expression.place, f"“{name}” is a label, so it can be set but not counted.")
            self._value(name, expression.place, self.counters)
            expect(expression, scope, NUMBER.name)

    def _value(self, name: str, place: str, known: Iterable[str]) -> None:
        if name not in known:
            unknown(place, "counter", name, known)

    def _choice(self, name: str, choice: str, place: str) -> None:
        if name in self.labels and choice not in self.labels[name]:
            unknown(place, f"{name} called", choice, self.labels[name])

    def _condition(self, expression: Expression | None, scope: Kinds) -> None:
        if expression:
            expect(expression, scope, FLAG.name)
