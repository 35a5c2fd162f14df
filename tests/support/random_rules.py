"""Random mechanics, mostly well-formed, that draw on the whole vocabulary."""

import json
from random import Random

from engine.nomic.mechanics.structure import PHASES, Trigger
from engine.nomic.mechanics.trigger_events import EVENTS

_SETTINGS = {
    "win_points": ["500", "100000", "game.pot"],
    "win_when": ["exact"],
    "points_dice": ["3d10-12", "1d1"],
    "score_floor": ["0", "5", "-20"],
    "rule_cap": ["1", "none", "game.pot"],
    "turn_order": ["joined", "reverse_alphabetical"],
    "turn_deadline": ["1 hour", "2 days"],
    "turn_expiry": ["away", "nothing"],
    "vote_pool": ["0", "2", "1d4-3", "game.pot"],
    "buy_votes": ["game.pot"],
    "carry_votes": ["true"],
    "threshold": ["unanimous", "more than 100%", "at least 1%"],
    "threshold_to_repeal": ["unanimous", "more than 100%"],
    "count_by": ["heads"],
    "majority_of": ["entitled"],
    "abstentions": ["against", "forbidden"],
    "quorum": ["all"],
    "author_vote": ["yes", "none"],
    "ballot_changes": ["2", "game.pot"],
    "secret_ballots": ["true"],
    "min_vote_time": ["3 hours"],
    "max_vote_time": ["1 hour"],
    "vote_expiry": ["reject"],
    "declaration": ["automatic"],
    "judge": ["admin"],
}
_EVENT_KEYS = {
    "value_changed": {"value": ["points", "gold", "game.pot", "team"]},
    "player_idle": {"time": ["2 hours"]},
    "player_late": {"time": ["1 hour"]},
    "daily": {"at": ["12:00"]},
    "weekly": {"on": ["tuesday"]},
}
_GIVEN_NUMBERS = {"dice": "dice[0]", "roll": "roll.total", "rule": "rule.number", "amount": "amount"}
_NUMBERS = ("0", "1", "2", "-3", "7", "100", "999999999999999", "game.pot", "game.turn", "proposal.yes")
_FIELDS = ("points", "votes", "gold", "farms", "ballot_order", "ballot_weight", "proposals")
_COUNTERS = ("points", "votes", "gold", "farms", "game.pot")


