"""The rulebook, a rule, the roster and the log, each in pages that fit a card."""

from collections.abc import Sequence
from typing import Any

from cards import elements as ui
from cards.elements import Card, Element
from cards.nomic.drift import for_the_scribe, warning
from cards.nomic.shared import book, bulleted, holdings
from cards.splitting import split
from engine.nomic.model import commands as c
from engine.nomic.views.books import LogView, RosterView, RuleDetail, RuleView
from engine.nomic.views.limits import RULE_LENGTH
from engine.nomic.views.proposal import ProposalView
from engine.words import clipped, count

LOG_KINDS = {
    "": "All but votes",
    "all": "Everything",
    "rule": "Rule changes",
    "value": "Points and counters",
    "proposal": "Proposals",
    "vote": "Pools and ballots",
    "player": "Players",
    "roll": "Rolls",
    "ruling": "Disputes and rulings",
}


def rulebook_card(rules: Sequence[RuleView], page: int, game: str = "") -> Card:
    blocks: list[tuple[RuleView, list[Element]]] = []
    for index, rule in enumerate(rules):
        first, *rest = _long(rule.text, spacing="None")
        name = ui.rich(ui.runs(rule.label, weight="Bolder"), ui.faint(f"  {rule.standing}"))
        starts = index == 0 or rules[index - 1].mutable != rule.mutable
        section = [ui.heading(f"{'Mutable' if rule.mutable else 'Immutable'} rules")] if starts else []
        blocks += [(rule, [*section, name, first]), *((rule, [piece]) for piece in rest)]
        caveat = [ui.text(f"⚠ {rule.caveat}", color="Warning")] if rule.caveat else []
        does = clipped(f"What the bot does:\n{bulleted(rule.reading)}", 1_000)
        blocks += [(rule, [*caveat, ui.aside(does)])] if rule.reading else []
    groups = ui.pages(blocks, lambda block: (block[1], "room for its choice" * 3))
    page = min(max(page, 1), len(groups))
    shown = groups[page - 1]
    labels = {rule.label: f"Rule {rule.label}" for rule, _ in shown}
    total = f"{count(len(rules), 'rule')} in force, {sum(rule.mutable for rule in rules)} of them mutable."
    return ui.card(
        ui.title("Rulebook"),
        ui.aside(total),
        ui.choice_input("rule", "Go to one rule, with its history", labels) if labels else None,
        ui.buttons(ui.button("Show that rule", "nomic.rule", game=game) if labels else None),
        [element for _, elements in shown for element in elements],
        _pager("nomic.rules", page, len(groups), game=game),
        summary="The rulebook",
    )


def rule_card(detail: RuleDetail, page: int) -> Card:
    rule, moves = detail.rule, detail.moves
    blocks = [ui.aside(f"{'Mutable' if rule.mutable else 'Immutable'}, {rule.standing}."), *_long(rule.text)]
    blocks += [warning(detail.drift)] if detail.drift else []
    blocks += _mechanics(detail.reading, detail.mechanics, "does" if rule.in_force else "did")
    if detail.drift and c.Attach in moves:
        blocks += [ui.aside("The Scribe can mend it:"), *for_the_scribe(rule.label, detail.drift, moves)]
    blocks += [ui.text(conflict, color="Warning") for conflict in detail.conflicts]
    blocks.append(ui.heading("History"))
    for what, wording in detail.history:
        blocks += [ui.text(what), *_long(wording, isSubtle=True, spacing="None")]
    back = book(moves, "Rulebook", "rules")
    return _paged(f"Rule {rule.label}", blocks, page, "nomic.rule", back, rule=rule.label, game=moves.game)


