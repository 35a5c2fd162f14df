"""Turns a command into events, or into a refusal that cites its rule."""

from datetime import datetime
from functools import partial

from msgspec.structs import replace

from engine.basics import Refusal, Refused
from engine.dice import Ask, Dice
from engine.dice.notation import parse_casual
from engine.nomic.interpreter import awaited_rolls
from engine.nomic.interpreter.language import begin, law_of
from engine.nomic.interpreter.move import Move, NotRolledYet
from engine.nomic.interpreter.roster import judge_of
from engine.nomic.interpreter.secrets import stow
from engine.nomic.interpreter.things import release_leavers
from engine.nomic.interpreter.triggers import pull, report
from engine.nomic.mechanics.evaluation import Fault
from engine.nomic.mechanics.settings import essential
from engine.nomic.mechanics.structure import Trigger
from engine.nomic.mechanics.trigger_events import When
from engine.nomic.mechanics.vocabulary import Reach
from engine.nomic.model import commands as c
from engine.nomic.model import events as e
from engine.nomic.model.reasons import Because, Why
from engine.nomic.model.state import Game
from engine.nomic.model.stored import CASUAL
from engine.nomic.play import actions, alarms, disputes, permissions, turns
from engine.nomic.play.permissions import handles
from engine.nomic.play.waiting import stage
from engine.words import listed

_MOST_ALARMS_IN_A_MOVE = 50
_MOST_TURNS_IN_A_MOVE = 40
# These ring no alarm and are no player's activity. So no move ends one game and makes the next.
_NOT_PLAY = (c.Posted, c.CasualRoll, c.NewGame, c.Reclaim)


def decide(game: Game, command: c.Command, dice: Dice, now: datetime) -> list[e.NomicEvent] | Refusal:
    move = begin(game, dice, now)
    try:
        if not isinstance(command, _NOT_PLAY):
            _ring_alarms(move)
        _attempt(move, command)
    except Refused as refused:
        return refused.refusal
    if move.events or move.game.secrets is not game.secrets:
        release_leavers(move, game)
        _settle(move)
        _announce_fallbacks(move, game)
        stow(move, game)
    return move.events


def _attempt(move: Move, command: c.Command) -> None:
    """Runs a command, and counts it as its player's activity if it did anything."""
    game, who, before = move.game, command.by.id, len(move.events)
    permissions.check_card(game, command)
    if isinstance(command, c.Act) and (granted := move.law.actions.get(command.action)):
        command = replace(
            command, sealed=bool(granted[1].queue or move.law.secrecy.hushed_inputs(granted[1]))
        )
    if awaited_rolls.hold_succession(move, command):
        return
    awaited_rolls.hold_still(move, command)
    if isinstance(command, c.Posted) and awaited_rolls.awaited_round(game):
        _hold_post(move, command)
        return
    plays = game.playing and game.is_playing(who) and not isinstance(command, _NOT_PLAY)
    noticed = plays and not game.awaited_roll and not isinstance(command, c.SetAway | c.Forfeit)
    awaited_rolls.or_wait(move, partial(_run_as_player if noticed else _run, command=command), command)
    if game.awaited_roll and awaited_rolls.alarm_waits(move.game):
        return  # or an idle player who has seen the roll for their idleness could void it
    if plays and len(move.events) > before and move.game.playing:
        move.emit(e.Acted(who, move.now))


def _hold_post(move: Move, post: c.Posted) -> None:
    """A post cannot be refused and made again, so one that a rule answers is kept until the round is in."""
    wait, mark, poster = move.game.awaited_roll, move.mark(), post.by
    assert wait
    try:
        _run(move, post)
        answered = move.game is not mark[0]
    except NotRolledYet:
        answered = True
    move.rewind(mark)
    if answered and poster not in wait.posters:
        move.emit(e.RollAwaited(replace(wait, posters=(*wait.posters, poster))))


