"""What the model suggests, for its asker to take or leave."""

from collections.abc import Mapping, Sequence

from cards import elements as ui
from cards.elements import Card
from cards.nomic.shared import bullets
from engine.words import clipped


def with_suggest_button(card: Card, about: Mapping[str, str | int]) -> Card:
    return card | {
        "body": [*card["body"], *ui.buttons(ui.button("Suggest mechanics", "nomic.suggest", **about))]
    }


@ui.fitted(3_000)
def suggestion_card(
    longest: int,
    subject: str,
    mechanics: str,
    reading: Sequence[str],
    left_to_people: str,
    about: Mapping[str, str | int],
) -> Card:
    use = ui.button("Use these mechanics", "nomic.suggestion", **about, mechanics=mechanics)
    return ui.titled(
        f"Suggested mechanics for {subject}",
        ui.heading("What the bot would do")
        if mechanics
        else ui.text("The model finds nothing here to enforce."),
        bullets(reading, longest),
        ui.labelled("Left to people, the model says:", left_to_people) if left_to_people else None,
        ui.code(clipped(mechanics, longest)) if mechanics else None,
        ui.aside("A language model wrote this, so check it against the wording. Nothing has changed yet."),
        ui.buttons(use if mechanics else None),
    )
