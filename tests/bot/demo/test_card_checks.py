import pytest

from cards.elements import box, button, buttons, card, number_input, row, text
from tests.support.card_checks import card_problems

VOTES = number_input("votes", "Votes")


@pytest.mark.parametrize(
    ("body", "problem"),
    [
        ([box(row(text("Hi", colour="Good"), widths=[1]))], "colour"),
        ([text("Hi", weight="Heavy")], "Heavy"),
        ([{"type": "Carousel"}], "Carousel cannot stand"),
        ([button("Yes", "vote")], "Action.Execute cannot stand"),
        ([{"type": "Container"}], "'items' is a required property"),
        ([VOTES, box(VOTES)], "used twice"),
        ([{"type": "Input.ChoiceSet", "id": "side", "choices": []}], "no choices"),
        ([VOTES, *buttons(button("Yes", "vote", votes=1))], "overwrites"),
        ([{"type": "ActionSet", "actions": [button("Yes", "vote")] * 7}], "too many buttons"),
        (buttons({"type": "Action.Execute", "title": "Yes"}), "no fallback"),
        ([{"type": "TextBlock", "text": "<at>Ben</at>"}], "both a tag and an entity"),
        ([text("🎲" * 20_000)], "its size"),
    ],
)
def test_the_cheap_checks_name_each_fault(body, problem):
    [found] = card_problems(card(body, summary="A card"))
    assert problem in found


async def test_the_renderer_finds_what_the_schema_cannot(renderer):
    sound = card(VOTES, buttons(button("Yes", "vote")), summary="A card")
    assert await renderer.problems(sound) == []
    assert card_problems(sound | {"version": "1.2"}) == []
    assert "1.2" in " ".join(await renderer.problems(sound | {"version": "1.2"}))
    assert 'Duplicate Id "votes".' in await renderer.problems(card(VOTES, VOTES, summary="A card"))


async def test_a_players_words_are_drawn_as_typed(renderer):
    words = "100. **Bold** <at>Ben</at> <b>&amp;</b> [a](b) {{DATE(2030-01-07T09:00:00Z)}} 🎲"
    assert await renderer.shown(card(text(words), summary="A card")) == words
