"""For someone who may think that they have voted. Others may see these, so none repeats what was said."""

from collections.abc import Sequence
from typing import Literal

from cards import elements as ui
from cards.elements import Card, Element
from cards.nomic.proposal import side_buttons
from cards.nomic.shared import book, turn_move
from engine.nomic.views.moves import Moves
from engine.nomic.views.overview import InvitationView
from engine.nomic.views.proposal import ProposalView
from engine.words import clipped, listed

Miss = Literal["unclear", "elsewhere", "edited", "reaction"]

_CAUSES: dict[Miss, str] = {
    "unclear": "A vote is final, so I never guess one.",
    "elsewhere": "With no mention of me, a vote counts only in {} thread.",
    "edited": "An edit casts nothing.",
    "reaction": "A reaction casts nothing.",
}


def missed_ballot_card(name: str, miss: Miss, view: ProposalView) -> Card:
    assert view.count
    terms, which = "One click casts your whole pool. " * view.count.weighs, view.id * view.own_thread
    return _card(name, miss, f"{view.id}: {view.title}", side_buttons(view), terms, which)


def missed_ballots_card(name: str, miss: Miss, proposals: Sequence[str], moves: Moves) -> Card:
    choices = [book(moves, "Which await me?", "proposals")]
    return _card(name, miss, clipped(listed(proposals), 200), choices, which=proposals[0])


def missed_invitation_card(name: str, miss: Miss, view: InvitationView) -> Card:
    yes = turn_move(view.moves, "Yes, invite", "invitation", agreed="yes")
    no = turn_move(view.moves, "No", "invitation", agreed="")
    return _card(name, miss, f"inviting {view.person.name}", [yes, no])


def _card(
    name: str, miss: Miss, question: str, choices: list[Element], terms: str = "", which: str = ""
) -> Card:
    vote, thread = f"vote {which}".strip(), "its proposal's" if which else "the turn's"
    headline = f"{clipped(name, 60)}, that did not count as a vote."
    return ui.card(
        ui.text(headline, weight="Bolder"),
        ui.text(_CAUSES[miss].format(thread)),
        ui.labelled("Your vote is awaited on", question),
        ui.buttons(*choices),
        ui.aside(f"{terms}Or post again, with a mention of me and “{vote} yes” or “{vote} no”."),
        summary=headline,
    )
