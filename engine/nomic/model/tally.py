"""Counts a vote (204)."""

from collections import Counter
from collections.abc import Iterator
from datetime import datetime

from engine.nomic.mechanics.limits import LARGEST_NUMBER
from engine.nomic.model.state import Game, Player
from engine.nomic.model.stored import Boost, Counted, Pool, Proposal, Tally, Vote


def awaited(game: Game, proposal: Proposal) -> list[str]:
    return [*outstanding(game, proposal)]


def outstanding(game: Game, proposal: Proposal) -> Iterator[str]:
    if (vote := proposal.vote) and proposal.stage == "open":
        excused = proposal.author if vote.terms.settings.author_vote == "yes" else ""
        for key in vote.voters:
            if key not in vote.ballots and key != excused and game.is_active(key):
                yield key


def closes(vote: Vote) -> datetime | None:
    longest = vote.terms.settings.max_vote_time
    return vote.opened if vote.cut else vote.opened + longest if longest else None


def earliest_close(vote: Vote) -> datetime:
    settings = vote.terms.settings
    agreed = settings.close_when_agreed and len({ballot.side for ballot in vote.ballots.values()}) <= 1
    return vote.opened + settings.min_vote_time if settings.min_vote_time and not agreed else vote.opened


def pool_of(vote: Vote, player: Player) -> Pool:
    return player.pool if vote.pools is None else vote.pools.get(player.id, Pool())


def means(vote: Vote, player: Player) -> int:
    """The votes that a player can put on this ballot, with any that are on it already."""
    if vote.pools is not None:
        return pool_of(vote, player).size
    cast = vote.ballots.get(player.id)
    return player.votes + (cast.votes if cast else 0)


def boosts_of(vote: Vote, player: Player) -> tuple[Boost, ...]:
    return player.boosts if vote.pools is None else vote.boosts.get(player.id, ())


def tally(game: Game, vote: Vote) -> Tally:
    """The count as it stands."""
    if vote.result:
        return vote.result
    settings = vote.terms.settings
    entitled = [game.players[key] for key in vote.voters if key in vote.ballots or game.is_active(key)]
    silenced = _silenced(game, vote, entitled)
    by_heads = settings.count_by == "heads" or silenced
    counted = tuple(_counted(vote, game.players[ballot.player], by_heads) for ballot in vote.ballots.values())
    yes, no = (sum(each.weight for each in counted if each.side == side) for side in ("yes", "no"))
    total = yes + no
    for player in entitled:
        ballot = vote.ballots.get(player.id)
        abstained = ballot is not None and ballot.side == "abstain"
        against = abstained and settings.abstentions == "against"
        if against or (settings.majority_of == "entitled" and (abstained or not ballot)):
            total += 1 if by_heads else _boosted(vote, player, means(vote, player))
    quorate = not settings.quorum or settings.quorum.met(len(counted), len(entitled))
    adopted, winner = quorate and settings.threshold.met(yes, total), elected(counted)
    adopted = bool(winner) if any(each.choice for each in counted) else adopted
    return Tally(counted, yes, no, adopted, "", total, len(entitled), silenced, elected=winner)


def elected(ballots: tuple[Counted, ...]) -> str:
    """Whoever has more ballots than anyone else. A tie elects nobody."""
    leaders = Counter(ballot.choice for ballot in ballots if ballot.choice).most_common(2)
    return leaders[0][0] if leaders and (len(leaders) == 1 or leaders[0][1] > leaders[1][1]) else ""


def _boosted(vote: Vote, player: Player, votes: int) -> int:
    boosts = boosts_of(vote, player)
    weight = votes + sum(boost.plus for boost in boosts)
    for boost in boosts:
        weight *= boost.times
    return max(0, min(weight, LARGEST_NUMBER))


def _silenced(game: Game, vote: Vote, entitled: list[Player]) -> bool:
    """Whether the rules left nobody any weight, so that none of them could be repealed (111).

    Players who spent the turn's votes on an invitation or an action had their chance.
    """

    def could_weigh(player: Player) -> int:
        ballot = vote.ballots.get(player.id)
        votes = ballot.votes + ballot.bought + ballot.kept if ballot else means(vote, player)
        return _boosted(vote, player, votes)

    if any(map(could_weigh, entitled)):
        return False
    uses = (use for by_player in game.uses.values() for use in by_player.values())
    spent = game.turn.invitation or any(use.turn == game.turn.number for use in uses)
    return vote.pools is not None or not spent


def _counted(vote: Vote, player: Player, by_heads: bool) -> Counted:
    ballot = vote.ballots[player.id]
    weight = 1 if by_heads else _boosted(vote, player, ballot.votes + ballot.bought)
    weight = 0 if ballot.side == "abstain" else weight
    pool, boosts = pool_of(vote, player), boosts_of(vote, player)
    return Counted(player.id, ballot.side, weight, pool=pool, boosts=boosts, choice=ballot.choice)
