"""Turns a draft into the engine's command, and rehearses it to see what it would do."""

from datetime import UTC, datetime
from functools import reduce
from hashlib import sha256
from typing import Any

import msgspec
from msgspec import Struct

from bot.documents.rosters.words import bare_words
from bot.documents.rulesets.reader import ReadRule
from bot.handlers.importing.draft import Draft, number_of
from bot.handlers.importing.offers import Offer, began_from, lineage, taken
from bot.handlers.importing.progress import shared_values
from bot.handlers.importing.set_up import wanted
from engine.basics import Person, Refusal, Refused
from engine.dice import ChainDice
from engine.nomic.interpreter.language import law_from, law_of
from engine.nomic.mechanics.values import Value
from engine.nomic.mechanics.vocabulary import LANGUAGE
from engine.nomic.model.commands import ImportedPlayer, ImportedRule, ImportGame
from engine.nomic.model.precedence import Law
from engine.nomic.model.rulebook import Rule
from engine.nomic.model.starting import CLASSIC, ruleset
from engine.nomic.model.state import Game
from engine.nomic.play import permissions
from engine.nomic.play.decide import decide
from engine.nomic.replay.evolve import evolve

# All that release 0.1.0 hashed for its cards. These never grow, so a new field cannot strand such a card.
_FIRST_FIELDS = {
    "": "command by game turn proposal version rules players keep_order current first_turn burnt amended "
    "take_mechanics fallbacks",
    "rules": "label text mutable in_force mechanics",
    "players": "name person points status values",
}


class Rehearsal(Struct, frozen=True):
    command: ImportGame
    game: Game | None  # as the import would leave it
    problem: str = ""
    undone: tuple[str, ...] = ()  # the lobby's players and altered rules that it would replace

    @property
    def fingerprint(self) -> str:
        """The same for the same import, whoever confirms it."""
        fields = msgspec.to_builtins(msgspec.structs.replace(self.command, by=Person("", "")))
        first = _first_fields(fields) | {
            key: [_first_fields(each, key) for each in fields[key]] for key in ("rules", "players")
        }
        parts = (msgspec.json.encode(part, order="sorted") for part in (first, [fields, self.undone]))
        return " ".join(sha256(part).hexdigest()[:16] for part in parts)

    def was_seen(self, fingerprint: str) -> bool:
        """A card of release 0.1.0 carries only the first half."""
        return fingerprint in (self.fingerprint, self.fingerprint.partition(" ")[0])


def _first_fields(fields: dict[str, Any], of: str = "") -> dict[str, Any]:
    return {name: fields[name] for name in _FIRST_FIELDS[of].split()}


def check_open(game: Game, who: str) -> None:
    permissions.unfinished(game)
    permissions.officer(game, who)
    if game.started:
        why = "A game is brought in before it starts. Say “new game” in another channel, or after “end game”."
        raise Refused(why)


def rehearse(draft: Draft, game: Game, by: Person) -> Rehearsal:
    command = _command(draft, game, by)
    if clash := _clash(draft):
        return Rehearsal(command, None, clash)
    # A lobby has no clocks running and an import rolls nothing.
    events = decide(game, command, ChainDice(bytes(32), "rehearsal"), datetime.now(UTC))
    if isinstance(events, Refusal):
        return Rehearsal(command, None, str(events))
    after = reduce(evolve, events, game)
    spared = {rule.stamp for rule in (*ruleset(game.ruleset).rules, *after.rulebook.rules)}
    undone = [rule.stamp for rule in game.rulebook.rules if rule.stamp not in spared]
    undone += [key for key, player in game.players.items() if player.bound and key not in after.players]
    return Rehearsal(command, after, undone=tuple(undone))


def law_for(draft: Draft, game: Game) -> Law:
    """What the rules will settle by themselves."""
    if not draft.ruleset:
        return law_of(game)
    rules = (
        Rule(offer.number, offer.rule.text, offer.rule.mutable, mechanics=offer.mechanics, language=LANGUAGE)
        for offer in taken(draft)
    )
    return law_from(tuple(rules))


