"""The templates, read from their data files."""

from functools import cache
from importlib.resources import files
from typing import Any

import msgspec
import yaml
from msgspec import Struct

from engine.basics import Refused
from engine.nomic.authoring.blanks import Blank
from engine.words import clipped, nearest

_FILES = ("economy.yaml", "procedure.yaml", "world.yaml")


class Template(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    group: str
    title: str
    prose: str
    mechanics: dict[str, Any]
    blanks: dict[str, Blank] = {}
    rewrites: int = 0  # a starting rule that says the same in prose alone, and so is the one to amend
    supersedes: list[str] = []  # a rule that has only these settings is written anew


@cache
def templates() -> list[Template]:
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)  # scalars stay text, as they do in mechanics
    sources = (files(__package__).joinpath(name).read_bytes() for name in _FILES)
    written = [each for source in sources for each in yaml.load(source, loader)]
    return msgspec.convert(written, list[Template], strict=False)


def template(name: str) -> Template:
    known = {each.name: each for each in templates()}
    if found := known.get(name.lower().replace("_", "-")):
        return found
    why = f"There is no template “{clipped(name, 40)}”. Did you mean “{nearest(name, known)}”?"
    raise Refused(f"{why} Say “templates” to see them all.")
