"""A table for rules that build a world, and the examples whose spelling is public."""

from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from engine.nomic.views.choices import action_form
from engine.nomic.views.things import name_of
from engine.nomic.views.world import hand_view, world_view
from tests.support.drawn import Drawn

GOODS = "counters: {wood: 20, ore: 20, gold: 20}"
ITEMS = """
things: {item: {}}
actions:
  craft: {cost: {wood: 4, ore: 2}, do: [{create: {item: {name: Axe, owner: player}}}]}
  give: {target: true, inputs: {gift: {item: gift.owner == player}}, do: [{set: {gift.owner: target}}]}
"""
DISCOUNT = "modifies: {action: craft, if: count(player.items) > 0, cost: {percent: 50}}   # rounded up"
REST = "modifies: {action: craft, if: player.wood < 10, forbid: The forest needs a rest}"
CARDS = """
things: {card: {start: {Ace: 4, King: 4, Fool: 2}}}
secret: [card.name]
actions:
  draw: {limit: 1 per turn, do: [{random: card.owner == none, among: cards, set: {card.owner: player}}]}
  play: {inputs: {pick: {card: pick.owner == player}}, do: [{destroy: pick}]}
"""
AUCTION = """
things: {relic: {start: [Crown]}}
actions:
  offer:
    sealed: offers
    priority: amount               # highest first, then earliest
    limit: 1 per round
    amount: {max: player.gold}
    if: relics.crown.owner == none
    cost: {gold: amount}           # paid only if it still qualifies when it runs
    do: [{set: {relics.crown.owner: player}}]
triggers: [{when: round_ended, resolve: offers}]
"""
GUILDS = """
things: {guild: {}}
counters: {guild.gold: 0}
links: {guild: guild}
actions:
  found:
    inputs: {title: text}
    if: player.guild == none
    cost: {gold: 10}
    do:
      - create: {guild: {name: "{title}", owner: player, gold: 10}}
      - set: {guild: created}
  enrol:
    inputs: {pick: guild}
    approval: pick.owner
    do: {set: {guild: pick}}
  donate:
    if: player.guild != none
    amount: {max: player.gold}
    do: {transfer: {gold: amount}, to: player.guild}
"""
SQUARES = """
things: {square: {grid: 6x6}}
actions:
  annex:
    inputs: {plot: {square: plot.owner == none}}
    if: count(player.squares) == 0 || plot.neighbours.exists(s, s.owner == player)
    cost: {gold: 10}
    do: {set: {plot.owner: player}}
"""


class Acting:
    """Uses actions on a table, and reads its world."""

    def act(self, who, action, **answers):
        return self.do(who, _act(action, answers))

    def cannot(self, who, action, **answers):
        return self.refused(who, _act(action, answers))

    def form(self, who, action, **given):
        return action_form(self.game, action, who, self.now, given)

    def offered(self, who, action, **given):
        """The titles in the last picker of the form."""
        return [*self.form(who, action, **given).questions[-1].options.values()]

    def owned(self, owner, kind):
        """By name, secret or not."""
        game = self.game
        return [game.secrets.name_of(key) or name_of(game, key) for key in game.world.owned_by(owner, kind)]

    def thing(self, name):
        return next(thing for thing in self.game.world.things.values() if thing.called == name)

    def hand(self, who):
        return hand_view(self.game, who, self.now)

    def seen(self, heading):
        sections = dict(world_view(self.game).sections)
        return dict(sections[heading])


class Realm(Acting, Drawn):
    """Ana, Ben and Cy, with these rules adopted by vote, room for more, and no winning score in reach."""

    draws = True

    def __init__(self, *rules, names=(), **options):
        super().__init__(*names, **options)
        for number in (207, 208):
            self.carry(Change("repeal", number))
            self.roll()
        self.numbers = [self.adopt(each) for each in rules]

    def end_round(self):
        number = self.game.turn.round
        while self.game.turn.round == number:
            self.play_turn()


def _act(action, answers):
    return c.Act.giving(action, {name: str(answer) for name, answer in answers.items()})
