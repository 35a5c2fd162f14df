"""What a step can do. Every `Effect` in this folder is part of the language."""

from engine.basics import import_folder
from engine.nomic.mechanics.vocabulary import Effect

import_folder(__name__)
EFFECTS = {kind.key: kind for kind in sorted(Effect.__subclasses__(), key=lambda kind: kind.position)}
