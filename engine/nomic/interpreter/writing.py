"""What an effect is given to write: text with blanks in it, and the new value of a counter, label or link."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

from engine.nomic.interpreter.pointers import PlayerId, ThingId, Things
from engine.nomic.interpreter.scope import Scope
from engine.nomic.mechanics import limits
from engine.nomic.mechanics.document import Node, mistake, unknown
from engine.nomic.mechanics.english.nouns import a, noun, quoted
from engine.nomic.mechanics.english.phrases import Speaker
from engine.nomic.mechanics.evaluation import Fault
from engine.nomic.mechanics.expressions import Expression, expression, path, scan
from engine.nomic.mechanics.kinds import (
    HOLDER,
    HOLDERS,
    NOBODY,
    NUMBERS,
    PLAIN,
    PLAYER,
    PLAYERS,
    POINTERS,
    TEXT,
    THINGS,
    Kind,
    Kinds,
    dotted,
    expect,
    list_of,
)
from engine.nomic.mechanics.reader import POINTER_WORDS, Reader
from engine.nomic.mechanics.syntax import Term
from engine.nomic.mechanics.things import NAME
from engine.nomic.mechanics.values import Label, Link, Name, Value
from engine.words import clipped


@dataclass(frozen=True)
class Wording:
    """Text in which each {expression} is filled in."""

    pieces: tuple[Expression | str, ...]

    @classmethod
    def read(cls, node: Node) -> Self:
        pieces = re.split(r"\{([^{}]*)\}", node.text(limits.ANNOUNCEMENT_LENGTH))
        if any("{" in piece or "}" in piece for piece in pieces):
            node.fail("braces in an announcement come in pairs round a value, like {player.name}.")
        return cls(tuple(scan(piece, node) if index % 2 else piece for index, piece in enumerate(pieces)))

    @property
    def blanks(self) -> list[Expression]:
        return [piece for piece in self.pieces if isinstance(piece, Expression)]

    def check(self, kinds: Kinds) -> None:
        for blank in self.blanks:
            things = (
                (*HOLDERS[1:], THINGS) if any(kind.item and kind.item.of for kind in kinds.values()) else ()
            )
            expect(blank, kinds, *PLAIN, PLAYER, PLAYERS, NUMBERS, list_of(TEXT).name, *things)

    def in_words(self, speaker: Speaker) -> str:
        return quoted(
            "".join(p if isinstance(p, str) else f"[{_blank(p.tree, speaker)}]" for p in self.pieces)
        )

    def filled(self, scope: Scope) -> str:
        pieces = (p if isinstance(p, str) else spelt(scope.value(p), scope) for p in self.pieces)
        return clipped("".join(pieces), 2 * limits.ANNOUNCEMENT_LENGTH)


class _Choice(str):
    """Words from before there were links, which can only be a label's value."""


# Plain words are a label's value, or else the name of a player or a thing.
Written = Expression | Wording | str


def read_value(node: Node, reader: Reader) -> Written:
    words = node.text()
    if "{" in words and not words.startswith(("'", '"')):
        return Wording.read(node)
    is_plain = re.fullmatch(r"[^\W\d][\w' -]*", words) and words.split()[0] not in reader.variables
    return (words if reader.language > 1 else _Choice(words)) if is_plain else expression(node)


def check_value(name: Name, held: Kind, value: Written, kinds: Kinds, place: str) -> None:
    could_be: Sequence[str] = ()
    if held.name in POINTERS:
        _check_pointer(name, held, value, kinds, place)
    elif isinstance(value, Expression):
        kind, tree, place = expect(value, kinds, held.name), value.tree, value.place
        could_be = {"const": (str(tree.value),), "name": kind.choices}.get(tree.op, ())
    elif held.name != TEXT.name:
        unknown(place, "number called", value if isinstance(value, str) else "{…}", dotted(kinds))
    elif isinstance(value, Wording):
        value.check(kinds)
    else:
        could_be = (value,)
    for choice in could_be if held.choices else ():
        if choice not in held.choices:
            unknown(place, f"{name} called", choice, held.choices)


def _check_pointer(name: Name, held: Kind, value: Written, kinds: Kinds, place: str) -> None:
    if isinstance(value, Wording) or (isinstance(value, str) and value not in kinds):
        pointers = [word for word, kind in kinds.items() if kind.name in POINTERS]
        unknown(place, "player or thing called", value if isinstance(value, str) else "{…}", pointers)
    given = kinds[value] if isinstance(value, str) else expect(value, kinds, *POINTERS, *PLAIN)
    if given.name not in POINTERS or (
        HOLDER not in (held.name, given.name) and given.name != NOBODY.name and given.of != held.of
    ):
        allowed = HOLDER if held.name == HOLDER else a(noun(held.of or "player"))
        mistake(place, f"“{name}” can hold only {allowed}, or none.")


def value_in_words(value: Written, speaker: Speaker) -> str:
    if isinstance(value, str):
        is_pointer = value in POINTER_WORDS or value in speaker.vocabulary.kinds.values()
        return speaker.thing(path(value).tree) if is_pointer and type(value) is str else quoted(value)
    return value.in_words(speaker) if isinstance(value, Wording) else speaker.whole(value.tree)


def worked_out(scope: Scope, name: Name, value: Written) -> Value:
    """Raises `Fault` if it is not something that this value can hold."""
    game, declared = scope.game, scope.move.law.declared(name)
    if isinstance(value, str) and isinstance(declared, Link) and value.isidentifier():
        value = path(value)
    found = (
        value
        if isinstance(value, str)
        else value.filled(scope)
        if isinstance(value, Wording)
        else scope.value(value)
    )
    if isinstance(declared, Link):
        thing = game.world.things.get(found) if isinstance(found, ThingId) else None
        kind = "player" if isinstance(found, PlayerId) else thing.kind if thing else ""
        if not isinstance(found, PlayerId | ThingId) or (kind and declared.to not in ("", kind)):
            raise Fault(f"{name} can only hold {a(noun(declared.to)) if declared.to else HOLDER}")
        has_left = not kind or (kind == "player" and game.players[found].status == "forfeited")
        return "" if has_left else str(found)
    if isinstance(declared, Label):
        if not declared.admits(found):
            shown = "a secret" if scope.move.law.secrets else f"“{clipped(str(found), 40)}”"
            raise Fault(f"{shown} is not one of the choices for {name}")
        return clipped(str(found), limits.THING_NAME_LENGTH if name.word == NAME else limits.TEXT_LENGTH)
    if not declared:
        raise Fault(f"no rule in force keeps a counter “{name}”")
    if type(found) is not int:
        raise Fault(f"{name} can only hold a number")
    return found


def _blank(term: Term, speaker: Speaker) -> str:
    named = term.op == "." and term.word == "name" and term.path != "action.name"
    words = re.sub(r"chosen “([^”]*)”", r"chosen \1", speaker.thing(term.parts[0] if named else term))
    return words.removeprefix("the ").removeprefix("that ")


def spelt(value: Any, scope: Scope) -> str:
    if isinstance(value, Sequence) and not isinstance(value, str):
        scope.charge(2 * len(value))
        nothing = "nothing" if isinstance(value, Things) else ""
        return ", ".join(spelt(item, scope) for item in value) or nothing
    is_gone = isinstance(value, ThingId) and value and value not in scope.game.world.things
    if is_gone and (thing := scope.destroyed(value)):
        return thing.called
    if isinstance(value, bool):
        return "yes" if value else "no"
    return (
        scope.game.pointed_at(value)
        if isinstance(value, PlayerId | ThingId)
        else clipped(str(value), limits.TEXT_LENGTH)
    )
