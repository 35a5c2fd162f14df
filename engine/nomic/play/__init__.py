"""Decides each command. One file holds one part of the game."""

from engine.basics import import_folder

import_folder(__name__)  # so that every command has its handler
