"""The sentences that the change log (107) and the cards share."""

from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from engine.nomic.model import events as e
from engine.nomic.model.reasons import Reason
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Counted, Proposal, Tally, Vote
from engine.words import count, listed


class Line(NamedTuple):
    kind: str  # game, player, turn, proposal, vote, rule, value, roll or ruling
    text: str
    rule: str = ""


def moment(at: datetime, game: Game) -> str:
    local = at.astimezone(ZoneInfo(game.zone))
    return f"{local:%a} {local.day} {local:%b %H:%M %Z}"


def title_of(proposal: Proposal) -> str:
    change, rule = proposal.change, proposal.before
    if not rule:
        number = f" {proposal.number}" if proposal.number is not None else ""
        return f"New {'mutable' if change.mutable else 'immutable'} rule{number}"
    if change.kind == "transmute":
        number = f", as {proposal.number}" if proposal.number is not None else ""
        return f"Make rule {rule.label} {'immutable' if rule.mutable else 'mutable'}{number}"
    return f"{change.kind.capitalize()} rule {rule.label}"


def rule_update(event: e.RuleChanged) -> str:
    rule, before = event.rule, event.before or event.rule
    mutability = "mutable" if rule.mutable else "immutable"
    if event.how == "attach" and rule.mechanics == before.mechanics:
        return f"The mechanics of rule {rule.label} are confirmed"
    if event.how == "attach" and rule.mechanics and before.mechanics and not before.attached:
        return f"The mechanics of rule {rule.label} are mended"
    return {
        "enact": f"Rule {rule.label} is enacted",
        "amend": f"Rule {before.label} is amended, and is now {rule.label}",
        "repeal": f"Rule {rule.label} is repealed",
        "reinstate": f"Rule {before.label} is reinstated, as {rule.label}",
        "transmute": f"Rule {before.label} is now {mutability}, as {rule.label}",
        "correct": f"The wording of rule {rule.label} is corrected",
        "attach": f"Rule {rule.label} is now enforced by the {'bot' if rule.mechanics else 'players'}",
    }[event.how]


def winners_line(game: Game, winners: tuple[str, ...]) -> str:
    if not winners:
        return "The game is over, with no winner."
    return f"{listed(map(game.name, winners))} {'wins' if len(winners) == 1 else 'share the win'}!"


def aside(words: Reason) -> str:
    return f" ({words})" if words else ""


def cited(vote: Vote, setting: str) -> str:
    return f" ({vote.terms.sources.get(setting) or 'fallback'})"


def explain_count(tally: Tally, vote: Vote) -> str:
    if tally.why:
        return tally.why
    settings, cast = vote.terms.settings, len(tally.ballots)
    if tally.expired:
        why = f"Time ran out before everyone had voted{cited(vote, 'vote_expiry')}."
    elif settings.quorum and not settings.quorum.met(cast, tally.entitled):
        why = f"{cast} of {tally.entitled} took part; {settings.quorum} must{cited(vote, 'quorum')}."
    else:
        total = count(tally.total, "head" if settings.count_by == "heads" or tally.silenced else "vote")
        why = f"{tally.yes:,} of {total} in favour; it takes {settings.threshold}{cited(vote, 'threshold')}."
        why += " The rules left nobody a vote, so heads are counted." * tally.silenced
    if tally.overturned_by:
        why += f" Rule {tally.overturned_by} {'adopts' if tally.adopted else 'rejects'} it all the same."
    return why


def explain_weight(counted: Counted, tally: Tally, vote: Vote) -> str:
    if counted.why or counted.side == "abstain":
        return counted.why or "abstained"
    ballot, pool, boosts = vote.ballots[counted.player], counted.pool, counted.boosts
    default = f", the author's yes by default{cited(vote, 'author_vote')}" if ballot.by_default else ""
    if vote.terms.settings.count_by == "heads" or tally.silenced:
        return f"1 head{cited(vote, 'count_by')}{default}"
    used = min(ballot.votes, pool.size)
    parts = [f"{used:,} of {pool.size:,}" if used < pool.size else f"{used:,}"]
    parts.append(f"{'rolled' if pool.rolled else 'given'} ({pool.rule or 'fallback'})")
    if pool.kept_under is not None:
        parts.append(f"and kept ({pool.kept_under or 'fallback'})")
    if ballot.votes > used:
        parts.append(f"+ {ballot.votes - used:,} gained")
    if ballot.bought:
        parts.append(f"+ {ballot.bought:,} bought{cited(vote, 'buy_votes')}")
    parts += [f"{'+' if b.plus > 0 else '−'} {abs(b.plus):,} ({b.rule})" for b in boosts if b.plus]
    parts += [f"then × {boost.times:,} ({boost.rule})" for boost in boosts if boost.times != 1]
    return f"{count(counted.weight, 'vote')} = {' '.join(parts)}{default}"
