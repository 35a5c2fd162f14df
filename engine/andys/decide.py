"""A command in; its events, or a refusal, out."""

from datetime import datetime

from engine.andys import commands as c
from engine.andys import events as e
from engine.andys import hosting, seating, weighting
from engine.andys.draft import Draft
from engine.andys.legal import MOVES
from engine.andys.reminders import due
from engine.andys.state import HouseRules, State, Table
from engine.basics import Event, Refusal, Refused
from engine.dice import Dice
from engine.dice.ledger import contribute

NO_TABLE = "no table is open here. “andy new” opens one."

# The high roll is salted too, since nobody need join a rematch after its anchor is posted.
_SALTING = (c.Join, c.HighRoll)
# These leave the table waiting for the same people, so they don't put off a reminder.
_ASIDES = (c.Reveal, c.Repost)


def decide(state: State, command: c.Command, dice: Dice, now: datetime) -> list[Event] | Refusal:
    if isinstance(command, c.Remind):
        when = due(state)
        return [e.Reminded(now)] if when and when <= now else []
    draft = Draft(state, dice, command.actor)
    try:
        if isinstance(command.move, c.Open):
            _open(draft, command, command.move.topic)
        else:
            _play(draft, command)
    except Refused as refused:
        return refused.refusal
    if not isinstance(command.move, _ASIDES):
        draft.emit(e.WaitBegan(now))
    return draft.events


def _open(draft: Draft, play: c.Play, topic: str | None) -> None:
    topic = "" if topic is None else weighting.one_line(topic, "the topic")
    hosting.open_table(draft, [play.actor], topic, HouseRules())
    draft.emit(contribute(play.actor.id, play.salt))


def check(state: State, seen: c.Seen, player: str, kind: type[c.Move] | None) -> None:
    """Refuses a stale card, and a kind of move that this player may not make now."""
    if state.table is None:
        raise Refused(NO_TABLE)
    if why := _staleness(state.table, seen) or (kind and _objection(state.table, player, kind)):
        raise Refused(why)


def legal_moves(table: Table, player: str) -> frozenset[type[c.Move]]:
    return frozenset(kind for kind in MOVES if not _objection(table, player, kind))


def _objection(table: Table, player: str, kind: type[c.Move]) -> str:
    checks, _ = MOVES[kind]
    return next(filter(None, (each(table, player) for each in checks)), "")


def _play(draft: Draft, play: c.Play) -> None:
    check(draft.state, play.seen, play.actor.id, type(play.move))
    if isinstance(play.move, _SALTING):
        draft.emit(contribute(play.actor.id, play.salt))
    _, make = MOVES[type(play.move)]
    make(draft, play.move)
    if draft.table.phase in ("gathering", "declaring"):
        weighting.settle(draft)
    elif draft.table.phase == "seating":
        seating.settle(draft)


def _staleness(table: Table, seen: c.Seen) -> str:
    for named, actual, why in (
        (seen.table, table.number, "that card is from an earlier table."),
        (seen.deal, table.deal, "the cups have been dealt again since that card was drawn."),
        (seen.bids, table.bids, "the bidding has moved on since that card was drawn."),
        (seen.called, table.showdown and table.showdown.round, "there has been another Andy call since."),
        (seen.case, table.case and table.case.number, "that question has been settled."),
        (seen.wait, table.wait, "play has moved on since that reminder."),
        (seen.posting, table.posting, "the table's card has already been posted again."),
    ):
        if named is not None and named != actual:
            return why
    return ""
