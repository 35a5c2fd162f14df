"""A group that plays one whole game, with every post drawn."""

from contextlib import contextmanager

from engine.nomic.model import commands as c
from tests.support.drawn import Drawn
from tests.support.procedure import Floor
from tests.support.world import Realm


class Group(Floor, Drawn):
    draws = True
    act, cannot, form, owned, thing = Realm.act, Realm.cannot, Realm.form, Realm.owned, Realm.thing

    def offered(self, who, action):
        """The names in the form's picker, without the values shown beside them."""
        return [title.partition(" (")[0] for title in Realm.offered(self, who, action)]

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
