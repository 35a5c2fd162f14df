"""The replies under a table's card: whose move it is, a rejected sitch, who won, and a reminder."""

from cards.andys.play import result, wins
from cards.andys.shared import game_name, move_button, summons
from cards.elements import Card, aside, buttons, call, card, labelled, opener
from engine.andys import commands as c
from engine.andys.views import MOST_REMINDERS, TableView

_MOST_REMOVE_BUTTONS = 4


def your_move_card(table: TableView) -> Card:
    """Drawn from the shared view, like every post, so it holds no cup."""
    return card(summons(table), summary=f"{game_name(table)}: your move")


def rejection_card(table: TableView, champion: str, sitch: str) -> Card:
    return card(
        labelled("⚖️ Judgment rejects", f"“{sitch}”."),
        call([table.seat(champion).person], "declare a different sitch."),
        buttons(opener("Declare a sitch", "andy.form", table=table.number, about="sitch")),
        summary=f"Judgment rejects “{sitch}”",
    )


def winner_card(table: TableView) -> Card:
    seat = table.seat(table.winner)
    return card(
        labelled("To settle:", table.topic) if table.topic else None,
        result(table),
        call([seat.person], "you are the last dog with dice."),
        wins(table),
        buttons(move_button(table, c.PlayAgain, "Play again", "again", aside=1)),
        summary=f"{game_name(table)}: {seat.sitch.text if seat.sitch else seat.person.name} wins",
    )


def reminder_card(table: TableView) -> Card:
    seen = {"wait": table.wait, "aside": 1}
    absent = [player for player in table.awaited if player != table.host][:_MOST_REMOVE_BUTTONS]
    remedy = " The host can remove a player who has wandered off." if absent else ""
    last = "This is the last reminder. Anyone may now open a new table in this one's place."
    return card(
        summons(table),
        aside(f"{game_name(table)} is waiting.{remedy}"),
        aside(last) if table.reminders == MOST_REMINDERS else None,
        buttons(
            move_button(table, c.Repost, "Post the table again", "repost", posting=table.posting, **seen),
            move_button(table, c.TakeOver, "Take over as host", "takeover", **seen),
            *(
                move_button(table, c.Remove, f"Remove {table.name(p)}", "remove", player=p, **seen)
                for p in absent
            ),
        ),
        summary=f"{game_name(table)} is waiting for {table.name(table.awaited[0])}",
    )
