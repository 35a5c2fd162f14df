"""A group that plays one whole game, with every post drawn."""

from contextlib import contextmanager
from copy import copy, deepcopy

from engine.nomic.interpreter.language import law_of
from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from tests.support.drawn import Drawn
from tests.support.procedure import Floor, new_rule
from tests.support.world import Acting


class Group(Acting, Floor, Drawn):
    draws = True

    def offered(self, who, action):
        """The names in the form's picker, without the values shown beside them."""
        return [title.partition(" (")[0] for title in super().offered(who, action)]

    def value(self, who, name):
        return self[who].points if name == "points" else self[who].values[name]

    def points_at(self, who, link):
        """The name of what a player's link points at."""
        return self.game.name(key) if (key := self[who].values.get(link)) else None

    @contextmanager
    def changing(self, name, **expected):
        """These players' counters change by these amounts, and nobody else's changes."""
        before = {who: self.value(who, name) for who in self.order}
        yield
        changes = {who: self.value(who, name) - was for who, was in before.items()}
        assert {who: change for who, change in changes.items() if change} == expected

    def agreed(self, who, action, approver, **answers):
        self.act(who, action, **answers)
        self.do(approver, c.AnswerOffer(True))

    def voted_on(self, who, action, against=(), **answers):
        self.act(who, action, **answers)
        return self.settle(self.newest, against)


class Renumbered(Group):
    """A group whose rules get other numbers here than they had."""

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
