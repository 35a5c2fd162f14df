"""Decides each command. One file holds one part of the game."""
