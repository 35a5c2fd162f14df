"""The world that rules have built: offices, inventories, groups and maps. And one player's own hand."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from msgspec import Struct

from engine.nomic.interpreter import performing
from engine.nomic.interpreter.language import law_of
from engine.nomic.interpreter.pointers import pointer
from engine.nomic.interpreter.scope import Hidden, Scope
from engine.nomic.interpreter.values import name_for
from engine.nomic.interpreter.writing import spelt
from engine.nomic.mechanics import limits
from engine.nomic.mechanics.english.nouns import noun
from engine.nomic.mechanics.evaluation import Fault
from engine.nomic.mechanics.expressions import path
from engine.nomic.mechanics.things import KindOfThing, key_of, square
from engine.nomic.mechanics.values import Link
from engine.nomic.model import commands as c
from engine.nomic.model.state import Game
from engine.nomic.play.actions import orders_of
from engine.nomic.views.moves import ActionView, Moves, moves, probe_of
from engine.nomic.views.things import counted, details, inventory, name_of, values_of
from engine.words import count, listed

THE_GAME, THE_PLAYERS = "The game", "Players"
_SECRET = "secret"
_PLACING = ("at", "in", "on")  # a link with such a name says where its holder is
_STEPS_FOR_FORMULAS = 2 * limits.STEPS_FOR_A_RULE  # on one view. Any that are left are not shown


class Entry(NamedTuple):
    name: str
    facts: list[str]


class Section(NamedTuple):
    heading: str
    entries: list[Entry]


class Place(NamedTuple):
    name: str
    owner: str  # a name
    visitors: list[str]  # whoever and whatever is linked to it


class MapView(Struct, frozen=True):
    name: str
    rows: list[list[Place | None]]  # of a grid. A square that was destroyed is None
    places: list[Place]  # of a map with no grid
    paths: list[tuple[int, int]]  # between those, by position


class WorldView(Struct, frozen=True):
    maps: list[MapView]
    sections: list[Section]
    moves: Moves


class HandView(Struct, frozen=True):
    held: list[Entry]
    orders: list[tuple[str, str]]  # each one's id, and what it is
    told: list[str]  # newest first
    moves: Moves
    plays: list[ActionView]  # those open now that ask for a thing of a kind that is held


def world_view(game: Game) -> WorldView:
    survey, kinds = _Survey(game), law_of(game).things.values()
    own = [Entry(noun(word).capitalize(), [str(value)]) for word, value in values_of(game, "").items()]
    own += [Entry(noun(word).capitalize(), [value]) for word, value in survey.formulas("")]
    players = [Entry(game.name(key), survey.of_player(key)) for key in game.order if game.is_playing(key)]
    sections = [Section(THE_GAME, own), Section(THE_PLAYERS, [each for each in players if each.facts])]
    sections += [Section(noun(kind.plural).capitalize(), survey.of_kind(kind)) for kind in kinds]
    if survey.is_cut_short:
        own.append(Entry("Formulas", ["there are too many to work out here, so some are left out"]))
    maps = [survey.map_of(kind) for kind in kinds if kind.grid or kind.paths]
    return WorldView(maps, [each for each in sections if each.entries], moves(game, ""))


def hand_view(game: Game, viewer: str, now: datetime) -> HandView:
    law, probe, orders = law_of(game), probe_of(game, now, viewer), []
    for order in orders_of(game, viewer):
        granted = law.actions.get(str(game.secrets.values.get(order, {}).get("action")))
        answers = performing.order_in(game, granted[1], order) if granted else {}
        orders.append((order, performing.in_words(probe, granted[1], answers, viewer) if granted else "Void"))
    public, own = _Survey(game), _Survey(game, viewer)

    def worked_out(holder: str) -> list[tuple[str, str]]:
        """The formulas that only their holder's secrets can settle."""
        hidden = {word for word, value in public.formulas(holder) if value == _SECRET}
        return [(word, value) for word, value in own.formulas(holder) if word in hidden and value != _SECRET]

    held = (
        [Entry(noun(w).capitalize(), [value]) for w, value in worked_out(viewer)]
        if viewer in game.players
        else []
    )
    for holder in game.secrets.values:
        if holder == viewer:
            seen, shown = values_of(game, viewer, viewer), values_of(game, viewer)
            held += [Entry(noun(w).capitalize(), [str(value)]) for w, value in seen.items() if w not in shown]
    alike: dict[tuple[str, str, tuple[str, ...]], int] = defaultdict(int)
    for key, thing in game.world.things.items():
        if key in game.secrets.values and game.sees(viewer, key) and key not in dict(orders):
            within = [f"{noun(word)} {value}" for word, value in worked_out(key)]
            within += [f"held by {game.name(thing.owner)}"] * (thing.owner != viewer)
            alike[name_of(game, key, viewer), thing.kind, (*details(game, key, viewer), *within)] += 1
    held += [Entry(counted(name, kind, copies), [*facts]) for (name, kind, facts), copies in alike.items()]
    open_now, kinds = moves(game, viewer, c.Act, now=now), {kind for _, kind, _ in alike}
    plays = [a for a in open_now.actions if any(each.kind in kinds for each in law.actions[a.name][1].inputs)]
    return HandView(held, orders, [*reversed(game.secrets.told.get(viewer, ()))], open_now, plays)


