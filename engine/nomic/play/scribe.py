"""The Scribe's corrections to the record (107, 113). All are public, and none changes a rule's recency."""

from msgspec.structs import replace

from engine.basics import Refused, checked_text
from engine.nomic.interpreter.move import Move
from engine.nomic.interpreter.roster import provide, seating
from engine.nomic.mechanics.tidying import placed_as_typed
from engine.nomic.model import commands as c
from engine.nomic.model import events as e
from engine.nomic.model.drift import drift_of, is_vouched_for
from engine.nomic.model.rulebook import IMPORTED_RULE_LENGTH, RULE_LENGTH, Rule
from engine.nomic.play import permissions
from engine.nomic.play.amending import as_proposed, check_mechanics, reworded
from engine.nomic.play.membership import REASON_LENGTH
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
    with placed_as_typed(command.mechanics):
        source, language = as_proposed(command.mechanics, rule)
    new = replace(rule, mechanics=source, language=language, attached=bool(command.mechanics.strip()))
    if source != rule.mechanics:
        new = replace(new, written_for="")
        with placed_as_typed(command.mechanics):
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
