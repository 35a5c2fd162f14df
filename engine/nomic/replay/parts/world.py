"""Things, and secrets."""

from collections.abc import Iterable, Mapping
from itertools import groupby
from operator import attrgetter
from typing import TypeVar

from msgspec.structs import replace

from engine.nomic.mechanics.english.nouns import a, noun, plural_of
from engine.nomic.mechanics.things import OWNER
from engine.nomic.mechanics.values import Name, Value
from engine.nomic.model import events as e
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Thing
from engine.nomic.model.world import Secrets, World
from engine.nomic.replay.narration import Line, change_in_words, with_cause
from engine.words import count

Held = TypeVar("Held")


def fold(game: Game, event: e.WorldEvent) -> Game:
    world = game.world
    match event:
        case e.ThingsMade():
            world = _made(world, event)
        case e.ThingChanged(word=word) if word == OWNER:
            thing = world.things[event.thing]
            given = replace(thing, owner=str(event.after))
            world = _listed(_unlisted(world, thing), [given])
        case e.ThingChanged():
            world = _with_values(world, [event.thing], {event.word: event.after})
        case e.ThingsGiven():
            world = _with_values(world, event.things, {event.word: event.value})
        case e.ThingDestroyed(thing=thing):
            world = _unlisted(world, world.things[thing.id])
            left = tuple(key for key in world.of_kind[thing.kind] if key != thing.id)
            world = replace(
                world, things=_without(world.things, thing.id), of_kind=world.of_kind | {thing.kind: left}
            )
        case e.Concealed():
            return _concealed(game, Name.written(event.name))
        case e.DrawsPromised():
            world = replace(world, promise=event.promise)
        case e.Shuffled():
            world = replace(world, shuffles=world.shuffles + 1)
        case e.SecretsChanged():
            return replace(game, secrets=_changed(game.secrets, event))
        case e.DrawsOpened():
            pass
    return replace(game, world=world)


def narrate(game: Game, event: e.WorldEvent) -> Line | None:
    match event:
        case e.ThingsMade(things=(first, *others)):
            kind, owner = noun(first.kind), game.name(first.owner) if first.owner else ""
            if event.sealed:
                return Line("turn", f"{owner} has placed a sealed order.", event.rule)
            what = count(len(others) + 1, kind, plural_of(kind)) if others else _introduced(first)
            text = f"{owner} gets {what}" if owner else f"The game gains {what}"
            return Line("value", with_cause(text, event.why, event.by), event.rule)
        case e.ThingChanged() if not event.quiet:
            if event.word != OWNER:
                after = game.pointed_at(event.after) if event.link else event.after
                text = change_in_words(event.called, event.word, event.before, after)
            elif event.after:
                source = f" from {game.name(str(event.before))}" if event.before else ""
                text = f"{game.name(str(event.after))} gets {event.called}{source}"
            else:
                text = f"{game.name(str(event.before))} no longer has {event.called}"
            return Line("value", with_cause(text, event.why, event.by), event.rule)
        case e.ThingDestroyed(thing=thing) if not event.quiet:
            whose = f"{game.name(thing.owner)}'s " if thing.owner else ""
            return Line(
                "value", with_cause(f"{whose}{thing.called} is gone", event.why, event.by), event.rule
            )
        case e.Concealed():
            return (
                Line("game", f"“{noun(event.name)}” is secret from now on.", event.rule)
                if event.rule
                else None
            )
        case e.DrawsPromised():
            return Line("roll", f"Secret draws will follow from a key whose hash is {event.promise}.")
        case e.DrawsOpened():
            return Line(
                "roll", f"The game is over, so its secret draws can be checked. Their key is {event.key}."
            )
    return None


