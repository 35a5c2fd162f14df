"""A proposal's cards: the draft, the ballot, the declaration and the rule update.

None of them holds an input, because each is updated in place whenever somebody else acts.
"""

from cards import elements as ui
from cards.differences import edits
from cards.elements import Card, Element
from cards.nomic.drift import mend_buttons, warning
from cards.nomic.shared import action_buttons, barred, book, bullets, form, move, turn_move
from engine.basics import Person
from engine.nomic.model import commands as c
from engine.nomic.views.books import RuleView
from engine.nomic.views.limits import RULE_LENGTH
from engine.nomic.views.moves import Moves
from engine.nomic.views.proposal import Count, ProposalView
from engine.words import clipped, count

_MARKS = {
    "yes": ("✓ Yes", "Good"),
    "no": ("✗ No", "Attention"),
    "abstain": ("– Abstain", "Default"),
    "": ("•", "Default"),
}
_MOST_DIFFERENCES = 6


@ui.fitted(RULE_LENGTH)
def draft_card(longest: int, view: ProposalView) -> Card:
    if view.stage != "draft":
        fate = "is now on the ballot below" if view.count else f"is withdrawn. {view.ending}"
        return ui.card(ui.aside(f"{view.id}: {view.title} {fate}"), summary=f"{view.id}: {view.title}")
    moves, named = view.moves, _named(view)
    prompt = f"the vote opens by itself {view.opens}." if view.opens else "open the vote when you are ready."
    return ui.card(
        _heading(view, "Draft"),
        wording(view, longest),
        ui.aside("This is the grace period: debate it in this thread. There is no voting yet."),
        ui.call([view.author], prompt),
        ui.buttons(
            move(moves, "Open the vote", "open", **named) if c.OpenVote in moves else None,
            form(moves, "Open it later…", "grace", **named) if c.OpenVote in moves else None,
            _edit_button(view),
            _try_button(view),
            move(moves, "Withdraw", "withdraw", **named) if c.Withdraw in moves else None,
            _full_text_button(view, longest),
        ),
        summary=f"Draft {view.id}: {view.title}",
    )


