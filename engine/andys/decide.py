"""A command in; its events, or a refusal, out."""

from datetime import datetime

from engine.andys import bidding, hosting, judgment, seating, weighting
from engine.andys import commands as c
from engine.andys import events as e
from engine.andys.draft import Draft
from engine.andys.legal import objection
from engine.andys.state import HouseRules, State, Table
from engine.andys.waiting import due
from engine.basics import Refusal, Refused
from engine.dice import Dice, contribute

NO_TABLE = "no table is open here. “andy new” opens one."

# The high roll is salted too, since nobody need join a rematch after its anchor is posted.
_SALTING = (c.Join, c.HighRoll)
# These leave the table waiting for the same people, so they don't put off a reminder.
_ASIDES = (c.Reveal, c.Repost)


def decide(state: State, command: c.Command, dice: Dice, now: datetime) -> list[e.AndyEvent] | Refusal:
    if isinstance(command, c.Remind):
        when = due(state)
        return [e.Reminded(now)] if when and when <= now else []
    draft = Draft(state, dice)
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
    if why := _staleness(state.table, seen) or (kind and objection(state.table, player, kind)):
        raise Refused(why)


def _play(draft: Draft, play: c.Play) -> None:
    check(draft.state, play.seen, play.actor.id, type(play.move))
    if isinstance(play.move, _SALTING):
        draft.emit(contribute(play.actor.id, play.salt))
    _make(draft, play)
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


def _make(draft: Draft, play: c.Play) -> None:
    player = play.actor.id
    match play.move:
        case c.PlayAgain():
            hosting.play_again(draft, play.actor)
        case c.Join():
            draft.emit(e.Joined(play.actor))
        case c.Leave():
            hosting.depart(draft, player, by=player)
        case c.Remove(other):
            hosting.remove(draft, other, by=player)
        case c.HandOver(other):
            hosting.hand_over(draft, other)
        case c.TakeOver():
            hosting.hand_over(draft, player)
        case c.SetRules(raises, ties):
            hosting.set_rules(draft, raises, ties)
        case c.End():
            draft.emit(e.TableClosed(by=player))
        case c.Repost():
            draft.emit(e.CardReposted())
        case c.ProposeParameter(text):
            weighting.propose_parameter(draft, player, text)
        case c.VoteParameter(number, agrees):
            weighting.vote_on_parameter(draft, player, number, agrees)
        case c.CallSitches():
            weighting.call_sitches(draft)
        case c.Declare(text):
            weighting.declare(draft, player, text)
        case c.React(sitch, buyte):
            weighting.react(draft, player, sitch, buyte)
        case c.Challenge(sitch):
            weighting.challenge(draft, player, sitch)
        case c.Judge(opinion):
            judgment.give_opinion(draft, player, opinion)
        case c.HighRoll():
            seating.high_roll(draft)
        case c.RollOff():
            seating.roll_off(draft)
        case c.PickColour(colour):
            seating.pick_colour(draft, player, colour)
        case c.Deal():
            seating.hurry(draft)
        case c.Raise(number, face):
            bidding.raise_bid(draft, player, number, face)
        case c.CallAndy():
            bidding.call_andy(draft, player)
        case c.Reveal():
            draft.emit(e.CupRevealed(player))
        case c.Recount():
            bidding.recount(draft, player)
