"""What happens because time has passed. Each alarm follows from the stored state, and rings once."""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from functools import partial
from zoneinfo import ZoneInfo

from engine.basics import Refused
from engine.dice.beacon import published_at
from engine.nomic.interpreter.language import law_of
from engine.nomic.interpreter.move import Move
from engine.nomic.interpreter.triggers import delayed_steps, pull, resume
from engine.nomic.mechanics.structure import Trigger
from engine.nomic.mechanics.trigger_events import When
from engine.nomic.model import events as e
from engine.nomic.model.rulebook import Rule
from engine.nomic.model.state import NEVER, Clocks, Game
from engine.nomic.model.stored import Proposal
from engine.nomic.play import agenda, ballots, proposals, turns
from engine.nomic.play.reminders import next_reminder
from engine.nomic.play.waiting import late_since

Alarm = tuple[datetime, Callable[[Move], None]]


def due(game: Game) -> datetime | None:
    if not game.playing:
        return None
    if game.awaited_roll and game.awaited_roll.round:
        return published_at(game.awaited_roll.round)
    if game.awaited_roll and not game.dispute:
        return game.awaited_roll.since  # the room is read until the roll is there
    return min(filter(None, [next_reminder(game), *(at for at, _ in alarms(game))]), default=None)


def alarms(game: Game) -> Iterator[Alarm]:
    if not game.playing or game.dispute or game.awaited_roll:
        return
    law, turn = law_of(game), game.turn
    for proposal in game.proposals.values():
        if proposal.opens:
            yield proposal.opens, partial(_end_grace, proposal=proposal)
    if closing := agenda.next_to_close(game):
        yield closing[0], partial(ballots.close, proposal=closing[1])
    if deadline := turn_deadline(game):
        yield deadline, turns.expire
    if end := round_ends(game):
        yield end, turns.finish_part
    for delayed in delayed_steps(game, law):
        if delayed.at:
            yield delayed.at, partial(resume, delayed=delayed)
    for event in (When.DAILY, When.WEEKLY, When.PLAYER_IDLE, When.PLAYER_LATE) if turn.number else ():
        for rule, index, trigger in law.triggers.get(event, ()):
            yield from _timed(game, rule, index, trigger)


def turn_deadline(game: Game) -> datetime | None:
    """A turn that began before its deadline's rule gets the whole time from then."""
    law, turn = law_of(game), game.turn
    if not law.settings.turn_deadline or turn.expired or turn.done or turn.ended or not turn.player:
        return None
    rule, debated = law.rule_for("turn_deadline"), game.bound and law.settings.debate_time
    # A debate that the rules impose must not use up the turn, or no vote might ever open (111).
    allowed = law.settings.turn_deadline + (debated or timedelta())
    return max(turn.started, _began(game, rule) if rule else NEVER) + allowed


def round_ends(game: Game) -> datetime | None:
    turn = game.turn
    return None if game.has_turns or turn.done else turn.started + law_of(game).settings.round_time


def remind(move: Move) -> None:
    at = next_reminder(move.game)
    if at and at <= move.now:
        later = next_reminder(move.game, move.now)
        move.emit(e.ReminderPutOff(later) if later and later > move.now else e.Reminded(move.now))


def _end_grace(move: Move, proposal: Proposal) -> None:
    try:
        proposals.open_when_debated(move, proposal, move.now)
    except Refused as refused:
        move.emit(e.Withdrawn(proposal.id, str(refused.refusal)))


def _began(game: Game, rule: Rule) -> datetime:
    return max(game.clocks.get(rule.number, Clocks()).began or NEVER, game.started or NEVER)


def _timed(game: Game, rule: Rule, index: int, trigger: Trigger) -> Iterator[Alarm]:
    def strike(move: Move, player: str) -> None:
        move.emit(e.ClockStruck(rule.number, index, player, move.now))
        pull(move, rule, trigger, player, {})

    began, struck = _began(game, rule), game.clocks.get(rule.number, Clocks()).struck.get(index, {})
    if not trigger.wait:
        at = _next_strike(trigger, struck.get("", began), ZoneInfo(game.zone))
        yield at, partial(strike, player="")
        return
    if trigger.when == When.PLAYER_IDLE:
        spells = {p.id: p.acted for p in game.players.values() if game.is_playing(p.id)}
    else:
        spells = late_since(game)
    for player, since in spells.items():
        at = max(since, began) + trigger.wait
        if struck.get(player, NEVER) < at:
            yield at, partial(strike, player=player)


def _next_strike(trigger: Trigger, after: datetime, zone: ZoneInfo) -> datetime:
    today = after.astimezone(zone).date()
    days = (today + timedelta(days=ahead) for ahead in range(9))
    chosen = (day for day in days if trigger.weekday in (None, day.weekday()))
    times = (datetime.combine(day, trigger.at, zone).astimezone(UTC) for day in chosen)
    return next(at for at in times if at > after)
