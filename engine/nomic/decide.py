"""Turns a command into events, or into a refusal that cites its rule."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any

import msgspec
from msgspec.structs import replace

from engine.basics import Refusal, Refused
from engine.dice import Ask, Dice, outside_roll, parse_casual
from engine.nomic import (
    actions,
    alarms,
    ballots,
    disputes,
    legal,
    lobby,
    membership,
    proposals,
    scribe,
    transfer,
    turns,
)
from engine.nomic import commands as c
from engine.nomic import events as e
from engine.nomic.law import law_of
from engine.nomic.mechanics.settings import ESSENTIAL
from engine.nomic.move import Move, NotRolledYet
from engine.nomic.roster import judge_of
from engine.nomic.state import Game, OutsideRoll, Wait
from engine.nomic.triggers import fire
from engine.nomic.waiting import stage

_MOST_ALARMS_IN_A_MOVE = 50
_MOST_TURNS_IN_A_MOVE = 40


def decide(game: Game, command: c.Command, dice: Dice, now: datetime) -> list[e.NomicEvent] | Refusal:
    move = Move(game, dice, now)
    try:
        if isinstance(command, c.Posted | c.CasualRoll):
            _obey(move, command)  # neither is play, so neither moves the game's clocks
        else:
            _ring_alarms(move)
            _attempt(move, command)
    except Refused as refused:
        return refused.refusal
    if move.events:
        _settle(move)
        _note_changes(move, game)
    return move.events


def _attempt(move: Move, command: c.Command) -> None:
    """Runs a command, and counts it as its player's activity if it did anything."""
    who, before = command.by.id, move.mark()
    legal.check_card(move.game, command)
    if move.game.playing and who in move.game.players and not move.game.wait:
        _or_wait(move, partial(_as_player, command=command), command)
    else:
        _obey(move, command)
    if len(move.events) > before[1] and who in move.game.players and move.game.playing:
        move.emit(e.Acted(who, move.now))


def _as_player(move: Move, command: c.Command) -> None:
    if not isinstance(command, c.SetAway):
        fire(move, "player_acted", command.by.id)
    _run(move, command)


def _obey(move: Move, command: c.Command) -> None:
    _or_wait(move, partial(_run, command=command), command)


def _run(move: Move, command: c.Command) -> None:
    command = _meant(move.game, command)
    legal.check(move.game, type(command), command.by.id)
    _HANDLERS[type(command)](move, command)


def _meant(game: Game, command: c.Command) -> c.Command:
    """While only an invitation is being voted on, a typed vote is a vote on it."""
    if legal.open_invitation(game) and not command.proposal:
        if isinstance(command, c.CastVote) and game.phase != "voting":
            return c.AnswerInvitation(command.side == "yes", by=command.by)
        if isinstance(command, c.OpenVote) and game.phase == "proposing":
            raise Refused("the vote on the invitation is already open.", game.cite(212))
    return command


def _ring_alarms(move: Move) -> None:
    for _ in range(_MOST_ALARMS_IN_A_MOVE):
        ringing = [alarm for alarm in alarms.alarms(move.game) if alarm[0] <= move.now]
        if not ringing:
            return
        _or_wait(move, min(ringing, key=lambda alarm: alarm[0])[1], c.Tick())
        _settle(move)


def _settle(move: Move) -> None:
    first = move.game.turn.number
    disputes.replace_absent_judge(move)
    while step := turns.next_step(move):
        if move.game.turn.number > max(first, move.game.first_turn) + _MOST_TURNS_IN_A_MOVE:
            move.muted |= {
                rule.number for rule in move.law.mechanics
            }  # some rule is ending every turn at once
        _or_wait(move, step, None)
    actions.lapse_offers(move)


def _or_wait(move: Move, work: Callable[[Move], None], command: c.Command | None) -> None:
    """Does the work, unless it needs a roll from the room: then none of it happens until that roll is in."""
    mark = move.mark()
    try:
        work(move)
    except NotRolledYet as needed:
        move.rewind(mark)
        if move.game.wait or isinstance(command, c.Together):
            raise Refused(
                "that needs a roll in the dice room. Do it by itself, once no other roll is awaited."
            ) from needed
        ask, game = needed.ask, move.game
        code = move.dice.code(game.ledger, f"{game.revision} {ask.action} {move.now.isoformat()}")
        stored = msgspec.to_builtins(command) if command else None
        supplied = move.supplied[move.used :]
        move.emit(
            e.RollAwaited(
                Wait(code, needed.room, ask.dice, ask.player, ask.purpose, move.now, stored, supplied)
            )
        )


