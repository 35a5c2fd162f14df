"""Counts a vote (204)."""

from datetime import datetime

from engine.nomic.mechanics.limits import LARGEST_NUMBER
from engine.nomic.model.state import Game, Player
from engine.nomic.model.stored import Ballot, Counted, Proposal, Tally, Vote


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
    counted = tuple(_counted(game.players[key], ballot, by_heads) for key, ballot in vote.ballots.items())
    yes, no = (sum(each.weight for each in counted if each.side == side) for side in ("yes", "no"))
    total = yes + no
    for player in entitled:
        ballot = vote.ballots.get(player.id)
        abstained = ballot is not None and ballot.side == "abstain"
        against = abstained and settings.abstentions == "against"
        if against or (settings.majority_of == "entitled" and (abstained or not ballot)):
            total += 1 if by_heads else _boosted(player, player.votes)
    quorate = not settings.quorum or settings.quorum.met(len(counted), len(entitled))
    adopted = quorate and settings.threshold.met(yes, total)
    return Tally(counted, yes, no, adopted, total=total, entitled=len(entitled), silenced=silenced)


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
    uses = (use for by_player in game.uses.values() for use in by_player.values())
    return not game.turn.invitation and all(use.turn != game.turn.number for use in uses)


def _counted(player: Player, ballot: Ballot, by_heads: bool) -> Counted:
    weight = 1 if by_heads else _boosted(player, ballot.votes + ballot.bought)
    weight = 0 if ballot.side == "abstain" else weight
    return Counted(player.id, ballot.side, weight, pool=player.pool, boosts=player.boosts)
