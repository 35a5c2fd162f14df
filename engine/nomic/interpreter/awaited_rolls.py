"""Rule 203 as written: play stops at each roll until it comes from the group's room or the beacon."""

from collections.abc import Callable
from datetime import datetime, timedelta

import msgspec

from engine.basics import Refused
from engine.dice.beacon import BEACON, published_at, round_to_await
from engine.dice.ledger import Ask, outside_roll
from engine.nomic.interpreter.move import Move, NotRolledYet
from engine.nomic.model import commands as c
from engine.nomic.model import events as e
from engine.nomic.model.state import Game
from engine.nomic.model.stored import AwaitedRoll, OutsideRoll

# A room that answers, but in a way that the bot cannot read, must not stop the game for good.
_PATIENCE = timedelta(days=1)
# A round this far off was chosen by a clock that has since been put right.
_FAR_OFF = timedelta(days=1)
# A beacon that is gone for good must not strand the channel.
_LOST_AFTER = timedelta(days=7)
_LOST = " It has failed for a week, so the Admin may say “end game”, with no winner."
_HARMLESS = (c.SupplyRoll, c.Tick, c.CasualRoll, c.Posted, c.NewGame)
_EARLY = (
    " Warning: the bot's clock is behind, so this round may have been public before the move was made."
    " The roll stands. Tell the bot's admin."
)


def or_wait(move: Move, work: Callable[[Move], None], command: c.Command | None = None) -> None:
    """Does the work, unless it needs a roll from outside: then none of it happens until that roll is in."""
    mark = move.mark()
    try:
        work(move)
    except NotRolledYet as needed:
        move.rewind(mark)
        if move.game.awaited_roll or isinstance(command, c.Together):
            where = "from the beacon" if needed.room == BEACON else "in the dice room"
            why = f"that needs a roll {where}. Do it by itself, once no other roll is awaited."
            raise Refused(why) from needed
        ask, game = needed.ask, move.game
        code = move.dice.code(game.ledger, f"{game.revision} {ask.action} {move.now.isoformat()}")
        command = c.Posted(by=command.by) if isinstance(command, c.Posted) else command  # talk is never kept
        stored = msgspec.to_builtins(command) if command else None
        supplied = move.supplied[move.used :]
        wait = AwaitedRoll(code, needed.room, ask.dice, ask.player, ask.purpose, move.now, stored, supplied)
        if needed.room == BEACON:  # even if the clock goes back, no round serves twice
            wait = msgspec.structs.replace(wait, round=max(round_to_await(move.now), game.ledger.round + 1))
        move.emit(e.RollAwaited(wait))


def awaited_round(game: Game) -> int:
    return game.awaited_roll.round if game.awaited_roll else 0


def alarm_waits(game: Game) -> bool:
    return bool(game.awaited_roll and isinstance(_waiting_command(game.awaited_roll), c.Tick))


def hold_succession(move: Move, command: c.Command) -> bool:
    """An Admin leaves only once, so the heir is kept. The roll may hang on who has the office."""
    wait = move.game.awaited_roll
    if not (wait and wait.round and isinstance(command, c.Reclaim) and command.because):
        return False
    move.emit(e.RollAwaited(msgspec.structs.replace(wait, heir=(command.by, command.because))))
    return True


def succeed(move: Move, wait: AwaitedRoll) -> None:
    if wait.heir and wait.heir[0] != move.game.admin:
        move.emit(e.OfficerNamed("admin", *wait.heir))


def hold_still(move: Move, command: c.Command) -> None:
    """Anyone may see a round before the bot does, so nothing may bear on play until it is in."""
    number = awaited_round(move.game)
    if number and not isinstance(command, _HARMLESS):
        if isinstance(command, c.EndGame | c.Reclaim) and may_give_up(move.game, move.now):
            return
        why = f"play is waiting for round {number} of the drand beacon. Try again once it is in."
        if isinstance(command, c.EndGame):
            why += " The game can be ended without it only once the beacon has failed for a week."
        raise Refused(why, move.game.cite(203))


def may_give_up(game: Game, now: datetime) -> bool:
    """Time alone is not enough: a bot that was off for a week may well be able to fetch the round."""
    wait = game.awaited_roll
    return bool(wait and (wait.lost or published_at(wait.round) > now + _FAR_OFF))


def take_roll(move: Move, command: c.SupplyRoll) -> c.Command | None:
    """Ends the wait, and gives back the command that waited, if one did."""
    wait, by = move.game.awaited_roll, command.by
    assert wait
    if command.code not in ("", wait.code):
        raise Refused("That roll has already been made.")
    if wait.round:
        _take_round(move, wait, command)
        return _waiting_command(wait)
    if by.id and not wait.trouble and move.now < wait.since + _PATIENCE:
        why = "the room is answering, so roll there. The Scribe enters a roll if it fails, or after a day."
        raise Refused(why, move.game.cite(203))
    roll = OutsideRoll(wait.dice, command.faces, "scribe" if by.id else "room")
    outside_roll(move.game.ledger, Ask("", "", "", wait.dice), roll.faces, roll.source)  # do the faces fit?
    move.supplied = (*wait.supplied, roll)
    faces = ", ".join(map(str, command.faces))
    how = f"{by.name}, as Scribe, entered an outside roll: {faces}." if by.id else f"The room rolled {faces}."
    move.emit(e.WaitEnded(wait, how))
    return _waiting_command(wait)


def _take_round(move: Move, wait: AwaitedRoll, command: c.SupplyRoll) -> None:
    heard = command.heard
    if command.by.id or not heard or heard.number != wait.round:
        raise Refused(f"only round {wait.round} of the drand beacon can make this roll.", move.game.cite(203))
    move.heard = heard
    beacon = "a stand-in for the beacon" if heard.test_key else "the drand beacon"
    move.emit(e.WaitEnded(wait, f"Round {wait.round} of {beacon} is in.{_EARLY * heard.early}", heard.early))


def abandon_roll(move: Move, player: str) -> None:
    """The move of someone who has forfeited needs no roll."""
    wait = move.game.awaited_roll
    if wait and (command := _waiting_command(wait)) and command.by.id == player:
        move.emit(e.WaitEnded(wait, f"{move.game.name(player)} forfeited, so the roll is not needed."))


def note_trouble(move: Move, trouble: str) -> None:
    wait = move.game.awaited_roll
    if not wait:
        return
    since = (wait.failing_since or move.now) if wait.round and trouble else None
    lost = bool(since and move.now >= since + _LOST_AFTER)
    noted = msgspec.structs.replace(wait, trouble=trouble + _LOST * lost, failing_since=since, lost=lost)
    if lost:
        succeed(move, wait)
        noted = msgspec.structs.replace(noted, heir=None)
    if noted != wait:
        move.emit(e.RollAwaited(noted))


def _waiting_command(wait: AwaitedRoll) -> c.Command | None:
    if not wait.command:
        return None
    kind: type[c.Command] = getattr(c, wait.command["command"])
    return msgspec.convert(wait.command, kind)
