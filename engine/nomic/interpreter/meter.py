"""Counts the work that each rule does in a move."""

from collections import Counter

from engine.nomic.mechanics import limits

_RUNAWAYS_BORNE = 2


class Meter:
    """A plain rule draws on a large allowance, and whatever a rule does beyond that on a small one.

    So a hundred plain rules can run, while a few that run away cannot hold up the move for long.
    """

    def __init__(self) -> None:
        self.clear()

    def clear(self) -> None:
        self._spent: Counter[tuple[int, str]] = Counter()
        self.order = ""  # the sealed order that is running. Each has a share of its own
        self._stopped: set[int] = set()
        self._all = self._beyond_plain = self.of_orders = 0

    def total(self) -> int:
        return self._all

    @property
    def has_room_for_orders(self) -> bool:
        return self.of_orders < limits.STEPS_FOR_SEALED_ORDERS

    def allows(self, rule: int, steps: int) -> bool:
        """If so, they are counted."""
        own = self._spent[rule, self.order] + steps
        beyond = min(steps, max(0, own - limits.STEPS_FOR_A_PLAIN_RULE))
        if own > limits.STEPS_ASSURED and (
            own > limits.STEPS_FOR_A_RULE
            or self._all + steps > limits.STEPS_IN_A_MOVE
            or (beyond and self._beyond_plain + beyond > limits.STEPS_BEYOND_PLAIN_RULES)
            or len(self._stopped) > _RUNAWAYS_BORNE
        ):
            self._stopped.add(rule)
            return False
        self._spent[rule, self.order] = own
        self._all += steps
        self.of_orders += steps if self.order else 0
        self._beyond_plain += beyond
        return True
