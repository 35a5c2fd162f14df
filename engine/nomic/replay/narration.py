"""The sentences that the change log (107) and the cards share."""

from collections import Counter
from datetime import datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from engine.nomic.mechanics.english.nouns import amount_of, is_state, noun, possession
from engine.nomic.mechanics.values import Value
from engine.nomic.model import events as e
from engine.nomic.model.reasons import Reason
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Counted, Motion, Part, Proposal, Tally, Vote
from engine.words import count, listed


class Line(NamedTuple):
    kind: str  # game, player, turn, proposal, vote, rule, value, roll or ruling
    text: str
    rule: str = ""


def moment(at: datetime, game: Game) -> str:
    local = at.astimezone(ZoneInfo(game.zone))
    return f"{local:%a} {local.day} {local:%b %H:%M %Z}"


def title_of(proposal: Proposal) -> str:
    if motion := proposal.motion:
        return _title_of_motion(motion, proposal.change.text)
    first, *others = map(title_of_part, proposal.parts)
    return f"{first}, and {count(len(others), 'more change')}" if others else first


def title_of_part(part: Part) -> str:
    change, rule, number = part.change, part.before, part.number
    if not rule:
        return (
            f"New {'mutable' if change.mutable else 'immutable'} rule{'' if number is None else f' {number}'}"
        )
    taken = "" if number is None else f", as {'proposal ' * (change.kind == 'repeal')}{number}"
    if change.kind == "transmute":
        return f"Make rule {rule.label} {'immutable' if rule.mutable else 'mutable'}{taken}"
    return f"{change.kind.capitalize()} rule {rule.label}{taken}"


def _title_of_motion(motion: Motion, text: str) -> str:
    if motion.person:
        return f"Invite {motion.person.name}"
    if motion.dispute:
        return f"Overrule {motion.dispute.judge.name}, the Judge"
    if motion.offer:
        return f"Allow “{motion.offer.label}”"
    return f"Election of the {text}" if motion.kind == "election" else "A question"


def wording_of(proposal: Proposal) -> str:
    """All that a proposal says beyond its title."""
    if not proposal.further:
        return "" if proposal.is_election else proposal.change.text
    parts = enumerate(proposal.parts, 1)
    return "\n".join(f"{n}. {title_of_part(part)}. {part.change.text}".strip() for n, part in parts)


def verdict(game: Game, proposal: Proposal) -> str:
    """Follows a proposal's id, once its vote has closed."""
    result = proposal.vote and proposal.vote.result
    assert result
    if proposal.is_election:
        winner = game.name(result.elected) if result.adopted else "nobody"
        return f"elects {winner}{aside(explain_election(game, result))}"
    if proposal.motion:
        return "carried" if result.adopted else "failed"
    return "was adopted" if result.adopted else "was rejected"


def explain_election(game: Game, tally: Tally) -> str:
    ranked = Counter(ballot.choice for ballot in tally.ballots if ballot.choice).most_common()
    return ", ".join(f"{game.name(player)} {ballots}" for player, ballots in ranked)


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


def change_in_words(
    who: str, word: str, before: Value | None, after: Value, *, is_the_game: bool = False
) -> str:
    if not isinstance(before, int) or not isinstance(after, int):
        return f"{who}'s {noun(word)}: {after}"
    if not is_the_game and is_state(word) and {before, after} == {0, 1}:
        return f"{who} is {'now' if after else 'no longer'} {noun(word)}"
    if not is_the_game and not is_state(word):
        verb = "gains" if after > before else "loses"
        return f"{who} {verb} {amount_of(abs(after - before), word)}, and has {after:,}"
    what = noun(word) if is_the_game else possession(word)
    return (
        f"{who}'s {what} goes {'up' if after > before else 'down'} by {abs(after - before):,}, to {after:,}"
    )


def with_cause(text: str, why: Reason, scribe: str) -> str:
    return f"{text}. Adjusted by {scribe}, as Scribe: {why}" if scribe else f"{text}{aside(why)}."


def winners_line(game: Game, winners: tuple[str, ...]) -> str:
    if not winners:
        return "The game is over, with no winner."
    return f"{listed(map(game.name, winners))} {'wins' if len(winners) == 1 else 'share the win'}!"


def aside(words: Reason) -> str:
    return f" ({words})" if words else ""


def cited(vote: Vote, setting: str) -> str:
    return aside(vote.terms.sources.get(setting) or "fallback" * (not vote.terms.of_a_motion))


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
