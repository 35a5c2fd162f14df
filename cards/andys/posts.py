"""What each move shows the channel. Everything here is drawn from the shared view, which holds no cup."""

from collections.abc import Iterator, Sequence
from functools import reduce

from msgspec.structs import replace

from cards.andys.pieces import game_name, move_button, summons
from cards.andys.play import result, wins
from cards.andys.table import table_card
from cards.elements import Card, aside, buttons, call, card, labelled, notice
from cards.post import Post
from engine.andys import commands as c
from engine.andys import events as e
from engine.andys.evolve import evolve
from engine.andys.state import State, Table
from engine.andys.views import TableView, view
from engine.andys.waiting import MOST_REMINDERS

_MOST_REMOVE_BUTTONS = 4


def posts(before: State, events: Sequence[e.AndyEvent], after: State) -> Iterator[Post]:
    old, new = before.table, after.table
    assert new
    if old and old.wait != new.wait and old.reminders:
        yield Post(_reminder_key(old), lambda: notice("Play has moved on."), _key(old), update_only=True)
    if old and old.number != new.number:
        yield from _retired(reduce(evolve, (x for x in events if isinstance(x, e.TableClosed)), before))
    elif old and old.posting != new.posting:
        yield Post(_key(old), lambda: notice("This table's card has moved further down."), update_only=True)
    if any(isinstance(event, e.Reminded) for event in events):
        if old and old.reminders:
            yield Post(_reminder_key(old), lambda: notice("Still waiting."), _key(old), update_only=True)
        yield Post(_reminder_key(new), lambda: _reminder(view(after)), _key(new))
        return
    yield Post(_key(new), lambda: table_card(view(after)))
    if any(isinstance(event, e.TableClosed) and event.winner for event in events):
        yield Post(f"{new.number}/result", lambda: _announcement(view(after)), _key(new))


def _key(table: Table) -> str:
    return f"{table.number}/table/{table.posting}"


def _reminder_key(table: Table) -> str:
    return f"{table.number}/reminder/{table.wait}/{table.reminders}"


def _retired(state: State) -> Iterator[Post]:
    """Takes the moves off a table's cards once the next table has opened."""
    table = state.table
    assert table

    def inert() -> TableView:
        return replace(view(state), moves=frozenset())

    yield Post(_key(table), lambda: table_card(inert()), update_only=True)
    if table.winner:
        yield Post(f"{table.number}/result", lambda: _announcement(inert()), _key(table), update_only=True)


def _announcement(table: TableView) -> Card:
    seat = table.seat(table.winner)
    return card(
        labelled("To settle:", table.topic) if table.topic else None,
        result(table),
        call([seat.person], "you are the last dog with dice."),
        wins(table),
        buttons(move_button(table, c.PlayAgain, "Play again", "again", aside=1)),
        summary=f"{game_name(table)}: {seat.sitch.text if seat.sitch else seat.person.name} wins",
    )


def _reminder(table: TableView) -> Card:
    seen = {"wait": table.wait, "aside": 1}
    absent = [player for player in table.awaited if player != table.host][:_MOST_REMOVE_BUTTONS]
    last = "This is the last reminder. Anyone may now open a new table in this one's place."
    return card(
        summons(table),
        aside(f"{game_name(table)} is waiting. The host can remove a player who has wandered off.")
        if absent
        else aside(f"{game_name(table)} is waiting."),
        aside(last) if table.reminders == MOST_REMINDERS else None,
        buttons(
            move_button(table, c.Repost, "Post the table again", "repost", posting=table.posting, **seen),
            move_button(table, c.TakeOver, "Take over as host", "takeover", **seen),
            *(
                move_button(table, c.Remove, f"Remove {table.name(p)}", "remove", player=p, **seen)
                for p in absent
            ),
        ),
        summary=f"{game_name(table)} is waiting for {table.name(table.awaited[0])}",
    )
