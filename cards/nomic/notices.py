"""The cards that interrupt a turn: invitations, offers, disputes, room rolls, reminders and notices."""

from collections.abc import Sequence

from cards.dice import beacon_card, room_request
from cards.elements import Card, aside, box, buttons, call, card, fitted, labelled, opener, text, title
from cards.nomic.shared import bullets, form, move, turn_move
from engine.basics import Person
from engine.nomic.views.moves import Moves
from engine.nomic.views.overview import InvitationView
from engine.nomic.views.waiting import AwaitedRollView, ClaimView, DisputeView, NeedView, OfferView
from engine.words import clipped, listed


def invitation_card(view: InvitationView) -> Card:
    moves, is_open = view.moves, view.passed is None
    yes = turn_move(moves, "Yes, invite", "invitation", agreed="yes")
    no = turn_move(moves, "No", "invitation", agreed="")
    terms = "It needs everyone's yes. One vote of each pool has been reserved for it."
    return card(
        aside(f"Invitation, proposed by {view.by}" + (f" under rule {view.rule}" if view.rule else "")),
        title(f"Invite {view.person.name}?"),
        box(text(view.reason)),
        labelled("Agreed:", listed(view.agreed)) if view.agreed else None,
        aside(terms) if is_open else None,
        call(view.awaited, "your answer is awaited.") if view.awaited else None,
        buttons(yes, no) if is_open else labelled("Passed." if view.passed else "Failed.", view.ending),
        summary=f"Invite {view.person.name}?",
    )


def invitee_card(person: Person, moves: Moves, answer: str = "") -> Card:
    if answer:
        return card(text(f"{person.name} {answer}"), summary=f"{person.name} {answer}")
    return card(
        call([person], "the players invite you to join their Nomic. You would start on 0 points."),
        buttons(
            move(moves, "Accept", "accept", agreed="yes", who=person.id),
            move(moves, "Decline", "accept", agreed="", who=person.id),
            opener("Rules", "nomic.rules"),
        ),
        summary=f"{person.name} is invited to the Nomic",
    )


def offer_card(offer: OfferView, moves: Moves, outcome: str = "") -> Card:
    approve = move(moves, "Approve", "offer", offer=offer.id, agreed="yes")
    decline = move(moves, "Decline", "offer", offer=offer.id, agreed="")
    return card(
        labelled(f"{offer.asker} asks:", f"{offer.label}, under rule {offer.rule}."),
        box(aside("If it is approved"), bullets(offer.effects, 2_000)) if offer.effects else None,
        aside(f"{outcome.capitalize()}.") if outcome else call([offer.approver], "this needs your approval."),
        None if outcome else [*buttons(approve, decline), aside(offer.lapses)],
        summary=f"{offer.asker} asks: {offer.label}",
    )


def offer_answer_card(offer: OfferView, asker: Person, outcome: str, effects: Sequence[str]) -> Card:
    """A post of its own, since an update of the request notifies nobody."""
    undone = {"lapsed": "has lapsed, unanswered", "failed": "was approved, but its rule failed"}
    fate = undone.get(outcome, f"was {outcome}")
    return card(
        call([asker], f"your request {fate}."),
        aside(f"{offer.label}, under rule {offer.rule}, put to {offer.approver.name}."),
        bullets(effects, 2_000),
        summary=f"{offer.asker}'s request {fate}",
    )


def claim_card(claim: ClaimView, admin: Person, moves: Moves) -> Card:
    question = f"Is {claim.player.name}, who has joined, the {claim.held_for} whose seat is held?"
    return card(
        text(question, weight="Bolder"),
        call([admin], "please say. The game knows people by their account, never by their name."),
        buttons(
            move(moves, "Yes, it is their seat", "seat", seat=claim.seat, person=claim.player.id),
            move(moves, "No, someone else", "namesake", player=claim.player.id),
        ),
        summary=question,
    )


