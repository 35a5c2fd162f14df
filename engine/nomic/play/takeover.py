"""Takes over a game that was being played elsewhere."""

import collections
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import reduce

from msgspec.structs import replace

from engine.basics import Refused, checked_text
from engine.nomic.interpreter.language import law_from, read
from engine.nomic.interpreter.move import Move
from engine.nomic.interpreter.names import VOCABULARY
from engine.nomic.interpreter.roster import provide, seating
from engine.nomic.mechanics import limits
from engine.nomic.mechanics.checker import check_names
from engine.nomic.mechanics.values import ALWAYS_KEPT, Counter, Declared, Name
from engine.nomic.mechanics.vocabulary import LANGUAGE
from engine.nomic.model import commands as c
from engine.nomic.model import events as e
from engine.nomic.model.drift import doubted
from engine.nomic.model.numbering import Numbers, numbers_after, split_label
from engine.nomic.model.rulebook import IMPORTED_RULE_LENGTH, Rule
from engine.nomic.model.starting import CLASSIC, Ruleset, ruleset, ruleset_called
from engine.nomic.model.state import MOST_PLAYERS, Game, unbound
from engine.nomic.play import names, permissions
from engine.nomic.play.amending import check_protections, check_room
from engine.nomic.play.lobby import check_fallbacks, open_readings
from engine.nomic.play.permissions import handles
from engine.words import folded

MOST_RULES = 1_000
ORIGINAL = re.compile(r"\bthis\.original\b")
_BEFORE_PROPOSALS = Numbers().next_proposal - 1


@handles(c.ImportGame, permissions.in_lobby, permissions.officer)
def import_game(move: Move, command: c.ImportGame) -> None:
    game = move.game
    check_fallbacks(command.fallbacks)
    if not 1 <= command.first_turn <= 1_000_000:
        raise Refused("The turn's number must be from 1 to 1,000,000.")
    if command.rules:
        began_from = ruleset_called(command.ruleset or CLASSIC)
        rules = _rules(command, game, began_from)
    else:
        began_from, rules = ruleset(game.ruleset), [*game.rulebook.rules, *game.rulebook.retired.values()]
    if strays := set(command.amended) - {rule.number for rule in rules}:
        raise Refused(f"Rule {min(strays)} is listed as amended, but there is no such rule.")
    newest = {number: place for place, number in enumerate(command.amended)}
    rules.sort(key=lambda rule: (newest.get(rule.number, -1), rule.modified, rule.number))
    dated = tuple(replace(rule, modified=edition) for edition, rule in enumerate(rules, 1))
    if any(rule.mechanics for rule in command.rules):
        _check_mechanics(game, dated)
    numbers = _numbers(command, game, dated, began_from)
    move.emit(e.RulesLoaded(dated, numbers, command.by.name, command.first_turn, began_from.name))
    _follow_ruleset(move, ruleset(game.ruleset), began_from)
    as_listed = command.keep_order and not move.law.source("turn_order")
    if fallbacks := command.fallbacks | ({"turn_order": "joined"} if as_listed else {}):
        settings = ", ".join(f"{name} to {value}" for name, value in fallbacks.items())
        what = f"{command.by.name} set {settings}, for as long as no rule sets them."
        move.emit(e.Configured(what, fallbacks=move.game.fallbacks | fallbacks))
    _seat_players(move, command)
    _keep_values(move, game, command)
    provide(move)
    _set_order(move, command)
    for choice in command.set_up:
        permissions.run(move, replace(choice, by=command.by))


def _follow_ruleset(move: Move, old: Ruleset, new: Ruleset) -> None:
    """The lobby's ruleset takes its fallbacks with it. Those that an officer set stay."""
    if new.name != old.name:
        kept = {
            name: value for name, value in move.game.fallbacks.items() if old.fallbacks.get(name) != value
        }
        move.emit(e.Configured(f"It began from this ruleset: {new.title}.", fallbacks=new.fallbacks | kept))


