"""The last Andy call: the cups in the order that they were opened, and who paid."""

from cards.andys.shared import badge, caption, dice, drawn, move_button, spelt
from cards.elements import Element, aside, box, buttons, rich, row, text
from engine.andys import commands as c
from engine.andys.views import ShowdownView, TableView, spoken
from engine.words import listed


def headline(view: TableView, call: ShowdownView) -> list[str]:
    bid = f"{view.name(call.bid.player)}'s {spoken(call.bid.count, call.bid.face)}"
    outcome = "the bid was good" if call.loser == call.caller else "the bid fell short"
    # After a recount, it was the recount that took the asker's last die.
    out = not view.seat(call.loser).dice and call.recounter != call.loser and not view.seat(call.loser).gone
    lines = [
        f"{view.name(call.caller)} called Andy on {bid}, and {outcome}. "
        f"{view.name(call.loser)} is Meijerassed and {'is out of dice' if out else 'loses a die'}."
    ]
    if call.recounter:
        cost = "a second die" if call.recounter == call.loser else dice(call.recount_cost)
        lines.append(f"{view.name(call.recounter)} asked for a recount. It agreed, which cost them {cost}.")
    return lines


def last_call(view: TableView) -> list[Element]:
    call = view.showdown
    if call is None:
        return []
    cups, hidden, running = [], [], 0
    for cup in call.cups:
        running += cup.faces.count(call.bid.face)
        if cup.faces:
            note = f"{spoken(running, call.bid.face)} so far" if cup.counted else "revealed by choice"
            cups.append(_cup(view, cup.player, cup.faces, note))
        elif view.own and cup.player == view.viewer:
            cups.append(_cup(view, cup.player, view.own.hidden_cup, "not revealed: only you see it"))
        else:
            hidden.append(view.name(cup.player))
    told_below = view.phase == "bidding" and call.fresh
    return [
        box(
            text(f"Round {call.round}'s reveal: {spoken(call.bid.count, call.bid.face)}?", weight="Bolder"),
            *cups,
            aside(f"Not revealed: {listed(hidden)}.") if hidden else None,
            *([] if told_below else map(aside, headline(view, call))),
            *buttons(
                move_button(view, c.Reveal, "Reveal my last cup", "reveal", called=call.round),
                move_button(view, c.Recount, "Recount…", "ask_recount", called=call.round),
            ),
        )
    ]


def _cup(view: TableView, player: str, faces: tuple[int, ...], note: str) -> Element:
    assert view.showdown
    who = [text(badge(view.seat(player))), caption(spelt(faces), note)]
    return row(who, rich(drawn(faces, view.showdown.bid.face)))
