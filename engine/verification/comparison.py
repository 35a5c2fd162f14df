"""Holds what an export says against what its moves give, and names the first difference."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from msgspec import UNSET, Struct, structs, to_builtins

from engine.paged import Paged
from engine.verification.findings import Fault, Report
from engine.words import clipped

Path = tuple[str, ...]  # the keys that lead to a value

_SHOWN = 60
_CHECKED_ALREADY = {("seal",), ("moves",)}
# Sentences for people to read, which an honest export of another release may word otherwise.
_WORDING = {
    ("log",),
    ("under_way",),
    ("world",),
    ("rules", "caveat"),
    ("proposals", "note"),
    ("rules", "history", "how"),
    ("score_changes", "why"),
}
# A key that the export gains goes here, so that it is not looked for in an earlier sealed file.
_ADDED_LATER = {("deputy",), ("standing_declaration",), ("reminders",), ("under_way",)}
_ADDED_EMPTY = {("things",)}  # an earlier file lacks these, and had nothing to put in them
_ITEMS = {
    "things": "thing {item.id}",
    "players": "{item.name}",
    "rules": "rule {item.number}",
    "history": "version {n}",
    "proposals": "{item.id}",
    "ballots": "{who}'s ballot",
    "rulings": "ruling {n}",
    "scores": "the scores after turn {item.turn}",
    "score_changes": "the change to {who}'s score in move {item.move}",
    "log": "log entry {n}",
    "rolls": "roll {n}",
    "rounds": "round {n}",
    "bids": "bid {n}",
}
_fields = cache(structs.fields)


def _default(field: structs.FieldInfo) -> Any:
    """What it means for a key to be absent."""
    if callable(field.default_factory):
        return field.default_factory()
    return UNSET if field.required else [] if field.default == () else field.default


class Comparison:
    def __init__(self, names: Mapping[str, str], report: Report) -> None:
        self._names, self._report = names, report
        self._reworded: dict[Path, str] = {}
        self._unknown: set[str] = set()

    def compare(self, rebuilt: Struct, written: Mapping[str, Any]) -> None:
        self._struct(rebuilt, written, (), ())
        for difference in self._reworded.values():
            self._report.warnings.append(f"{difference} Another release wrote that, or it was changed.")
        if self._unknown:
            keys = ", ".join(sorted(self._unknown))
            self._report.unchecked.append(f"keys that this release does not know ({clipped(keys, 200)})")

    def _value(self, due: Any, found: Any, path: Path, place: Path) -> None:
        if isinstance(due, Struct) and isinstance(found, dict):
            self._struct(due, found, path, place)
        elif isinstance(due, dict) and isinstance(found, dict):
            for key in {**due, **found}:
                named = (*place, self._names.get(key, key))
                self._value(due.get(key, UNSET), found.get(key, UNSET), path, named)
        elif isinstance(due, list | tuple | Paged) and isinstance(found, list | Paged) and path[-1] in _ITEMS:
            self._items(due, found, path, place[:-1])
        elif (
            isinstance(due, list) and isinstance(found, list) and len(due) == len(found) and path[0] == "dice"
        ):
            for pair in zip(due, found, strict=True):
                self._value(*pair, path, place)
        elif (
            to_builtins(due) if path[0] == "world" else list(due) if isinstance(due, tuple) else due
        ) != found:
            raise self._differs(due, found, place)

    def _struct(self, due: Struct, found: Mapping[str, Any], path: Path, place: Path) -> None:
        fields = _fields(type(due))
        self._unknown |= found.keys() - {field.name for field in fields}
        for field in fields:
            key, value = (*path, field.name), getattr(due, field.name)
            is_written = field.name in found or not (
                key in _ADDED_LATER or (key in _ADDED_EMPTY and not value)
            )
            if key in _CHECKED_ALREADY or key in self._reworded or not is_written:
                continue
            try:
                self._value(value, found.get(field.name, _default(field)), key, (*place, field.name))
            except Fault as fault:
                if key not in _WORDING:
                    raise
                self._reworded[key] = str(fault)

    def _items(self, due: Any, found: Sequence[Any], path: Path, place: Path) -> None:
        if path == ("players",) and hasattr(due[0] if due else None, "points"):
            due = self._as_seated(due, found)
        written = iter(found)
        for n, item in enumerate(due, 1):
            if (each := next(written, UNSET)) == to_builtins(item):
                continue
            who = self._names.get(getattr(item, "player", ""), "someone")
            named = (*place, _ITEMS[path[-1]].format(item=item, n=n, who=who))
            if n > len(found):
                raise Fault(f"{', '.join(named)} is missing from the file.")
            self._value(item, each, path, named)
        if len(found) > len(due):
            what = ", ".join((*place, path[-1]))
            raise Fault(f"{what}: the file has {len(found):,}, but the moves give {len(due):,}.")

    def _as_seated(self, due: list[Any], found: Sequence[Any]) -> list[Any]:
        """A Nomic lists its players by a reading of the rules. The order of play is `queue`."""
        ids = [each.get("id") for each in found if isinstance(each, dict)]
        if len(ids) != len(due) or any(player.id not in ids for player in due):
            return due
        return sorted(due, key=lambda player: ids.index(player.id))

    def _differs(self, due: Any, found: Any, place: Path) -> Fault:
        if isinstance(due, str) and isinstance(found, str) and not self._names.keys() & {due, found}:
            alike = next((i for i, letter in enumerate(due) if letter != found[i : i + 1]), len(due))
            if (start := alike - _SHOWN // 2) > 0:
                due, found = f"…{due[start:]}", f"…{found[start:]}"
        return Fault(
            f"{', '.join(place)}: the file says {self._shown(found)}, but the moves give {self._shown(due)}."
        )

    def _shown(self, value: Any) -> str:
        if value is UNSET or value is None or value == [] or (isinstance(value, Paged) and not value):
            return "nothing"
        if isinstance(value, str):
            return self._names.get(value) or f"“{clipped(value, _SHOWN)}”"
        if isinstance(value, Struct | dict):
            value = [*to_builtins(value).values()]
        if isinstance(value, list | tuple | Paged):
            return clipped(", ".join(map(self._shown, value[: 2 * _SHOWN])), 4 * _SHOWN)
        return str(value).lower()
