"""Proposals and motions, from their drafts through their votes."""

from msgspec.structs import replace

from engine.nomic.model import events as e
from engine.nomic.model.numbering import overflowed
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Ballot, Part, Proposal
from engine.nomic.replay.narration import Line, explain_count, moment, title_of, verdict, wording_of
from engine.words import listed

THREADS_REMEMBERED = 120


def fold(game: Game, event: e.ProposalEvent) -> Game:
    match event:
        case e.Drafted():
            return _drafted(game, replace(event.proposal, turn=game.turn.number))
        case e.BallotCast():
            return _with_ballot(game, event.id, event.ballot.player, event.ballot)
        case e.BallotDropped():
            return _with_ballot(game, event.id, event.player, None)
        case e.Redrafted():
            first, *further = game.proposals[event.id].parts
            return _redrawn(
                game, e.Redrawn(event.id, (replace(first, change=event.change), *further), event.at)
            )
        case e.Redrawn():
            return _redrawn(game, event)
        case e.GraceSet():
            return game.with_proposal(event.id, opens=event.until)
        case e.VoteOpened():
            return _opened(game, event)
        case e.VoteCut() if vote := game.proposals[event.id].vote:
            return game.with_proposal(event.id, vote=replace(vote, cut=True))
        case e.VoteClosed():
            return _closed(game, event)
        case e.Withdrawn():
            game = game.with_proposal(
                event.id, stage="settled", outcome="withdrawn", ending=event.why, opens=None
            )
            return with_turns_proposal(game) if event.id == game.turn.proposal else game
        case e.Declared():
            return game.with_proposal(event.id, stage="settled", ending=event.lapsed)
    return game


def narrate(game: Game, event: e.ProposalEvent) -> Line | None:
    match event:
        case e.Drafted(proposal=proposal) if motion := proposal.motion:
            who = f"Rule {motion.rule}" if motion.called_by_rule else game.name(proposal.author)
            text = f"{who} put {proposal.id} to the players: {title_of(proposal)}. {wording_of(proposal)}"
            return Line("proposal", text.strip(), motion.rule)
        case e.Drafted(proposal=proposal):
            text = f"{game.name(proposal.author)} drafted {proposal.id}: {title_of(proposal)}."
            return Line("proposal", f"{text} {proposal.change.text}".strip(), game.cite(105))
        case e.Redrafted() | e.Redrawn():
            text = f"{event.id} was edited. {wording_of(game.proposals[event.id])}"
            return Line("proposal", text.strip(), game.cite(108))
        case e.GraceSet():
            text = f"The vote on {event.id} opens {moment(event.until, game)}."
            return Line("proposal", text, event.rule or game.cite(108))
        case e.VoteOpened() if not event.vote.terms.of_a_motion:
            return Line("proposal", f"The vote on {event.id} opened.{_numbers(game, event)}", game.cite(105))
        case e.VoteCut():
            return Line("proposal", f"The vote on {event.id} waits no longer. {event.why}", event.rule)
        case e.BallotCast(ballot=ballot):
            side = f"for {game.name(ballot.choice)}" if ballot.choice and not event.secret else ballot.side
            side = "voted" if event.secret else "abstained" if side == "abstain" else f"voted {side}"
            rule = "" if game.proposals[event.id].motion else game.cite(105)
            return Line("vote", f"{game.name(ballot.player)} {side} on {event.id}.", rule)
        case e.BallotDropped():
            return Line("vote", f"{game.name(event.player)}'s ballot on {event.id} is void: {event.why}.")
        case e.VoteClosed(tally=tally) if vote := (proposal := game.proposals[event.id]).vote:
            count = "" if proposal.is_election else explain_count(tally, vote)
            return Line("proposal", f"{event.id} {verdict(game, proposal)}. {count}".strip(), event.rule)
        case e.Withdrawn():
            return Line("proposal", f"{event.id} is withdrawn. {event.why}")
        case e.Declared() if event.lapsed:
            return Line("proposal", f"{event.id} can no longer take effect. {event.lapsed}")
        case e.Declared() if not game.proposals[event.id].motion:
            how = f"was declared in effect by {game.name(event.by)}" if event.by else "took effect at once"
            return Line("proposal", f"{event.id} {how}.", game.cite(205))
    return None


def with_turns_proposal(game: Game) -> Game:
    """A player who already has a proposal open need not make another for their turn."""
    own = (each for each in game.undecided if each.author == game.turn.player and not each.motion)
    return game.with_turn(proposal=next((each.id for each in own), game.turn.proposal))


