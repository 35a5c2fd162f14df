"""For someone who may think that they have voted. Others may see these, so none repeats what was said."""

from typing import Literal

from cards import elements as ui
from cards.elements import Card, Element
from cards.nomic.shared import move, turn_move
from engine.nomic.views.overview import InvitationView
from engine.nomic.views.proposal import ProposalView
from engine.words import clipped

Miss = Literal["unclear", "elsewhere", "edited", "reaction"]

_CAUSES: dict[Miss, str] = {
    "unclear": "A vote is final, so I never guess one.",
    "elsewhere": "With no mention of me, a vote counts only in the turn's thread.",
    "edited": "An edit casts nothing.",
    "reaction": "A reaction casts nothing.",
}


def missed_ballot_card(name: str, miss: Miss, view: ProposalView) -> Card:
    assert view.count
    sides = ["yes", "no", *(["abstain"] if view.count.may_abstain else [])]
    named: dict[str, str | int] = {"proposal": view.id, "version": view.version}
    choices = [move(view.moves, side.capitalize(), "vote", side=side, **named) for side in sides]
    return _card(name, miss, f"{view.id}: {view.title}", choices, "One click casts your whole pool. ")


def missed_invitation_card(name: str, miss: Miss, view: InvitationView) -> Card:
    yes = turn_move(view.moves, "Yes, invite", "invitation", agreed="yes")
    no = turn_move(view.moves, "No", "invitation", agreed="")
    return _card(name, miss, f"inviting {view.person.name}", [yes, no])


def _card(name: str, miss: Miss, question: str, choices: list[Element], terms: str = "") -> Card:
    headline = f"{clipped(name, 60)}, that did not count as a vote."
    return ui.card(
        ui.text(headline, weight="Bolder"),
        ui.text(_CAUSES[miss]),
        ui.labelled("Your vote is awaited on", question),
        ui.buttons(*choices),
        ui.aside(f"{terms}Or post again, with a mention of me and “vote yes” or “vote no”."),
        summary=headline,
    )