class RuleWriter:
    def __init__(self, seed):
        self.chance = Random(seed)

    def pick(self, *options):
        option = self.chance.choice(options)
        return option() if callable(option) else option

    def some(self, parts, odds):
        return {key: self.pick(make) for key, make in parts.items() if self.chance.random() < odds}

    def source(self):
        settings = {
            name: self.pick(*values) for name, values in _SETTINGS.items() if self.chance.random() < 0.06
        }
        rule = {
            "settings": settings,
            "counters": {"gold": 5, "game.pot": 20},
            "labels": {"team": ["Red", "Blue"]},
            "actions": {name: self.action() for name in ("go", "stop")[: self.pick(0, 1, 2)]},
            "triggers": [self.trigger() for _ in range(self.pick(1, 2, 3))],
        }
        rule["triggers"] += [self.verdict() for _ in range(self.pick(0, 0, 1, 2))]
        return json.dumps(rule)

    def trigger(self):
        when = self.pick(*EVENTS, "turn_started", "player_acted", "ballot_cast", "value_changed")
        keys = {key: self.pick(*values) for key, values in _EVENT_KEYS.get(when, {}).items()}
        names = set() if keys.get("value") == "game.pot" else set(Trigger(EVENTS[when], None).gives)
        return {"when": when, **keys, **self.step(names, 2)}

    def verdict(self):
        test = self.pick("true", lambda: self.condition({"player"}, 1))
        outcome = self.pick("adopt", "reject", "reject")
        return {"when": "vote_counted", "if": test, "outcome": outcome, **self.effect({"player"})}

    def action(self):
        inputs = self.some(
            {
                "target": lambda: self.pick("true", lambda: self.condition({"player", "target"}, 1)),
                "amount": lambda: {"max": self.number({"player"}, 1)},
                "roll": "2d6",
            },
            0.4,
        )
        names = {"player", *inputs} - {"roll"}
        terms = {
            "who": lambda: self.pick("current", "others", "judge"),
            "during": lambda: self.pick(*PHASES),
            "instead_of": lambda: self.pick("points_roll", "proposal"),
            "if": lambda: self.condition(names, 1),
            "cost": lambda: {self.pick("points", "votes", "gold"): self.number(names, 1)},
            "limit": "1 per turn",
            "cooldown": lambda: self.pick("2 turns", "1 hour"),
            "approval": "admin",
        }
        rolled = {"dice", "roll"} if "roll" in inputs else set()
        return inputs | self.some(terms, 0.12) | {"do": [self.step(names | rolled, 1)]}

    def step(self, names, depth):
        step = {}
        if "player" not in names or self.chance.random() < 0.3:
            names = names | {"player"}
            step[self.pick("for", "for", "random")] = self.pick("true", lambda: self.condition(names, 1))
            step |= self.some({"among": "everyone"}, 0.2)
        step |= self.some({"if": lambda: self.condition(names, 2)}, 0.25)
        if "if" in step and "random" not in step:
            step |= self.some({"else": lambda: self.effect(names)}, 0.4)
        step |= self.some({"after": lambda: self.pick("1 turn", "1 hour"), "roll": "1d6"}, 0.12)
        names = names | ({"dice", "roll"} if "roll" in step else set())
        step |= self.effect(names)
        if depth and self.chance.random() < 0.4:
            step["do"] = [self.step(names, depth - 1) for _ in range(self.pick(1, 2))]
        return step

    def effect(self, names):
        aimed = self.some({"to": lambda: self.pick(self.player(names), self.players(names, 1))}, 0.25)
        return self.pick(
            lambda: aimed | {self.pick("add", "add", "set"): {self.pick(*_COUNTERS): self.number(names, 2)}},
            lambda: aimed | {"add": {self.pick(*_COUNTERS): self.number(names, 1)}},
            lambda: aimed | {"set": self.pick({"team": "Blue"}, {"votes": "0"})},
            lambda: {
                "transfer": {"gold": self.number(names, 1)},
                self.pick("to", "from"): self.pick("game.pot", "players"),
            },
            lambda: aimed | {"weight": {self.pick("plus", "times"): self.number(names, 1)}},
            lambda: aimed | {"status": self.pick("away", "active", "inactive")},
            lambda: aimed | {"order": self.pick("front", "back", "reverse")},
            lambda: {"order": {self.pick("highest", "lowest"): self.number(names | {"player"}, 1)}},
            lambda: aimed | {"skip_turn": "true"},
            lambda: aimed | {"reset": self.pick("everything", "gold")},
            lambda: {"announce": f"{{{self.number(names, 1)}}} for {{{self.players(names, 1)}}}"},
            lambda: self.pick({"end_turn": "true"}, {"end_turn": "true"}, {"repeal": "this"}),
        )

    def player(self, names):
        own = sorted(names & {"player", "target", "p", "q"})
        return self.pick(
            *own, *own, *own, "current", "next_player", "proposal.author", "players[1]", "seats.dendy"
        )

    def players(self, names, depth):
        return self.pick(
            "players",
            "everyone",
            lambda: self.loop("filter", self.condition, names, depth) if depth else "players",
        )

    def loop(self, verb, body, names, depth):
        name = "q" if "p" in names else "p"
        return f"{self.pick('players', 'everyone')}.{verb}({name}, {body(names | {name}, depth - 1)})"

    def number(self, names, depth):
        given = [code for name, code in _GIVEN_NUMBERS.items() if name in names]
        if depth <= 0 or self.chance.random() < 0.3:
            return self.pick(self.pick(*_NUMBERS, *given), f"{self.player(names)}.{self.pick(*_FIELDS)}")
        a, b = (self.number(names, depth - 1) for _ in "ab")
        return self.pick(
            f"{a} {self.pick(*'+-*/%')} {b}",
            f"({a} {self.pick(*'+-*/%')} {b})",
            f"-({a})",
            f"abs({a})",
            f"{self.pick('min', 'max')}({a}, {b})",
            lambda: f"({self.condition(names, depth - 1)} ? {a} : {b})",
            lambda: f"{self.pick('sum', 'most', 'least')}({self.loop('map', self.number, names, depth)})",
            lambda: f"rank({a}, {self.loop('map', self.number, names, depth)})",
            lambda: f"count({self.players(names, depth)})",
        )

    def condition(self, names, depth):
        if depth <= 0 or self.chance.random() < 0.4:
            who, (a, b) = self.player(names), (self.number(names, depth - 1) for _ in "ab")
            return self.pick(
                *(f"{a} {sign} {b}" for sign in ("==", "!=", "<", ">=")),
                f"{who}.ballot == 'yes'",
                f"{who}.team in ['Red']",
                f"{who} != current",
                f"{who}.is_admin",
                f"{who}.{self.pick('wrote_this_rule', 'wrote_old_rule')}",
                "proposal.adopted",
                "proposal.text.contains('rule')",
            )
        a, b = (self.condition(names, depth - 1) for _ in "ab")
        return self.pick(
            f"{a} && {b}",
            f"{a} || {b}",
            f"!({a})",
            lambda: self.loop(self.pick("all", "exists", "exists_one"), self.condition, names, depth),
        )
