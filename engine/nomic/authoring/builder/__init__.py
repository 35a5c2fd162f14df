"""Puts a rule together a phrase at a time, from choices that fit the game."""
