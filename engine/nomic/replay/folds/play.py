"""Turns, proposals, votes, and what play waits for."""

from msgspec.structs import replace

from engine import dice
from engine.nomic.model import events as e
from engine.nomic.model.state import Game, ReminderClock, Turn
from engine.nomic.replay.folds.edits import with_player, with_proposal, with_turn, with_vote

_TURN_FLAGS = {
    e.TurnOpened: "opened",
    e.ProposalWaived: "waived",
    e.TurnExpired: "expired",
    e.TurnDone: "done",
    e.TurnEnded: "ended",
}


def rolls(game: Game, event: dice.DiceEvent) -> Game:
    if isinstance(event, dice.Rolled) and event.purpose == "votes":
        game = with_turn(game, pool_rolls=(*game.turn.pool_rolls, event))
    return replace(game, ledger=dice.evolve(game.ledger, event))


def turn_flags(
    game: Game, event: e.TurnOpened | e.ProposalWaived | e.TurnExpired | e.TurnDone | e.TurnEnded
) -> Game:
    return with_turn(game, **{_TURN_FLAGS[type(event)]: True})


def turn_started(game: Game, event: e.TurnStarted) -> Game:
    had = game.turn.had_turn if event.round == game.turn.round else ()
    had_turn = tuple(dict.fromkeys((*had, event.player)))
    past = game.queue.index(event.player) + 1
    return replace(
        game,
        turn=Turn(
            event.number, event.round, event.player, event.at, had_turn, starts_round=not had, ended=False
        ),
        queue=game.queue[past:] + game.queue[:past],
        players={key: replace(player, bought=0) for key, player in game.players.items()},
    )


def drafts(game: Game, event: e.Drafted | e.Redrafted | e.GraceSet | e.Withdrawn | e.Declared) -> Game:
    match event:
        case e.Drafted():
            return with_turn(
                replace(game, proposals=game.proposals + 1), proposal=event.proposal, drafted=True
            )
        case e.Redrafted():
            assert game.turn.proposal
            version = game.turn.proposal.version + 1
            return with_vote(with_proposal(game, change=event.change, version=version), opened=event.at)
        case e.GraceSet():
            return with_proposal(game, opens=event.until)
        case e.Withdrawn():
            return with_proposal(game, stage="settled", outcome="withdrawn", ending=event.why, opens=None)
        case e.Declared():
            return with_proposal(game, stage="settled", ending=event.lapsed)


def votes(game: Game, event: e.VoteOpened | e.BallotCast | e.BallotDropped | e.VoteClosed) -> Game:
    proposal = game.turn.proposal
    assert proposal
    author = game.players[proposal.author]
    if isinstance(event, e.VoteOpened):
        if event.number is not None:
            game = replace(
                game, rulebook=replace(game.rulebook, numbers=game.rulebook.numbers.using(event.number))
            )
        game = with_player(game, author.id, proposals=author.proposals + 1)
        return with_proposal(game, stage="open", number=event.number, opens=None, vote=event.vote)
    if isinstance(event, e.VoteClosed):
        adopted = event.tally.adopted
        game = with_player(with_vote(game, result=event.tally), author.id, adopted=author.adopted + adopted)
        game = replace(
            game, players={key: replace(player, boosts=()) for key, player in game.players.items()}
        )
        if adopted:
            return with_proposal(game, stage="adopted", outcome="adopted")
        return with_proposal(game, stage="settled", outcome="rejected")
    assert proposal.vote
    ballots = dict(proposal.vote.ballots)
    player = game.players[event.ballot.player if isinstance(event, e.BallotCast) else event.player]
    votes, bought = player.votes, player.bought
    if old := ballots.pop(player.id, None):
        votes, bought = votes + old.votes, bought - old.bought
    if isinstance(event, e.BallotCast):
        ballots[player.id] = event.ballot
        votes, bought = votes - event.ballot.votes, bought + event.ballot.bought
    return with_player(with_vote(game, ballots=ballots), player.id, votes=votes, bought=bought)


def disputes(game: Game, event: e.Disputed | e.Ruled) -> Game:
    if isinstance(event, e.Disputed):
        return replace(game, dispute=event.dispute, disputes=event.dispute.number)
    # The turn's clocks stood still while it was paused, and nobody was idle for want of a move.
    raised, paused = event.dispute.raised, event.paused
    players = {key: replace(p, acted=min(p.acted, raised) + paused) for key, p in game.players.items()}
    clocks = {
        key: at if key.count("/") == 1 and not key.endswith("/") else min(at, raised) + paused
        for key, at in game.clocks.items()
    }  # but daily and weekly rules go by the calendar
    game = replace(game, players=players, clocks=clocks)
    game = with_turn(replace(game, dispute=None), started=game.turn.started + event.paused)
    proposal = game.turn.proposal
    if proposal and proposal.opens:
        return with_proposal(game, opens=proposal.opens + event.paused)
    return with_vote(game, opened=proposal.vote.opened + event.paused) if proposal and proposal.vote else game


def waits(
    game: Game,
    event: e.WaitingBegan | e.Reminded | e.ReminderPutOff | e.RollAwaited | e.WaitEnded | e.GameEnded,
) -> Game:
    match event:
        case e.WaitingBegan():
            return replace(game, reminder_clock=ReminderClock(event.stage, event.at, last=event.at))
        case e.Reminded():
            return replace(
                game,
                reminder_clock=replace(
                    game.reminder_clock, reminded=game.reminder_clock.reminded + 1, last=event.at
                ),
            )
        case e.ReminderPutOff():
            return replace(game, reminder_clock=replace(game.reminder_clock, not_before=event.until))
        case e.RollAwaited():
            return replace(game, awaited_roll=event.wait)
        case e.WaitEnded():
            return replace(game, awaited_roll=None)
        case e.GameEnded():
            return replace(game, ending=event.ending, dispute=None, awaited_roll=None)


FOLDS = (rolls, turn_flags, turn_started, drafts, votes, disputes, waits)
