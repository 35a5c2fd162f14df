"""A table that draws all that people would see of it."""

import msgspec

from bot.handlers.nomic.posts import posts
from cards.nomic import books as cards
from engine.basics import Refusal
from engine.nomic.model.commands import Act
from engine.nomic.views import books
from engine.nomic.views.export import export
from tests.support.manual import Kitchen


class Drawn(Kitchen):
    """Once `draws` is set, each move's posts are drawn."""

    draws = False

    def attempt(self, who, command):
        before = self.game
        outcome = super().attempt(who, command)
        if self.draws and outcome and not isinstance(outcome, Refusal):
            assert all(post.draw() for post in posts(before, outcome, self.game))
        return outcome

    def books(self, number):
        """The export's entry for a rule, once every book has been drawn."""
        history = self.record.game()
        assert cards.rulebook_card(books.rulebook_view(self.game), 1)
        assert cards.rule_card(books.rule_detail(history, str(number)), 1)
        assert cards.roster_card(books.roster_view(self.game), 1)
        assert cards.log_card(books.log_view(history, "all", 1))
        rules = msgspec.to_builtins(export(history))["rules"]
        return next(rule for rule in rules if rule["number"] == self.rule(number).label)

    def gain_from(self, action):
        """The points that the current player gets by an action."""
        before = self[self.current].points
        self.do(self.current, Act(action))
        return self[self.current].points - before
