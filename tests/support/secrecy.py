"""Random play under rules that keep secrets, and twin games that differ in all that a viewer may not see."""

import random
from functools import reduce
from typing import NamedTuple

from msgspec.structs import replace

from engine.basics import Refusal, Refused
from engine.nomic.interpreter.language import law_of
from engine.nomic.interpreter.values import name_for
from engine.nomic.mechanics.values import Counter, Link
from engine.nomic.model import commands as c
from engine.nomic.model import events as e
from engine.nomic.model.rulebook import Change
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Use
from engine.nomic.model.tally import awaited
from engine.nomic.model.world import Secrets
from engine.nomic.replay.evolve import evolve
from tests.support.world import AUCTION, CARDS, GOODS, Realm

NAMES = ("Ace", "King", "Fool", "Joker")

POUCHES = """
things: {card: {start: {Ace: {count: 3, power: 9}, King: 3, Fool: 3}}, pouch: {start: [Red, Blue]}}
counters: {card.power: 1, card.wear: 0}
secret: [card.name, card.power]
formulas: {card.worth: 2 * card.power, might: "sum(player.cards.map(x, x.power))"}
actions:
  draw: {do: {random: card.owner == none, among: cards, set: {card.owner: player}}}
  take: {inputs: {bag: pouch}, do: {set: {bag.owner: player}}}
  stow: {inputs: {pick: {card: pick.owner == player}, bag: pouch}, do: {set: {pick.owner: bag}}}
  hand_over: {target: true, inputs: {pick: {card: pick.owner == player}}, do: {set: {pick.owner: target}}}
  steal: {target: true, do: {random: card.owner == target, among: cards, set: {card.owner: player}}}
  peek: {inputs: {pick: card}, do: {tell: "It is {pick.name}."}}
  scuff: {inputs: {pick: {card: pick.owner == player}}, do: {add: {pick.wear: 1}}}
  forge: {limit: 1 per turn, do: {create: {card: {name: Joker, owner: player, power: 4}}}}
  burn: {inputs: {pick: {card: pick.owner != none}}, do: {destroy: pick}}
  snipe: {inputs: {pick: {card: pick.name == 'Ace'}}, do: {destroy: pick}}
"""
SPIES = """
counters: {stash: 5, game.jackpot: 7}
labels: {role: [villager, wolf], motto: text}
links: {mark: player, game.mole: player, game.mayor: player}
secret: [stash, role, motto, mark, game.mole, game.jackpot]
formulas: {wealth: player.stash + player.gold, game.prize: game.jackpot + 1}
actions:
  hide: {amount: {max: player.gold}, cost: {gold: amount}, do: {add: {stash: amount}}}
  bribe: {target: true, amount: {max: player.stash}, do: {transfer: {stash: amount}, to: target}}
  shadow: {target: true, cost: {stash: 1}, do: {set: {mark: target}}}
  vow: {inputs: {words: text}, do: {set: {motto: "{words}"}}}
  pry: {target: true, do: {tell: "{target.name} is a {target.role}."}}
  turn_coat: {do: {random: true, set: {role: wolf}}}
  plant: {do: {random: true, set: {game.mole: player}}}
  gamble: {do: {roll: 1d6, secretly: true, add: {game.jackpot: roll.total}}}
  howl: {if: player.role == 'wolf', do: {add: {stash: 1}}}
  usurp: {do: {set: {game.mayor: player}}}
  accuse: {target: true, if: target.role == 'wolf', do: {add: {points: 1}}}
  crack: {amount: {max: game.jackpot}, do: {add: {gold: 1}}}
  tax: {target: true, cost: {gold: target.stash}, do: {add: {wood: 1}}}
modifies: {action: usurp, if: game.mole == player, cost: {plus: 1, of: gold}}
"""
HUSHED = ("shadow", "vow")  # their inputs go into secrets, and nowhere else
ORDERS = """
things: {town: {paths: [[Port, Mine, Keep]]}}
actions:
  march: {sealed: orders, limit: 2 per round, inputs: {goal: town}, do: {set: {goal.owner: player}}}
  raid: {sealed: orders, target: true, amount: {max: 5}, do: {transfer: {gold: amount}, from: target}}
  rest: {sealed: orders, cooldown: 2 turns, do: {add: {wood: 1}}}
triggers: [{when: round_ended, resolve: orders}]
"""


class Ruleset(NamedTuple):
    rules: tuple[str, ...]
    prying: str  # a step for a draft, whose trial would read secrets aloud
    telling: tuple[str, ...] = ()  # the actions that are written to act on someone else's secret


_EVERY_CARD = '{for: true, among: cards, announce: "It is {card.name}."}'
RULESETS = {
    "cards and an auction": Ruleset((GOODS, CARDS, AUCTION), _EVERY_CARD),
    "pouches": Ruleset((POUCHES,), _EVERY_CARD, ("snipe",)),
    "spies": Ruleset(
        (GOODS, SPIES),
        '{announce: "{player.role} {player.stash} {game.mole} {game.jackpot}"}',
        ("accuse", "crack", "tax", "usurp"),
    ),
    "orders": Ruleset((GOODS, ORDERS), '{for: true, among: orders, announce: "It is {order.action}."}'),
}


