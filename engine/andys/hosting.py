"""Opening and closing a table, and the comings and goings at it."""

from msgspec import ValidationError, convert

from engine.andys import events as e
from engine.andys.bidding import deal_or_finish, on_move
from engine.andys.draft import Draft
from engine.andys.state import HouseRules
from engine.andys.waiting import abandoned
from engine.basics import Person, Refused


def open_table(draft: Draft, people: list[Person], topic: str, rules: HouseRules) -> None:
    """The first of `people` hosts."""
    old = draft.state.table
    if old and old.phase != "over":
        if not abandoned(old):
            raise Refused(
                f"{old.name(old.host)} already has a table open here. “andy table” brings up its card, "
                "and the host can close it with “andy end”."
            )
        draft.emit(e.TableClosed(by=people[0].id))
    number = old.number + 1 if old else 1
    draft.emit(e.TableOpened(number, people[0].id, topic, rules))
    draft.emit(*draft.dice.start(number), *map(e.Joined, people))


def play_again(draft: Draft, host: Person) -> None:
    old = draft.table
    others = [old.seat(player).person for player in old.present if player != host.id]
    open_table(draft, [host, *others], old.topic, old.rules)


def set_rules(draft: Draft, raises: str, ties: str) -> None:
    old = draft.table.rules
    try:
        rules = convert({"raises": raises or old.raises, "ties": ties or old.ties}, HouseRules)
    except ValidationError:
        raise Refused("raises can be “either” or “dice”, and ties “roll” or “judgment”.") from None
    if rules == old:
        raise Refused("those are already the house rules.")
    draft.emit(e.RulesChosen(rules))


def hand_over(draft: Draft, player: str) -> None:
    _require_present(draft, player)
    if player == draft.table.host:
        raise Refused("you are already the host.")
    draft.emit(e.HostChanged(player))


def remove(draft: Draft, player: str, by: str) -> None:
    """A removal deals the round again, or wins it, so it must not be the host's way out of a bad cup."""
    table = draft.table
    if player != by and player in table.cups and not (table.reminded and player == on_move(table)):
        raise Refused(
            f"{table.name(player)} holds dice, so you can remove them only when it is their move "
            "and I have reminded them. They can go at any time with “andy leave”."
        )
    depart(draft, player, by)


def depart(draft: Draft, player: str, by: str) -> None:
    _require_present(draft, player)
    table = draft.table
    staying = [other for other in table.present if other != player]
    if not staying:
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
