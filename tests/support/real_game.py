"""A table for playing a whole public game, rule by rule."""

from copy import copy, deepcopy

from engine.nomic.interpreter.language import law_of
from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from tests.support.procedure import Floor, new_rule
from tests.support.world import Acting


class RealGame(Acting, Floor):
    def __init__(self, *names, ruleset):
        super().__init__(*names, ruleset=ruleset)
        self.adopted = {}  # by the group's own number, the number here

    def carry(self, change, *rolls):
        """Everyone votes for it. `rolls` are for when it takes effect."""
        name = self.put(self.current if self.game.has_turns else self.admin, change)
        self.dice.load(*rolls)
        assert self.settle(name) == "adopted" and not self.recorded(name).ending
        return max(self.game.rulebook.rules, key=lambda rule: rule.modified).number

    def adopt(self, number, mechanics="", *rolls, amending=None):
        old = self.adopted.get(amending)
        change = Change("amend", old, "New wording.", mechanics=mechanics) if old else new_rule(mechanics)
        self.adopted[number] = self.carry(change, *rolls)

    @property
    def law(self):
        return law_of(self.game)

    def fork(self):
        """For trying something that would end the game."""
        other = copy(self)
        other.record, other.dice = deepcopy(self.record), deepcopy(self.dice)
        return other

    def values(self, who, *names):
        return [self[who].values.get(name, getattr(self[who], name, None)) for name in names]

    def set_game(self, **values):
        for name, value in values.items():
            self.attempt(self.admin, c.Adjust("", name, f"={value}", "for the test"))
