"""Proposals, from their drafts through their votes."""

from msgspec.structs import replace

from engine.nomic.model import events as e
from engine.nomic.model.numbering import overflowed
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Ballot
from engine.nomic.replay.narration import Line, explain_count, moment, title_of


def fold(game: Game, event: e.ProposalEvent) -> Game:
    match event:
        case e.Drafted():
            new = replace(event.proposal, turn=game.turn.number)
            game = replace(game, proposals={p.id: p for p in (*game.undecided, new)}, drafts=game.drafts + 1)
            return game.with_turn(proposal=new.id)
        case e.BallotCast():
            return _with_ballot(game, event.id, event.ballot.player, event.ballot)
        case e.BallotDropped():
            return _with_ballot(game, event.id, event.player, None)
        case e.Redrafted():
            old = game.proposals[event.id]
            vote = old.vote and replace(old.vote, opened=event.at)
            return game.with_proposal(event.id, change=event.change, version=old.version + 1, vote=vote)
        case e.GraceSet():
            return game.with_proposal(event.id, opens=event.until)
        case e.VoteOpened():
            return _opened(game, event)
        case e.VoteClosed():
            return _closed(game, event)
        case e.Withdrawn():
            return game.with_proposal(
                event.id, stage="settled", outcome="withdrawn", ending=event.why, opens=None
            )
        case e.Declared():
            return game.with_proposal(event.id, stage="settled", ending=event.lapsed)
    return game


def narrate(game: Game, event: e.ProposalEvent) -> Line | None:
    match event:
        case e.Drafted(proposal=proposal):
            text = f"{game.name(proposal.author)} drafted {proposal.id}: {title_of(proposal)}."
            return Line("proposal", f"{text} {proposal.change.text}".strip(), game.cite(105))
        case e.Redrafted():
            return Line("proposal", f"{event.id} was edited. {event.change.text}".strip(), game.cite(108))
        case e.GraceSet():
            text = f"The vote on {event.id} opens {moment(event.until, game)}."
            return Line("proposal", text, game.cite(108))
        case e.VoteOpened():
            number = "" if event.number is None else f" It takes the number {event.number}."
            if event.number is not None and overflowed(event.number):
                number += " Its range is used up, so numbers go on from 300, a departure from rule 106."
            return Line("proposal", f"The vote on {event.id} opened.{number}", game.cite(105))
        case e.BallotCast(ballot=ballot):
            side = "abstained" if ballot.side == "abstain" else f"voted {ballot.side}"
            side = "voted" if event.secret else side
            return Line("vote", f"{game.name(ballot.player)} {side} on {event.id}.", game.cite(105))
        case e.BallotDropped():
            return Line("vote", f"{game.name(event.player)}'s ballot on {event.id} is void: {event.why}.")
        case e.VoteClosed(tally=tally) if vote := game.proposals[event.id].vote:
            outcome = "adopted" if tally.adopted else "rejected"
            return Line("proposal", f"{event.id} was {outcome}. {explain_count(tally, vote)}", event.rule)
        case e.Withdrawn():
            return Line("proposal", f"{event.id} is withdrawn. {event.why}")
        case e.Declared() if event.lapsed:
            return Line("proposal", f"{event.id} can no longer take effect. {event.lapsed}")
        case e.Declared():
            how = f"was declared in effect by {game.name(event.by)}" if event.by else "took effect at once"
            return Line("proposal", f"{event.id} {how}.", game.cite(205))
    return None


def _opened(game: Game, event: e.VoteOpened) -> Game:
    author, book = game.players[game.proposals[event.id].author], game.rulebook
    if event.number is not None:
        game = replace(game, rulebook=replace(book, numbers=book.numbers.using(event.number)))
    game = game.with_player(author.id, proposals=author.proposals + 1)
    return game.with_proposal(event.id, stage="open", number=event.number, opens=None, vote=event.vote)


def _closed(game: Game, event: e.VoteClosed) -> Game:
    proposal, adopted = game.proposals[event.id], event.tally.adopted
    assert proposal.vote
    game = game.with_player(proposal.author, adopted=game.players[proposal.author].adopted + adopted)
    game = replace(game, players={key: replace(player, boosts=()) for key, player in game.players.items()})
    stage, outcome = ("adopted", "adopted") if adopted else ("settled", "rejected")
    counted = replace(proposal.vote, result=event.tally)
    return game.with_proposal(event.id, stage=stage, outcome=outcome, vote=counted)


def _with_ballot(game: Game, proposal: str, voter: str, new: Ballot | None) -> Game:
    vote, player = game.proposals[proposal].vote, game.players[voter]
    assert vote
    ballots, votes, bought = dict(vote.ballots), player.votes, player.bought
    if old := ballots.pop(voter, None):
        votes, bought = votes + old.votes, bought - old.bought
    if new:
        ballots[voter] = new
        votes, bought = votes - new.votes, bought + new.bought
    voided = vote.voided if new or voter in vote.voided else (*vote.voided, voter)
    game = game.with_proposal(proposal, vote=replace(vote, ballots=ballots, voided=voided))
    return game.with_player(voter, votes=votes, bought=bought)
