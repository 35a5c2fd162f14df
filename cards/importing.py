"""The steps of bringing a game in: paste, check, match names, choose, confirm."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from cards import elements as ui
from cards.elements import Card, Element
from cards.splitting import split
from engine.words import clipped, count

TITLE = "Bring in a game"
HOLD_SEAT = "seat"

_STEPS = {
    "paste": "Paste again",
    "rules": "Rules",
    "names": "Names",
    "mechanics": "Mechanics",
    "settings": "Settings",
    "summary": "Summary",
}
_MOST_ECHOED = 30_000  # of the card's size, for text that comes back to be mended
_LARGEST_PIECE = 8_000
_PAGE = 22_000
_BESIDE = 1_500  # characters of a rule that is shown beside mechanics


class Findings(Struct, frozen=True):
    to_check: Sequence[object]
    left_out: Sequence[object]


class Step(Struct, frozen=True):
    name: str
    steps: list[str]
    page: int
    paste: str
    shown: str = ""

    def button(self, label: str, to: str, page: int = 1, **data: str) -> Element:
        data |= {"paste": self.paste, "shown": self.shown}
        return ui.button(label, "import.go", step=self.name, to=to, page=page, **data)


class Name(Struct, frozen=True):
    row: int
    name: str
    standing: str
    choices: dict[str, str]
    chosen: str


class Offer(Struct, frozen=True):
    number: int
    text: str
    starting_text: str  # empty if the mechanics were exported with the rule
    mechanics: str
    taken: bool
    verdict: str  # how it stands to the starting rule
    doubtful: bool


class Question(Struct, frozen=True):
    name: str
    words: str
    options: dict[str, str]
    chosen: str


class Settings(Struct, frozen=True):
    players: list[str]
    current: str
    keep_order: bool
    first_turn: int
    burnt: str
    amended: str
    newest_wins: bool
    lettered: str
    fallbacks: dict[str, tuple[str, str, str]]  # label, default, value
    others: str


class Preview(Struct, frozen=True):
    facts: list[tuple[str, str]]
    players: list[tuple[str, str]]  # in order of play
    cautions: list[str]
    problem: str


def paste(
    kept: str, limit: int, problem: str, rules: str, roster: str, *, extendable: bool, numberable: bool
) -> Card:
    if ui.size([rules, roster]) > _MOST_ECHOED:
        rules, roster = "", roster if ui.size(roster) <= _MOST_ECHOED else ""
        problem += " That paste is too long to show again: mend it in your document, and paste it once more."
    return ui.card(
        ui.title("Paste your game"),
        _problem(problem),
        ui.text("Paste from your document and your sheet. Nothing changes until you confirm."),
        ui.aside(f"Read so far: {kept}. A box left empty keeps what it had.") if kept else None,
        ui.text_input("rules", "Rules", limit=limit, value=rules, hint="101. All players must…", tall=True),
        ui.text_input("roster", "Roster", limit=limit, value=roster, hint="Name, Points, Status", tall=True),
        ui.buttons(
            ui.button("Preview", "import.paste"),
            ui.button("Number them in order", "import.paste", in_order="yes") if numberable else None,
            ui.button("Add to the rules so far", "import.paste", more="yes") if extendable else None,
        ),
        summary=problem or TITLE,
    )


def rules(step: Step, summary: str, findings: Findings, wordings: Sequence[tuple[str, str]]) -> Card:
    items = [*_findings(findings)]
    for label, wording in wordings:
        for index, piece in enumerate(_pieces(wording)):
            items.append([ui.heading(f"{label}, continued" if index else label), ui.text(piece)])
    return _paged(step, "Check the rules", summary, items, "import preview")


def names(step: Step, findings: Findings, rows: Sequence[Name]) -> Card:
    items = [*_findings(findings)]
    for row in rows:
        members = {k: clipped(v, 60) for k, v in row.choices.items()}
        choices = {HOLD_SEAT: "Nobody yet: hold the seat"} | members
        picker = ui.choice_input(f"who_{row.row}", "In this Team", choices, value=row.chosen)
        who = [ui.text(row.name, weight="Bolder"), ui.aside(clipped(row.standing, 200))]
        items.append([ui.row(who, picker, widths=(1, 1), separator=True)])
    lead = "Check who each name is. For someone not in a list, say “import match NAME @Person”."
    return _paged(step, "Match the names", lead, items, "import names")


def mechanics(
    step: Step, began_from: str, questions: Sequence[Question], offers: Sequence[Offer], fitting: int
) -> Card:
    """`fitting` is how many of the offers one button attaches."""
    which = "them all" if fitting == len(offers) else "all but those in doubt"
    lead = (
        f"Began from: {began_from}. Your rules come in as prose. Tick one to have the bot enforce the "
        "mechanics under it."
    ) + f" One button at the end attaches {which}." * (fitting > 1)
    if not all(offer.starting_text for offer in offers):
        lead = "Rules that were exported with mechanics keep them, unless you untick them."
    following = step.steps[step.steps.index(step.name) + 1]
    label = f"Attach all {fitting}" + " that fit" * (fitting < len(offers))
    every = step.button(label, following, all="yes") if fitting > 1 else None
    items = [
        [
            ui.choice_input(
                f"reading_{q.name}", q.words, q.options, value=q.chosen, style="expanded", wrap=True
            )
        ]
        for q in questions
    ]
    items += [[_offer(offer)] for offer in offers]
    return _paged(step, "Attach mechanics?", lead, items, "import mechanics page", every)


def settings(step: Step, form: Settings) -> Card:
    turns = {"first": "The first in order"} | {f"name:{name}": name for name in form.players[:60]}
    orders = {"rules": "As the rules say, or else by name", "listed": "As listed on the roster"}
    burnt = "Numbers used up by failed proposals"
    amended = "Recent amendments, oldest first"
    others = "Other settings, one a line"
    lettered = f" Amended at some time: {form.lettered}." if form.lettered else ""
    conflicts = "In a conflict the newer rule wins. " * form.newest_wins
    items = [
        ui.choice_input("current", "Whose turn is next", turns, value=f"name:{form.current}"),
        ui.number_input("first_turn", "That turn's number", value=form.first_turn, min=1),
        ui.choice_input("order", "Order of play", orders, value="listed" if form.keep_order else "rules"),
        ui.text_input("burnt", burnt, limit=8000, value=form.burnt, hint="217-219"),
        ui.text_input("amended", amended, limit=8000, value=form.amended, hint="206, 212"),
        ui.aside(f"{conflicts}Unless you list them, higher numbers are newer.{lettered}"),
        ui.heading("Fallbacks, for where no rule's mechanics speak"),
        *(
            ui.text_input(f"set_{name}", label, limit=60, value=value, hint=default)
            for name, (label, default, value) in form.fallbacks.items()
        ),
        ui.text_input("others", others, limit=2000, value=form.others, hint="quorum: 1/2", tall=True),
    ]
    return _paged(step, "Where play stands", "Leave as it is whatever does not apply.", [items], "")


def summary(step: Step, preview: Preview, fingerprint: str, notice: str) -> Card:
    confirm = None if preview.problem else ui.button("Confirm import", "import.confirm", seen=fingerprint)
    players = [
        ui.rich(ui.runs(f"{place}. {name} ", weight="Bolder"), ui.runs(standing), spacing="None")
        for place, (name, standing) in enumerate(preview.players, 1)
    ]
    return ui.card(
        ui.title("Not ready to import" if preview.problem else "Ready to import"),
        _problem(notice),
        _problem(preview.problem),
        [ui.labelled(f"{label}:", words) for label, words in preview.facts],
        [ui.heading("Order of play"), *players] if players else None,
        ui.box(*map(ui.text, preview.cautions), style="warning") if preview.cautions else None,
        ui.aside("Nothing changes until you confirm, here or with “import confirm”."),
        ui.buttons(confirm, ui.button("Discard", "import.cancel")),
        ui.buttons(*(step.button(_STEPS[name], name) for name in step.steps[:-1])),
        summary=preview.problem or "Ready to import",
    )


def done(rules: int, players: int, admin: str) -> Card:
    words = f"The game is in, with {count(rules, 'rule')} and {count(players, 'player')}."
    then = f"{words} Play goes on when {admin} starts it."
    return ui.card(ui.title("Imported"), ui.text(then), summary=words)


def cancelled() -> Card:
    return ui.notice("The import is discarded. The game is as it was.")


def _problem(words: str) -> Element | None:
    return ui.box(ui.text(words), style="attention") if words else None


def _findings(findings: Findings) -> Iterator[list[Element]]:
    kinds = ("Check. ", "Warning", findings.to_check), ("Left out. ", "Default", findings.left_out)
    for label, colour, found in kinds:
        for each in found:
            lead = ui.runs(label, weight="Bolder", color=colour)
            yield [ui.rich(lead, ui.runs(str(each)), spacing="Small")]


def _offer(offer: Offer) -> Element:
    def side(label: str, wording: str) -> list[Element]:
        piece = next(_pieces(wording[:_BESIDE]))
        return [ui.aside(label), ui.text(piece if piece == wording else f"{piece}…", spacing="None")]

    wordings = side(f"Your {offer.number}", offer.text)
    if offer.starting_text:
        wordings = [ui.row(wordings, side("Starting rule", offer.starting_text), widths=(1, 1))]
    toggle = {
        "type": "Input.Toggle",
        "id": f"take_{offer.number}",
        "title": f"Attach to rule {offer.number}",
        "value": "true" if offer.taken else "false",
    }
    source = ui.text(ui.indented(offer.mechanics), fontType="Monospace", size="Small")
    colour = "Warning" if offer.doubtful else "Default"
    verdict = [ui.text(offer.verdict, weight="Bolder", color=colour)] if offer.verdict else []
    return ui.box(*verdict, *wordings, source, toggle)


def _pieces(wording: str) -> Iterator[str]:
    return split(wording, lambda piece: ui.size(ui.text(piece)) <= _LARGEST_PIECE)


def _paged(
    step: Step,
    title: str,
    lead: str,
    items: list[list[Element]],
    typed: str,
    on_last_page: Element | None = None,
) -> Card:
    pages = ui.pages(items, lambda item: item, _PAGE)
    page = min(max(step.page, 1), len(pages))
    place = step.steps.index(step.name)
    more = page < len(pages)
    asks = step.name != "rules"  # its later pages have questions, which must not be missed
    where = f"Page {page} of {len(pages)}." + (f" “{typed} {page + 1}” shows the next." if more else "")
    return ui.titled(
        title,
        ui.text(lead),
        [element for item in pages[page - 1] for element in item],
        ui.aside(where) if len(pages) > 1 else None,
        ui.buttons(
            step.button("Next page", step.name, page + 1) if more else None,
            None if more and asks else step.button("Continue", step.steps[place + 1]),
            None if more else on_last_page,
            step.button("Back", step.name if page > 1 else step.steps[place - 1], max(page - 1, 1)),
        ),
    )
