"""The table from the first deal on: seats, the bid to beat, the viewer's cup and the last reveal."""

from cards.andys import shared
from cards.andys.reveal import headline, last_call
from cards.andys.shared import move_button, table_button
from cards.elements import Element, aside, box, buttons, choice_input, faint, rich, row, runs, text
from engine.andys import commands as c
from engine.andys.views import FACES, SeatView, TableView, spoken

_WINNERS_SHOWN = 10


def bidding(view: TableView) -> list[Element]:
    """A chat shows the end of a long card, so the viewer's cup and moves come last."""
    return [
        _seats(view),
        *last_call(view),
        _bid_to_beat(view),
        *own_cup(view),
        shared.summons(view),
        *_raises(view),
        *buttons(
            move_button(view, c.CallAndy, "Call Andy!", "call", deal=view.deal, bids=view.bids),
            _other_bid(view),
            None if view.viewer else table_button(view, "Show my dice", "look"),
            table_button(view, "More…", "more"),
        ),
    ]


def over(view: TableView) -> list[Element]:
    hiding = not view.viewer and c.Reveal in view.moves
    return [
        *([_seats(view)] if view.deal else []),
        *last_call(view),
        result(view),
        *buttons(
            move_button(view, c.PlayAgain, "Play again", "again"),
            table_button(view, "Show my dice", "look") if hiding else None,
            shared.record_button(view, "Record") if view.deal else None,
        ),
        *(shared.proof_note(view) if view.deal else []),
    ]


def result(view: TableView) -> Element:
    if not view.winner:
        return box(text("This table was closed with no winner."))
    seat = view.seat(view.winner)
    if not seat.sitch:
        return box(text(f"🏆 {seat.person.name} wins", size="Large", weight="Bolder"), style="good")
    winner = text(f"🏆 {seat.sitch.text}", size="Large", weight="Bolder")
    return box(winner, text(f"{seat.person.name} won it for their sitch."), style="good")


def wins(view: TableView) -> Element:
    leaders = (f"{each.person.name} {each.count}" for each in view.tally[:_WINNERS_SHOWN])
    return aside(f"Wins here: {' · '.join(leaders)}")


def _seats(view: TableView) -> Element:
    return box(*(_seat(view, seat) for seat in view.seats), style="default")


def _seat(view: TableView, seat: SeatView) -> Element:
    on_move = seat.id in view.awaited
    name = runs(shared.badge(seat), weight="Bolder" if on_move else "Default", isSubtle=not seat.dice)
    facts = [seat.colour, *([seat.sitch.text] if seat.sitch else []), *(["you"] * (seat.id == view.viewer))]
    left = "gone" if seat.gone else shared.dice(seat.dice) if seat.dice else "out"
    held = runs("▸ " * on_move + left, weight="Bolder" if on_move else "Default", isSubtle=not seat.dice)
    return row(rich(name, faint(f"  {' · '.join(facts)}")), rich(held))


def _bid_to_beat(view: TableView) -> Element:
    if not view.recent_bids:
        news = headline(view, view.showdown) if view.showdown and view.showdown.fresh else []
        if view.walkout:
            news.append(f"{view.name(view.walkout)} has left the table, which costs nobody else a die.")
        return box(*map(text, news), text("Fresh cups are dealt. No bid yet.", weight="Bolder"))
    *earlier, bid = view.recent_bids
    before = ", ".join(f"{spoken(old.count, old.face)} ({view.name(old.player)})" for old in earlier[::-1])
    words = f"{spoken(bid.count, bid.face).capitalize()}  {shared.die(bid.face)}"
    return box(
        aside(f"The bid to beat, from {view.name(bid.player)}"),
        text(words, size="ExtraLarge", weight="Bolder"),
        aside(f"Before that: {before}") if earlier else None,
    )


def own_cup(view: TableView) -> list[Element]:
    if not view.viewer:
        return []
    if not view.own or not view.own.cup:
        why = "You are out of dice." if view.own else "You are watching: you have no cup at this table."
        return [aside(why)]
    cup = view.own.cup
    spelt = runs(f"  {shared.spelt(cup)}", size="Large", weight="Bolder")
    faces = rich(shared.drawn(cup), spelt, spacing="None")
    return [box(aside("Your cup. Only you can see it."), faces, style="accent")]


def _raises(view: TableView) -> list[Element]:
    """One click for the least that can be bid of each face."""
    bids = (spoken(*bid) for bid in view.raises)
    seen = {"deal": view.deal, "bids": view.bids}
    return buttons(*(move_button(view, c.Raise, bid.capitalize(), "raise", **seen, bid=bid) for bid in bids))


def _other_bid(view: TableView) -> Element | None:
    bid = move_button(view, c.Raise, "Bid", "bid", deal=view.deal, bids=view.bids)
    if bid is None:
        return None
    least, face = view.raises[0]
    counts = {str(number): str(number) for number in range(least, view.dice_in_play + 1)}
    faces = choice_input("face", "Of", {str(each): f"{each}s" for each in FACES}, value=str(face))
    picker = row(choice_input("count", "How many", counts), faces, widths=(1, 1))
    return shared.unfolding("Bid higher", picker, *buttons(bid))