@ui.fitted(RULE_LENGTH)
def ballot_card(longest: int, view: ProposalView, heard: bool = False) -> Card:
    """`heard` if posts with no mention are known to reach the bot from here."""
    votes, moves, named = view.count, view.moves, _named(view)
    assert votes
    is_open, purse = view.stage == "open", votes.purse
    sides = ["yes", "no", *(["abstain"] if votes.may_abstain else [])] if c.CastVote in moves else []
    own = purse and (f"You voted {purse.side}." if purse.side else f"You have {count(purse.votes, 'vote')}.")
    typing = "reply" if heard else "mention me with"
    refresh = move(moves, "Refresh", "refresh.ballot", **named, seen=moves.revision)
    return ui.card(
        _heading(view, "Ballot" if is_open else view.outcome.capitalize()),
        wording(view, longest),
        _tally(view, votes, longest),
        [ui.aside(line) for line in votes.times],
        ui.call(votes.awaited, "your vote is awaited.") if votes.awaited else None,
        ui.aside(own) if own else None,
        ui.labelled(f"Yes on {view.id} means:", f"{view.title}.") if sides else None,
        ui.buttons(*(move(moves, side.capitalize(), "vote", side=side, **named) for side in sides)),
        ui.buttons(
            move(moves, "I am back", "back") if votes.away else None,
            form(moves, "Split or buy votes…", "ballot", **named) if sides else None,
            *action_buttons(moves),
            _edit_button(view),
            _try_button(view) if purse else None,
            _full_text_button(view, longest),
        ),
        barred(moves, longest // 4, timed_only=True),
        ui.aside(f"One click casts your whole pool. Or {typing} “yes”, “no” or “no 3”.") if sides else None,
        summary=f"{'Vote on ' if is_open else ''}{view.id}: {view.title}",
        refresh=refresh if is_open or c.Act in moves else None,
        refreshers=votes.voters,
    )


def declaration_card(view: ProposalView, admin: Person) -> Card:
    moves, summary = view.moves, f"{view.id} is adopted: {view.title}"
    if view.stage != "adopted":
        outcome = f"{view.id} was adopted. {view.ending or 'It is in effect.'}"
        return ui.card(ui.text(outcome), summary=summary)
    if view.game_over:
        return ui.card(ui.text(f"{view.id} was adopted, but the game ended first."), summary=summary)
    if c.Declare not in moves:
        return ui.card(ui.text(summary, weight="Bolder"), ui.text("Play is paused."), summary=summary)
    declare = turn_move(moves, "Declare", "declare", proposal=view.id)
    return ui.card(
        ui.text(summary, weight="Bolder"),
        ui.call([admin], "it takes effect when you declare it."),
        ui.buttons(declare, move(moves, "Always declare for me", "standing")),
        summary=summary,
    )


@ui.fitted(RULE_LENGTH)
def update_card(
    longest: int, headline: str, why: str, rule: RuleView, scribe: str, was: str, moves: Moves
) -> Card:
    return ui.card(
        ui.aside(f"Rule update, on behalf of {scribe}, the Scribe"),
        ui.title(f"📜 {headline}"),
        ui.text(clipped(why, longest)) if why else None,
        ui.box(ui.aside("Before"), ui.text(clipped(was, longest), isSubtle=True)) if was else None,
        ui.box(ui.text(clipped(rule.text, longest))),
        ui.aside(f"{'Mutable' if rule.mutable else 'Immutable'}, {rule.standing}."),
        ui.text(f"⚠ {rule.caveat}", color="Warning") if rule.caveat else None,
        bullets(rule.reading, longest),
        ui.buttons(book(moves, "Rule history", "rule", rule=rule.label)),
        summary=f"Rule update: {headline}",
    )


def wording(view: ProposalView, longest: int) -> list[Element]:
    before, after = clipped(view.before, longest), clipped(view.after, longest)
    blocks: list[Element | None] = [ui.box(ui.text(before or after))]
    if before and after:
        blocks = [
            ui.box(ui.aside("Before"), ui.text(before, isSubtle=True)),
            ui.box(ui.aside("After"), ui.text(after)),
            _differences(view.before, view.after),
        ]
    blocks += [
        ui.heading(view.mechanics_change) if view.reading else ui.aside(view.mechanics_change),
        bullets(view.reading, longest),
        bullets(view.notes, longest // 2, color="Warning"),
    ]
    if view.drift and (view.drift.figures_clash or not view.keeps_mechanics or view.kind != "amend"):
        blocks.append(warning(view.drift))  # otherwise the notes have said it
    if view.drift and view.drift.mends and _is_editable(view):
        voids = " That is an edit, so it voids the ballots cast." * bool(view.count and view.count.ballots)
        blocks.append(ui.aside(f"{view.author_name} can mend this.{voids}"))
        blocks += mend_buttons(view.drift, view.moves, "match", **_named(view))
    return [block for block in blocks if block]


def _named(view: ProposalView) -> dict[str, str | int]:
    return {"proposal": view.id, "version": view.version}


def _heading(view: ProposalView, stage: str) -> list[Element]:
    edited = f" · version {view.version}" if view.version > 1 else ""
    return [ui.aside(f"{stage} · {view.id} by {view.author_name}{edited}"), ui.title(view.title)]


def _is_editable(view: ProposalView) -> bool:
    return c.Edit in view.moves and view.kind not in ("repeal", "transmute")


def _edit_button(view: ProposalView) -> Element | None:
    return form(view.moves, "Edit…", "edit", **_named(view)) if _is_editable(view) else None


def _try_button(view: ProposalView) -> Element | None:
    return ui.opener("Try it", "nomic.try") if view.has_mechanics and c.Edit in view.moves else None


def _full_text_button(view: ProposalView, longest: int) -> Element | None:
    reading = "\n• ".join(view.reading)
    clips = max(len(view.before), len(view.after), 2 * len("".join(view.notes)), len(reading) + 2)
    if view.stage == "settled" or not (view.mechanics or clips > longest):
        return None
    return book(view.moves, "Read it all" if clips > longest else "Mechanics", "proposal", **_named(view))


def _differences(before: str, after: str) -> Element | None:
    """A small change to a long rule is easy to miss, so it is spelt out."""
    changes = edits(before, after) if 30 < len(before.split()) < 1_000 else []
    if not 0 < len(changes) <= _MOST_DIFFERENCES:
        return None
    parts = [ui.runs("What differs: ", weight="Bolder")]
    for index, (gone, added) in enumerate(changes):
        parts += [
            ui.runs(" · " * bool(index)),
            ui.runs(clipped(gone, 80), strikethrough=True, color="Attention"),
            ui.runs(" → " if gone and added else "+ " if added else " (cut)"),
            ui.runs(clipped(added, 80), color="Good"),
        ]
    return ui.rich(*parts, spacing="Small")


def _tally(view: ProposalView, votes: Count, longest: int) -> list[Element]:
    if view.outcome == "withdrawn":
        return [ui.labelled("Withdrawn.", view.ending)]
    verdict = {"adopted": ("Adopted: ", "Good"), "rejected": ("Rejected: ", "Attention")}.get(view.outcome)
    totals = f"Yes {votes.totals[0]:,} · No {votes.totals[1]:,}" if votes.totals else "Secret ballot"
    headline = ui.runs(verdict[0], weight="Bolder", size="Medium", color=verdict[1]) if verdict else []
    lines = []
    for cast in votes.ballots:
        mark, colour = _MARKS[cast.side]
        why = f"  {clipped(cast.name, 40)}: {clipped(cast.why, max(40, longest // 8))}"
        lines.append(ui.rich(ui.runs(mark, color=colour, weight="Bolder"), ui.runs(why), spacing="None"))
    top = ui.rich(headline, ui.runs(totals, weight="Bolder", size="Medium"), spacing="Medium", separator=True)
    return [top, *lines, ui.aside(votes.why)]
