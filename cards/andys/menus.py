"""Cards that one person asks for: the table's menu, a confirmation, the forms and their cup."""

from cards import elements as ui
from cards.andys.lobby import RAISES, TIES
from cards.andys.play import own_cup
from cards.andys.shared import badge, dice, game_name, move_button, proof_note, record_button, table_button
from cards.elements import Card, Element
from engine.andys import commands as c
from engine.andys.views import LONGEST_TEXT, TableView, spoken
from engine.dice.ledger import RECEIPT_LENGTH

# For each form: its title, its field's label, an example, and its button.
FORMS = {
    "topic": ("Weighted Andy's Dice", "What is there to settle?", "Where to get lunch", "Open the table"),
    "parameter": ("Propose a parameter", "What should every sitch keep to?", "Only close sitches", "Propose"),
    "sitch": ("Declare a sitch", "What will you champion?", "Sonic", "Declare"),
}


def form(about: str, *, value: str = "", **data: str | int) -> Card:
    name, label, example, send = FORMS[about]
    return ui.card(
        ui.text_input("text", label, limit=LONGEST_TEXT, value=value, hint=example, required=True),
        ui.aside("Changing a sitch clears its buytes and nuts.") if about == "sitch" and value else None,
        ui.buttons(ui.button(send, f"andy.{about}", **data)),
        summary=name,
    )


def openers() -> list[Element]:
    weighted = ui.opener("Play Weighted Andy's Dice", "andy.form", about="topic")
    return ui.buttons(ui.button("Play Andy's Dice", "andy.new"), weighted)


def menu(view: TableView) -> Card:
    return ui.card(
        ui.title(f"🎲 {game_name(view)}"),
        ui.buttons(
            _back(view),
            ui.opener("How to play", "andy.guide"),
            move_button(view, c.Repost, "Post the table again", "repost", posting=view.posting),
            move_button(view, c.TakeOver, "Take over as host", "takeover"),
            move_button(view, c.Leave, "Leave the table", "leave"),
            record_button(view, "Record"),
        ),
        _house_rules(view),
        _host_tools(view),
        _seals(view),
        proof_note(view),
        summary=f"{game_name(view)}: more",
    )


def _back(view: TableView) -> Element:
    return table_button(view, "Back to the table", "look")


def _house_rules(view: TableView) -> list[Element]:
    if c.SetRules not in view.moves:
        return []
    return [
        ui.heading("House rules"),
        ui.choice_input("raises", "A raise is", RAISES, value=view.rules.raises),
        ui.choice_input("ties", "High-roll ties are", TIES, value=view.rules.ties),
        *ui.buttons(
            table_button(
                view, "Save house rules", "set", was_raises=view.rules.raises, was_ties=view.rules.ties
            )
        ),
    ]


def _host_tools(view: TableView) -> list[Element]:
    if c.End not in view.moves:
        return []
    others = {seat.id: seat.person.name for seat in view.seats if not seat.gone and seat.id != view.host}
    tools = [ui.heading("Host")]
    if others:
        tools.append(ui.choice_input("player", "Player", others, value=view.awaited[0]))
        remove = table_button(view, "Remove them", "remove")
        tools += ui.buttons(remove, table_button(view, "Make them host", "host"))
    return tools + ui.buttons(table_button(view, "End the table for everyone", "end"))


def _seals(view: TableView) -> list[Element]:
    sealed = [seat for seat in view.seats if seat.commitment]
    if not sealed:
        return []
    return [
        ui.heading(f"Round {view.round}'s cups are sealed"),
        ui.aside("The record checks each cup that is revealed against its commitment, which begins:"),
        *(ui.aside(f"{badge(seat)}: {seat.commitment[:RECEIPT_LENGTH]}") for seat in sealed),
    ]


def challenge_picker(view: TableView) -> Card:
    sitches = {str(s.sitch.number): s.sitch.text for s in view.seats if s.sitch and s.challengeable}
    lead = "Judgment rules on whether it fits the topic and the parameters. If not, it is declared anew."
    picker = ui.choice_input("sitch", "Which sitch?", sitches)
    answers = ui.buttons(_back(view), table_button(view, "Challenge it", "challenge"))
    return ui.titled("Challenge a sitch", ui.text(lead), picker, answers)


def recount_check(view: TableView) -> Card:
    call = view.showdown
    assert call and view.own
    cost = view.own.recount_cost
    fatal = ", which puts you out" if cost == view.seat(view.viewer).dice else ""
    found = f"The reveal found {spoken(call.found, call.bid.face)}."
    return ui.titled(
        "Ask for a recount?",
        ui.text(f"{found} Nobody can spill these dice, so a recount will find the same."),
        ui.text(f"It will cost you {dice(cost)}{fatal}.", weight="Bolder"),
        ui.buttons(_back(view), table_button(view, "Recount anyway", "recount", called=call.round)),
    )


def leave_check(view: TableView) -> Card:
    return ui.titled(
        "Leave in mid-match?",
        ui.text(
            f"You would give up your {dice(view.seat(view.viewer).dice)}, and could not rejoin this match."
        ),
        ui.buttons(_back(view), table_button(view, "Yes, I leave", "leave", sure=1)),
    )


def end_check(view: TableView) -> Card:
    return ui.titled(
        "End the match for everyone?",
        ui.text("It would stop for good, with no winner."),
        ui.buttons(_back(view), table_button(view, "Yes, end it", "end", sure=1)),
    )


def cups_card(views: list[TableView]) -> Card:
    """For a personal chat: the asker's cup at each table where they hold one."""
    return ui.card(
        *(_cup_at(view) for view in views),
        None if views else ui.text("You don't hold a cup at any table just now."),
        ui.buttons(ui.button("Look again", "andy.cups")),
        summary="Your dice",
    )


def _cup_at(view: TableView) -> list[Element]:
    standing = f"The bid to beat is {spoken(view.bid.count, view.bid.face)}." if view.bid else "No bid yet."
    mover = "your" if view.viewer in view.awaited else f"{view.name(view.awaited[0])}'s"
    return [
        ui.heading(f"{view.topic or game_name(view)} at {view.name(view.host)}'s table, round {view.round}"),
        *own_cup(view),
        ui.text(f"{standing} It is {mover} move, with {dice(view.dice_in_play)} in play."),
    ]
