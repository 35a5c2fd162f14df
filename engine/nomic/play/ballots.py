"""Vote pools (211), ballots (105), bought votes (213), and closing the vote, which rules may overturn."""

from datetime import datetime
from typing import get_args

from msgspec.structs import replace

from engine.basics import Refused
from engine.dice import Spec
from engine.nomic.interpreter.effects.votes import Outcome
from engine.nomic.interpreter.language import law_of
from engine.nomic.interpreter.move import Move, NotRolledYet
from engine.nomic.interpreter.roster import seating
from engine.nomic.interpreter.triggers import fire_about, react
from engine.nomic.interpreter.values import gain, put
from engine.nomic.mechanics.limits import LARGEST_NUMBER
from engine.nomic.mechanics.trigger_events import When
from engine.nomic.mechanics.values import POINTS, VOTES
from engine.nomic.model import commands as c
from engine.nomic.model import events as e
from engine.nomic.model.reasons import Reason, Why
from engine.nomic.model.state import Game, Player
from engine.nomic.model.stored import FOR_A_POOL, FOR_ONE_VOTE, Ballot, Pool, Proposal, Side, Tally, Vote
from engine.nomic.model.tally import awaited, closes, earliest_close, means, outstanding, tally
from engine.nomic.play import permissions
from engine.nomic.play.permissions import handles
from engine.words import count


def fill_pools(move: Move) -> None:
    """Gives this turn's votes to each active player who has none yet."""
    game, law = move.game, move.law
    seated = [game.players[key] for key in seating(game, law)]
    players = [p for p in seated if p.status == "active" and p.pool.turn != game.turn.number]
    pool, rule = law.settings.vote_pool, law.source("vote_pool")
    sizes = _pool_sizes(move, [player.id for player in players], FOR_A_POOL, "pool")
    for player in seated if not law.settings.carry_votes else ():
        if player.status != "active" and player.pool.turn != game.turn.number:
            put(move, player.id, VOTES, 0, rule, "unspent votes lapse")
    for player, size in zip(players, sizes, strict=True):
        kept = player.votes if law.settings.carry_votes else 0
        votes, kept_under = min(size + kept, LARGEST_NUMBER), law.source("carry_votes") if kept else None
        move.emit(e.PoolFilled(player.id, votes, isinstance(pool, Spec), rule, kept_under))


def own_pools(move: Move, proposal: Proposal, voters: list[str]) -> dict[str, Pool]:
    """Where several votes can be open, the first must not take all that the others need."""
    law, sizes = move.law, _pool_sizes(move, voters, FOR_ONE_VOTE, f"pool for {proposal.id}")
    source = move.game.turn.number, isinstance(law.settings.vote_pool, Spec), law.source("vote_pool")
    return {voter: Pool(size, *source) for voter, size in zip(voters, sizes, strict=True)}


def _pool_sizes(move: Move, players: list[str], purpose: str, action: str) -> list[int]:
    pool = move.law.settings.vote_pool
    if isinstance(pool, int):
        return [pool] * len(players)
    return [max(0, roll.total) for roll in move.roll_each(players, purpose, action, pool)]


def open_vote(game: Game, proposal: Proposal | None) -> tuple[Proposal, Vote]:
    rule = game.cite(108 if game.phase_of(proposal) == "debating" else 105)
    permissions.in_phase(game, proposal, "voting", rule=rule)
    assert proposal and proposal.vote
    return proposal, proposal.vote


def _may_vote(game: Game, who: str, proposal: Proposal | None) -> None:
    proposal, vote = open_vote(game, proposal)
    settings, sources = vote.terms.settings, vote.terms.sources
    if (motion := proposal.motion) and motion.dispute and who == motion.dispute.judge.id:
        raise Refused("the Judge has no vote on being overruled.", motion.rule)
    if who == proposal.author and who not in vote.voters:
        raise Refused("the proposer does not vote.", sources.get("author_vote", ""))
    if who not in vote.voters:
        raise Refused("you were not active when this vote opened. You vote from the next.", game.cite(103))
    if who in vote.ballots and vote.ballots[who].changes >= settings.ballot_changes:
        final = not settings.ballot_changes
        why = "voted, and it is final" if final else "changed your ballot as often as you may"
        raise Refused(f"you have already {why}.", sources.get("ballot_changes") or game.cite(105))


