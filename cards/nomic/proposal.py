"""A proposal's cards: the draft, the ballot, the declaration and the rule update.

None of them holds an input, because each is updated in place whenever somebody else acts.
"""

from collections.abc import Sequence

from cards import elements as ui
from cards.elements import Card, Element
from cards.nomic.shared import action_buttons, barred, book, bullets, form, move, turn_move
from cards.nomic.wording import named, wording
from engine.basics import Person
from engine.nomic.model import commands as c
from engine.nomic.views.ballot import Count
from engine.nomic.views.books import RuleView
from engine.nomic.views.limits import RULE_LENGTH
from engine.nomic.views.moves import Moves
from engine.nomic.views.proposal import PartView, ProposalView
from engine.words import clipped, count

_MARKS = {
    "yes": ("✓ Yes", "Good"),
    "no": ("✗ No", "Attention"),
    "abstain": ("– Abstain", "Default"),
    "": ("•", "Default"),
}
_MOST_CANDIDATES = 11


@ui.fitted(RULE_LENGTH)
def draft_card(longest: int, view: ProposalView) -> Card:
    if view.stage != "draft":
        fate = "is now on the ballot below" if view.count else f"is withdrawn. {view.ending}"
        return ui.card(ui.aside(f"{view.id}: {view.title} {fate}"), summary=f"{view.id}: {view.title}")
    moves, about = view.moves, named(view)
    opening = "Open it after the debate" if view.debate else "Open the vote"
    prompt = f"the vote opens by itself {view.opens}." if view.opens else "open the vote when you are ready."
    return ui.card(
        _heading(view, "Draft"),
        wording(view, longest),
        ui.aside("This is the grace period: debate it in this thread. There is no voting yet."),
        ui.aside(view.debate) if view.debate else None,
        ui.call([view.author], prompt),
        ui.buttons(
            move(moves, opening, "open", **about) if c.OpenVote in moves else None,
            form(moves, "Open it later…", "grace", **about) if c.OpenVote in moves else None,
            _edit_button(view),
            form(moves, "Add a part…", "also", **about) if c.AddPart in moves else None,
            form(moves, "Drop a part…", "drop", **about) if c.DropPart in moves else None,
            _try_button(view) if c.Edit in moves else None,
            move(moves, "Withdraw", "withdraw", **about) if c.Withdraw in moves else None,
            _full_text_button(view, longest),
        ),
        summary=f"Draft {view.id}: {view.title}",
    )


