"""Turns (201, 202) and winning (207): all that happens by itself between one player's move and the next."""

from collections.abc import Callable
from functools import partial
from itertools import takewhile

from engine.nomic.interpreter.move import Move
from engine.nomic.interpreter.scope import earned, rolled
from engine.nomic.interpreter.secrets import open_draws
from engine.nomic.interpreter.triggers import delayed_steps, fire, react, resume
from engine.nomic.interpreter.values import gain
from engine.nomic.mechanics.trigger_events import When
from engine.nomic.mechanics.values import POINTS
from engine.nomic.model import commands as c
from engine.nomic.model import events as e
from engine.nomic.model.reasons import Reason, Why
from engine.nomic.model.starting import CLASSIC
from engine.nomic.model.state import Game
from engine.nomic.model.stored import FOR_POINTS, Ending
from engine.nomic.play import agenda, ballots, invitations, motions, permissions, proposals
from engine.nomic.play.actions import lapse_offers
from engine.nomic.play.permissions import handles, open_invitation

Step = Callable[[Move], None]


@handles(c.Roll, permissions.unpaused, permissions.has_turn, permissions.may_roll)
def roll_points(move: Move, command: c.Roll) -> None:
    player, law = command.by.id, move.law
    spec, rule = law.settings.points_dice, law.source("points_dice")
    assert spec  # or the turn would have ended by itself
    roll = move.roll(player, FOR_POINTS, "points", spec)
    since = len(move.events)
    points, why = earned(move, law.rule_for("points_dice"), player, POINTS, roll.total)
    gain(move, player, POINTS, points, rule, why or ("" if rule else Why.FALLBACK()))
    react(move, since)
    fire(move, When.POINTS_ROLLED, player, **rolled(spec, roll.faces))
    move.emit(e.TurnDone())


def next_step(move: Move) -> Step | None:
    """The next thing that needs nobody's say."""
    game, turn = move.game, move.game.turn
    if not game.playing:
        return None
    if not any(map(game.is_playing, game.players)):
        return partial(finish, ending=Ending((), Why.ALL_FORFEITED(), game.cite(110)))
    if game.dispute or game.awaited_roll:
        return None
    if ending := game.claim or _win_by_points(move):
        return _change_in_hand(move) or partial(finish, ending=ending)
    if turn.ended:
        return _start_turn if game.active else None
    if not turn.done and turn.player and not game.is_active(turn.player):
        return partial(cut_short, why=Why.NOT_PLAYING(game.name(turn.player)))
    if not turn.done and not turn.opened:
        return _open_turn
    if open_invitation(game) and not invitations.awaited_on_invitation(game):
        return partial(invitations.settle, passed=True, why=Why.ALL_AGREED())
    return _next_for_a_proposal(move) or _next_for_the_turn(move)


def _change_in_hand(move: Move) -> Step | None:
    """One that takes effect as its vote ends comes before a win by the points that the vote gave.

    In the classic turn, declaring is a step of its own, and a win is checked before it.
    """
    game = move.game
    for proposal in game.undecided if move.law.settings.declaration == "automatic" else ():
        in_a_classic_turn = game.ruleset == CLASSIC and not proposal.own_thread
        if proposal.stage == "adopted" and not (proposal.motion or in_a_classic_turn):
            return partial(proposals.declare, command=c.Declare(proposal=proposal.id))
    return None


def _next_for_a_proposal(move: Move) -> Step | None:
    game, settings = move.game, move.law.settings
    automatic, concurrent = (
        game.standing_declaration or settings.declaration == "automatic",
        settings.concurrent,
    )
    gone = {key for key in game.players if not game.is_playing(key)}
    for proposal in game.undecided:
        if proposal.stage == "adopted":
            if proposal.motion:
                return partial(motions.carry_out, proposal=proposal)
            if automatic:
                return partial(proposals.declare, command=c.Declare(proposal=proposal.id))
        elif proposal.author in gone and proposal.own_thread and not proposal.motion:
            if not proposal.vote or game.players[proposal.author].status == "forfeited":
                return partial(ballots.withdraw, proposal=proposal, why=Why.PROPOSER_LEFT())
        elif (
            not concurrent and proposal.own_thread and not proposal.vote and proposal.id != game.turn.proposal
        ):
            return partial(ballots.withdraw, proposal=proposal, why=Why.PROCEDURE_CHANGED())
    closing = agenda.next_to_close(game)
    return partial(ballots.close, proposal=closing[1]) if closing and closing[0] <= move.now else None


def _next_for_the_turn(move: Move) -> Step | None:
    game, settings = move.game, move.law.settings
    if game.turn.done:
        held = game.phase_of(game.bound) in ("voting", "declaring") or (game.has_turns and game.overruling)
        return None if held else _end_turn
    if not game.has_turns:
        return finish_part if settings.turns else None
    nothing_to_roll = not settings.points_dice and game.phase == "rolling" and not open_invitation(game)
    return finish_part if nothing_to_roll else None