@handles(c.CastVote, permissions.unpaused, permissions.active, about=_may_vote)
def cast(move: Move, command: c.CastVote) -> None:
    game = move.game
    proposal, vote = open_vote(game, game.proposal(command.proposal))
    player = game.players[command.by.id]
    old = vote.ballots.get(player.id)
    pool, abstains = means(vote, player), command.side == "abstain"
    _check_choice(game, proposal, command)
    votes = (0 if abstains else pool) if command.votes is None else command.votes
    if abstains and vote.terms.settings.abstentions == "forbidden":
        raise Refused("you must vote yes or no.", vote.terms.sources.get("abstentions", ""))
    if abstains and (votes or command.buy):
        raise Refused("an abstention carries no votes.", game.cite(105))
    if not 0 <= votes <= pool:
        why = f"you have {count(pool, 'vote')}, so you can cast from 0 to {pool:,}."
        why = why if pool else "you have no votes left. Give your side with no number."
        raise Refused(why, vote.terms.sources.get("vote_pool", ""))
    if command.buy is not None:
        check_purchase(game, vote, player, command.buy)
    bought = old.bought if old else command.buy or 0
    if old and (old.side, old.votes, old.choice) == (command.side, votes, command.choice):
        raise Refused("That is how you have already voted.")
    changes = old.changes + 1 if old else 0
    ballot = Ballot(player.id, command.side, votes, bought, changes, command.message_id, kept=pool - votes)
    ballot = replace(ballot, choice=command.choice)
    move.emit(e.BallotCast(proposal.id, ballot, vote.terms.settings.secret_ballots))
    if command.buy:
        since = len(move.events)
        rule = vote.terms.sources.get("buy_votes", "")
        gain(move, player.id, POINTS, -command.buy, rule, Why.BOUGHT(command.buy))
        react(move, since)
    if not (old or proposal.motion or player.id in vote.voided):  # or each edit would pay the voters again
        fire_about(move, proposal, When.BALLOT_CAST, player.id)


def _check_choice(game: Game, proposal: Proposal, command: c.CastVote) -> None:
    if command.choice and not (proposal.is_election and command.side == "yes"):
        raise Refused(f"{proposal.id} is not an election. Vote like “vote {proposal.id} yes”.")
    if proposal.is_election and command.side != "abstain" and not game.is_active(command.choice):
        raise Refused(
            f"{proposal.id} is an election. Name an active player, like “vote {proposal.id} @Name”."
        )


def buyable(game: Game, vote: Vote, player: Player) -> int:
    """How many votes this player could buy now."""
    settings = vote.terms.settings
    if player.points <= 0 or player.id not in vote.solvent or player.id in vote.ballots:
        return 0
    allowance = settings.buy_votes - player.bought if settings.count_by == "weight" else 0
    return allowance if settings.score_floor is None else min(allowance, player.points - settings.score_floor)


def void_ballots(move: Move, proposal: Proposal, why: str, only: str = "") -> None:
    """Takes back open ballots, with the votes and points that went into them."""
    if not proposal.vote or proposal.stage != "open":
        return
    since = len(move.events)
    for ballot in proposal.vote.ballots.values():
        if only in ("", ballot.player):
            move.emit(e.BallotDropped(proposal.id, ballot.player, why))
            rule = proposal.vote.terms.sources.get("buy_votes", "")
            gain(move, ballot.player, POINTS, ballot.bought, rule, Why.REFUNDED())
    mark = move.mark()
    try:
        react(move, since)  # rules heard of the purchase, so they hear of its refund
    except NotRolledYet:
        if not only:
            raise
        move.rewind(mark)  # a forfeit cannot wait for the dice room


def void_ballots_for(move: Move, election: Proposal, leaver: str) -> None:
    """A secret election starts over, since to void only some ballots would tell whom they were for."""
    assert election.vote
    why = f"{move.game.name(leaver)} has left the election"
    for ballot in election.vote.ballots.values():
        if ballot.choice == leaver or election.vote.terms.settings.secret_ballots:
            void_ballots(move, election, why, only=ballot.player)


def can_still_vote(game: Game, who: str) -> bool:
    """Whether this turn has a ballot yet to come from this player."""
    if law_of(game).settings.concurrent:
        return True
    if game.phase == "voting":
        try:
            _may_vote(game, who, game.proposal())
        except Refused:
            return False
    return game.phase in ("proposing", "debating", "voting")


