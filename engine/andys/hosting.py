"""Opening and closing a table, and the comings and goings at it."""

from msgspec import ValidationError, convert

from engine.andys import commands as c
from engine.andys import events as e
from engine.andys.bidding import deal_or_finish, on_move
from engine.andys.draft import Draft
from engine.andys.legal import by_host, in_lobby, makes, needs, running, seated
from engine.andys.reminders import REMINDERS_BEFORE_TAKEOVER, abandoned
from engine.andys.state import MOST_PLAYERS, HouseRules, Table
from engine.basics import Person, Refused


def open_table(draft: Draft, people: list[Person], topic: str, rules: HouseRules) -> None:
    """The first of `people` hosts."""
    old = draft.state.table
    if old and old.phase != "over":
        if not abandoned(old):
            why = f"{old.name(old.host)} already has a table open here. “andy table” brings up its card"
            raise Refused(f"{why}, and the host can close it with “andy end”.")
        draft.emit(e.TableClosed(by=people[0].id))
    number = old.number + 1 if old else 1
    draft.emit(e.TableOpened(number, people[0].id, topic, rules))
    draft.emit(*draft.dice.start(number), *map(e.Joined, people))


@makes(c.PlayAgain, needs(lambda table: table.phase == "over", "this match is still going."), seated)
def play_again(draft: Draft, _: c.PlayAgain) -> None:
    old, host = draft.table, draft.actor
    others = [old.seat(player).person for player in old.present if player != host.id]
    open_table(draft, [host, *others], old.topic, old.rules)


@makes(c.End, running, by_host)
def end(draft: Draft, _: c.End) -> None:
    draft.emit(e.TableClosed(by=draft.player))


@makes(c.Repost, running)
def repost(draft: Draft, _: c.Repost) -> None:
    draft.emit(e.CardReposted())


def _room(table: Table, player: str) -> str:
    if player in table.present:
        return "you are already at this table."
    return f"the table is full: it seats {MOST_PLAYERS}." if len(table.seats) >= MOST_PLAYERS else ""


@makes(c.Join, in_lobby, _room)
def join(draft: Draft, _: c.Join) -> None:
    draft.emit(e.Joined(draft.actor))


@makes(c.SetRules, in_lobby, by_host)
def set_rules(draft: Draft, move: c.SetRules) -> None:
    old = draft.table.rules
    try:
        rules = convert({"raises": move.raises or old.raises, "ties": move.ties or old.ties}, HouseRules)
    except ValidationError:
        raise Refused("raises can be “either” or “dice”, and ties “roll” or “judgment”.") from None
    if rules == old:
        raise Refused("those are already the house rules.")
    draft.emit(e.RulesChosen(rules))


@makes(c.HandOver, running, by_host)
def hand_over(draft: Draft, move: c.HandOver) -> None:
    _require_present(draft, move.player)
    if move.player == draft.table.host:
        raise Refused("you are already the host.")
    draft.emit(e.HostChanged(move.player))


def _stalled(table: Table, player: str) -> str:
    if player == table.host:
        return "you are already the host."
    if table.reminders < REMINDERS_BEFORE_TAKEOVER:
        return "you can take over as host once two reminders have gone unanswered."
    return ""


@makes(c.TakeOver, running, seated, _stalled)
def take_over(draft: Draft, _: c.TakeOver) -> None:
    draft.emit(e.HostChanged(draft.player))


@makes(c.Remove, running, by_host)
def remove(draft: Draft, move: c.Remove) -> None:
    """A removal deals the round again, or wins it, so it must not be the host's way out of a bad cup."""
    table, player, by = draft.table, move.player, draft.player
    if player != by and player in table.cups and not (table.reminded and player == on_move(table)):
        why = f"{table.name(player)} holds dice, so you can remove them only when it is their move"
        raise Refused(f"{why} and I have reminded them. They can go at any time with “andy leave”.")
    _require_present(draft, player)
    _depart(draft, player)


@makes(c.Leave, running, seated)
def leave(draft: Draft, _: c.Leave) -> None:
    _depart(draft, draft.player)


def _depart(draft: Draft, player: str) -> None:
    table, by = draft.table, draft.player
    if not (staying := [other for other in table.present if other != player]):
        draft.emit(e.TableClosed(by=by))
        return
    if player == table.host:
        draft.emit(e.HostChanged(staying[0]))
    draft.emit(e.Departed(player, by))
    if player in table.cups:
        deal_or_finish(draft, table.round)


def _require_present(draft: Draft, player: str) -> None:
    if player not in draft.table.present:
        raise Refused("that person is not at this table.")
