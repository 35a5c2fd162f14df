"""Counts a vote (204), and explains every weight in it."""

from datetime import datetime

from engine.nomic.mechanics.limits import LARGEST_NUMBER
from engine.nomic.model.state import Ballot, Counted, Game, Player, Proposal, Tally, Vote
from engine.words import count


def awaited(game: Game, proposal: Proposal) -> list[str]:
    vote = proposal.vote
    if not vote or proposal.stage != "open":
        return []
    excused = proposal.author if vote.terms.settings.author_vote == "yes" else ""
    return [key for key in vote.voters if key not in vote.ballots and key != excused and game.is_active(key)]


def closes(vote: Vote) -> datetime | None:
    longest = vote.terms.settings.max_vote_time
    return vote.opened + longest if longest else None


def earliest_close(vote: Vote) -> datetime:
    settings = vote.terms.settings
    agreed = settings.close_when_agreed and len({ballot.side for ballot in vote.ballots.values()}) <= 1
    return vote.opened + settings.min_vote_time if settings.min_vote_time and not agreed else vote.opened


def tally(game: Game, vote: Vote) -> Tally:
    """The count as it stands."""
    if vote.result:
        return vote.result
    settings = vote.terms.settings
    entitled = [game.players[key] for key in vote.voters if key in vote.ballots or game.is_active(key)]
    silenced = _silenced(game, vote, entitled)
    by_heads = settings.count_by == "heads" or silenced
    counted = tuple(
        _counted(game.players[key], ballot, vote, by_heads) for key, ballot in vote.ballots.items()
    )
    yes, no = (sum(each.weight for each in counted if each.side == side) for side in ("yes", "no"))
    total = yes + no
    for player in entitled:
        ballot = vote.ballots.get(player.id)
        abstained = ballot is not None and ballot.side == "abstain"
        if (abstained and settings.abstentions == "against") or (
            settings.majority_of == "entitled" and (abstained or not ballot)
        ):
            total += 1 if by_heads else _boosted(player, player.votes)
    adopted = settings.threshold.met(yes, total)
    why = (
        f"{yes:,} of {count(total, 'head' if by_heads else 'vote')} in favour; it takes {settings.threshold}"
    )
    why += cited(vote, "threshold")
    if silenced:
        why += ". The rules left nobody a vote, so heads are counted"
    if settings.quorum and not settings.quorum.met(len(vote.ballots), len(entitled)):
        adopted = False
        why = (
            f"{len(vote.ballots)} of {len(entitled)} took part; {settings.quorum} must{cited(vote, 'quorum')}"
        )
    return Tally(counted, yes, no, adopted, why + ".")


def cited(vote: Vote, setting: str) -> str:
    return f" ({vote.terms.sources.get(setting) or 'fallback'})"


def _boosted(player: Player, votes: int) -> int:
    weight = votes + sum(boost.plus for boost in player.boosts)
    for boost in player.boosts:
        weight *= boost.times
    return max(0, min(weight, LARGEST_NUMBER))


def _silenced(game: Game, vote: Vote, entitled: list[Player]) -> bool:
    """Whether the rules left nobody any weight, so that none of them could be repealed (111).

    Players who spent their votes on an invitation or an action had their chance.
    """

    def could_weigh(player: Player) -> int:
        ballot = vote.ballots.get(player.id)
        return _boosted(player, ballot.votes + ballot.bought + ballot.kept if ballot else player.votes)

    if any(map(could_weigh, entitled)):
        return False
    return not game.turn.invitation and all(use.turn != game.turn.number for use in game.uses.values())


def _counted(player: Player, ballot: Ballot, vote: Vote, by_heads: bool) -> Counted:
    if ballot.side == "abstain":
        return Counted(player.id, ballot.side, 0, "abstained")
    default = f", the author's yes by default{cited(vote, 'author_vote')}" if ballot.by_default else ""
    if by_heads:
        return Counted(player.id, ballot.side, 1, f"1 head{cited(vote, 'count_by')}{default}")
    rolled = min(ballot.votes, player.pool)
    parts = [
        f"{rolled:,}{f' of {player.pool:,}' if rolled < player.pool else ''} {player.pool_source}".strip()
    ]
    if ballot.votes > rolled:
        parts.append(f"+ {ballot.votes - rolled:,} gained")
    if ballot.bought:
        parts.append(f"+ {ballot.bought:,} bought{cited(vote, 'buy_votes')}")
    parts += [f"{'+' if b.plus > 0 else '−'} {abs(b.plus):,} ({b.rule})" for b in player.boosts if b.plus]
    parts += [f"then × {boost.times:,} ({boost.rule})" for boost in player.boosts if boost.times != 1]
    weight = _boosted(player, ballot.votes + ballot.bought)
    return Counted(player.id, ballot.side, weight, f"{count(weight, 'vote')} = {' '.join(parts)}{default}")
