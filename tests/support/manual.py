"""The examples in the manual, which the tests run as printed, and a table to run them on."""

import re
from pathlib import Path

from engine.nomic.interpreter.language import read
from engine.nomic.interpreter.names import VOCABULARY
from engine.nomic.mechanics.english.paragraphs import read_aloud
from engine.nomic.mechanics.tidying import tidied
from engine.nomic.model import commands as c
from engine.nomic.model.rulebook import Change
from tests.support.nomic import Table

DOCS = Path(__file__).parents[2] / "docs"
_EXAMPLE = r"```yaml\n(.*?)\n```"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def in_english(source):
    return read_aloud(read(source), VOCABULARY)


def examples(name):
    return re.findall(_EXAMPLE, page(name), re.DOTALL)


RECIPES = {
    int(number): tidied(source)
    for number, source in re.findall(
        rf"^### (\d+)\..*?{_EXAMPLE}", page("cookbook.md"), re.DOTALL | re.MULTILINE
    )
}


class Kitchen(Table):
    """A table for trying mechanics. Each of these plays a whole turn, and rolls a six."""

    def adopt(self, recipe, rolls=(), harvest=()):
        """`rolls` are loaded for when the rule takes effect, and `harvest` for when the turn ends."""
        self.open(Change("enact", text="A new rule.", mechanics=RECIPES.get(recipe, recipe)))
        self.vote("yes")
        self.dice.load(*rolls)
        self.do(self.admin, c.Declare())
        number = self.proposal.number
        self.roll(6, harvest)
        return number

    def drop(self, number):
        self.repeal(number)
        assert not self.rule(number).in_force
        self.roll()

    def transmute(self, number):
        self.carry(Change("transmute", number))
        self.roll()

    def outcome(self, yes=0, no=0, abstain=0, hours=0, pools=()):
        """How a vote stands after these ballots, cast in the order of joining, and this long a wait."""
        self.open_with(*pools or [1] * len(self.names))
        for name, side in zip(self.names, ["yes"] * yes + ["no"] * no + ["abstain"] * abstain, strict=False):
            self.vote(side, name)
        self.wait(hours=hours)
        outcome = self.proposal.outcome
        self.finish()
        return outcome

    def finish(self):
        """Plays out whatever is left of a turn whose vote has opened."""
        self.vote("no")
        if self.game.phase == "voting":
            self.wait(days=1)
        if self.game.phase == "declaring":
            self.do(self.admin, c.Declare())
        self.roll()

    def open_with(self, *pools):
        for name, votes in zip(self.names, pools, strict=True):
            self.set(name, votes=votes)
        self.open()

    def refusal_of(self, recipe):
        change = Change("enact", text="A new rule.", mechanics=RECIPES.get(recipe, recipe))
        return self.refused(self.current, c.Propose(change))

    @property
    def names(self):
        return [key for key, player in self.game.players.items() if not player.seat]

    def each(self, name):
        """Everyone's value of that name, in the order of joining."""
        return [self[key].values.get(name, getattr(self[key], name, None)) for key in self.names]
