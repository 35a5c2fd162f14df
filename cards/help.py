"""The welcome card and the help."""

from collections.abc import Mapping, Sequence

from cards.andys.menus import openers
from cards.elements import Card, aside, button, buttons, card, heading, opener, rich, runs, text, title
from cards.nomic.shared import new_game_buttons

Sections = Mapping[str, Sequence[tuple[str, str]]]


def welcome_card(scope: str) -> Card:
    if scope == "personal":
        words = (
            "Add me to a Team to play Nomic, or to any chat for Andy's Dice. Here, “status” lists all "
            "that awaits you, and “my dice” shows your cup. To bring a game in, send me its rules or roster "
            "as a file."
        )
        return card(title("⛏️ Pickaxe"), text(words), buttons(opener("Help", "help.show")), summary="Pickaxe")
    hearing = "I hear this Team's posts because rules can depend on who posts. I keep none of your talk."
    return card(
        title("⛏️ Pickaxe is here"),
        text(
            "I run Nomic, the game whose players change its rules as they play. I count the votes, "
            "roll dice that anyone can check, keep the record, and enforce the rules you adopt."
        ),
        buttons(*new_game_buttons(), opener("Help", "help.show")),
        text("I also run Andy's Dice, a liar's dice that can settle where to eat.", spacing="Medium"),
        openers(),
        aside(hearing) if scope == "channel" else None,
        summary="Pickaxe is here",
    )


def help_card(sections: Sections, topic: str) -> Card:
    listing = []
    for name, commands in sections.items():
        listing.append(heading(name))
        for command, does in commands:
            words = runs(command, weight="Bolder") + runs(f" – {does}", isSubtle=True)
            listing.append(rich(words, spacing="Small"))
    more = button("More commands", "help.show", topic="more")
    other = button("Nomic commands", "help.show") if topic else more
    return card(
        title("⛏️ Pickaxe help"),
        aside("Mention me, then say a command. Most commands also have a button: start from “status”."),
        listing,
        buttons(other, opener("Status", "nomic.status"), *new_game_buttons()),
        openers(),
        summary="Pickaxe help",
    )