def _command(draft: Draft, game: Game, by: Person) -> ImportGame:
    in_force = {number_of(rule.number) for rule in draft.rules}
    gone = {number_of(rule.number): rule for rule in (draft.ruleset.retired if draft.ruleset else ())}
    repealed = [rule for number, rule in gone.items() if rule.text and number not in in_force]
    law = law_for(draft, game)
    chosen = {offer.number: offer for offer in taken(draft)}
    name, starting = began_from(draft).name, lineage(draft)
    places = {who: place for place, who in enumerate(draft.resumes.order)}
    rows = sorted(range(len(draft.players)), key=lambda row: places.get(draft.players[row].name, len(places)))
    return ImportGame(
        rules=(
            *(_in_force(r, chosen.get(number_of(r.number)), starting, name) for r in draft.rules),
            *(
                ImportedRule(r.number, r.text, r.mutable, False, r.mechanics, began_as=_began_as(r, starting))
                for r in repealed
            ),
        ),
        players=tuple(_player(draft, row, law, game) for row in rows),
        keep_order=draft.keep_order,
        current=draft.current,
        first_turn=draft.first_turn,
        burnt=(*draft.burnt, *gone),
        amended=draft.amended,
        take_mechanics=tuple(sorted(chosen)),
        fallbacks=draft.fallbacks,
        values=shared_values(draft, game, law),
        ruleset=name,
        set_up=tuple(each.command for each in wanted(draft, game, by) if each.command),
        by=by,
        game=draft.game,
    )


def _in_force(rule: ReadRule, offer: Offer | None, starting: dict[int, Rule], name: str) -> ImportedRule:
    if not offer or not offer.starting:
        mechanics = offer.mechanics if offer else ""
        began_as = _began_as(rule, starting)
        return ImportedRule(rule.number, rule.text, rule.mutable, True, mechanics, rule.in_doubt, began_as)
    # The engine finds these itself, and a card of release 0.1.0 confirms only a command that leaves them out.
    classic = name == CLASSIC and offer.starting.number == offer.number
    by_number = classic and offer.mechanics == offer.starting.mechanics
    mechanics, in_doubt = "" if by_number else offer.mechanics, offer.fit == "changed"
    return ImportedRule(
        rule.number, rule.text, rule.mutable, True, mechanics, in_doubt, offer.starting.number
    )


def _began_as(rule: ReadRule, starting: dict[int, Rule]) -> int | None:
    found = starting.get(number_of(rule.number))
    return found.number if found else None


def _player(draft: Draft, row: int, law: Law, game: Game) -> ImportedPlayer:
    player = draft.players[row]
    name, status, person = player.name, player.status, draft.people.get(row)
    seated = game.players.get(person.id) if person else None
    for seat, (_, holder) in law.seats.items():
        # A sheet may call the seat of rule 214 "Dendy" or "Bank of Dendy", and not say that it is inactive.
        alike = [other for other in draft.players if bare_words(seat) in bare_words(other.name).split()]
        named = bare_words(holder) in map(bare_words, (name, person.name if person else name))
        if status in (None, "inactive") and (named or alike == [player] or (seated and seated.seat == seat)):
            name, status = holder, "inactive"
    values: dict[str, Value] = {**player.counters, **draft.resumes.labels.get(player.name, {})}
    return ImportedPlayer(name, person, player.points, status or "active", values)


def _clash(draft: Draft) -> str:
    first = {number_of(rule.number): rule for rule in reversed(draft.rules)}
    for rule in draft.rules:
        if (other := first[number_of(rule.number)]) is not rule:
            return (
                f"Line {rule.line}: here a letter marks an amendment, so {rule.number} and {other.number} "
                f"(line {other.line}) are the same rule. Keep one, or join them."
            )
    return ""
