"""Writing a rule without programming: the gallery, a template's blanks, a preview, and a trial's report."""

from collections.abc import Mapping, Sequence
from itertools import groupby

from cards import elements as ui
from cards.elements import Card, Element
from cards.nomic.shared import bullets
from engine.nomic.views.authoring import BlankView, ReportView, TemplateView
from engine.nomic.views.limits import RULE_LENGTH
from engine.words import clipped

BLANK = "blank_"  # starts the name of a blank's input, to keep it apart from the rest of a click's data

_MOST_DIFFERENCES = 14

Data = Mapping[str, str | int]


def gallery_card(templates: Sequence[TemplateView]) -> Card:
    shelves: list[Element] = []
    for group, members in groupby(templates, lambda template: template.group):
        picks = [ui.button(template.title, "nomic.template", template=template.name) for template in members]
        shelves += [ui.heading(group), *ui.buttons(*picks)]
    lead = [
        ui.text("Pick one and fill in its blanks. I write the rule, and enforce it if it is adopted."),
        ui.aside("If none of them is the rule that you want, put it together a phrase at a time."),
        *ui.buttons(ui.button("Build a rule", "nomic.build")),
    ]
    hint = ui.aside("Or type one, like “template pay when=opposed amount=10”.")
    return ui.titled("Rule templates", lead, shelves, hint)


def blanks_card(template: TemplateView, blanks: Sequence[BlankView], answers: Mapping[str, str]) -> Card:
    fields = [_input(blank, answers.get(blank.name, blank.default)) for blank in blanks]
    fill = ui.button("Preview", "nomic.template.fill", template=template.name)
    return ui.titled(template.title, fields, ui.buttons(fill, ui.way_out("Other templates", "nomic.gallery")))


@ui.fitted(RULE_LENGTH)
def filled_card(
    longest: int, headline: str, prose: str, reading: list[str], notes: list[str], data: Data, obstacle: str
) -> Card:
    """`data` names the template and its answers. `obstacle` is why the viewer cannot propose it now."""
    return ui.card(
        ui.aside("Preview. Nothing has been proposed yet."),
        ui.title(headline),
        ui.box(ui.text(clipped(prose, longest))),
        *outlook(longest, reading, notes, obstacle),
        next_steps(data, "Try it", can_propose=not obstacle),
        summary=f"Preview: {headline}",
    )


def outlook(
    longest: int, reading: Sequence[str], notes: Sequence[str], obstacle: str
) -> list[Element | None]:
    """What a preview says under a rule's wording."""
    return [
        ui.heading("What the bot would do"),
        bullets(reading, longest),
        bullets(notes, longest // 2, color="Warning"),
        ui.aside(f"You cannot propose it now. {obstacle}") if obstacle else None,
    ]


def invitation_to_try(data: Data) -> Card:
    words = "A trial is shown only to whoever asks for it."
    return ui.card(
        ui.text(words), ui.buttons(ui.button("Try it", "nomic.try", **data)), summary="Try the proposal"
    )


@ui.fitted(RULE_LENGTH)
def report_card(longest: int, report: ReportView, buttons: Sequence[Element]) -> Card:
    differences, story = report.differences, report.story

    def line(*cells: str) -> Element:
        shown = (ui.text(clipped(cell, longest // 20)) for cell in cells)
        return ui.row(*shown, widths=[4, 3, 3], spacing="None")

    hidden = len(differences) - _MOST_DIFFERENCES
    table = [
        ui.row(*map(ui.aside, ("", "Without it", "With it")), widths=[4, 3, 3]),
        *(line(*each) for each in differences[:_MOST_DIFFERENCES]),
    ]
    played = f"{report.played} This was a copy, with made-up votes and dice. The real game is untouched."
    unchanged = ui.text("No score or outcome came out differently.")
    return ui.card(
        ui.title("If it were adopted now"),
        ui.aside(played),
        bullets(report.warnings, longest, color="Attention"),
        ui.heading("What came out differently") if differences else unchanged,
        table if differences else None,
        ui.aside(f"…and {hidden:,} more.") if hidden > 0 else None,
        ui.heading("What the rule did") if story else None,
        bullets((clipped(turn, longest // 8) for turn in story), longest),
        buttons,
        summary="A trial of the proposal",
    )


def next_steps(data: Data, try_title: str, *, can_propose: bool) -> list[Element]:
    """`data` names a template or a proposal, unless it is the turn's."""
    has_blanks = any(key.startswith(BLANK) for key in data)
    return ui.buttons(
        ui.button("Propose it", "nomic.template.propose", **data) if can_propose else None,
        ui.button(try_title, "nomic.try", **data),
        ui.button("Change the blanks", "nomic.template", **data) if has_blanks else None,
        ui.button("Other templates", "nomic.gallery") if "template" in data else None,
    )


def _input(blank: BlankView, value: str) -> Element:
    name = BLANK + blank.name
    if blank.options:
        long = any(len(words) > ui.FITS_A_PHONE for words in blank.options.values())
        style = ui.unfolded(blank.options) if long else {}
        return ui.choice_input(name, blank.ask, blank.options, value=value, **style)
    if blank.kind == "number":
        number = int(value) if value.removeprefix("-").isdecimal() and len(value) < 10 else int(blank.default)
        return ui.number_input(name, blank.ask, value=number, min=blank.least, max=blank.most)
    return ui.text_input(name, blank.ask, limit=400 if blank.kind == "list" else blank.longest, value=value)
