"""The table card: one message, redrawn in place from the first join to the win."""

from cards.andys import lobby, play
from cards.andys.shared import dice, game_name, table_button
from cards.dice import with_receipt
from cards.elements import Card, Element, aside, box, card, labelled, text, title
from engine.andys.views import TableView

_BODIES = {
    "gathering": lobby.gathering,
    "declaring": lobby.declaring,
    "seating": lobby.seating,
    "bidding": play.bidding,
    "over": play.over,
}


def table_card(view: TableView, warning: str = "") -> Card:
    # Teams throttles a refresh whose data it has seen, so the data changes whenever the card does.
    shown = sum(bool(cup.faces) for cup in view.showdown.cups) if view.showdown else 0
    refresh = table_button(view, "Refresh", "look", revision=f"{view.wait}.{shown}")
    drawn = card(
        *_masthead(view),
        _BODIES[view.phase](view),
        box(text(warning), style="warning") if warning else None,
        summary=f"{game_name(view)}: {view.topic or f'table {view.number}'}",
        refresh=refresh if view.moves or view.viewer else None,
        refreshers=[seat.person for seat in view.seats if not seat.gone],
    )
    return with_receipt(drawn, view.receipt)


def _masthead(view: TableView) -> list[Element | None]:
    facts = [f"Table {view.number}", f"hosted by {view.name(view.host)}"]
    if view.phase == "bidding":
        facts[:1] = [f"Round {view.round}", f"{dice(view.dice_in_play)} in play"]
    settled = view.phase != "gathering" and view.parameters
    return [
        title(f"🎲 {game_name(view)}"),
        aside(" · ".join(facts)),
        labelled("To settle:", view.topic) if view.topic else None,
        labelled("Parameters:", "; ".join(p.text for p in view.parameters)) if settled else None,
    ]