class SecretPlay(Realm):
    """`stored_moves` is its log."""

    draws = False

    def __init__(self, rules, seed=0):
        self.stored_moves, self.chance = [], random.Random(seed)
        super().__init__(*rules, seed=seed)

    def attempt(self, who, command):
        self.dice.faces.clear()  # a loaded roll would fail verification
        outcome = super().attempt(who, command)
        if outcome and not isinstance(outcome, Refusal):
            self.stored_moves.append((self.now, outcome))
        return outcome

    def play(self, moves):
        for _ in range(moves):
            self.attempt(*self.some_move())
        return self

    def play_actions(self, count):
        for who in self.chance.choices(self.order, k=count):
            self.attempt(who, self.some_action(who))

    def some_move(self):
        who, lot = self.chance.choice(self.order), self.chance.random()
        if lot < 0.25:
            return self.next_in_the_turn()
        if lot < 0.3:
            return who, c.TakeBack(self.chance.choice(["", *self.game.world.things]))
        if lot < 0.36:
            return self.admin, self._adjustment()
        return who, self.some_action(who)

    def some_action(self, who, name=None):
        """Mostly as its form offers it, and otherwise with any answers at all."""
        actions, choice = law_of(self.game).actions, self.chance.choice
        name = name or choice([name for name in actions if name not in ("dunk", "farm")])
        answers = {}
        for asked in actions[name][1].inputs:
            answers[asked.name] = choice(self._guesses(asked))
            if asked.is_a_thing and self.chance.random() < 0.7:
                try:
                    earlier = {key: answer for key, answer in answers.items() if key != asked.name}
                    offered = self.form(who, name, **earlier).questions[0].options
                    answers[asked.name] = choice([*offered] or [""])
                except Refused:
                    pass
        return c.Act.giving(name, answers)

    def _guesses(self, asked):
        if asked.is_a_thing:
            return [*self.game.world.of_kind.get(asked.kind, ()), *NAMES, "#999"]
        return {"player": self.order, "number": ["1", "2", "3", "8", "50"]}.get(asked.kind, NAMES)

    def _adjustment(self):
        game, choice = self.game, self.chance.choice
        name = choice(sorted(law_of(game).secrets or law_of(game).of_things, key=str))
        holder = choice(game.holders(name) or ["#999"])
        value = choice(["+1", "-9", "=5", "=wolf", "=Ben", "=none"])
        return c.Adjust(holder, str(name) if name.shared else name.word, value, "To see.")

    def next_in_the_turn(self):

        match self.game.phase:
            case "proposing":
                return self.current, c.Propose(Change("amend", 203, f"Wording {self.game.turn.number}."))
            case "debating":
                return self.current, c.OpenVote()
            case "voting":
                return next(iter(awaited(self.game, self.proposal))), c.CastVote("no")
        return self.current, c.Roll()


def scrambled(game, viewer, chance):
    """The same game, but for everything that this viewer may not see."""
    real, others = game.secrets, [key for key in game.players if key != viewer]
    if not real.key:
        return game
    values = {
        holder: own if _keeper(game, holder) == viewer else _other_values(game, holder, own, chance)
        for holder, own in chance.sample([*real.values.items()], len(real.values))
    }
    told = {key: (f"Whisper {chance.random()}",) * chance.randint(1, 3) for key in others}
    uses = {}
    for name, (_, action) in law_of(game).actions.items():
        if action.queue:
            turn, now = game.turn, game.reminder_clock.last
            uses[name] = {
                key: Use(chance.randint(1, 2), f"round {turn.round}", turn.number, now) for key in others
            }
            uses[name] |= {key: use for key, use in real.uses.get(name, {}).items() if key == viewer}
    secrets = Secrets(
        values,
        told | {key: words for key, words in real.told.items() if key == viewer},
        uses,
        {thing: chance.choice(NAMES) for thing in real.gone},
        chance.randbytes(32).hex(),
        chance.randint(1, 99),
    )
    return replace(game, secrets=secrets)


def _keeper(game, holder):
    """Worked out here, so that a fault in the engine's own answer is not repeated."""
    return _keeper(game, game.world.things[holder].owner) if holder in game.world.things else holder


def _other_values(game, holder, own, chance):
    law, values = law_of(game), {}
    for word, value in own.items():
        name = name_for(game, holder, word)
        declared = law.declared(name)
        if isinstance(declared, Counter):
            values[word] = chance.randint(0, 12)
        elif isinstance(declared, Link):
            values[word] = chance.choice(["", *game.world.of_kind.get(declared.to, game.order)])
        elif word == "action":
            queue = [
                key for key, (_, each) in law.actions.items() if each.queue and each.queue.name == name.owner
            ]
            values[word] = chance.choice(queue)
        else:
            values[word] = chance.choice(declared.choices or NAMES) if declared else value
    return values


def twin_log(log, viewer, chance):
    """The same moves, each ending with other secrets."""
    game, was, twin = Game(), Secrets(), []
    for at, events in log:
        game = reduce(evolve, events, game)
        now = scrambled(game, viewer, chance).secrets
        values = {holder: {} for holder in was.values} | now.values
        change = e.SecretsChanged(values, now.told, now.uses, now.gone, now.key, now.rolls)
        twin.append((at, [change if isinstance(each, e.SecretsChanged) else each for each in events]))
        was = now
    return twin
