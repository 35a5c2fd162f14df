"""The cards of Andy's Dice."""
