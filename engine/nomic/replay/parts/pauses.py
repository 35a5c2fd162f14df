"""What play waits for: a player, a ruling, or a roll in the dice room."""

from datetime import datetime, timedelta

from msgspec.structs import replace

from engine.nomic.model import events as e
from engine.nomic.model.state import Clocks, Game, LastRuling, ReminderClock
from engine.nomic.replay.narration import Line


def fold(game: Game, event: e.PauseEvent) -> Game:
    clock = game.reminder_clock
    match event:
        case e.WaitingBegan():
            return replace(game, reminder_clock=ReminderClock(event.stage, event.at, last=event.at))
        case e.Reminded():
            return replace(game, reminder_clock=replace(clock, reminded=clock.reminded + 1, last=event.at))
        case e.ReminderPutOff():
            return replace(game, reminder_clock=replace(clock, not_before=event.until))
        case e.RollAwaited():
            before = game.clock_before_roll if game.awaited_roll else clock
            return replace(game, awaited_roll=event.wait, clock_before_roll=before)
        case e.WaitEnded():  # whoever was late before the wait is still late
            return replace(game, awaited_roll=None, reminder_clock=game.clock_before_roll)
        case e.Disputed():
            return replace(game, dispute=event.dispute, disputes=event.dispute.number)
        case e.Ruled():
            raised = event.dispute.raised
            last = LastRuling(event.dispute, event.ruling, raised + event.paused, game.turn.number)
            return _resumed(replace(game, dispute=None, last_ruling=last), raised, event.paused)
    return game


def narrate(game: Game, event: e.PauseEvent) -> Line | None:
    match event:
        case e.WaitEnded():
            return Line("roll", event.how, game.cite(203))
        case e.Disputed():
            return Line("ruling", event.what, game.cite(209))
        case e.Ruled():
            return Line("ruling", f"{event.dispute.judge.name} ruled: {event.ruling}", game.cite(209))
    return None


def _resumed(game: Game, raised: datetime, paused: timedelta) -> Game:
    """The turn's clocks stood still while it was paused, and nobody was idle for want of a move."""

    def later(at: datetime) -> datetime:
        return min(at, raised) + paused

    def wound_on(clocks: Clocks) -> Clocks:
        """Daily and weekly rules, which are about no player, go by the calendar."""
        struck = {
            trigger: {player: later(at) if player else at for player, at in times.items()}
            for trigger, times in clocks.struck.items()
        }
        return Clocks(clocks.began and later(clocks.began), struck)

    for proposal in game.proposals.values():
        vote = proposal.vote and replace(proposal.vote, opened=proposal.vote.opened + paused)
        opens, drafted = (at and at + paused for at in (proposal.opens, proposal.drafted))
        game = game.with_proposal(proposal.id, opens=opens, drafted=drafted, vote=vote)
    if game.awaited_roll:
        before = game.clock_before_roll
        game = replace(game, clock_before_roll=replace(before, since=later(before.since)))
    players = {key: replace(player, acted=later(player.acted)) for key, player in game.players.items()}
    clocks = {number: wound_on(each) for number, each in game.clocks.items()}
    return replace(game, players=players, clocks=clocks).with_turn(started=game.turn.started + paused)
