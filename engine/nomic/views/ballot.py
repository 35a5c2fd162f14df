"""A vote as it stands, and the viewer's own means in it."""

from msgspec import Struct

from engine.basics import Person, Refused
from engine.nomic.interpreter.language import law_of
from engine.nomic.mechanics.settings import setting_in_words
from engine.nomic.model.state import Game, Player
from engine.nomic.model.stored import Counted, Proposal, Vote
from engine.nomic.model.tally import awaited, closes, means, tally
from engine.nomic.play.ballots import buyable, check_purchase
from engine.nomic.replay.narration import (
    aside,
    cited,
    explain_count,
    explain_election,
    explain_weight,
    moment,
    verdict,
)


class Cast(Struct, frozen=True):
    name: str
    side: str  # empty while ballots are secret
    why: str


class Purse(Struct, frozen=True):
    """The viewer's own means."""

    votes: int
    buyable: int
    why_not: str  # if none can be bought
    side: str


class Count(Struct, frozen=True):
    ballots: list[Cast]
    totals: tuple[int, int] | None  # yes and no; withheld while ballots are secret
    why: str
    awaited: list[Person]
    voters: list[Person]
    times: list[str]
    may_abstain: bool
    purse: Purse | None
    away: bool  # the viewer is
    weighs: bool  # whether there is more to a ballot than its side


def source_of(game: Game, setting: str) -> str:
    return aside(law_of(game).source(setting) or "fallback")


def count_view(game: Game, proposal: Proposal, vote: Vote, viewer: str) -> Count:
    settings, count = vote.terms.settings, tally(game, vote)
    is_open = proposal.stage == "open"
    secret = settings.secret_ballots and not vote.result
    paused = bool(game.dispute or game.awaited_roll)
    times = [f"Voting is paused for a {'dispute' if game.dispute else 'roll'}."] if is_open and paused else []
    if is_open and (deadline := closes(vote)):
        when = (
            "Its clock is stopped until the ruling" if game.dispute else f"Closes by {moment(deadline, game)}"
        )
        times.append(f"{when}{cited(vote, 'max_vote_time')}.")
    if is_open and settings.min_vote_time:
        until = moment(vote.opened + settings.min_vote_time, game)
        unless = ", unless everyone agrees" if settings.close_when_agreed else ""
        times.append(f"Stays open until {until}{unless}{cited(vote, 'min_vote_time')}.")
    order = law_of(game).settings.resolve_order
    if is_open and proposal.own_thread and not proposal.motion and order.way != "any":
        times.append(
            setting_in_words("resolve_order", order).rstrip(".") + f"{source_of(game, 'resolve_order')}."
        )
    if is_open and settings.author_vote == "yes" and proposal.author not in vote.ballots:
        times.append(f"The author counts as a yes unless they vote otherwise{cited(vote, 'author_vote')}.")
    if away := is_open and viewer in game.players and game.players[viewer].status == "away":
        stands = "but your ballot stands" if viewer in vote.ballots else "so you have no vote"
        times.append(f"You are marked away, {stands}.")
    elif is_open and (motion := proposal.motion) and motion.dispute and viewer == motion.dispute.judge.id:
        times.append("As the Judge, you have no vote on this.")
    elif is_open and game.is_active(viewer) and viewer not in vote.voters:
        times.append("This vote opened without you. You vote from the next one.")
    purse = None
    if is_open and viewer in vote.voters and not away:
        player, own = game.players[viewer], vote.ballots.get(viewer)
        side = "" if not own else f"for {game.name(own.choice)}" if own.choice else own.side
        purse = Purse(
            means(vote, player), buyable(game, vote, player), _bar_to_buying(game, vote, player), side
        )

    pools = (means(vote, game.players[key]) for key in vote.voters)
    weighs = bool(settings.buy_votes) or settings.vote_pool != 1 or any(size > 1 for size in pools)

    def cast(ballot: Counted) -> Cast:
        if secret:
            return Cast(game.name(ballot.player), "", "voted")
        if ballot.choice:
            return Cast(game.name(ballot.player), "", f"for {game.name(ballot.choice)}")
        is_plain = proposal.motion or not (weighs or ballot.boosts or ballot.weight != 1)
        return Cast(
            game.name(ballot.player), ballot.side, "" if is_plain else explain_weight(ballot, count, vote)
        )

    why = explain_count(count, vote)
    if secret:
        why = f"Ballots are secret until the vote closes{cited(vote, 'secret_ballots')}."
    elif proposal.is_election and vote.result:
        why = f"{proposal.id} {verdict(game, proposal)}."
    elif proposal.is_election:
        why = f"So far: {leaders}." if (leaders := explain_election(game, count)) else ""
    elif is_open and count.ballots:
        why = f"So far, {why}"
    elif is_open:
        why = f"It takes {settings.threshold}{cited(vote, 'threshold')}."
    totals = None if secret else (count.yes, count.no)
    waiting = [] if paused else game.people(awaited(game, proposal))
    ballots, may_abstain = [cast(ballot) for ballot in count.ballots], settings.abstentions != "forbidden"
    return Count(
        ballots, totals, why, waiting, game.people(vote.voters), times, may_abstain, purse, away, weighs
    )


def _bar_to_buying(game: Game, vote: Vote, player: Player) -> str:
    try:
        check_purchase(game, vote, player, 1)
    except Refused as refused:
        return str(refused.refusal)
    return ""
