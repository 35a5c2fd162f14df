"""What voters should know that a change would do to the other rules (112)."""

from engine.nomic.mechanics.reader import read
from engine.nomic.mechanics.settings import ESSENTIAL, setting_in_words
from engine.nomic.model.precedence import Law, law_of
from engine.nomic.model.rulebook import Change, Rule
from engine.nomic.model.state import Game
from engine.nomic.play.amending import changed_rule, law_after
from engine.words import listed


def consequences(game: Game, change: Change, number: int | None = None) -> list[str]:
    old, new = changed_rule(game, change, number)
    before, after = law_of(game), law_after(game, old, new)
    notes = [
        note for name in before.claims | after.claims for note in _conflict(name, before, after, old, new)
    ]
    if old and change.kind == "amend":
        if old.mechanics and new.mechanics == old.mechanics and new.text != old.text:
            notes.insert(
                0, "The wording changes but the mechanics do not: the bot would go on enforcing the old ones."
            )
        notes += [
            f"Rule {rule.label} claims precedence over this rule, and would keep it over the newer wording."
            for rule, mechanics in after.mechanics.items()
            if old.number in mechanics.overrides and rule != new
        ]
        if read(new.mechanics).appoints:
            who = (
                f"{change.names.name} would be the Scribe"
                if change.names
                else "The Admin would name the Scribe"
            )
            notes.append(
                f"{who}." if change.names else f"{who}, since this does not mention just one person."
            )
    if asleep := [name for name in before.values if name not in after.values]:
        notes.append(
            f"These would lie dormant, and any other rule that uses them would fail: {listed(asleep)}."
        )
    return notes


def _conflict(name: str, before: Law, after: Law, old: Rule | None, new: Rule) -> list[str]:
    was = next(iter(before.claims.get(name, ())), None)
    ranked = after.claims.get(name, [])
    winner, losers = next(iter(ranked), None), ranked[1:]
    what = f"the {name}" if " " in name else name.replace("_", " ")
    outcome = "" if " " in name else " " + setting_in_words(name, getattr(after.settings, name))
    if winner == new and losers:
        rivals = listed(f"rule {rule.label}" for rule in losers)
        return [f"On {what}, this would override {rivals}.{outcome if was != old else ''}"]
    if winner and new in losers:
        return [f"On {what}, rule {winner.label} would prevail, so that part of this would have no effect."]
    if winner and was and was == old and winner != new:
        return [f"On {what}, rule {winner.label} would govern again.{outcome}"]
    if was and not winner and name in ESSENTIAL:
        return [f"No rule would set {ESSENTIAL[name]}, so a fallback would.{outcome}"]
    return []
