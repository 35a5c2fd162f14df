"""Makes today's code into some later release, for as long as one test lasts."""

import sys

import pytest

from engine.nomic.interpreter import language
from engine.nomic.interpreter.effects import EFFECTS
from engine.nomic.interpreter.names import VOCABULARY
from engine.nomic.mechanics import limits
from engine.nomic.mechanics.document import Node
from engine.nomic.mechanics.kinds import NUMBER
from engine.nomic.mechanics.vocabulary import LANGUAGE, Builtin

BUILT_IN_VALUE, BUILT_IN_WORDS = 77, "newfangled figure"


def _modules():
    return [each for name, each in sys.modules.items() if name.startswith(("engine.", "cards.", "bot."))]


def _forget():
    """A new process has read no mechanics yet."""
    for module in _modules():
        for each in vars(module).values() if module.__name__.startswith("engine.nomic") else ():
            if hasattr(each, "cache_clear"):
                each.cache_clear()


class Upgrade:
    def __init__(self, patch):
        self.patch = patch

    def constant(self, name, value):
        """Also wherever it was bound at import."""
        for module in _modules():
            if name in vars(module):
                self.patch.setattr(module, name, value)
        self.patch.setattr(Node.text, "__defaults__", (limits.SOURCE_LENGTH,))
        self.patch.setattr(Node.number, "__defaults__", (-limits.LARGEST_NUMBER, limits.LARGEST_NUMBER))
        _forget()

    def remove_effect(self, key):
        self.patch.setattr(language, "EFFECTS", {k: kind for k, kind in EFFECTS.items() if k != key})
        _forget()

    def add_name(self, word):
        """As a field of each player, a field of the game, and a name by itself."""
        builtin = Builtin(NUMBER, BUILT_IN_WORDS, lambda *_: BUILT_IN_VALUE, since=LANGUAGE + 1)
        for names in (VOCABULARY.player, VOCABULARY.names["game"].fields, VOCABULARY.names):
            self.patch.setitem(names, word, builtin)
        self.patch.setattr(language, "_NEWER", VOCABULARY.newer())
        self.constant("LANGUAGE", LANGUAGE + 1)

    def undo(self):
        self.patch.undo()
        _forget()


@pytest.fixture
def upgrade():
    made = Upgrade(pytest.MonkeyPatch())
    yield made
    made.undo()
