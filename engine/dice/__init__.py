"""Dice that any player can check (rule 203). docs/dice.md gives the scheme."""

from engine.dice.ledger import (
    Anchored,
    Ask,
    DiceEvent,
    Ledger,
    Rolled,
    Salted,
    contribute,
    describe,
    evolve,
    outside_roll,
    receipt,
)
from engine.dice.notation import Spec, parse_casual, parse_spec, room_line
from engine.dice.source import ChainDice, Cup, Dice

__all__ = [
    "Anchored",
    "Ask",
    "ChainDice",
    "Cup",
    "Dice",
    "DiceEvent",
    "Ledger",
    "Rolled",
    "Salted",
    "Spec",
    "contribute",
    "describe",
    "evolve",
    "outside_roll",
    "parse_casual",
    "parse_spec",
    "receipt",
    "room_line",
]
