"""Reads what earlier formats stored in today's terms."""

from engine.nomic.mechanics.structure import Mechanics, Step


def numbered_step(mechanics: Mechanics, number: int) -> Step:
    """Format 1 stored a delayed step as its place in exactly this order, so this must never change."""
    ahead = [*(action.body for action in mechanics.actions.values()), *(t.body for t in mechanics.triggers)]
    for _ in range(number):
        passed = ahead.pop(0)
        ahead[:0] = (*passed.do, *passed.otherwise)
    return ahead[0]