@ui.fitted(RULE_LENGTH)
def ballot_card(longest: int, view: ProposalView, heard: bool = False) -> Card:
    """`heard` if posts with no mention are known to reach the bot from here."""
    votes, moves, about = view.count, view.moves, named(view)
    assert votes
    is_open, purse = view.stage == "open", votes.purse
    sides, elects = side_buttons(view) if c.CastVote in moves else [], view.motion and view.motion.candidates
    own = purse and (f"You voted {purse.side}." if purse.side else f"You have {count(purse.votes, 'vote')}.")
    typing = "reply" if heard else "mention me with"
    hint = f"One click casts your whole pool. Or {typing} “yes”, “no” or “no 3”."
    hint = hint if votes.weighs else f"Or {typing} “yes” or “no”{' in its thread' * view.own_thread}."
    # Any move may redraw each of many open ballots, and one that is no different must not be sent again.
    seen = view.version if view.own_thread else moves.revision
    refresh = move(moves, "Refresh", "refresh.ballot", **about, seen=seen)
    return ui.card(
        _heading(view, ("Motion" if view.motion else "Ballot") if is_open else _outcome(view)),
        wording(view, longest),
        _tally(view, votes, longest),
        [ui.aside(line) for line in votes.times],
        ui.call(votes.awaited, "your vote is awaited.") if votes.awaited else None,
        ui.aside(own) if own else None,
        ui.labelled(f"Yes on {view.id} means:", f"{view.title}.") if sides and not view.motion else None,
        ui.buttons(*sides),
        ui.buttons(
            move(moves, "I am back", "back") if votes.away else None,
            form(moves, "Split or buy votes…", "ballot", **about) if sides and votes.weighs else None,
            move(moves, "Withdraw", "withdraw", **about) if c.Withdraw in moves else None,
            *action_buttons(moves),
            _edit_button(view),
            _try_button(view) if is_open else None,
            _full_text_button(view, longest),
        ),
        barred(moves, longest // 4, timed_only=True),
        ui.aside(hint) if sides and not elects else None,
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
    declare = (move if view.own_thread else turn_move)(moves, "Declare", "declare", proposal=view.id)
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


def changes_card(name: str, headlines: Sequence[str], scribe: str, moves: Moves) -> Card:
    """One update for a proposal in several parts."""
    return ui.card(
        ui.aside(f"Rule update, on behalf of {scribe}, the Scribe"),
        ui.title(f"📜 {name} makes {len(headlines)} changes"),
        bullets(headlines, RULE_LENGTH),
        ui.buttons(book(moves, "Rules", "rules")),
        summary=f"Rule update: {name} makes {len(headlines)} changes",
    )


def opening_card(view: ProposalView) -> Card:
    """The ballot takes its draft's place at the head of the thread, and an update notifies nobody."""
    assert view.count
    return ui.card(
        ui.call(view.count.awaited, f"the vote on {view.id} is open, above."),
        summary=f"Vote on {view.id}: {view.title}",
    )


def result_card(view: ProposalView) -> Card:
    """For a vote that ends with no rule update, which would otherwise end unnoticed."""
    assert view.count
    outcome = f"{view.id} is withdrawn. {view.ending}" if view.outcome == "withdrawn" else view.verdict
    counted = view.outcome != "withdrawn" and not (view.motion and view.motion.kind == "election")
    return ui.card(ui.text(outcome), ui.aside(view.count.why) if counted else None, summary=outcome)


def lost_draft_card(view: ProposalView) -> Card:
    """Its author did not withdraw it, and an update of its card notifies nobody."""
    return ui.card(
        ui.call([view.author], f"your draft {view.id} is withdrawn."),
        ui.text(view.ending),
        summary=f"{view.id} is withdrawn.",
    )


def side_buttons(view: ProposalView) -> list[Element]:
    assert view.count
    moves, about = view.moves, named(view)
    if view.motion and view.motion.candidates:
        choices = view.motion.candidates
        sides = [
            move(moves, clipped(name, 30), "vote", side="yes", choice=key, **about)
            for key, name in choices.items()
        ]
        sides = sides if len(sides) <= _MOST_CANDIDATES else [form(moves, "Choose…", "ballot", **about)]
    else:
        sides = [move(moves, side.capitalize(), "vote", side=side, **about) for side in ("yes", "no")]
    return sides + [move(moves, "Abstain", "vote", side="abstain", **about)] * view.count.may_abstain


def _outcome(view: ProposalView) -> str:
    of_a_motion = {"adopted": "Carried", "rejected": "Failed"} if view.motion else {}
    return of_a_motion.get(view.outcome, view.outcome.capitalize())


def _heading(view: ProposalView, stage: str) -> list[Element]:
    edited = f" · version {view.version}" if view.version > 1 else ""
    return [ui.aside(f"{stage} · {view.id} by {view.author_name}{edited}"), ui.title(view.title)]


def _edit_button(view: ProposalView) -> Element | None:
    if c.Edit not in view.moves or not any(part.has_words for part in view.parts):
        return None
    return form(view.moves, "Edit…", "edit", **named(view))


def _try_button(view: ProposalView) -> Element | None:
    if view.motion or not any(part.has_mechanics for part in view.parts):
        return None
    return ui.opener("Try it", "nomic.try", **({"proposal": view.id} if view.own_thread else {}))


def _full_text_button(view: ProposalView, longest: int) -> Element | None:
    def clips(part: PartView) -> bool:
        reading = "\n• ".join(part.reading)
        return (
            max(len(part.before), len(part.after), 2 * len("".join(part.notes)), len(reading) + 2) > longest
        )

    is_cut = len(view.parts) > 1 or any(map(clips, view.parts))
    if view.stage == "settled" or not (is_cut or any(part.mechanics for part in view.parts)):
        return None
    return book(view.moves, "Read it all" if is_cut else "Mechanics", "proposal", **named(view))


def _tally(view: ProposalView, votes: Count, longest: int) -> list[Element]:
    if view.outcome == "withdrawn":
        return [ui.labelled("Withdrawn.", view.ending)]
    colour = {"adopted": "Good", "rejected": "Attention"}.get(view.outcome)
    totals = f"Yes {votes.totals[0]:,} · No {votes.totals[1]:,}" if votes.totals else "Secret ballot"
    headline = ui.runs(f"{_outcome(view)}: ", weight="Bolder", size="Medium", color=colour) if colour else []
    if view.motion and view.motion.candidates and votes.totals:
        headline, totals = [], count(len(votes.ballots), "ballot")
    lines = []
    for cast in votes.ballots:
        mark, colour = _MARKS[cast.side]
        why = f"  {clipped(cast.name, 40)}{': ' * bool(cast.why)}{clipped(cast.why, max(40, longest // 8))}"
        lines.append(ui.rich(ui.runs(mark, color=colour, weight="Bolder"), ui.runs(why), spacing="None"))
    top = ui.rich(headline, ui.runs(totals, weight="Bolder", size="Medium"), spacing="Medium", separator=True)
    lapsed = [ui.text(f"It could not be carried out. {view.ending}", color="Warning")]
    return [
        top,
        *lines,
        *[ui.aside(votes.why)] * bool(votes.why),
        *lapsed * bool(view.motion and view.ending),
    ]