def finish_part(move: Move) -> None:
    """Ends a turn that has no roll, or a round that has no turns."""
    move.emit(e.TurnDone())


def cut_short(move: Move, why: Reason, rule: str = "") -> None:
    """Ends a turn with no roll. An open vote is still counted, and an adopted change still declared (104)."""
    game = move.game
    forfeited = game.players[game.turn.player].status == "forfeited"
    if (proposal := game.bound) and (proposal.stage == "draft" or (proposal.stage == "open" and forfeited)):
        ballots.withdraw(move, proposal, Why.PROPOSERS_TURN_ENDED())
    invitations.settle(move, False, Why.TURN_ENDED_FIRST())
    move.emit(e.TurnDone(why, rule))


def finish(move: Move, ending: Ending) -> None:
    """Ends the game, and leaves no vote open in its record."""
    unfinished = [proposal for proposal in move.game.undecided if proposal.outcome == "open"]
    move.emit(*(e.Withdrawn(proposal.id, Why.GAME_ENDED_FIRST()) for proposal in unfinished))
    invitations.settle(move, False, Why.GAME_ENDED_FIRST())
    open_draws(move)
    move.emit(e.GameEnded(ending))


def expire(move: Move) -> None:
    law, player = move.law, move.game.turn.player
    rule = law.source("turn_deadline")
    move.emit(e.TurnExpired(rule))
    fire(move, When.TURN_EXPIRED, player)
    if law.settings.turn_expiry == "nothing":
        return
    if (proposal := move.game.bound) and proposal.stage == "open":
        ballots.close(move, proposal)
    if not move.game.turn.done:
        cut_short(move, Why.OUT_OF_TIME(), rule)
    if law.settings.turn_expiry == "away" and move.game.is_active(player) and len(move.game.active) > 1:
        move.emit(e.StatusChanged(player, "away", Why.TIMED_OUT(), rule))


def _start_turn(move: Move) -> None:
    game, last = move.game, move.game.turn
    passed, player = [], ""
    if move.law.settings.turns:
        passed = _due_to_miss(game)
        player = next(key for key in game.queue if game.is_active(key) and key not in passed)
    number = last.number + 1 if last.number else game.first_turn
    move.emit(e.TurnStarted(number, last.round + (not last.round or _round_is_over(move)), player, move.now))
    for key in passed:
        _miss_turn(move, key, move.game.queue)


def _due_to_miss(game: Game) -> list[str]:
    """Those at the head of the queue who are to be passed over. Never all of it (111)."""
    line = [key for key in game.queue if game.is_active(key)]
    return list(takewhile(lambda key: game.players[key].misses_turn, line[:-1]))


def _miss_turn(move: Move, key: str, queue: tuple[str, ...]) -> None:
    player = move.game.players[key]
    move.emit(e.Reordered(queue, Why.MISSES(player.name), player.misses_turn, missed=key))


def _open_turn(move: Move) -> None:
    """Pools come first, so that a rule can add to them as the turn starts."""
    ballots.fill_pools(move)
    move.emit(e.TurnOpened())
    turn = move.game.turn
    if turn.starts_round:
        fire(move, When.ROUND_STARTED)
    if turn.player:
        fire(move, When.TURN_STARTED, turn.player)
    for delayed in delayed_steps(move.game, move.law):
        if delayed.turn is not None and delayed.turn <= turn.number and delayed in move.game.delayed:
            resume(move, delayed)


def _end_turn(move: Move) -> None:
    if move.game.has_turns:
        fire(move, When.TURN_ENDED, move.game.turn.player)
    for key in _due_to_miss(move.game):  # a round can end on a missed turn
        if not _round_is_over(move):
            past = move.game.queue.index(key) + 1
            _miss_turn(move, key, move.game.queue[past:] + move.game.queue[:past])
    if _round_is_over(move):
        fire(move, When.ROUND_ENDED)
    move.emit(e.TurnEnded())
    lapse_offers(move)


def _round_is_over(move: Move) -> bool:
    game = move.game
    by_turns = game.has_turns and move.law.settings.turns
    return not by_turns or all(player.id in game.turn.had_turn for player in game.active)


def _win_by_points(move: Move) -> Ending | None:
    game, law = move.game, move.law
    players = [player for player in game.players.values() if game.is_playing(player.id)]
    target, exact = law.settings.win_points, law.settings.win_when == "exact"
    if target is None:
        return None
    scores = [p.points for p in players if p.points == target or (p.points > target and not exact)]
    if not scores:
        return None
    winners = tuple(player.id for player in players if player.points == max(scores))
    return Ending(winners, Why.REACHED_THE_TARGET(max(scores), target), law.source("win_points"))
