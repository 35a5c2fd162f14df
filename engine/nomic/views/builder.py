"""The builder's screens: a question, or the finished rule and what can still be done to it."""

from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec import Struct

from engine.basics import Refused
from engine.nomic.authoring.builder.building import Builder, Built, Choice, without_place
from engine.nomic.authoring.builder.filling import ASK, NONE, Spot
from engine.nomic.authoring.builder.grammar import TYPED
from engine.nomic.model.rulebook import RULE_LENGTH
from engine.nomic.play.amending import changed_rule
from engine.nomic.play.drafts import checked_change
from engine.nomic.views.consequences import consequences, reading_on_arrival
from engine.words import clipped

__all__ = ["ASK", "NONE", "TYPED", "EntryView", "QuestionView", "ReviewView", "builder_view"]

_QUOTED_LENGTH = 50  # from each end


class EntryView(Struct, frozen=True):
    value: str
    example: str
    is_number: bool
    longest: int


class QuestionView(Struct, frozen=True):
    sentence: str
    place: str
    ask: str
    options: dict[str, str]
    chosen: str
    entry: EntryView | None
    may_be_removed: bool


class ReviewView(Struct, frozen=True):
    sentence: str
    is_a_wording: bool
    old_wording: str
    reading: list[str]
    notes: list[str]
    fault: str  # why nobody could propose it as it is
    additions: dict[str, str]  # by each blank's place
    answers: dict[str, str]


def builder_view(builder: Builder, choices: Sequence[Choice]) -> QuestionView | ReviewView:
    built = builder.built(choices)
    return (
        _question(builder, choices, built, built.question)
        if built.question
        else _review(builder, choices, built)
    )


def _question(builder: Builder, choices: Sequence[Choice], built: Built, spot: Spot) -> QuestionView:
    menu, held = spot.menu, builder.held(choices, spot.place)
    options = {NONE: menu.none} if menu.none and spot.may_be_empty else {}
    options |= {each.key: _capital(each.shown) for each in builder.offered(choices, spot)}
    typed = held.removeprefix(TYPED) if held.startswith(TYPED) else ""
    entry = menu.entry and EntryView(typed, menu.example, menu.entry.is_number, menu.entry.longest)
    may_be_removed = bool(held and NONE not in options and builder.to_remove(choices, spot.place))
    return QuestionView(" ".join(built.sentences), spot.place, menu.ask, options, held, entry, may_be_removed)


def _review(builder: Builder, choices: Sequence[Choice], built: Built) -> ReviewView:
    game, reading, notes, fault = builder.game, [], [], ""
    try:
        # However long the sentence, the player can still write a shorter wording.
        change = checked_change(game, builder.change(choices, clipped(" ".join(built.sentences), 1_000)))
        reading = reading_on_arrival(game, *changed_rule(game, change))
        notes = consequences(game, builder.change(choices))
    except Refused as refused:
        fault = without_place(refused)
    additions = _told_apart([(spot, spot.menu.more) for spot in builder.additions(choices)], "{} to “{}”")
    answers = _told_apart([*_answered(built)], "{}, in “{}”")
    old = builder.rule.text if builder.rule else ""
    sentence = " ".join(built.sentences)
    is_a_wording = built.is_all_said and len(sentence) <= RULE_LENGTH
    return ReviewView(sentence, is_a_wording, old, reading, notes, fault, additions, answers)


def _answered(built: Built) -> Iterator[tuple[Spot, str]]:
    """Of headings over one phrase, which all have its words, the outermost is enough."""
    inner = built.passed_on
    headings = {place.rpartition(".")[0] for place in inner}
    for spot in (spot for spot in built.spots if spot.words):
        if spot.place not in headings:
            yield spot, _by_its_ends(spot.words)
        elif spot.place not in inner:
            yield spot, f"All of “{_by_its_ends(spot.words)}”"


def _told_apart(titles: Sequence[tuple[Spot, str]], with_its_phrase: str) -> dict[str, str]:
    alike = Counter(title for _, title in titles)
    return {
        spot.place: with_its_phrase.format(title, _by_its_ends(spot.within)) if alike[title] > 1 else title
        for spot, title in titles
    }


def _by_its_ends(words: str) -> str:
    is_long = len(words) > 2 * _QUOTED_LENGTH
    return (
        f"{clipped(words, _QUOTED_LENGTH)} {words[-_QUOTED_LENGTH:].partition(' ')[2]}" if is_long else words
    )


def _capital(words: str) -> str:
    return words[:1].upper() + words[1:]