def _numbers(command: c.ImportGame, game: Game, rules: tuple[Rule, ...], began_from: Ruleset) -> Numbers:
    used = [*(rule.number for rule in rules), *command.burnt]
    if not command.rules:
        return reduce(Numbers.using, used, game.rulebook.numbers)
    if _numbers_proposals(rule for rule in rules if rule.in_force):
        return reduce(Numbers.using, used, Numbers())
    # A rule that numbers proposals from 301 is heeded even if it comes in as prose.
    prose = {rule.began_as for rule in command.rules if rule.in_force and not rule.mechanics}
    heeded = _numbers_proposals(rule for rule in began_from.rules if rule.number in prose)
    return numbers_after([*used, _BEFORE_PROPOSALS] if heeded else used)


def _numbers_proposals(rules: Iterable[Rule]) -> bool:
    return law_from(tuple(rules)).settings.numbering == "proposals"


def _rules(command: c.ImportGame, game: Game, began_from: Ruleset) -> list[Rule]:
    if len(command.rules) > MOST_RULES:
        raise Refused(f"A ruleset can have at most {MOST_RULES:,} rules.")
    starting = {rule.number: rule for rule in began_from.rules}
    by_number = {n: r.mechanics for n, r in starting.items() if r.mechanics and began_from.name == CLASSIC}
    chosen = {name: option for name, (_, option) in open_readings(game).items()}
    taken = {n: began_from.as_read(n, by_number[n], chosen) for n in command.take_mechanics if n in by_number}
    rules = [_rule(imported, taken) for imported in command.rules]
    amended = {*command.amended}
    rules = [_amended(rule) if rule.number in amended else rule for rule in rules]
    numbers = collections.Counter(rule.number for rule in rules)
    number, times = numbers.most_common(1)[0]
    if times > 1:
        raise Refused(f"Rule {number} is given {times} times.")
    familiar = {
        r.number for r in rules if began_from.as_read(r.number, r.mechanics, {}) == by_number.get(r.number)
    }
    # A group with most of the mechanics plays this same game, so the kernel may cite its other numbers.
    same_game = set(starting) if len(familiar) > len(by_number) / 2 else familiar
    same_game -= {imported.began_as for imported in command.rules}
    for at, (rule, imported) in enumerate(zip(rules, command.rules, strict=True)):
        began_as = (
            rule.number if imported.began_as is None and rule.number in same_game else imported.began_as
        )
        if began_as is not None and began_as in starting:
            # Other rules may still claim precedence over it by its first number.
            formerly = () if began_as in numbers else (began_as,)
            rules[at] = replace(rule, origin=starting[began_as].origin, formerly=formerly)
    return rules


def _rule(imported: c.ImportedRule, taken: dict[int, str]) -> Rule:
    number, letter = split_label(imported.label)
    checked_text(imported.text, f"the wording of rule {imported.label}", IMPORTED_RULE_LENGTH)
    mechanics = imported.mechanics or taken.get(number, "")
    rule = Rule(number, imported.text, imported.mutable, letter, mechanics, in_force=imported.in_force)
    rule = replace(rule, attached=bool(mechanics), language=LANGUAGE)
    return doubted(rule) if imported.in_doubt and mechanics else rule


def _amended(rule: Rule) -> Rule:
    """It is there when the game starts, but must not pass for original."""
    return replace(rule, mechanics=ORIGINAL.sub("false", rule.mechanics))


def _check_mechanics(game: Game, rules: tuple[Rule, ...]) -> None:
    """Mechanics that come with the rules must be ones that could have been adopted."""
    for rule in rules:
        with _blaming(rule):
            read(rule.mechanics)
    law = law_from(tuple(rule for rule in rules if rule.in_force))
    check_room(game, law, law_from(()))
    vocabulary = VOCABULARY.without(law.values)  # the words of the game that is brought in
    for rule, own in law.mechanics.items():
        with _blaming(rule):
            others = [theirs for other, theirs in law.mechanics.items() if other != rule]
            check_names(own, others, vocabulary.without(own.places, own.lets()))
            check_protections(law, own)


@contextmanager
def _blaming(rule: Rule) -> Iterator[None]:
    try:
        yield
    except Refused as refused:
        raise Refused(f"The mechanics of rule {rule.label}: {refused.refusal}") from refused


