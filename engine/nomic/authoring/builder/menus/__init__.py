"""What each blank offers. A function's name is that of its blank."""

from engine.basics import import_folder

import_folder(__name__)
