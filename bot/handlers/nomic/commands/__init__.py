"""The Nomic's commands, one file for each part of the game."""
