"""Gives the game the values and the first things that the rules in force call for."""

from itertools import groupby

from engine.nomic.interpreter import secrets
from engine.nomic.interpreter.move import Move
from engine.nomic.interpreter.things import starting_values
from engine.nomic.interpreter.values import keep_secret
from engine.nomic.mechanics.things import NAME, OWNER, First, KindOfThing, key_of
from engine.nomic.mechanics.values import Counter, Declared, Link, Name, Value
from engine.nomic.model import events as e
from engine.nomic.model.precedence import Law
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Thing

Ids = dict[tuple[str, str], str]  # of starting things, by kind and `key_of` name


def provide_world(move: Move) -> None:
    law = move.law
    if law.secrecy.exists:
        secrets.promise(move)
    ids = _ids_of_firsts(move.game, law)
    made = [thing for kind in law.things.values() for thing in _make_firsts(move, kind, ids)]
    for name, declared in (law.values | law.of_things).items():
        if name in law.secrets:
            _conceal(move, name, declared, {thing.id for thing in made})
        elif name.word != OWNER or not name.of_a_thing:
            _show(move, name, declared)
    shuffled: set[str] = set()
    for thing in made:
        if (
            thing.id not in shuffled
            and thing.id in move.game.secrets.values
            and Name(NAME, thing.kind) in law.secrets
        ):
            secrets.shuffle(move, thing.id, whole=True)
            shuffled.update(move.game.world.look_alikes(move.game.world.things[thing.id]))


def lacking(game: Game, kind: KindOfThing) -> list[First]:
    """One for each starting thing that has never been made. One that was destroyed does not come back."""
    made = game.world.firsts.get(kind.name, {})
    return [each for each in kind.firsts for _ in range(each.copies - len(made.get(key_of(each.name), ())))]


def _ids_of_firsts(game: Game, law: Law) -> Ids:
    """Those still to be made too, since one can start with a link to another."""
    ids = {
        (kind, key): own[0] for kind, made in game.world.firsts.items() for key, own in made.items() if own
    }
    coming = ((kind.name, key_of(each.name)) for kind in law.things.values() for each in lacking(game, kind))
    for number, first in enumerate(coming, game.world.made + 1):
        ids.setdefault(first, f"#{number}")
    return ids


def _make_firsts(move: Move, kind: KindOfThing, ids: Ids) -> list[Thing]:
    law, things = move.law, []
    usual = starting_values(law, kind.name)
    for number, first in enumerate(lacking(move.game, kind), move.game.world.made + 1):
        own = {
            word: _value_of(law, Name(word, kind.name), written, ids)
            for word, written in first.values
            if word in usual
        }
        things.append(
            Thing(f"#{number}", kind.name, "", usual | own | {NAME: first.name}, key_of(first.name))
        )
    if things:
        move.emit(e.ThingsMade(tuple(things), law.kinds_by[kind.name].label))
    return things


def _value_of(law: Law, name: Name, written: str, ids: Ids) -> Value:
    declared = law.declared(name)
    if isinstance(declared, Link):
        return ids.get((declared.to, key_of(written)), "")
    return int(written) if isinstance(declared, Counter) and written.lstrip("-").isdecimal() else written


def _admitted(game: Game, declared: Declared, value: Value | None) -> Value:
    """A dormant link may point at something that has gone since."""
    player = game.players.get(str(value))
    is_there = value in game.world.things or (player and player.status != "forfeited")
    is_gone = isinstance(declared, Link) and not is_there
    return value if value is not None and declared.admits(value) and not is_gone else declared.start


def _conceal(move: Move, name: Name, declared: Declared, new: set[str]) -> None:
    game = move.game
    holders = game.holders(name)
    values = {holder: _admitted(game, declared, game.held(holder, name)) for holder in holders}
    if in_view := {holder for holder in holders if game.shown(holder, name) is not None}:
        move.emit(e.Concealed(str(name), "" if in_view <= new else move.law.secrets[name].label))
    keep_secret(move, {holder: {name.word: value} for holder, value in values.items()})


def _show(move: Move, name: Name, declared: Declared) -> None:
    game, law = move.game, move.law
    wanted = ((holder, _admitted(game, declared, game.held(holder, name))) for holder in game.holders(name))
    changes = [(holder, value) for holder, value in wanted if value != game.shown(holder, name)]
    if name.of_a_thing:
        for value, alike in groupby(changes, lambda change: change[1]):
            move.emit(e.ThingsGiven(tuple(holder for holder, _ in alike), name.word, value))
    else:
        manner = {"link": isinstance(declared, Link), "quiet": name in law.quiet}
        for holder, value in changes:
            was = game.shown(holder, name)
            move.emit(
                e.ValueChanged(holder, str(name), was, value, law.declared_by[name].label, "", "", **manner)
            )
    if was_secret := [holder for holder, _ in changes if name.word in game.secrets.values.get(holder, ())]:
        keep_secret(move, {holder: {name.word: None} for holder in was_secret})
