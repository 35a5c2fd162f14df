"""Dice whose next faces a test chooses."""

from collections import deque
from functools import reduce

from engine.dice import ChainDice, Cup
from engine.dice.ledger import evolve, next_roll
from engine.dice.proof import commitment_of


class LoadedDice:
    """Real, seeded dice until something is loaded. A loaded roll fails verification, as it should."""

    def __init__(self, seed=0):
        self._fair = ChainDice(str(seed).encode(), "loaded")
        self.faces = deque()
        self.cups = deque()

    def load(self, *faces):
        """Queues faces. Each roll takes as many as it has dice."""
        self.faces.extend(faces)

    def load_cups(self, *cups):
        """Queues cups, such as `[2, 4, 4], [6]`, in the order that they will be dealt."""
        self.cups.extend(tuple(sorted(cup)) for cup in cups)

    def start(self, number):
        return self._fair.start(number)

    def code(self, ledger, about):
        return self._fair.code(ledger, about)

    def roll(self, ledger, ask):
        *renewals, fair = self._fair.roll(ledger, ask)
        if not self.faces:
            return [*renewals, fair]
        faces = tuple(self.faces.popleft() if self.faces else face for face in fair.faces)
        assert ask.dice.can_show(faces), f"{faces} were loaded, but {ask.action} rolls {ask.dice}"
        renewed = reduce(evolve, renewals, ledger)
        return [*renewals, next_roll(renewed, ask, faces, "chain", fair.step, fair.link)]

    def deal(self, ledger, deal, player, count):
        fair = self._fair.deal(ledger, deal, player, count)
        if not self.cups:
            return fair
        faces = self.cups.popleft()
        assert len(faces) == count, f"{faces} was loaded, but {player} has {count} dice"
        return Cup(faces, fair.key, commitment_of(fair.key, ledger.game, deal, player, faces))
