"""The one card that lists every open proposal. In a game with no turns it stands in for the turn's card."""

from cards import elements as ui
from cards.elements import Card, Element
from cards.nomic.shared import barred, book, form, move, scoreboard, shelf, some_actions, story
from engine.nomic.model import commands as c
from engine.nomic.views.board import BoardView, Listing
from engine.words import clipped, count

_MOST_BALLOT_BUTTONS = 12
_MOST_GISTS = 12


@ui.fitted(300)
def board_card(longest: int, view: BoardView, *, live: bool = True) -> Card:
    """One that is not `live` answers a command, and is never updated."""
    moves, listings, whole = view.moves, view.listings, view.round
    owed = [listing for listing in listings if listing.awaits_viewer]
    ballots = [book(moves, f"Vote on {each.id}…", "ballot", proposal=each.id) for each in owed]
    yours = f"{count(len(owed), 'vote awaits', 'votes await')} you." if owed else "Nothing awaits your vote."
    names = {standing.id: standing.name for standing in whole.standings} if whole else {}
    actions = some_actions(moves, moves.actions, redrawn=live)
    return ui.card(
        ui.title(f"Open proposals ({len(listings)})"),
        ui.aside(whole.heading) if whole else None,
        ui.text("Play is paused.", color="Warning") if view.paused else None,
        ui.text(yours, weight="Bolder") if view.is_own and listings else None,
        None if view.paused else ui.buttons(*ballots[:_MOST_BALLOT_BUTTONS]),
        _listed(listings, longest) or ui.text("None is open."),
        ui.aside("Each has a thread of its own, with its ballot.") if listings else None,
        ui.buttons(
            form(moves, "Propose", "propose") if c.Propose in moves else None,
            ui.opener("Templates", "nomic.gallery") if c.Propose in moves else None,
            book(moves, "Which await me?", "proposals") if listings and not view.is_own else None,
            form(moves, "Invite someone", "invite") if c.Invite in moves else None,
            move(moves, "Join", "join") if whole and whole.open_to_all and not view.is_own else None,
            *actions,
        ),
        barred(moves, 3 * longest),
        story(whole.story[-max(1, longest // 60) :], names, longest) if whole else None,
        scoreboard(whole.standings, longest) if whole else None,
        [ui.aside(clipped(f"Fallback: {line}", longest)) for line in whole.fallbacks[:5]] if whole else None,
        ui.buttons(*shelf(moves), book(moves, "More…", "status")),
        summary=f"{count(len(listings), 'proposal')} open",
        refresh=move(moves, "Refresh", "refresh.board", seen=moves.revision) if live else None,
        refreshers=view.refreshers,
    )


def _listed(listings: list[Listing], longest: int) -> list[Element]:
    """What awaits the viewer comes first. A long list is one block, so that all of it fits."""
    ordered = sorted(listings, key=lambda listing: not listing.awaits_viewer)
    if len(ordered) > _MOST_GISTS:
        lines = (
            f"{_heading(each, longest // 5)} · {clipped(each.by, 20)} · {each.progress}" for each in ordered
        )
        return [ui.text("\n".join(clipped(line, longest) for line in lines))]
    return [
        ui.rich(
            ui.runs(_heading(each, longest), weight="Bolder"),
            ui.runs(f"\n{clipped(each.gist, longest // 3)}" if each.gist else ""),
            ui.faint(clipped(f"\nBy {each.by} · {each.progress}", longest)),
            spacing="Medium",
        )
        for each in ordered
    ]


def _heading(listing: Listing, longest: int) -> str:
    return f"{'▶ ' * listing.awaits_viewer}{listing.id}: {clipped(listing.title, max(20, longest))}"