def _linked_from(word: str, names: list[str]) -> str:
    holders = listed(counted(name, "", copies) for name, copies in Counter(names).items())
    return f"here: {holders}" if word in _PLACING else f"{noun(word)} of {holders}"


class _Survey:
    """Goes through the world once, seeing no secret but the viewer's."""

    def __init__(self, game: Game, viewer: str = "") -> None:
        self.game, self.law = game, law_of(game)
        self._probe, self._spent = probe_of(game, game.reminder_clock.last, viewer), 0
        self.is_cut_short = False
        self._linked: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        for name, declared in (self.law.values | self.law.of_things).items():
            if isinstance(declared, Link) and declared.to in self.law.things and not name.shared:
                for holder in game.holders(name) if name not in self.law.quiet else ():
                    if pointed := game.shown(holder, name):
                        self._linked[str(pointed)][name.word].append(game.name(holder))

    def formulas(self, holder: str) -> Iterator[tuple[str, str]]:
        owner = name_for(self.game, holder, "").owner
        for name, (rule, _) in self.law.formulas.items():
            if name.owner == owner and name not in self.law.quiet:
                if self._spent >= _STEPS_FOR_FORMULAS:
                    self.is_cut_short = True
                    return
                scope = Scope(self._probe, rule, {})
                scope = scope.having(owner, pointer(self.game, holder)) if holder else scope
                try:
                    yield name.word, spelt(scope.value(path(f"{owner}.{name.word}")), scope)
                except Fault as fault:
                    yield name.word, _SECRET if isinstance(fault, Hidden) else "unknown"
                self._spent += self._probe.steps.total()
                self._probe.steps.clear()

    def of_player(self, key: str) -> list[str]:
        values = [f"{noun(word)} {value}" for word, value in values_of(self.game, key).items() if value != 0]
        return values + self._worked_out(key) + self._holdings(key)

    def of_kind(self, kind: KindOfThing) -> list[Entry]:
        game = self.game
        if kind.is_queue:
            waiting = game.world.owned.get(kind.name, {}).items()
            return [Entry(game.pointed_at(who), [count(len(own), "sealed order")]) for who, own in waiting]
        alike: dict[tuple[str, tuple[str, ...]], int] = defaultdict(int)
        for key in game.world.of_kind.get(kind.name, ()):
            thing = game.world.things[key]
            facts = details(game, key) + self._worked_out(key) + self._holdings(key)
            facts += [_linked_from(word, names) for word, names in self._linked.get(key, {}).items()]
            if facts or not (
                thing.owner or thing.key in kind.neighbours
            ):  # the rest are in an inventory, or on the map
                owned = f"owned by {game.name(thing.owner)}" if thing.owner else "unowned"
                alike[name_of(game, key), (*[owned] * (bool(thing.owner) or not facts), *facts)] += 1
        return [Entry(counted(name, kind.name, copies), [*facts]) for (name, facts), copies in alike.items()]

    def map_of(self, kind: KindOfThing) -> MapView:
        name, (columns, rows) = noun(kind.plural).capitalize(), kind.grid or (0, 0)
        if kind.grid:
            names = [[square(column, row) for column in range(1, columns + 1)] for row in range(1, rows + 1)]
            return MapView(name, [[self._place(kind, key_of(each)) for each in row] for row in names], [], [])
        places = {key: place for key in kind.neighbours if (place := self._place(kind, key))}
        at = {key: position for position, key in enumerate(places)}
        pairs = ((at[key], at[other]) for key in places for other in kind.neighbours[key] if other in at)
        return MapView(name, [], [*places.values()], [(one, other) for one, other in pairs if one < other])

    def _place(self, kind: KindOfThing, key: str) -> Place | None:
        if not (thing := self.game.world.things.get(self.game.world.first(kind.name, key))):
            return None
        visitors = [name for names in self._linked.get(thing.id, {}).values() for name in names]
        return Place(thing.called, self.game.name(thing.owner) if thing.owner else "", visitors)

    def _worked_out(self, holder: str) -> list[str]:
        return [f"{noun(word)} {value}" for word, value in self.formulas(holder) if value]

    def _holdings(self, holder: str) -> list[str]:
        kinds = (kind.name for kind in self.law.things.values() if not kind.is_queue)
        held = inventory(self.game, (key for kind in kinds for key in self.game.world.owned_by(holder, kind)))
        return [f"has {listed(held)}"] if held else []
