"""Andy's Dice as the runner sees it."""

from bot.handlers.andys.posts import posts
from bot.runtime.game_kind import Game
from engine.andys.commands import Command, Remind
from engine.andys.decide import decide
from engine.andys.events import EVENTS
from engine.andys.evolve import evolve
from engine.andys.reminders import due
from engine.andys.secrets import SEALING
from engine.andys.state import State
from engine.basics import Event


async def _wake(_: State) -> Command:
    return Remind()


ANDYS: Game[State, Command, Event] = Game(
    "andys", State(), EVENTS, decide, evolve, posts, due, _wake, fold_version=2, sealing=SEALING
)