@fitted(2_000)
def dispute_card(longest: int, dispute: DisputeView, moves: Moves, ruling: str = "") -> Card:
    judged = f"{dispute.judge.name}, the Judge, rules"
    overrule = move(moves, "Move to overrule", "overrule", dispute=dispute.number)
    return card(
        title(f"⚖️ {'Ruling' if ruling else 'Dispute'}"),
        box(aside(f"Raised by {dispute.raiser}"), text(clipped(dispute.text, longest))),
        aside(f"Overruled on this question: {listed(dispute.overruled)}.") if dispute.overruled else None,
        box(aside(judged), text(clipped(ruling, longest))) if ruling else None,
        buttons(overrule) if ruling and dispute.may_overrule else None,
        None if ruling else call([dispute.judge], "you are the Judge. Play is paused until you rule."),
        None if ruling else buttons(form(moves, "Give a ruling…", "ruling", dispute=dispute.number)),
        summary=f"{'Ruling on' if ruling else 'Paused for'} {dispute.raiser}'s dispute",
    )


def finding_card(dispute: DisputeView, scribe: Person, moves: Moves, *, pending: bool) -> Card:
    if not pending:
        verdict = f"The Scribe {'confirmed' if dispute.stuck else 'did not confirm'} the Judge's finding."
        return card(aside(verdict), summary="The Judge's finding")
    claim = f"{dispute.stuck} cannot complete a turn, and would win."
    return card(
        labelled(f"{dispute.judge.name} finds play impossible.", claim),
        box(text(dispute.finding)),
        call([scribe], "as Scribe, confirm it to end the game."),
        buttons(
            move(moves, "Confirm the win", "finding", dispute=dispute.number, agreed="yes"),
            move(moves, "Send it back", "finding", dispute=dispute.number, agreed=""),
        ),
        summary="The Judge finds play impossible",
    )


def room_card(wait: AwaitedRollView, moves: Moves, how: str = "") -> Card:
    if wait.round:
        return beacon_card(wait.round, wait.purpose, wait.trouble, how)
    if how:
        return card(aside(f"🎲 {wait.dice} for {wait.purpose}. {how}"), summary=how)
    trouble = f"{wait.trouble} The game waits. The Scribe can enter an outside roll."
    outside = form(moves, "Enter an outside roll…", "outside", code=wait.code)
    return card(
        call(wait.rollers, "a roll is due."),
        aside(f"It is for {wait.purpose}."),
        room_request(wait.room, wait.dice, wait.code),
        text(trouble, color="Warning") if wait.trouble else None,
        buttons(move(moves, "I have rolled", "room"), outside if wait.trouble else None),
        summary=f"Roll {wait.dice} in the dice room",
    )


def prompt_card(needs: Sequence[NeedView], lead: str) -> Card:
    return card(
        [call(need.people, f"{lead} the game is waiting for you to {need.what}.") for need in needs],
        buttons(opener("What can I do?", "nomic.status")),
        summary="The Nomic is waiting for you",
    )


def departure_card(
    names: Sequence[str], admin: Person, group: str = "Team", scribe: str = "", *, started: bool = True
) -> Card:
    """`names` are the players who left, and `scribe` is the Scribe if they did."""
    cover = "name a deputy: “deputy @Name”." if started else "name another: “scribe @Name”."
    return card(
        text(f"{listed(names)} left the {group}, but not the game.") if names else None,
        call([admin], "you can mark them away, so that play does not wait for them.") if names else None,
        text(f"The Scribe, {scribe}, has gone.") if scribe else None,
        call([admin], cover) if scribe else None,
        buttons(opener("More…", "nomic.status")),
        summary=f"{'A player' if names else 'The Scribe'} left the {group}",
    )


@fitted(900)
def notice_card(
    longest: int,
    lines: Sequence[str],
    calls: Sequence[tuple[Sequence[Person], str]],
    away: Moves | None = None,
) -> Card:
    """With `away`, someone has been marked so, and gets a button to return."""
    shown = lines[: max(3, longest // 30)]
    return card(
        [text(clipped(line, longest)) for line in shown],
        aside(f"And {len(lines) - len(shown)} more, in the log.") if len(shown) < len(lines) else None,
        [call(people, words) for people, words in calls],
        buttons(move(away, "I am back", "back")) if away else None,
        summary=lines[0],
    )