def _run_as_player(move: Move, command: c.Command) -> None:
    """Rules hear of a move before it is made, so that one can bring its player back from away.

    If they roll dice they hear afterwards, or a refusal would give away a roll that was never stored.
    """
    triggers = move.law.triggers
    chained = any(_rolls(trigger) for _, _, trigger in triggers.get(When.VALUE_CHANGED, ()))
    late, was_away = [], not move.game.is_active(command.by.id)
    for rule, _, trigger in triggers.get(When.PLAYER_ACTED, ()):
        if _rolls(trigger) or (chained and any(Reach.VALUES in s.by_reach for s in trigger.body.walk())):
            late.append((rule, trigger))
        else:
            pull(move, rule, trigger, command.by.id, {})
    mark = move.mark()
    try:
        _run(move, command)
    except Refused:
        move.rewind(mark)
        if not (was_away and move.game.is_active(command.by.id)):
            raise
        # Trying is enough to come back, since most moves are closed to someone who has been away.
        move.emit(e.Announced(_only_back(move.game, command), ""))
        return
    for rule, trigger in late if move.game.playing else ():
        pull(move, rule, trigger, command.by.id, {})


def _only_back(game: Game, command: c.Command) -> Because:
    who, proposal = command.by.id, game.proposal(command.proposal)
    if isinstance(command, c.CastVote) and proposal and proposal.vote and who not in proposal.vote.voters:
        return Why.BACK_TOO_LATE(game.name(who), proposal.id)
    return Why.BACK_ONLY(game.name(who))


def _rolls(trigger: Trigger) -> bool:
    return any(s.roll or s.pick_one or any(each.rolls for each in s.effects) for s in trigger.body.walk())


def _run(move: Move, command: c.Command) -> None:
    permissions.run(move, _meant(move.game, command))


def _meant(game: Game, command: c.Command) -> c.Command:
    """While only an invitation is being voted on, a typed vote is a vote on it."""
    if permissions.open_invitation(game) and not command.proposal:
        if isinstance(command, c.CastVote) and game.phase != "voting" and not command.choice:
            who = command.by.id
            if others := [
                each.id for each in game.undecided if permissions.may(game, c.CastVote, who, each.id)
            ]:
                if not permissions.may(game, c.AnswerInvitation, who):
                    return command
                why = f"That could mean the invitation or {listed(others[:6], 'or')}, so nothing was done."
                raise Refused(f"{why} Which one? Say “invite yes”, or like “vote {others[0]} yes”.")
            if command.buy:
                why = "an invitation needs everyone's yes, so bought votes would be wasted."
                raise Refused(why, game.cite(212))
            return c.AnswerInvitation(command.side == "yes", by=command.by)
        if (
            isinstance(command, c.OpenVote)
            and all(each.vote for each in game.undecided)
            and game.phase == "proposing"
        ):
            raise Refused("the vote on the invitation is already open.", game.cite(212))
    return command


def _ring_alarms(move: Move) -> None:
    for _ in range(_MOST_ALARMS_IN_A_MOVE):
        ringing = [alarm for alarm in alarms.alarms(move.game) if alarm[0] <= move.now]
        if not ringing:
            return
        awaited_rolls.or_wait(move, min(ringing, key=lambda alarm: alarm[0])[1], c.Tick())
        _settle(move)


def _settle(move: Move) -> None:
    """Plays on until somebody's say is needed."""
    last = max(move.game.turn.number, move.game.first_turn) + _MOST_TURNS_IN_A_MOVE
    for rule, why in move.law.unreadable.items() if move.game.playing else ():
        fault = Fault(f"it is disabled until amended, because its mechanics cannot be read: {why}")
        report(move, rule, fault)
    disputes.follow_the_roster(move)
    while step := turns.next_step(move):
        if move.game.turn.number > last:  # some rule is ending every turn at once
            move.muted |= {rule.number for rule in move.law.mechanics}
        awaited_rolls.or_wait(move, step)
    actions.lapse_offers(move)
    _note_stage(move)


