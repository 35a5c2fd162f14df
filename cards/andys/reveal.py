"""The last Andy call: the cups in the order that they were opened, and who paid."""

from cards.andys.pieces import badge, caption, dice, drawn, move_button, spelt
from cards.elements import Element, aside, box, buttons, rich, row, runs, text
from engine.andys import commands as c
from engine.andys.bidding import spoken
from engine.andys.views import CupView, ShowdownView, TableView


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
    cups, running = [], 0
    for cup in call.cups:
        running += cup.faces.count(call.bid.face)
        cups.append(_cup(view, call, cup, running))
    told_above = view.phase == "bidding" and call.fresh
    return [
        box(
            text(f"Round {call.round}'s reveal: {spoken(call.bid.count, call.bid.face)}?", weight="Bolder"),
            *cups,
            *([] if told_above else map(aside, headline(view, call))),
            *buttons(
                move_button(view, c.Reveal, "Reveal my last cup", "reveal", called=call.round),
                move_button(view, c.Recount, "Recount…", "ask_recount", called=call.round),
            ),
        )
    ]


def _cup(view: TableView, call: ShowdownView, cup: CupView, running: int) -> Element:
    faces = cup.faces
    if cup.counted:
        note = f"{spelt(faces)} · {spoken(running, call.bid.face)} so far"
    elif faces:
        note = f"{spelt(faces)} · revealed by choice"
    elif view.own and cup.player == view.viewer:
        faces = view.own.hidden_cup
        note = f"{spelt(faces)} · only you can see these"
    else:
        note = "not revealed"
    hidden = runs("▢" * cup.dice, size="Large", isSubtle=True)
    return row(
        [text(badge(view.seat(cup.player))), caption(note)],
        rich(drawn(faces, call.bid.face) or hidden),
        widths=("stretch", "auto"),
    )
