"""What the game is waiting for, and every move that the viewer has."""

from cards import elements as ui
from cards.elements import Card, Element
from cards.nomic.shared import (
    barred,
    book,
    form,
    move,
    new_game_buttons,
    record_button,
    shelf,
    some_actions,
    turn_move,
)
from engine.nomic.model import commands as c
from engine.nomic.views.overview import OpenToViewer, StatusView
from engine.nomic.views.waiting import OfferView
from engine.words import clipped, listed

_MOST_PROPOSAL_BUTTONS = 18


@ui.fitted(300)
def status_card(longest: int, view: StatusView, viewer: str, hearing: str) -> Card:
    """`hearing` tells an officer whether unmentioned posts reach the bot."""
    sections = {
        f"What {viewer} can do": _playing(view),
        "Also": _occasional(view),
        "Officers": _official(view),
    }
    shown = {name: ui.buttons(*actions) for name, actions in sections.items()}
    waits = [f"{listed(p.name for p in need.people) or 'someone'} to {need.what}." for need in view.needs]
    return ui.card(
        ui.title(clipped(view.headline, longest)),
        [ui.labelled("Waiting for", wait) for wait in waits[: max(3, longest // 20)]],
        [ui.text(clipped(line, longest)) for line in view.lines[: max(5, longest // 10)]],
        [_request(offer, longest) for offer, _ in view.offers[:5]],
        *([ui.heading(name), *rows] for name, rows in shown.items() if rows),
        barred(view.moves, 5 * longest, rolling=None),
        ui.aside(hearing) if hearing else None,
        ui.heading("Read"),
        ui.buttons(*shelf(view.moves), record_button(view.moves.number), ui.opener("Help", "help.show")),
        summary=view.headline,
    )


def _request(offer: OfferView, longest: int) -> Element:
    terms = clipped(" ".join(offer.effects), longest)
    return ui.labelled(f"{offer.asker} asks: {clipped(offer.label, 100)}.", f"{terms} {offer.lapses}")


def _playing(view: StatusView) -> list[Element | None]:
    moves = view.moves
    templates, own = (
        ui.opener("Templates", "nomic.gallery"),
        [each for each in view.proposals if each.is_the_turns],
    )
    free = [_about(each) for each in view.proposals if not each.is_the_turns]
    on_turns = _about(own[0]) if own else {}
    offered: dict[type[c.Command], list[Element]] = {
        c.NewGame: new_game_buttons(),
        c.Join: [move(moves, "Join", "join")],
        c.Start: [move(moves, "Start", "start")],
        c.Propose: [form(moves, "Propose", "propose", turn=moves.turn), templates],
        c.Invite: [form(moves, "Invite someone", "invite", turn=moves.turn)],
        **{
            kind: [on_turns[kind]]
            for kind in (c.OpenVote, c.Edit, c.Withdraw, c.CastVote)
            if kind in on_turns
        },
        c.AnswerInvitation: [
            turn_move(moves, "Agree to the invitation", "invitation", agreed="yes"),
            turn_move(moves, "Refuse the invitation", "invitation", agreed=""),
        ],
        c.Declare: [on_turns[c.Declare]] if c.Declare in on_turns else [],
        c.Overrule: [move(moves, "Move to overrule the Judge", "overrule")],
        c.Roll: [turn_move(moves, "Roll for points", "roll")],
        c.Judge: [form(moves, "Give a ruling…", "ruling")],
        c.ConfirmImpossible: [move(moves, "Confirm the Judge's finding", "finding", agreed="yes")],
    }
    return [
        move(moves, "I am back", "back") if view.away else None,
        *(action for command, actions in offered.items() if command in moves for action in actions),
        *[button for each in free for button in each.values()][:_MOST_PROPOSAL_BUTTONS],
        book(moves, "Open proposals", "proposals") if view.has_board else None,
        *some_actions(moves, moves.actions, redrawn=False),
        *(
            move(moves, f"{word}: {clipped(offer.label, 50)}", "offer", offer=offer.id, agreed=agreed)
            for offer, mine in view.offers[:5]
            for word, agreed in ([("Withdraw", "")] if mine else [("Approve", "yes"), ("Decline", "")])
        ),
    ]


def _about(proposal: OpenToViewer) -> dict[type[c.Command], Element]:
    moves, name = proposal.moves, proposal.id
    named: dict[str, str | int] = {"proposal": name, "version": proposal.version}
    which = "" if proposal.is_the_turns else f" {name}"
    ballot = book(moves, f"Vote on {name}…", "ballot", **named)
    offered: dict[type[c.Command], Element] = {
        c.OpenVote: move(moves, f"Open the vote{which and ' on'}{which}", "open", **named),
        c.Edit: form(moves, f"Edit{which}…", "edit", **named),
        c.Withdraw: move(moves, f"Withdraw{which}", "withdraw", **named),
        c.CastVote: ballot if which else form(moves, f"Vote on {name}…", "ballot", **named),
        c.Declare: (move if which else turn_move)(moves, f"Declare{which}", "declare", proposal=name),
    }
    return {kind: button for kind, button in offered.items() if kind in moves}


def _occasional(view: StatusView) -> list[Element | None]:
    moves = view.moves
    return [
        form(moves, "Raise a dispute…", "dispute") if c.RaiseDispute in moves else None,
        form(moves, "Put a motion…", "motion") if c.PutMotion in moves else None,
        form(moves, "Roll some dice…", "dice") if c.Nick in moves else None,
        form(moves, "Nickname…", "nick") if c.Nick in moves else None,
        form(moves, "Forfeit…", "forfeit") if c.Forfeit in moves else None,
    ]


def _official(view: StatusView) -> list[Element | None]:
    moves = view.moves
    forms: list[tuple[bool, str, str]] = [
        (c.Adjust in moves, "Adjust a value…", "adjust"),
        (c.MakeThing in moves, "Make a thing…", "make"),
        (c.DestroyThing in moves, "Destroy a thing…", "destroy"),
        (c.Correct in moves, "Correct a rule…", "correct"),
        (c.Attach in moves, "Attach mechanics…", "attach"),
        (c.Enter in moves, "Enter a change…", "enter"),
        (c.VoidVote in moves, "Close or void a vote…", "cut"),
        (c.Admit in moves, "Admit a player…", "admit"),
        (c.Admit in moves and bool(view.seats), "Record a missed post…", "post"),
        (c.SupplyRoll in moves, "Enter an outside roll…", "outside"),
        (view.is_admin, "Mark away or back…", "away"),
        (c.NameOfficer in moves, "Name an officer…", "officer"),
        (c.BindSeat in moves and bool(view.seats), "Bind a seat…", "seat"),
        (c.SetZone in moves, "Settings…", "settings"),
        (c.EndGame in moves, "End the game…", "end"),
    ]
    share = ui.opener("Post the rules or a digest…", "record.share") if c.Correct in moves else None
    return [*(form(moves, label, name) for allowed, label, name in forms if allowed), share]