def _note_stage(move: Move) -> None:
    if (now := stage(move.game)) != move.game.reminder_clock.stage:
        move.emit(e.WaitingBegan(now, move.now))


def _announce_fallbacks(move: Move, before: Game) -> None:
    game = move.game
    if game.playing and before.playing and game.rulebook is not before.rulebook:
        for setting, what in essential(move.law.settings).items():
            if law_of(before).source(setting) and not move.law.source(setting):
                move.emit(e.FellBack(what, judge_of(game, move.law)))


def _awaits_roll(game: Game, who: str) -> None:
    if not game.awaited_roll:
        raise Refused("The game is not waiting for a roll.")
    if not game.awaited_roll.round:
        permissions.no_dispute(game, who)
    if who:
        permissions.scribe(game, who)


@handles(c.SupplyRoll, permissions.playing, _awaits_roll)
def _supply_roll(move: Move, command: c.SupplyRoll) -> None:
    wait, now = move.game.awaited_roll, move.now
    assert wait
    waited = awaited_rolls.take_roll(move, command)
    mark = move.mark()
    try:
        if isinstance(waited, c.Tick) and not waited.by.id:
            _ring_alarms(move)
        elif waited:
            move.now = wait.since if wait.round else now  # so that a late round cannot make it illegal
            _attempt(move, waited)
    except Refused as refused:
        move.rewind(mark)
        move.supplied = ()
        what = f"The move that waited for that roll is no longer legal. {refused.refusal}"
        move.emit(e.Announced(what, ""))
    move.now = now
    awaited_rolls.succeed(move, wait)
    for poster in wait.posters:
        _settle(move)
        move.heard = None  # the poster may have seen it
        if move.game.playing:
            _attempt(move, c.Posted(by=poster))


@handles(c.Tick)  # the alarms that it rings may have just ended the game
def _tick(move: Move, command: c.Tick) -> None:
    if not move.events:
        awaited_rolls.note_trouble(move, command.room_trouble)
    _note_stage(move)
    alarms.remind(move)


@handles(c.Together, permissions.unfinished)
def _together(move: Move, command: c.Together) -> None:
    drafts = move.game.drafts
    for part in command.commands:
        drafted = f"P{drafts + 1}" if move.game.drafts > drafts else ""
        _run(move, replace(part, by=command.by, proposal=part.proposal or drafted))


@handles(c.Accept, permissions.playing)
def _accept(move: Move, command: c.Accept) -> None:
    game, who = move.game, command.by
    if not game.is_invited(who.id):
        if who.id not in game.players and all(offer.approver.id != who.id for offer in game.offers):
            raise Refused("the players have not voted to invite you.", game.cite(212))
        _run(move, c.AnswerOffer(command.agreed, by=who))
    elif command.agreed:
        _run(move, c.Join(command.contribution, by=who))
    else:
        move.emit(e.InvitationDeclined(who))


def _keeps_rolls(game: Game, who: str) -> None:
    if not game.id:
        why = "Rolls are kept in a game's record, so that they can be verified."
        raise Refused(f"{why} Say “new game” first. It need not be started.")


@handles(c.CasualRoll, _keeps_rolls)
def _roll_casually(move: Move, command: c.CasualRoll) -> None:
    if command.by_button and command.by.id not in move.game.players:
        raise Refused("That button is for players. Anyone can roll by saying “#2d6 #comment”.")
    spec, comment = parse_casual(command.line)
    if command.by.id not in move.game.players and move.game.name(command.by.id) != command.by.name:
        move.emit(e.Introduced(command.by))
    action = c.ROLL_BY_BUTTON if command.by_button else "casual roll"
    move.emit(*move.dice.roll(move.game.ledger, Ask(command.by.id, CASUAL, action, spec, comment)))
