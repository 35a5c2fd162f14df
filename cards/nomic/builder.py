"""The builder: the rule's sentence at the top, and one question under it."""

from collections.abc import Mapping
from typing import NamedTuple

from cards import elements as ui
from cards.elements import Card, Element
from cards.nomic.authoring import Data, outlook
from engine.nomic.views.builder import ASK, NONE, TYPED, EntryView, QuestionView, ReviewView
from engine.nomic.views.limits import RULE_LENGTH
from engine.words import clipped

_FILLS_A_PHONE = 12  # a longer list has its button above it too
_MOST_UNFOLDED = 50
_MOST_LISTED = 300
_SECOND_EFFECT = "Add another effect"


class Stage(NamedTuple):
    """What the buttons carry."""

    title: str
    here: Data
    before: Data | None  # one choice earlier
    unfinished: Data | None = None  # what the viewer was building when they last left


@ui.fitted(RULE_LENGTH)
def question_card(longest: int, stage: Stage, view: QuestionView, trouble: str = "") -> Card:
    about = {**stage.here, "place": view.place}
    titles = {key: clipped(words, longest // 20) for key, words in [*view.options.items()][:_MOST_LISTED]}
    is_short = all(len(words) <= ui.FITS_A_PHONE for words in view.options.values())
    fields: list[Element] = []
    if is_short and len(titles) <= ui.MOST_BUTTONS_IN_A_ROW and not view.entry:
        picks = [ui.button(words, "nomic.build", **about, answer=key) for key, words in titles.items()]
        fields, onward = [ui.heading(view.ask), *ui.buttons(*picks)], None
    else:
        fields += [_entry(view.ask, view.entry)] if view.entry else []
        if titles and view.entry:
            typed = {TYPED: f"The {'number' if view.entry.is_number else 'answer'} above"}
            # Were anything else picked at first, what is typed above would be passed over in silence.
            fields.append(_list("answer", "Or choose", typed | titles, TYPED))
        elif titles:
            fields.append(_list("answer", view.ask, titles, view.chosen or NONE))
        onward = ui.button("Next", "nomic.build", **about)
        fields = [*ui.buttons(onward if len(titles) > _FILLS_A_PHONE else None), *fields]
    remove = ui.way_out("Remove it", "nomic.build", **about, answer=NONE) if view.may_be_removed else None
    return _screen(longest, stage, view.sentence, trouble, *fields, *ui.buttons(onward, remove, _back(stage)))


@ui.fitted(RULE_LENGTH)
def review_card(longest: int, stage: Stage, view: ReviewView, obstacle: str, draft: Data | None) -> Card:
    """`obstacle` is why the viewer cannot propose it now. `draft` names one of theirs that could take it."""
    here, is_sound = stage.here, not view.fault
    second = next((place for place, words in view.additions.items() if words == _SECOND_EFFECT), "")
    old = (
        ui.labelled("It would replace:", clipped(view.old_wording, longest // 2))
        if view.old_wording and view.is_a_wording
        else None
    )
    return _screen(
        longest,
        stage,
        view.sentence,
        view.fault,
        old,
        *(outlook(longest, view.reading, view.notes, "" if draft else obstacle) if is_sound else ()),
        *ui.buttons(
            ui.button("Propose it", "nomic.build.propose", **here)
            if is_sound and not obstacle and view.is_a_wording
            else None,
            ui.button(f"Give {draft['proposal']} these mechanics", "nomic.build.edit", **here, **draft)
            if is_sound and draft
            else None,
            ui.button("Try it", "nomic.build.try", **here) if is_sound else None,
            ui.button(
                "Word it myself" if view.is_a_wording else "Word it, and propose",
                "nomic.build",
                **here,
                screen="wording",
            )
            if is_sound and not obstacle
            else None,
        ),
        *ui.buttons(
            ui.button(_SECOND_EFFECT, "nomic.build", **here, place=second, answer=ASK) if second else None,
            ui.button(
                "Add something else" if second else "Add something", "nomic.build", **here, screen="add"
            ),
            ui.button("Change or remove", "nomic.build", **here, screen="change"),
            _back(stage),
        ),
    )


@ui.fitted(RULE_LENGTH)
def blanks_card(longest: int, stage: Stage, view: ReviewView, *, adding: bool) -> Card:
    """Picks the blank to open."""
    ask, places = ("Add what?", view.additions) if adding else ("Change which words?", view.answers)
    titles = {place: clipped(words, longest // 20) for place, words in [*places.items()][:_MOST_LISTED]}
    onward = ui.button("Next", "nomic.build", **stage.here, answer=ASK)
    return _screen(
        longest,
        stage,
        view.sentence,
        "",
        _list("place", ask, titles),
        *ui.buttons(onward, _back_to_the_rule(stage)),
    )


def wording_card(stage: Stage, view: ReviewView, typed: str) -> Card:
    start = typed or view.old_wording or view.sentence
    start = start if len(start) <= RULE_LENGTH else ""
    wording = ui.text_input("text", "The rule's wording", limit=RULE_LENGTH, value=start, tall=True)
    hint = ui.aside("Whatever the wording says, the bot does what you have built.")
    propose = ui.button("Propose it", "nomic.build.propose", **stage.here, own="wording")
    back = ui.button("Back to the rule", "nomic.build", **stage.here)  # which sends what was typed
    return _screen(RULE_LENGTH, stage, view.sentence, "", wording, hint, *ui.buttons(propose, back))


def after_a_trial(stage: Stage) -> list[Element]:
    return ui.buttons(_back_to_the_rule(stage), ui.button("Try again", "nomic.build.try", **stage.here))


def _back_to_the_rule(stage: Stage) -> Element:
    return ui.way_out("Back to the rule", "nomic.build", **stage.here)


def _back(stage: Stage) -> Element | None:
    return ui.way_out("Back", "nomic.build", **stage.before) if stage.before else None


def _screen(longest: int, stage: Stage, sentence: str, trouble: str, *body: Element | None) -> Card:
    so_far = ui.box(ui.text(clipped(sentence, longest))) if sentence.strip("…") else None
    warning = ui.text(clipped(trouble, 600), color="Attention") if trouble else None
    again = (
        ui.buttons(ui.way_out("Go on where I left off", "nomic.build", **stage.unfinished))
        if stage.unfinished
        else None
    )
    return ui.titled(stage.title, again, so_far, warning, *body)


def _entry(ask: str, entry: EntryView) -> Element:
    """A number is asked for as text, since a client would insist on one even where the player picks below."""
    return ui.text_input("typed", ask, limit=entry.longest, value=entry.value, hint=f"Like {entry.example}")


def _list(name: str, ask: str, titles: Mapping[str, str], chosen: str = "") -> Element:
    style = ui.unfolded(titles) if len(titles) <= _MOST_UNFOLDED else {}
    blank = {} if chosen in titles else {"placeholder": "Choose"}
    return ui.choice_input(name, ask, titles, value=chosen, **style, **blank)
