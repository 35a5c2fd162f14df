"""The Scribe's changes to values and things (107). All are public, though no secret is shown by one."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from engine.basics import Refused, checked_text
from engine.nomic.interpreter import things
from engine.nomic.interpreter.language import law_of
from engine.nomic.interpreter.move import Move
from engine.nomic.interpreter.values import name_for, put
from engine.nomic.mechanics import limits
from engine.nomic.mechanics.document import unknown
from engine.nomic.mechanics.english.nouns import a, noun
from engine.nomic.mechanics.evaluation import Fault
from engine.nomic.mechanics.things import NAME, OWNER
from engine.nomic.mechanics.values import Label, Link, Name, Value
from engine.nomic.model import commands as c
from engine.nomic.model import events as e
from engine.nomic.model.reasons import Why
from engine.nomic.model.state import Game
from engine.nomic.play import permissions
from engine.nomic.play.membership import REASON_LENGTH, on_roster
from engine.nomic.play.permissions import handles
from engine.words import clipped, folded, listed

_AS_SCRIBE = permissions.playing, permissions.scribe, permissions.no_roll_awaited


@handles(c.Adjust, *_AS_SCRIBE)
def adjust(move: Move, command: c.Adjust) -> None:
    game, holder = move.game, command.player
    if holder.startswith("#"):
        _check_thing(game, holder)
    elif holder:
        on_roster(game, holder)
    name = name_for(game, holder, command.name if holder else Name.spelt(command.name).word)
    if (name.word if holder else str(name)) not in (known := adjustable(game, holder)):
        unknown("", "value called", command.name, known)
    reason = checked_text(command.reason, "the reason for an adjustment", REASON_LENGTH)
    before, amount = len(move.events), command.amount.strip()
    with _as_refusal():
        value = _adjusted(move, name, game.held(holder, name), amount)
        put(move, holder, name, value, game.cite(107), reason, by=command.by.name)
    if name in move.law.secrets:  # told even if nothing changed, or the Scribe could probe for it
        whose, change = game.name(holder) if holder else "the game", clipped(amount, 60)
        told = Why.SECRET_ADJUSTED(command.by.name, whose, noun(name.word), change, reason)
        move.emit(e.Announced(told, game.cite(107)))
    elif len(move.events) == before:
        raise Refused("That would change nothing.")


def adjustable(game: Game, holder: str) -> list[str]:
    owner, law = name_for(game, holder, "").owner, law_of(game)
    secrets = [name.word for name in law.secrets if name.owner == owner and name.word != NAME]
    if holder in game.world.things:
        return [OWNER, *game.world.things[holder].values, *secrets]
    if holder:
        return ["points", "votes", *game.players[holder].values, *secrets]
    return [str(Name(word, "game")) for word in (*game.values, *secrets)]


def _has_kinds(game: Game, who: str) -> None:
    if all(kind.is_queue for kind in law_of(game).things.values()):
        raise Refused("No rule in force has a kind of thing.")


def _has_things(game: Game, who: str) -> None:
    if not game.world.things:
        raise Refused("The game has no things.")


@handles(c.MakeThing, *_AS_SCRIBE, _has_kinds)
def make_thing(move: Move, command: c.MakeThing) -> None:
    if command.kind not in (kinds := [name for name, kind in move.law.things.items() if not kind.is_queue]):
        unknown("", "kind of thing called", command.kind, kinds)
    name = checked_text(" ".join(command.name.split()), "the thing's name", limits.THING_NAME_LENGTH)
    reason = checked_text(command.reason, "the reason for making it", REASON_LENGTH)
    given = {NAME: name, OWNER: _pointed_at(move.game, Link(""), command.owner or "none")}
    with _as_refusal():
        things.create(move, command.kind, given, move.game.cite(107), why=reason, by=command.by.name)


@handles(c.DestroyThing, *_AS_SCRIBE, _has_things)
def destroy_thing(move: Move, command: c.DestroyThing) -> None:
    key = _pointed_at(move.game, Link(""), command.thing)
    _check_thing(move.game, key)
    reason = checked_text(command.reason, "the reason for destroying it", REASON_LENGTH)
    things.destroy(move, key, move.game.cite(107), reason, command.by.name)


@contextmanager
def _as_refusal() -> Iterator[None]:
    try:
        yield
    except Fault as fault:
        raise Refused(f"{fault}.") from fault


def _check_thing(game: Game, key: str) -> None:
    if key not in game.world.things:
        raise Refused("There is no such thing. The Scribe's forms list each with its number, like #7.")


def _adjusted(move: Move, name: Name, before: Value | None, amount: str) -> Value:
    if isinstance(before, int):
        if not (found := re.fullmatch(r"(= ?[-−]?|[-+−])([0-9]{1,18})", amount)):
            raise Refused("Give the change as +5, -5 or =5.")
        number = int(found[2]) * (-1 if found[1][-1] in "-−" else 1)
        return number if found[1][0] == "=" else before + number
    declared = Link("") if name.of_a_thing and name.word == OWNER else move.law.declared(name)
    is_text = isinstance(declared, Link) or (isinstance(declared, Label) and not declared.choices)
    longest = limits.THING_NAME_LENGTH if name.word == NAME else limits.TEXT_LENGTH
    wanted = checked_text(
        amount.removeprefix("="), "the new value", longest if is_text else limits.LABEL_LENGTH
    )
    if isinstance(declared, Link):
        return _pointed_at(move.game, declared, wanted)
    choices = declared.choices if isinstance(declared, Label) and declared.choices else (wanted,)
    for choice in choices:
        if choice.casefold() == wanted.casefold():
            return choice
    return unknown("", f"{name} called", wanted, choices)


def _pointed_at(game: Game, link: Link, typed: str) -> str:
    """The player or thing with this name or id."""
    wanted = folded(typed.removeprefix("@"))
    names = {key: [thing.called] for key, thing in game.world.things.items() if link.to in ("", thing.kind)}
    if link.to in ("", "player"):
        playing = (player for player in game.players.values() if player.status != "forfeited")
        names |= {p.id: [p.name, p.person.name, *p.person.name.split()[:1]] for p in playing}
    found = [typed] if typed in names else [key for key, own in names.items() if wanted in map(folded, own)]
    if len(found) > 1:
        some = listed((key if key in game.world.things else game.name(key) for key in found[:12]), "or")
        raise Refused(f"Several are called that. Say which: {some}.")
    if not found and wanted not in ("none", "nobody"):
        what = a(noun(link.to)) if link.to else "a player or a thing"
        raise Refused(f"“{clipped(typed, 40)}” is not {what} in this game. Give a name, or “none”.")
    return found[0] if found else ""