def whole_proposal_card(view: ProposalView, page: int) -> Card:
    blocks = _long("\n".join([view.motion.text, *view.motion.means])) if view.motion else []
    for part in view.parts:
        blocks += [ui.title(f"{part.place}. {part.title}")] * (len(view.parts) > 1)
        blocks += [ui.heading("Before"), *_long(part.before, isSubtle=True)] if part.before else []
        blocks += (
            [ui.heading("After" if part.before else "Wording"), *_long(part.after)] if part.after else []
        )
        does = "would stop doing" if part.kind == "repeal" else "would do"
        blocks += _mechanics(part.reading, part.mechanics, does)
        blocks += [ui.text(note, color="Warning") for note in part.notes]
        blocks += [warning(part.drift)] if part.drift else []
    blocks += [ui.text(note, color="Warning") for note in view.notes]
    name, game = f"{view.id}: {view.title}", view.moves.game
    return _paged(name, blocks, page, "nomic.proposal", proposal=view.id, version=view.version, game=game)


def roster_card(view: RosterView, page: int, game: str = "") -> Card:
    blocks = [ui.aside(f"In turn order. {view.goal}")]
    for standing in view.standings:
        status = (
            "has the turn" if standing.has_turn else "" if standing.status == "active" else standing.status
        )
        votes = count(standing.votes, "vote") if standing.pool is not None else ""
        details = filter(None, (count(standing.points, "point"), votes, holdings(standing.values), status))
        blocks.append(ui.labelled(standing.name, " " + " · ".join(details)))
    if view.values:
        shared = " · ".join(f"{name} {value}" for name, value in view.values.items())
        blocks.append(ui.labelled("The game", shared))
    blocks.append(ui.aside(" · ".join(f"{office}: {name}" for office, name in view.officers)))
    return _paged("Player Roster", blocks, page, "nomic.roster", game=game)


@ui.fitted(400)
def log_card(longest: int, view: LogView, game: str = "") -> Card:
    blocks: list[Element] = []
    for index, (entry, when) in enumerate(view.entries):
        if index == 0 or view.entries[index - 1][0].turn != entry.turn:
            blocks.append(ui.heading(f"{view.period} {entry.turn}" if entry.turn else "Set-up"))
        source = f"  {f'rule {entry.rule} · ' if entry.rule else ''}{when}"
        words = clipped(entry.text, longest)
        blocks.append(ui.rich(ui.runs(words), ui.faint(source), spacing="Small"))
    kinds = {kind or "most": label for kind, label in LOG_KINDS.items()}
    return ui.card(
        ui.title("Change log"),
        ui.aside("Newest first." if blocks else "Nothing of this kind yet."),
        blocks,
        ui.choice_input("kind", "Show", kinds, value=view.kind or "most"),
        _pager("nomic.log", view.page, view.pages, ui.button("Filter", "nomic.log", game=game), game=game),
        summary="The change log",
    )


def _mechanics(reading: list[str], source: str, does: str) -> list[Element]:
    blocks = [ui.heading(f"What the bot {does}")] if reading else []
    blocks += _long(bulleted(reading))
    if source:
        pieces = split(source, lambda piece: len(piece) <= RULE_LENGTH)
        blocks += [ui.heading("Mechanics"), *(ui.code(piece) for piece in pieces if piece)]
    return blocks


def _long(words: str, **style: Any) -> list[Element]:
    """Text of any length, in pieces that each fit on a page."""
    pieces = split(words, lambda piece: len(piece) <= RULE_LENGTH)
    return [ui.text(piece, **style) for piece in pieces if piece]


def _paged(
    name: str, blocks: list[Element], page: int, verb: str, *extra: Element, **data: str | int
) -> Card:
    groups = ui.pages(blocks, lambda block: block)
    page = min(max(page, 1), len(groups))
    return ui.titled(name, groups[page - 1], _pager(verb, page, len(groups), *extra, **data))


def _pager(verb: str, page: int, total: int, *extra: Element | None, **data: str | int) -> list[Element]:
    back = ui.button("Previous page", verb, page=page - 1, **data) if page > 1 else None
    onward = ui.button("Next page", verb, page=page + 1, **data) if page < total else None
    return [*([ui.aside(f"Page {page} of {total}")] if total > 1 else []), *ui.buttons(back, onward, *extra)]
