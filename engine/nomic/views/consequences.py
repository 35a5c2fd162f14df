"""What voters should know that a change would do to the other rules (112)."""

from collections.abc import Iterator

from engine.nomic.authoring.blanks import as_name
from engine.nomic.interpreter.effects.values import Reset, Set
from engine.nomic.interpreter.effects.votes import Election
from engine.nomic.interpreter.language import law_of, mechanics_of, reading
from engine.nomic.mechanics.english.nouns import noun
from engine.nomic.mechanics.settings import ESSENTIAL, setting_in_words
from engine.nomic.mechanics.structure import Mechanics
from engine.nomic.mechanics.trigger_events import OF_A_TURN, When
from engine.nomic.mechanics.values import VOTES, Link, Name
from engine.nomic.mechanics.vocabulary import Effect
from engine.nomic.model.drift import drift_of
from engine.nomic.model.precedence import Law, Matter
from engine.nomic.model.rulebook import Change, Rule
from engine.nomic.model.state import Game
from engine.nomic.play.amending import changed_rule, law_after
from engine.nomic.views.load import load_warnings
from engine.words import clipped, listed

_SETTINGS_OF_A_TURN = ("turn_order", "turn_deadline", "points_dice", "invitations")
_NAMES_OF_A_TURN = {"current", "next_player", "previous_player"}


def consequences(game: Game, change: Change, number: int | None = None) -> list[str]:
    old, new = changed_rule(game, change, number)
    before, after = law_of(game), law_after(game, old, new)
    matters = before.claims | after.claims
    notes = [note for matter in matters for note in _conflict(matter, before, after, old, new)]
    if old and change.kind == "amend":
        drift = drift_of(new)  # figures that clash get a warning of their own
        if drift and not drift.clash and new.mechanics == old.mechanics and new.text != old.text:
            note = "The wording changes but the mechanics do not: the bot would go on enforcing the old ones."
            notes.insert(0, note)
        notes += [
            f"Rule {rule.label} claims precedence over this rule, and would keep it over the newer wording."
            for rule, mechanics in after.mechanics.items()
            if old.is_among(mechanics.overrides) and rule != new
        ]
        if mechanics_of(new).appoints:
            unnamed = "The Admin would name the Scribe, since this does not mention just one person."
            notes.append(f"{change.names.name} would be the Scribe." if change.names else unnamed)
    notes += _of_the_procedure(before, after)
    notes += load_warnings(game, after, new)
    notes += _of_secrets(before, after, new)
    notes += _of_elections(after, new)
    if asleep := [str(name) for name in before.values if name not in after.values]:
        note = f"These would lie dormant, and any other rule that uses them would fail: {listed(asleep)}."
        notes.append(note)
    return notes


def _of_elections(after: Law, new: Rule) -> Iterator[str]:
    offices = {as_name(each.office) for each in after.mechanics.get(new, Mechanics()).effects(Election)}
    for office in () if after.triggers.get(When.PLAYER_ELECTED) else sorted(offices):
        if isinstance(after.values.get(Name(office, "game")), Link):
            how = "That takes one more sentence: when a player wins an election, the winner takes office."
            yield f"Winning the election would not make anyone the {noun(office)}. {how}"


def _of_secrets(before: Law, after: Law, new: Rule) -> Iterator[str]:
    if bared := [
        noun(str(name)) for name in before.secrets if name not in after.secrets and after.declared(name)
    ]:
        yield f"Everyone would see what is now secret: {listed(bared)}."
    own = after.mechanics.get(new, Mechanics())
    if before.secrets and any(map(before.secrecy.is_read_by, own.expressions())):
        yield "This reads what is now secret, so what it does could give a secret away."


def _of_the_procedure(before: Law, after: Law) -> Iterator[str]:
    if before.settings.turns and not after.settings.turns:
        yield "Turns would stop once the present one ends. “Per turn” would then mean per round."
        if silenced := [rule.label for rule, own in after.mechanics.items() if _needs_turns(own)]:
            rules = f"rule{'s' * (len(silenced) > 1)} {listed(silenced)}"
            yield f"With no turns, all or part of {rules} would do nothing."
    if after.settings.concurrent and not before.settings.concurrent:
        yield "Each proposal would have its own thread, and each vote its own pools."
        if any(VOTES in action.cost for _, action in after.actions.values()):
            yield "Votes that are spent on actions would no longer come out of any ballot."
    if before.settings.concurrent and not after.settings.concurrent:
        yield "Votes that are open would run to their end. Drafts, other than the turn's, would be withdrawn."


def _needs_turns(own: Mechanics) -> bool:
    return bool(
        any(own.settings.get(name) for name in _SETTINGS_OF_A_TURN)
        or any(trigger.when in OF_A_TURN for trigger in own.triggers)
        or any(action.who == "current" or action.instead_of for action in own.actions.values())
        or any(effect.needs_turns for effect in own.effects(Effect))
        or any(each.roots & _NAMES_OF_A_TURN for each in own.expressions())
    )


def reading_on_arrival(game: Game, old: Rule | None, new: Rule) -> list[str]:
    """A rule's reading, and where a starting value in it does not apply because the value is already held."""
    mechanics, lines = mechanics_of(new), reading(game, new)
    at_once = (t.body for t in mechanics.triggers if t.when == When.TOOK_EFFECT)
    effects = (effect for body in at_once for step in body.walk() for effect in step.effects)
    afresh = {name for effect in effects if isinstance(effect, Reset | Set) for name in effect.changes()}
    unchanged = mechanics_of(old).values if old and old.in_force else {}
    for name, declared in mechanics.values.items():
        held = {key: game.shown(key, name) for key in name.holders([*game.players])}
        kept = {key: value for key, value in held.items() if value not in (None, declared.start)}
        kept = (
            {key: game.pointed_at(link) for key, link in kept.items()} if isinstance(declared, Link) else kept
        )
        if kept and name not in afresh and unchanged.get(name) != declared:
            who = listed(f"{game.name(key) if key else 'the game'} {value}" for key, value in kept.items())
            what = f"what was held before is kept ({clipped(who, 200)})"
            lines.append(f"“{noun(name.word)}” does not start afresh: {what}.")
    return lines


def _conflict(matter: Matter, before: Law, after: Law, old: Rule | None, new: Rule) -> list[str]:
    was = next(iter(before.claims.get(matter, ())), None)
    ranked = after.claims.get(matter, [])
    winner, losers = next(iter(ranked), None), ranked[1:]
    name, is_action = matter.name, matter.kind == "action"
    what = f"the {matter}" if is_action else noun(name)
    outcome = "" if is_action else " " + setting_in_words(name, getattr(after.settings, name))
    if winner == new and losers:
        rivals = listed(f"rule {rule.label}" for rule in losers)
        return [f"On {what}, this would override {rivals}.{outcome if was != old else ''}"]
    if winner and new in losers:
        return [f"On {what}, rule {winner.label} would prevail, so that part of this would have no effect."]
    if winner and was and was == old and winner != new:
        return [f"On {what}, rule {winner.label} would govern again.{outcome}"]
    if was and not winner and not is_action and name in ESSENTIAL:
        return [f"No rule would set {ESSENTIAL[name]}, so a fallback would.{outcome}"]
    return []
