"""What each move shows the channel. Everything here is drawn from the shared view, which holds no cup."""

from collections.abc import Iterator, Sequence
from functools import partial, reduce

from msgspec.structs import replace

from cards.andys.notices import rejection_card, reminder_card, winner_card, your_move_card
from cards.andys.table_card import table_card
from cards.elements import Card, notice
from cards.post import Post
from engine.andys import events as e
from engine.andys.evolve import evolve
from engine.andys.reminders import awaited
from engine.andys.state import State, Table
from engine.andys.views import TableView, view
from engine.basics import Event, Person


def posts(before: State, events: Sequence[Event], after: State) -> Iterator[Post]:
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
        yield Post(_reminder_key(new), lambda: reminder_card(view(after)), _key(new))
        return
    yield Post(_key(new), lambda: table_card(view(after)))
    for event in events:
        if isinstance(event, e.SitchJudged) and not event.allowed:
            draw = partial(rejection_card, view(after), event.champion, new.rejected[-1])
            yield Post(f"{new.number}/rejection/{len(new.rejected)}", draw, _key(new))
    if any(isinstance(event, e.TableClosed) and event.winner for event in events):
        yield Post(f"{new.number}/result", lambda: winner_card(view(after)), _key(new))
    yield from _your_move(old, new, after)


def _your_move(old: Table | None, new: Table, after: State) -> Iterator[Post]:
    """The table's card calls on the next bidder only by an update, which may notify nobody."""
    was, bidder = old and _bidder(old), _bidder(new)

    def draw() -> Card:
        return your_move_card(view(after))

    if bidder and (not old or (was, old.deal, old.bids) != (bidder, new.deal, new.bids)):
        yield Post("your move", draw, _key(new), to=bidder)
    elif was and not bidder:
        yield Post("your move", draw, moot=True, to=was)


def _bidder(table: Table) -> Person | None:
    bidding = table.phase == "bidding"
    return next((seat.person for seat in table.seats if bidding and seat.id in awaited(table)), None)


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
        yield Post(f"{table.number}/result", lambda: winner_card(inert()), _key(table), update_only=True)
