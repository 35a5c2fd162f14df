"""Turns (201, 202) and winning (207): all that happens by itself between one player's move and the next."""

from collections.abc import Callable
from functools import partial
from itertools import takewhile

from engine.nomic.interpreter.move import Move
from engine.nomic.interpreter.scope import rolled
from engine.nomic.interpreter.triggers import delayed_steps, fire, react, resume
from engine.nomic.interpreter.values import gain
from engine.nomic.mechanics.trigger_events import When
from engine.nomic.mechanics.values import POINTS
from engine.nomic.model import commands as c
from engine.nomic.model import events as e
from engine.nomic.model.state import Ending, Game
from engine.nomic.play import ballots, invitations, proposals
from engine.nomic.play.actions import lapse_offers
from engine.nomic.play.permissions import open_invitation
from engine.words import count

Step = Callable[[Move], None]


def roll_points(move: Move, command: c.Roll) -> None:
    player, law = command.by.id, move.law
    spec, rule = law.settings.points_dice, law.source("points_dice")
    roll = move.roll(player, "points", "points", spec)
    since = len(move.events)
    gain(move, player, POINTS, roll.total, rule, "" if rule else "fallback")
    react(move, since)
    fire(move, When.POINTS_ROLLED, player, **rolled(spec, roll.faces))
    move.emit(e.TurnDone())


def next_step(move: Move) -> Step | None:
    """The next thing that needs nobody's say."""
    game, turn = move.game, move.game.turn
    if not game.playing:
        return None
    if not any(map(game.is_playing, game.players)):
        return partial(finish, ending=Ending((), "Every player has forfeited.", game.cite(110)))
    if game.dispute or game.awaited_roll:
        return None
    if ending := game.claim or _win_by_points(move):
        return partial(finish, ending=ending)
    if turn.ended:
        return _start_turn if game.active else None
    if not turn.done and not game.is_active(turn.player):
        return partial(cut_short, why=f"{game.name(turn.player)} is no longer playing it.")
    if not turn.done and not turn.opened:
        return _open_turn
    if open_invitation(game) and not invitations.awaited_on_invitation(game):
        return partial(invitations.settle, passed=True, why="Everyone agreed.")
    if game.phase == "voting":
        return ballots.close if ballots.ready_to_close(move) else None
    if game.phase == "declaring":
        automatic = game.standing_declaration or move.law.settings.declaration == "automatic"
        return partial(proposals.declare, command=c.Declare()) if automatic else None
    return _end_turn if turn.done else None


def cut_short(move: Move, why: str, rule: str = "") -> None:
    """Ends a turn with no roll. An open vote is still counted, and an adopted change still declared (104)."""
    game = move.game
    forfeited = game.players[game.turn.player].status == "forfeited"
    if game.phase == "debating" or (game.phase == "voting" and forfeited):
        ballots.void_ballots(move, "the proposal was withdrawn")
        move.emit(e.Withdrawn(proposals.current(game).id, "The proposer's turn ended."))
    invitations.settle(move, False, "The turn ended first.")
    move.emit(e.TurnDone(why, rule))


def finish(move: Move, ending: Ending) -> None:
    """Ends the game, and leaves no vote open in its record."""
    if move.game.phase in ("debating", "voting"):
        move.emit(e.Withdrawn(proposals.current(move.game).id, "The game ended first."))
    invitations.settle(move, False, "The game ended first.")
    move.emit(e.GameEnded(ending))


def expire(move: Move) -> None:
    law, player = move.law, move.game.turn.player
    rule = law.source("turn_deadline")
    move.emit(e.TurnExpired(rule))
    fire(move, When.TURN_EXPIRED, player)
    if law.settings.turn_expiry == "nothing":
        return
    if move.game.phase == "voting":
        ballots.close(move)
    if not move.game.turn.done:
        cut_short(move, "Its time ran out.", rule)
    if law.settings.turn_expiry == "away" and move.game.is_active(player) and len(move.game.active) > 1:
        move.emit(e.StatusChanged(player, "away", "their turn ran out of time", rule))


def _start_turn(move: Move) -> None:
    game, last = move.game, move.game.turn
    passed = _due_to_miss(game)
    player = next(key for key in game.queue if game.is_active(key) and key not in passed)
    new_round = not last.round or _round_is_over(move)
    move.emit(
        e.TurnStarted(
            last.number + 1 if last.number else game.first_turn, last.round + new_round, player, move.now
        )
    )
    for key in passed:
        _miss_turn(move, key, move.game.queue)


def _due_to_miss(game: Game) -> list[str]:
    """Those at the head of the queue who are to be passed over. Never all of it (111)."""
    line = [key for key in game.queue if game.is_active(key)]
    return list(takewhile(lambda key: game.players[key].misses_turn, line[:-1]))


def _miss_turn(move: Move, key: str, queue: tuple[str, ...]) -> None:
    player = move.game.players[key]
    move.emit(e.Reordered(queue, f"{player.name} misses a turn.", player.misses_turn, missed=key))


def _open_turn(move: Move) -> None:
    """Pools come first, so that a rule can add to them as the turn starts."""
    ballots.fill_pools(move)
    move.emit(e.TurnOpened())
    turn = move.game.turn
    if turn.starts_round:
        fire(move, When.ROUND_STARTED)
    fire(move, When.TURN_STARTED, turn.player)
    for delayed in delayed_steps(move.game, move.law):
        if delayed.turn is not None and delayed.turn <= turn.number and delayed in move.game.delayed:
            resume(move, delayed)


def _end_turn(move: Move) -> None:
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
    return all(player.id in move.game.turn.had_turn for player in move.game.active)


def _win_by_points(move: Move) -> Ending | None:
    game, law = move.game, move.law
    players = [player for player in game.players.values() if game.is_playing(player.id)]
    target, exact = law.settings.win_points, law.settings.win_when == "exact"
    scores = [p.points for p in players if p.points == target or (p.points > target and not exact)]
    if not scores:
        return None
    winners = tuple(player.id for player in players if player.points == max(scores))
    why = f"With {count(max(scores), 'point')}; the target was {target:,}."
    return Ending(winners, why, law.source("win_points"))
