"""The rulebook, and the state that rules' mechanics keep."""

from typing import Any

from msgspec.structs import replace

from engine.nomic.model import events as e
from engine.nomic.model.rulebook import Rulebook
from engine.nomic.model.state import Game


def set_up(game: Game, event: e.GameCreated | e.RulesLoaded | e.ReadingChosen | e.GameStarted) -> Game:
    match event:
        case e.GameCreated():
            officers: Any = {"admin": event.admin}
            return Game(event.id, event.number, officers=officers, zone=game.zone, reminders=game.reminders)
        case e.RulesLoaded():
            rules = sorted(event.rules, key=lambda rule: rule.number)
            book = Rulebook(
                tuple(rule for rule in rules if rule.in_force),
                {rule.number: rule for rule in rules if not rule.in_force},
                event.numbers,
                edition=max((rule.modified for rule in rules), default=0),
            )
            imported = bool(event.imported_by)
            return replace(game, rulebook=book, imported=imported, first_turn=event.first_turn, values={})
        case e.ReadingChosen():
            return replace(game, rulebook=game.rulebook.with_rule(event.rule))
        case e.GameStarted():
            return replace(game, started=event.at, first_edition=game.rulebook.edition)


def rule_changed(game: Game, event: e.RuleChanged) -> Game:
    book, rule, before = game.rulebook, event.rule, event.before
    if before and before.number != rule.number:
        book = book.with_rule(replace(before, in_force=False, moved_to=rule.number))
    book = replace(book.with_rule(rule), enacted=book.enacted + (event.how == "enact"))
    if before and before.in_force == rule.in_force and before.mechanics == rule.mechanics:
        # The same mechanics run on, perhaps under a new number.
        old, new = f"{before.number}/", f"{rule.number}/"
        clocks = {
            new + key.removeprefix(old) if key.startswith(old) else key: at for key, at in game.clocks.items()
        }
        pending = tuple(replace(p, rule=rule.number) if p.rule == before.number else p for p in game.delayed)
        return replace(game, rulebook=book, clocks=clocks, delayed=pending)
    clocks = {key: at for key, at in game.clocks.items() if not key.startswith(f"{rule.number}/")}
    if rule.in_force and rule.mechanics:
        clocks[f"{rule.number}/"] = event.at
    faults = {label: why for label, why in game.faults.items() if not before or label != before.label}
    pending = tuple(p for p in game.delayed if p.rule != rule.number)
    return replace(game, rulebook=book, clocks=clocks, delayed=pending, faults=faults)


def mechanics(game: Game, event: e.PutOff | e.CameDue | e.ClockStruck | e.RuleFailed | e.WinClaimed) -> Game:
    match event:
        case e.PutOff():
            return replace(game, delayed=(*game.delayed, event.pending))
        case e.CameDue():
            return replace(game, delayed=tuple(p for p in game.delayed if p.id != event.id))
        case e.ClockStruck():
            return replace(game, clocks=game.clocks | {event.key: event.at})
        case e.RuleFailed():
            return replace(game, faults=game.faults | {event.rule: event.why})
        case e.WinClaimed():
            return replace(game, claim=event.ending)


def actions(game: Game, event: e.ActionTaken | e.Offered | e.OfferClosed) -> Game:
    match event:
        case e.ActionTaken():
            return replace(game, uses=game.uses | {f"{event.action}/{event.player}": event.use})
        case e.Offered():
            return replace(game, offers=(*game.offers, event.offer))
        case e.OfferClosed():
            return replace(game, offers=tuple(offer for offer in game.offers if offer.id != event.offer.id))


def only_told(game: Game, event: e.Announced | e.FellBack) -> Game:
    return game


FOLDS = (set_up, rule_changed, mechanics, actions, only_told)