def _numbers(game: Game, event: e.VoteOpened) -> str:
    numbers = [number for number in (event.number, *event.further) if number is not None]
    if not numbers:
        return ""
    taken = f" It takes the number{'s' * (len(numbers) > 1)} {listed(map(str, numbers))}."
    if any(map(overflowed, numbers)) and game.ruleset == "classic":
        taken += " Its range is used up, so numbers go on from 300, a departure from rule 106."
    return taken


def _serves_the_turn(game: Game, proposal: Proposal, *in_place_of: str) -> bool:
    held, turn = game.proposal(), game.turn
    is_free = not held or held.outcome in in_place_of
    return proposal.author == turn.player and is_free and not (proposal.motion or turn.waived)


def _drafted(game: Game, new: Proposal) -> Game:
    if _serves_the_turn(game, new, "withdrawn"):
        game = game.with_turn(proposal=new.id)
    kept = {key: p for key, p in game.proposals.items() if p.stage != "settled" or key == game.turn.proposal}
    threads = game.threads
    if new.own_thread:
        threads = dict([*threads.items()][1 - THREADS_REMEMBERED :]) | {new.id: new.thread}
    if new.motion and new.motion.dispute and game.last_ruling:
        game = replace(game, last_ruling=replace(game.last_ruling, challenged=True))
    return replace(game, proposals=kept | {new.id: new}, drafts=game.drafts + 1, threads=threads)


def _redrawn(game: Game, event: e.Redrawn) -> Game:
    old = game.proposals[event.id]
    vote = old.vote and replace(old.vote, opened=event.at, cut=False)
    return _with_parts(
        game.with_proposal(event.id, version=old.version + 1, vote=vote), event.id, event.parts
    )


def _with_parts(game: Game, key: str, parts: tuple[Part, ...]) -> Game:
    first = parts[0]
    return game.with_proposal(
        key, change=first.change, before=first.before, number=first.number, further=parts[1:]
    )


def _opened(game: Game, event: e.VoteOpened) -> Game:
    proposal, vote = game.proposals[event.id], event.vote
    if not proposal.motion:
        numbered = zip(proposal.parts, (event.number, *event.further), strict=True)
        parts = tuple(replace(part, number=number) for part, number in numbered)
        book = game.rulebook.using(*(part.number for part in parts))
        game = _with_parts(replace(game, rulebook=book), event.id, parts)
        game = game.with_player(proposal.author, proposals=game.players[proposal.author].proposals + 1)
        if vote.pools is not None:
            vote = replace(vote, boosts={key: p.boosts for key, p in game.players.items() if p.boosts})
            game = _without_boosts(game)
    return game.with_proposal(event.id, stage="open", opens=None, vote=vote)


def _closed(game: Game, event: e.VoteClosed) -> Game:
    proposal, adopted = game.proposals[event.id], event.tally.adopted
    assert proposal.vote
    if not proposal.motion:
        game = game.with_player(proposal.author, adopted=game.players[proposal.author].adopted + adopted)
    if proposal.vote.pools is None:
        game = _without_boosts(game)
    if _serves_the_turn(game, proposal, "open", "withdrawn"):  # the first of theirs to close
        game = game.with_turn(proposal=proposal.id)
    stage, outcome = ("adopted", "adopted") if adopted else ("settled", "rejected")
    counted = replace(proposal.vote, result=event.tally)
    return game.with_proposal(event.id, stage=stage, outcome=outcome, vote=counted)


def _without_boosts(game: Game) -> Game:
    return replace(game, players={key: replace(player, boosts=()) for key, player in game.players.items()})


def _with_ballot(game: Game, proposal: str, voter: str, new: Ballot | None) -> Game:
    vote, player = game.proposals[proposal].vote, game.players[voter]
    assert vote
    ballots, votes, bought = dict(vote.ballots), player.votes, player.bought
    if old := ballots.pop(voter, None):
        votes, bought = votes + old.votes, max(0, bought - old.bought)  # it may be from an earlier turn
    if new:
        ballots[voter] = new
        votes, bought = votes - new.votes, bought + new.bought
    voided = vote.voided if new or voter in vote.voided else (*vote.voided, voter)
    game = game.with_proposal(proposal, vote=replace(vote, ballots=ballots, voided=voided))
    return game.with_player(voter, votes=votes if vote.pools is None else player.votes, bought=bought)
