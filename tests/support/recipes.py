"""Tables for the cookbook's recipes and the templates that build a world."""

import re

from engine.nomic.views.world import world_view
from tests.support.manual import page
from tests.support.world import Realm


class Cooking(Realm):
    """After one rule it is Ana's turn, at the start of a round."""

    def worked_out(self, who, formula):
        """A player's formula, as the world's card gives it."""
        facts = dict(dict(world_view(self.game).sections)["Players"])[who]
        (value,) = (fact.removeprefix(f"{formula} ") for fact in facts if fact.startswith(f"{formula} "))
        return int(value) if value.removeprefix("-").isdecimal() else value


def needed_by(recipe):
    """The recipes that the page says this one builds on, and those that they do."""
    said = re.search(rf"^### {recipe}\. .*\n\nBuilds on ([\d and]+)\.", page("cookbook.md"), re.MULTILINE)
    named = map(int, re.findall(r"\d+", said[1])) if said else ()
    return [*dict.fromkeys(each for number in named for each in (*needed_by(number), number))]


def gains(table, play):
    """The points that each player gets while `play` runs."""
    before = table.each("points")
    play()
    return [after - was for after, was in zip(table.each("points"), before, strict=True)]
