"""Brings a running game in from the documents and sheets that a group already keeps."""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from bot.chat.router import Router
    from bot.handlers.services import Services

HELP = [
    ("import", "Bring a running game into the lobby, or see the draft (Admin or Scribe)"),
    ("import rules TEXT", "Paste the ruleset; “import more rules TEXT” adds to it"),
    ("import roster TABLE", "Paste the players and their scores"),
    ("import preview 2", "Read the rules as they were understood"),
    ("import match NAME @X", "Say who a name on the roster is; “import names” lists them"),
    ("import mechanics 201 207", "Attach starting mechanics: numbers, “all” or “none”"),
    ("import turn NAME", "Whose turn is next; also “import turn number 14”, “import order listed”"),
    ("import burnt 217-219", "Numbers that were used up"),
    ("import amended 206 212", "Recent amendments, oldest first"),
    ("import set win_points 200", "A fallback, for where no rule's mechanics speak"),
    ("import confirm", "Make the import; “import cancel” drops it"),
]


def register(router: Router, services: Services) -> None:
    # Loaded here, so that the readers and the export's Markdown can be used without the rest of the bot.
    from bot.handlers.importing.clicks import click_handlers
    from bot.handlers.importing.desk import Desk
    from bot.handlers.importing.typed import typed_handlers

    desk = Desk(services)
    router.typed.update(typed_handlers(desk))
    router.clicks.update(click_handlers(desk))
