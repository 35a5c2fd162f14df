"""Disputes and the Judge (209), and the win when play is impossible (210)."""

from msgspec.structs import replace

from engine.basics import Refused, checked_text
from engine.nomic.interpreter.language import law_of
from engine.nomic.interpreter.move import Move
from engine.nomic.interpreter.roster import judge_of, player_before
from engine.nomic.interpreter.triggers import fire
from engine.nomic.mechanics.trigger_events import When
from engine.nomic.model import commands as c
from engine.nomic.model import events as e
from engine.nomic.model.reasons import Why
from engine.nomic.model.state import Game
from engine.nomic.model.stored import Dispute, Ending
from engine.nomic.play import permissions
from engine.nomic.play.permissions import handles
from engine.nomic.play.turns import finish

DISPUTE_LENGTH = 2_000


@handles(c.RaiseDispute, permissions.playing, permissions.member, permissions.no_dispute)
def raise_dispute(move: Move, command: c.RaiseDispute) -> None:
    game = move.game
    text = checked_text(command.text, "what you dispute", DISPUTE_LENGTH)
    dispute = Dispute(
        game.disputes + 1, command.by.id, text, judge_of(game, move.law, command.by.id), move.now
    )
    what = f"{game.name(command.by.id)} raised a dispute, for {dispute.judge.name} to judge: {text}"
    move.emit(e.Disputed(dispute, what))
    fire(move, When.DISPUTE_RAISED, command.by.id)


def _is_judge(game: Game, who: str) -> None:
    if not game.dispute:
        raise Refused("there is no dispute to rule on.", game.cite(209))
    if who != game.dispute.judge.id and not _stands_in(game, who):
        raise Refused(f"the Judge of this dispute is {game.dispute.judge.name}.", game.cite(209))
    if game.dispute.stuck:
        raise Refused("your finding is with the Scribe.", game.cite(210))


def _stands_in(game: Game, who: str) -> bool:
    """Where the Scribe judges, so may the deputy. An absent Scribe would otherwise pause play for good."""
    return law_of(game).settings.judge == "scribe" and any(who == person.id for person in game.scribes)


@handles(c.Judge, permissions.playing, _is_judge)
def judge(move: Move, command: c.Judge) -> None:
    game = move.game
    dispute = _named(game, command.dispute)
    ruling = checked_text(command.ruling, "your ruling", DISPUTE_LENGTH)
    if command.by.id != dispute.judge.id:
        what = f"{command.by.name} stands in for {dispute.judge.name} as Judge."
        dispute = replace(dispute, judge=command.by)
        move.emit(e.Disputed(dispute, what))
    if not command.stuck:
        move.emit(e.Ruled(dispute, ruling, move.now - dispute.raised))
        if dispute.judge.id in game.players:
            fire(move, When.DISPUTE_RULED, dispute.judge.id)
        return
    if not move.law.settings.impossible_play_wins:
        raise Refused("No rule in force gives a win when play is impossible.")
    if not game.is_active(command.stuck):
        why = "name the first active player who is unable to complete a turn."
        raise Refused(why, move.law.source("impossible_play_wins"))
    what = f"{dispute.judge.name} finds that {game.name(command.stuck)} cannot complete a turn: {ruling}"
    move.emit(e.Disputed(replace(dispute, stuck=command.stuck, finding=ruling), what))


def _has_finding(game: Game, who: str) -> None:
    if not game.dispute or not game.dispute.stuck:
        raise Refused("the Judge has not found that play is impossible.", game.cite(210))


@handles(c.ConfirmImpossible, permissions.playing, permissions.scribe, _has_finding)
def confirm_impossible(move: Move, command: c.ConfirmImpossible) -> None:
    dispute = _named(move.game, command.dispute)
    if not command.agreed:
        what = f"{command.by.name}, as Scribe, did not confirm the finding. It goes back to the Judge."
        move.emit(e.Disputed(replace(dispute, stuck="", finding=""), what))
        return
    move.emit(e.Ruled(dispute, dispute.finding, move.now - dispute.raised))
    finish(move, Ending((dispute.stuck,), Why.IMPOSSIBLE(), move.law.source("impossible_play_wins")))


def follow_the_roster(move: Move) -> None:
    """A dispute cannot wait on a Judge who has gone, or crown a player who has."""
    game, dispute = move.game, move.game.dispute
    if dispute and dispute.stuck and not game.is_playing(dispute.stuck):
        what = f"{game.name(dispute.stuck)} has forfeited, so the finding goes back to the Judge."
        dispute = replace(dispute, stuck="", finding="")
        move.emit(e.Disputed(dispute, what))
    if not dispute or dispute.stuck or game.is_active(dispute.judge.id):
        return
    judge = judge_of(game, move.law, dispute.by)
    if judge.id in dispute.overruled:
        judge = player_before(game, judge.id, {game.turn.player, *dispute.overruled})
    if judge.id != dispute.judge.id:
        what = f"{dispute.judge.name} is not playing, so {judge.name} takes over as Judge."
        move.emit(e.Disputed(replace(dispute, judge=judge), what))


def _named(game: Game, number: int) -> Dispute:
    assert game.dispute
    if number not in (0, game.dispute.number):
        raise Refused("that dispute has been settled, and the ruling is final.", game.cite(209))
    return game.dispute
