"""YAML read as nodes that know their place, so that every mistake can say where it is.

Scalars stay text: YAML's own guesses would turn a `no` into false and `09:00` into a number.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NoReturn

import yaml

from engine.basics import Refused
from engine.nomic.mechanics import limits
from engine.nomic.mechanics.hints import EXAMPLES, INSTEAD, misspelt
from engine.words import clipped, listed

_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_LONGEST_LIST_OF_NAMES = 500


def mistake(place: str, cause: str) -> NoReturn:
    raise Refused(f"{place}: {cause}" if place else cause)


def unknown(place: str, what: str, name: str, known: Iterable[str], otherwise: str = "") -> NoReturn:
    """`otherwise` is advice for if it is no misspelling."""
    names = sorted({word for word in known if word})
    guesses, every = listed((f"“{word}”" for word in misspelt(name, names)), "or"), listed(names, "or")
    choices = f"It can be {every}." if 0 < len(every) <= _LONGEST_LIST_OF_NAMES else ""
    hint = f"{f'Did you mean {guesses}?' if guesses else choices} {otherwise}".strip()
    hint = INSTEAD.get(what, {}).get(name.lower(), hint)
    mistake(place, f"there is no {what} “{clipped(name, 40)}”. {hint}".strip())


@dataclass(frozen=True)
class Node:
    place: str
    value: "str | list[Node] | dict[str, Node]"
    limited: bool = True  # false for what a game has stored, which met the limits of its day
    key: str = ""  # that it stands under

    def fail(self, cause: str) -> NoReturn:
        mistake(self.place, cause)

    def past_limit(self, cause: str) -> None:
        """Every limit refuses through here, so that lowering one cannot lock a game."""
        if self.limited:
            self.fail(cause)

    def text(self, limit: int = limits.SOURCE_LENGTH) -> str:
        if not isinstance(self.value, str):
            self.fail("one value belongs here. If it starts with [ or {, or holds a colon, put it in quotes.")
        if not self.value.strip():
            self.fail("the value is missing.")
        if len(self.value) > limit:
            self.past_limit(f"this can be at most {limit:,} characters long.")
        return self.value.strip()

    def word(self, *known: str) -> str:
        word = self.text().lower()
        if word not in known:
            if len(known) <= 4:
                self.fail(f"“{clipped(word, 40)}” is not one of {listed(known, 'or')}.")
            unknown(self.place, "choice", word, known)
        return word

    def flag(self) -> bool:
        word = {"on": "true", "off": "false"}.get(self.text().lower())
        return (word or self.word("true", "false", "yes", "no")) in ("true", "yes")

    def number(self, least: int = -limits.LARGEST_NUMBER, most: int = limits.LARGEST_NUMBER) -> int:
        if not re.fullmatch(r"[+-]?[0-9]{1,30}", self.text()):
            self.fail(f"“{clipped(self.text(), 40)}” is not a whole number.")
        if not least <= int(self.text()) <= most:
            self.past_limit(f"the number must be from {least:,} to {most:,}.")
        return int(self.text())

    def items(self) -> list["Node"]:
        """A list; one item may be written without it."""
        return self.value if isinstance(self.value, list) else [self]

    def entries(self, known: Iterable[str] | None = None, what: str = "key") -> dict[str, "Node"]:
        if not isinstance(self.value, dict):
            like = f"{self.key}: {EXAMPLES[self.key]}" if self.key in EXAMPLES else "{name: value}"
            self.fail(f"names with values belong here, like {like}, with a space after the colon.")
        for key, node in self.value.items():
            if known is not None and key not in known:
                unknown(node.place, what, key, known)
        return self.value


def load(source: str, *, limited: bool) -> Node:
    if limited and len(source) > limits.SOURCE_LENGTH:
        mistake("", f"Mechanics can be at most {limits.SOURCE_LENGTH:,} characters long.")
    try:
        _check_shape(yaml.parse(source, _Loader), limited)
        root = yaml.compose(source, _Loader)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        mistake(
            f"Mechanics, line {mark.line + 1}, column {mark.column + 1}" if mark else "Mechanics",
            f"this is not valid YAML ({error.problem}). Check the indentation and the brackets, and put "
            "quotes round text that holds a colon. On one line, { } and [ ] take the place of indentation: "
            "triggers: [{when: turn_started, add: {points: 1}}]",
        )
    except (yaml.YAMLError, UnicodeError):
        mistake("Mechanics", "the text holds a character that YAML does not allow.")
    if root is None:
        mistake("Mechanics", "there is nothing here.")
    return _placed(root, "", root.start_mark.line, limited)


def _check_shape(events: Iterable[yaml.Event], limited: bool) -> None:
    depth = 0
    for event in events:
        place = f"Mechanics, line {event.start_mark.line + 1}" if event.start_mark else "Mechanics"
        if getattr(event, "anchor", None):
            mistake(place, "YAML anchors and aliases (& and *) are not allowed.")
        if getattr(event, "tag", None):
            mistake(place, "YAML tags are not allowed. Put quotes round a value that starts with !.")
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if limited and depth > limits.NESTING:
            mistake(place, f"mechanics can be nested at most {limits.NESTING} deep.")


def _placed(node: yaml.Node, key: str, line: int, limited: bool) -> Node:
    place = f"Mechanics, line {line + 1}" + (f" ({clipped(key, 30)})" if key else "")
    if isinstance(node, yaml.SequenceNode):
        items = [_placed(item, key, item.start_mark.line, limited) for item in node.value]
        return Node(place, items, limited, key)
    if not isinstance(node, yaml.MappingNode):
        return Node(place, node.value, limited, key)
    entries: dict[str, Node] = {}
    for name, value in node.value:
        if not isinstance(name.value, str):
            mistake(place, "a key must be a plain name.")
        entry = _placed(value, name.value, name.start_mark.line, limited)
        if name.value in entries:
            entry.fail("this key is given twice.")
        entries[name.value] = entry
    return Node(place, entries, limited)
