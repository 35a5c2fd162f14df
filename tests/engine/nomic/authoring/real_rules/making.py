"""Adopts rules that are made by picking from the builder's menus, as `Building.follow` writes them."""

import re
from functools import cache

from bot.handlers.nomic.choices import fit_a_card
from tests.engine.nomic.real_games.group import Renumbered
from tests.support.building import Building

WHEN = "Something happens when"
BUTTON = "A new button"
NEW = "A new currency, item or office"
CHANGE = "A change to another rule's action"
SETTING = "A change to voting, turns or winning"
FIGURE = "A figure that is worked out"

FREELY = "Any active player > As often as they like"
AND = "Add another effect"
HAS = "Something that someone has"
SUM = "A calculation"
COUNT = "A count, a total"
COMPARE = "A comparison of two numbers"
AT_LEAST = "Has so much of something > Has at least"
GAME = "The game, the turn or the bot"
ELSEWHERE = "Someone or something else"
GAME_FIGURE = "A figure of the game"


def currencies(*names, start=0):
    return "\n".join(f"{NEW} > A currency > {name} > {start}" for name in names)


def adopt(table, script, *rolls):
    """Gives the rule's number. `rolls` are for when it takes effect.

    Once a card could carry no more answers, the rule so far is adopted, and the rest is an amendment.
    """
    building = Building(table.game)
    for sentence in re.split(r"\n+(?=\S)", script.strip()):
        so_far = building.choices
        if not fit_a_card(building.follow(sentence).choices):
            building.choices = so_far
            number = table.carry(_proposal(building))
            building = Building(table.game, amending=number).follow(sentence)
            assert fit_a_card(building.choices)
    return table.carry(_proposal(building), *rolls)


def _proposal(building):
    assert not building.view.fault, building.view.fault
    wording = "" if building.view.is_a_wording else "A wording that is shorter than the builder's."
    return building.builder.change(building.choices, wording)


def after(begin, *scripts):
    """A game of its own, in which these rules have been adopted."""
    return _after(begin, *scripts).fork()


@cache
def _after(begin, *scripts):
    if not scripts:
        return begin()
    table = after(begin, *scripts[:-1])
    table.numbers = getattr(table, "numbers", {}) | {scripts[-1]: adopt(table, scripts[-1])}
    return table


class TakingTurns(Renumbered):
    draws = False

    def carry(self, change, *rolls):
        name = self.put(self.current, change)
        if self.game.proposals[name].opens:
            self.wait(hours=24)
        assert self.settle(name) == "adopted"
        self.roll(6)
        return self.recorded(name).number
