"""A decision in the making."""

from engine.andys.events import AndyEvent
from engine.andys.evolve import evolve
from engine.andys.state import State, Table
from engine.dice import Dice


class Draft:
    """The events so far, and the state that they lead to."""

    def __init__(self, state: State, dice: Dice) -> None:
        self.state = state
        self.dice = dice
        self.events: list[AndyEvent] = []

    @property
    def table(self) -> Table:
        assert self.state.table
        return self.state.table

    def emit(self, *events: AndyEvent) -> None:
        for event in events:
            self.events.append(event)
            self.state = evolve(self.state, event)
