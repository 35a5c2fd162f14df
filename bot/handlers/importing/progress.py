"""How far a game has come, for a starting rule that changes by itself, as Suber's 203 does."""

from bot.handlers.importing.draft import Draft, number_of
from bot.handlers.importing.offers import began_from
from engine.nomic.mechanics.values import Name, Value
from engine.nomic.model.numbering import Numbers
from engine.nomic.model.precedence import Law
from engine.nomic.model.state import Game
from engine.nomic.model.wordings import Lapse, known
from engine.nomic.play.takeover import ORIGINAL

# Such a rule counts rounds from the start. In this shared counter, it is told of the turn at which to change.
_LAPSE_TURN = "imported_lapse_turn"


def lapse_in(draft: Draft, law: Law) -> Lapse | None:
    lapse = known(began_from(draft).name).lapse
    if not lapse or any(Name(word, "game") not in law.values for word in lapse.values):
        return None
    unamended = (rule for rule in law.mechanics if rule.number not in draft.amended)
    return lapse if any(ORIGINAL.search(rule.mechanics) for rule in unamended) else None


def shared_values(draft: Draft, game: Game, law: Law) -> dict[str, Value]:
    """An export knows its values, but counts no turn for a lapse unless it was itself imported."""
    exported = {word: held for word, held in draft.resumes.shared.items() if (word, held) != (_LAPSE_TURN, 0)}
    return _lapsed_values(draft, game, law) | exported


def _lapsed_values(draft: Draft, game: Game, law: Law) -> dict[str, Value]:
    lapse = lapse_in(draft, law)
    if not lapse:
        return {}
    players = sum(player.status in (None, "active") for player in draft.players) or len(game.active)
    played = _turns_played(draft)
    left = lapse.rounds * max(players, 2) - played
    if left <= 0:
        return {**lapse.values}
    # A turn's number that is put right undoes what an earlier import took from the proposals' numbers.
    values = {word: law.values[Name(word, "game")].start for word in lapse.values if draft.first_turn > 1}
    if played > 0 and Name(_LAPSE_TURN, "game") in law.values:
        values[_LAPSE_TURN] = draft.first_turn + left
    return values


def _turns_played(draft: Draft) -> int:
    """Unless the Scribe gives the turn's number, each proposal's number stands for a turn."""
    if draft.first_turn > 1:
        return draft.first_turn - 1
    rules = (*draft.rules, *(draft.ruleset.retired if draft.ruleset else ()))
    highest = max((*draft.burnt, *(number_of(rule.number) for rule in rules)), default=0)
    return highest + 1 - Numbers().next_proposal
