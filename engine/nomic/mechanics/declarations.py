"""Checks what a rule declares: that its names are free, and that what they speak of exists."""

import re

from engine.nomic.mechanics.catalogue import Catalogue
from engine.nomic.mechanics.document import mistake, unknown
from engine.nomic.mechanics.inputs import PLAIN_INPUTS
from engine.nomic.mechanics.quantities import Order, Quota
from engine.nomic.mechanics.structure import Mechanics
from engine.nomic.mechanics.syntax import KEYWORDS
from engine.nomic.mechanics.things import NEIGHBOURS, OWNER, KindOfThing, key_of
from engine.nomic.mechanics.values import ALWAYS_KEPT, Link, Name
from engine.nomic.mechanics.vocabulary import Vocabulary

EVERYTHING = Name("everything")  # in a `reset`
_OF_EVERY_THING = (OWNER, NEIGHBOURS, "name", "count")


def is_taken(name: Name, vocabulary: Vocabulary) -> bool:
    words = (*KEYWORDS, EVERYTHING.word, *(_OF_EVERY_THING if name.of_a_thing else ()))
    return vocabulary.has(name) or name.word in words


def taken(place: str, name: object) -> None:
    mistake(place, f"the name “{name}” is taken by the game itself. Choose another.")


def check_declarations(mechanics: Mechanics, known: Catalogue, vocabulary: Vocabulary) -> None:
    plurals = {kind.plural for kind in known.things.values()}
    for kind in mechanics.things.values():
        _check_kind(kind, known, vocabulary)
    for name, place in mechanics.places.items():
        if is_taken(name, vocabulary):
            taken(place, name)
        if name.of_a_thing and name.owner not in known.things:
            unknown(place, "kind of thing called", name.owner, known.things)
        if name.word in plurals and not name.shared:
            mistake(place, f"“{name.word}” already means the things of that kind that someone owns.")
    for name, declared in (mechanics.values | mechanics.of_things).items():
        place = mechanics.places.get(name, "Mechanics")
        _check_one_sort(name, place, known)
        if isinstance(declared, Link) and declared.to not in ("player", *known.things):
            unknown(place, "kind of thing called", declared.to, ["player", *known.things])
    for name in mechanics.formulas:
        _check_formula(name, mechanics.places[name], known)
    for section, names in (("secret", mechanics.secrets), ("quiet", mechanics.quiet)):
        for name in sorted(names):
            if name in ALWAYS_KEPT or (name.of_a_thing and name.word == OWNER):
                mistake(f"Mechanics ({section})", f"everyone must be able to see “{name}”.")
            if name not in known.values:
                unknown(f"Mechanics ({section})", "value called", str(name), map(str, known.values))
    for setting, value in mechanics.settings.items():
        _check_setting(setting, value, mechanics, known)


def _check_one_sort(name: Name, place: str, known: Catalogue) -> None:
    sorts = {"counter": known.counters, "label": known.labels, "link": known.links, "formula": known.formulas}
    if len(found := [sort for sort, names in sorts.items() if name in names]) > 1:
        mistake(place, f"“{name}” cannot be both a {found[0]} and a {found[1]}.")


def _check_kind(kind: KindOfThing, known: Catalogue, vocabulary: Vocabulary) -> None:
    others = {
        word for each in known.things.values() if each.name != kind.name for word in (each.name, each.plural)
    }
    for word in (kind.name, kind.plural):
        is_builtin = word in vocabulary.names and not (kind.is_queue and word == "order")
        if is_builtin or word in (*KEYWORDS, *PLAIN_INPUTS, "active", *others):
            taken(kind.place, word)
    if Name(kind.plural) in known.values or kind.plural in vocabulary.player:
        mistake(kind.place, f"players already have a value called “{kind.plural}”. Choose another name.")
    if kind.name in known.queues and kind.name in known.plain_kinds:
        mistake(kind.place, f"“{kind.plural}” cannot be both a kind of thing and a queue of sealed orders.")
    for word, written in {pair for first in kind.start for pair in first.values}:
        name = Name(word, kind.name)
        if name in known.links:
            _check_first_link(kind.place, name, written, known)
        elif name not in known.counters and name not in known.labels:
            own = (str(each) for each in known.values if each.owner == kind.name)
            unknown(kind.place, "counter, label or link", str(name), own)
        if name in known.counters and not re.fullmatch(r"-?[0-9]{1,15}", written):
            mistake(kind.place, f"a starting thing's “{word}” must be a whole number.")
        if known.labels.get(name) and written not in known.labels[name]:
            unknown(kind.place, f"{word} called", written, known.labels[name])


def _check_first_link(place: str, name: Name, written: str, known: Catalogue) -> None:
    to = known.things.get(known.links[name].to)
    if not to:
        mistake(place, f"a starting thing's “{name.word}” can be set only by a step, as in “took_effect”.")
    elif written != "none" and all(key_of(written) != key_of(each.name) for each in to.firsts):
        unknown(place, f"starting {to.name} called", written, (each.name for each in to.firsts))


def _check_formula(name: Name, place: str, known: Catalogue) -> None:
    _check_one_sort(name, place, known)
    if name not in known.unworkable:
        return
    reached: set[Name] = set()
    ahead = [name]
    while ahead:
        fields = known.formulas[ahead.pop()].fields
        fresh = {other for other in known.unworkable if other.word in fields} - reached
        reached |= fresh
        ahead += fresh
    if name in reached:
        mistake(
            place, f"“{name}” is worked out from itself, by way of {', '.join(sorted(map(str, reached)))}."
        )
    for each in (*sorted(reached), name):  # one that reads no other has the real mistake
        if not any(other.word in known.formulas[each].fields for other in known.unworkable):
            known.kind_of_formula(each, known.formulas[each])
    known.kind_of_formula(name, known.formulas[name])


def _check_setting(setting: str, value: object, mechanics: Mechanics, known: Catalogue) -> None:
    place = f"Mechanics ({setting})"
    if isinstance(value, Quota | Order) and value.counter and Name(value.counter) not in known.counters:
        unknown(place, "counter", value.counter, map(str, known.counters))
    if (
        setting == "judge"
        and (office := Name.spelt(str(value))).shared
        and known.links.get(office) != Link("player")
    ):
        mistake(place, f"the Judge can be a link to a player, like links: {{{office}: player}}.")
    if mechanics.following.get(setting) in known.secrets:
        mistake(place, "a setting cannot follow a secret.")
