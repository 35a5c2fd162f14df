"""Dice that any player can check (rule 203). docs/dice.md gives the scheme."""

from engine.dice.ledger import Anchored, Ask, DiceEvent, Ledger, Rolled, Salted
from engine.dice.notation import Spec
from engine.dice.source import ChainDice, Cup, Dice

# The types that the games pass around. Functions are imported from their own modules.
__all__ = ["Anchored", "Ask", "ChainDice", "Cup", "Dice", "DiceEvent", "Ledger", "Rolled", "Salted", "Spec"]
