"""The Scribe's corrections to the record (107, 113). All are public, and none changes a rule's recency."""

import re

from msgspec.structs import replace

from engine.basics import Refused, checked_text
from engine.nomic.interpreter.move import Move
from engine.nomic.interpreter.roster import provide, seating
from engine.nomic.interpreter.values import put
from engine.nomic.mechanics.document import unknown
from engine.nomic.mechanics.evaluation import Fault
from engine.nomic.mechanics.values import Label, Name, Value
from engine.nomic.model import commands as c
from engine.nomic.model import events as e
from engine.nomic.model.drift import drift_of, is_vouched_for
from engine.nomic.model.rulebook import IMPORTED_RULE_LENGTH, RULE_LENGTH, Rule
from engine.nomic.model.state import Game
from engine.nomic.play import permissions
from engine.nomic.play.amending import as_proposed, check_mechanics, reworded
from engine.nomic.play.membership import REASON_LENGTH, on_roster
from engine.nomic.play.permissions import handles
from engine.nomic.play.proposals import put_in_effect


@handles(c.Correct, permissions.unfinished, permissions.scribe)
def correct(move: Move, command: c.Correct) -> None:
    rule = move.game.rulebook.find(command.rule)
    if rule.moved_to is not None:
        raise Refused(move.game.rulebook.whereabouts(rule), move.game.cite(106))
    text = checked_text(command.text, "the corrected wording", longest_correction(rule))
    if text == rule.text:
        raise Refused(f"That is already the wording of rule {rule.label}.")
    reason = checked_text(command.reason or "to match what was voted on", "the reason", REASON_LENGTH)
    why = f"Corrected by {command.by.name}, as Scribe: {reason}"
    move.emit(e.RuleChanged("correct", reworded(rule, text), rule, move.now, why=why))


def longest_correction(rule: Rule) -> int:
    return IMPORTED_RULE_LENGTH if len(rule.text) > RULE_LENGTH else RULE_LENGTH


@handles(c.Attach, permissions.unfinished, permissions.scribe, permissions.no_roll_awaited)
def attach(move: Move, command: c.Attach) -> None:
    game = move.game
    rule = game.rulebook.find(command.rule)
    if not rule.in_force:
        raise Refused(f"Rule {rule.label} is not in force.")
    if not may_attach(rule):
        why = f"the mechanics of rule {rule.label} can be changed only by amending it."
        raise Refused(why, game.cite(113))
    source, language = as_proposed(command.mechanics, rule)
    new = replace(rule, mechanics=source, language=language, attached=bool(command.mechanics.strip()))
    if source != rule.mechanics:
        new = replace(new, written_for="")
        check_mechanics(game, rule, new)
        did = f"{'took away' if not source else 'mended' if drift_of(rule) else 'attached'} its mechanics"
    elif drift_of(rule):
        new, did = replace(rule, written_for=rule.text), "found that its mechanics match its wording"
    else:
        raise Refused(f"That would leave rule {rule.label} as it is.")
    changed = e.RuleChanged("attach", new, rule, move.now, why=f"{command.by.name}, as Scribe, {did}.")
    if game.started:
        put_in_effect(move, game.roller, changed)
    else:
        move.emit(changed)
        provide(move)
        if not game.imported and (queue := tuple(seating(move.game, move.law))) != move.game.queue:
            move.emit(e.Reordered(queue))


def may_attach(rule: Rule) -> bool:
    """Mechanics that were voted on are beyond the Scribe, unless the wording has left them behind."""
    return rule.in_force and (
        rule.attached or not rule.mechanics or bool(drift_of(rule) or is_vouched_for(rule))
    )


@handles(c.Adjust, permissions.playing, permissions.scribe, permissions.no_roll_awaited)
def adjust(move: Move, command: c.Adjust) -> None:
    game, player = move.game, command.player
    name = Name(command.name) if player else Name(Name.spelt(command.name).word, "game")
    if player:
        on_roster(game, player)
    if str(name) not in (known := adjustable(game, player)):
        unknown("", "value called", command.name, known)
    reason = checked_text(command.reason, "the reason for an adjustment", REASON_LENGTH)
    before = len(move.events)
    try:
        value = _adjusted(move, name, game.held(player, name), command.amount.strip())
        put(move, player, name, value, game.cite(107), reason, by=command.by.name)
    except Fault as fault:
        raise Refused(f"{fault}.") from fault
    if len(move.events) == before:
        raise Refused("That would change nothing.")


def adjustable(game: Game, player: str) -> list[str]:
    shared = [str(Name(word, "game")) for word in game.values]
    return ["points", "votes", *game.players[player].values] if player else shared


def _adjusted(move: Move, name: Name, before: Value | None, amount: str) -> Value:
    if isinstance(before, int):
        if not (found := re.fullmatch(r"(= ?[-−]?|[-+−])([0-9]{1,18})", amount)):
            raise Refused("Give the change as +5, -5 or =5.")
        number = int(found[2]) * (-1 if found[1][-1] in "-−" else 1)
        return number if found[1][0] == "=" else before + number
    wanted = checked_text(amount.removeprefix("="), "the new value", 40)
    choices = label.choices if isinstance(label := move.law.values.get(name), Label) else (wanted,)
    for choice in choices:
        if choice.casefold() == wanted.casefold():
            return choice
    return unknown("", f"{name} called", wanted, choices)