def has_ballots_enough(game: Game, proposal: Proposal) -> bool:
    vote = proposal.vote
    if not vote or not any(outstanding(game, proposal)):
        return True
    if not vote.terms.settings.close_when_decided or not vote.ballots or rules_have_a_say(game, proposal):
        return False
    missing = [game.players[key] for key in awaited(game, proposal)]
    author, sides = game.players[proposal.author], get_args(Side)
    presumed = vote.terms.settings.author_vote == "yes" and author.status == "active"
    so_far = ({author.id: Ballot(author.id, "yes", means(vote, author))} if presumed else {}) | vote.ballots
    most = {p.id: (means(vote, p), buyable(game, vote, p)) for p in missing}
    endings = [{key: Ballot(key, side, *votes) for key, votes in most.items()} for side in sides]
    return len({tally(game, replace(vote, ballots=so_far | rest)).adopted for rest in ({}, *endings)}) == 1


def closing_time(game: Game, proposal: Proposal) -> datetime | None:
    """When an open vote closes, if nobody does anything more."""
    vote = proposal.vote
    assert vote
    deadline = closes(vote)
    if not has_ballots_enough(game, proposal):
        return deadline
    return min(deadline, earliest_close(vote)) if deadline else earliest_close(vote)


def close(move: Move, proposal: Proposal, *, as_cast: bool = False) -> None:
    """`as_cast` counts the ballots in hand, even where running out of time would defeat the proposal."""
    vote = open_vote(move.game, proposal)[1]
    settings, author = vote.terms.settings, move.game.players[proposal.author]
    unfinished = not has_ballots_enough(move.game, proposal)
    if settings.author_vote == "yes" and author.id not in vote.ballots and author.status == "active":
        move.emit(e.BallotCast(proposal.id, Ballot(author.id, "yes", means(vote, author), by_default=True)))
    result = tally(move.game, open_vote(move.game, move.game.proposals[proposal.id])[1])
    if unfinished and settings.vote_expiry == "reject" and not as_cast:
        result = replace(result, adopted=False, expired=True)
    result = reviewed(move, proposal, result)
    move.emit(e.VoteClosed(proposal.id, result, vote.terms.sources.get("threshold", "")))
    if not proposal.motion:
        fire_about(move, move.game.proposals[proposal.id], When.PROPOSAL_RESOLVED, author.id)


def withdraw(move: Move, proposal: Proposal, why: Reason) -> None:
    void_ballots(move, proposal, "the proposal was withdrawn")
    move.emit(e.Withdrawn(proposal.id, why))


def check_purchase(game: Game, vote: Vote, player: Player, wanted: int) -> None:
    settings, rule = vote.terms.settings, vote.terms.sources.get("buy_votes", "")
    if vote.terms.of_a_motion:
        raise Refused("On a motion each player has one vote, and none can be bought.")
    if not settings.buy_votes:
        raise Refused("no rule in force lets you buy votes.", rule)
    if settings.count_by == "heads":
        why = "heads are counted, so bought votes would be wasted."
        raise Refused(why, vote.terms.sources.get("count_by", ""))
    if player.id in vote.ballots:
        raise Refused("what you buy is fixed with your first ballot.", rule)
    if player.points <= 0 or player.id not in vote.solvent:
        raise Refused("you must be above zero points, now and when the vote opened, to buy votes.", rule)
    if (most := buyable(game, vote, player)) < 1:
        raise Refused("you can buy no more votes this turn.", rule)
    if not 1 <= wanted <= most:
        raise Refused(f"you can buy from 1 to {most:,} votes this turn.", rule)


def rules_have_a_say(game: Game, proposal: Proposal) -> bool:
    """None has in a vote on any rule that decides votes, or two of them could guard each other (111)."""
    law = law_of(game)
    return When.VOTE_COUNTED in law.triggers and not (
        proposal.motion or law.at_stake(game, [proposal], Outcome)
    )


def reviewed(move: Move, proposal: Proposal, count: Tally) -> Tally:
    """Every rule sees the same count, and a rejection beats an adoption."""
    if not rules_have_a_say(move.game, proposal):
        return count
    move.closing, move.verdicts = count, ()
    try:
        fire_about(move, proposal, When.VOTE_COUNTED, proposal.author)
    finally:
        move.closing = None
    adopted, rule = min(move.verdicts, default=(count.adopted, ""))
    return count if adopted == count.adopted else replace(count, adopted=adopted, overturned_by=rule)