def _supply_roll(move: Move, command: c.SupplyRoll) -> None:
    wait, by = move.game.wait, command.by
    assert wait
    if command.code not in ("", wait.code):
        raise Refused("That roll has already been made.")
    outside = OutsideRoll(wait.dice, command.faces, "scribe" if by.id else "room")
    outside_roll(
        move.game.ledger, Ask("", "", "", wait.dice), outside.faces, outside.source
    )  # do the faces fit?
    move.supplied = (*wait.supplied, outside)
    faces = ", ".join(map(str, command.faces))
    how = f"{by.name}, as Scribe, entered an outside roll: {faces}." if by.id else f"The room rolled {faces}."
    move.emit(e.WaitEnded(wait, how))
    if not wait.command:
        return
    kind = next(kind for kind in _HANDLERS if kind.__name__ == wait.command["command"])
    mark = move.mark()
    try:
        if kind is c.Tick:
            _ring_alarms(move)
        else:
            _obey(move, msgspec.convert(wait.command, kind))
    except Refused as refused:
        move.rewind(mark)
        move.supplied = ()
        move.emit(
            e.Announced(f"The move that waited for that roll is no longer legal. {refused.refusal}", "")
        )


def _tick(move: Move, command: c.Tick) -> None:
    wait = move.game.wait
    if wait and wait.trouble != command.room_trouble and not move.events:
        move.emit(e.RollAwaited(replace(wait, trouble=command.room_trouble)))
    if stage(move.game) == move.game.waiting.stage:
        alarms.remind(move)


def _together(move: Move, command: c.Together) -> None:
    for part in command.commands:
        _run(move, replace(part, by=command.by))


def _roll_casually(move: Move, command: c.CasualRoll) -> None:
    if command.by_button and command.by.id not in move.game.players:
        raise Refused("That button is for players. Anyone can roll by saying “#2d6 #comment”.")
    spec, comment = parse_casual(command.line)
    action = c.ROLL_BY_BUTTON if command.by_button else "casual roll"
    move.emit(*move.dice.roll(move.game.ledger, Ask(command.by.id, "casual", action, spec, comment)))


def _note_changes(move: Move, before: Game) -> None:
    game = move.game
    if game.playing and before.playing and game.rulebook is not before.rulebook:
        for setting, what in ESSENTIAL.items():
            if law_of(before).source(setting) and not move.law.source(setting):
                move.emit(e.FellBack(what, judge_of(game)))
    if (now := stage(game)) != game.waiting.stage:
        move.emit(e.WaitingBegan(now, move.now))


_HANDLERS: dict[type[c.Command], Callable[[Move, Any], None]] = {
    c.NewGame: lobby.new_game,
    c.Join: membership.join,
    c.Salt: lobby.salt,
    c.NameOfficer: lobby.name_officer,
    c.Reclaim: lobby.reclaim,
    c.BindSeat: membership.bind_seat,
    c.ChooseReading: lobby.choose_reading,
    c.SetZone: lobby.set_zone,
    c.SetReminders: lobby.set_reminders,
    c.SetFallback: lobby.set_fallback,
    c.SetStandingDeclaration: lobby.set_standing_declaration,
    c.Together: _together,
    c.ImportGame: transfer.import_game,
    c.Start: lobby.start,
    c.EndGame: lobby.end_game,
    c.Propose: proposals.propose,
    c.Edit: proposals.edit,
    c.Withdraw: proposals.withdraw,
    c.OpenVote: proposals.call_vote,
    c.CastVote: ballots.cast,
    c.Declare: proposals.declare,
    c.Roll: turns.roll_points,
    c.Act: actions.act,
    c.AnswerOffer: actions.answer_offer,
    c.Invite: membership.invite,
    c.AnswerInvitation: membership.answer_invitation,
    c.Accept: membership.accept,
    c.Admit: membership.admit,
    c.Forfeit: membership.forfeit,
    c.SetAway: membership.set_away,
    c.Nick: membership.nick,
    c.RaiseDispute: disputes.raise_dispute,
    c.Judge: disputes.judge,
    c.ConfirmImpossible: disputes.confirm_impossible,
    c.Correct: scribe.correct,
    c.Attach: scribe.attach,
    c.Adjust: scribe.adjust,
    c.Posted: membership.posted,
    c.RecordPost: membership.posted,
    c.CasualRoll: _roll_casually,
    c.SupplyRoll: _supply_roll,
    c.Tick: _tick,
}
