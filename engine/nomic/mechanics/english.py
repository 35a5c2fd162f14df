"""Mechanics read aloud."""

from engine.nomic.mechanics.expressions import Expression
from engine.nomic.mechanics.model import Mechanics


def condition_in_words(expression: Expression) -> str:
    return expression.source


def setting_in_words(name: str, value: object) -> str:
    return f"{name.replace('_', ' ').capitalize()}: {value}."


def read_aloud(mechanics: Mechanics) -> list[str]:
    return [setting_in_words(name, value) for name, value in mechanics.settings.items()]
