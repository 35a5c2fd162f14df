"""Says what the bot really does where a rule's wording may say otherwise, and offers to mend it."""

from cards import elements as ui
from cards.elements import Card, Element
from cards.nomic.shared import bullets, form, move
from engine.basics import Person
from engine.nomic.views.drift import DriftView
from engine.nomic.views.moves import Moves
from engine.words import clipped


def warning(drift: DriftView) -> Element:
    return ui.text(f"⚠ {drift.warning}", color="Attention" if drift.figures_clash else "Warning")


def mend_buttons(drift: DriftView, moves: Moves, verb: str, **data: str | int) -> list[Element]:
    """A phone cuts a long title, so several mends are spelt out above numbered buttons."""
    if len(drift.mends) == 1:
        [(mark, what)] = drift.mends.items()
        if len(what) <= 20:
            return ui.buttons(move(moves, f"Make the bot use {what}", verb, mend=mark, **data))
        mend = move(moves, "Mend it", verb, mend=mark, **data)
        return [ui.text(f"Once mended, the bot uses {clipped(what, 200)}."), *ui.buttons(mend)]
    ways = [*enumerate(drift.mends.items(), 1)]
    return [
        *(ui.text(f"Mend {n}: the bot uses {clipped(what, 200)}.") for n, (_, what) in ways),
        *ui.buttons(*(move(moves, f"Mend {n}", verb, mend=mark, **data) for n, (mark, _) in ways)),
    ]


def for_the_scribe(label: str, drift: DriftView, moves: Moves) -> list[Element]:
    rewrite = form(moves, "Rewrite the mechanics…", "attach", rule=label)
    agree = move(moves, "They agree as they are", "mend", rule=label, mend=drift.mark)
    return [*mend_buttons(drift, moves, "mend", rule=label), *ui.buttons(rewrite, agree)]


def clash_card(label: str, drift: DriftView, scribe: Person, moves: Moves) -> Card:
    return ui.card(
        ui.heading(f"Rule {label} and the bot disagree"),
        warning(drift),
        bullets(drift.reading, 2_000),
        ui.call([scribe], "as Scribe, you can mend this. Whatever you choose is posted and logged."),
        for_the_scribe(label, drift, moves),
        summary=f"Rule {label} and the bot disagree",
    )