def _seat_players(move: Move, command: c.ImportGame) -> None:
    seats = {folded(name): seat for seat, (_, name) in move.law.seats.items()}
    bound = {p.seat: p.person for p in move.game.players.values() if p.seat and p.bound}
    nicks = {key: player.nick for key, player in move.game.players.items() if player.nick}
    if len(command.players) > MOST_PLAYERS:
        raise Refused(f"The roster holds at most {MOST_PLAYERS} people.")
    for old in move.game.players.values():
        if command.players or (old.seat and old.seat not in move.law.seats and old.status == "inactive"):
            move.emit(e.Unseated(old.id, ""))
    for player in command.players:
        name = checked_text(player.name, "a player's name", 100)
        held_by_rule = seats.get(folded(name), "") if player.status == "inactive" or not player.person else ""
        seat = held_by_rule or ("" if player.person else folded(name))
        person = player.person or bound.get(seat) or unbound(seat, name)
        if person.id in move.game.players:
            raise Refused(f"{person.name} is on the roster twice.")
        status = player.status
        if status != "forfeited" and (seat or status == "inactive"):
            status = "inactive" if seat else "away"  # only a seat has a way back from being inactive
        move.emit(e.Joined(person, move.now, status, seat))
        if person.id in nicks:
            move.emit(e.Renamed(person.id, person.name, nicks[person.id]))
        names.tell_apart(move, person.id)
        if len(player.values) > limits.VALUES_IN_A_GAME:
            raise Refused(f"A game can have at most {limits.VALUES_IN_A_GAME} counters and labels.")
        for key, value in (player.values | {"points": player.points}).items():
            _check_value(move, name, key, value)
            move.emit(e.ValueChanged(person.id, key, None, value, why="imported"))
    for seat, person in bound.items():
        free = all(p.seat != seat and p.id != person.id for p in move.game.players.values())
        if free and seat in move.law.seats:
            move.emit(e.Joined(person, move.now, "inactive", seat, move.law.seats[seat][0].label))


def _keep_values(move: Move, before: Game, command: c.ImportGame) -> None:
    """The game's own values, as given or as an earlier import left them."""
    values = (before.values if before.imported else {}) | command.values
    for word, value in values.items():
        name = Name(word, "game")
        if declared := move.law.values.get(name):
            _check_kind(declared, "The game", word, value)
            move.emit(e.ValueChanged("", str(name), None, value, why="imported"))


def _check_value(move: Move, player: str, name: str, value: int | str) -> None:
    declared = Counter(0) if Name(name) in ALWAYS_KEPT else move.law.values.get(Name(name))
    _check_kind(declared, player, name, value)


def _check_kind(declared: Declared | None, player: str, name: str, value: int | str) -> None:
    wrong_kind = declared and type(value) is not type(declared.start)
    if wrong_kind or Name.spelt(name).shared or not 1 <= len(name) <= limits.LABEL_LENGTH:
        why = f"{player}'s “{name[:40]}” must be a whole number, under a name of up to 40 characters."
        raise Refused(why)
    if name == "votes" and isinstance(value, int) and value < 0:
        raise Refused(f"{player} cannot have fewer than no votes.")
    if abs(value) > limits.LARGEST_NUMBER if isinstance(value, int) else len(value) > limits.LABEL_LENGTH:
        why = f"{player}'s “{name}” is too large: at most 15 digits or {limits.LABEL_LENGTH} characters."
        raise Refused(why)


def _set_order(move: Move, command: c.ImportGame) -> None:
    game = move.game
    queue = list(game.players) if command.keep_order else seating(game, move.law)
    if command.current:
        # The imported players hold the first places of the roster, in the order given.
        called = {key: player.name for key, player in game.players.items()}
        called |= {key: player.name for key, player in zip(game.players, command.players, strict=False)}
        first = next((key for key, name in called.items() if folded(name) == folded(command.current)), None)
        if first is None or not game.is_active(first):
            raise Refused(f"It cannot be {command.current}'s turn: no active, matched player has that name.")
        queue = queue[queue.index(first) :] + queue[: queue.index(first)]
    move.emit(e.Reordered(tuple(queue)))
