"""What to tell people, and what to offer them, where a rule's wording and its mechanics may have parted."""

from msgspec import Struct
from msgspec.structs import replace

from engine.basics import Refused
from engine.nomic.interpreter.language import reading
from engine.nomic.mechanics.figures import Mend
from engine.nomic.model.drift import drift_of, is_vouched_for
from engine.nomic.model.rulebook import Rule
from engine.nomic.model.state import Game, fingerprint
from engine.nomic.play.amending import as_proposed, check_mechanics
from engine.words import listed

_VOUCHED = "The Scribe found that the wording and the mechanics agree, though their figures differ."


class DriftView(Struct, frozen=True):
    warning: str
    figures_clash: bool
    reading: list[str]
    mends: dict[str, str]  # what each would have the bot use, by its mark
    mark: str  # of the rule as it stands, so that a button can tell if it has changed


def drift_view(game: Game, rule: Rule) -> DriftView | None:
    if not rule.in_force or not (drift := drift_of(rule)):
        return None
    mends = {mark: mend.what for mark, mend in _mends(game, rule).items()}
    return DriftView(caveat(rule), bool(drift.clash), reading(game, rule), mends, mark_of(rule))


def caveat(rule: Rule) -> str:
    if not (drift := drift_of(rule)):
        return _VOUCHED if is_vouched_for(rule) else ""
    if not drift.clash:
        return "The wording has changed since the mechanics were written, and the bot goes by the mechanics."
    said, held = listed(drift.clash.said[:5]), listed(drift.clash.held[:5])
    return f"The wording says {said} where the mechanics say {held}, and the bot goes by the mechanics."


def mark_of(rule: Rule) -> str:
    return str(fingerprint(f"{rule.text}\n{rule.mechanics}"))


def mended(game: Game, rule: Rule, mark: str) -> str:
    """The mechanics that a button offered. The rule's own mark stands for leaving them as they are."""
    offered = {mark: mend.mechanics for mark, mend in _mends(game, rule).items()}
    if not (mechanics := (offered | {mark_of(rule): rule.mechanics}).get(mark)):
        raise Refused("The wording or the mechanics have changed since that card. Read them again first.")
    return mechanics


def _mends(game: Game, rule: Rule) -> dict[str, Mend]:
    """Only those that the rules would allow."""
    drift, allowed = drift_of(rule), {}
    for mend in drift.clash.mends if drift and drift.clash else ():
        new = replace(rule, mechanics=mend.mechanics)
        try:
            as_proposed(mend.mechanics)
            check_mechanics(game, game.rulebook.get(rule.number), new)
        except Refused:
            continue
        allowed[f"to {mark_of(new)}"] = mend
    return allowed
