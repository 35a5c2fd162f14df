"""A decision in the making."""

from engine.andys.evolve import evolve
from engine.andys.state import State, Table
from engine.basics import Event, Person
from engine.dice import Dice


class Draft:
    """The events so far, and the state that they lead to."""

    def __init__(self, state: State, dice: Dice, actor: Person) -> None:
        self.state = state
        self.dice = dice
        self.actor = actor
        self.player = actor.id
        self.events: list[Event] = []

    @property
    def table(self) -> Table:
        assert self.state.table
        return self.state.table

    def emit(self, *events: Event) -> None:
        for event in events:
            self.events.append(event)
            self.state = evolve(self.state, event)
