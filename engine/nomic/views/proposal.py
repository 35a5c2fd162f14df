"""A proposal and its ballot."""

from msgspec import Struct

from engine.basics import Person, Refused
from engine.nomic.interpreter.language import reading
from engine.nomic.model import commands as c
from engine.nomic.model.state import Game, Player
from engine.nomic.model.stored import Counted, Proposal, Vote
from engine.nomic.model.tally import awaited, closes, tally
from engine.nomic.play.amending import changed_rule
from engine.nomic.play.ballots import buyable, check_purchase
from engine.nomic.replay.narration import cited, explain_count, explain_weight, moment, title_of
from engine.nomic.views.consequences import consequences, reading_on_arrival
from engine.nomic.views.drift import DriftView, drift_view
from engine.nomic.views.moves import Moves, moves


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


class ProposalView(Struct, frozen=True):
    id: str
    version: int
    title: str
    kind: str
    target: int
    author: Person
    author_name: str
    stage: str
    outcome: str
    ending: str
    before: str  # the wording that would go
    after: str  # the wording that would stand
    mechanics_change: str
    mechanics: str  # their source, if this proposal gives any
    keeps_mechanics: bool
    has_mechanics: bool  # before or after
    reading: list[str]
    notes: list[str]
    opens: str
    count: Count | None
    moves: Moves
    drift: DriftView | None  # of the rule as it would stand
    game_over: bool


def proposal_view(game: Game, proposal: Proposal, viewer: str = "") -> ProposalView:
    change, old = proposal.change, proposal.before
    mechanics = old.mechanics if old and change.mechanics is None else change.mechanics or ""
    undecided = proposal.stage != "settled"
    asked: list[type[c.Command]] = [c.Edit, c.Withdraw, c.OpenVote, c.CastVote, c.Declare]
    # The turn's card is left alone during a vote, so from then on the ballot has the rules' actions.
    live = game.playing and not game.turn.ended and proposal.id == game.turn.proposal
    asked = asked * undecided + [c.Act] * bool(live and proposal.vote)
    new = changed_rule(game, change, proposal.number)[1] if undecided and change.kind != "repeal" else None
    english = reading(game, old if old and change.mechanics is None else change)
    return ProposalView(
        proposal.id,
        proposal.version,
        title_of(proposal),
        change.kind,
        change.target,
        game.players[proposal.author].person,
        game.name(proposal.author),
        proposal.stage,
        proposal.outcome,
        str(proposal.ending),
        before=old.text if old and (change.kind == "repeal" or change.text) else "",
        after="" if change.kind == "repeal" else change.text or (old.text if old else ""),
        mechanics_change=_mechanics_change(proposal, mechanics),
        mechanics=change.mechanics or "",
        keeps_mechanics=change.mechanics is None,
        has_mechanics=bool(mechanics or (old and old.mechanics)),
        reading=reading_on_arrival(game, old, new) if new else english,
        notes=consequences(game, change, proposal.number) if undecided else [],
        opens=moment(proposal.opens, game) if proposal.opens else "",
        count=_count(game, proposal, proposal.vote, viewer) if proposal.vote else None,
        moves=moves(game, viewer, *asked, proposal=proposal.id),
        drift=drift_view(game, new) if new else None,
        game_over=not game.playing,
    )


def _mechanics_change(proposal: Proposal, mechanics: str) -> str:
    old, kind = proposal.before, proposal.change.kind
    had = old.mechanics if old else ""
    if not mechanics and kind == "repeal":
        return "The bot does not enforce this rule."
    if not mechanics and had:
        return "Drops the mechanics, so the players would enforce it."
    if not mechanics:
        return "This rule is for the players to enforce."
    if kind == "repeal":
        return "The bot would stop enforcing this:"
    if kind == "amend" and had == mechanics:
        return "Keeps the mechanics:"
    return "Replaces the mechanics. " * bool(kind == "amend" and had) + "The bot would enforce this:"


def _count(game: Game, proposal: Proposal, vote: Vote, viewer: str) -> Count:
    settings, count = vote.terms.settings, tally(game, vote)
    is_open = proposal.stage == "open"
    secret = settings.secret_ballots and not vote.result
    paused = bool(game.dispute or game.awaited_roll)
    times = [f"Voting is paused for a {'dispute' if game.dispute else 'roll'}."] if is_open and paused else []
    if is_open and (deadline := closes(vote)):
        times.append(f"Closes by {moment(deadline, game)}{cited(vote, 'max_vote_time')}.")
    if is_open and settings.min_vote_time:
        until = moment(vote.opened + settings.min_vote_time, game)
        unless = ", unless everyone agrees" if settings.close_when_agreed else ""
        times.append(f"Stays open until {until}{unless}{cited(vote, 'min_vote_time')}.")
    if is_open and settings.author_vote == "yes" and proposal.author not in vote.ballots:
        times.append(f"The author counts as a yes unless they vote otherwise{cited(vote, 'author_vote')}.")
    if away := is_open and viewer in game.players and game.players[viewer].status == "away":
        stands = "but your ballot stands" if viewer in vote.ballots else "so you have no vote"
        times.append(f"You are marked away, {stands}.")
    elif is_open and game.is_active(viewer) and viewer not in vote.voters:
        times.append("This vote opened without you. You vote from the next one.")
    purse = None
    if is_open and viewer in vote.voters and not away:
        player, own = game.players[viewer], vote.ballots.get(viewer)
        votes, side = (player.votes + own.votes, own.side) if own else (player.votes, "")
        purse = Purse(votes, buyable(game, vote, player), _bar_to_buying(game, vote, player), side)

    def cast(ballot: Counted) -> Cast:
        shown = ("", "voted") if secret else (ballot.side, explain_weight(ballot, count, vote))
        return Cast(game.name(ballot.player), *shown)

    why = explain_count(count, vote)
    if secret:
        why = f"Ballots are secret until the vote closes{cited(vote, 'secret_ballots')}."
    elif is_open and count.ballots:
        why = f"So far, {why}"
    elif is_open:
        why = f"It takes {settings.threshold}{cited(vote, 'threshold')}."
    totals = None if secret else (count.yes, count.no)
    waiting = [] if paused else game.people(awaited(game, proposal))
    ballots, may_abstain = [cast(ballot) for ballot in count.ballots], settings.abstentions != "forbidden"
    return Count(ballots, totals, why, waiting, game.people(vote.voters), times, may_abstain, purse, away)


def _bar_to_buying(game: Game, vote: Vote, player: Player) -> str:
    try:
        check_purchase(game, vote, player, 1)
    except Refused as refused:
        return str(refused.refusal)
    return ""