def rebound(game: Game, seat: str, person: str) -> Game:
    """A held seat has gone to its person, who takes over whatever was the seat's or pointed at it."""
    world, secrets = game.world, game.secrets

    def moved(values: dict[str, Value]) -> dict[str, Value]:
        return {word: person if value == seat else value for word, value in values.items()}

    def renamed(by_holder: Mapping[str, Held]) -> dict[str, Held]:
        return {person if holder == seat else holder: held for holder, held in by_holder.items()}

    things = {
        k: replace(t, owner=person if t.owner == seat else t.owner, values=moved(t.values))
        for k, t in world.things.items()
    }
    return replace(
        game,
        values=moved(game.values),
        players={key: replace(player, values=moved(player.values)) for key, player in game.players.items()},
        world=replace(
            world, things=things, owned={kind: renamed(each) for kind, each in world.owned.items()}
        ),
        secrets=replace(
            secrets,
            values={k: moved(v) for k, v in renamed(secrets.values).items()},
            told=renamed(secrets.told),
        ),
    )


def _introduced(thing: Thing) -> str:
    kind = a(noun(thing.kind))
    return f"{kind}, {thing.called}" if thing.values.get("name") else f"{kind} ({thing.id})"


def _made(world: World, event: e.ThingsMade) -> World:
    kind, ids = event.things[0].kind, tuple(thing.id for thing in event.things)
    firsts: dict[str, tuple[str, ...]] = {}
    for key, alike in groupby((thing for thing in event.things if thing.key), attrgetter("key")):
        firsts[key] = (*world.firsts.get(kind, {}).get(key, ()), *(thing.id for thing in alike))
    return replace(
        _listed(world, event.things),
        made=world.made + len(ids),
        of_kind=world.of_kind | {kind: world.of_kind.get(kind, ()) + ids},
        firsts=world.firsts | {kind: world.firsts.get(kind, {}) | firsts} if firsts else world.firsts,
    )


def _listed(world: World, things: Iterable[Thing]) -> World:
    """These are of one kind, and have one owner."""
    new = {thing.id: thing for thing in things}
    first = next(iter(new.values()))
    held = {first.owner: (*world.owned_by(first.owner, first.kind), *new)}
    return replace(
        world,
        things=world.things | new,
        owned=world.owned | {first.kind: world.owned.get(first.kind, {}) | held},
    )


def _unlisted(world: World, thing: Thing) -> World:
    held = world.owned_by(thing.owner, thing.kind)
    place, owners = held.index(thing.id), world.owned[thing.kind]
    left = held[:place] + held[place + 1 :]
    owners = owners | {thing.owner: left} if left else _without(owners, thing.owner)
    return replace(world, owned=world.owned | {thing.kind: owners})


def _with_values(world: World, keys: Iterable[str], values: dict[str, Value]) -> World:
    changed = {key: replace(world.things[key], values=world.things[key].values | values) for key in keys}
    return replace(world, things=world.things | changed)


def _concealed(game: Game, name: Name) -> Game:
    if name.shared:
        return replace(game, values=_without(game.values, name.word))
    if name.personal:
        players = {key: replace(p, values=_without(p.values, name.word)) for key, p in game.players.items()}
        return replace(game, players=players)
    things = game.world.things
    bare = {
        k: replace(things[k], values=_without(things[k].values, name.word))
        for k in game.world.of_kind[name.owner]
    }
    return replace(game, world=replace(game.world, things=things | bare))


def _changed(secrets: Secrets, event: e.SecretsChanged) -> Secrets:
    values = (
        {holder: own for holder, own in (secrets.values | event.values).items() if own}
        if event.values
        else secrets.values
    )
    gone = {thing: name for thing, name in (secrets.gone | event.gone).items() if name}
    told, uses = secrets.told | event.told, secrets.uses | event.uses
    return Secrets(values, told, uses, gone, event.key or secrets.key, event.rolls or secrets.rolls)


def _without(held: Mapping[str, Held], key: str) -> dict[str, Held]:
    left = dict(held)
    left.pop(key, None)
    return left
